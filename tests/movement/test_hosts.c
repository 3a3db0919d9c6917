/* Small hosts at both depths, and hosts that lie. */
#include "support/shapes.h"
#include "support/stage.h"

static void plug_in(const lope_collision *collision)
{
    lope_world_def def = stage_world_def();
    def.collision = collision;
    stage_replace_world(&def);
}

/* A room of two half spaces: the floor at z = 0, and a wall at x = 400. */
typedef struct plane {
    lope_vec3 normal;
    double offset;
} plane;

static const plane room[] = {{{0, 0, 1}, 0}, {{-1, 0, 0}, -400}};

static bool meet_plane(const plane *p, const lope_capsule *capsule, lope_vec3 move, lope_hit *hit)
{
    const lope_vec3 end =
        inner(p->normal, capsule->a) <= inner(p->normal, capsule->b) ? capsule->a : capsule->b;
    const double gap = inner(p->normal, end) - p->offset - capsule->radius;
    const double approach = -inner(p->normal, move);
    if (gap >= 0 && approach <= gap) {
        return false;
    }
    const double fraction = gap < 0 ? 0 : gap / approach;
    const lope_vec3 there = plus(end, times(move, fraction));
    const lope_vec3 point = minus(there, times(p->normal, inner(p->normal, there) - p->offset));
    *hit = (lope_hit){fraction, fmax(-gap, 0), point, p->normal, p->normal, {0}};
    return true;
}

static bool sweep_room(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move,
                       lope_hit *hit)
{
    (void)user;
    (void)query;
    bool is_hit = false;
    for (uint32_t i = 0; i < COUNT_OF(room); i++) {
        lope_hit found;
        if (meet_plane(&room[i], capsule, move, &found) && (!is_hit || found.fraction < hit->fraction)) {
            *hit = found;
            is_hit = true;
        }
    }
    return is_hit;
}

static uint32_t overlap_room(void *user, const lope_query *query, const lope_capsule *capsule, lope_hit *hits,
                             uint32_t capacity)
{
    (void)user;
    (void)query;
    uint32_t count = 0;
    for (uint32_t i = 0; i < COUNT_OF(room) && count < capacity; i++) {
        count += meet_plane(&room[i], capsule, NOTHING, &hits[count]);
    }
    return count;
}

static bool ray_room(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    return sweep_room(user, query, &(lope_capsule){from, from, 0}, move, hit);
}

static lope_collision room_collision(void)
{
    lope_collision collision;
    assert_ok(lope_collision_init(&collision, sizeof collision));
    collision.sweep = sweep_room;
    collision.overlap = overlap_room;
    collision.ray = ray_room;
    return collision;
}

static void check_a_walk_in_the_room(const lope_collision *collision)
{
    plug_in(collision);
    spawn(xyz(0, 0, -5));
    run_ticks(1);
    assert_stands_at(0);
    tap_jump();
    assert_int_equal(run_until(LOPE_EVENT_LANDED), 52);
    hold(xyz(1, 1, 0));
    run_seconds(3);
    assert_stands_at(0);
    assert_between(feet().x, 365, 366);
    assert_between(feet().y, 1300, 1800);
}

static lope_collision scenes_own;

static void gather_for_odd_ids(void *user, const lope_query *query, const lope_box *box,
                               lope_gatherer *gatherer)
{
    if (query->character % 2 == 1) {
        scenes_own.gather(user, query, box, gatherer);
    }
}

TEST(a_host_can_filter_by_who_asks)
{
    lope_collision choosy = scenes_own = *lope_scene_collision(stage.scene);
    choosy.gather = gather_for_odd_ids;
    plug_in(&choosy);
    spawn_on_floor();
    const lope_character *second = spawn_other(xyz(500, 0, HOVER));
    run_seconds(1);
    assert_stands_at(0);
    assert_true(lope_character_position(second).z < -400);
    assert_int_equal(lope_character_query(second).character, 2);
}

TEST(a_character_walks_on_a_host_that_answers_queries)
{
    const lope_collision collision = room_collision();
    check_a_walk_in_the_room(&collision);
}

TEST(a_character_walks_on_a_host_that_hands_over_geometry)
{
    test_shape shapes[] = {triangle_shape(xyz(-5000, -5000, 0), xyz(5000, -5000, 0), xyz(0, 9000, 0)),
                           box_shape(xyz(500, 0, 0), NO_ROTATION, xyz(100, 3000, 500))};
    const lope_collision collision = list_collision(&(shape_list){shapes, COUNT_OF(shapes)});
    check_a_walk_in_the_room(&collision);
}

