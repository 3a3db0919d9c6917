/* Each move is written as its difference from the one before. A channel's differences all have one width, the
 * least that serves this packet, so a steady turn costs a few bits and a repeated move costs one. */
#include "net/wire/moves_packet.h"

#include "movement/saving/change_bytes.h"
#include "net/endpoint.h"

#define CHANNEL_WIDTH_BITS 6
#define EXTENSION_INDEX_BITS 7
#define CHANGE_SIZE_BITS 10

static uint64_t channel_difference(const packed_command *from, const packed_command *to, unsigned channel)
{
    return zigzagged(sign_extended(to->channels[channel] - from->channels[channel], channel_bits(channel)));
}

static uint8_t channel_width(const move_queue *queue, uint32_t first, unsigned channel)
{
    uint64_t all = 0;
    for (uint32_t i = first + 1; i < queue->count; i++) {
        all |=
            channel_difference(&queued_move(queue, i - 1)->command, &queued_move(queue, i)->command, channel);
    }
    uint8_t width = 0;
    while (all >> width != 0) {
        width++;
    }
    return width;
}

static bool has_rare_parts(const packed_command *last, const saved_move *move)
{
    return move->command.flags != last->flags || move->change_size > 0 ||
           memcmp(move->command.extension_bytes, last->extension_bytes, sizeof last->extension_bytes) != 0;
}

static void write_rare_parts(bit_writer *bits, const packed_command *last, const saved_move *move)
{
    put_bits(bits, move->command.flags, PACKED_FLAG_BITS);
    for (unsigned i = 0; i < LOPE_COMMAND_EXTENSION_BYTES; i++) {
        if (move->command.extension_bytes[i] != last->extension_bytes[i]) {
            put_flag(bits, true);
            put_bits(bits, i, EXTENSION_INDEX_BITS);
            put_bits(bits, move->command.extension_bytes[i], 8);
        }
    }
    put_flag(bits, false);
    if (put_flag(bits, move->change_size > 0)) {
        put_bits(bits, move->change_size, CHANGE_SIZE_BITS);
    }
}

static void write_saved_move(bit_writer *bits, const uint8_t *widths, const packed_command *last,
                             const saved_move *move)
{
    if (put_flag(bits, has_rare_parts(last, move))) {
        write_rare_parts(bits, last, move);
    }
    if (put_flag(bits, memcmp(move->command.channels, last->channels, sizeof last->channels) != 0)) {
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
            put_bits(bits, channel_difference(last, &move->command, channel), widths[channel]);
        }
    }
}

static void write_move_commands(const move_queue *queue, uint32_t first, byte_writer *writer)
{
    bit_writer bits = {.bytes = writer};
    packed_command start = {0};
    uint8_t widths[CHANNEL_COUNT];
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        start.channels[channel] = queued_move(queue, first)->command.channels[channel];
        widths[channel] = channel_width(queue, first, channel);
        if (put_flag(&bits, start.channels[channel] != 0 || widths[channel] != 0)) {
            put_bits(&bits, start.channels[channel], channel_bits(channel));
            put_bits(&bits, widths[channel], CHANNEL_WIDTH_BITS);
        }
    }
    const packed_command *last = &start;
    for (uint32_t i = first; i < queue->count; i++) {
        write_saved_move(&bits, widths, last, queued_move(queue, i));
        last = &queued_move(queue, i)->command;
    }
    flush_bits(&bits);
}

void lope_moves_write_head(int64_t heard_age, uint64_t announcements, mailbox *attachments, size_t room,
                           byte_writer *writer)
{
    put_varint(writer, zigzagged(heard_age));
    put_varint(writer, announcements);
    lope_mailbox_write(attachments, room, writer);
}

void lope_moves_write(const move_queue *queue, uint32_t count, byte_writer *writer)
{
    const uint32_t first = queue->count - count;
    const saved_move *newest = queued_move(queue, queue->count - 1);
    size_t change_size = 0;
    for (uint32_t i = first; i < queue->count; i++) {
        change_size += queued_move(queue, i)->change_size;
    }
    put_varint(writer, newest->tick);
    put_varint(writer, count);
    write_number(writer, &newest->hash, sizeof newest->hash);
    put_varint(writer, change_size);
    write_bytes(writer, queue->changes + queue->change_size - change_size, change_size);
    write_move_commands(queue, first, writer);
}

