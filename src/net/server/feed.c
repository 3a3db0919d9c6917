/* All that is due to one client, in few packets and within a budget.
 *
 * A pose grows more urgent in each tick by its relevance, and is due at 1. When the budget is short, the most
 * urgent go first, so none waits for ever. */
#include "movement/state/lookup.h"
#include "net/server/authority.h"

/* The most that a part's id, kind and size take, and a checksum. */
#define PART_HEAD_BYTES 13
#define SEAL_BYTES 4

/* Keeps rounding from putting a pose off by a tick. */
#define DUE_URGENCY 0.999

/* Answers use up no more than this share of the budget, whatever they take. */
#define ANSWER_SHARE 0.5

#define MAX_RELEVANCE 1000

typedef struct feed_entry {
    uint64_t id;
    uint32_t index; /* In the world, when it was last looked up. */
    bool is_owned;
    double relevance, urgency;
    pose_audience audience;
} feed_entry;

struct lope_feed {
    lope_world *world;
    lope_net_def def;
    uint64_t tick;
    double credit, answer_credit; /* In bytes. */
    uint32_t count, due_count, owned_count;
    feed_entry *entries; /* By id. */
    uint32_t *due;       /* Those whose pose is, as a heap with the most urgent first. */

    /* An answer that has not all gone out. */
    uint64_t answer_id;
    size_t answer_size, answer_sent;
    uint8_t answer[LOPE_MAX_PACKET_BYTES];
};

