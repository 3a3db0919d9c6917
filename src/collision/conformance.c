/* Asks a host about a box, from each side and at each edge, where every right answer is known. */
#include "collision/interface.h"
#include "core/vector.h"

/* In metres. */
#define CHECK_RADIUS 0.3
#define CHECK_AXIS 0.4 /* The length of the capsule's. */
#define CHECK_GAP 0.5  /* From the capsule to the box, at the start of a sweep. */
#define CHECK_MOVE 1.25
#define CHECK_DEPTH 0.1
#define CHECK_TOLERANCE 0.001 /* Half of the gap that characters keep. */
#define CHECK_LEAST_SIDE 1
#define CHECK_MOST_SIDE 10
/* The most by which two unit vectors may differ: about a degree. */
#define CHECK_NORMAL_TOLERANCE 0.02
/* The share by which a ratio may miss one between two units. */
#define CHECK_RATIO_TOLERANCE 0.02

/* Metres, decimetres, centimetres, millimetres, inches and feet, in one another. */
static const double unit_ratios[] = {100, 10, 1000, 39.37, 3.281, 2.54, 30.48};

typedef struct host_check {
    lope_collision collision;
    lope_check_def def;
    double metre;
    uint32_t faults;
} host_check;

/* A place on the box, and a capsule that comes straight at it. */
typedef struct check_approach {
    lope_vec3 point, normal;
    lope_vec3 faces[2]; /* The normals of those that hold the point. */
    lope_vec3 axis;     /* The capsule's, from the end that touches to the other. */
} check_approach;

static void note_fault(host_check *check, lope_fault fault, const char *callback, const char *complaint)
{
    if (!(check->faults & (uint32_t)fault)) {
        check->faults |= (uint32_t)fault;
        lope_log(&check->def.host, LOPE_ERROR_STATE, "%s: %s", check->collision.gather ? "gather" : callback,
                 complaint);
    }
}

static bool is_near_vector(lope_vec3 a, lope_vec3 b, double tolerance)
{
    return length(minus(a, b)) <= tolerance;
}

static bool is_unit_ratio(double ratio)
{
    for (size_t i = 0; i < COUNT_OF(unit_ratios); i++) {
        if (fabs(ratio / unit_ratios[i] - 1) < CHECK_RATIO_TOLERANCE ||
            fabs(ratio * unit_ratios[i] - 1) < CHECK_RATIO_TOLERANCE) {
            return true;
        }
    }
    return false;
}

/* The public queries would mend a host's own answers, so these three take them as they come. */
static bool check_sweep(const host_check *check, const lope_query *query, const lope_capsule *capsule,
                        lope_vec3 move, lope_hit *hit)
{
    const lope_collision *c = &check->collision;
    *hit = (lope_hit){0};
    return c->gather ? lope_collision_sweep(c, query, capsule, move, hit)
                     : c->sweep(c->user, query, capsule, move, hit);
}

static bool check_overlap(const host_check *check, const lope_query *query, const lope_capsule *capsule,
                          lope_hit *hit)
{
    const lope_collision *c = &check->collision;
    *hit = (lope_hit){0};
    return (c->gather ? lope_collision_overlap(c, query, capsule, hit, 1)
                      : c->overlap(c->user, query, capsule, hit, 1)) > 0;
}

static bool check_ray(const host_check *check, const lope_query *query, lope_vec3 from, lope_vec3 move,
                      lope_hit *hit)
{
    const lope_collision *c = &check->collision;
    *hit = (lope_hit){0};
    return c->gather ? lope_collision_ray(c, query, from, move, hit)
                     : c->ray(c->user, query, from, move, hit);
}

static lope_capsule capsule_at_gap(const host_check *check, const check_approach *at, double gap)
{
    const lope_vec3 near_end = advanced(at->point, at->normal, (gap + CHECK_RADIUS) * check->metre);
    return (lope_capsule){near_end, advanced(near_end, at->axis, CHECK_AXIS * check->metre),
                          CHECK_RADIUS * check->metre};
}

static lope_vec3 move_toward_box(const host_check *check, const check_approach *at, double metres)
{
    return scaled(at->normal, -metres * check->metre);
}

static void judge_normals(host_check *check, const char *callback, const check_approach *at,
                          const lope_hit *hit)
{
    if (dot(hit->normal, at->normal) < 0) {
        note_fault(check, LOPE_FAULT_FLIPPED_NORMAL, callback,
                   "a normal is flipped; it must point from the body toward the capsule");
    } else if (!is_near_vector(hit->normal, at->normal, CHECK_NORMAL_TOLERANCE)) {
        note_fault(check, LOPE_FAULT_NORMAL, callback,
                   "a normal must have length 1 and point from the contact toward the capsule's axis, also "
                   "at an edge");
    }
    if (!is_near_vector(hit->face_normal, at->faces[0], CHECK_NORMAL_TOLERANCE) &&
        !is_near_vector(hit->face_normal, at->faces[1], CHECK_NORMAL_TOLERANCE)) {
        note_fault(check, LOPE_FAULT_FACE_NORMAL, callback,
                   "face_normal must be that of a face that holds the point, on the capsule's side");
    }
}

