/* Root motion from animation, and how sources rank, add up and finish. */
#include "sources.h"

#define EXACT 1e-4

static void animate(lope_vec3 translation, double turn, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        assert_ok(lope_pawn_add_animation_motion(stage.pawn, translation, turn));
        run_ticks(1);
    }
}

static uint16_t add_constant(lope_vec3 velocity, double duration, uint32_t flags)
{
    lope_source_def def = constant_source(velocity, duration);
    def.flags = flags;
    return add_source(&def);
}

TEST(animation_moves_along_the_facing_once)
{
    stage.def.yaw = 90;
    spawn_on_floor();
    hold(FORWARD);
    animate(xyz(3, 1, 0), 0, 10);
    assert_vector_near(feet(), xyz(-10, 30, HOVER), EXACT);
    assert_vector_near(velocity(), xyz(-60, 180, 0), EXACT);
    hold(NOTHING);
    assert_in_range(run_until_still(), 2, 5);
}

TEST(animation_collides)
{
    add_step(100, 500);
    spawn_on_floor();
    animate(xyz(5, 0, 0), 0, 60);
    assert_between(feet().x, 65, 66);
}

TEST(animation_leaves_a_fall_its_own_vertical_speed)
{
    spawn(NOTHING);
    animate(xyz(2, 0, 9), 0, 60);
    assert_vector_near(feet(), xyz(120, 0, -GRAVITY / 2), EXACT);
}

TEST(animation_turns_in_place_of_ordinary_rotation_unless_that_is_allowed)
{
    stage.settings.orient_to_movement = true;
    spawn_on_floor();
    hold(RIGHT);
    animate(NOTHING, -2, 5);
    assert_near(yaw(), -10, EXACT);
    stage.settings.rotate_during_animation = true;
    apply_settings();
    animate(NOTHING, -2, 5);
    assert_near(yaw(), 10, EXACT);
}

TEST(animation_outranks_every_source)
{
    spawn_on_floor();
    add_constant(xyz(0, 300, 0), -1, 0);
    add_constant(xyz(0, 100, 0), -1, LOPE_SOURCE_FLAG_ADDITIVE);
    animate(xyz(1, 0, 0), 0, 10);
    assert_vector_near(feet(), xyz(10, 0, HOVER), EXACT);
}

TEST(an_override_replaces_input_and_gravity)
{
    spawn(NOTHING);
    hold(RIGHT);
    add_constant(xyz(900, 0, 0), 1, 0);
    run_seconds(1);
    assert_vector_near(feet(), xyz(900, 0, 0), EXACT);
}

TEST(an_override_may_leave_the_vertical_to_gravity)
{
    spawn(NOTHING);
    add_constant(xyz(900, 0, 500), 1, LOPE_SOURCE_FLAG_IGNORE_VERTICAL);
    run_seconds(1);
    assert_vector_near(feet(), xyz(900, 0, -GRAVITY / 2), EXACT);
}

TEST(the_highest_override_applies_and_of_equals_the_earliest)
{
    spawn_on_floor();
    add_constant(xyz(100, 0, 0), -1, 0);
    add_constant(xyz(200, 0, 0), -1, 0);
    run_ticks(1);
    assert_near(velocity().x, 100, EXACT);
    lope_source_def urgent = constant_source(xyz(300, 0, 0), 0.1);
    urgent.priority = 1;
    add_source(&urgent);
    run_ticks(6);
    assert_near(velocity().x, 300, EXACT);
    run_ticks(1);
    assert_near(velocity().x, 100, EXACT);
}

TEST(additives_sum_on_top_of_walking_and_never_compound)
{
    spawn_on_floor();
    stage.tick_seconds = 0.125;
    hold(FORWARD);
    run_seconds(1);
    const lope_vec3 before = feet();
    add_constant(xyz(0, 100, 0), -1, LOPE_SOURCE_FLAG_ADDITIVE);
    add_constant(xyz(50, 20, 0), -1, LOPE_SOURCE_FLAG_ADDITIVE);
    run_seconds(2);
    assert_vector_near(minus(feet(), before), xyz(1300, 240, 0), 0.01);
}

