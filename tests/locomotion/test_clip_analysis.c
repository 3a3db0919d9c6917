/* Markers and curves from foot tracks. */
#include "lope/locomotion.h"
#include "support/test.h"
#include "support/vectors.h"

#define SAMPLES 60
#define UP xyz(0, 0, 1)
#define FORWARD xyz(1, 0, 0)

typedef struct clip {
    test_host watcher;
    lope_analysis_def def;
    lope_track_sample samples[SAMPLES];
    lope_curve_sample curves[SAMPLES];
    lope_marker markers[4];
    uint32_t marker_count;
} clip;

/* One stride in a second. A `lift` above 0 keeps each foot up for more than half of it. */
static void sample_stride(clip *c, double lift)
{
    *c = (clip){0};
    assert_ok(lope_analysis_def_init(&c->def, sizeof c->def, NULL));
    c->def.host = test_host_callbacks(&c->watcher);
    for (int i = 0; i < SAMPLES; i++) {
        for (int side = 0; side < 2; side++) {
            const double height = 10 * fmax(0, lift + lope_sine(360.0 * i / SAMPLES + 180 * side));
            c->samples[i].feet[side] = (lope_pose){{0, 20 * side - 10, 13.5 + height}, {0, 0, 0, 1}};
        }
    }
}

static lope_result analyse(clip *c, uint32_t marker_capacity)
{
    return lope_clip_analyse(&c->def, c->samples, SAMPLES, c->curves, c->markers, marker_capacity,
                             &c->marker_count);
}

TEST(each_contact_starts_with_a_marker)
{
    clip c;
    sample_stride(&c, 0);
    assert_ok(analyse(&c, 4));
    assert_int_equal(c.marker_count, 2);
    assert_string_equal(c.markers[0].name, "right");
    assert_near(c.markers[0].time, 0, 1e-9);
    assert_string_equal(c.markers[1].name, "left");
    assert_near(c.markers[1].time, 31.0 / SAMPLES, 1e-9);
}

TEST(foot_position_names_the_latest_foot_down_or_the_next_to_land)
{
    clip c;
    sample_stride(&c, 0);
    assert_ok(analyse(&c, 4));
    assert_near(c.curves[0].foot_position, 1, 0);
    assert_near(c.curves[28].foot_position, 1, 0);
    assert_near(c.curves[31].foot_position, -1, 0);
    sample_stride(&c, 0.7);
    assert_ok(analyse(&c, 4));
    assert_near(c.curves[30].foot_position, -0.2, 0);
    assert_near(c.curves[59].foot_position, 0.2, 0);
    c.def.loops = false;
    assert_ok(analyse(&c, 4));
    assert_near(c.curves[59].foot_position, 0, 0);
    assert_near(c.curves[0].foot_lock[LOPE_SIDE_LEFT], 0, 0);
}

TEST(foot_lock_holds_through_a_contact_and_then_falls)
{
    clip c;
    sample_stride(&c, 0);
    assert_ok(analyse(&c, 4));
    assert_near(c.curves[59].foot_lock[LOPE_SIDE_LEFT], 1, 0);
    assert_near(c.curves[2].foot_lock[LOPE_SIDE_LEFT], 0.5, 1e-9);
    assert_near(c.curves[5].foot_lock[LOPE_SIDE_LEFT], 0, 1e-9);
    assert_near(c.curves[31].foot_lock[LOPE_SIDE_LEFT], 1, 0);
}

TEST(the_root_gives_a_yaw_speed_and_feet_in_body_space)
{
    clip c;
    sample_stride(&c, 0);
    for (int i = 0; i < SAMPLES; i++) {
        c.samples[i].root_yaw = i <= 45 ? 4 * i : 4 * i - 360;
    }
    c.samples[45].root_position = xyz(5, 0, 0);
    assert_ok(analyse(&c, 4));
    for (int i = 0; i < SAMPLES; i++) {
        assert_near(c.curves[i].rotation_yaw_speed, 240, 1e-9);
    }
    assert_vector_near(c.curves[45].ik_feet[LOPE_SIDE_LEFT].position, xyz(5, 10, 13.5), 1e-9);
    assert_near(fabs(c.curves[45].ik_feet[LOPE_SIDE_LEFT].rotation.z), 1, 1e-9);
}

TEST(bad_tracks_are_refused_by_name)
{
    clip c;
    sample_stride(&c, 0);
    assert_refused(&c.watcher, analyse(&c, 1), LOPE_ERROR_FULL, "marker_capacity");
    assert_int_equal(c.marker_count, 2);
    c.samples[7].feet[1].position.z = NAN;
    assert_refused(&c.watcher, analyse(&c, 4), LOPE_ERROR_ARGUMENT, "samples[7].feet");
    c.def.sample_rate = 0;
    assert_refused(&c.watcher, analyse(&c, 4), LOPE_ERROR_ARGUMENT, "sample_rate");
    assert_null(c.markers[0].name);
}

enum {
    CAPTURED = 480,
    STRIDES = 4
};

typedef struct gait {
    double speed, stance_share;
    bool is_in_place;
} gait;

/* Four strides at 120 Hz, with jitter, on a floor that drifts by 5 cm. A swing begins and ends low and fast.
 */