TEST(a_world_without_a_host_is_empty_space)
{
    plug_in(NULL);
    spawn(NOTHING);
    run_seconds(1);
    assert_near(feet().z, -GRAVITY / 2, 1e-6);
}

TEST(a_host_with_only_some_of_the_queries_is_refused)
{
    lope_collision collision = room_collision();
    collision.overlap = NULL;
    lope_world_def def = stage_world_def();
    def.collision = &collision;
    lope_world *world = NULL;
    assert_refused(&stage.watcher, lope_world_create(&def, &world), LOPE_ERROR_ARGUMENT, "overlap");
}

typedef struct liar {
    uint64_t seed;
    double share; /* Of its numbers that are lies. */
} liar;

static bool lies(liar *l)
{
    return random_between(&l->seed, 0, 1) < l->share;
}

static double told(liar *l, double truth)
{
    static const double nonsense[] = {NAN, INFINITY, -INFINITY, 0, -1, 2, 1e300, -1e300, 1e-310, 1e11, 0.5};
    return lies(l) ? nonsense[(int)random_between(&l->seed, 0, COUNT_OF(nonsense))] : truth;
}

static lope_vec3 told_vector(liar *l, lope_vec3 truth)
{
    const double x = told(l, truth.x);
    const double y = told(l, truth.y);
    const double z = told(l, truth.z);
    return lies(l) ? NOTHING : xyz(x, y, z);
}

static bool retell(liar *l, bool is_hit, lope_hit *hit)
{
    if (!is_hit) {
        *hit = (lope_hit){.normal = UP};
    }
    hit->fraction = told(l, hit->fraction);
    hit->depth = told(l, hit->depth);
    hit->point = told_vector(l, hit->point);
    hit->normal = told_vector(l, hit->normal);
    hit->face_normal = told_vector(l, hit->face_normal);
    hit->surface.body = lies(l) ? 0 : 1;
    hit->surface.material = lies(l) ? UINT32_MAX : 0;
    hit->surface.flags = lies(l) ? (uint32_t)random_between(&l->seed, 0, UINT32_MAX) : LOPE_SURFACE_MOVING;
    return is_hit != lies(l);
}

static bool sweep_lying(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move,
                        lope_hit *hit)
{
    assert_true(isfinite(size_of(capsule->a) + size_of(capsule->b) + size_of(move) + capsule->radius));
    return retell(user, sweep_room(NULL, query, capsule, move, hit), hit);
}

static uint32_t overlap_lying(void *user, const lope_query *query, const lope_capsule *capsule,
                              lope_hit *hits, uint32_t capacity)
{
    const uint32_t count = overlap_room(NULL, query, capsule, hits, capacity);
    for (uint32_t i = 0; i < capacity; i++) {
        retell(user, i < count, &hits[i]);
    }
    return lies(user) ? UINT32_MAX : count;
}

static bool ray_lying(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    return retell(user, ray_room(NULL, query, from, move, hit), hit);
}

static bool body_lying(void *user, uint64_t tick, uint64_t body, lope_body_state *state)
{
    (void)tick;
    (void)body;
    state->pose.position = told_vector(user, NOTHING);
    const lope_vec3 axis = told_vector(user, NOTHING);
    state->pose.rotation = (lope_quat){axis.x, axis.y, axis.z, told(user, 1)};
    state->velocity = told_vector(user, NOTHING);
    state->angular_velocity = told_vector(user, NOTHING);
    state->mass = told(user, 10);
    state->teleported = lies(user);
    return !lies(user);
}

static bool water_lying(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, lope_water *water)
{
    (void)tick;
    (void)up;
    water->depth = told(user, 100);
    water->fluid_friction = told(user, water->fluid_friction);
    water->terminal_velocity = told(user, water->terminal_velocity);
    return (point.y > 100) != lies(user);
}

static bool navigation_lying(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, double reach,
                             lope_hit *ground)
{
    (void)tick;
    (void)reach;
    *ground = (lope_hit){.point = {point.x, point.y, 0}, .normal = up};
    return retell(user, true, ground);
}

static void gather_lying(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    (void)query;
    (void)box;
    const lope_surface surface = {1, 0, lies(user) ? UINT32_MAX : LOPE_SURFACE_MOVING};
    lope_pose pose = {told_vector(user, xyz(0, 0, -50)), NO_ROTATION};
    pose.rotation.w = told(user, 1);
    lope_gatherer_add_box(gatherer, &surface, &pose, told_vector(user, xyz(900, 900, 50)));
    float corners[9] = {200, -500, 0, 200, 500, 0, 200, 0, 900};
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        const double value = told(user, corners[i]);
        corners[i] = fabs(value) > 1e38 ? 3e38F : (float)value;
    }
    lope_gatherer_add_triangles(gatherer, &surface, &pose, corners, 1);
    lope_capsule post = {told_vector(user, xyz(0, 90, 0)), {0, 90, 200}, 0};
    post.radius = told(user, 20);
    lope_gatherer_add_capsule(gatherer, &surface, &post);
}

