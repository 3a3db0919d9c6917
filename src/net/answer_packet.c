#include "net/answer_packet.h"

void lope_answer_write(const net_answer *answer, byte_writer *writer)
{
    put_varint(writer, answer->server_tick - answer->stepped_tick);
    put_varint(writer, answer->received_tick - answer->stepped_tick);
    put_varint(writer, answer->echo);
    put_varint(writer, answer->echo_age);
    put_varint(writer, answer->snapshot_size);
    if (answer->snapshot_size > 0) {
        write_bytes(writer, answer->snapshot, answer->snapshot_size);
        write_number(writer, &answer->hash, sizeof answer->hash);
    }
}

bool lope_answer_read(opened_packet packet, net_answer *answer)
{
    byte_reader *body = &packet.body;
    *answer = (net_answer){.server_tick = packet.sequence};
    answer->stepped_tick = answer->server_tick - take_varint(body, answer->server_tick);
    answer->received_tick = answer->stepped_tick + take_varint(body, MAX_NET_TICK);
    answer->echo = take_varint(body, MAX_NET_TICK);
    answer->echo_age = take_varint(body, MAX_NET_TICK);
    answer->snapshot_size = (size_t)take_varint(body, LOPE_MAX_SNAPSHOT_BYTES);
    if (answer->snapshot_size > 0) {
        answer->snapshot = read_bytes(body, answer->snapshot_size);
        read_number(body, &answer->hash, sizeof answer->hash);
    }
    return is_read_whole(body);
}
