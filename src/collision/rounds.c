#include "collision/rounds.h"

#include "collision/tolerances.h"

/* Describes where the shape's surface is nearest to an axis, and returns the distance from there. */
static double nearest_on_round(lope_vec3 base, double height, const round_shape *shape, lope_hit *hit)
{
    const lope_vec3 edge = minus(shape->capsule.b, shape->capsule.a);
    const lope_vec3 start = minus(base, shape->capsule.a);
    const double level_square = edge.x * edge.x + edge.y * edge.y + DBL_MIN;
    const double level_dot = start.x * edge.x + start.y * edge.y;
    const double rise = clamped(edge.z * clamped(level_dot / level_square, 0, 1) - start.z, 0, height);
    const double share =
        clamped((level_dot + (start.z + rise) * edge.z) / (level_square + edge.z * edge.z), 0, 1);
    lope_vec3 way = advanced(start, edge, -share);
    way.z += clamped(-way.z, 0, height);

    const double distance = length(way);
    const lope_vec3 normal = distance > 0 ? scaled(way, 1 / distance) : vec3(1, 0, 0);
    *hit =
        (lope_hit){.point = advanced(advanced(shape->capsule.a, edge, share), normal, shape->capsule.radius),
                   .normal = normal,
                   .face_normal = normal,
                   .surface = shape->surface};
    return distance - shape->capsule.radius;
}

bool lope_round_sweep(const upright *capsule, lope_vec3 move, const round_shape *shape, double centimetre,
                      lope_hit *hit)
{
    const double least_approach = LEAST_APPROACH * length(move);
    double fraction = 0;
    for (int advance = 0;; advance++) {
        const double distance =
            nearest_on_round(advanced(capsule->base, move, fraction), capsule->height, shape, hit);
        const double approach = -dot(hit->normal, move);
        const double room = distance - (capsule->radius - GRAZE * centimetre);
        if (distance <= 0 || approach <= least_approach || approach * (1 - fraction) <= room) {
            return false;
        }
        if (room <= ARRIVAL * centimetre || advance == MAX_ADVANCES) {
            const double most = MAX_BACK_OFF * centimetre / length(move);
            hit->fraction = greater(fraction - clamped((capsule->radius - distance) / approach, 0, most), 0);
            return true;
        }
        fraction += room / approach;
    }
}

bool lope_round_overlap(const upright *capsule, const round_shape *shape, lope_hit *hit)
{
    const double distance = nearest_on_round(capsule->base, capsule->height, shape, hit);
    hit->depth = capsule->radius - distance;
    return hit->depth > 0;
}
