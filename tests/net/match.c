#include "match.h"

#include <stdlib.h>
#include <string.h>

match_def usual_match(void)
{
    match_def def = {
        .latency = 0.1, .jitter = 0.02, .seed = 1, .floor_metres = 300, .space = lope_space_unreal()};
    assert_ok(lope_net_def_init(&def.net, sizeof def.net, &def.space));
    def.net.trust = LOPE_TRUST_ALL;
    return def;
}

static void write_glider_input(void *user, uint8_t *input)
{
    const peer *p = user;
    input[0] = p->glider_input;
}

static void count_glider_input(void *user, const lope_step *step)
{
    (void)user;
    step->state[0] = (uint8_t)(step->state[0] + step->input[0]);
    step->state[1] = step->state[0];
}

static double glide(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)iteration;
    lope_character_move(step->character, xyz(0, 0, step->input[0] * seconds), LOPE_MOVE_SLIDE, NULL);
    return 0;
}

static void add_glider(peer *p)
{
    lope_extension_def def;
    assert_ok(lope_extension_def_init(&def, sizeof def));
    def.id = GLIDER;
    def.state_size = 2;
    def.observed_size = 1;
    def.input_size = 1;
    def.user = p;
    def.write_input = write_glider_input;
    def.before = count_glider_input;
    def.move = glide;
    assert_ok(lope_character_add_extension(p->hero, &def));
}

static bool has_deck(const match_def *def)
{
    return def->deck_speed != 0 || def->deck_turn_rate != 0;
}

static void build_level(peer *p, const match_def *def)
{
    lope_scene_def scene;
    assert_ok(lope_scene_def_init(&scene, sizeof scene));
    scene.space = def->space;
    assert_ok(lope_scene_create(&scene, &p->scene));
    lope_body_def body;
    assert_ok(lope_body_def_init(&body, sizeof body));
    body.id = DECK;
    body.flags = has_deck(def) ? LOPE_SURFACE_MOVING : 0;
    const double wide = def->floor_metres * def->space.units_per_metre;
    const lope_vec3 up = def->space.up;
    const lope_box floor = {{-wide, -wide, -wide}, {wide * (1 - up.x), wide * (1 - up.y), wide * (1 - up.z)}};
    assert_ok(lope_scene_add_box(p->scene, &body, &floor));
}

static void start_peer(peer *p, const match_def *def)
{
    build_level(p, def);
    lope_world_def world;
    assert_ok(lope_world_def_init(&world, sizeof world));
    world.host = test_host_callbacks(&p->watcher);
    world.space = def->space;
    world.characters_collide = def->characters_collide;
    world.collision = lope_scene_collision(p->scene);
    assert_ok(lope_world_create(&world, &p->world));
    lope_character_def hero;
    assert_ok(lope_character_def_init(&hero, sizeof hero));
    hero.id = HERO;
    assert_ok(lope_character_create(p->world, &hero, &p->hero));
    p->pawn = lope_character_pawn(p->hero);
    if (def->has_glider) {
        add_glider(p);
    }
}

match *match_start(const match_def *def)
{
    match *m = calloc(1, sizeof *m);
    if (!m) {
        abort();
    }
    m->def = def ? *def : usual_match();
    start_peer(&m->server, &m->def);
    start_peer(&m->client, &m->def);
    start_peer(&m->viewer, &m->def);
    assert_ok(lope_authority_create(m->server.hero, &m->def.net, &m->authority));
    assert_ok(lope_predictor_create(m->client.hero, &m->def.net, &m->predictor));
    assert_ok(lope_observer_create(m->viewer.hero, &m->def.net, &m->observer));
    if (m->def.has_feeds) {
        assert_ok(lope_feed_create(m->server.world, &m->def.net, &m->client.feed));
        assert_ok(lope_feed_create(m->server.world, &m->def.net, &m->viewer.feed));
        assert_ok(lope_feed_add_owned(m->client.feed, HERO));
        assert_ok(lope_feed_set_relevance(m->viewer.feed, HERO, 1));
    }
    if (!m->def.is_joining) {
        match_run(m, (int)((4 * m->def.latency + 0.4) / m->def.net.tick_seconds));
        peer *const peers[] = {&m->server, &m->client, &m->viewer};
        for (size_t i = 0; i < 3; i++) {
            memset(peers[i]->events, 0, sizeof peers[i]->events);
            peers[i]->bytes = peers[i]->packets = 0;
        }
        assert_ok(lope_authority_status(m->authority, &m->joined, sizeof m->joined));
    }
    return m;
}

