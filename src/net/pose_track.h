/* The poses that an observer has, and a playhead that runs along them at the pace of their arrival. */
#ifndef LOPE_NET_POSE_TRACK_H
#define LOPE_NET_POSE_TRACK_H

#include "net/pose_packet.h"

#define MAX_TRACK_POSES 16

typedef struct pose_track {
    net_pose poses[MAX_TRACK_POSES]; /* By rising tick. Only the first may be at or behind the playhead. */
    uint32_t count;
    double playhead; /* In the character's ticks. */
    double error;    /* How far the playhead should move, beside running. */
} pose_track;

void lope_pose_track_add(pose_track *track, const net_endpoint *endpoint, const net_pose *pose);
/* Runs the playhead for one tick. */
void lope_pose_track_run(pose_track *track, const net_endpoint *endpoint);
/* Drops the poses that the playhead has left behind. */
void lope_pose_track_trim(pose_track *track);
/* The pose at the playhead, going by the first two poses, with bases where they are now. */
net_pose lope_pose_track_sample(const pose_track *track, const net_endpoint *endpoint);
/* The server's tick at the playhead. */
double lope_pose_track_server_tick(const pose_track *track);

#endif
