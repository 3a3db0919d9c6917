/* What other clients see, and shooting at what they see. */
#include "match.h"

typedef struct strides {
    double shortest, longest;
    double trail; /* Behind the server's character, at the end. */
} strides;

static double drawn_x(const match *m)
{
    return lope_observer_drawn(m->observer, 1).position.x;
}

static strides watch_a_straight_run(const match_def *def)
{
    match *m = match_start(def);
    assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(1, 0, 0)));
    match_run(m, 90);
    strides seen = {.shortest = INFINITY};
    for (int tick = 0; tick < 600; tick++) {
        const double before = drawn_x(m);
        match_run(m, 1);
        assert_near(lope_observer_drawn(m->observer, 0).position.x, before, 1e-6);
        seen.shortest = fmin(seen.shortest, drawn_x(m) - before);
        seen.longest = fmax(seen.longest, drawn_x(m) - before);
    }
    seen.trail = position_on(&m->server).x - drawn_x(m);
    match_settle(m);
    match_end(m);
    return seen;
}

TEST(a_steady_run_looks_steady_under_jitter_and_loss)
{
    match_def def = usual_match();
    def.loss = 0.1;
    for (def.seed = 1; def.seed <= 5; def.seed++) {
        const strides seen = watch_a_straight_run(&def);
        assert_between(seen.shortest, 9, 10);
        assert_between(seen.longest, 10, 11);
    }
}

TEST(extrapolating_trails_less_by_the_delay)
{
    match_def def = usual_match();
    const strides interpolated = watch_a_straight_run(&def);
    def.net.interpolation_delay = 0;
    const strides extrapolated = watch_a_straight_run(&def);
    assert_near(interpolated.trail - extrapolated.trail, 60, 1);
    assert_between(extrapolated.shortest, 9, 10);
}

TEST(poses_in_every_tick_and_a_long_delay_still_look_steady)
{
    match_def def = usual_match();
    def.net.pose_interval = 0;
    def.net.interpolation_delay = 0.5;
    const strides seen = watch_a_straight_run(&def);
    assert_between(seen.shortest, 9, 10);
    assert_between(seen.longest, 10, 11);
}

static double longest_stride_in_a_reversal(lope_net_smoothing smoothing)
{
    match_def def = usual_match();
    def.net.interpolation_delay = 0;
    def.net.pose_interval = 0.2;
    def.net.smoothing = smoothing;
    match *m = match_start(&def);
    double longest = 0;
    for (int tick = 0; tick < 180; tick++) {
        const double before = drawn_x(m);
        assert_ok(lope_pawn_hold_input(m->client.pawn, xyz(tick < 60 ? 1 : -1, 0, 0)));
        match_run(m, 1);
        longest = tick < 60 ? 0 : fmax(longest, fabs(drawn_x(m) - before));
    }
    match_end(m);
    return longest;
}

TEST(smoothing_hides_a_wrong_guess)
{
    assert_true(longest_stride_in_a_reversal(LOPE_NET_SMOOTHING_OFF) > 60);
    assert_between(longest_stride_in_a_reversal(LOPE_NET_SMOOTHING_EXPONENTIAL), 10, 30);
}

TEST(without_poses_it_goes_on_for_a_quarter_second_and_waits)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 60);
    const double last_told = position_on(&m->server).x;
    m->viewer.is_cut_off = true;
    match_tour(m, 60, 240);
    assert_between(drawn_x(m) - last_told, 150 - 30, 150.1);
    m->viewer.is_cut_off = false;
    match_settle(m);
    match_end(m);
}

TEST(a_teleport_is_never_drawn_on_the_way)
{
    match_def def = usual_match();
    def.loss = 0.2;
    match *m = match_start(&def);
    match_run(m, 60);
    const unsigned at_first = m->viewer.events[LOPE_EVENT_TELEPORTED];
    assert_ok(lope_character_teleport(m->server.hero, xyz(200, 0, 3)));
    for (int tick = 0; tick < 60; tick++) {
        match_run(m, 1);
        const double x = lope_observer_drawn(m->observer, 0.5).position.x;
        assert_true(x == 0 || x == 200);
    }
    assert_near(drawn_x(m), 200, 0);
    assert_int_equal(m->viewer.events[LOPE_EVENT_TELEPORTED], at_first + 1);
    match_end(m);
}

TEST(it_shows_the_mode_the_stance_and_the_view)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 210);
    assert_int_equal(m->viewer.events[LOPE_EVENT_MODE_CHANGED], 2);
    assert_true(lope_character_is_crouched(m->viewer.hero));
    const lope_capsule capsule = lope_character_capsule(m->viewer.hero);
    assert_near(apart(capsule.a, capsule.b), 2 * (40 - 34), 0.02);
    assert_ok(lope_character_set_yaw(m->server.hero, -135));
    match_settle(m);
    assert_near(lope_observer_drawn(m->observer, 1).yaw, -135, 0.003);
    assert_near(lope_pawn_view_yaw(m->viewer.pawn), lope_pawn_view_yaw(m->client.pawn), 0.003);
    assert_near(lope_pawn_view_pitch(m->viewer.pawn), 10, 0.003);
    match_end(m);
}

