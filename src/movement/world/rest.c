#include "movement/world/rest.h"

#include "movement/world/commands.h"
#include "movement/world/tick.h"

/* The tick's move, tilted to the steepest floor, and the feeler that looks for the top of a slope. */
static double reach_of_leaning(const lope_character *character)
{
    const lope_settings *s = &character->tuning->settings;
    const material_effect *effect = material_effect_of(character->world, &character->state.floor.surface);
    const double move =
        s->max_acceleration * (effect ? effect->acceleration_scale : 1) * squared(character->rest.seconds);
    return move / LEAST_FLOOR_NORMAL_Z + (s->max_step_height + s->radius) / RIM_NORMAL_Z;
}

/* Holds whatever a resting character's queries can reach. Finding a floor slides by two steps at most. */
static lope_box resting_box(const lope_character *character)
{
    const lope_settings *s = &character->tuning->settings;
    const double half_height = character->state.half_height;
    const double reach = 2 * s->half_height - half_height + 3 * s->max_step_height +
                         s->perch_additional_height + 4 * HIGHEST_HOVER * character->world->centimetre +
                         (is_zero(character->rest.input) ? 0 : reach_of_leaning(character));
    return box_around(advanced(character->state.position, character->tuning->axes.up, half_height),
                      vec3(reach, reach, reach));
}

static uint64_t stamp_of_surroundings(const lope_character *character)
{
    const lope_world *world = character->world;
    return world->collision.stamp(world->collision.user, world->tick, &character->rest.box);
}

/* Whether nobody is near enough to matter, or with `minds_changes` has come so near. Only a steep floor is
 * looked for far from the capsule. */
static bool is_left_alone(const lope_character *character, bool minds_changes)
{
    const lope_world *world = character->world;
    const bool looks_far = character->state.floor.kind == FLOOR_STEEP;
    if (!world->characters_collide || (minds_changes ? !world->crowd.has_changed : !looks_far)) {
        return true;
    }
    const lope_capsule capsule = lope_character_capsule(character);
    const lope_box box = looks_far
                             ? resting_box(character)
                             : box_widened(box_of_capsule(&capsule), 2 * FIRST_PROBE * world->centimetre);
    crowd_search search;
    lope_crowd_search(&world->crowd, &box, &search);
    const blocking_rule rule = blocking_rule_of(&character->tuning->settings);
    const crowd_member *member = crowd_next_blocker(&search, character->id, rule);
    while (member && minds_changes && !(member->flags & MEMBER_HAS_CHANGED)) {
        member = crowd_next_blocker(&search, character->id, rule);
    }
    return member == NULL;
}

static bool do_extensions_rest(const lope_character *character)
{
    const extension_list *list = character->extensions;
    for (uint32_t i = 0; list && i < list->count; i++) {
        const extension *e = &list->items[i];
        if (!e->def.rests || !e->def.rests(e->def.user, character->extension_state + e->state_offset)) {
            return false;
        }
    }
    return true;
}

static bool has_plain_wishes(const lope_character *character)
{
    const lope_settings *s = &character->tuning->settings;
    const bool follows_view = s->use_controller_yaw || s->use_controller_desired_rotation;
    return has_plain_command(&character->pawn) &&
           (!follows_view || character->pawn.view_yaw == character->state.yaw);
}

static bool stays_at_rest(const lope_character *character)
{
    const rest_terms *rest = &character->rest;
    const lope_world *world = character->world;
    return character->rest_stamp != 0 && has_plain_command(&character->pawn) &&
           character->pawn.held_flags == rest->buttons &&
           is_same_vector(pending_input(&character->pawn), rest->input) &&
           (is_zero(rest->input) ||
            own_seconds(character, world->seconds, world->dilation) == rest->seconds) &&
           (rest->is_plain || (has_plain_wishes(character) && is_left_alone(character, true) &&
                               do_extensions_rest(character))) &&
           character->rest_stamp == stamp_of_surroundings(character);
}

