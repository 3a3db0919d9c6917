/* Skipping the ticks of a character at rest. One that a tick did not change would not be changed by the next
 * either, as long as its input and its surroundings stay the same. */
#include "movement/character.h"

/* Holds whatever a resting character's queries can reach. Finding a floor slides by two steps at most. */
static lope_box resting_box(const lope_character *character)
{
    const lope_settings *s = &character->tuning->settings;
    const double half_height = character->state.half_height;
    const double reach = 2 * s->half_height - half_height + 3 * s->max_step_height +
                         s->perch_additional_height + 4 * HIGHEST_HOVER * character->world->centimetre;
    return box_around(advanced(character->state.position, character->tuning->axes.up, half_height),
                      vec3(reach, reach, reach));
}

static bool is_alone(const lope_character *character, const lope_box *box)
{
    crowd_search search;
    lope_crowd_search(&character->world->crowd, box, &search);
    const crowd_member *member = lope_crowd_next(&search);
    while (member && member->id == character->id) {
        member = lope_crowd_next(&search);
    }
    return member == NULL;
}

static uint64_t stamp_of_surroundings(const lope_character *character)
{
    const lope_world *world = character->world;
    const lope_box box = resting_box(character);
    if (!world->collision.stamp || (world->characters_collide && !is_alone(character, &box))) {
        return 0;
    }
    return world->collision.stamp(world->collision.user, world->tick, &box);
}

static bool asks_for_nothing(const lope_character *character)
{
    const lope_settings *s = &character->tuning->settings;
    const bool follows_view = s->use_controller_yaw || s->use_controller_desired_rotation;
    return pawn_is_idle(&character->pawn) &&
           (!follows_view || character->pawn.view_yaw == character->state.yaw);
}

static bool is_still(const lope_character *character)
{
    const character_state *state = &character->state;
    const drawn_state *drawn = &character->drawn;
    const lope_world *world = character->world;
    const uint32_t material = state->floor.surface.material;
    return is_zero(state->velocity) && state->mode == LOPE_MODE_WALKING &&
           !has_flag(state, ~(unsigned)STATE_CROUCHED) && state->source_count == 0 &&
           state->jump_buffer_left == 0 && !character->extensions && !character->draw &&
           !(state->floor.surface.flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC)) &&
           drawn->step_lag == 0 && drawn->eye_lag == 0 &&
           (material >= world->material_count || is_zero(world->materials[material].surface_velocity));
}

static bool was_left_unchanged(const lope_character *character, const floor_state *old_floor)
{
    const character_state *state = &character->state;
    const floor_state *floor = &state->floor;
    return character->report.count == 0 &&
           is_same_vector(state->position, character->drawn.previous_position) &&
           (float)state->yaw == character->drawn.previous_yaw && floor->kind == old_floor->kind &&
           floor->height == old_floor->height && is_same_vector(floor->normal, old_floor->normal) &&
           memcmp(&floor->surface, &old_floor->surface, sizeof floor->surface) == 0;
}

void lope_character_take_turn(lope_character *character)
{
    const lope_world *world = character->world;
    if (character->is_manual) {
        return;
    }
    const bool is_idle = asks_for_nothing(character);
    if (character->rest_stamp != 0 && is_idle && character->pawn.held_flags == character->rest_buttons &&
        character->rest_stamp == stamp_of_surroundings(character)) {
        character->tick = world->tick;
        return;
    }
    wake(character);
    const bool may_rest = is_idle && is_still(character);
    const floor_state old_floor = character->state.floor;
    const double dilation = character->tuning->settings.ignore_time_dilation ? 1 : world->dilation;
    const double seconds = lesser(world->seconds * dilation, MAX_TICK_SECONDS);

    lope_command command;
    lope_character_take_command(character, &command);
    lope_character_run_tick(character, world->tick, seconds, &command);

    if (may_rest && seconds >= LEAST_SECONDS && is_still(character) &&
        was_left_unchanged(character, &old_floor)) {
        character->rest_stamp = stamp_of_surroundings(character);
        character->rest_buttons = character->pawn.held_flags;
    }
}
