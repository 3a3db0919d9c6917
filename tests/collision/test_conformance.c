/* A host at either depth, made of a scene, that gets one chosen thing wrong. */
#include "lope/scene.h"
#include "support/vectors.h"

#include <string.h>

typedef enum slip {
    SLIP_NONE,
    SLIP_FLIPPED_NORMAL,
    SLIP_LONG_NORMAL,
    SLIP_FACE_AS_NORMAL,
    SLIP_NO_FACE_NORMAL,
    SLIP_DISTANCE,
    SLIP_MARGIN,
    SLIP_CENTRE_AS_POINT,
    SLIP_NO_START_OVERLAP,
    SLIP_NEGATIVE_DEPTH,
    SLIP_DEPTH_IN_METRES,
    SLIP_NO_MASK,
    SLIP_NO_IGNORING,
    SLIP_NO_BODY,
    SLIP_NO_RAYS,
    SLIP_ENDLESS_RAYS,
    SLIP_NO_SWEEPS,
    SLIP_ENDLESS_SWEEPS,
    SLIP_NO_OVERLAPS,
    SLIP_DEPTH_WHEN_FREE,
    SLIP_POINT_IN_METRES,
    SLIP_OVERLAPS_WITHOUT_MASK,
    SLIP_RAYS_WITHOUT_MASK,
    SLIP_BOX_IN_METRES,
    SLIP_SHAPE_FOLLOWS_BOX,
    SLIP_NAN
} slip;

static const lope_box known_box = {{500, -300, 100}, {700, 0, 250}};
static slip made;
static test_host watcher;

static lope_query with_mask_lost_by(slip culprit, lope_query query)
{
    query.mask = made == culprit ? 1 : query.mask;
    return query;
}

static lope_query query_as_heard(const lope_query *query)
{
    lope_query heard = with_mask_lost_by(SLIP_NO_MASK, *query);
    heard.ignored_body = made == SLIP_NO_IGNORING ? 0 : heard.ignored_body;
    return heard;
}

static bool spoil(bool is_found, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    hit->normal = made == SLIP_FACE_AS_NORMAL ? hit->face_normal : hit->normal;
    hit->normal = times(hit->normal, made == SLIP_FLIPPED_NORMAL ? -1 : made == SLIP_LONG_NORMAL ? 2 : 1);
    hit->face_normal = made == SLIP_NO_FACE_NORMAL ? NOTHING : hit->face_normal;
    hit->point = made == SLIP_CENTRE_AS_POINT ? plus(from, times(move, hit->fraction)) : hit->point;
    hit->point = times(hit->point, made == SLIP_POINT_IN_METRES ? 0.01 : 1);
    hit->fraction *= made == SLIP_DISTANCE ? size_of(move) : made == SLIP_MARGIN ? 0.95 : 1;
    hit->fraction = made == SLIP_NAN && hit->fraction > 0 ? NAN : hit->fraction;
    hit->depth *= made == SLIP_NEGATIVE_DEPTH ? -1 : made == SLIP_DEPTH_IN_METRES ? 0.01 : 1;
    hit->depth = made == SLIP_DEPTH_WHEN_FREE && hit->fraction > 0 ? 1 : hit->depth;
    hit->surface.flags = made == SLIP_NO_BODY ? LOPE_SURFACE_MOVING : 0;
    return is_found;
}

static bool sweep(void *user, const lope_query *query, const lope_capsule *capsule, lope_vec3 move,
                  lope_hit *hit)
{
    const lope_query heard = query_as_heard(query);
    const double stretch = made == SLIP_ENDLESS_SWEEPS ? 10 : 1;
    const bool is_found = lope_collision_sweep(user, &heard, capsule, times(move, stretch), hit) &&
                          !(made == SLIP_NO_SWEEPS && hit->depth == 0);
    hit->fraction *= stretch;
    return spoil(is_found && !(made == SLIP_NO_START_OVERLAP && hit->depth > 0), capsule->a, move, hit);
}

static uint32_t overlap(void *user, const lope_query *query, const lope_capsule *capsule, lope_hit *hits,
                        uint32_t capacity)
{
    const lope_query heard = with_mask_lost_by(SLIP_OVERLAPS_WITHOUT_MASK, *query);
    const bool is_found = lope_collision_overlap(user, &heard, capsule, hits, capacity) > 0;
    return spoil(is_found && made != SLIP_NO_OVERLAPS, capsule->a, NOTHING, hits);
}

static bool ray(void *user, const lope_query *query, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    const lope_query heard = with_mask_lost_by(SLIP_RAYS_WITHOUT_MASK, *query);
    const double stretch = made == SLIP_ENDLESS_RAYS ? 10 : 1;
    const bool is_found =
        made != SLIP_NO_RAYS && lope_collision_ray(user, &heard, from, times(move, stretch), hit);
    hit->fraction *= stretch;
    return spoil(is_found, from, move, hit);
}

static void gather(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    (void)user;
    const lope_query heard = query_as_heard(query);
    const double drift = made == SLIP_SHAPE_FOLLOWS_BOX ? 1e-5 * (box->max.x - box->min.x) : 0;
    const double unit = made == SLIP_BOX_IN_METRES ? 0.01 : 1;
    const lope_pose pose = {times(xyz(600 + drift, -150, 175), unit), NO_ROTATION};
    if (heard.mask != 0 && heard.ignored_body != 7) {
        lope_gatherer_add_box(gatherer, &(lope_surface){7, 0, 0}, &pose, times(xyz(100, 150, 75), unit));
    }
}

static lope_check_def watched_def(void)
{
    watcher = (test_host){0};
    lope_check_def def;
    assert_ok(lope_check_def_init(&def, sizeof def));
    def.host = test_host_callbacks(&watcher);
    def.box = known_box;
    return def;
}

