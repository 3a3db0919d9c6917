/* The offset of the drawn character from the simulated one, which hides a jump and then fades. */
#ifndef LOPE_NET_FADING_H
#define LOPE_NET_FADING_H

#include "net/endpoint.h"

/* Where a character stands and faces, or the difference of two such. */
typedef struct net_placement {
    lope_vec3 position;
    double yaw;
} net_placement;

typedef struct net_fading {
    net_placement previous, current; /* The offsets of the last two ticks. */
    double age;                      /* Seconds since the last jump. */
} net_fading;

/* Adds to the current offset, so that a character that jumped is still drawn where it was. */
void lope_fading_hide(net_fading *fading, const lope_net_def *def, net_placement jump);
/* Fades the current offset by one tick. */
void lope_fading_fade(net_fading *fading, const lope_net_def *def);
lope_drawn lope_fading_drawn(const net_fading *fading, const lope_character *character, double fraction);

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
