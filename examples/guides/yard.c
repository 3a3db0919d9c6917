#include "yard.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static int exit_status = EXIT_SUCCESS;

enum {
    FLIGHT_TICKS = 6,
    JOINING_TICKS = 60
};

typedef struct yard_packet {
    size_t size;
    uint8_t bytes[LOPE_MAX_PACKET_BYTES];
} yard_packet;

static struct yard_server {
    yard yard;
    lope_authority *authority;
    lope_predictor *predictor;
    yard_packet moves[FLIGHT_TICKS], answers[FLIGHT_TICKS];
} only_server;

static void require(lope_result result)
{
    if (result != LOPE_OK) {
        exit(EXIT_FAILURE);
    }
}

yard yard_open(void)
{
    yard y = {0};
    require(lope_scene_create(NULL, &y.scene));
    require(lope_scene_add_box(y.scene, NULL, &(lope_box){{-5000, -5000, -100}, {5000, 5000, 0}}));

    lope_world_def world;
    lope_world_def_init(&world, sizeof world);
    world.collision = lope_scene_collision(y.scene);
    require(lope_world_create(&world, &y.world));

    lope_character_def hero;
    lope_character_def_init(&hero, sizeof hero);
    require(lope_character_create(y.world, &hero, &y.hero));
    return y;
}

static void run_online_tick(const yard *y, struct yard_server *s)
{
    yard_packet *move = &s->moves[lope_world_tick_number(s->yard.world) % FLIGHT_TICKS];
    yard_packet *answer = &s->answers[move - s->moves];
    require(move->size ? lope_authority_receive(s->authority, move->bytes, move->size) : LOPE_OK);
    require(lope_world_tick(s->yard.world, TICK_SECONDS));
    require(lope_authority_tick(s->authority));
    require(answer->size ? lope_predictor_receive(s->predictor, answer->bytes, answer->size) : LOPE_OK);
    require(lope_authority_write_answer(s->authority, answer->bytes, sizeof answer->bytes, &answer->size));
    require(lope_world_tick(y->world, TICK_SECONDS));
    require(lope_predictor_tick(s->predictor));
    require(lope_predictor_write(s->predictor, move->bytes, sizeof move->bytes, &move->size));
    uint32_t count = 0;
    const lope_event *events = lope_character_events(y->hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == LOPE_EVENT_CORRECTED) {
            puts("the client was corrected");
            exit_status = EXIT_FAILURE;
        }
    }
}

void yard_run(const yard *y, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        if (y->server) {
            run_online_tick(y, y->server);
        } else {
            require(lope_world_tick(y->world, TICK_SECONDS));
        }
    }
}

lope_authority *yard_go_online(yard *y, const yard *other, const lope_net_def *def)
{
    y->server = &only_server;
    only_server.yard = *other;
    require(lope_authority_create(other->hero, def, &only_server.authority));
    require(lope_predictor_create(y->hero, def, &only_server.predictor));
    yard_run(y, JOINING_TICKS);
    return only_server.authority;
}

void yard_expect(const char *what, double value, double wanted)
{
    printf("%s: %.1f\n", what, value);
    if (!(fabs(value - wanted) <= 1)) {
        printf("  but the guide says %.1f\n", wanted);
        exit_status = EXIT_FAILURE;
    }
}

int yard_close(const yard *y)
{
    if (y->server) {
        lope_predictor_destroy(y->server->predictor);
        lope_authority_destroy(y->server->authority);
        lope_world_destroy(y->server->yard.world);
        lope_scene_destroy(y->server->yard.scene);
    }
    lope_world_destroy(y->world);
    lope_scene_destroy(y->scene);
    return exit_status;
}
