/* What holds on any geometry: seeded wanderers in a closed room of random rubble. Each seed also picks the
 * capsule, the tick rate, the units and the place. Lengths here are centimetres from the room's centre. */
#include "support/shapes.h"
#include "support/stage.h"

#include <stdlib.h>

enum {
    PIECES = 50,
    WALL_TRIANGLES = 12,
    SHAPES = PIECES + WALL_TRIANGLES
};

#define TOP_SPEED 600.0
/* A capsule may graze this deep. */
#define ALLOWED_DEPTH 0.05

typedef struct yard {
    uint64_t seed;
    double radius, half_height;
    double half_width; /* Of the room. */
    double tick_seconds;
    bool is_uneven;
    double unit;    /* The world's, in centimetres. */
    lope_pose pose; /* Of the room in the world. */
    lope_simd simd;
    test_shape shapes[SHAPES];
} yard;

static uint32_t seed_count(uint32_t usual)
{
    const char *factor = getenv("LOPE_SEED_FACTOR");
    return factor ? usual * (uint32_t)strtoul(factor, NULL, 10) : usual;
}

static test_shape random_piece(uint64_t *seed, double half_width)
{
    lope_vec3 centre = random_vector(seed, -half_width, half_width);
    centre.z = random_between(seed, -30, 120);
    const double choice = random_between(seed, 0, 10);
    const double size = random_between(seed, 0.05, 0.3) * half_width;
    const lope_vec3 a = random_vector(seed, -size, size);
    const lope_vec3 b = random_vector(seed, -size, size);
    if (choice < 5) {
        const lope_vec3 c = choice < 1 ? plus(times(a, -1), xyz(0.1, 0, 0.1)) : times(a, -1);
        return triangle_shape(plus(centre, a), plus(centre, choice < 1 ? times(a, 0.5) : b), plus(centre, c));
    }
    if (choice < 8) {
        const lope_quat rotation = choice < 6 ? NO_ROTATION : random_rotation(seed);
        centre.z -= 50;
        return box_shape(centre, rotation, random_vector(seed, 2, 0.6 * size));
    }
    return capsule_shape(centre, choice < 9 ? centre : plus(centre, a), fabs(b.x) / 2 + 1);
}

/* Six sheets, so that whatever passes through one is outside for good. */
static void build_room(test_shape *walls, double half_width)
{
    const lope_vec3 axes[] = {{half_width, 0, 0}, {0, half_width, 0}, {0, 0, half_width}};
    for (size_t side = 0; side < 6; side++) {
        const lope_vec3 middle = plus(axes[2], times(axes[side % 3], side < 3 ? 1 : -1));
        const lope_vec3 rising = plus(axes[(side + 1) % 3], axes[(side + 2) % 3]);
        const lope_vec3 sinking = minus(axes[(side + 1) % 3], axes[(side + 2) % 3]);
        walls[2 * side] = triangle_shape(plus(middle, rising), minus(middle, rising), plus(middle, sinking));
        walls[2 * side + 1] =
            triangle_shape(plus(middle, rising), minus(middle, rising), minus(middle, sinking));
    }
}

static yard make_yard(uint32_t number)
{
    static const double rates[] = {20, 60, 30, 144, 60, 360, 45};
    uint64_t seed = number;
    yard y = {.tick_seconds = 1 / rates[number % COUNT_OF(rates)],
              .is_uneven = number % 5 == 0,
              .unit = number % 2 ? 100 : 1,
              .pose.rotation = NO_ROTATION};
    y.radius = pow(10, random_between(&seed, 1, 2));
    y.half_height = y.radius * fmax(random_between(&seed, 0.8, 2.6), 1);
    y.half_width = 400 + 3 * y.radius;
    if (number % 3 == 0) {
        y.pose.position = xyz(1e8, -1e8, 3e5);
    }
    build_room(y.shapes, y.half_width);
    for (uint32_t i = WALL_TRIANGLES; i < SHAPES; i++) {
        y.shapes[i] = random_piece(&seed, y.half_width);
    }
    y.seed = seed;
    return y;
}

static lope_vec3 in_world(const yard *y, lope_vec3 point)
{
    return times(to_world(&y->pose, point), 1 / y->unit);
}

static lope_vec3 in_room(const yard *y, lope_vec3 point)
{
    return to_body(&y->pose, times(point, y->unit));
}