static uint32_t take_bits_up_to(bit_reader *bits, unsigned count, uint32_t limit)
{
    const uint32_t value = take_bits(bits, count);
    bits->bytes.overran |= value > limit;
    return value > limit ? 0 : value;
}

static void read_rare_parts(bit_reader *bits, saved_move *move)
{
    move->command.flags = (uint8_t)take_bits(bits, PACKED_FLAG_BITS);
    while (take_bits(bits, 1)) {
        const uint32_t index = take_bits_up_to(bits, EXTENSION_INDEX_BITS, LOPE_COMMAND_EXTENSION_BYTES - 1);
        move->command.extension_bytes[index] = (uint8_t)take_bits(bits, 8);
    }
    if (take_bits(bits, 1)) {
        move->change_size = (uint16_t)take_bits_up_to(bits, CHANGE_SIZE_BITS, MAX_MOVE_CHANGE_BYTES);
    }
}

bool lope_moves_take(moves_reader *reader)
{
    if (reader->taken == reader->count) {
        return false;
    }
    saved_move *move = &reader->move;
    reader->taken++;
    move->tick = reader->newest_tick - (reader->count - reader->taken);
    move->has_hash = reader->taken == reader->count;
    move->hash = reader->newest_hash;
    move->change_size = 0;
    if (take_bits(&reader->bits, 1)) {
        read_rare_parts(&reader->bits, move);
    }
    if (take_bits(&reader->bits, 1)) {
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
            const int64_t difference = unzigzagged(take_bits(&reader->bits, reader->widths[channel]));
            move->command.channels[channel] =
                channel_wrapped(channel, move->command.channels[channel] + difference);
        }
    }
    reader->move_changes = read_bytes(&reader->changes, move->change_size);
    return reader->move_changes != NULL;
}

static bool read_moves_head(byte_reader body, moves_reader *reader)
{
    const int64_t heard_age = unzigzagged(take_varint(&body, 2 * MAX_NET_TICK));
    *reader = (moves_reader){0};
    reader->announcements = take_varint(&body, MAX_NET_TICK);
    reader->attachments = body;
    lope_mailbox_read(NULL, &body);
    reader->newest_tick = take_varint(&body, MAX_NET_TICK);
    reader->heard_tick = reader->newest_tick - (uint64_t)heard_age;
    reader->count = (uint32_t)take_varint(&body, MAX_PACKET_MOVES);
    read_number(&body, &reader->newest_hash, sizeof reader->newest_hash);
    reader->changes.size = (size_t)take_varint(&body, LOPE_MAX_PACKET_BYTES);
    reader->changes.bytes = read_bytes(&body, reader->changes.size);
    reader->bits.bytes = body;
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (take_bits(&reader->bits, 1)) {
            reader->move.command.channels[channel] = take_bits(&reader->bits, channel_bits(channel));
            reader->widths[channel] =
                (uint8_t)take_bits_up_to(&reader->bits, CHANNEL_WIDTH_BITS, channel_bits(channel));
        }
    }
    return !reader->bits.bytes.overran && reader->count > 0 && reader->count <= reader->newest_tick;
}

static bool are_sound_changes(const lope_character *character, const uint8_t *bytes, size_t size)
{
    byte_reader changes = {.bytes = bytes, .size = size};
    stored_change stored;
    for (unsigned i = 0; i < MAX_MOVE_CHANGES && changes.position < size; i++) {
        if (!lope_change_read(character, &changes, &stored)) {
            return false;
        }
    }
    return is_read_whole(&changes);
}

bool lope_moves_open(const lope_character *character, byte_reader body, moves_reader *reader)
{
    if (!read_moves_head(body, reader)) {
        return false;
    }
    moves_reader trial = *reader;
    while (lope_moves_take(&trial)) {
        if (trial.move.change_size > 0 &&
            !are_sound_changes(character, trial.move_changes, trial.move.change_size)) {
            return false;
        }
    }
    return is_read_whole(&trial.changes) && is_read_whole(&trial.bits.bytes);
}