TEST(a_rider_is_seen_on_the_deck_as_that_stands_now_even_in_a_jump)
{
    match_def def = usual_match();
    def.deck_speed = 500;
    match *m = match_start(&def);
    match_run(m, 60);
    for (int tick = 0; tick < 120; tick++) {
        assert_ok(lope_pawn_set_jump(m->client.pawn, tick == 10));
        match_run(m, 1);
        assert_near(drawn_x(m), deck_pose(m, lope_world_tick_number(m->viewer.world)).position.x, 1);
    }
    assert_int_equal(m->viewer.events[LOPE_EVENT_MODE_CHANGED], 2);
    match_end(m);
}

TEST(a_rider_is_seen_to_turn_with_the_deck)
{
    match_def def = usual_match();
    def.deck_turn_rate = 60;
    match *m = match_start(&def);
    assert_ok(lope_character_teleport(m->client.hero, xyz(300, 0, 2.15)));
    match_run(m, 120);
    const lope_drawn drawn = lope_observer_drawn(m->observer, 1);
    assert_vector_near(drawn.position, position_on(&m->server), 0.05);
    assert_near(drawn.yaw, lope_character_yaw(m->server.hero), 0.01);
    match_end(m);
}

TEST(getting_off_a_deck_is_smoothed)
{
    match_def def = usual_match();
    def.deck_speed = 500;
    match *m = match_start(&def);
    match_run(m, 60);
    assert_ok(lope_character_set_mode(m->client.hero, LOPE_MODE_NONE, 0));
    for (int tick = 0; tick < 90; tick++) {
        const double before = drawn_x(m);
        match_run(m, 1);
        assert_between(drawn_x(m) - before, -35, 20);
    }
    assert_near(drawn_x(m), position_on(&m->server).x, 0.02);
    match_end(m);
}

TEST(a_long_fall_stops_being_seen_from_the_deck_that_it_left)
{
    match_def def = usual_match();
    def.deck_speed = 500;
    match *m = match_start(&def);
    match_run(m, 60);
    assert_ok(lope_character_launch(m->client.hero, xyz(0, 0, 3000), 0));
    match_run(m, 90);
    m->viewer.deck_offset = xyz(0, 50, 0);
    match_run(m, 10);
    assert_near(position_on(&m->viewer).y, 50, 0.05);
    match_run(m, 80);
    assert_int_equal(lope_character_mode(m->viewer.hero), LOPE_MODE_FALLING);
    assert_near(position_on(&m->viewer).y, 0, 0.05);
    match_end(m);
}

TEST(observed_bytes_travel_when_they_change_and_to_late_joiners)
{
    match_def def = usual_match();
    def.has_glider = true;
    match *m = match_start(&def);
    m->viewer.is_cut_off = true;
    m->client.glider_input = 3;
    match_run(m, 30);
    const size_t changing = m->viewer.newest.size;
    m->client.glider_input = 0;
    match_run(m, 40);
    assert_int_equal(m->viewer.newest.size, changing - 1);
    m->viewer.is_cut_off = false;
    match_run(m, 80);
    const uint8_t wanted[] = {90, 0};
    assert_memory_equal(lope_character_extension_state(m->viewer.hero, GLIDER), wanted, sizeof wanted);
    match_end(m);
}

static bool is_under_ten(void *user, const uint8_t *bytes)
{
    (void)user;
    return bytes[0] < 10;
}

TEST(observed_bytes_that_the_extension_does_not_accept_are_left_out)
{
    match *m = match_start(NULL);
    lope_extension_def def = {sizeof def, .id = 1, .state_size = 1, .observed_size = 1};
    def.accepts = is_under_ten;
    assert_ok(lope_character_add_extension(m->viewer.hero, &def));
    def.accepts = NULL;
    assert_ok(lope_character_add_extension(m->server.hero, &def));
    assert_ok(lope_character_add_extension(m->client.hero, &def));
    for (uint8_t value = 9; value <= 10; value++) {
        lope_character_extension_state(m->server.hero, 1)[0] = value;
        match_run(m, 40);
        assert_int_equal(lope_character_extension_state(m->viewer.hero, 1)[0], 9);
    }
    match_end(m);
}

static double stay(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)step;
    (void)seconds;
    (void)iteration;
    return 0;
}

/* Goes through the custom modes 1 and 2, of which the viewer may lack the second. */
static match *pass_through_custom_modes(uint8_t viewers_modes)
{
    match *m = match_start(NULL);
    for (uint8_t id = 1; id <= 2; id++) {
        const lope_extension_def def = {sizeof def, .id = id, .move = stay};
        assert_ok(lope_character_add_extension(m->server.hero, &def));
        assert_ok(lope_character_add_extension(m->client.hero, &def));
        assert_ok(id <= viewers_modes ? lope_character_add_extension(m->viewer.hero, &def) : LOPE_OK);
    }
    for (uint8_t id = 1; id <= 2; id++) {
        assert_ok(lope_character_set_mode(m->client.hero, LOPE_MODE_CUSTOM, id));
        match_run(m, 40);
    }
    return m;
}

