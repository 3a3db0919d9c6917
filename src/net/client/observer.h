/* The state of an observer. */
#ifndef LOPE_NET_CLIENT_OBSERVER_H
#define LOPE_NET_CLIENT_OBSERVER_H

#include "net/client/fading.h"
#include "net/client/pose_track.h"

struct lope_observer {
    net_endpoint endpoint;
    pose_track track;
    observed_bytes observed; /* The newest that have come. */
    net_placement jump;      /* That new poses have made at the playhead since the last tick. */
    lope_fading fading;
    bool is_showing;
    uint8_t shown_teleports;
    double shown_tick;
};

/* The two halves of receiving, of which only the first can refuse. */
lope_result lope_observer_check(const lope_observer *observer, opened_packet packet, net_pose *pose);
void lope_observer_take(lope_observer *observer, const opened_packet *packet, net_pose *pose);

#endif
