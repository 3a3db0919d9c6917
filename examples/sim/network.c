/* A server, its clients and a spectator, joined by nothing but their packets.
 *
 * They share one level, which is at the tick of the client that is furthest ahead. The others are behind by
 * as much as their links allow, and wait that long at the start. */
#include "link.h"
#include "lope/net.h"
#include "run_state.h"

#include <math.h>
#include <stdlib.h>

typedef struct roles {
    lope_authority *authority;
    lope_predictor *predictor;
    lope_observer *observer;   /* The spectator's, */
    lope_observer **observers; /* and those on separate clients, by the client. */
} roles;

typedef struct sim_network {
    sim_link link;
    lope_net_def def;
    roles *roles; /* Of each character. */
} sim_network;

static double latency_of(const sim_scenario *scenario, uint32_t machine)
{
    const sim_link_def *link = scenario->network;
    return link->latencies && machine < scenario->character_count ? link->latencies[machine] : link->latency;
}

/* How many ticks a client runs ahead of the server. Where packets are lost, a move gets one more chance. */
static uint32_t lead_at(const sim_scenario *scenario, double latency)
{
    static const double buffer_seconds = 1.0 / 30;
    const double seconds = scenario->tick_times[0];
    return sim_link_longest_flight(scenario->network, seconds, latency) +
           (uint32_t)lround(buffer_seconds / seconds) + (scenario->network->loss > 0);
}

static uint32_t longest_lead(const sim_scenario *scenario)
{
    return lead_at(scenario, scenario->network->latency);
}

static lope_net_def net_def_of(const sim_scenario *scenario)
{
    static const double most_moves = 4096;
    static const double most_seconds = 10;
    lope_net_def def;
    lope_net_def_init(&def, sizeof def, &scenario->space);
    def.tick_seconds = scenario->tick_times[0];
    def.jitter_buffer = 0; /* It is in the lead. */
    def.trust = LOPE_TRUST_ALL;
    def.max_root_speed = LOPE_MAX_COORDINATE;
    def.time_allowance = fmin(def.time_allowance + longest_lead(scenario) * def.tick_seconds, most_seconds);
    def.max_moves = (uint32_t)fmin(def.max_moves + 2.0 * longest_lead(scenario), most_moves);
    return def;
}

uint32_t sim_network_history_ticks(const sim_scenario *scenario)
{
    const lope_net_def def = net_def_of(scenario);
    return def.max_moves + (uint32_t)ceil(def.history_seconds / def.tick_seconds);
}

static uint32_t separate_client_count(const sim_run *run)
{
    return run->clients ? run->scenario->character_count : 0;
}

static bool create_roles(sim_run *run, uint32_t index, sim_problem *problem)
{
    const lope_net_def *def = &run->network->def;
    roles *r = &run->network->roles[index];
    lope_result result =
        lope_authority_create(run->peers[SIM_SERVER].actors[index].character, def, &r->authority);
    result = result ? result : lope_predictor_create(run->owned[index].character, def, &r->predictor);
    result = result
                 ? result
                 : lope_observer_create(run->peers[SIM_OBSERVER].actors[index].character, def, &r->observer);
    r->observers =
        run->clients ? sim_allocate(separate_client_count(run), sizeof(lope_observer *), problem) : NULL;
    for (uint32_t i = 0; r->observers && i < separate_client_count(run) && result == LOPE_OK; i++) {
        result = i == index
                     ? LOPE_OK
                     : lope_observer_create(run->clients[i].actors[index].character, def, &r->observers[i]);
    }
    return (r->observers || !run->clients) && sim_run_check(run, result, problem, "network");
}

bool sim_network_create(sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    sim_network *network = run->network = sim_allocate(1, sizeof *network, problem);
    if (!network) {
        return false;
    }
    network->def = net_def_of(scenario);
    network->roles = sim_allocate(scenario->character_count, sizeof *network->roles, problem);
    bool is_fine = network->roles != NULL;
    for (uint32_t i = 0; is_fine && i < scenario->character_count; i++) {
        is_fine = create_roles(run, i, problem);
    }
    return is_fine && sim_link_open(&network->link, scenario->network, network->def.tick_seconds, problem);
}

void sim_network_destroy(sim_run *run)
{
    sim_network *network = run->network;
    if (!network) {
        return;
    }
    for (uint32_t i = 0; network->roles && i < run->scenario->character_count; i++) {
        roles *r = &network->roles[i];
        lope_authority_destroy(r->authority);
        lope_predictor_destroy(r->predictor);
        lope_observer_destroy(r->observer);
        for (uint32_t k = 0; r->observers && k < separate_client_count(run); k++) {
            lope_observer_destroy(r->observers[k]);
        }
        free((void *)r->observers);
    }
    sim_link_close(&network->link);
    free(network->roles);
    free(network);
}

lope_result sim_network_announce(sim_run *run, const sim_entry *entry)
{
    lope_authority *authority = run->network->roles[entry->owner].authority;
    lope_authority_announce(authority, entry->delay);
    const lope_result result = sim_actor_apply(&run->peers[SIM_SERVER].actors[entry->owner], entry);
    lope_authority_announce(authority, 0);
    return result;
}

