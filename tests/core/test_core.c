#include "support/test.h"

#define RADIANS (3.14159265358979323846 / 180)

TEST(sine_and_cosine_match_the_c_library)
{
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        const double degrees = random_between(&seed, -720, 720);
        assert_near(lope_sine(degrees), sin(degrees * RADIANS), 3e-15);
        assert_near(lope_cosine(degrees), cos(degrees * RADIANS), 3e-15);
    }
}

TEST(right_angles_are_exact)
{
    assert_true(lope_sine(90) == 1 && lope_cosine(90) == 0 && lope_sine(-180) == 0 && lope_cosine(540) == -1);
    assert_true(lope_arctangent(1, 0) == 90 && lope_arctangent(0, -1) == 180 &&
                lope_arctangent(-2, 2) == -45);
    assert_true(lope_arctangent(0, 0) == 0);
}

TEST(arctangent_exponential_and_logarithm_match_the_c_library)
{
    uint64_t seed = 2;
    for (int i = 0; i < 10000; i++) {
        const double x = random_between(&seed, -50, 50);
        const double y = random_between(&seed, -50, 50);
        assert_near(lope_arctangent(y, x), atan2(y, x) / RADIANS, 1e-13);
        assert_near(lope_exponential(x) / exp(x), 1, 1e-15);
        assert_near(lope_logarithm(exp(x)), x, 2e-14);
    }
    assert_true(lope_exponential(-1e9) == 0 && isfinite(lope_exponential(1e9)) &&
                isfinite(lope_logarithm(0)));
}

TEST(a_positive_yaw_turns_toward_the_right_in_either_handedness)
{
    const lope_space unreal = lope_space_unreal();
    const lope_space gltf = lope_space_gltf();
    assert_vector_near(lope_space_direction(&unreal, 90, 0), xyz(0, 1, 0), 0);
    assert_vector_near(lope_space_direction(&gltf, 90, 0), xyz(-1, 0, 0), 0);
    assert_vector_near(lope_space_direction(&gltf, 0, 90), xyz(0, 1, 0), 0);
    assert_near(lope_space_rotation(&unreal, 90).z, sqrt(0.5), 1e-15);
    assert_near(lope_space_rotation(&gltf, 90).y, -sqrt(0.5), 1e-15);
}

TEST(a_curve_is_linear_between_keys_and_flat_beyond)
{
    const lope_curve_key keys[] = {{0, 10}, {2, 20}, {3, 0}};
    const lope_curve curve = {keys, 3};
    assert_near(lope_curve_value(&curve, -1), 10, 0);
    assert_near(lope_curve_value(&curve, 1), 15, 0);
    assert_near(lope_curve_value(&curve, 2.5), 10, 0);
    assert_near(lope_curve_value(&curve, 9), 0, 0);
}

static lope_clock *make_clock(test_host *watcher)
{
    lope_clock_def def;
    assert_ok(lope_clock_def_init(&def, sizeof def));
    def.host = test_host_callbacks(watcher);
    lope_clock *clock = NULL;
    assert_ok(lope_clock_create(&def, &clock));
    return clock;
}

TEST(the_clock_runs_sixty_ticks_a_second_at_any_frame_rate)
{
    const int rates[] = {24, 60, 144, 1000};
    for (size_t i = 0; i < 4; i++) {
        test_host watcher = {0};
        lope_clock *clock = make_clock(&watcher);
        uint32_t total = 0;
        for (int frame = 0; frame < rates[i]; frame++) {
            uint32_t ticks;
            assert_ok(lope_clock_advance(clock, 1.0 / rates[i], &ticks));
            total += ticks;
        }
        assert_int_equal(total, 60);
        lope_clock_destroy(clock);
        assert_int_equal(watcher.live_blocks, 0);
    }
}

TEST(the_clock_drops_a_hitch_and_keeps_the_fraction)
{
    test_host watcher = {0};
    lope_clock *clock = make_clock(&watcher);
    uint32_t ticks;
    assert_ok(lope_clock_advance(clock, 5 + 0.25 / 60, &ticks));
    assert_int_equal(ticks, 8);
    assert_refused(&watcher, lope_clock_advance(clock, NAN, &ticks), LOPE_ERROR_ARGUMENT, "seconds");
    assert_near(lope_clock_fraction(clock), 0.25, 1e-9);
    lope_clock_destroy(clock);
}

TEST(any_size_but_the_librarys_is_refused)
{
    lope_clock_def def;
    const size_t sizes[] = {sizeof(void *), offsetof(lope_clock_def, max_ticks), sizeof def + 8};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        assert_int_equal(lope_clock_def_init(&def, sizes[i]), LOPE_ERROR_ARGUMENT);
        assert_ok(lope_clock_def_init(&def, sizeof def));
        def.size = (uint32_t)sizes[i];
        lope_clock *clock = NULL;
        assert_int_equal(lope_clock_create(&def, &clock), LOPE_ERROR_ARGUMENT);
    }
}

TEST(the_headers_and_the_library_have_the_projects_version)
{
    assert_string_equal(lope_version(), PROJECT_VERSION);
}

TEST(bad_definitions_are_refused_by_name)
{
    test_host watcher = {.fail_at = 1};
    lope_clock_def def = {0};
    lope_clock *clock = NULL;
    assert_int_equal(lope_clock_create(&def, &clock), LOPE_ERROR_ARGUMENT);
    assert_ok(lope_clock_def_init(&def, sizeof def));
    def.host = test_host_callbacks(&watcher);
    assert_refused(&watcher, lope_clock_create(&def, &clock), LOPE_ERROR_OUT_OF_MEMORY, "memory");
    def.tick_seconds = 0;
    assert_refused(&watcher, lope_clock_create(&def, &clock), LOPE_ERROR_ARGUMENT, "tick_seconds");
    def.host.release = NULL;
    assert_refused(&watcher, lope_clock_create(&def, &clock), LOPE_ERROR_ARGUMENT, "release");
    assert_null(clock);
}

TEST(every_result_has_a_name_that_stands_in_for_a_missing_message)
{
    for (lope_result result = LOPE_OK; result <= LOPE_ERROR_UNSUPPORTED; result++) {
        assert_non_null(lope_result_name(result));
        assert_string_not_equal(lope_result_name(result), lope_result_name((lope_result)99));
    }
    test_host watcher = {0};
    const lope_host host = test_host_callbacks(&watcher);
    assert_refused(&watcher, lope_host_report(&host, LOPE_ERROR_NOT_FOUND, NULL), LOPE_ERROR_NOT_FOUND,
                   "not found");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_match_the_c_library),
        cmocka_unit_test(right_angles_are_exact),
        cmocka_unit_test(arctangent_exponential_and_logarithm_match_the_c_library),
        cmocka_unit_test(a_positive_yaw_turns_toward_the_right_in_either_handedness),
        cmocka_unit_test(a_curve_is_linear_between_keys_and_flat_beyond),
        cmocka_unit_test(the_clock_runs_sixty_ticks_a_second_at_any_frame_rate),
        cmocka_unit_test(the_clock_drops_a_hitch_and_keeps_the_fraction),
        cmocka_unit_test(any_size_but_the_librarys_is_refused),
        cmocka_unit_test(the_headers_and_the_library_have_the_projects_version),
        cmocka_unit_test(bad_definitions_are_refused_by_name),
        cmocka_unit_test(every_result_has_a_name_that_stands_in_for_a_missing_message),
    };
    return RUN_TESTS(tests);
}