TEST(an_additive_adds_to_an_override)
{
    spawn_on_floor();
    add_constant(xyz(100, 0, 0), -1, 0);
    add_constant(xyz(0, 50, 0), -1, LOPE_SOURCE_FLAG_ADDITIVE);
    run_seconds(1);
    assert_vector_near(feet(), xyz(100, 50, HOVER), EXACT);
}

TEST(an_outside_change_of_velocity_survives_an_additive)
{
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
    add_constant(xyz(100, 0, 0), -1, LOPE_SOURCE_FLAG_ADDITIVE);
    run_ticks(5);
    assert_ok(lope_character_add_impulse(stage.hero, xyz(0, 40, 0), true));
    run_ticks(5);
    set_velocity(plus(velocity(), xyz(0, 0, 7)));
    run_ticks(5);
    assert_vector_near(velocity(), xyz(100, 40, 7), EXACT);
}

static bool lifts_off(double upward, uint32_t flags)
{
    spawn(xyz(0, 0, HOVER));
    add_constant(xyz(0, 0, upward), -1, flags);
    run_ticks(1);
    return seen(LOPE_EVENT_MODE_CHANGED) > 0;
}

TEST(upward_speed_lifts_off_if_it_beats_gravity_or_the_source_is_sensitive)
{
    add_floor();
    for (uint32_t additive = 0; additive <= LOPE_SOURCE_FLAG_ADDITIVE; additive++) {
        assert_false(lifts_off(15, additive));
        assert_true(lifts_off(18, additive));
        assert_true(lifts_off(1, additive | LOPE_SOURCE_FLAG_SENSITIVE_LIFTOFF));
    }
}

TEST(a_source_that_ends_inside_a_tick_moves_for_its_share_or_all_of_it)
{
    stage.tick_seconds = 0.04;
    spawn_on_floor();
    add_constant(xyz(1000, 0, 0), 0.1, 0);
    run_ticks(3);
    assert_near(feet().x, 100, EXACT);
    add_constant(xyz(1000, 0, 0), 0.1, LOPE_SOURCE_FLAG_FULL_LAST_TICK);
    run_ticks(3);
    assert_near(feet().x, 220, EXACT);
}

static lope_vec3 velocity_after(lope_vec3 velocity_during, lope_finish finish)
{
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
    lope_source_def def = constant_source(velocity_during, 0.11);
    def.finish = finish;
    def.finish_velocity = xyz(1, 2, 3);
    def.finish_speed = 50;
    const uint16_t id = add_source(&def);
    run_ticks(10);
    assert_int_equal(seen(LOPE_EVENT_SOURCE_FINISHED), 1);
    assert_int_equal(last_event(LOPE_EVENT_SOURCE_FINISHED).code, id);
    return velocity();
}

TEST(the_finish_keeps_sets_or_clamps_the_full_velocity)
{
    assert_vector_near(velocity_after(xyz(300, 400, 200), LOPE_FINISH_KEEP), xyz(300, 400, 200), EXACT);
    assert_vector_near(velocity_after(xyz(300, 400, 200), LOPE_FINISH_SET), xyz(1, 2, 3), EXACT);
    assert_vector_near(velocity_after(xyz(300, 400, 200), LOPE_FINISH_CLAMP), xyz(30, 40, 50), EXACT);
    assert_vector_near(velocity_after(xyz(300, 400, -200), LOPE_FINISH_CLAMP), xyz(30, 40, -200), EXACT);
}

TEST(an_endless_source_lasts_until_it_is_removed_by_its_finish_rule)
{
    spawn_on_floor();
    lope_source_def def = constant_source(xyz(100, 0, 0), -1);
    def.finish = LOPE_FINISH_SET;
    const uint16_t id = add_source(&def);
    run_seconds(3);
    double elapsed = 0;
    assert_true(lope_character_has_source(stage.hero, id, &elapsed));
    assert_near(elapsed, 3, 1e-9);
    assert_ok(lope_character_remove_source(stage.hero, id));
    assert_false(lope_character_has_source(stage.hero, id, NULL));
    run_ticks(1);
    assert_near(feet().x, 300, EXACT);
    assert_int_equal(last_event(LOPE_EVENT_SOURCE_FINISHED).code, id);
    assert_refused(&stage.watcher, lope_character_remove_source(stage.hero, id), LOPE_ERROR_NOT_FOUND,
                   "source");
}

