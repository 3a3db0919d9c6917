/* Two-bone inverse kinematics. */
#include "core/check.h"
#include "lope/locomotion.h"

/* A middle joint this share of its bone away from the straight line shows for certain which way it bends. */
#define CLEAR_BEND 0.05

static lope_vec3 any_perpendicular(lope_vec3 unit)
{
    return normalized(cross(unit, fabs(unit.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
}

static lope_quat shortest_turn(lope_vec3 from, lope_vec3 to)
{
    const lope_vec3 start = normalized(from);
    const lope_vec3 sum = plus(start, normalized(to));
    const lope_vec3 halfway = length_squared(sum) > DBL_EPSILON ? normalized(sum) : any_perpendicular(start);
    const lope_vec3 axis = cross(start, halfway);
    return is_zero(start) ? NO_ROTATION : (lope_quat){axis.x, axis.y, axis.z, dot(start, halfway)};
}

lope_result lope_limb_reach(const lope_host *host, const lope_limb *limb, lope_vec3 target, lope_vec3 bend,
                            lope_quat *turns)
{
    if (!limb || !turns) {
        return REFUSE_NULL(host, limb ? "turns" : "limb");
    }
    if (!lope_check_vector(host, "limb.root", limb->root) ||
        !lope_check_vector(host, "limb.middle", limb->middle) ||
        !lope_check_vector(host, "limb.end", limb->end) || !lope_check_vector(host, "target", target) ||
        !lope_check_vector(host, "bend", bend)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_vec3 upper = minus(limb->middle, limb->root);
    const lope_vec3 lower = minus(limb->end, limb->middle);
    const double a = length(upper);
    const double b = length(lower);
    if (!(a * b > DBL_MIN)) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT, "limb: two of its joints are in one place");
    }
    /* First it bends to the right length, in the plane that it has, and then it swings to the target as a
     * whole. */
    const lope_vec3 line = normalized(is_zero(plus(upper, lower)) ? upper : plus(upper, lower));
    const lope_vec3 own_bend = in_plane(upper, line);
    const lope_vec3 wanted =
        advanced(own_bend, normalized(in_plane(bend, line)), greater(CLEAR_BEND * a - length(own_bend), 0));
    const lope_vec3 aside = length(wanted) > 1e-6 * a ? normalized(wanted) : any_perpendicular(line);
    const double reach = clamped(length(minus(target, limb->root)), fabs(a - b) + 1e-6 * a, a + b);
    const double along = (squared(a) - squared(b) + squared(reach)) / (2 * reach);
    const lope_vec3 middle =
        advanced(scaled(line, along), aside, square_root(greater(squared(a) - squared(along), 0)));
    const lope_quat swing =
        is_same_vector(target, limb->root) ? NO_ROTATION : shortest_turn(line, minus(target, limb->root));
    turns[0] = quat_product(swing, shortest_turn(upper, middle));
    turns[1] = shortest_turn(rotated(turns[0], lower), rotated(swing, minus(scaled(line, reach), middle)));
    return LOPE_OK;
}
