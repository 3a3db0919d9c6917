/* Markers and curves from foot tracks. */
#include "lope/locomotion.h"
#include "support/test.h"

#define SAMPLES 60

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
    assert_string_equal(c.markers[0].name, "left");
    assert_near(c.markers[0].time, 0.468, 1.0 / SAMPLES);
    assert_string_equal(c.markers[1].name, "right");
    assert_near(c.markers[1].time, 0.968, 1.0 / SAMPLES);
}

TEST(foot_position_names_the_latest_foot_down_or_the_next_to_land)
{
    clip c;
    sample_stride(&c, 0);
    assert_ok(analyse(&c, 4));
    assert_near(c.curves[0].foot_position, 1, 0);
    assert_near(c.curves[28].foot_position, 1, 0);
    assert_near(c.curves[30].foot_position, -1, 0);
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
    assert_near(c.curves[3].foot_lock[LOPE_SIDE_LEFT], 1, 0);
    assert_near(c.curves[6].foot_lock[LOPE_SIDE_LEFT], 0.5, 1e-9);
    assert_near(c.curves[9].foot_lock[LOPE_SIDE_LEFT], 0, 0);
    assert_near(c.curves[29].foot_lock[LOPE_SIDE_LEFT], 1, 0);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_contact_starts_with_a_marker),
        cmocka_unit_test(foot_position_names_the_latest_foot_down_or_the_next_to_land),
        cmocka_unit_test(foot_lock_holds_through_a_contact_and_then_falls),
        cmocka_unit_test(the_root_gives_a_yaw_speed_and_feet_in_body_space),
        cmocka_unit_test(bad_tracks_are_refused_by_name),
    };
    return RUN_TESTS(tests);
}
