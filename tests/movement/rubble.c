#include "rubble.h"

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

static lope_vec3 corner_of(const test_shape *shape, uint32_t index)
{
    const lope_vec3 half = shape->half_size;
    switch (shape->kind) {
    case SHAPE_CAPSULE:
        return index % 2 ? shape->capsule.a : shape->capsule.b;
    case SHAPE_BOX:
        return to_world(&shape->pose, xyz(index & 1 ? half.x : -half.x, index & 2 ? half.y : -half.y,
                                          index & 4 ? half.z : -half.z));
    default:
        return shape_corner(shape, index % 3);
    }
}

static lope_box bounds_of(const test_shape *shape)
{
    const double radius = shape->kind == SHAPE_CAPSULE ? shape->capsule.radius : 0;
    lope_box box = {xyz(1e9, 1e9, 1e9), xyz(-1e9, -1e9, -1e9)};
    for (uint32_t i = 0; i < 8; i++) {
        const lope_vec3 p = corner_of(shape, i);
        box.min =
            xyz(fmin(box.min.x, p.x - radius), fmin(box.min.y, p.y - radius), fmin(box.min.z, p.z - radius));
        box.max =
            xyz(fmax(box.max.x, p.x + radius), fmax(box.max.y, p.y + radius), fmax(box.max.z, p.z + radius));
    }
    return box;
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
    for (uint32_t i = 0; i < SHAPES; i++) {
        y.bounds[i] = bounds_of(&y.shapes[i]);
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

/* No more than the gap: the most by which their boxes lie apart along an axis. */
static double gap_of_boxes(const lope_box *box, const lope_capsule *capsule)
{
    const lope_vec3 a = capsule->a;
    const lope_vec3 b = capsule->b;
    return fmax(fmax(fmax(box->min.x - fmax(a.x, b.x), fmin(a.x, b.x) - box->max.x),
                     fmax(box->min.y - fmax(a.y, b.y), fmin(a.y, b.y) - box->max.y)),
                fmax(box->min.z - fmax(a.z, b.z), fmin(a.z, b.z) - box->max.z)) -
           capsule->radius;
}

static double least_gap(const yard *y, const lope_capsule *capsule, uint32_t first)
{
    double least = y->half_width;
    for (uint32_t i = first; i < SHAPES; i++) {
        const double rough = gap_of_boxes(&y->bounds[i], capsule);
        least = fmin(least, rough > 0 ? rough : shape_gap(&y->shapes[i], capsule));
    }
    return least;
}

double gap_to_rubble(const yard *y, const lope_capsule *capsule)
{
    return least_gap(y, capsule, WALL_TRIANGLES);
}

void check_clear(const yard *y)
{
    const lope_capsule capsule = capsule_in_room(y);
    const double gap = least_gap(y, &capsule, 0);
    if (gap < -ALLOWED_DEPTH) {
        fail_msg("yard %u, tick %u: %g deep", y->number, (unsigned)lope_world_tick_number(stage.world), -gap);
    }
    const double reach = fmax(fmax(fabs(capsule.a.x), fabs(capsule.a.y)), fabs(capsule.a.z - y->half_width));
    if (reach > y->half_width) {
        fail_msg("yard %u: outside the room", y->number);
    }
}

static bool is_moved_by(yard *y, uint32_t attempt)
{
    const lope_vec3 start = feet();
    static const double strokes[] = {0, 3, -1};
    const double rise = lope_character_mode(stage.hero) == LOPE_MODE_SWIMMING ? strokes[attempt / 8] : 0;
    hold(turned(turn_about(UP, 45.0 * attempt), xyz(1, 0, rise)));
    set_crouch(attempt / 8 == 2);
    for (uint32_t i = 0; i < ticks_in(y, 1); i++) {
        set_jump(attempt / 8 == 1 && i % 2 == 0);
        tick(y);
        if (apart(in_room(y, feet()), in_room(y, start)) > y->radius / 2) {
            return true;
        }
    }
    return false;
}

bool is_trapped(yard *y)
{
    uint8_t bytes[LOPE_MAX_SNAPSHOT_BYTES];
    size_t size;
    assert_ok(lope_character_save(stage.hero, bytes, sizeof bytes, &size));
    bool is_free = false;
    for (uint32_t attempt = 0; attempt < 24 && !is_free; attempt++) {
        is_free = is_moved_by(y, attempt);
        assert_ok(lope_character_restore(stage.hero, bytes, size));
    }
    return !is_free;
}
