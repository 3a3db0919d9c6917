/* Places that a player can get into, and must get out of. */
#include "movement/rubble.h"

#define TRIGGER_LAYER (UINT32_C(1) << 31)

TEST(a_duct_under_an_overhanging_lintel_is_left_once_crouch_is_released)
{
    add_floor();
    add_box(xyz(300, -500, 0), xyz(700, 500, 100));
    add_box(xyz(200, -500, 230), xyz(700, 500, 400));
    spawn(xyz(0, 0, HOVER));
    set_crouch(true);
    run_ticks(1);
    assert_ok(lope_character_teleport(stage.hero, xyz(500, 0, 100 + HOVER)));
    hold(xyz(-1, 0, 0));
    run_seconds(2);
    assert_between(feet().z, 70, 103);
    set_crouch(false);
    run_seconds(2);
    assert_stands_at(0);
    assert_false(lope_character_is_crouched(stage.hero));
}

TEST(a_pool_is_left_over_any_low_rim_under_any_gravity)
{
    static const double gravities[] = {0.3, 1, 1.5, 3};
    for (uint32_t i = 0; i < 4 * COUNT_OF(gravities); i++) {
        const uint32_t rank = i / 4;
        const double rim = 14.0 * (i % 4);
        stage_reset();
        stage.settings.gravity_scale = gravities[rank];
        add_box(xyz(200, -2000, -500), xyz(90000, 2000, rim));
        add_water(xyz(-2000, -2000, -400), xyz(200, 2000, 0));
        spawn_in(LOPE_MODE_SWIMMING, xyz(0, 0, -120));
        hold(xyz(0.8, 0, 0.6));
        run_seconds(8);
        assert_stands_at(rim);
    }
}

TEST(a_swimmer_crouches_for_a_flooded_tunnel_and_not_in_open_water)
{
    add_box(xyz(200, -500, -900), xyz(400, 500, -360));
    add_box(xyz(200, -500, -260), xyz(400, 500, 100));
    add_water(xyz(-2000, -2000, -900), xyz(2000, 2000, 0));
    spawn_in(LOPE_MODE_SWIMMING, xyz(0, 0, -400));
    set_crouch(true);
    hold(FORWARD);
    run_ticks(10);
    assert_false(lope_character_is_crouched(stage.hero));
    run_seconds(3);
    assert_true(feet().x > 500);
    assert_false(lope_character_is_crouched(stage.hero));
}

TEST(leaning_into_a_nook_comes_to_rest)
{
    static const lope_vec3 corners[][3] = {
        {{-372.5, 480.2, 94.6}, {-569.6, 548.8, 216.2}, {-404.5, 380.4, 74.8}},
        {{-401.3, 407.6, 88.5}, {-420.1, 469.9, 204.8}, {-325, 383.4, 345.7}},
        {{-399.4, 524, 91.6}, {-390.8, 483.3, 117.6}, {-478.7, 504.7, 218.7}},
        {{-331.3, 557.9, 241.1}, {-359.1, 504, 233}, {-248.1, 459.8, 422.6}}};
    add_floor();
    for (uint32_t i = 0; i < COUNT_OF(corners); i++) {
        add_quad(NULL, corners[i][0], corners[i][1], corners[i][2], corners[i][2]);
    }
    spawn_in(LOPE_MODE_FALLING, xyz(-363.8, 468.7, 98.6));
    hold(xyz(-0.95, 0.3, 0));
    run_seconds(2);
    forget_events();
    run_seconds(3);
    assert_int_equal(seen(LOPE_EVENT_LANDED), 0);
}

TEST(a_character_that_starts_inside_crossed_meshes_gets_out)
{
    add_floor();
    for (int side = -1; side <= 1; side += 2) {
        lope_body_def plank = body_def(0, 0);
        plank.pose.rotation = turn_about(RIGHT, 75 * side);
        add_box_mesh(&plank, xyz(-100, -100, -10), xyz(100, 100, 10));
    }
    add_box(xyz(-100, -50, 0), xyz(0, 50, 100));
    spawn(NOTHING);
    run_ticks(5);
    assert_true(lope_character_fits(stage.hero, feet(), 88));
    assert_between(feet().z, 0, 200);
}

TEST(a_jump_while_running_up_any_slope_leaves_the_ground)
{
    for (int degrees = 4; degrees <= 44; degrees += 8) {
        stage_reset();
        add_ramp(NULL, 100, degrees);
        spawn_on_floor();
        hold(FORWARD);
        run_seconds(1);
        tap_jump();
        assert_in_range(run_until(LOPE_EVENT_LANDED), 15, 52);
    }
}

