#include "transport.h"

#include <string.h>

static void send_packet(ENetPeer *peer, channel lane, ENetPacket *packet)
{
    if (packet && enet_peer_send(peer, (enet_uint8)lane, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void send_notice(ENetPeer *peer, notice sent)
{
    const uint32_t words[] = {ENET_HOST_TO_NET_32(sent.kind), ENET_HOST_TO_NET_32(sent.character),
                              ENET_HOST_TO_NET_32(sent.last_tick_of_play)};
    send_packet(peer, NOTICE_CHANNEL, enet_packet_create(words, sizeof words, ENET_PACKET_FLAG_RELIABLE));
}

bool read_notice(const ENetPacket *packet, notice *read)
{
    uint32_t words[3];
    if (packet->dataLength != sizeof words) {
        return false;
    }
    memcpy(words, packet->data, sizeof words);
    *read = (notice){(notice_kind)ENET_NET_TO_HOST_32(words[0]), ENET_NET_TO_HOST_32(words[1]),
                     ENET_NET_TO_HOST_32(words[2])};
    return true;
}

void send_movement(ENetPeer *peer, const uint8_t *bytes, size_t size)
{
    /* lope orders and repeats what it needs to. A transport that did so too would only add delay. */
    const enet_uint32 flags = ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    if (size > 0) {
        send_packet(peer, MOVEMENT_CHANNEL, enet_packet_create(bytes, size, flags));
    }
}

double take_frame_seconds(enet_uint32 *last)
{
    const enet_uint32 milliseconds = enet_time_get() - *last;
    *last += milliseconds;
    return milliseconds / 1000.0;
}

static uint32_t wire_centimetres(double length)
{
    return ENET_HOST_TO_NET_32((uint32_t)(int32_t)length);
}

shot shot_between(lope_vec3 from, lope_vec3 to)
{
    return (shot){{wire_centimetres(from.x), wire_centimetres(from.y), wire_centimetres(from.z)},
                  {wire_centimetres(to.x), wire_centimetres(to.y), wire_centimetres(to.z)}};
}

lope_vec3 point_of_shot(const uint32_t point[3])
{
    return (lope_vec3){(int32_t)ENET_NET_TO_HOST_32(point[0]), (int32_t)ENET_NET_TO_HOST_32(point[1]),
                       (int32_t)ENET_NET_TO_HOST_32(point[2])};
}
