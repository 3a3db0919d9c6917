/* A scene, a world and a hero, in centimetres with +Z up, and the verbs that movement tests are written in.
 * Every call checks its result. */
#ifndef LOPE_TESTS_STAGE_H
#define LOPE_TESTS_STAGE_H

#include "lope/movement.h"
#include "lope/scene.h"
#include "support/vectors.h"

/* A test that starts on an empty stage, and fails if lope leaks. */
#define STAGED(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)

/* How far above its floor a character comes to rest, and how far that may vary. */
#define HOVER 2.15
#define HOVER_BAND 0.26
#define GRAVITY 980.0

#define FORWARD xyz(1, 0, 0)
#define RIGHT xyz(0, 1, 0)
#define UP xyz(0, 0, 1)

#define assert_mode(mode) assert_string_equal(lope_mode_name(lope_character_mode(stage.hero)), #mode)
#define assert_stands_at(height)                             \
    do {                                                     \
        assert_mode(walking);                                \
        assert_near(feet().z, (height) + HOVER, HOVER_BAND); \
    } while (0)

enum {
    EVENT_TYPES = LOPE_EVENT_OVERFLOW + 1,
    MAX_MOVERS = 8
};

/* A body that the stage moves before each tick. Its fields may change between ticks. */
typedef struct stage_mover {
    uint64_t id;
    lope_vec3 position, velocity;
    lope_vec3 axis;
    double angle, spin; /* Degrees about the axis, and degrees a second. */
} stage_mover;

typedef struct test_stage {
    test_host watcher;
    lope_space space;
    lope_scene *scene;
    lope_world *world;
    lope_character *hero;
    lope_pawn *pawn;        /* The hero's. */
    lope_settings settings; /* For `spawn` and `apply_settings`. */
    lope_character_def def; /* For `spawn`. */
    double tick_seconds;    /* 1/60. */
    stage_mover movers[MAX_MOVERS];
    /* The hero's, since `spawn` or `forget_events`. */
    uint32_t event_counts[EVENT_TYPES];
    lope_event last_events[EVENT_TYPES];
    double highest;
} test_stage;

extern test_stage stage;

int stage_set_up(void **state);
int stage_tear_down(void **state);
/* Starts again with an empty stage. */
void stage_reset(void);
/* The same in another space, to which the other verbs do not adapt. */
void stage_reset_in(const lope_space *space);
/* The definition of the stage's world, and a world of a changed one in its place. */
lope_world_def stage_world_def(void);
void stage_replace_world(const lope_world_def *def);
void use_preset(lope_preset preset);

lope_body_def body_def(uint64_t id, uint32_t flags);
void add_box(lope_vec3 min, lope_vec3 max);
void add_body(const lope_body_def *body, lope_vec3 min, lope_vec3 max);
/* A slab 2 km wide whose top is at 0. */
void add_floor(void);
void add_floor_of(const lope_body_def *body);
/* A floor that ends at this x. */
void add_ledge(double x);
/* A block from this x on, as wide as the floor. */
void add_step(double x, double height);
/* Two triangles that face the side from which the corners run from +X toward +Y. `body` may be NULL. */
void add_quad(const lope_body_def *body, lope_vec3 a, lope_vec3 b, lope_vec3 c, lope_vec3 d);
/* A sheet that rises along +X from a height of 0 at this x, for 20 m. */
void add_ramp(const lope_body_def *body, double x, double degrees);
void add_water(lope_vec3 min, lope_vec3 max);
/* A moving box that turns about the world's origin as it stands now, about +Z unless told otherwise. */
stage_mover *add_mover(uint64_t id, lope_vec3 min, lope_vec3 max);
/* Has the stage move a body that was added with LOPE_SURFACE_MOVING. */
stage_mover *start_mover(uint64_t id);
/* The surface of a box, as a mesh that faces out. */
void add_box_mesh(const lope_body_def *body, lope_vec3 min, lope_vec3 max);
/* Replaces the world with one whose characters block each other. */
void let_characters_collide(void);
lope_material plain_material(void);

/* Makes the hero, in place of any earlier one. */
void spawn(lope_vec3 position);
void spawn_in(lope_mode mode, lope_vec3 position);
/* Adds the floor, and the hero at rest over its origin. */
void spawn_on_floor(void);
/* Makes one more character. */
lope_character *spawn_other(lope_vec3 position);
void apply_settings(void);

void hold(lope_vec3 input);
void set_velocity(lope_vec3 velocity);
void set_jump(bool held);
/* Presses and releases jump before the next tick. */
void tap_jump(void);
void set_crouch(bool held);

/* Moves the movers for the next tick. */
void advance_movers(void);
void run_ticks(uint32_t count);
void run_seconds(double seconds);
/* These return the ticks that it took, and fail after 20 seconds. */
uint32_t run_until(lope_event_type type);
uint32_t run_until_still(void);

lope_vec3 feet(void);
lope_vec3 velocity(void);
double speed(void);
double yaw(void);
uint32_t seen(lope_event_type type);
/* Fails if there was none. */
lope_event last_event(lope_event_type type);
void forget_events(void);

#endif
