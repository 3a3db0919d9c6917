/* Closed rooms of random rubble. A yard's number also picks the capsule, the tick rate, the units and the
 * place. Lengths are centimetres from the middle of the room's floor. */
#ifndef LOPE_TESTS_RUBBLE_H
#define LOPE_TESTS_RUBBLE_H

#include "support/shapes.h"
#include "support/stage.h"

/* A capsule may graze this deep. */
#define ALLOWED_DEPTH 0.05

enum {
    PIECES = 50,
    WALL_TRIANGLES = 12,
    SHAPES = PIECES + WALL_TRIANGLES
};

typedef struct yard {
    uint32_t number;
    uint64_t seed;
    double radius, half_height;
    double half_width; /* Of the room. */
    double tick_seconds;
    bool is_uneven;
    double unit;    /* The world's, in centimetres. */
    lope_pose pose; /* Of the room in the world. */
    lope_simd simd;
    bool characters_collide;
    void (*change_host)(lope_collision *collision); /* Or NULL. */
    test_shape shapes[SHAPES];
    lope_box bounds[SHAPES];
} yard;

yard make_yard(uint32_t number);
lope_vec3 in_world(const yard *y, lope_vec3 point);
lope_vec3 in_room(const yard *y, lope_vec3 point);
/* Builds the yard on a fresh stage, and drops the hero in from under the ceiling. */
void enter(yard *y);
lope_capsule capsule_in_room(const yard *y);
void tick(yard *y);
/* A tick of someone who changes their mind about three times a second. */
void wander(yard *y);
uint32_t ticks_in(const yard *y, double seconds);
/* Negative inside it. Otherwise it may be less than the true gap. */
double gap_to_rubble(const yard *y, const lope_capsule *capsule);
/* Fails if the hero is inside the rubble or outside the room. */
void check_clear(const yard *y);
/* A pit with walls higher than a jump is the level's doing, so a trap is a place where no input moves the
 * hero. */
bool is_trapped(yard *y);

#endif
