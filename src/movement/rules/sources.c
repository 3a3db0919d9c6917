#include "movement/rules/sources.h"

#include <string.h>

#define KNOWN_SOURCE_FLAGS (2U * LOPE_SOURCE_FLAG_ON_BODY - 1)

lope_result lope_source_def_init(lope_source_def *def, size_t size)
{
    const lope_source_def defaults = {.duration = 1};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static bool check_curve_id(const lope_world *world, const char *field, uint16_t id)
{
    if (id == 0 || (id < REGISTRY_SIZE && world->curves[id].count > 0)) {
        return true;
    }
    lope_log(&world->host, LOPE_ERROR_ARGUMENT, "%s is %u, but the world has no such curve", field,
             (unsigned)id);
    return false;
}

static bool check_source_function(const lope_world *world, const lope_source_def *def)
{
    if (def->type != LOPE_SOURCE_CUSTOM ||
        (def->function < REGISTRY_SIZE && world->source_functions[def->function].call)) {
        return true;
    }
    lope_log(&world->host, LOPE_ERROR_ARGUMENT, "source.function is %u, but the world has no such function",
             (unsigned)def->function);
    return false;
}

static bool follows_a_path(const lope_source_def *def)
{
    return def->type == LOPE_SOURCE_MOVE_TO || def->type == LOPE_SOURCE_MOVE_TO_DYNAMIC ||
           def->type == LOPE_SOURCE_JUMP || def->type == LOPE_SOURCE_WARP;
}

bool lope_check_source(const lope_world *world, const lope_source_def *def)
{
    const lope_host *host = &world->host;
    const double most = LOPE_MAX_COORDINATE;
    return lope_check_range(host, "source.type", def->type, 0, LOPE_SOURCE_WARP) &&
           lope_check_range(host, "source.yaw", def->yaw, -most, most) &&
           lope_check_range(host, "source.turn", def->turn, -most, most) &&
           lope_check_range(host, "source.flags", def->flags, 0, KNOWN_SOURCE_FLAGS) &&
           lope_check_range(host, "source.finish", def->finish, 0, LOPE_FINISH_CLAMP) &&
           lope_check_range(host, "source.duration", def->duration,
                            follows_a_path(def) ? LEAST_SECONDS : -most, most) &&
           lope_check_vector(host, "source.vector", def->vector) &&
           lope_check_vector(host, "source.point", def->point) &&
           lope_check_range(host, "source.strength", def->strength, -most, most) &&
           lope_check_range(host, "source.distance", def->distance, -most, most) &&
           lope_check_range(host, "source.height", def->height, -most, most) &&
           lope_check_vector(host, "source.finish_velocity", def->finish_velocity) &&
           lope_check_range(host, "source.finish_speed", def->finish_speed, 0, most) &&
           check_curve_id(world, "source.time_curve", def->time_curve) &&
           check_curve_id(world, "source.distance_curve", def->distance_curve) &&
           check_curve_id(world, "source.path_curves[0]", def->path_curves[0]) &&
           check_curve_id(world, "source.path_curves[1]", def->path_curves[1]) &&
           check_curve_id(world, "source.path_curves[2]", def->path_curves[2]) &&
           check_source_function(world, def);
}

int lope_source_index(const lope_character *character, uint32_t id)
{
    int index = character->state.source_count - 1;
    while (index >= 0 && character->sources[index].id != id) {
        index--;
    }
    return index;
}

static uint16_t take_source_id(lope_character *character)
{
    uint16_t *id = &character->state.last_source_id;
    do {
        *id = (uint16_t)(*id + 1);
    } while (*id == 0 || lope_source_index(character, *id) >= 0);
    return *id;
}

void lope_start_source(lope_character *character, const lope_source_def *def)
{
    character_state *state = &character->state;
    active_source source = {*def, 0, take_source_id(character)};
    if (def->type == LOPE_SOURCE_JUMP && is_zero(def->vector)) {
        source.def.vector = lope_space_direction(&character->tuning->axes, state->yaw, 0);
    } else if (def->type == LOPE_SOURCE_MOVE_TO || def->type == LOPE_SOURCE_MOVE_TO_DYNAMIC) {
        source.def.vector = state->position;
    }
    /* A hook may run beside others, but adding its extension has already set this. */
    if (def->target != 0 && !character->world->has_followers) {
        character->world->has_followers = true;
    }
    int index = state->source_count++;
    for (; index > 0 && character->sources[index - 1].def.priority < def->priority; index--) {
        character->sources[index] = character->sources[index - 1];
    }
    character->sources[index] = source;
}

static void apply_finish_rule(lope_character *character, const lope_source_def *def)
{
    character_state *state = &character->state;
    const lope_vec3 v = state->velocity;
    if (def->finish == LOPE_FINISH_SET) {
        state->velocity = limited(into_space(&character->tuning->axes, def->finish_velocity),
                                  MAX_SPEED * character->world->centimetre);
    } else if (def->finish == LOPE_FINISH_CLAMP) {
        state->velocity = limited(vec3(v.x, v.y, 0), def->finish_speed);
        state->velocity.z = lesser(v.z, def->finish_speed);
    }
    state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
}

void lope_finish_source(lope_character *character, int index)
{
    character_state *state = &character->state;
    active_source *source = &character->sources[index];
    apply_finish_rule(character, &source->def);
    if (source->def.flags & LOPE_SOURCE_FLAG_ADDITIVE) {
        set_flag(state, STATE_LOST_AN_ADDITIVE, has_flag(state, STATE_HAS_EXCESS));
    }
    lope_report_add(&character->report,
                    &(lope_event){.type = LOPE_EVENT_SOURCE_FINISHED, .code = source->id});
    state->source_count--;
    memmove(source, source + 1, (size_t)(state->source_count - index) * sizeof *source);
}

bool lope_character_has_source(const lope_character *character, uint16_t id, double *elapsed)
{
    const int index = character ? lope_source_index(character, id) : -1;
    if (index >= 0 && elapsed) {
        *elapsed = character->sources[index].elapsed;
    }
    return index >= 0;
}