static void judge_stop(host_check *check, const char *callback, const check_approach *at, const lope_hit *hit)
{
    const double gap = CHECK_GAP * check->metre;
    if (!(fabs(hit->fraction * CHECK_MOVE - CHECK_GAP) <= CHECK_TOLERANCE)) {
        const bool is_distance = fabs(hit->fraction / gap - 1) < CHECK_RATIO_TOLERANCE;
        note_fault(check, LOPE_FAULT_FRACTION, callback,
                   is_distance ? "fraction is a distance, but must be the share of the move that is free"
                               : "a move stops over a millimetre from the box's surface; is there a margin, "
                                 "or a rounded edge?");
    }
    if (hit->depth != 0) {
        note_fault(check, LOPE_FAULT_DEPTH, callback, "depth must be 0 where a move starts free");
    }
    /* An error in a normal moves the point by this much. */
    if (!is_near_vector(hit->point, at->point, CHECK_NORMAL_TOLERANCE * CHECK_RADIUS * check->metre)) {
        const bool is_scaled = is_unit_ratio(length(hit->point) / length(at->point));
        note_fault(check, is_scaled ? LOPE_FAULT_UNIT : LOPE_FAULT_POINT, callback,
                   is_scaled ? "point is in the wrong unit"
                             : "point must lie on the body where it is touched, in the world's coordinates");
    }
    judge_normals(check, callback, at, hit);
}

static void judge_overlap(host_check *check, const char *callback, const check_approach *at,
                          const lope_hit *hit)
{
    const double depth = CHECK_DEPTH * check->metre;
    if (is_unit_ratio(hit->depth / depth)) {
        note_fault(check, LOPE_FAULT_UNIT, callback, "depth is in the wrong unit");
    } else if (!(fabs(hit->depth - depth) <= CHECK_TOLERANCE * check->metre)) {
        note_fault(check, LOPE_FAULT_DEPTH, callback,
                   "depth must be the positive distance along the normal that ends the overlap");
    }
    judge_normals(check, callback, at, hit);
}

static void check_host_sweeps(host_check *check, const check_approach *at)
{
    const lope_capsule apart = capsule_at_gap(check, at, CHECK_GAP);
    lope_hit hit;
    if (check_sweep(check, &check->def.query, &apart, move_toward_box(check, at, CHECK_MOVE), &hit)) {
        judge_stop(check, "sweep", at, &hit);
    } else {
        note_fault(check, LOPE_FAULT_MISSED, "sweep", "a capsule passed into the box");
    }
    if (check_sweep(check, &check->def.query, &apart, move_toward_box(check, at, 0.9 * CHECK_GAP), &hit) ||
        check_sweep(check, &check->def.query, &apart, move_toward_box(check, at, -CHECK_GAP), &hit)) {
        note_fault(check, LOPE_FAULT_PHANTOM, "sweep", "a move that never reaches the box hit something");
    }
}

static void check_host_overlaps(host_check *check, const check_approach *at)
{
    const lope_capsule apart = capsule_at_gap(check, at, CHECK_DEPTH / 10);
    const lope_capsule sunk = capsule_at_gap(check, at, -CHECK_DEPTH);
    lope_hit hit;
    if (check_overlap(check, &check->def.query, &apart, &hit) && !(hit.depth <= 0)) {
        note_fault(check, LOPE_FAULT_PHANTOM, "overlap",
                   "a capsule a centimetre from the box overlaps something");
    }
    if (check_overlap(check, &check->def.query, &sunk, &hit)) {
        judge_overlap(check, "overlap", at, &hit);
    } else {
        note_fault(check, LOPE_FAULT_MISSED, "overlap",
                   "a capsule that is sunk into the box overlaps nothing");
    }
    for (int way = -1; way <= 1; way += 2) {
        if (check_sweep(check, &check->def.query, &sunk, move_toward_box(check, at, way * CHECK_DEPTH),
                        &hit) &&
            hit.fraction == 0 && hit.depth != 0) {
            judge_overlap(check, "sweep", at, &hit);
        } else if (!check->collision.gather) {
            note_fault(check, LOPE_FAULT_START_OVERLAP, "sweep",
                       "a starting overlap was missed; it must give a fraction of 0 and a depth, whichever "
                       "way the move goes");
        }
    }
}

