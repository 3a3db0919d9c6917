/* Finding room for a character: on ever larger shells around the wanted place, in 26 directions. */
#include "collision/rounds.h"
#include "movement/rules/sweep.h"

#define MAX_SHELLS 64
#define REFINEMENTS 10

typedef struct place_search {
    mover mover;
    lope_vec3 best;
    double best_distance;
} place_search;

/* Characters count where they stand now, so that several can be placed between two ticks. */
static bool is_free_place(mover *m, lope_vec3 feet)
{
    if (!lope_fits(m, feet, m->state->half_height)) {
        return false;
    }
    const upright capsule = capsule_at(m, feet, OVERLAP_MARGIN);
    for (uint32_t i = 0; m->world->characters_collide && i < m->world->character_count; i++) {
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

/* Closes in on the wanted place from a free one, and keeps the result if it is the nearest so far. */
static void consider_place(place_search *search, lope_vec3 blocked, lope_vec3 open)
{
    for (int i = 0; i < REFINEMENTS; i++) {
        const lope_vec3 middle = between(blocked, open, 0.5);
        *(is_free_place(&search->mover, middle) ? &open : &blocked) = middle;
    }
    if (length(open) < search->best_distance) {
        search->best = open;
        search->best_distance = length(open);
    }
}

static void search_shell(place_search *search, double inner, double outer)
{
    for (int i = 0; i < 27; i++) {
        const int parts[] = {i % 3 - 1, i / 3 % 3 - 1, 1 - i / 9};
        const lope_vec3 way = normalized(vec3(parts[0], parts[1], parts[2]));
        if (!is_zero(way) && is_free_place(&search->mover, scaled(way, outer))) {
            consider_place(search, scaled(way, inner), scaled(way, outer));
        }
    }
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
    place_search search;
    lope_mover_open_copy(&search.mover, &stand_in, &stand_in.state);
    search.mover.meets_characters = false;
    search.best = ZERO_VECTOR;
    search.best_distance = is_free_place(&search.mover, ZERO_VECTOR) ? 0 : DBL_MAX;

    const int shells = (int)lesser(2 * reach / stand_in.tuning->settings.radius + 1, MAX_SHELLS);
    for (int i = 0; i < shells && search.best_distance == DBL_MAX; i++) {
        search_shell(&search, reach * i / shells, reach * (i + 1) / shells);
    }
    if (search.best_distance == DBL_MAX) {
        return REFUSE(&world->host, LOPE_ERROR_NOT_FOUND, "there is no free place within reach");
    }
    *position = nearby_to_world(&search.mover.nearby, search.best);
    return LOPE_OK;
}
