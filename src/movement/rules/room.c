#include "movement/rules/room.h"

#define MAX_SHELLS 64
#define REFINEMENTS 10

typedef struct room_search {
    mover *mover;
    room_test *is_free;
    lope_vec3 best; /* From the feet. */
    double best_distance;
} room_search;

static bool has_room_at(const room_search *search, lope_vec3 offset)
{
    return search->is_free(search->mover, plus(search->mover->feet, offset));
}

/* Closes in on the feet from a free place, and keeps the result if it is the nearest so far. */
static void consider_place(room_search *search, lope_vec3 blocked, lope_vec3 open)
{
    for (int i = 0; i < REFINEMENTS; i++) {
        const lope_vec3 middle = between(blocked, open, 0.5);
        *(has_room_at(search, middle) ? &open : &blocked) = middle;
    }
    if (length(open) < search->best_distance) {
        search->best = open;
        search->best_distance = length(open);
    }
}

static void search_shell(room_search *search, double inner, double outer)
{
    for (int i = 0; i < 27; i++) {
        const int parts[] = {i % 3 - 1, i / 3 % 3 - 1, 1 - i / 9};
        const lope_vec3 way = normalized(constrained(search->mover, vec3(parts[0], parts[1], parts[2])));
        if (!is_zero(way) && has_room_at(search, scaled(way, outer))) {
            consider_place(search, scaled(way, inner), scaled(way, outer));
        }
    }
}

bool lope_find_room(mover *m, double reach, room_test *is_free, lope_vec3 *feet)
{
    room_search search = {m, is_free, ZERO_VECTOR, is_free(m, m->feet) ? 0 : DBL_MAX};
    const int shells = (int)lesser(2 * reach / m->settings->radius + 1, MAX_SHELLS);
    for (int i = 0; i < shells && search.best_distance == DBL_MAX; i++) {
        search_shell(&search, reach * i / shells, reach * (i + 1) / shells);
    }
    *feet = plus(m->feet, search.best);
    return search.best_distance != DBL_MAX;
}