static bool are_clients_stalled(const sim_run *run)
{
    const sim_link_def *def = run->scenario->network;
    return run->tick >= def->stall_tick && run->tick - def->stall_tick < def->stall_ticks;
}

static lope_result deliver(const sim_run *run, const sim_packet *packet)
{
    const roles *r = &run->network->roles[packet->character];
    if (packet->role == SIM_SERVER) {
        return lope_authority_receive(r->authority, packet->bytes, packet->size);
    }
    if (packet->machine == run->scenario->character_count) {
        return lope_observer_receive(r->observer, packet->bytes, packet->size);
    }
    if (are_clients_stalled(run)) {
        return LOPE_OK;
    }
    return packet->role == SIM_CLIENT
               ? lope_predictor_receive(r->predictor, packet->bytes, packet->size)
               : lope_observer_receive(r->observers[packet->machine], packet->bytes, packet->size);
}

static lope_result deliver_all(const sim_run *run)
{
    sim_link *link = &run->network->link;
    lope_result result = LOPE_OK;
    for (sim_packet *packet = NULL; result == LOPE_OK && (packet = sim_link_receive(link, run->tick));) {
        result = deliver(run, packet);
        /* A packet that was overtaken long ago looks like a replayed one. */
        result = result == LOPE_ERROR_EXISTS ? LOPE_OK : result;
        free(packet);
    }
    return result;
}

/* Returns false while the world waits for its start. None may take its tick from a packet. */
static bool tick_world_behind(const sim_run *run, lope_world *world, uint32_t lag)
{
    return run->tick >= lag && lope_world_set_tick_number(world, run->tick - lag) == LOPE_OK &&
           lope_world_tick(world, run->seconds) == LOPE_OK;
}

static lope_result tick_separate_client(const sim_run *run, uint32_t own)
{
    const sim_scenario *scenario = run->scenario;
    const roles *all = run->network->roles;
    if (!tick_world_behind(run, run->clients[own].world,
                           longest_lead(scenario) - lead_at(scenario, latency_of(scenario, own)))) {
        return LOPE_OK;
    }
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; i < scenario->character_count && result == LOPE_OK; i++) {
        result = i == own ? lope_predictor_tick(all[i].predictor) : lope_observer_tick(all[i].observers[own]);
    }
    return result;
}

static lope_result tick_peers(const sim_run *run)
{
    const uint32_t lag = longest_lead(run->scenario);
    const bool is_served = tick_world_behind(run, run->peers[SIM_SERVER].world, lag);
    tick_world_behind(run, run->peers[SIM_OBSERVER].world, lag);
    if (!run->clients) {
        tick_world_behind(run, run->peers[SIM_CLIENT].world, 0);
    }
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; i < run->scenario->character_count && result == LOPE_OK; i++) {
        const roles *r = &run->network->roles[i];
        result = run->clients ? tick_separate_client(run, i) : lope_predictor_tick(r->predictor);
        result = result || !is_served ? result : lope_authority_tick(r->authority);
        result = result ? result : lope_observer_tick(r->observer);
    }
    return result;
}

static lope_result write_packet(const roles *r, sim_role to, uint8_t *bytes, size_t *size)
{
    if (to == SIM_SERVER) {
        return lope_predictor_write(r->predictor, bytes, LOPE_MAX_PACKET_BYTES, size);
    }
    return to == SIM_CLIENT ? lope_authority_write_answer(r->authority, bytes, LOPE_MAX_PACKET_BYTES, size)
                            : lope_authority_write_pose(r->authority, bytes, LOPE_MAX_PACKET_BYTES, size);
}

static bool send_to(const sim_run *run, uint32_t machine, sim_packet address, const uint8_t *bytes,
                    sim_problem *problem)
{
    address.machine = machine;
    return sim_link_send(&run->network->link, run->tick, latency_of(run->scenario, machine), &address, bytes,
                         problem);
}

static bool send_for_character(const sim_run *run, uint32_t index, sim_role to, sim_problem *problem)
{
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
    sim_packet address = {.role = to, .character = index};
    const lope_result result = write_packet(&run->network->roles[index], to, bytes, &address.size);
    bool is_fine =
        sim_run_check(run, result, problem, "network in tick %u", run->tick) &&
        send_to(run, to == SIM_OBSERVER ? run->scenario->character_count : index, address, bytes, problem);
    for (uint32_t i = 0; is_fine && to == SIM_OBSERVER && i < separate_client_count(run); i++) {
        is_fine = i == index || send_to(run, i, address, bytes, problem);
    }
    return is_fine;
}

bool sim_network_tick(sim_run *run, sim_problem *problem)
{
    bool is_fine = sim_run_check(run, deliver_all(run), problem, "network in tick %u", run->tick) &&
                   sim_run_check(run, tick_peers(run), problem, "network in tick %u", run->tick);
    for (uint32_t i = 0; is_fine && i < run->scenario->character_count; i++) {
        for (uint32_t to = are_clients_stalled(run) ? SIM_CLIENT : SIM_SERVER; is_fine && to < SIM_ROLE_COUNT;
             to++) {
            is_fine = send_for_character(run, i, (sim_role)to, problem);
        }
    }
    return is_fine;
}

lope_drawn sim_network_observed(const sim_run *run, uint32_t character)
{
    return lope_observer_drawn(run->network->roles[character].observer, 1);
}