static void end_peer(peer *p)
{
    lope_world_destroy(p->world);
    lope_scene_destroy(p->scene);
    assert_int_equal(p->watcher.live_blocks, 0);
    for (size_t i = 0; i < p->inbox_count; i++) {
        free(p->inbox[i].packet);
    }
}

void match_end(match *m)
{
    lope_feed_destroy(m->client.feed);
    lope_feed_destroy(m->viewer.feed);
    lope_authority_destroy(m->authority);
    lope_predictor_destroy(m->predictor);
    lope_observer_destroy(m->observer);
    end_peer(&m->server);
    end_peer(&m->client);
    end_peer(&m->viewer);
    free(m);
}

static void send_to(match *m, peer *to, const packet *sent)
{
    if (sent->size == 0) {
        return;
    }
    to->newest = *sent;
    to->bytes += sent->size;
    to->packets++;
    if (to->is_cut_off || random_between(&m->def.seed, 0, 1) < m->def.loss) {
        return;
    }
    packet *copy = malloc(sizeof *copy);
    if (!copy || to->inbox_count == MAX_IN_FLIGHT) {
        abort();
    }
    *copy = *sent;
    const double delay = m->def.latency + random_between(&m->def.seed, -m->def.jitter, m->def.jitter);
    to->inbox[to->inbox_count++] = (flight){m->now + delay, copy};
}

lope_result match_deliver(match *m, const peer *to, const packet *sent)
{
    if (to == &m->server) {
        return lope_authority_receive(m->authority, sent->bytes, sent->size);
    }
    if (to->feed) {
        return lope_feed_receive(to->world, sent->bytes, sent->size);
    }
    return to == &m->client ? lope_predictor_receive(m->predictor, sent->bytes, sent->size)
                            : lope_observer_receive(m->observer, sent->bytes, sent->size);
}

static void take_arrivals(match *m, peer *p)
{
    size_t kept = 0;
    for (size_t i = 0; i < p->inbox_count; i++) {
        if (p->inbox[i].due > m->now) {
            p->inbox[kept++] = p->inbox[i];
            continue;
        }
        const lope_result result = match_deliver(m, p, p->inbox[i].packet);
        assert_true(result == LOPE_OK || m->expects_refusals);
        free(p->inbox[i].packet);
    }
    p->inbox_count = kept;
}

lope_pose deck_pose(const match *m, uint64_t tick)
{
    const double seconds = (double)tick * m->def.net.tick_seconds;
    return (lope_pose){xyz(m->def.deck_speed * seconds, 0, 0),
                       lope_space_rotation(&m->def.space, m->def.deck_turn_rate * seconds)};
}

static lope_pose own_deck_pose(const match *m, const peer *p, uint64_t tick)
{
    lope_pose pose = deck_pose(m, tick);
    pose.position = xyz(pose.position.x + p->deck_offset.x, p->deck_offset.y, p->deck_offset.z);
    return pose;
}

static void move_deck(const match *m, peer *p)
{
    const uint64_t tick = lope_world_tick_number(p->world) + 1;
    if (tick != p->deck_tick + 1) {
        const lope_pose before = own_deck_pose(m, p, tick - 1);
        lope_scene_teleport_body(p->scene, DECK, tick - 1, &before);
    }
    const lope_pose pose = own_deck_pose(m, p, tick);
    const lope_result result = lope_scene_move_body(p->scene, DECK, tick, m->def.net.tick_seconds, &pose);
    assert_true(result == LOPE_OK || m->expects_refusals);
    p->deck_tick = tick;
}

static void begin_tick(match *m, peer *p)
{
    take_arrivals(m, p);
    if (has_deck(&m->def)) {
        move_deck(m, p);
    }
    assert_ok(lope_world_tick(p->world, m->def.net.tick_seconds));
}

