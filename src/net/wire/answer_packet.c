#include "net/wire/answer_packet.h"

/* With the largest snapshot, this still fits in a packet. */
#define ANNOUNCEMENT_ROOM 176

void lope_answer_write(const net_answer *answer, mailbox *announcements, byte_writer *writer)
{
    put_varint(writer, zigzagged((int64_t)answer->received_tick - (int64_t)answer->server_tick));
    put_varint(writer, answer->echo);
    put_varint(writer, answer->echo_age);
    put_varint(writer, answer->attachments);
    lope_mailbox_write(announcements, ANNOUNCEMENT_ROOM, writer);
    put_varint(writer, answer->snapshot_size);
    write_bytes(writer, answer->snapshot, answer->snapshot_size);
}

bool lope_answer_read(opened_packet packet, net_answer *answer)
{
    byte_reader *body = &packet.body;
    *answer = (net_answer){.server_tick = packet.sequence};
    answer->received_tick = answer->server_tick + (uint64_t)unzigzagged(take_varint(body, 2 * MAX_NET_TICK));
    answer->echo = take_varint(body, MAX_NET_TICK);
    answer->echo_age = take_varint(body, MAX_NET_TICK);
    answer->attachments = take_varint(body, MAX_NET_TICK);
    answer->announcements = *body;
    lope_mailbox_read(NULL, body);
    answer->snapshot_size = (size_t)take_varint(body, LOPE_MAX_SNAPSHOT_BYTES);
    if (answer->snapshot_size > sizeof(uint64_t)) {
        answer->snapshot = read_bytes(body, answer->snapshot_size);
    }
    return is_read_whole(body) && (answer->snapshot || answer->snapshot_size == 0);
}
