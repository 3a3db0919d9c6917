#include "net/wire/packet.h"

#define PACKET_FORMAT 2
#define PACKET_ROLE_BITS 2
#define PACKET_CHECKSUM_BYTES sizeof(uint32_t)
#define REMEMBERED_SEQUENCES 64

typedef struct packet_header {
    unsigned format, role;
    uint64_t simulation_version, tick_microseconds, character;
} packet_header;

static uint32_t packet_checksum(const uint8_t *bytes, size_t size)
{
    return (uint32_t)hash_of_bytes(bytes, size);
}

static uint64_t tick_microseconds(const lope_net_def *def)
{
    return (uint64_t)rounded(def->tick_seconds * 1e6);
}

lope_result lope_packet_prepare(const lope_host *host, uint8_t *bytes, size_t capacity, size_t *size,
                                byte_writer *writer)
{
    if (!bytes || !size) {
        return REFUSE_NULL(host, bytes ? "size" : "bytes");
    }
    *size = 0;
    *writer = (byte_writer){.capacity = capacity};
    writer->bytes = bytes;
    return LOPE_OK;
}

static void write_packet_header(const lope_net_def *def, lope_role to, uint64_t character, uint64_t sequence,
                                byte_writer *writer)
{
    const uint8_t kind = (uint8_t)(PACKET_FORMAT << PACKET_ROLE_BITS | to);
    write_bytes(writer, &kind, 1);
    put_varint(writer, lope_simulation_version());
    put_varint(writer, tick_microseconds(def));
    put_varint(writer, character);
    put_varint(writer, sequence);
}

void lope_packet_begin(const net_endpoint *from, lope_role to, uint64_t sequence, byte_writer *writer)
{
    write_packet_header(&from->def, to, from->character->id, sequence, writer);
}

void lope_packet_begin_feed(const lope_net_def *def, uint64_t tick, byte_writer *writer)
{
    write_packet_header(def, LOPE_ROLE_FEED, 0, tick, writer);
}

lope_result lope_packet_seal(const lope_host *host, byte_writer *writer, size_t *size)
{
    const size_t needed = writer->size + PACKET_CHECKSUM_BYTES;
    if (needed > writer->capacity) {
        return REFUSE(host, LOPE_ERROR_FULL, "capacity is %lu, but the packet has %lu bytes",
                      (unsigned long)writer->capacity, (unsigned long)needed);
    }
    const uint32_t checksum = packet_checksum(writer->bytes, writer->size);
    write_number(writer, &checksum, sizeof checksum);
    *size = writer->size;
    return LOPE_OK;
}