static lope_vec3 ray_start(const host_check *check, const check_approach *at)
{
    return advanced(at->point, at->normal, CHECK_GAP * check->metre);
}

static void check_host_rays(host_check *check, const check_approach *at)
{
    lope_hit hit;
    if (check_ray(check, &check->def.query, ray_start(check, at), move_toward_box(check, at, CHECK_MOVE),
                  &hit)) {
        judge_stop(check, "ray", at, &hit);
    } else {
        note_fault(check, LOPE_FAULT_MISSED, "ray", "a ray passed into the box");
    }
    if (check_ray(check, &check->def.query, ray_start(check, at), move_toward_box(check, at, 0.9 * CHECK_GAP),
                  &hit)) {
        note_fault(check, LOPE_FAULT_PHANTOM, "ray", "a ray that ends short of the box hit something");
    }
}

/* The name of the first callback that finds the box, or NULL. */
static const char *callback_that_finds(const host_check *check, const check_approach *at,
                                       const lope_query *query, lope_hit *hit)
{
    const lope_capsule apart = capsule_at_gap(check, at, CHECK_GAP);
    const lope_capsule sunk = capsule_at_gap(check, at, -CHECK_DEPTH);
    const lope_vec3 move = move_toward_box(check, at, CHECK_MOVE);
    if (check_sweep(check, query, &apart, move, hit)) {
        return "sweep";
    }
    if (check_overlap(check, query, &sunk, hit)) {
        return "overlap";
    }
    return check_ray(check, query, ray_start(check, at), move, hit) ? "ray" : NULL;
}

static void check_host_filters(host_check *check, const check_approach *at, lope_surface surface)
{
    const lope_query *query = &check->def.query;
    lope_hit hit;
    const char *callback = callback_that_finds(
        check, at, &(lope_query){.tick = query->tick, .character = query->character}, &hit);
    if (callback) {
        note_fault(check, LOPE_FAULT_FILTER, callback, "a query with a mask of 0 found the box");
    }
    callback = callback_that_finds(
        check, at,
        &(lope_query){query->tick, surface.body, query->mask, query->character, 0, LOPE_BODIES_ALL}, &hit);
    if (callback && surface.body != 0) {
        note_fault(check, LOPE_FAULT_FILTER, callback, "a query found its ignored_body");
    }
    const lope_collision *c = &check->collision;
    lope_body_state state = {0};
    if ((surface.flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC)) &&
        !(surface.body != 0 && c->body && c->body(c->user, query->tick, surface.body, &state) &&
          fabs(quat_dot(state.pose.rotation, state.pose.rotation) - 1) < CHECK_TOLERANCE)) {
        note_fault(check, LOPE_FAULT_BODY, "body",
                   "a moving or dynamic surface needs an id for which `body` gives a pose, with a rotation "
                   "of length 1");
    }
}

static void gather_more_widely(void *user, const lope_query *query, const lope_box *box,
                               lope_gatherer *gatherer)
{
    const host_check *check = user;
    const lope_box wider = box_widened(box_swept(*box, vec3(check->metre, check->metre, check->metre)),
                                       CHECK_MOST_SIDE * check->metre);
    check->collision.gather(check->collision.user, query, &wider, gatherer);
}

static void check_gather_is_steady(host_check *check, const check_approach *at)
{
    lope_collision wide = check->collision;
    wide.user = check;
    wide.gather = gather_more_widely;
    const lope_capsule apart = capsule_at_gap(check, at, CHECK_GAP);
    const lope_vec3 move = move_toward_box(check, at, CHECK_MOVE);
    lope_hit usual = {0};
    lope_hit other = {0};
    const bool is_found = lope_collision_sweep(&check->collision, &check->def.query, &apart, move, &usual);
    if (lope_collision_sweep(&wide, &check->def.query, &apart, move, &other) != is_found ||
        usual.fraction != other.fraction || !is_same_vector(usual.point, other.point) ||
        !is_same_vector(usual.normal, other.normal)) {
        note_fault(check, LOPE_FAULT_UNSTEADY, "gather",
                   "a larger box changed a hit; hand over every shape that touches the box, with a pose and "
                   "numbers that do not depend on it");
    }
}

/* The axis with this number, modulo 3, and negated from 3 on. */
static lope_vec3 box_side(size_t number)
{
    const double sign = number < 3 ? 1 : -1;
    return vec3(number % 3 == 0 ? sign : 0, number % 3 == 1 ? sign : 0, number % 3 == 2 ? sign : 0);
}

/* At a face if the sides are the same, and otherwise at their edge. Nothing is central or square, so that
 * swapped axes and ends show. */
