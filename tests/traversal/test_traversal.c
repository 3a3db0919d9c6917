/* Ledges, walls, vaults, ropes, and dropping through. */
#include "lope/locomotion.h"
#include "lope/traversal.h"
#include "support/stage.h"

static lope_traversal *moves;

static void start_able(lope_vec3 position)
{
    spawn(position);
    lope_traversal_def def;
    assert_ok(lope_traversal_def_init(&def, sizeof def, &stage.space));
    def.hangs = def.wall_runs = def.wall_slides = def.vaults = def.swings = true;
    assert_ok(lope_traversal_create(stage.hero, &def, &moves));
}

static lope_traversal_status status(void)
{
    return lope_traversal_get_status(moves);
}

static lope_denial check(lope_traversal_move move)
{
    return lope_traversal_check(moves, move, NOTHING);
}

#define assert_does(name) assert_string_equal(lope_traversal_move_name(status().move), #name)

static void jump_at_the_ledge(void)
{
    add_floor();
    start_able(xyz(0, 0, HOVER));
    hold(FORWARD);
    run_seconds(0.5);
    tap_jump();
    run_seconds(1);
}

static void hang_on_a_block(void)
{
    add_box(xyz(100, -100, 0), xyz(300, 100, 250));
    jump_at_the_ledge();
    assert_does(hang);
}

TEST(a_ledge_is_caught_and_climbed_at_any_rate)
{
    for (int rate = 10; rate <= 320; rate *= 2) {
        stage_reset();
        stage.tick_seconds = 1.0 / rate;
        hang_on_a_block();
        assert_vector_near(feet(), xyz(64, 0, 75), 0.1);
        assert_vector_near(status().normal, xyz(-1, 0, 0), 1e-4);
        assert_vector_near(status().hands[0], xyz(100, -20.4, 250), 3.1);
        assert_int_equal(check(LOPE_TRAVERSAL_HANG), LOPE_DENIAL_NONE);
        hold(NOTHING);
        tap_jump();
        run_seconds(0.3);
        assert_between(status().progress, 0.3, 0.7);
        run_seconds(0.7);
        assert_stands_at(250);
        assert_does(none);
    }
}

TEST(a_low_roof_denies_the_climb_but_not_the_hang)
{
    add_box(xyz(-500, -500, 330), xyz(500, 500, 350));
    hang_on_a_block();
    assert_int_equal(check(LOPE_TRAVERSAL_HANG), LOPE_DENIAL_NO_ROOM);
    tap_jump();
    run_seconds(0.5);
    assert_does(hang);
    assert_int_equal(last_event(LOPE_EVENT_CUSTOM).code, LOPE_TRAVERSAL_DENIED);
}

TEST(a_shimmy_crosses_seams_and_goes_round_both_kinds_of_corner)
{
    add_box(xyz(100, 100, 0), xyz(300, 200, 255));
    add_box(xyz(200, 200, 0), xyz(300, 500, 255));
    hang_on_a_block();
    uint32_t turns = 0;
    for (int tick = 0; tick < 230; tick++) {
        const lope_vec3 normal = status().normal;
        hold(outer(normal, UP));
        run_ticks(1);
        assert_does(hang);
        turns += inner(normal, status().normal) < 0.5;
    }
    assert_int_equal(turns, 2);
    assert_near(feet().x, 164, 0.1);
    assert_near(feet().z, 80, 0.1);
    assert_true(feet().y > 300);
}

TEST(a_jump_away_from_a_ledge_has_its_air_jump)
{
    stage.settings.jump_max_count = 2;
    hang_on_a_block();
    forget_events();
    hold(times(FORWARD, -1));
    tap_jump();
    run_ticks(10);
    assert_true(feet().x < 0);
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 1);
    for (int i = 0; i < 2; i++) {
        tap_jump();
        run_ticks(5);
    }
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 2);
}

TEST(a_mantle_starts_from_a_hang)
{
    hang_on_a_block();
    lope_locomotion *locomotion;
    assert_ok(lope_locomotion_create(stage.hero, NULL, &locomotion));
    hold(NOTHING);
    assert_ok(lope_locomotion_request(locomotion, LOPE_REQUEST_MANTLE));
    run_ticks(2);
    assert_int_equal(lope_character_sub_mode(stage.hero), LOPE_LOCOMOTION_EXTENSION);
    assert_does(none);
    run_seconds(2.5);
    assert_stands_at(250);
}