lope_result lope_feed_create(lope_world *world, const lope_net_def *def, lope_feed **feed)
{
    if (!world || !feed) {
        return REFUSE_NULL(lope_world_host(world), world ? "feed" : "world");
    }
    lope_net_def own;
    if (lope_net_def_read(world, def, &own) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_feed *made = lope_host_allocate(
        &world->host, 1, sizeof *made + own.max_relevant * (sizeof(feed_entry) + sizeof(uint32_t)));
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->world = world;
    made->def = own;
    made->tick = world->tick;
    made->entries = (feed_entry *)(made + 1);
    made->due = (uint32_t *)(made->entries + own.max_relevant);
    *feed = made;
    return LOPE_OK;
}

void lope_feed_destroy(lope_feed *feed)
{
    if (feed) {
        lope_host_release(&feed->world->host, feed);
    }
}

static feed_entry *place_in_feed(const lope_feed *feed, uint64_t id)
{
    uint32_t low = 0;
    for (uint32_t high = feed->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (feed->entries[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &feed->entries[low];
}

static lope_result enter_in_feed(lope_feed *feed, uint64_t id, feed_entry **entry)
{
    feed_entry *end = feed->entries + feed->count;
    *entry = place_in_feed(feed, id);
    if (*entry < end && (*entry)->id == id) {
        return LOPE_OK;
    }
    if (!lope_world_find_character(feed->world, id)) {
        return REFUSE(&feed->world->host, LOPE_ERROR_NOT_FOUND, "character: none has the id %llu",
                      (unsigned long long)id);
    }
    if (feed->count == feed->def.max_relevant) {
        return REFUSE(&feed->world->host, LOPE_ERROR_FULL, "the feed has its max_relevant, %u",
                      (unsigned)feed->count);
    }
    memmove(*entry + 1, *entry, (size_t)(end - *entry) * sizeof **entry);
    **entry = (feed_entry){.id = id, .urgency = 1};
    feed->count++;
    feed->due_count = 0;
    return LOPE_OK;
}

static void take_off_feed(lope_feed *feed, feed_entry *entry)
{
    feed->owned_count -= entry->is_owned;
    feed->count--;
    memmove(entry, entry + 1, (size_t)(feed->entries + feed->count - entry) * sizeof *entry);
    feed->due_count = 0;
}

lope_result lope_feed_add_owned(lope_feed *feed, uint64_t character)
{
    if (!feed) {
        return REFUSE_NULL(NULL, "feed");
    }
    feed_entry *entry;
    const lope_result result = enter_in_feed(feed, character, &entry);
    if (result == LOPE_OK) {
        feed->owned_count += !entry->is_owned;
        entry->is_owned = true;
    }
    return result;
}

lope_result lope_feed_set_relevance(lope_feed *feed, uint64_t character, double relevance)
{
    if (!feed) {
        return REFUSE_NULL(NULL, "feed");
    }
    if (!lope_check_range(&feed->world->host, "relevance", relevance, 0, MAX_RELEVANCE)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (relevance == 0) {
        feed_entry *entry = place_in_feed(feed, character);
        if (entry < feed->entries + feed->count && entry->id == character) {
            take_off_feed(feed, entry);
        }
        return LOPE_OK;
    }
    feed_entry *entry;
    const lope_result result = enter_in_feed(feed, character, &entry);
    if (result == LOPE_OK) {
        entry->relevance = relevance;
    }
    return result;
}

/* NULL unless it has run this tick. An entry whose character is gone is marked to go too. */
static lope_authority *authority_of_entry(const lope_feed *feed, feed_entry *entry)
{
    const lope_world *world = feed->world;
    if (entry->index >= world->character_count || world->characters[entry->index]->id != entry->id) {
        entry->index = lope_world_index_of(world, entry->id);
    }
    if (entry->index >= world->character_count || world->characters[entry->index]->id != entry->id) {
        entry->relevance = -1;
        return NULL;
    }
    lope_authority *authority =
        (lope_authority *)endpoint_of(world->characters[entry->index], LOPE_ROLE_AUTHORITY);
    return authority && authority->server_tick == feed->tick ? authority : NULL;
}

static void sift_due(lope_feed *feed, uint32_t at)
{
    uint32_t *due = feed->due;
    for (uint32_t child; (child = 2 * at + 1) < feed->due_count; at = child) {
        child += child + 1 < feed->due_count &&
                 feed->entries[due[child + 1]].urgency > feed->entries[due[child]].urgency;
        if (feed->entries[due[child]].urgency <= feed->entries[due[at]].urgency) {
            return;
        }
        const uint32_t moved = due[at];
        due[at] = due[child];
        due[child] = moved;
    }
}

static void start_feed_tick(lope_feed *feed)
{
    const double seconds = (double)(feed->world->tick > feed->tick ? feed->world->tick - feed->tick : 1) *
                           feed->def.tick_seconds;
    const double income = feed->def.bytes_per_second * seconds;
    const double rise = seconds / greater(feed->def.pose_interval, feed->def.tick_seconds);
    feed->tick = feed->world->tick;
    feed->credit = lesser(feed->credit + income,
                          LOPE_FEED_PACKET_BYTES + feed->def.bytes_per_second * feed->def.pose_interval);
    feed->answer_credit = ANSWER_SHARE * income;
    feed->answer_size = feed->due_count = 0;
    for (uint32_t i = feed->count; i-- > 0;) {
        if (feed->entries[i].relevance < 0) {
            take_off_feed(feed, &feed->entries[i]);
        }
    }
    for (uint32_t i = 0; i < feed->count; i++) {
        feed_entry *entry = &feed->entries[i];
        entry->urgency += entry->relevance * rise;
        feed->due[feed->due_count] = i;
        feed->due_count += entry->urgency >= DUE_URGENCY && !entry->is_owned;
    }
    for (uint32_t i = feed->due_count / 2; i-- > 0;) {
        sift_due(feed, i);
    }
}

static bool has_room_for_part(const byte_writer *writer, size_t size)
{
    return writer->size + PART_HEAD_BYTES + size + SEAL_BYTES <= LOPE_FEED_PACKET_BYTES;
}

static void begin_part(byte_writer *writer, uint64_t id, part_kind kind, size_t size)
{
    put_varint(writer, id);
    put_varint(writer, size << PART_KIND_BITS | kind);
}

/* False if it must wait for the next packet. */
static bool put_waiting_answer(lope_feed *feed, byte_writer *writer)
{
    while (feed->answer_sent < feed->answer_size) {
        const size_t left = feed->answer_size - feed->answer_sent;
        const size_t size = left < PIECE_BYTES ? left : PIECE_BYTES;
        const uint16_t head[] = {(uint16_t)feed->answer_size, (uint16_t)(feed->answer_sent / PIECE_BYTES)};
        const bool is_whole = size == feed->answer_size;
        if (!has_room_for_part(writer, size + sizeof head)) {
            return false;
        }
        begin_part(writer, feed->answer_id, is_whole ? PART_ANSWER : PART_PIECE,
                   is_whole ? size : size + sizeof head);
        for (size_t i = 0; !is_whole && i < COUNT_OF(head); i++) {
            write_number(writer, &head[i], sizeof head[i]);
        }
        write_bytes(writer, feed->answer + feed->answer_sent, size);
        feed->answer_sent += size;
    }
    return true;
}

static void put_answers(lope_feed *feed, byte_writer *writer)
{
    uint32_t left = feed->owned_count;
    for (feed_entry *entry = feed->entries; put_waiting_answer(feed, writer) && left > 0; entry++) {
        while (!entry->is_owned) {
            entry++;
        }
        left--;
        lope_authority *authority = authority_of_entry(feed, entry);
        byte_writer body = {feed->answer, sizeof feed->answer, 0};
        if (authority && lope_authority_put_answer(authority, &body)) {
            lope_authority_mark_answered(authority);
            feed->answer_id = entry->id;
            feed->answer_size = body.size;
            feed->answer_sent = 0;
        }
    }
}

static void put_poses(lope_feed *feed, byte_writer *writer)
{
    while (feed->due_count > 0 && feed->credit > 0) {
        feed_entry *entry = &feed->entries[feed->due[0]];
        lope_authority *authority = authority_of_entry(feed, entry);
        if (authority) {
            uint8_t bytes[MAX_POSE_BYTES + 1 + LOPE_MAX_OBSERVED_BYTES];
            byte_writer body = {bytes, sizeof bytes, 0};
            pose_audience audience = entry->audience;
            lope_authority_put_pose(authority, &audience, &body);
            if (!has_room_for_part(writer, body.size)) {
                return;
            }
            feed->credit += (double)writer->size;
            begin_part(writer, entry->id, PART_POSE, body.size);
            write_bytes(writer, bytes, body.size);
            feed->credit -= (double)writer->size;
            entry->audience = audience;
        }
        entry->urgency = 0;
        feed->due[0] = feed->due[--feed->due_count];
        sift_due(feed, 0);
    }
}

lope_result lope_feed_write(lope_feed *feed, uint8_t *bytes, size_t capacity, size_t *size)
{
    if (!feed) {
        return REFUSE_NULL(NULL, "feed");
    }
    const lope_host *host = &feed->world->host;
    byte_writer writer;
    const lope_result result = lope_packet_prepare(host, bytes, capacity, size, &writer);
    if (result != LOPE_OK) {
        return result;
    }
    if (capacity < LOPE_FEED_PACKET_BYTES) {
        return REFUSE(host, LOPE_ERROR_FULL, "capacity is %lu, but a feed needs %d bytes",
                      (unsigned long)capacity, LOPE_FEED_PACKET_BYTES);
    }
    if (feed->tick != feed->world->tick) {
        start_feed_tick(feed);
    }
    lope_packet_begin_feed(&feed->def, feed->tick, &writer);
    const size_t head_size = writer.size;
    put_answers(feed, &writer);
    const double charge = lesser((double)(writer.size + SEAL_BYTES), feed->answer_credit);
    put_poses(feed, &writer);
    if (writer.size == head_size) {
        return LOPE_OK;
    }
    feed->credit -= charge;
    feed->answer_credit -= charge;
    return lope_packet_seal(host, &writer, size);
}