static void capture(const gait *g, lope_track_sample *samples)
{
    uint64_t seed = 1;
    for (int i = 0; i < CAPTURED; i++) {
        const double time = i / 120.0;
        const double behind = g->is_in_place ? g->speed * time : 0;
        samples[i] = (lope_track_sample){.root_position = {g->speed * time - behind, 0, 0}};
        for (int side = 0; side < 2; side++) {
            const double phase = time + 0.75 + 0.5 * side;
            const double swing = fmax(phase - floor(phase) - g->stance_share, 0) / (1 - g->stance_share);
            const double x = g->speed * (floor(phase) + swing * swing * (3 - 2 * swing) - 0.75 - 0.5 * side +
                                         g->stance_share / 2) -
                             behind;
            const lope_vec3 ankle = {x, 20 * side - 10,
                                     9 + 5 * time / STRIDES + 14 * pow(lope_sine(180 * swing), 2)};
            samples[i].feet[side] = (lope_pose){plus(ankle, random_vector(&seed, -0.05, 0.05)), NO_ROTATION};
        }
    }
}

TEST(every_footfall_of_a_raw_capture_is_found_and_no_planted_ankle_travels)
{
    static lope_track_sample samples[CAPTURED];
    static lope_curve_sample curves[CAPTURED];
    const gait gaits[] = {{130, 0.6, false}, {130, 0.6, true}, {400, 0.2, false}, {400, 0.2, true}};
    for (const gait *g = gaits; g < gaits + COUNT_OF(gaits); g++) {
        capture(g, samples);
        lope_analysis_def def;
        lope_marker markers[16];
        uint32_t count;
        assert_ok(lope_analysis_def_init(&def, sizeof def, NULL));
        def.sample_rate = 120;
        def.loops = false;
        assert_ok(lope_clip_analyse(&def, samples, CAPTURED, curves, markers, 16, &count));
        assert_int_equal(count, 2 * STRIDES);
        assert_near(curves[0].ground_speed, g->speed, 2);
        for (uint32_t i = 0; i < count; i++) {
            assert_near(markers[i].time, 0.25 + 0.5 * i, 0.02);
            const int first = (int)round(markers[i].time * 120);
            int last = first;
            while (last + 1 < CAPTURED && curves[last + 1].foot_lock[i % 2] == 1) {
                last++;
            }
            const double travel =
                samples[last].feet[i % 2].position.x - samples[first].feet[i % 2].position.x;
            assert_near(travel + g->is_in_place * g->speed * (last - first) / 120, 0, 0.5);
            assert_near(curves[first - 6].time_to_contact[i % 2], 0.05, 1e-9);
            assert_near(curves[first - 6].contact_offset[i % 2].x, g->speed * g->stance_share / 2, 6);
        }
        assert_near(curves[200].descent_time[0], (1 - g->stance_share) / 2, 0.02);
    }
}

TEST(a_clip_without_a_contact_says_so)
{
    clip c;
    sample_stride(&c, 0);
    for (int i = 0; i < SAMPLES; i++) {
        c.samples[i].root_position.x = c.samples[i].feet[0].position.x = c.samples[i].feet[1].position.x =
            5 * i;
    }
    assert_refused(&c.watcher, analyse(&c, 4), LOPE_ERROR_NOT_FOUND, "no foot");
    assert_int_equal(c.watcher.live_blocks, 0);
}

TEST(a_limb_reaches_what_it_can_and_keeps_its_bend)
{
    uint64_t seed = 2;
    for (uint32_t i = 0; i < seed_count(300); i++) {
        const lope_vec3 upper = times(random_direction(&seed), 45);
        const lope_vec3 lower = times(i % 5 ? random_direction(&seed) : direction_of(upper), 40);
        const lope_limb limb = {UP, plus(UP, upper), plus(UP, plus(upper, lower))};
        const lope_vec3 way =
            i % 7 ? times(random_direction(&seed), random_between(&seed, 6, 100)) : plus(upper, lower);
        lope_quat turns[2];
        assert_ok(lope_limb_reach(NULL, &limb, plus(UP, way), FORWARD, turns));
        const lope_vec3 end = plus(turned(turns[0], upper), turned(turns[1], turned(turns[0], lower)));
        assert_vector_near(end, times(direction_of(way), fmin(size_of(way), 85)), 1e-5);
        assert_true(i % 7 || apart(turned(turns[0], upper), upper) < 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_contact_starts_with_a_marker),
        cmocka_unit_test(foot_position_names_the_latest_foot_down_or_the_next_to_land),
        cmocka_unit_test(foot_lock_holds_through_a_contact_and_then_falls),
        cmocka_unit_test(the_root_gives_a_yaw_speed_and_feet_in_body_space),
        cmocka_unit_test(bad_tracks_are_refused_by_name),
        cmocka_unit_test(every_footfall_of_a_raw_capture_is_found_and_no_planted_ankle_travels),
        cmocka_unit_test(a_clip_without_a_contact_says_so),
        cmocka_unit_test(a_limb_reaches_what_it_can_and_keeps_its_bend),
    };
    return RUN_TESTS(tests);
}