static bool is_packet_intact(const uint8_t *bytes, size_t size)
{
    if (size <= PACKET_CHECKSUM_BYTES || size > LOPE_MAX_PACKET_BYTES) {
        return false;
    }
    uint32_t checksum;
    copy_little_endian(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    return checksum == packet_checksum(bytes, size - sizeof checksum);
}

static packet_header read_packet_header(const uint8_t *bytes, size_t size, opened_packet *packet)
{
    packet->body = (byte_reader){.bytes = bytes, .size = size - PACKET_CHECKSUM_BYTES, .position = 1};
    packet_header header = {.format = bytes[0] >> PACKET_ROLE_BITS,
                            .role = bytes[0] & ((1U << PACKET_ROLE_BITS) - 1)};
    header.simulation_version = take_varint(&packet->body, UINT32_MAX);
    header.tick_microseconds = take_varint(&packet->body, UINT32_MAX);
    header.character = take_varint(&packet->body, UINT64_MAX);
    packet->sequence = take_varint(&packet->body, MAX_NET_TICK);

    return header;
}

bool lope_packet_address(const uint8_t *bytes, size_t size, lope_role *role, uint64_t *character)
{
    if (!bytes || !role || !character || !is_packet_intact(bytes, size)) {
        return false;
    }
    opened_packet packet;
    const packet_header header = read_packet_header(bytes, size, &packet);
    if (header.format != PACKET_FORMAT || packet.body.overran) {
        return false;
    }
    *role = (lope_role)header.role;
    *character = header.character;
    return true;
}

static bool check_packet_rule(const lope_host *host, const char *what, uint64_t theirs, uint64_t ours)
{
    if (theirs != ours) {
        lope_log(host, LOPE_ERROR_VERSION, "packet: its %s is %lu, but ours is %lu", what,
                 (unsigned long)theirs, (unsigned long)ours);
    }
    return theirs == ours;
}

bool lope_packet_check_tick(const net_endpoint *to, uint64_t microseconds)
{
    return check_packet_rule(to->host, "tick_seconds in microseconds", microseconds,
                             tick_microseconds(&to->def));
}

static lope_result check_packet_address(const net_endpoint *to, const packet_header *header)
{
    static const char *const role_names[] = {"an authority", "a predictor", "an observer"};
    if (header->role != (unsigned)to->role) {
        return REFUSE(to->host, LOPE_ERROR_NOT_FOUND, "packet: it is for another role, not for %s",
                      role_names[to->role]);
    }
    const uint64_t id = lope_character_id(to->character);
    if (header->character != id) {
        return REFUSE(to->host, LOPE_ERROR_NOT_FOUND, "packet: it is for character %llu, not for %llu",
                      (unsigned long long)header->character, (unsigned long long)id);
    }
    return LOPE_OK;
}

static lope_result check_packet_is_new(const net_endpoint *to, uint64_t sequence)
{
    const uint64_t age = to->newest_sequence - sequence;
    if (sequence <= to->newest_sequence && (age >= REMEMBERED_SEQUENCES || (to->seen_sequences >> age & 1))) {
        return REFUSE(to->host, LOPE_ERROR_EXISTS, "packet: number %llu is replayed, or too old to tell",
                      (unsigned long long)sequence);
    }
    return LOPE_OK;
}

static lope_result open_envelope(const lope_host *host, const uint8_t *bytes, size_t size,
                                 opened_packet *packet, packet_header *header)
{
    if (!bytes) {
        return REFUSE_NULL(host, "bytes");
    }
    if (!is_packet_intact(bytes, size)) {
        return REFUSE(host, LOPE_ERROR_CORRUPT, "packet: its %lu bytes are cut short or fail the checksum",
                      (unsigned long)size);
    }
    *header = read_packet_header(bytes, size, packet);
    if (!check_packet_rule(host, "format", header->format, PACKET_FORMAT)) {
        return LOPE_ERROR_VERSION;
    }
    if (packet->body.overran) {
        return REFUSE(host, LOPE_ERROR_CORRUPT, "packet: its header is malformed");
    }
    return check_packet_rule(host, "simulation version", header->simulation_version,
                             lope_simulation_version())
               ? LOPE_OK
               : LOPE_ERROR_VERSION;
}

lope_result lope_packet_open(const net_endpoint *to, const uint8_t *bytes, size_t size, opened_packet *packet)
{
    packet_header header = {0};
    lope_result result = open_envelope(to->host, bytes, size, packet, &header);
    if (result == LOPE_OK) {
        result = lope_packet_check_tick(to, header.tick_microseconds) ? check_packet_address(to, &header)
                                                                      : LOPE_ERROR_VERSION;
    }
    return result == LOPE_OK ? check_packet_is_new(to, packet->sequence) : result;
}

lope_result lope_packet_open_feed(const lope_host *host, const uint8_t *bytes, size_t size,
                                  opened_packet *packet, uint64_t *microseconds)
{
    packet_header header = {0};
    const lope_result result = open_envelope(host, bytes, size, packet, &header);
    *microseconds = header.tick_microseconds;
    if (result == LOPE_OK && header.role != LOPE_ROLE_FEED) {
        return REFUSE(host, LOPE_ERROR_NOT_FOUND, "packet: it is for one role, and not from a feed");
    }
    return result;
}

bool lope_packet_is_late(const net_endpoint *to, const opened_packet *packet)
{
    return packet->sequence < to->newest_sequence;
}

void lope_packet_accept(net_endpoint *to, const opened_packet *packet)
{
    if (packet->sequence > to->newest_sequence) {
        const uint64_t rise = packet->sequence - to->newest_sequence;
        to->seen_sequences = rise < REMEMBERED_SEQUENCES ? to->seen_sequences << rise : 0;
        to->newest_sequence = packet->sequence;
    }
    to->seen_sequences |= UINT64_C(1) << (to->newest_sequence - packet->sequence);
}
