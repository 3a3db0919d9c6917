/* The rows about a match online. */
#include "../net/lobby.h"
#include "bench.h"
#include "clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ARENA_PLAYERS = 32,
    ARENA_TICKS_FACTOR = 12,
    RELEVANT = 50,
    LEAD_TICKS = 9, /* Of the clients. */
    FLIGHT_TICKS = 5
};

static void must(lope_result result)
{
    if (result != LOPE_OK) {
        bench_stop("a call of the match failed");
    }
}

static void play_arena(const bench *b)
{
    const lobby_def def = usual_lobby(ARENA_PLAYERS);
    lobby *l = lobby_open(&def);
    l->has_bots = true;
    const uint32_t ticks = ARENA_TICKS_FACTOR * b->ticks;
    const double seconds = ticks * LOBBY_TICK;
    lobby_run(l, ticks);
    double contacts = 0;
    double corrections = 0;
    double long_ones = 0;
    double packets = 0;
    double bytes = 0;
    for (const lobby_peer *p = l->clients; p < l->clients + ARENA_PLAYERS; p++) {
        contacts += p->contacts;
        corrections += p->corrections;
        long_ones += p->long_corrections;
        packets = fmax(packets, (double)p->packets);
        bytes = fmax(bytes, (double)p->bytes);
    }
    const double each = 60 / seconds / ARENA_PLAYERS;
    printf("  %d bots in an arena %.0f m wide. Each, in a minute: %.1f bumps, and %.1f corrections\n",
           ARENA_PLAYERS, def.arena / 50, contacts * each, corrections * each);
    printf("  => %.1f corrections over 10 cm a minute; at most %.0f packets and %.0f bytes a second "
           "downstream\n",
           long_ones * each, packets / seconds, bytes / seconds);
    lobby_close(l);
}

typedef struct seat {
    lope_authority *authority;
    lope_predictor *predictor;
    lope_feed *feed;
    lope_pawn *pawn;
    size_t move_sizes[FLIGHT_TICKS], answer_sizes[FLIGHT_TICKS];
    uint8_t moves[FLIGHT_TICKS][256], answers[FLIGHT_TICKS][LOPE_FEED_PACKET_BYTES];
} seat;

static lope_world *make_match_world(const lope_scene *scene, uint32_t count)
{
    lope_world_def def;
    must(lope_world_def_init(&def, sizeof def));
    def.collision = lope_scene_collision(scene);
    def.characters_collide = true;
    lope_world *world = NULL;
    must(lope_world_create(&def, &world));
    for (uint32_t i = 0; i < count; i++) {
        lope_character_def player;
        must(lope_character_def_init(&player, sizeof player));
        player.position = (lope_vec3){700.0 * (i % 32), 700.0 * floor(i / 32.0), 0};
        lope_character *made;
        must(lope_character_create(world, &player, &made));
    }
    return world;
}

static void seat_player(seat *s, lope_world *server, lope_world *clients, uint32_t index, uint32_t relevant)
{
    lope_net_def def;
    must(lope_net_def_init(&def, sizeof def, NULL));
    s->pawn = lope_character_pawn(lope_world_character_at(clients, index));
    must(lope_authority_create(lope_world_character_at(server, index), &def, &s->authority));
    must(lope_predictor_create(lope_world_character_at(clients, index), &def, &s->predictor));
    must(lope_feed_create(server, &def, &s->feed));
    must(lope_feed_add_owned(s->feed, index + 1));
    for (uint32_t i = 1; i <= relevant; i++) {
        must(lope_feed_set_relevance(s->feed, (index + i) % lope_world_character_count(server) + 1, 1));
    }
}

static void serve_tick(lope_world *server, seat *seats, uint32_t count, uint32_t slot)
{
    for (seat *s = seats; s < seats + count; s++) {
        must(s->move_sizes[slot] ? lope_authority_receive(s->authority, s->moves[slot], s->move_sizes[slot])
                                 : LOPE_OK);
    }
    must(lope_world_tick(server, LOBBY_TICK));
    for (seat *s = seats; s < seats + count; s++) {
        must(lope_authority_tick(s->authority));
    }
    for (seat *s = seats; s < seats + count; s++) {
        uint8_t bytes[LOPE_FEED_PACKET_BYTES];
        must(lope_feed_write(s->feed, s->answers[slot], sizeof bytes, &s->answer_sizes[slot]));
        for (size_t size = 1; size > 0;) {
            must(lope_feed_write(s->feed, bytes, sizeof bytes, &size));
        }
    }
}

/* All the clients share one world, and only the server is timed. */
static double time_server(const bench *b, uint32_t count, uint32_t relevant)
{
    lope_scene *scene = NULL;
    must(lope_scene_create(NULL, &scene));
    must(lope_scene_add_box(scene, NULL, &(lope_box){{-1e6, -1e6, -50}, {1e6, 1e6, 0}}));
    lope_world *server = make_match_world(scene, count);
    lope_world *clients = make_match_world(scene, count);
    must(lope_world_set_tick_number(clients, LEAD_TICKS));
    seat *seats = bench_allocate(count, sizeof *seats);
    for (uint32_t i = 0; i < count; i++) {
        seat_player(&seats[i], server, clients, i, relevant < count ? relevant : count - 1);
    }
    double seconds = 0;
    for (uint32_t tick = 0; tick < b->ticks; tick++) {
        const uint32_t slot = tick % FLIGHT_TICKS;
        for (seat *s = seats; s < seats + count; s++) {
            must(s->answer_sizes[slot] ? lope_feed_receive(clients, s->answers[slot], s->answer_sizes[slot])
                                       : LOPE_OK);
        }
        const double start = bench_now();
        serve_tick(server, seats, count, slot);
        seconds += bench_now() - start;
        must(lope_world_tick(clients, LOBBY_TICK));
        for (uint32_t i = 0; i < count; i++) {
            const double yaw = 137.5 * i + 120 * lope_sine(1.5 * tick + i);
            must(lope_pawn_set_view(seats[i].pawn, yaw, 0));
            must(lope_pawn_hold_input(seats[i].pawn, (lope_vec3){lope_cosine(yaw), lope_sine(yaw), 0}));
            must(lope_predictor_tick(seats[i].predictor));
            must(lope_predictor_write(seats[i].predictor, seats[i].moves[slot], sizeof seats[i].moves[slot],
                                      &seats[i].move_sizes[slot]));
        }
    }
    for (seat *s = seats; s < seats + count; s++) {
        lope_feed_destroy(s->feed);
        lope_authority_destroy(s->authority);
        lope_predictor_destroy(s->predictor);
    }
    free(seats);
    lope_world_destroy(server);
    lope_world_destroy(clients);
    lope_scene_destroy(scene);
    return 1e9 * seconds / count / b->ticks;
}

void bench_match(bench *b)
{
    play_arena(b);
    sim_scenario *plain =
        bench_crowd_create(&b->levels[0], &(bench_crowd_def){.count = b->characters, .ticks = b->ticks});
    const double tick = bench_time(&(bench_contender){.crowd = plain}, b->runs).mean;
    bench_crowd_destroy(plain);
    const uint32_t few = (b->characters + 9) / 10;
    const double all_relevant = time_server(b, few, few);
    const double some_relevant = time_server(b, b->characters, RELEVANT);
    printf("  => the server's work for each of %u players is %.1f plain moving ticks of %.0f ns\n", few,
           all_relevant / tick, tick);
    printf("  => and for each of %u, with %d relevant, %.1f\n", b->characters, RELEVANT,
           some_relevant / tick);
}