static void assert_state_is_sound(void)
{
    const lope_drawn drawn = lope_character_drawn(stage.hero, 0.5);
    assert_between(size_of(feet()), 0, 2 * LOPE_MAX_COORDINATE);
    assert_true(isfinite(speed() + yaw() + size_of(drawn.eye) + lope_pawn_view_yaw(stage.pawn)));
    for (uint32_t type = 0; type < EVENT_TYPES; type++) {
        const lope_event *event = &stage.last_events[type];
        assert_true(isfinite(size_of(event->point) + size_of(event->vector) + event->speed));
    }
    /* Restoring checks every field that the getters do not show. */
    uint8_t snapshot[LOPE_MAX_SNAPSHOT_BYTES];
    size_t size = 0;
    assert_ok(lope_character_save(stage.hero, snapshot, sizeof snapshot, &size));
    assert_ok(lope_character_restore(stage.hero, snapshot, size));
}

static void live_with(lope_collision collision)
{
    for (uint32_t round = 0; round < 140; round++) {
        liar l = {round, round % 2 ? 0.02 : 0.2};
        collision.user = &l;
        collision.body = body_lying;
        collision.water = water_lying;
        collision.navigation = navigation_lying;
        plug_in(&collision);
        stage.settings.trigger_mask = round % 3;
        stage.settings.turn_view_with_base = true;
        stage.settings.nav_sweeps = stage.settings.nav_follows_geometry = round % 4 < 2;
        spawn_in((lope_mode)(round % LOPE_MODE_CUSTOM), xyz(150, 50, HOVER));
        for (uint32_t tick = 0; tick < 40; tick++) {
            hold(random_vector(&l.seed, -0.5, 1));
            set_jump(tick % 16 == 15);
            set_crouch(tick % 10 == 3);
            run_ticks(1);
            assert_state_is_sound();
        }
    }
}

TEST(lying_queries_put_no_nan_in_the_state)
{
    live_with((lope_collision){sizeof(lope_collision), 100, .sweep = sweep_lying, .overlap = overlap_lying,
                               .ray = ray_lying});
}

TEST(lying_geometry_puts_no_nan_in_the_state)
{
    live_with((lope_collision){sizeof(lope_collision), 100, .gather = gather_lying});
}

TEST(the_public_queries_mend_or_drop_a_hosts_bad_answers)
{
    liar l = {1, 0.1};
    const lope_collision c = {sizeof c,        100, &l, .sweep = sweep_lying, .overlap = overlap_lying,
                              .ray = ray_lying};
    const lope_query query = {.mask = 1};
    const lope_capsule in_the_corner = {{380, 0, 10}, {380, 0, 100}, 30};
    const lope_capsule in_the_open = {{0, 0, 50}, {0, 0, 100}, 30};
    uint32_t total = 0;
    for (int round = 0; round < 500; round++) {
        lope_hit hits[6];
        uint32_t count = lope_collision_overlap(&c, &query, &in_the_corner, hits, 4);
        assert_in_range(count, 0, 4);
        assert_true(count < 2 || hits[0].depth >= hits[1].depth);
        count += lope_collision_sweep(&c, &query, &in_the_open, xyz(900, 0, 0), &hits[count]);
        count += lope_collision_ray(&c, &query, in_the_open.a, xyz(0, 0, -90), &hits[count]);
        for (uint32_t i = 0; i < count; i++) {
            assert_between(hits[i].fraction, 0, 1);
            assert_near(size_of(hits[i].normal) * size_of(hits[i].face_normal), 1, 1e-3);
            assert_true(isfinite(hits[i].depth + size_of(hits[i].point)));
        }
        total += count;
    }
    assert_true(total > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_host_can_filter_by_who_asks),
        STAGED(a_character_walks_on_a_host_that_answers_queries),
        STAGED(a_character_walks_on_a_host_that_hands_over_geometry),
        STAGED(a_world_without_a_host_is_empty_space),
        STAGED(a_host_with_only_some_of_the_queries_is_refused),
        STAGED(lying_queries_put_no_nan_in_the_state),
        STAGED(lying_geometry_puts_no_nan_in_the_state),
        STAGED(the_public_queries_mend_or_drop_a_hosts_bad_answers),
    };
    return RUN_TESTS(tests);
}