static lope_collision geometry_host(void)
{
    return (lope_collision){.size = sizeof(lope_collision), .units_per_metre = 100, .gather = gather};
}

static void expect_faults(const lope_collision *host, slip chosen, uint32_t wanted, const char *word)
{
    const lope_check_def def = watched_def();
    uint32_t faults = UINT32_MAX;
    made = chosen;
    const lope_result result = lope_collision_check(host, &def, &faults);
    assert_int_equal(faults, wanted);
    assert_int_equal(result, wanted ? LOPE_ERROR_STATE : LOPE_OK);
    assert_int_equal(watcher.messages, wanted != 0);
    assert_non_null(strstr(watcher.message, word));
}

TEST(each_slip_of_a_query_host_is_named)
{
    lope_scene *scene = NULL;
    assert_ok(lope_scene_create(NULL, &scene));
    lope_body_def body;
    assert_ok(lope_body_def_init(&body, sizeof body));
    body.id = 7;
    assert_ok(lope_scene_add_box(scene, &body, &known_box));
    lope_collision truth = *lope_scene_collision(scene);
    const lope_collision host = {.size = sizeof host,
                                 .units_per_metre = 100,
                                 .user = &truth,
                                 .sweep = sweep,
                                 .overlap = overlap,
                                 .ray = ray};
    expect_faults(&truth, SLIP_NONE, 0, "");
    expect_faults(&host, SLIP_NONE, 0, "");
    expect_faults(&host, SLIP_FLIPPED_NORMAL, LOPE_FAULT_FLIPPED_NORMAL, "flipped");
    expect_faults(&host, SLIP_LONG_NORMAL, LOPE_FAULT_NORMAL, "length 1");
    expect_faults(&host, SLIP_FACE_AS_NORMAL, LOPE_FAULT_NORMAL, "edge");
    expect_faults(&host, SLIP_NO_FACE_NORMAL, LOPE_FAULT_FACE_NORMAL, "face_normal");
    expect_faults(&host, SLIP_DISTANCE, LOPE_FAULT_FRACTION, "distance");
    expect_faults(&host, SLIP_MARGIN, LOPE_FAULT_FRACTION, "margin");
    expect_faults(&host, SLIP_NAN, LOPE_FAULT_FRACTION, "sweep");
    expect_faults(&host, SLIP_CENTRE_AS_POINT, LOPE_FAULT_POINT, "point");
    expect_faults(&host, SLIP_NO_START_OVERLAP, LOPE_FAULT_START_OVERLAP, "starting overlap");
    expect_faults(&host, SLIP_NEGATIVE_DEPTH, LOPE_FAULT_DEPTH, "positive");
    expect_faults(&host, SLIP_DEPTH_IN_METRES, LOPE_FAULT_UNIT, "unit");
    expect_faults(&host, SLIP_NO_MASK, LOPE_FAULT_FILTER, "mask");
    expect_faults(&host, SLIP_NO_IGNORING, LOPE_FAULT_FILTER, "ignored_body");
    expect_faults(&host, SLIP_NO_BODY, LOPE_FAULT_BODY, "body");
    expect_faults(&host, SLIP_NO_RAYS, LOPE_FAULT_MISSED, "ray");
    expect_faults(&host, SLIP_ENDLESS_RAYS, LOPE_FAULT_PHANTOM, "ray");
    expect_faults(&host, SLIP_NO_SWEEPS, LOPE_FAULT_MISSED, "passed into the box");
    expect_faults(&host, SLIP_ENDLESS_SWEEPS, LOPE_FAULT_PHANTOM, "never reaches the box");
    expect_faults(&host, SLIP_NO_OVERLAPS, LOPE_FAULT_MISSED, "overlaps nothing");
    expect_faults(&host, SLIP_DEPTH_WHEN_FREE, LOPE_FAULT_DEPTH, "starts free");
    expect_faults(&host, SLIP_POINT_IN_METRES, LOPE_FAULT_UNIT, "point is in the wrong unit");
    expect_faults(&host, SLIP_OVERLAPS_WITHOUT_MASK, LOPE_FAULT_FILTER, "overlap");
    expect_faults(&host, SLIP_RAYS_WITHOUT_MASK, LOPE_FAULT_FILTER, "ray");
    lope_scene_destroy(scene);
}

TEST(each_slip_of_a_geometry_host_is_named)
{
    lope_collision host = geometry_host();
    expect_faults(&host, SLIP_NONE, 0, "");
    expect_faults(&host, SLIP_BOX_IN_METRES, LOPE_FAULT_UNIT, "another unit");
    expect_faults(&host, SLIP_SHAPE_FOLLOWS_BOX, LOPE_FAULT_UNSTEADY, "larger box");
    expect_faults(&host, SLIP_NO_MASK, LOPE_FAULT_FILTER, "gather");
    host.units_per_metre = 1;
    expect_faults(&host, SLIP_NONE, LOPE_FAULT_UNIT, "units_per_metre");
}

TEST(a_check_without_a_host_or_a_fit_box_is_refused)
{
    const lope_collision host = geometry_host();
    lope_check_def def = watched_def();
    assert_refused(&watcher, lope_collision_check(NULL, &def, NULL), LOPE_ERROR_ARGUMENT, "collision");
    def.box.max.y = def.box.min.y + 2;
    assert_refused(&watcher, lope_collision_check(&host, &def, NULL), LOPE_ERROR_ARGUMENT, "side along y");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_slip_of_a_query_host_is_named),
        cmocka_unit_test(each_slip_of_a_geometry_host_is_named),
        cmocka_unit_test(a_check_without_a_host_or_a_fit_box_is_refused),
    };
    return RUN_TESTS(tests);
}
