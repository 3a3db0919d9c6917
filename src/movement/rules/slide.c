#include "movement/rules/slide.h"

bool lope_add_wall(const mover *m, walls *met, lope_vec3 normal)
{
    if (met->count == MAX_WALLS) {
        return false;
    }
    met->normals[met->count++] = m->is_constrained ? normalized(constrained(m, normal)) : normal;
    return true;
}

static bool enters_no_wall(const walls *met, lope_vec3 move)
{
    const double slack = -WALL_SLACK * (fabs(move.x) + fabs(move.y) + fabs(move.z));
    for (uint32_t i = 0; i < met->count; i++) {
        if (dot(met->normals[i], move) < slack) {
            return false;
        }
    }
    return true;
}

static lope_vec3 along_creases(const walls *met, lope_vec3 move)
{
    lope_vec3 longest = ZERO_VECTOR;
    for (uint32_t i = 1; i < met->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const lope_vec3 crease = cross(met->normals[i], met->normals[j]);
            const double square = length_squared(crease);
            if (square < PARALLEL_WALLS) {
                continue;
            }
            const lope_vec3 along = scaled(crease, dot(crease, move) / square);
            if (length_squared(along) > length_squared(longest) && enters_no_wall(met, along)) {
                longest = along;
            }
        }
    }
    return longest;
}

lope_vec3 lope_along_walls(const walls *met, lope_vec3 move)
{
    bool is_free = true;
    for (uint32_t i = 0; i < met->count; i++) {
        const lope_vec3 normal = met->normals[i];
        const double into = dot(normal, move);
        if (into < 0) {
            is_free = false;
            /* A normal that was a float is not quite of length 1, which a head-on move would show. */
            const lope_vec3 along = advanced(move, normal, -into * (2 - length_squared(normal)));
            if (met->count == 1 || enters_no_wall(met, along)) {
                return along;
            }
        }
    }
    return is_free ? move : along_creases(met, move);
}

/* Seen from above, a wall blocks along the line where it meets the floor's plane. That makes a steep slope
 * as good as upright, and keeps an overhang from pressing the capsule down. */
lope_vec3 lope_along_walls_on_floor(const mover *m, const walls *met, lope_vec3 floor_normal, lope_vec3 move)
{
    walls upright_walls;
    upright_walls.count = 0;
    for (uint32_t i = 0; i < met->count; i++) {
        const lope_vec3 normal = met->normals[i];
        const lope_vec3 across =
            advanced(scaled(level(normal), floor_normal.z), level(floor_normal), -normal.z);
        /* A ceiling that lies as the floor does is in the way of no move along it. */
        if (!is_within(across, WALL_SLACK)) {
            lope_add_wall(m, &upright_walls, normalized(across));
        }
    }
    return level(lope_along_walls(&upright_walls, move));
}

bool lope_slide(mover *m, lope_vec3 move, lope_hit *first)
{
    walls met;
    met.count = 0;
    lope_hit hit;
    for (lope_vec3 rest = move; !is_negligible(m, rest) && advance_feet(m, rest, &hit);) {
        if (first && met.count == 0) {
            *first = hit;
        }
        if (!lope_add_wall(m, &met, hit.normal)) {
            break;
        }
        move = scaled(move, 1 - hit.fraction);
        rest = lope_along_walls(&met, move);
    }
    return met.count > 0;
}
