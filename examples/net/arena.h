/* What the server and its clients must have alike: the level, the characters and the tick. */
#ifndef LOPE_EXAMPLES_NET_ARENA_H
#define LOPE_EXAMPLES_NET_ARENA_H

#include "lope/net.h"
#include "lope/scene.h"

#define TICK_SECONDS (1.0 / 60)
#define MAX_PLAYERS 64

typedef struct arena {
    lope_scene *scene;
    lope_world *world;
    lope_clock *clock;
    lope_net_def net;
    uint64_t last_tick_of_play; /* After it the turntable and the players stand still. */
    uint64_t turntable_tick;
} arena;

/* Close the arena even if this fails. */
bool arena_open(arena *a);
void arena_close(arena *a);
/* NULL if it cannot be made. */
lope_character *arena_add_character(const arena *a, uint64_t id);
/* Moves the bodies, and runs the world's tick. */
void arena_tick(arena *a);
void print_character(const lope_character *character);

#endif
