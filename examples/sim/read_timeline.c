/* Merges every timeline into one list, so that a tick looks only at what is due. */
#include "read.h"

#include <stdlib.h>

enum {
    MAX_TIMELINE = 10000000
};

void sim_append_entry(const sim_node *node, const sim_entry *entry)
{
    sim_scenario *scenario = node->reader->scenario;
    if (!sim_is_fine(node)) {
        return;
    }
    if (scenario->entry_count == scenario->entry_capacity) {
        const size_t capacity = 2 * scenario->entry_capacity + 64;
        sim_entry *grown = realloc(scenario->entries, capacity * sizeof *grown);
        if (!grown) {
            sim_refuse(*node, "out of memory");
            return;
        }
        scenario->entries = grown;
        scenario->entry_capacity = capacity;
    }
    scenario->entries[scenario->entry_count] = *entry;
    scenario->entries[scenario->entry_count].order = (uint32_t)scenario->entry_count;
    scenario->entry_count++;
}

static void read_body_entry(sim_node node, sim_entry stamp)
{
    sim_read_object(node, SIM_NAMES("tick", "velocity", "turn_rate", "enabled"));
    if (sim_has(&node, "velocity")) {
        stamp.type = SIM_ENTRY_BODY_VELOCITY;
        stamp.vector = sim_read_vector(sim_member(&node, "velocity"));
        sim_append_entry(&node, &stamp);
    }
    if (sim_has(&node, "turn_rate")) {
        stamp.type = SIM_ENTRY_BODY_TURN_RATE;
        stamp.vector.x = sim_read_number(sim_member(&node, "turn_rate"), -SIM_LARGE, SIM_LARGE);
        sim_append_entry(&node, &stamp);
    }
    if (sim_has(&node, "enabled")) {
        stamp.type = SIM_ENTRY_BODY_ENABLED;
        stamp.is_on = sim_read_switch(sim_member(&node, "enabled"));
        sim_append_entry(&node, &stamp);
    }
}

static void read_timeline(const sim_node *list, uint32_t owner, void (*read_entry)(sim_node, sim_entry))
{
    const uint32_t count = sim_read_list(*list, MAX_TIMELINE);
    for (uint32_t place = 0; place < count; place++) {
        const sim_node node = sim_item(list, place);
        if (!sim_read_object(node, NULL)) {
            return;
        }
        const uint32_t tick = (uint32_t)sim_read_whole(sim_member(&node, "tick"), 0, SIM_MAX_TICKS);
        read_entry(node, (sim_entry){.tick = tick, .owner = owner, .place = place});
    }
}

void sim_read_body_timeline(sim_node node, uint32_t body)
{
    read_timeline(&node, body, read_body_entry);
}

void sim_read_character_timeline(sim_node node, uint32_t character)
{
    read_timeline(&node, character, sim_read_character_entry);
}

static int compare_entries(const void *left, const void *right)
{
    const sim_entry *a = left;
    const sim_entry *b = right;
    if (a->tick != b->tick) {
        return a->tick < b->tick ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

/* A pawn lets held input reach one command even if it ends before the tick. In a timeline, a move that
 * another replaces in the same tick never counts. */
static void drop_replaced_moves(sim_scenario *scenario)
{
    sim_entry *last_move = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < scenario->entry_count; i++) {
        const sim_entry entry = scenario->entries[i];
        const bool is_move = entry.type == SIM_ENTRY_MOVE;
        if (is_move && last_move && last_move->tick == entry.tick && last_move->owner == entry.owner) {
            *last_move = entry;
        } else {
            last_move = is_move ? &scenario->entries[kept] : last_move;
            scenario->entries[kept++] = entry;
        }
    }
    scenario->entry_count = kept;
}

void sim_sort_entries(sim_scenario *scenario)
{
    if (scenario->entry_count) {
        qsort(scenario->entries, scenario->entry_count, sizeof *scenario->entries, compare_entries);
        drop_replaced_moves(scenario);
    }
}
