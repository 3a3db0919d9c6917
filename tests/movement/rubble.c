#include "rubble.h"

/* A capsule may graze this deep. */
#define ALLOWED_DEPTH 0.05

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

yard make_yard(uint32_t number)
{
    static const double rates[] = {20, 60, 30, 144, 60, 360, 45};
    uint64_t seed = number;
    yard y = {.number = number,
              .tick_seconds = 1 / rates[number % COUNT_OF(rates)],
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

lope_vec3 in_world(const yard *y, lope_vec3 point)
{
    return times(to_world(&y->pose, point), 1 / y->unit);
}

lope_vec3 in_room(const yard *y, lope_vec3 point)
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

void enter(yard *y)
{
    lope_space space = lope_space_unreal();
    space.units_per_metre = 100 / y->unit;
    stage_reset_in(&space);
    lope_world_def def = stage_world_def();
    def.simd = y->simd;
    def.characters_collide = y->characters_collide;
    lope_collision collision = *def.collision;
    if (y->change_host) {
        y->change_host(&collision);
    }
    def.collision = &collision;
    stage_replace_world(&def);
    for (uint32_t i = 0; i < SHAPES; i++) {
        add_shape(y, &y->shapes[i]);
    }
    stage.settings.radius = y->radius / y->unit;
    stage.settings.half_height = y->half_height / y->unit;
    stage.settings.crouched_half_height = stage.settings.half_height / 2;
    stage.settings.can_walk_off_ledges_crouched = true;
    stage.settings.air_control = 0.35;
    stage.settings.gravity_direction = turned(y->pose.rotation, xyz(0, 0, -1));
    stage.tick_seconds = y->tick_seconds;
    spawn(in_world(y, xyz(0, 0, 2 * (y->half_width - y->half_height) - 10)));
    set_velocity(times(stage.settings.gravity_direction, 800 / y->unit));
}

lope_capsule capsule_in_room(const yard *y)
{
    const lope_capsule capsule = lope_character_capsule(stage.hero);
    return (lope_capsule){in_room(y, capsule.a), in_room(y, capsule.b), capsule.radius * y->unit};
}

void tick(yard *y)
{
    stage.tick_seconds = y->tick_seconds * (y->is_uneven ? random_between(&y->seed, 0.05, 2) : 1);
    run_ticks(1);
}

void wander(yard *y)
{
    if (random_between(&y->seed, 0, 1) < 3 * y->tick_seconds) {
        const lope_vec3 way = turned(turn_about(UP, random_between(&y->seed, 0, 360)), FORWARD);
        hold(times(turned(y->pose.rotation, way), random_between(&y->seed, 0.2, 2)));
        set_jump(random_between(&y->seed, 0, 1) < 0.3);
        set_crouch(random_between(&y->seed, 0, 1) < 0.1);
    }
    tick(y);
}

uint32_t ticks_in(const yard *y, double seconds)
{
    return (uint32_t)(seconds / y->tick_seconds);
}

static bool is_near(const test_shape *shape, const lope_capsule *capsule)
{
    return shape->kind != SHAPE_BOX ||
           apart(shape->pose.position, capsule->a) <
               size_of(shape->half_size) + apart(capsule->a, capsule->b) + capsule->radius;
}

void check_clear(const yard *y)
{
    const lope_capsule capsule = capsule_in_room(y);
    for (uint32_t i = 0; i < SHAPES; i++) {
        const double gap = is_near(&y->shapes[i], &capsule) ? shape_gap(&y->shapes[i], &capsule) : 1;
        if (gap < -ALLOWED_DEPTH) {
            fail_msg("yard %u, tick %u: %g deep in shape %u", y->number,
                     (unsigned)lope_world_tick_number(stage.world), -gap, i);
        }
    }
    const double reach = fmax(fmax(fabs(capsule.a.x), fabs(capsule.a.y)), fabs(capsule.a.z - y->half_width));
    if (reach > y->half_width) {
        fail_msg("yard %u: outside the room", y->number);
    }
}