static void count_events(peer *p)
{
    uint32_t count;
    const lope_event *events = lope_character_events(p->hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        p->events[events[i].type]++;
    }
}

void tick_server(match *m)
{
    packet sent;
    begin_tick(m, &m->server);
    assert_ok(lope_authority_tick(m->authority));
    count_events(&m->server);
    assert_ok(m->def.has_feeds
                  ? lope_feed_write(m->client.feed, sent.bytes, sizeof sent.bytes, &sent.size)
                  : lope_authority_write_answer(m->authority, sent.bytes, sizeof sent.bytes, &sent.size));
    send_to(m, &m->client, &sent);
    assert_ok(m->def.has_feeds
                  ? lope_feed_write(m->viewer.feed, sent.bytes, sizeof sent.bytes, &sent.size)
                  : lope_authority_write_pose(m->authority, sent.bytes, sizeof sent.bytes, &sent.size));
    send_to(m, &m->viewer, &sent);
}

void tick_client(match *m)
{
    packet sent;
    begin_tick(m, &m->client);
    assert_ok(lope_predictor_tick(m->predictor));
    count_events(&m->client);
    assert_ok(lope_predictor_write(m->predictor, sent.bytes, sizeof sent.bytes, &sent.size));
    send_to(m, &m->server, &sent);
}

void tick_viewer(match *m)
{
    begin_tick(m, &m->viewer);
    assert_ok(lope_observer_tick(m->observer));
    count_events(&m->viewer);
}

void match_run(match *m, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        m->now += m->def.net.tick_seconds;
        tick_server(m);
        if (m->def.net.has_owner) {
            tick_client(m);
        }
        tick_viewer(m);
    }
}

void match_settle(match *m)
{
    assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(0, 0, 0)));
    match_run(m, (int)(3 / m->def.net.tick_seconds));
    const double tenth_of_a_millimetre = m->def.space.units_per_metre / 1e4;
    assert_vector_near(position_on(&m->client), position_on(&m->server), 0);
    assert_vector_near(lope_observer_drawn(m->observer, 1).position, position_on(&m->server),
                       2 * tenth_of_a_millimetre);
}

void steer_tour(match *m, int tick)
{
    lope_pawn *pawn = m->client.pawn;
    const double yaw = tick < 120 ? 0 : 0.7 * (tick - 120);
    assert_ok(lope_pawn_set_view(pawn, yaw, 10));
    assert_ok(lope_pawn_hold_input(pawn, lope_space_direction(&m->def.space, yaw, 0)));
    assert_ok(lope_pawn_set_jump(pawn, tick % 240 >= 100 && tick % 240 < 105));
    assert_ok(lope_pawn_set_crouch(pawn, tick % 240 >= 180 && tick % 240 < 210));
}

lope_owner_status match_status(const match *m)
{
    lope_owner_status status;
    assert_ok(lope_authority_status(m->authority, &status, sizeof status));
    status.forced_steps -= m->joined.forced_steps;
    return status;
}

lope_vec3 position_on(const peer *p)
{
    return lope_character_position(p->hero);
}

void match_tour(match *m, int first, int end)
{
    for (int tick = first; tick < end; tick++) {
        steer_tour(m, tick);
        match_run(m, 1);
    }
}

unsigned corrections_in(const match *m)
{
    return m->client.events[LOPE_EVENT_CORRECTED];
}

void add_dash(lope_character *character)
{
    lope_source_def dash;
    assert_ok(lope_source_def_init(&dash, sizeof dash));
    dash.type = LOPE_SOURCE_CONSTANT;
    dash.vector = xyz(0, 1200, 0);
    dash.duration = 0.3;
    assert_ok(lope_character_add_source(character, &dash, NULL));
}

void set_walk_speed(lope_character *character, double speed)
{
    lope_settings settings;
    assert_ok(lope_character_copy_settings(character, &settings, sizeof settings));
    settings.max_walk_speed = speed;
    assert_ok(lope_character_set_settings(character, &settings));
}
