/* Finding room for a character that is yet to be made. */
#include "collision/rounds.h"
#include "movement/rules/room.h"
#include "movement/rules/sweep.h"

/* Characters count where they stand now, so that several can be placed between two ticks. */
static bool is_free_place(mover *m, lope_vec3 feet)
{
    if (!lope_fits(m, feet, m->state->half_height)) {
        return false;
    }
    const upright capsule = capsule_at(m, feet, OVERLAP_MARGIN);
    const blocking_rule rule = blocking_rule_of(m->settings);
    for (uint32_t i = 0; m->world->characters_collide && i < m->world->character_count; i++) {
        if (!block_each_other(rule, blocking_rule_of(&m->world->characters[i]->tuning->settings))) {
            continue;
        }
        const lope_capsule other = lope_character_capsule(m->world->characters[i]);
        const round_shape shape = {.capsule = {nearby_from_world(&m->nearby, other.a),
                                               nearby_from_world(&m->nearby, other.b), other.radius}};
        lope_hit hit;
        if (lope_round_overlap(&capsule, &shape, &hit)) {
            return false;
        }
    }
    return true;
}

lope_result lope_world_find_free_place(const lope_world *world, const lope_settings *settings,
                                       lope_vec3 wanted, double reach, lope_vec3 *position)
{
    if (!world || !position) {
        return REFUSE_NULL(lope_world_host(world), world ? "position" : "world");
    }
    /* It stands in for the character to be, and the world is only read through it. */
    lope_character stand_in = {.tick = world->tick, .state.position = wanted};
    memcpy((void *)&stand_in.world, (const void *)&world, sizeof(lope_world *));
    stand_in.tuning = &stand_in.own_tuning;
    if (lope_tuning_read(world, settings, &stand_in.own_tuning) != LOPE_OK ||
        !lope_check_vector(&world->host, "wanted", wanted) ||
        !lope_check_range(&world->host, "reach", reach, 0, LOPE_MAX_COORDINATE)) {
        return LOPE_ERROR_ARGUMENT;
    }
    stand_in.state.half_height = stand_in.tuning->settings.half_height;
    mover m;
    lope_mover_open_copy(&m, &stand_in, &stand_in.state);
    m.meets_characters = false;
    lope_vec3 feet;
    if (!lope_find_room(&m, reach, is_free_place, &feet)) {
        return REFUSE(&world->host, LOPE_ERROR_NOT_FOUND, "there is no free place within reach");
    }
    *position = nearby_to_world(&m.nearby, feet);
    return LOPE_OK;
}