TEST(a_hang_ends_with_its_body_a_teleport_a_launch_and_a_stun)
{
    for (int cause = 0; cause < 5; cause++) {
        stage_reset();
        const lope_body_def body = body_def(7, cause == 0 ? 0 : LOPE_SURFACE_MOVING);
        add_body(&body, xyz(100, -100, 0), xyz(300, 100, 250));
        jump_at_the_ledge();
        assert_does(hang);
        hold(NOTHING);
        assert_ok(cause < 2    ? lope_scene_remove_body(stage.scene, 7)
                  : cause == 2 ? lope_character_teleport(stage.hero, feet())
                  : cause == 3 ? lope_character_launch(stage.hero, xyz(-100, 0, 0), 0)
                               : lope_character_set_stunned(stage.hero, true));
        run_ticks(1);
        assert_does(none);
        assert_mode(falling);
    }
}

TEST(a_surface_forbids_every_move)
{
    const lope_body_def body = body_def(0, LOPE_SURFACE_NO_GRIP);
    add_body(&body, xyz(100, -100, 0), xyz(300, 100, 250));
    jump_at_the_ledge();
    assert_stands_at(0);
    assert_int_equal(check(LOPE_TRAVERSAL_VAULT), LOPE_DENIAL_FORBIDDEN);
    assert_int_equal(lope_traversal_check(moves, LOPE_TRAVERSAL_ROPE, xyz(100, 0, 200)),
                     LOPE_DENIAL_FORBIDDEN);
    assert_int_equal(seen(LOPE_EVENT_CUSTOM), 0);
}

static void run_along_a_wall(void)
{
    add_box(xyz(-500, 40, 0), xyz(9000, 100, 3000));
    add_floor();
    start_able(xyz(0, 0, HOVER));
    hold(xyz(0.98, 0.2, 0));
    run_seconds(0.5);
    tap_jump();
    run_seconds(0.5);
    assert_does(wall_run);
}

TEST(a_wall_is_run_on_once_between_landings)
{
    run_along_a_wall();
    assert_vector_near(status().normal, xyz(0, -1, 0), 1e-4);
    assert_near(status().progress, 1.0 / 3, 0.02);
    assert_near(velocity().z, 420 - 0.2 * GRAVITY * 0.5, 15);
    run_seconds(1.1);
    assert_int_equal(check(LOPE_TRAVERSAL_WALL_RUN), LOPE_DENIAL_FORBIDDEN);
    run_until(LOPE_EVENT_LANDED);
    assert_int_equal(check(LOPE_TRAVERSAL_WALL_RUN), LOPE_DENIAL_NOT_IN_AIR);
    tap_jump();
    run_ticks(3);
    assert_does(wall_run);
}

TEST(a_wall_jump_gives_back_the_air_jump)
{
    stage.settings.jump_max_count = 2;
    run_along_a_wall();
    forget_events();
    tap_jump();
    run_ticks(1);
    assert_near(velocity().y, -400, 2);
    run_ticks(20);
    tap_jump();
    run_ticks(1);
    assert_int_equal(seen(LOPE_EVENT_JUMPED), 2);
}

TEST(wall_slides_and_jumps_climb_a_chimney)
{
    add_box(xyz(100, -500, 0), xyz(200, 500, 9000));
    add_box(xyz(-200, -500, 0), xyz(-100, 500, 9000));
    use_preset(LOPE_PRESET_PLATFORMER);
    start_able(xyz(0, 0, 1000));
    hold(FORWARD);
    run_seconds(1);
    assert_does(wall_slide);
    assert_near(velocity().z, -150, 0.01);
    const double lowest = feet().z;
    for (int tick = 0; tick < 300; tick++) {
        if (status().move == LOPE_TRAVERSAL_WALL_SLIDE) {
            hold(status().normal);
            tap_jump();
        }
        run_ticks(1);
    }
    assert_true(feet().z > lowest + 800);
}

static lope_denial check_barrier(double height, double thickness)
{
    stage_reset();
    add_floor();
    add_box(xyz(100, -500, 0), xyz(100 + thickness, 500, height));
    start_able(xyz(0, 0, HOVER));
    return check(LOPE_TRAVERSAL_VAULT);
}

