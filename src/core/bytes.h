/* Little-endian numbers in byte strings, and a hash of such strings. */
#ifndef LOPE_CORE_BYTES_H
#define LOPE_CORE_BYTES_H

#include "core/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline bool is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

/* Copies a number of `size` bytes, from the machine's order to little-endian or back. */
static inline void copy_little_endian(void *to, const void *from, size_t size)
{
    if (is_little_endian()) {
        memcpy(to, from, size);
        return;
    }
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[size - 1 - i];
    }
}

/* Counts on past its capacity without writing, so one check at the end serves, and gives the size needed. */
typedef struct byte_writer {
    uint8_t *bytes;
    size_t capacity, size;
} byte_writer;

/* Reads zeros past its end, and remembers that it did. */
typedef struct byte_reader {
    const uint8_t *bytes;
    size_t size, position;
    bool overran;
} byte_reader;

static inline void write_bytes(byte_writer *writer, const uint8_t *bytes, size_t size)
{
    if (writer->bytes && size > 0 && writer->size + size <= writer->capacity) {
        memcpy(writer->bytes + writer->size, bytes, size);
    }
    writer->size += size;
}

static inline void write_number(byte_writer *writer, const void *number, size_t size)
{
    if (writer->bytes && writer->size + size <= writer->capacity) {
        copy_little_endian(writer->bytes + writer->size, number, size);
    }
    writer->size += size;
}

/* The next `size` bytes, or NULL. */
static inline const uint8_t *read_bytes(byte_reader *reader, size_t size)
{
    if (size > reader->size - reader->position) {
        reader->overran = true;
        return NULL;
    }
    reader->position += size;
    return reader->bytes + reader->position - size;
}

static inline void read_number(byte_reader *reader, void *number, size_t size)
{
    const uint8_t *bytes = read_bytes(reader, size);
    if (bytes) {
        copy_little_endian(number, bytes, size);
    } else {
        memset(number, 0, size);
    }
}

/* One to one for a given `hash`, so a change in any one word always changes the result. */
static inline uint64_t hash_mixed(uint64_t hash, uint64_t word)
{
    const uint64_t product = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return product ^ (product >> 29);
}

/* Finds damage and differences. It is no defence against forgery. */
static inline uint64_t hash_of_bytes(const uint8_t *bytes, size_t size)
{
    uint64_t hash = hash_mixed(1, size);
    uint64_t word;
    size_t at = 0;
    for (; at + sizeof word <= size; at += sizeof word) {
        copy_little_endian(&word, bytes + at, sizeof word);
        hash = hash_mixed(hash, word);
    }
    for (word = 0; at < size; at++) {
        word = word << 8 | bytes[at];
    }
    return hash_mixed(hash_mixed(hash, word), 0);
}

/* Whether bytes end in the hash of all before it. */
static inline bool has_its_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t checksum;
    if (size < sizeof checksum) {
        return false;
    }
    copy_little_endian(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    return checksum == hash_of_bytes(bytes, size - sizeof checksum);
}

/* Ends bytes in that hash, or only counts it if they did not fit. */
static inline void write_checksum(byte_writer *writer)
{
    const uint64_t checksum =
        writer->size <= writer->capacity ? hash_of_bytes(writer->bytes, writer->size) : 0;
    write_number(writer, &checksum, sizeof checksum);
}

#endif
