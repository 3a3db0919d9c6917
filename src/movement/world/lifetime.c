#include "movement/world/lifetime.h"

#include "core/array.h"
#include "movement/rules/footing.h"
#include "movement/rules/push_out.h"
#include "movement/state/drawn.h"
#include "movement/state/lookup.h"
#include "movement/world/extensions.h"
#include "movement/world/lending.h"

lope_result lope_character_def_init(lope_character_def *def, size_t size)
{
    const lope_character_def defaults = {.mode = LOPE_MODE_WALKING, .max_events = 16, .max_sources = 3};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static lope_result read_character_def(const lope_world *world, const lope_character_def *theirs,
                                      lope_character_def *def)
{
    const lope_host *host = &world->host;
    lope_character_def_init(def, sizeof *def);
    if ((theirs && lope_sized_read(host, "def", theirs, def, sizeof *def) != LOPE_OK) ||
        !lope_check_vector(host, "position", def->position) ||
        !lope_check_vector(host, "velocity", def->velocity) ||
        !lope_check_range(host, "yaw", def->yaw, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE) ||
        !lope_check_range(host, "mode", def->mode, 0, LOPE_MODE_FLOATING) ||
        !lope_check_range(host, "max_events", def->max_events, 2, UINT8_MAX) ||
        !lope_check_range(host, "max_sources", def->max_sources, 0, MAX_SOURCES)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (def->id == 0) {
        def->id = world->highest_id + 1;
    }
    if (def->id == 0 || lope_world_find_character(world, def->id)) {
        return REFUSE(host, LOPE_ERROR_EXISTS, "id: a character already has %.0f", (double)def->id);
    }
    return LOPE_OK;
}

static bool reserve_place(lope_world *world)
{
    const uint32_t count = world->character_count + 1;
    lope_character **characters = (lope_character **)array_reserve(
        &world->host, (void *)world->characters, sizeof(lope_character *), &world->character_capacity, count);
    world->characters = characters ? characters : world->characters;
    return characters && lope_pool_grow(world) && lope_crowd_reserve(&world->crowd, &world->host, count);
}

/* Its sources and events follow it in the same block. */
static lope_character *allocate_character(lope_world *world, const lope_character_def *def,
                                          const tuning *wanted)
{
    const size_t size = sizeof(lope_character) + def->max_events * sizeof(lope_event) +
                        def->max_sources * sizeof(active_source);
    lope_character *character = reserve_place(world) ? lope_host_allocate(&world->host, 1, size) : NULL;
    definition *shared = character ? lope_definition_share(world, wanted) : NULL;
    if (!shared) {
        lope_host_release(&world->host, character);
        return NULL;
    }
    character->world = world;
    character->definition = shared;
    character->tuning = &shared->tuning;
    character->sources = (active_source *)(character + 1);
    character->max_sources = (uint8_t)def->max_sources;
    character->report =
        (tick_report){.events = own_event_room(character), .capacity = (uint8_t)def->max_events};
    return character;
}

static void place_character(lope_character *character, const lope_character_def *def)
{
    const tuning *tuned = character->tuning;
    character_state *state = &character->state;
    state->position = def->position;
    state->velocity =
        limited(into_space(&tuned->axes, def->velocity), MAX_SPEED * character->world->centimetre);
    state->yaw = wrapped_angle(def->yaw);
    state->half_height = tuned->settings.half_height;
    state->mode =
        (uint8_t)(def->mode == LOPE_MODE_WALKING && state->velocity.z > 0 ? LOPE_MODE_FALLING : def->mode);
    forget_floor(state);

    mover m;
    lope_mover_open(&m, character);
    m.report = NULL;
    if (state->mode == LOPE_MODE_NONE) {
        state->velocity = ZERO_VECTOR;
    } else if (state->mode != LOPE_MODE_NAV_WALKING) {
        lope_push_out(&m);
    }
    if (state->mode == LOPE_MODE_WALKING) {
        lope_take_footing(&m, centimetres(&m, SPAWN_REACH));
    }
    state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
    lope_mover_close(&m);
    lope_drawn_start_tick(character, 0);
}

lope_result lope_character_create(lope_world *world, const lope_character_def *def,
                                  lope_character **character)
{
    lope_character_def whole;
    tuning wanted;
    lope_result result = lope_refuse_in_tick(world, NULL, "creating a character");
    result = result == LOPE_OK ? read_character_def(world, def, &whole) : result;
    result = result == LOPE_OK ? lope_tuning_read(world, whole.settings, &wanted) : result;
    if (result != LOPE_OK) {
        return result;
    }
    if (!character) {
        return REFUSE_NULL(&world->host, "character");
    }
    lope_character *made = allocate_character(world, &whole, &wanted);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->id = whole.id;
    made->user = whole.user;
    made->tick = world->tick;
    made->last_round = world->rounds;
    made->pawn =
        (lope_pawn){.view_yaw = wrapped_angle(whole.yaw), .host = &world->host, .space = &made->tuning->axes};
    lope_pool_welcome(world, made);
    place_character(made, &whole);

    const uint32_t index = lope_world_index_of(world, made->id);
    memmove((void *)&world->characters[index + 1], (void *)&world->characters[index],
            (world->character_count - index) * sizeof(lope_character *));
    world->characters[index] = made;
    world->character_count++;
    wake(made);
    world->highest_id = made->id > world->highest_id ? made->id : world->highest_id;
    *character = made;
    return LOPE_OK;
}

void lope_character_release(lope_character *character)
{
    character->calls++;
    character->world->calls++;
    lope_release_extensions(character);
    character->world->calls--;
    lope_pool_take_back(character->world, character);
    lope_pawn_unpossess(&character->pawn);
    lope_world_unshare(character->world, &character->definition->block);
    lope_host_release(host_of(character), character);
}

void lope_character_destroy(lope_character *character)
{
    if (!character || lope_refuse_in_tick(character->world, character, "destroying a character") != LOPE_OK) {
        return;
    }
    if (character->holds > 0) {
        character->is_doomed = true;
        return;
    }
    lope_world *world = character->world;
    crowd_member *member = lope_crowd_find(&world->crowd, character->id);
    if (member) {
        member->capsule.radius = 0;
        member->rule = (blocking_rule){0, 0};
    }
    wake(character);
    const uint32_t index = lope_world_index_of(world, character->id);
    world->character_count--;
    memmove((void *)&world->characters[index], (void *)&world->characters[index + 1],
            (world->character_count - index) * sizeof(lope_character *));
    lope_character_release(character);
}

void lope_character_hold(lope_character *character)
{
    character->holds++;
}

void lope_character_let_go(lope_character *character)
{
    if (--character->holds == 0 && character->is_doomed) {
        character->is_doomed = false;
        lope_character_destroy(character);
    }
}