TEST(a_change_from_one_custom_mode_to_another_is_told)
{
    match *m = pass_through_custom_modes(2);
    assert_int_equal(lope_character_sub_mode(m->viewer.hero), 2);
    assert_int_equal(m->viewer.events[LOPE_EVENT_MODE_CHANGED], 2);
    match_end(m);
}

TEST(a_custom_mode_that_the_observer_lacks_shows_as_none)
{
    match *m = pass_through_custom_modes(1);
    assert_int_equal(lope_character_mode(m->viewer.hero), LOPE_MODE_NONE);
    assert_int_equal(lope_character_sub_mode(m->viewer.hero), 0);
    match_end(m);
}

TEST(a_character_without_an_owner_is_observed_too)
{
    match_def def = usual_match();
    def.net.has_owner = false;
    match *m = match_start(&def);
    assert_ok(lope_pawn_hold_input(m->server.pawn, xyz(1, 0, 0)));
    match_run(m, 120);
    assert_near(position_on(&m->server).x - drawn_x(m), 120, 15);
    assert_int_equal(m->client.packets, 0);
    match_end(m);
}

TEST(a_shot_hits_where_the_observer_saw_the_character)
{
    match *m = match_start(NULL);
    match_tour(m, 0, 80);
    const double tick = lope_observer_shown_tick(m->observer);
    const lope_vec3 eye = xyz(drawn_x(m), -1000, 90);
    match_tour(m, 80, 92);
    lope_hit hit;
    assert_true(lope_authority_ray(m->authority, tick, eye, xyz(0, 2000, 0), &hit));
    assert_vector_near(hit.point, xyz(eye.x, -34, 90), 0.05);
    assert_int_equal(hit.surface.body, HERO);
    assert_int_equal(hit.surface.flags, LOPE_SURFACE_CHARACTER);
    assert_false(lope_authority_ray(m->authority, 92, eye, xyz(0, 2000, 0), &hit));
    match_end(m);
}

TEST(a_shot_reaches_back_no_further_than_the_history)
{
    match_def def = usual_match();
    def.is_joining = true;
    def.net.has_owner = false;
    match *m = match_start(&def);
    m->client.pawn = m->server.pawn;
    match_tour(m, 0, 100);
    const double oldest = lope_authority_capsule(m->authority, 40).a.x;
    assert_near(lope_authority_capsule(m->authority, 40.5).a.x, oldest + 5, 1e-6);
    assert_near(lope_authority_capsule(m->authority, 3).a.x, oldest, 0);
    assert_near(lope_authority_capsule(m->authority, NAN).a.x, oldest, 0);
    assert_near(lope_authority_capsule(m->authority, INFINITY).a.x, position_on(&m->server).x, 0);
    assert_ok(lope_character_teleport(m->server.hero, xyz(-5000, 0, 3)));
    match_run(m, 1);
    assert_true(lope_authority_capsule(m->authority, 100.9).a.x > 0);
    match_end(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_run_looks_steady_under_jitter_and_loss),
        cmocka_unit_test(extrapolating_trails_less_by_the_delay),
        cmocka_unit_test(poses_in_every_tick_and_a_long_delay_still_look_steady),
        cmocka_unit_test(smoothing_hides_a_wrong_guess),
        cmocka_unit_test(without_poses_it_goes_on_for_a_quarter_second_and_waits),
        cmocka_unit_test(a_teleport_is_never_drawn_on_the_way),
        cmocka_unit_test(it_shows_the_mode_the_stance_and_the_view),
        cmocka_unit_test(a_rider_is_seen_on_the_deck_as_that_stands_now_even_in_a_jump),
        cmocka_unit_test(a_rider_is_seen_to_turn_with_the_deck),
        cmocka_unit_test(getting_off_a_deck_is_smoothed),
        cmocka_unit_test(a_long_fall_stops_being_seen_from_the_deck_that_it_left),
        cmocka_unit_test(observed_bytes_travel_when_they_change_and_to_late_joiners),
        cmocka_unit_test(observed_bytes_that_the_extension_does_not_accept_are_left_out),
        cmocka_unit_test(a_change_from_one_custom_mode_to_another_is_told),
        cmocka_unit_test(a_custom_mode_that_the_observer_lacks_shows_as_none),
        cmocka_unit_test(a_character_without_an_owner_is_observed_too),
        cmocka_unit_test(a_shot_hits_where_the_observer_saw_the_character),
        cmocka_unit_test(a_shot_reaches_back_no_further_than_the_history),
    };
    return RUN_TESTS(tests);
}