TEST(a_vault_says_why_not)
{
    assert_int_equal(check_barrier(50, 60), LOPE_DENIAL_NONE);
    assert_int_equal(check_barrier(120, 1), LOPE_DENIAL_NONE);
    assert_int_equal(check_barrier(121, 10), LOPE_DENIAL_TOO_HIGH);
    assert_int_equal(check_barrier(48, 10), LOPE_DENIAL_TOO_LOW);
    assert_int_equal(check_barrier(100, 65), LOPE_DENIAL_TOO_THICK);
    assert_int_equal(check_barrier(100, 10), LOPE_DENIAL_NONE);
    add_box(xyz(160, -500, 0), xyz(200, 500, 400));
    assert_int_equal(check(LOPE_TRAVERSAL_VAULT), LOPE_DENIAL_NO_ROOM);
    assert_ok(lope_traversal_vault(moves));
    run_ticks(5);
    assert_int_equal(last_event(LOPE_EVENT_CUSTOM).mode, LOPE_DENIAL_NO_ROOM);
    assert_vector_near(feet(), xyz(0, 0, HOVER), 1e-3);
}

TEST(a_vault_on_a_train_is_one_in_a_room)
{
    double ends[2];
    for (int i = 0; i < 2; i++) {
        stage_reset();
        stage_mover *deck = add_mover(1, xyz(-500, -500, -50), xyz(2000, 500, 0));
        stage_mover *fence = add_mover(2, xyz(500, -500, 0), xyz(510, 500, 100));
        deck->velocity = fence->velocity = times(xyz(-2000, 500, 300), i);
        start_able(xyz(0, 0, HOVER));
        hold(FORWARD);
        run_ticks(48);
        assert_ok(lope_traversal_vault(moves));
        run_ticks(72);
        assert_mode(walking);
        ends[i] = feet().x - deck->position.x;
    }
    assert_true(ends[0] > 1100);
    assert_near(ends[1], ends[0], 0.1);
}

TEST(a_swing_keeps_its_height_at_any_rate)
{
    for (int rate = 20; rate <= 320; rate *= 2) {
        stage_reset();
        stage.tick_seconds = 1.0 / rate;
        start_able(xyz(-600, 0, 1112));
        assert_ok(lope_traversal_grapple(moves, xyz(0, 0, 2000), 0));
        run_seconds(20);
        assert_true(stage.highest < 1112.01);
        forget_events();
        run_seconds(4);
        assert_near(stage.highest, 1112, 0.5);
    }
}

TEST(a_rope_is_reeled_off_the_ground_and_back)
{
    add_floor();
    start_able(xyz(0, 0, HOVER));
    assert_ok(lope_traversal_grapple(moves, xyz(0, 0, 1000), 0));
    assert_ok(lope_traversal_reel(moves, 1));
    run_seconds(1);
    assert_near(feet().z, 302, 6);
    assert_vector_near(status().point, xyz(0, 0, 1000), 0.01);
    assert_ok(lope_traversal_reel(moves, -1));
    run_seconds(1.5);
    assert_stands_at(0);
    assert_ok(lope_traversal_reel(moves, 0));
    hold(FORWARD);
    run_seconds(3);
    assert_does(rope);
    assert_between(feet().x, 400, 600);
    assert_ok(lope_traversal_let_go(moves));
    run_seconds(1);
    assert_true(feet().x > 800);
}

TEST(a_crane_that_sets_off_makes_its_load_swing)
{
    stage_mover *crane = add_mover(1, xyz(-50, -50, 1000), xyz(50, 50, 1100));
    start_able(xyz(0, 0, 0));
    assert_ok(lope_traversal_grapple(moves, xyz(0, 0, 1000), 1));
    run_seconds(0.5);
    crane->velocity = xyz(300, 0, 0);
    run_seconds(0.5);
    assert_between(feet().x, 1, 20);
    run_seconds(5.6);
    assert_near(feet().x, crane->position.x, 30);
    assert_int_equal(lope_traversal_check(moves, LOPE_TRAVERSAL_ROPE, xyz(0, 0, 20000)), LOPE_DENIAL_TOO_FAR);
}

