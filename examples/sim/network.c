/* A server, a client that owns every character, and an observer, joined by nothing but their packets. */
#include "link.h"
#include "run_state.h"

#include "lope/net.h"

#include <math.h>
#include <stdlib.h>

typedef struct roles {
    lope_authority *authority;
    lope_predictor *predictor;
    lope_observer *observer;
} roles;

typedef struct sim_network {
    sim_link link;
    roles *roles; /* Of each character. */
} sim_network;

static lope_net_def net_def_of(const sim_scenario *scenario)
{
    /* The default delay suits a round trip of up to this many seconds. */
    static const double usual_round_trip = 0.5;
    static const double most_moves = 4096;
    lope_net_def def;
    lope_net_def_init(&def, sizeof def, &scenario->space);
    def.tick_seconds = scenario->tick_times[0];
    def.trust = LOPE_TRUST_ALL;
    const double round_trip = 2 * (scenario->network->latency + scenario->network->jitter);
    def.max_delay += fmax(0, round_trip - usual_round_trip);
    /* A move is kept until the server has run it, at the latest after that delay, and has said so. */
    const double moves = ceil((def.max_delay + round_trip / 2) / def.tick_seconds);
    def.max_moves = (uint32_t)fmin(fmax(moves, def.max_moves), most_moves);
    return def;
}

uint32_t sim_network_history_ticks(const sim_scenario *scenario)
{
    const lope_net_def def = net_def_of(scenario);
    return def.max_moves + (uint32_t)ceil(def.max_delay / def.tick_seconds);
}

static lope_character *character_of(const sim_run *run, sim_role role, uint32_t index)
{
    return run->peers[role].actors[index].character;
}

bool sim_network_create(sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    const lope_net_def def = net_def_of(scenario);
    sim_network *network = run->network = sim_allocate(1, sizeof *network, problem);
    if (!network) {
        return false;
    }
    network->roles = sim_allocate(scenario->character_count, sizeof *network->roles, problem);
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; network->roles && i < scenario->character_count && result == LOPE_OK; i++) {
        roles *r = &network->roles[i];
        result = lope_authority_create(character_of(run, SIM_SERVER, i), &def, &r->authority);
        result =
            result ? result : lope_predictor_create(character_of(run, SIM_CLIENT, i), &def, &r->predictor);
        result =
            result ? result : lope_observer_create(character_of(run, SIM_OBSERVER, i), &def, &r->observer);
    }
    return network->roles && sim_run_check(run, result, problem, "network") &&
           sim_link_open(&network->link, scenario->network, def.tick_seconds, problem);
}

void sim_network_destroy(sim_run *run)
{
    sim_network *network = run->network;
    if (!network) {
        return;
    }
    for (uint32_t i = 0; network->roles && i < run->scenario->character_count; i++) {
        lope_authority_destroy(network->roles[i].authority);
        lope_predictor_destroy(network->roles[i].predictor);
        lope_observer_destroy(network->roles[i].observer);
    }
    sim_link_close(&network->link);
    free(network->roles);
    free(network);
}

static bool is_client_stalled(const sim_run *run)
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
    if (packet->role == SIM_OBSERVER) {
        return lope_observer_receive(r->observer, packet->bytes, packet->size);
    }
    return is_client_stalled(run) ? LOPE_OK
                                  : lope_predictor_receive(r->predictor, packet->bytes, packet->size);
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

static lope_result tick_peers(const sim_run *run)
{
    lope_result result = LOPE_OK;
    for (uint32_t role = 0; role < SIM_ROLE_COUNT && result == LOPE_OK; role++) {
        /* The peers share one clock and one level, so none may take its tick from a packet. */
        lope_world_set_tick_number(run->peers[role].world, run->tick);
        result = lope_world_tick(run->peers[role].world, run->seconds);
    }
    for (uint32_t i = 0; i < run->scenario->character_count && result == LOPE_OK; i++) {
        const roles *r = &run->network->roles[i];
        result = lope_predictor_tick(r->predictor);
        result = result ? result : lope_authority_tick(r->authority);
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

static bool send_all(const sim_run *run, sim_problem *problem)
{
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
    for (uint32_t i = 0; i < run->scenario->character_count; i++) {
        for (uint32_t to = is_client_stalled(run) ? SIM_CLIENT : SIM_SERVER; to < SIM_ROLE_COUNT; to++) {
            sim_packet address = {.role = to, .character = i};
            const lope_result result =
                write_packet(&run->network->roles[i], (sim_role)to, bytes, &address.size);
            if (!sim_run_check(run, result, problem, "network in tick %u", run->tick) ||
                !sim_link_send(&run->network->link, run->tick, &address, bytes, problem)) {
                return false;
            }
        }
    }
    return true;
}

bool sim_network_tick(sim_run *run, sim_problem *problem)
{
    return sim_run_check(run, deliver_all(run), problem, "network in tick %u", run->tick) &&
           sim_run_check(run, tick_peers(run), problem, "network in tick %u", run->tick) &&
           send_all(run, problem);
}

lope_drawn sim_network_observed(const sim_run *run, uint32_t character)
{
    return lope_observer_drawn(run->network->roles[character].observer, 1);
}
