/* The body of a packet from an authority to observers. */
#ifndef LOPE_NET_WIRE_POSE_PACKET_H
#define LOPE_NET_WIRE_POSE_PACKET_H

#include "movement/saving/puppet.h"
#include "net/wire/packet.h"

typedef struct observed_bytes {
    uint8_t size;
    uint8_t bytes[LOPE_MAX_OBSERVED_BYTES];
} observed_bytes;

typedef struct net_pose {
    uint64_t tick; /* Also the packet's sequence number. */
    puppet_pose body;
    lope_vec3 input; /* In the world. With `top_speed`, what others go by to predict it. */
    double top_speed;
    double view_yaw, view_pitch;
    uint64_t base; /* Unless 0, the next two are relative to this body. */
    lope_vec3 based_position;
    double based_yaw;
    uint8_t teleports;       /* Counted modulo 16, so that a lost packet hides none. */
    observed_bytes observed; /* Empty if they have not changed. */
} net_pose;

/* No pose is longer, without its observed bytes. */
#define MAX_POSE_BYTES 176

/* Writes all but the observed bytes, which follow after their size. */
void lope_pose_write(const net_pose *pose, const lope_space *space, byte_writer *writer);
bool lope_pose_read(opened_packet packet, const lope_space *space, net_pose *pose);

/* How far a body has turned about a space's up. */
static inline double heading_of_body(const lope_space *space, const lope_pose *pose)
{
    const lope_vec3 forward = into_space(space, rotated(pose->rotation, space->forward));
    return lope_arctangent(forward.y, forward.x);
}

/* Makes unit axes of these, or returns false. */
bool lope_pose_mend_axes(lope_space *axes);

#endif
