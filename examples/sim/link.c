#include "link.h"

#include "random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Keeps a latency of exactly six ticks from rounding up to seven. */
static const double TICK_SLACK = 1e-9;

static uint32_t ticks_in_flight(double tick_seconds, double delay)
{
    return (uint32_t)fmax(1, ceil(delay / tick_seconds - TICK_SLACK));
}

uint32_t sim_link_longest_flight(const sim_link_def *def, double tick_seconds, double latency)
{
    return ticks_in_flight(tick_seconds, latency + def->jitter);
}

bool sim_link_open(sim_link *link, const sim_link_def *def, double tick_seconds, sim_problem *problem)
{
    *link = (sim_link){.def = *def, .random = def->seed, .tick_seconds = tick_seconds};
    const uint32_t slot_count = sim_link_longest_flight(def, tick_seconds, def->latency) + 2;
    link->slots = sim_allocate(slot_count, sizeof *link->slots, problem);
    link->slot_count = link->slots ? slot_count : 0;
    return link->slots != NULL;
}

void sim_link_close(sim_link *link)
{
    for (uint32_t tick = 0; tick < link->slot_count; tick++) {
        for (sim_packet *packet = sim_link_receive(link, tick); packet;
             packet = sim_link_receive(link, tick)) {
            free(packet);
        }
    }
    free(link->slots);
}

bool sim_link_send(sim_link *link, uint32_t tick, double latency, const sim_packet *address,
                   const uint8_t *bytes, sim_problem *problem)
{
    if (address->size == 0 || sim_random(&link->random, 0, 1) < link->def.loss) {
        return true;
    }
    sim_packet *packet = sim_allocate(1, sizeof *packet + address->size, problem);
    if (!packet) {
        return false;
    }
    const double delay = latency + link->def.jitter * sim_random(&link->random, -1, 1);
    *packet = *address;
    memcpy(packet->bytes, bytes, address->size);
    sim_queue *slot = &link->slots[(tick + ticks_in_flight(link->tick_seconds, delay)) % link->slot_count];
    *(slot->first ? &slot->last->next : &slot->first) = packet;
    slot->last = packet;
    return true;
}

sim_packet *sim_link_receive(sim_link *link, uint32_t tick)
{
    sim_queue *slot = &link->slots[tick % link->slot_count];
    sim_packet *packet = slot->first;
    slot->first = packet ? packet->next : NULL;
    return packet;
}