static void add_shape(const yard *y, const test_shape *shape)
{
    if (shape->kind == SHAPE_CAPSULE) {
        const lope_capsule *c = &shape->capsule;
        const lope_capsule placed = {in_world(y, c->a), in_world(y, c->b), c->radius / y->unit};
        assert_ok(lope_scene_add_capsule(stage.scene, NULL, &placed));
    } else if (shape->kind == SHAPE_BOX) {
        lope_body_def body = body_def(0, 0);
        body.pose =
            (lope_pose){in_world(y, shape->pose.position), shape_moved(shape, &y->pose).pose.rotation};
        add_body(&body, times(shape->half_size, -1 / y->unit), times(shape->half_size, 1 / y->unit));
    } else {
        const lope_vec3 last = in_world(y, shape_corner(shape, 2));
        add_quad(NULL, in_world(y, shape_corner(shape, 0)), in_world(y, shape_corner(shape, 1)), last, last);
    }
}

static void enter(yard *y)
{
    lope_space space = lope_space_unreal();
    space.units_per_metre = 100 / y->unit;
    stage_reset_in(&space);
    lope_world_def def = stage_world_def();
    def.simd = y->simd;
    stage_replace_world(&def);
    for (uint32_t i = 0; i < SHAPES; i++) {
        add_shape(y, &y->shapes[i]);
    }
    stage.settings.radius = y->radius / y->unit;
    stage.settings.half_height = y->half_height / y->unit;
    stage.settings.crouched_half_height = stage.settings.half_height / 2;
    stage.settings.can_walk_off_ledges_crouched = true;
    stage.settings.air_control = 0.35;
    stage.tick_seconds = y->tick_seconds;
    spawn(in_world(y, xyz(0, 0, 2 * (y->half_width - y->half_height) - 10)));
    set_velocity(xyz(0, 0, -800 / y->unit));
}

static lope_capsule capsule_in_room(const yard *y)
{
    const lope_capsule capsule = lope_character_capsule(stage.hero);
    return (lope_capsule){in_room(y, capsule.a), in_room(y, capsule.b), capsule.radius * y->unit};
}

static void tick(yard *y)
{
    stage.tick_seconds = y->tick_seconds * (y->is_uneven ? random_between(&y->seed, 0.05, 2) : 1);
    run_ticks(1);
}

/* A tick of someone who changes their mind about three times a second. */
static void wander(yard *y)
{
    if (random_between(&y->seed, 0, 1) < 3 * y->tick_seconds) {
        const lope_vec3 way = turned(turn_about(UP, random_between(&y->seed, 0, 360)), FORWARD);
        hold(times(turned(y->pose.rotation, way), random_between(&y->seed, 0.2, 2)));
        set_jump(random_between(&y->seed, 0, 1) < 0.3);
        set_crouch(random_between(&y->seed, 0, 1) < 0.1);
    }
    tick(y);
}

static uint32_t ticks_in(const yard *y, double seconds)
{
    return (uint32_t)(seconds / y->tick_seconds);
}

static bool is_near(const test_shape *shape, const lope_capsule *capsule)
{
    return shape->kind != SHAPE_BOX ||
           apart(shape->pose.position, capsule->a) <
               size_of(shape->half_size) + apart(capsule->a, capsule->b) + capsule->radius;
}

static void check_clear(const yard *y, uint32_t number)
{
    const lope_capsule capsule = capsule_in_room(y);
    for (uint32_t i = 0; i < SHAPES; i++) {
        const double gap = is_near(&y->shapes[i], &capsule) ? shape_gap(&y->shapes[i], &capsule) : 1;
        if (gap < -ALLOWED_DEPTH) {
            fail_msg("yard %u, tick %u: %g deep in shape %u", number,
                     (unsigned)lope_world_tick_number(stage.world), -gap, i);
        }
    }
    const double reach = fmax(fmax(fabs(capsule.a.x), fabs(capsule.a.y)), fabs(capsule.a.z - y->half_width));
    if (reach > y->half_width) {
        fail_msg("yard %u: outside the room", number);
    }
}

TEST(a_wanderer_is_never_inside_the_rubble_or_outside_the_room)
{
    for (uint32_t number = 0; number < seed_count(21); number++) {
        yard y = make_yard(number);
        enter(&y);
        for (uint32_t i = 0; i < ticks_in(&y, 5); i++) {
            wander(&y);
            check_clear(&y, number);
        }
        assert_true(seen(LOPE_EVENT_HIT) > 0);
    }
}