static check_approach approach_to_box(const lope_box *box, size_t first, size_t second)
{
    const lope_vec3 askew = {0.23, -0.17, 0.31};
    const lope_vec3 a = box_side(first);
    const lope_vec3 b = box_side(second);
    const lope_vec3 along = in_plane(in_plane(askew, a), b);
    const lope_vec3 shares = plus(first == second ? a : plus(a, b), along);
    const lope_vec3 half = scaled(minus(box->max, box->min), 0.5);
    const lope_vec3 normal = normalized(advanced(scaled(a, 0.8), b, 0.6));
    return (check_approach){
        plus(between(box->min, box->max, 0.5), vec3(shares.x * half.x, shares.y * half.y, shares.z * half.z)),
        normal,
        {a, b},
        normalized(plus(normal, askew))};
}

static void check_every_side(host_check *check)
{
    for (size_t side = 0; side < 6; side++) {
        const check_approach face = approach_to_box(&check->def.box, side, side);
        const check_approach edge = approach_to_box(&check->def.box, side, (side + 1) % 6);
        check_host_sweeps(check, &face);
        check_host_overlaps(check, &face);
        check_host_rays(check, &face);
        check_host_sweeps(check, &edge);
        if (check->collision.gather) {
            check_gather_is_steady(check, &face);
        }
    }
}

/* Whether the box shows at a multiple of its size and place. */
static bool is_box_found_scaled(const host_check *check, double factor)
{
    host_check other = *check;
    other.def.box = (lope_box){scaled(check->def.box.min, factor), scaled(check->def.box.max, factor)};
    other.metre *= factor;
    other.collision.units_per_metre = clamped(other.metre, 1e-3, 1e4);
    if (!is_within(other.def.box.max, LOPE_MAX_COORDINATE / 2)) {
        return false;
    }
    const check_approach at = approach_to_box(&other.def.box, 0, 0);
    lope_hit hit;
    return callback_that_finds(&other, &at, &check->def.query, &hit) &&
           fabs(hit.fraction * CHECK_MOVE / CHECK_GAP - 1) < CHECK_RATIO_TOLERANCE;
}

static bool is_box_in_other_unit(const host_check *check)
{
    for (size_t i = 0; i < COUNT_OF(unit_ratios) && !is_box_found_scaled(check, 1); i++) {
        if (is_box_found_scaled(check, unit_ratios[i]) || is_box_found_scaled(check, 1 / unit_ratios[i])) {
            return true;
        }
    }
    return false;
}

static void run_host_check(host_check *check)
{
    if (check->collision.units_per_metre != check->metre) {
        note_fault(check, LOPE_FAULT_UNIT, "collision", "units_per_metre is not the space's unit");
        return;
    }
    /* In another unit, every other answer would be wrong too. */
    if (is_box_in_other_unit(check)) {
        note_fault(check, LOPE_FAULT_UNIT, "sweep",
                   "the box is there in another unit; lope converts nothing, so both must use the space's");
        return;
    }
    check_every_side(check);
    const check_approach at = approach_to_box(&check->def.box, 0, 0);
    lope_hit hit;
    if (callback_that_finds(check, &at, &check->def.query, &hit)) {
        check_host_filters(check, &at, hit.surface);
    }
}

static lope_check_def default_check_def(void)
{
    return (lope_check_def){
        .size = sizeof(lope_check_def), .space = lope_space_unreal(), .query.mask = UINT32_MAX};
}

lope_result lope_check_def_init(lope_check_def *def, size_t size)
{
    const lope_check_def defaults = default_check_def();
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static bool is_good_check_def(const lope_check_def *def)
{
    const lope_host *host = &def->host;
    const lope_vec3 size = minus(def->box.max, def->box.min);
    const double least = CHECK_LEAST_SIDE * def->space.units_per_metre;
    const double most = CHECK_MOST_SIDE * def->space.units_per_metre;
    return lope_check_space(host, &def->space) && lope_check_vector(host, "box.min", def->box.min) &&
           lope_check_range(host, "the box's side along x", size.x, least, most) &&
           lope_check_range(host, "the box's side along y", size.y, least, most) &&
           lope_check_range(host, "the box's side along z", size.z, least, most);
}

lope_result lope_collision_check(const lope_collision *collision, const lope_check_def *def, uint32_t *faults)
{
    host_check check = {.def = default_check_def()};
    if (lope_sized_read(NULL, "def", def, &check.def, sizeof check.def) != LOPE_OK ||
        !is_good_check_def(&check.def) ||
        lope_collision_read(&check.def.host, collision, &check.collision) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    check.metre = check.def.space.units_per_metre;
    run_host_check(&check);
    if (faults) {
        *faults = check.faults;
    }
    return check.faults == 0 ? LOPE_OK : LOPE_ERROR_STATE;
}
