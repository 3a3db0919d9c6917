/* The poses that an observer has, and a playhead that runs along them at the pace of their arrival. That pace
 * is the world's, so that all its observers show one moment. */
#ifndef LOPE_NET_CLIENT_POSE_TRACK_H
#define LOPE_NET_CLIENT_POSE_TRACK_H

#include "net/wire/pose_packet.h"

#define MAX_TRACK_POSES 16

typedef struct pose_track {
    net_pose poses[MAX_TRACK_POSES]; /* By rising tick. Only the first may be at or behind the playhead. */
    uint32_t count;
    double playhead;
    uint32_t clock_runs; /* The world's, when it last ran. */
} pose_track;

void lope_pose_track_add(pose_track *track, const net_endpoint *endpoint, const net_pose *pose);
/* Runs the playhead for one tick. */
void lope_pose_track_run(pose_track *track, const net_endpoint *endpoint);
/* Drops the poses that the playhead has left behind. */
void lope_pose_track_trim(pose_track *track);
/* The pose at the playhead, going by the first two poses, with bases where they are now. */
net_pose lope_pose_track_sample(const pose_track *track, const net_endpoint *endpoint);
/* The free part of a move of the character's capsule from there, sliding once. */
lope_vec3 lope_free_move(const net_endpoint *endpoint, const puppet_pose *body, lope_vec3 move);

#endif
