/* Makes the worlds of a run, and their characters. */
#include "run_state.h"

#include <stdlib.h>

static bool create_world(const sim_run *run, const lope_collision *collision, lope_world **world,
                         sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    lope_world_def def;
    lope_world_def_init(&def, sizeof def);
    def.host = scenario->host;
    def.space = scenario->space;
    def.collision = collision;
    def.simd = run->options.simd;
    def.characters_collide = scenario->characters_collide && collision;
    bool is_fine = sim_run_check(run, lope_world_create(&def, world), problem, "the world");
    for (uint32_t i = 0; i < scenario->material_count && is_fine; i++) {
        const sim_material *material = &scenario->materials[i];
        is_fine = sim_run_check(run, lope_world_set_material(*world, material->number, &material->material),
                                problem, "materials[%u]", i);
    }
    return is_fine;
}

static bool create_actor(const sim_run *run, uint32_t index, bool is_steered, lope_world *world,
                         sim_actor *actor, sim_problem *problem)
{
    const sim_actor_def def = {run->scenario, index, is_steered, run->options.is_live};
    const char *key = "";
    const lope_result result = sim_actor_create(actor, world, &def, &key);
    return sim_run_check(run, result, problem, "characters[%u]%s", index, key);
}

static bool create_peer(const sim_run *run, const lope_collision *collision, bool is_steered, sim_peer *peer,
                        sim_problem *problem)
{
    const uint32_t count = run->scenario->character_count;
    peer->actors = sim_allocate(count, sizeof *peer->actors, problem);
    bool is_fine = peer->actors && create_world(run, collision, &peer->world, problem);
    for (uint32_t i = 0; i < count && is_fine; i++) {
        is_fine = create_actor(run, i, is_steered, peer->world, &peer->actors[i], problem);
    }
    return is_fine;
}

static bool create_separate_clients(sim_run *run, sim_problem *problem)
{
    const uint32_t count = run->scenario->character_count;
    sim_actor *owned = run->peers[SIM_CLIENT].actors = sim_allocate(count, sizeof *owned, problem);
    run->clients = sim_allocate(count, sizeof *run->clients, problem);
    bool is_fine = owned && run->clients;
    for (uint32_t own = 0; own < count && is_fine; own++) {
        sim_peer *client = &run->clients[own];
        client->actors = sim_allocate(count, sizeof *client->actors, problem);
        is_fine = client->actors && create_world(run, &run->collision, &client->world, problem);
        for (uint32_t i = 0; i < count && is_fine; i++) {
            is_fine = create_actor(run, i, i == own, client->world, i == own ? &owned[i] : &client->actors[i],
                                   problem);
        }
    }
    return is_fine;
}

static void destroy_peer(const sim_run *run, sim_peer *peer)
{
    for (uint32_t i = 0; peer->actors && i < run->scenario->character_count; i++) {
        sim_actor_release(&peer->actors[i]);
    }
    lope_world_destroy(peer->world);
    free(peer->actors);
}

/* No time passes in a rehearsal, so sources are taken off again, or they would pile up. */
static lope_result rehearse_entry(sim_actor *actor, const sim_entry *entry)
{
    if (entry->type != SIM_ENTRY_SOURCE) {
        return sim_actor_apply(actor, entry);
    }
    uint16_t id = 0;
    const lope_result result = lope_character_add_source(actor->character, entry->source, &id);
    return result == LOPE_OK ? lope_character_remove_source(actor->character, id) : result;
}

bool sim_cast_rehearse(const sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    sim_peer peer = {0};
    bool is_fine = create_peer(run, NULL, true, &peer, problem);
    for (size_t i = 0; i < scenario->entry_count && is_fine; i++) {
        const sim_entry *entry = &scenario->entries[i];
        if (!sim_entry_is_for_body(entry)) {
            sim_actor *actor = &peer.actors[entry->owner];
            is_fine = sim_run_check_entry(run, rehearse_entry(actor, entry), entry, problem) &&
                      sim_run_check_entry(run, sim_actor_steer(actor, 0, 0), entry, problem);
        }
    }
    destroy_peer(run, &peer);
    return is_fine;
}

bool sim_cast_create(sim_run *run, sim_problem *problem)
{
    const sim_scenario *scenario = run->scenario;
    const sim_role owner = scenario->network ? SIM_CLIENT : SIM_SERVER;
    run->peer_count = scenario->network ? SIM_ROLE_COUNT : 1;
    for (uint32_t role = 0; role < run->peer_count; role++) {
        if (role == SIM_CLIENT && scenario->network && scenario->network->has_separate_clients
                ? !create_separate_clients(run, problem)
                : !create_peer(run, &run->collision, role == owner, &run->peers[role], problem)) {
            return false;
        }
    }
    run->owned = run->peers[owner].actors;
    run->tracks = sim_allocate(scenario->character_count, sizeof *run->tracks, problem);
    run->steered = sim_allocate(scenario->character_count, sizeof *run->steered, problem);
    if (!run->tracks || !run->steered) {
        return false;
    }
    for (uint32_t i = 0; i < scenario->character_count; i++) {
        lope_character *character = run->peers[SIM_SERVER].actors[i].character;
        run->tracks[i] = (sim_track){.character = character, .position = lope_character_position(character)};
        run->has_locomotion |= scenario->characters[i].has_locomotion;
        if (run->owned[i].player || scenario->characters[i].has_steady_motion) {
            run->steered[run->steered_count++] = i;
        }
    }
    return true;
}

void sim_cast_destroy(sim_run *run)
{
    for (uint32_t role = 0; role < run->peer_count; role++) {
        destroy_peer(run, &run->peers[role]);
    }
    for (uint32_t i = 0; run->clients && i < run->scenario->character_count; i++) {
        destroy_peer(run, &run->clients[i]);
    }
    free(run->clients);
    free(run->tracks);
    free(run->steered);
}
