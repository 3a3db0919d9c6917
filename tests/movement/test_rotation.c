/* Which way a character faces. */
#include "support/stage.h"

#define EXACT 1e-9

static void look(double view_yaw)
{
    assert_ok(lope_pawn_set_view(stage.pawn, view_yaw, 20));
}

TEST(by_default_nothing_turns_the_body)
{
    stage.def.yaw = 30;
    spawn_on_floor();
    assert_near(lope_pawn_view_yaw(stage.pawn), 30, 0);
    look(100);
    hold(RIGHT);
    run_ticks(10);
    assert_near(yaw(), 30, 0);
    assert_ok(lope_character_set_yaw(stage.hero, 270));
    assert_near(yaw(), -90, EXACT);
}

TEST(orienting_turns_at_the_rate_and_holds_without_input)
{
    stage.settings.orient_to_movement = true;
    spawn_on_floor();
    hold(RIGHT);
    run_ticks(5);
    assert_near(yaw(), 30, EXACT);
    hold(NOTHING);
    run_ticks(5);
    assert_near(yaw(), 30, EXACT);
    hold(RIGHT);
    run_ticks(30);
    assert_near(yaw(), 90, EXACT);
}

TEST(a_turn_takes_the_short_way_round)
{
    stage.settings.use_controller_desired_rotation = true;
    stage.def.yaw = 170;
    spawn_on_floor();
    look(-100);
    run_ticks(3);
    assert_near(yaw(), -172, EXACT);
}

TEST(a_negative_rate_is_instant_and_orienting_outranks_the_view)
{
    stage.settings.orient_to_movement = true;
    stage.settings.use_controller_desired_rotation = true;
    stage.settings.rotation_rate = -1;
    spawn_on_floor();
    look(-60);
    hold(xyz(-1, 1, 0));
    run_ticks(1);
    assert_near(yaw(), 135, EXACT);
}

TEST(the_views_yaw_can_be_copied_at_once)
{
    stage.settings.use_controller_yaw = true;
    spawn_on_floor();
    run_seconds(1);
    look(-120);
    run_ticks(1);
    assert_near(yaw(), -120, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(by_default_nothing_turns_the_body),
        STAGED(orienting_turns_at_the_rate_and_holds_without_input),
        STAGED(a_turn_takes_the_short_way_round),
        STAGED(a_negative_rate_is_instant_and_orienting_outranks_the_view),
        STAGED(the_views_yaw_can_be_copied_at_once),
    };
    return RUN_TESTS(tests);
}