TEST(no_launch_ends_inside_the_rubble_or_outside_the_room)
{
    for (uint32_t number = 0; number < seed_count(42); number++) {
        yard y = make_yard(number);
        enter(&y);
        for (uint32_t i = 0; i < 60; i++) {
            const lope_vec3 way = random_direction(&y.seed);
            const double speed = pow(10, random_between(&y.seed, 3, 6)) / y.unit;
            assert_ok(lope_character_launch(stage.hero, times(way, speed), 0));
            tick(&y);
            check_clear(&y, number);
        }
    }
}

TEST(a_walker_is_never_faster_than_its_input_allows)
{
    for (uint32_t number = 0; number < seed_count(42); number++) {
        yard y = make_yard(number);
        enter(&y);
        double allowed_speed = INFINITY;
        for (uint32_t i = 0; i < ticks_in(&y, 6); i++) {
            const lope_vec3 before = feet();
            const uint32_t changes = seen(LOPE_EVENT_MODE_CHANGED);
            wander(&y);
            const bool walked = lope_character_mode(stage.hero) == LOPE_MODE_WALKING &&
                                changes == seen(LOPE_EVENT_MODE_CHANGED);
            const double way = hypot(feet().x - before.x, feet().y - before.y) * y.unit;
            /* A fall down a slope may end faster than a run. The allowance is for regaining the skin. */
            if (walked && way > allowed_speed * stage.tick_seconds + 0.5) {
                fail_msg("yard %u, tick %u: %g a second", number, i + 1, way / stage.tick_seconds);
            }
            allowed_speed = 1.01 * fmax(TOP_SPEED, hypot(velocity().x, velocity().y) * y.unit);
        }
    }
}

TEST(without_input_a_character_comes_to_rest_on_something)
{
    for (uint32_t number = 0; number < seed_count(63); number++) {
        yard y = make_yard(number);
        enter(&y);
        for (uint32_t i = 0; i < ticks_in(&y, 2.5); i++) {
            wander(&y);
        }
        hold(NOTHING);
        run_seconds(4);
        const lope_vec3 rest = feet();
        const lope_capsule capsule = capsule_in_room(&y);
        const double gap = list_gap(&(shape_list){y.shapes, SHAPES}, &capsule);
        for (uint32_t i = 0; i < 20; i++) {
            tick(&y);
            if (lope_character_mode(stage.hero) != LOPE_MODE_WALKING || apart(feet(), rest) > 0 ||
                gap > HOVER + HOVER_BAND) {
                fail_msg("yard %u: %s, %g from where it was, %g from the rubble", number,
                         lope_mode_name(lope_character_mode(stage.hero)), apart(feet(), rest) * y.unit, gap);
            }
        }
    }
}

static lope_vec3 end_of_a_wander(yard y, double seconds)
{
    enter(&y);
    for (uint32_t i = 0; i < ticks_in(&y, seconds); i++) {
        wander(&y);
    }
    return in_room(&y, feet());
}

/* Rounding differs, and a path that just meets or misses an edge can part for good, so this counts. */
TEST(the_path_is_the_same_when_the_level_is_turned_moved_and_scaled)
{
    const uint32_t yards = seed_count(42);
    uint32_t same = 0;
    for (uint32_t number = 0; number < yards; number++) {
        const yard y = make_yard(number);
        yard other = y;
        other.unit = 100 / y.unit;
        other.pose = (lope_pose){{-1.4e8, 777.7, 12345}, turn_about(UP, 37.0 * number)};
        same += apart(end_of_a_wander(y, 2.5), end_of_a_wander(other, 2.5)) < 1;
    }
    assert_in_range(same, yards * 9 / 10, yards);
}

TEST(every_choice_of_instructions_gives_the_same_bits)
{
    for (uint32_t number = 0; number < seed_count(14); number++) {
        yard y = make_yard(number);
        end_of_a_wander(y, 4);
        const uint64_t best = lope_character_hash(stage.hero);
        for (y.simd = LOPE_SIMD_NARROW; y.simd <= LOPE_SIMD_NONE; y.simd++) {
            end_of_a_wander(y, 4);
            assert_int_equal(lope_character_hash(stage.hero), best);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_wanderer_is_never_inside_the_rubble_or_outside_the_room),
        STAGED(no_launch_ends_inside_the_rubble_or_outside_the_room),
        STAGED(a_walker_is_never_faster_than_its_input_allows),
        STAGED(without_input_a_character_comes_to_rest_on_something),
        STAGED(the_path_is_the_same_when_the_level_is_turned_moved_and_scaled),
        STAGED(every_choice_of_instructions_gives_the_same_bits),
    };
    return RUN_TESTS(tests);
}
