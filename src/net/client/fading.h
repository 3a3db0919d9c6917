/* Jumps of a simulated character, which the drawn one hides. */
#ifndef LOPE_NET_CLIENT_FADING_H
#define LOPE_NET_CLIENT_FADING_H

#include "net/endpoint.h"

/* Where a character stands and faces, or the difference of two such. */
typedef struct net_placement {
    lope_vec3 position;
    double yaw;
} net_placement;

static inline net_placement net_placement_of(const lope_character *character)
{
    return (net_placement){lope_character_position(character), lope_character_yaw(character)};
}

static inline net_placement placement_jump(net_placement from, net_placement to)
{
    return (net_placement){minus(to.position, from.position), wrapped_angle(to.yaw - from.yaw)};
}

static inline double angle_between(double from, double to, double share)
{
    return wrapped_angle(from + wrapped_angle(to - from) * share);
}

#endif