TEST(a_full_list_of_sources_is_reported_and_frees_up)
{
    stage.def.max_sources = 2;
    spawn_on_floor();
    const lope_source_def def = constant_source(FORWARD, 0.1);
    const uint16_t first = add_source(&def);
    assert_int_not_equal(add_source(&def), first);
    assert_refused(&stage.watcher, lope_character_add_source(stage.hero, &def, NULL), LOPE_ERROR_FULL,
                   "max_sources");
    run_ticks(7);
    assert_int_not_equal(add_source(&def), first);
}

TEST(ids_that_wrap_around_skip_zero_and_those_in_use)
{
    spawn(NOTHING);
    const lope_source_def def = constant_source(UP, -1);
    assert_int_equal(add_source(&def), 1);
    for (uint32_t id = 2; id <= UINT16_MAX; id++) {
        assert_ok(lope_character_remove_source(stage.hero, add_source(&def)));
    }
    assert_int_equal(add_source(&def), 2);
}

static double drift_after_leaving_a_base(double half_life)
{
    stage_reset();
    stage.settings.former_base_half_life = half_life;
    add_mover(1, xyz(-500, -500, -50), xyz(500, 500, 0))->velocity = xyz(0, 200, 0);
    spawn(xyz(0, 0, HOVER));
    run_ticks(2);
    add_constant(xyz(0, 0, 100), -1, 0);
    run_seconds(1);
    return velocity().y;
}

TEST(an_override_in_the_air_keeps_a_former_bases_velocity_by_a_half_life)
{
    assert_near(drift_after_leaving_a_base(0), 0, EXACT);
    assert_near(drift_after_leaving_a_base(-1), 200, EXACT);
    assert_near(drift_after_leaving_a_base(0.5), 50, 2.5);
}

TEST(an_override_moves_a_flyer_and_a_swimmer_alike)
{
    stage.settings.buoyancy = 0;
    add_water(xyz(-900, -900, -900), xyz(900, 900, 900));
    for (lope_mode mode = LOPE_MODE_FLYING; mode <= LOPE_MODE_FLOATING; mode++) {
        spawn_in(mode, NOTHING);
        add_constant(xyz(700, 0, 200), 1, 0);
        run_seconds(1);
        assert_vector_near(feet(), xyz(700, 0, 200), EXACT);
    }
}

TEST(an_additive_that_ends_leaves_its_momentum_beside_one_that_lasts)
{
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
    add_constant(xyz(100, 0, 0), 0.1, LOPE_SOURCE_FLAG_ADDITIVE);
    add_constant(xyz(0, 40, 0), -1, LOPE_SOURCE_FLAG_ADDITIVE);
    run_seconds(0.5);
    assert_int_equal(seen(LOPE_EVENT_SOURCE_FINISHED), 1);
    assert_vector_near(velocity(), xyz(100, 40, 0), EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(animation_moves_along_the_facing_once),
        STAGED(animation_collides),
        STAGED(animation_leaves_a_fall_its_own_vertical_speed),
        STAGED(animation_turns_in_place_of_ordinary_rotation_unless_that_is_allowed),
        STAGED(animation_outranks_every_source),
        STAGED(an_override_replaces_input_and_gravity),
        STAGED(an_override_may_leave_the_vertical_to_gravity),
        STAGED(the_highest_override_applies_and_of_equals_the_earliest),
        STAGED(additives_sum_on_top_of_walking_and_never_compound),
        STAGED(an_additive_adds_to_an_override),
        STAGED(an_outside_change_of_velocity_survives_an_additive),
        STAGED(upward_speed_lifts_off_if_it_beats_gravity_or_the_source_is_sensitive),
        STAGED(a_source_that_ends_inside_a_tick_moves_for_its_share_or_all_of_it),
        STAGED(the_finish_keeps_sets_or_clamps_the_full_velocity),
        STAGED(an_endless_source_lasts_until_it_is_removed_by_its_finish_rule),
        STAGED(a_full_list_of_sources_is_reported_and_frees_up),
        STAGED(ids_that_wrap_around_skip_zero_and_those_in_use),
        STAGED(an_override_in_the_air_keeps_a_former_bases_velocity_by_a_half_life),
        STAGED(an_override_moves_a_flyer_and_a_swimmer_alike),
        STAGED(an_additive_that_ends_leaves_its_momentum_beside_one_that_lasts),
    };
    return RUN_TESTS(tests);
}
