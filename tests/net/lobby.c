#include "lobby.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void must(lope_result result)
{
    if (result != LOPE_OK) {
        abort();
    }
}

static double draw(lobby *l, double low, double high)
{
    l->seed = l->seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (high - low) * (double)(l->seed >> 11) / 0x1p53;
}

lobby_def usual_lobby(uint32_t players)
{
    lobby_def def = {.players = players, .latency = 0.075, .jitter = 0.02, .loss = 0.05, .arena = 2000};
    must(lope_net_def_init(&def.net, sizeof def.net, NULL));
    return def;
}

static bool is_ship(const lobby_def *def)
{
    return def->speed != 0 || def->turn_rate != 0;
}

static void build_arena(lobby_peer *p, const lobby_def *def)
{
    const double r = def->arena;
    const lope_box boxes[] = {{{-r, -r, -50}, {r, r, 0}},
                              {{-r - 50, -r, 0}, {-r, r, 300}},
                              {{r, -r, 0}, {r + 50, r, 300}},
                              {{-r, -r - 50, 0}, {r, -r, 300}},
                              {{-r, r, 0}, {r, r + 50, 300}}};
    must(lope_scene_create(NULL, &p->scene));
    for (uint32_t i = 0; i < (is_ship(def) ? 1 : sizeof boxes / sizeof *boxes); i++) {
        lope_body_def body;
        must(lope_body_def_init(&body, sizeof body));
        body.id = LOBBY_FLOOR + i;
        body.flags = is_ship(def) ? LOPE_SURFACE_MOVING : 0;
        must(lope_scene_add_box(p->scene, &body, &boxes[i]));
    }
}

static void open_peer(lobby_peer *p, const lobby_def *def)
{
    build_arena(p, def);
    lope_world_def world;
    must(lope_world_def_init(&world, sizeof world));
    world.collision = lope_scene_collision(p->scene);
    world.characters_collide = true;
    must(lope_world_create(&world, &p->world));
    for (uint32_t i = 0; i < def->players; i++) {
        lope_character_def player;
        must(lope_character_def_init(&player, sizeof player));
        player.position = (lope_vec3){300.0 * (i % 6), 300.0 * floor(i / 6.0), 0};
        must(lope_character_create(p->world, &player, &p->characters[i]));
        must(def->has_locomotion ? lope_locomotion_create(p->characters[i], NULL, &p->layers[i]) : LOPE_OK);
        if (def->equip) {
            def->equip(p->characters[i]);
        }
    }
}

static uint32_t client_count(const lobby *l)
{
    return l->def.players + l->def.has_spectator;
}

lobby *lobby_open(const lobby_def *def)
{
    lobby *l = calloc(1, sizeof *l);
    if (!l) {
        abort();
    }
    l->def = *def;
    open_peer(&l->server, def);
    for (uint32_t i = 0; i < def->players; i++) {
        must(lope_authority_create(l->server.characters[i], &def->net, &l->authorities[i]));
    }
    for (uint32_t own = 0; own < client_count(l); own++) {
        lobby_peer *client = &l->clients[own];
        open_peer(client, def);
        must(lope_feed_create(l->server.world, &def->net, &l->feeds[own]));
        for (uint32_t i = 0; i < def->players; i++) {
            must(i == own ? lope_predictor_create(client->characters[i], &def->net, &client->predictor)
                          : lope_observer_create(client->characters[i], &def->net, &client->observers[i]));
            must(i == own ? lope_feed_add_owned(l->feeds[own], i + 1)
                          : lope_feed_set_relevance(l->feeds[own], i + 1, 1));
        }
    }
    lobby_run(l, 120);
    for (lobby_peer *p = l->clients; p < l->clients + client_count(l); p++) {
        p->packets = p->bytes = p->corrections = p->long_corrections = 0;
    }
    return l;
}

static void close_peer(lobby_peer *p)
{
    lope_predictor_destroy(p->predictor);
    for (uint32_t i = 0; i < MAX_LOBBY; i++) {
        lope_observer_destroy(p->observers[i]);
    }
    lope_world_destroy(p->world);
    lope_scene_destroy(p->scene);
    while (p->inbox) {
        lobby_packet *gone = p->inbox;
        p->inbox = gone->next;
        free(gone);
    }
}

void lobby_close(lobby *l)
{
    for (uint32_t i = 0; i < client_count(l); i++) {
        lope_feed_destroy(l->feeds[i]);
        lope_authority_destroy(l->authorities[i]);
        close_peer(&l->clients[i]);
    }
    close_peer(&l->server);
    free(l);
}

static void send_over_link(lobby *l, uint32_t client, lobby_peer *to, const uint8_t *bytes, size_t size)
{
    to->packets++;
    to->bytes += size;
    to->longest = size > to->longest ? size : to->longest;
    if (l->clients[client].is_cut_off || draw(l, 0, 1) < l->def.loss) {
        return;
    }
    lobby_packet *packet = malloc(sizeof *packet + size);
    if (!packet) {
        abort();
    }
    *packet =
        (lobby_packet){NULL, l->now + l->def.latency + draw(l, -l->def.jitter, l->def.jitter), client, size};
    memcpy(packet->bytes, bytes, size);
    lobby_packet **place = &to->inbox;
    while (*place && (*place)->due <= packet->due) {
        place = &(*place)->next;
    }
    packet->next = *place;
    *place = packet;
}