static bool is_still(const lope_character *character)
{
    const character_state *state = &character->state;
    const drawn_state *drawn = &character->drawn;

    if (!is_zero(state->velocity) || state->mode != LOPE_MODE_WALKING) {
        return false;
    }
    const material_effect *effect = material_effect_of(character->world, &state->floor.surface);
    const unsigned lasting = STATE_CROUCHED | STATE_IS_CROWDED_OUT | STATE_IS_STUNNED | STATE_IGNORES_INPUT;
    return !has_flag(state, ~lasting) && state->source_count == 0 && state->jump_buffer_left == 0 &&
           !character->tracer && !may_move(&state->floor.surface) &&
           !(state->floor.surface.flags & LOPE_SURFACE_CHARACTER) && drawn->step_lag == 0 &&
           drawn->eye_lag == 0 && (!effect || is_zero(effect->surface_velocity)) &&
           do_extensions_rest(character);
}

/* Among others who block, searching all of a leaning character's reach would cost more than its tick. */
static bool may_come_to_rest(const lope_character *character, double seconds)
{
    const bool may_lean = seconds <= character->tuning->settings.max_substep &&
                          !character->world->characters_collide && !character->extensions &&
                          !has_flag(&character->state, STATE_IS_STUNNED | STATE_IGNORES_INPUT);
    return is_still(character) && character->world->collision.stamp && has_plain_wishes(character) &&
           seconds >= LEAST_SECONDS && character->report.count == character->report.shown &&
           (may_lean || is_zero(pending_input(&character->pawn)));
}

/* The events stay in view during the rest, as if each tick had raised them again. */
static bool has_lasting_events(const lope_character *character, const lope_command *command)
{
    const tick_report *report = &character->report;
    for (const lope_event *event = report->events; event < report->events + report->count; event++) {
        if (event->type != LOPE_EVENT_HIT || may_move(&event->surface) || is_zero(command->move)) {
            return false;
        }
    }
    return true;
}

static bool is_same_floor(const floor_state *a, const floor_state *b)
{
    return a->kind == b->kind && a->height == b->height && is_same_vector(a->normal, b->normal) &&
           memcmp(&a->surface, &b->surface, sizeof a->surface) == 0;
}

static void run_world_tick(lope_character *character, lope_command *command)
{
    const lope_world *world = character->world;
    wake(character);
    lope_character_take_command(character, command);
    lope_character_run_tick(character, world->tick, world->seconds, world->dilation, command);
}

static LOPE_APART void tick_and_try_to_rest(lope_character *character, double seconds)
{
    const character_state *state = &character->state;
    const floor_state old_floor = state->floor;
    const double old_yaw = state->yaw;
    const size_t extended = character->extensions ? character->extensions->state_size : 0;
    extension_bytes old_bytes;
    if (extended > 0) {
        memcpy(old_bytes.bytes, character->extension_state, extended);
    }
    lope_command command;
    run_world_tick(character, &command);
    if (is_still(character) &&
        (extended == 0 || memcmp(old_bytes.bytes, character->extension_state, extended) == 0) &&
        is_same_vector(state->position, character->drawn.previous_position) && state->yaw == old_yaw &&
        is_same_floor(&state->floor, &old_floor) && has_lasting_events(character, &command) &&
        !character->is_touched && is_left_alone(character, false)) {
        const lope_settings *s = &character->tuning->settings;
        character->rest =
            (rest_terms){.input = command.move,
                         .seconds = seconds,
                         .buttons = character->pawn.held_flags,
                         .is_plain = !character->extensions && !character->world->characters_collide &&
                                     !s->use_controller_yaw && !s->use_controller_desired_rotation};
        character->rest.box = resting_box(character);
        character->rest_stamp = stamp_of_surroundings(character);
    }
}

static LOPE_APART void take_waking_turn(lope_character *character)
{
    const double seconds = own_seconds(character, character->world->seconds, character->world->dilation);
    if (may_come_to_rest(character, seconds)) {
        tick_and_try_to_rest(character, seconds);
    } else {
        lope_command command;
        run_world_tick(character, &command);
    }
}

void lope_character_take_turn(lope_character *character)
{
    const lope_world *world = character->world;
    if (character->is_manual || character->is_in_tick || character->last_round == world->rounds) {
        return;
    }
    character->last_round = world->rounds;
    if (stays_at_rest(character)) {
        take_movement_input(&character->pawn);
        character->tick = world->tick;
    } else {
        take_waking_turn(character);
    }
}