static void add_mesh_trigger(bool is_closed)
{
    lope_body_def trigger = body_def(7, 0);
    trigger.layers = stage.settings.trigger_mask = TRIGGER_LAYER;
    if (is_closed) {
        add_box_mesh(&trigger, xyz(200, -500, -100), xyz(1200, 500, 900));
    } else {
        add_quad(&trigger, xyz(200, -500, 400), xyz(1200, -500, 400), xyz(1200, 500, 400),
                 xyz(200, 500, 400));
    }
}

TEST(a_trigger_that_is_a_closed_mesh_is_a_volume)
{
    add_mesh_trigger(true);
    spawn_on_floor();
    hold(FORWARD);
    run_until(LOPE_EVENT_LEFT);
    assert_between(feet().x, 1234, 1245);
    assert_int_equal(seen(LOPE_EVENT_ENTERED), 1);

    hold(NOTHING);
    assert_ok(lope_character_teleport(stage.hero, xyz(700, 0, HOVER)));
    run_seconds(1);
    assert_int_equal(seen(LOPE_EVENT_ENTERED), 2);
    assert_int_equal(seen(LOPE_EVENT_LEFT), 1);
}

TEST(a_trigger_that_is_a_sheet_overhead_holds_nobody)
{
    add_mesh_trigger(false);
    spawn_on_floor();
    hold(FORWARD);
    run_seconds(3);
    assert_int_equal(seen(LOPE_EVENT_ENTERED), 0);
}

static bool bounces_for_ever(yard *y)
{
    set_jump(false);
    for (uint32_t second = 0; second < 6; second++) {
        const lope_vec3 start = feet();
        forget_events();
        for (uint32_t i = 0; i < ticks_in(y, 1); i++) {
            tick(y);
        }
        if (seen(LOPE_EVENT_LANDED) < 3 || apart(in_room(y, feet()), in_room(y, start)) > y->radius) {
            return false;
        }
    }
    return true;
}

static uint32_t report(const yard *y, bool is_found, const char *what)
{
    if (is_found) {
        const lope_vec3 at = in_room(y, feet());
        print_message("# yard %u, tick %u: %s at (%.2f, %.2f, %.2f), %s\n", y->number,
                      (unsigned)lope_world_tick_number(stage.world), what, at.x, at.y, at.z,
                      lope_mode_name(lope_character_mode(stage.hero)));
    }
    return is_found;
}

static uint32_t count_traps(yard *y, bool has_movers)
{
    uint32_t traps = 0;
    for (int round = 0; round < 4 && traps == 0; round++) {
        for (uint32_t i = 0; i < MAX_MOVERS && has_movers; i++) {
            stage.movers[i].spin = random_between(&y->seed, -200, 200);
        }
        for (uint32_t i = 0; i < ticks_in(y, 3); i++) {
            wander(y);
        }
        for (uint32_t i = 0; i < MAX_MOVERS; i++) {
            stage.movers[i].spin = 0;
        }
        traps += report(y, bounces_for_ever(y), "bounces");
        /* A body that has stopped in its victim is for the game to take away. */
        forget_events();
        tick(y);
        traps += report(y, !seen(LOPE_EVENT_CRUSHED) && is_trapped(y), "trapped");
    }
    return traps;
}

TEST(no_wanderer_in_rubble_is_trapped)
{
    uint32_t traps = 0;
    for (uint32_t number = 0; number < seed_count(28); number++) {
        yard y = make_yard(number);
        const bool has_movers = number % 4 == 2 && number % 3 != 0;
        enter(&y);
        stage.settings.can_walk_off_ledges_crouched = false;
        apply_settings();
        if (has_movers) {
            add_mover(1, xyz(100, -5, 20), xyz(2000, 5, 100));
            add_mover(2, xyz(-300, 100, 0), xyz(-100, 300, 40));
        }
        traps += count_traps(&y, has_movers);
    }
    assert_int_equal(traps, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_duct_under_an_overhanging_lintel_is_left_once_crouch_is_released),
        STAGED(a_pool_is_left_over_any_low_rim_under_any_gravity),
        STAGED(a_swimmer_crouches_for_a_flooded_tunnel_and_not_in_open_water),
        STAGED(leaning_into_a_nook_comes_to_rest),
        STAGED(a_character_that_starts_inside_crossed_meshes_gets_out),
        STAGED(a_jump_while_running_up_any_slope_leaves_the_ground),
        STAGED(a_trigger_that_is_a_closed_mesh_is_a_volume),
        STAGED(a_trigger_that_is_a_sheet_overhead_holds_nobody),
        STAGED(no_wanderer_in_rubble_is_trapped),
    };
    return RUN_TESTS(tests);
}