static void take_arrivals(lobby *l, lobby_peer *p)
{
    while (p->inbox && p->inbox->due <= l->now) {
        lobby_packet *packet = p->inbox;
        p->inbox = packet->next;
        must(p == &l->server
                 ? lope_authority_receive(l->authorities[packet->sender], packet->bytes, packet->size)
                 : lope_feed_receive(p->world, packet->bytes, packet->size));
        free(packet);
    }
}

static lope_pose floor_pose(const lobby *l, const lobby_peer *p, uint64_t tick)
{
    const double seconds = (double)tick * LOBBY_TICK;
    return (lope_pose){{l->def.speed * seconds, 0, 0},
                       lope_space_rotation(lope_world_space(p->world), l->def.turn_rate * seconds)};
}

/* After a jump of the tick number, the floor is given the past that it would have had. */
static void tick_world(const lobby *l, lobby_peer *p)
{
    const uint64_t tick = lope_world_tick_number(p->world) + 1;
    if (is_ship(&l->def)) {
        if (tick <= p->floor_tick) {
            must(lope_scene_rewind(p->scene, p->floor_tick = tick - 1));
        }
        while (p->floor_tick < tick) {
            const lope_pose pose = floor_pose(l, p, ++p->floor_tick);
            must(lope_scene_move_body(p->scene, LOBBY_FLOOR, p->floor_tick, LOBBY_TICK, &pose));
        }
    }
    must(lope_world_tick(p->world, LOBBY_TICK));
}

static double distance_between(const lope_character *one, const lope_character *other)
{
    const lope_vec3 a = lope_character_position(one);
    const lope_vec3 b = lope_character_position(other);
    return hypot(a.x - b.x, a.y - b.y);
}

static void tick_server(lobby *l)
{
    take_arrivals(l, &l->server);
    tick_world(l, &l->server);
    for (uint32_t i = 0; i < l->def.players; i++) {
        must(lope_authority_tick(l->authorities[i]));
    }
    for (uint32_t own = 0; own < client_count(l); own++) {
        for (uint32_t i = 0; l->has_bots && own < l->def.players && i < l->def.players; i++) {
            const double distance = distance_between(l->server.characters[own], l->server.characters[i]);
            must(lope_feed_set_relevance(l->feeds[own], i + 1,
                                         distance < 500    ? 3
                                         : distance < 1200 ? 1
                                                           : 0.4));
        }
        uint8_t bytes[LOPE_FEED_PACKET_BYTES];
        for (size_t size; must(lope_feed_write(l->feeds[own], bytes, sizeof bytes, &size)), size > 0;) {
            send_over_link(l, own, &l->clients[own], bytes, size);
        }
    }
}

/* Runs at full speed, turns sharply every second or two and at the walls, and jumps now and then. It avoids
 * nobody. */
static void steer_bot(lobby *l, uint32_t own)
{
    const lope_vec3 feet = lope_character_position(own_character(l, own));
    const bool faces_wall = fmax(fabs(feet.x), fabs(feet.y)) > l->def.arena - 200 &&
                            feet.x * lope_cosine(l->headings[own]) + feet.y * lope_sine(l->headings[own]) > 0;
    l->patience[own] -= LOBBY_TICK;
    if (l->patience[own] < 0 || faces_wall) {
        l->patience[own] = draw(l, 1, 2);
        l->headings[own] = draw(l, -180, 180);
    }
    lope_pawn *pawn = lope_character_pawn(own_character(l, own));
    must(lope_pawn_hold_input(pawn,
                              (lope_vec3){lope_cosine(l->headings[own]), lope_sine(l->headings[own]), 0}));
    must(lope_pawn_set_view(pawn, l->headings[own], 0));
    must(lope_pawn_set_jump(pawn, draw(l, 0, 1) < 0.002));
}

static void tick_predictor(lobby *l, uint32_t own)
{
    lobby_peer *p = &l->clients[own];
    must(lope_predictor_tick(p->predictor));
    uint32_t count;
    const lope_event *events = lope_character_events(p->characters[own], &count);
    for (const lope_event *e = events; e < events + count; e++) {
        p->corrections += e->type == LOPE_EVENT_CORRECTED;
        p->long_corrections +=
            e->type == LOPE_EVENT_CORRECTED && hypot(hypot(e->vector.x, e->vector.y), e->vector.z) > 10;
        p->contacts +=
            e->type == LOPE_EVENT_HIT && (e->surface.flags & LOPE_SURFACE_CHARACTER) && e->speed > 200;
    }
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
    size_t size;
    must(lope_predictor_write(p->predictor, bytes, sizeof bytes, &size));
    send_over_link(l, own, &l->server, bytes, size);
}

static void run_client(lobby *l, uint32_t own)
{
    lobby_peer *p = &l->clients[own];
    take_arrivals(l, p);
    p->owed_ticks +=
        p->predictor ? lope_predictor_clock_scale(p->predictor) : lope_observer_clock_scale(p->observers[0]);
    while (p->owed_ticks >= 1) {
        p->owed_ticks--;
        if (l->has_bots && p->predictor) {
            steer_bot(l, own);
        }
        tick_world(l, p);
        if (p->predictor) {
            tick_predictor(l, own);
        }
        for (uint32_t i = 0; i < l->def.players; i++) {
            must(i == own ? LOPE_OK : lope_observer_tick(p->observers[i]));
        }
    }
}

void lobby_run(lobby *l, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        l->now += LOBBY_TICK;
        tick_server(l);
        for (uint32_t own = 0; own < client_count(l); own++) {
            run_client(l, own);
        }
    }
}
