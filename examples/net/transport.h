/* Two ENet channels: a reliable one for the game's own notices, and an unreliable one for lope's packets. */
#ifndef LOPE_EXAMPLES_NET_TRANSPORT_H
#define LOPE_EXAMPLES_NET_TRANSPORT_H

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

#include "lope/core.h"

typedef enum channel {
    NOTICE_CHANNEL,
    MOVEMENT_CHANNEL,
    CHANNELS
} channel;

typedef enum notice_kind {
    NOTICE_WELCOME, /* The character is yours, or 0 for a spectator. */
    NOTICE_JOINED,
    NOTICE_LEFT
} notice_kind;

typedef struct notice {
    notice_kind kind;
    uint32_t character;
    uint32_t last_tick_of_play;
} notice;

/* What a client says when it connects. */
typedef enum greeting {
    GREETING_PLAYER,
    GREETING_SPECTATOR
} greeting;

/* An attachment: where a shot starts and ends, in whole centimetres and in the network's byte order. */
typedef struct shot {
    uint32_t from[3], to[3];
} shot;

shot shot_between(lope_vec3 from, lope_vec3 to);
lope_vec3 point_of_shot(const uint32_t point[3]);

void send_notice(ENetPeer *peer, notice sent);
bool read_notice(const ENetPacket *packet, notice *read);
/* Sends nothing if the size is 0. */
void send_movement(ENetPeer *peer, const uint8_t *bytes, size_t size);
/* The seconds since `last`, which becomes now. */
double take_frame_seconds(enet_uint32 *last);

#endif