TEST(a_drop_passes_a_fine_sloping_sheet_and_no_other)
{
    const lope_body_def sheet = body_def(0, LOPE_SURFACE_ONE_SIDED);
    for (int i = -10; i < 10; i++) {
        add_quad(&sheet, xyz(10 * i, -99, 200 + 3 * i), xyz(10 * i + 10, -99, 203 + 3 * i),
                 xyz(10 * i + 10, 99, 203 + 3 * i), xyz(10 * i, 99, 200 + 3 * i));
    }
    add_quad(&sheet, xyz(-99, -99, 100), xyz(99, -99, 100), xyz(99, 99, 100), xyz(-99, 99, 100));
    add_floor();
    spawn(xyz(0, 0, 205));
    for (int drop = 0; drop < 3; drop++) {
        assert_ok(lope_character_drop_through(stage.hero));
        run_seconds(1);
        assert_stands_at(drop == 0 ? 100 : 0);
        assert_near(feet().x, 0, 0.01);
    }
    assert_int_equal(seen(LOPE_EVENT_LANDED), 2);
}

TEST(strafing_in_the_air_gains_speed_only_in_the_arena_preset)
{
    for (int is_arena = 0; is_arena < 2; is_arena++) {
        stage_reset();
        use_preset(is_arena ? LOPE_PRESET_ARENA : LOPE_PRESET_PLATFORMER);
        spawn_in(LOPE_MODE_FALLING, NOTHING);
        const double top = stage.settings.max_walk_speed;
        set_velocity(times(FORWARD, top));
        for (int tick = 0; tick < 60; tick++) {
            hold(direction_of(outer(UP, velocity())));
            run_ticks(1);
        }
        const double level = hypot(velocity().x, velocity().y);
        assert_near(level, is_arena ? sqrt(top * top + 60 * 76.2 * 76.2) : top, 1);
    }
}

TEST(bad_definitions_and_requests_are_refused)
{
    start_able(NOTHING);
    lope_traversal_def def;
    assert_ok(lope_traversal_def_init(&def, sizeof def, &stage.space));
    assert_refused(&stage.watcher, lope_traversal_create(stage.hero, &def, &moves), LOPE_ERROR_EXISTS,
                   "already");
    assert_refused(&stage.watcher, lope_traversal_reel(moves, NAN), LOPE_ERROR_ARGUMENT, "effort");
    assert_refused(&stage.watcher, lope_traversal_grapple(moves, NOTHING, 9), LOPE_ERROR_NOT_FOUND, "body");
    lope_traversal_destroy(moves);
    def.hang_low = 300;
    assert_refused(&stage.watcher, lope_traversal_create(stage.hero, &def, &moves), LOPE_ERROR_ARGUMENT,
                   "hang_low");
    assert_ok(lope_traversal_create(stage.hero, NULL, &moves));
    assert_int_equal(check(LOPE_TRAVERSAL_VAULT), LOPE_DENIAL_OFF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_ledge_is_caught_and_climbed_at_any_rate),
        STAGED(a_low_roof_denies_the_climb_but_not_the_hang),
        STAGED(a_shimmy_crosses_seams_and_goes_round_both_kinds_of_corner),
        STAGED(a_jump_away_from_a_ledge_has_its_air_jump),
        STAGED(a_mantle_starts_from_a_hang),
        STAGED(a_hang_ends_with_its_body_a_teleport_a_launch_and_a_stun),
        STAGED(a_surface_forbids_every_move),
        STAGED(a_wall_is_run_on_once_between_landings),
        STAGED(a_wall_jump_gives_back_the_air_jump),
        STAGED(wall_slides_and_jumps_climb_a_chimney),
        STAGED(a_vault_says_why_not),
        STAGED(a_vault_on_a_train_is_one_in_a_room),
        STAGED(a_swing_keeps_its_height_at_any_rate),
        STAGED(a_rope_is_reeled_off_the_ground_and_back),
        STAGED(a_crane_that_sets_off_makes_its_load_swing),
        STAGED(a_drop_passes_a_fine_sloping_sheet_and_no_other),
        STAGED(strafing_in_the_air_gains_speed_only_in_the_arena_preset),
        STAGED(bad_definitions_and_requests_are_refused),
    };
    return RUN_TESTS(tests);
}
