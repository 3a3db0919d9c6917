/* Numbers in as few bytes or bits as they need. */
#ifndef LOPE_NET_WIRE_WIRE_H
#define LOPE_NET_WIRE_WIRE_H

#include "core/bytes.h"
#include "core/maths.h"

#define WIRE_ANGLE_STEP (360.0 / 65536)

/* Seven bits to a byte, lowest first. The top bit says that more follow. */
static inline void put_varint(byte_writer *writer, uint64_t value)
{
    do {
        const uint8_t byte = (uint8_t)((value & 0x7F) | (value > 0x7F ? 0x80 : 0));
        write_bytes(writer, &byte, 1);
        value >>= 7;
    } while (value != 0);
}

/* A value above `limit` counts as an overrun, and reads as 0. */
static inline uint64_t take_varint(byte_reader *reader, uint64_t limit)
{
    uint64_t value = 0;
    uint8_t byte = 0x80;
    for (unsigned shift = 0; shift < 64 && byte > 0x7F; shift += 7) {
        read_number(reader, &byte, 1);
        value |= (uint64_t)(byte & 0x7F) << shift;
    }
    if (byte > 0x7F || value > limit) {
        reader->overran = true;
        return 0;
    }
    return value;
}

/* 0, -1, 1, -2 become 0, 1, 2, 3, so that small numbers of either sign are short. */
static inline uint64_t zigzagged(int64_t value)
{
    return value < 0 ? 2 * (uint64_t)(-(value + 1)) + 1 : 2 * (uint64_t)value;
}

static inline int64_t unzigzagged(uint64_t value)
{
    return value & 1 ? -(int64_t)(value / 2) - 1 : (int64_t)(value / 2);
}

/* The low `bits` of a value, from 1 to 32 of them, as a signed number. */
static inline int64_t sign_extended(uint64_t value, unsigned bits)
{
    const uint64_t sign = UINT64_C(1) << (bits - 1);
    return (int64_t)(value & (sign - 1)) - (int64_t)(value & sign);
}

static inline uint16_t wire_angle(double degrees)
{
    return (uint16_t)(int32_t)rounded(wrapped_angle(degrees) / WIRE_ANGLE_STEP);
}

static inline double angle_from_wire(uint32_t steps)
{
    return wrapped_angle(steps * WIRE_ANGLE_STEP);
}

static inline bool is_read_whole(const byte_reader *reader)
{
    return !reader->overran && reader->position == reader->size;
}

/* Bits fill each byte from its lowest. Both of these take up to 32 at once. */
typedef struct bit_writer {
    byte_writer *bytes;
    uint64_t held;
    unsigned held_count;
} bit_writer;

typedef struct bit_reader {
    byte_reader bytes;
    uint64_t held;
    unsigned held_count;
} bit_reader;

static inline void put_bits(bit_writer *writer, uint64_t value, unsigned count)
{
    writer->held |= (value & ((UINT64_C(1) << count) - 1)) << writer->held_count;
    for (writer->held_count += count; writer->held_count >= 8; writer->held_count -= 8) {
        const uint8_t byte = (uint8_t)writer->held;
        write_bytes(writer->bytes, &byte, 1);
        writer->held >>= 8;
    }
}

/* Returns the flag, so that what it announces can follow in an `if`. */
static inline bool put_flag(bit_writer *writer, bool flag)
{
    put_bits(writer, flag, 1);
    return flag;
}

static inline void flush_bits(bit_writer *writer)
{
    put_bits(writer, 0, (8 - writer->held_count) % 8);
}

static inline uint32_t take_bits(bit_reader *reader, unsigned count)
{
    for (; reader->held_count < count; reader->held_count += 8) {
        uint8_t byte;
        read_number(&reader->bytes, &byte, 1);
        reader->held |= (uint64_t)byte << reader->held_count;
    }
    const uint64_t value = reader->held & ((UINT64_C(1) << count) - 1);
    reader->held >>= count;
    reader->held_count -= count;
    return (uint32_t)value;
}

#endif
