/* Closed rooms of random rubble. A yard's number also picks the capsule, the tick rate, the units and the
 * place. Lengths are centimetres from the middle of the room's floor. */
#ifndef LOPE_TESTS_RUBBLE_H
#define LOPE_TESTS_RUBBLE_H

#include "support/shapes.h"
#include "support/stage.h"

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
/* Fails if the hero is inside the rubble or outside the room. */
void check_clear(const yard *y);

#endif
