/* Ladders: getting on and off at both ends, and riding along. */
#include "lope/traversal.h"
#include "support/stage.h"

static const lope_ladder ladders[] = {{{100, 0, 0}, 400, 0, 0}, {{-900, 0, 0}, 400, 180, 0}};
static lope_traversal *moves;

static lope_result give_ladders(const lope_ladder *list, uint32_t count)
{
    lope_traversal_def def;
    assert_ok(lope_traversal_def_init(&def, sizeof def, &stage.space));
    def.ladders = list;
    def.ladder_count = count;
    return lope_traversal_create(stage.hero, &def, &moves);
}

static void start_at(double y)
{
    add_step(100, 400);
    add_floor();
    spawn(xyz(0, y, HOVER));
    assert_ok(give_ladders(ladders, COUNT_OF(ladders)));
    hold(FORWARD);
}

static void climb_halfway(void)
{
    start_at(25);
    run_seconds(1);
    assert_mode(custom);
}

TEST(walking_into_a_ladder_climbs_its_middle_and_faces_it)
{
    stage.def.yaw = 50;
    stage.settings.use_controller_yaw = true;
    climb_halfway();
    assert_int_equal(lope_character_sub_mode(stage.hero), LOPE_TRAVERSAL_EXTENSION);
    assert_vector_near(velocity(), xyz(0, 0, 240), 1e-3);
    assert_near(feet().y, 0, 0.5);
    assert_near(yaw(), 0, 0);
}

TEST(the_wall_beside_a_ladder_is_not_climbed)
{
    start_at(60);
    run_seconds(2);
    assert_stands_at(0);
}

TEST(the_top_is_reached_at_any_rate)
{
    for (int rate = 20; rate <= 320; rate *= 2) {
        stage_reset();
        stage.tick_seconds = 1.0 / rate;
        start_at(0);
        run_seconds(3);
        assert_stands_at(400);
        assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 2);
    }
}

TEST(a_climber_hangs_without_input_and_climbs_down_to_the_floor)
{
    climb_halfway();
    hold(NOTHING);
    run_until_still();
    const double height = feet().z;
    run_seconds(1);
    assert_near(feet().z, height, 1e-9);
    hold(times(FORWARD, -1));
    run_seconds(1.5);
    assert_stands_at(0);
    assert_int_equal(seen(LOPE_EVENT_MODE_CHANGED), 2);
}

TEST(a_jump_pushes_off)
{
    climb_halfway();
    tap_jump();
    run_ticks(10);
    assert_mode(falling);
    assert_between(feet().x, 10, 25);
}

TEST(a_ceiling_ends_the_climb)
{
    add_box(xyz(-500, -500, 300), xyz(100, 500, 320));
    start_at(0);
    run_seconds(3);
    assert_between(feet().z, 123, 124);
    assert_near(speed(), 0, 0.01);
}

TEST(a_teleport_lets_go)
{
    climb_halfway();
    assert_ok(lope_character_teleport(stage.hero, xyz(-300, 0, 200)));
    run_ticks(1);
    assert_mode(falling);
}

TEST(a_snapshot_holds_the_climb_and_one_for_a_missing_ladder_is_refused)
{
    climb_halfway();
    uint8_t snapshot[LOPE_MAX_SNAPSHOT_BYTES];
    size_t size = 0;
    assert_ok(lope_character_save(stage.hero, snapshot, sizeof snapshot, &size));
    run_seconds(2);
    const uint64_t hash = lope_character_hash(stage.hero);
    assert_ok(lope_character_restore(stage.hero, snapshot, size));
    run_seconds(2);
    assert_int_equal(lope_character_hash(stage.hero), hash);

    assert_ok(lope_character_remove_extension(stage.hero, LOPE_TRAVERSAL_EXTENSION));
    assert_ok(give_ladders(ladders, 1));
    assert_int_equal(lope_character_restore(stage.hero, snapshot, size), LOPE_ERROR_CORRUPT);
}

TEST(a_missing_list_is_refused)
{
    spawn(NOTHING);
    assert_refused(&stage.watcher, give_ladders(NULL, 1), LOPE_ERROR_ARGUMENT, "ladders");
}

TEST(walking_off_the_top_toward_a_ladder_climbs_down_it)
{
    add_step(100, 400);
    add_floor();
    spawn(xyz(300, 0, 400 + HOVER));
    assert_ok(give_ladders(ladders, COUNT_OF(ladders)));
    hold(times(FORWARD, -1));
    run_seconds(1.3);
    const lope_traversal_status status = lope_traversal_get_status(moves);
    assert_int_equal(status.move, LOPE_TRAVERSAL_LADDER);
    assert_near(feet().x, 64, 1);
    assert_near(fabs(status.hands[0].z - status.hands[1].z), 30, 0.01);
    assert_true(status.hands[0].y < status.hands[1].y);
    run_seconds(2);
    assert_stands_at(0);
    assert_int_equal(seen(LOPE_EVENT_LANDED), 0);
}

TEST(a_ladder_on_a_turning_ship_leads_to_its_top)
{
    stage_mover *deck = add_mover(1, xyz(-500, -500, -50), xyz(500, 500, 0));
    stage_mover *tower = add_mover(2, xyz(100, -200, 0), xyz(500, 200, 400));
    deck->velocity = tower->velocity = xyz(900, 300, 100);
    deck->spin = tower->spin = 5;
    spawn(xyz(0, 0, HOVER));
    assert_ok(give_ladders(&(lope_ladder){{100, 0, 0}, 400, 0, 2}, 1));
    hold(FORWARD);
    run_seconds(2.5);
    assert_stands_at(400 + tower->position.z);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(walking_into_a_ladder_climbs_its_middle_and_faces_it),
        STAGED(the_wall_beside_a_ladder_is_not_climbed),
        STAGED(the_top_is_reached_at_any_rate),
        STAGED(a_climber_hangs_without_input_and_climbs_down_to_the_floor),
        STAGED(a_jump_pushes_off),
        STAGED(a_ceiling_ends_the_climb),
        STAGED(a_teleport_lets_go),
        STAGED(a_snapshot_holds_the_climb_and_one_for_a_missing_ladder_is_refused),
        STAGED(a_missing_list_is_refused),
        STAGED(walking_off_the_top_toward_a_ladder_climbs_down_it),
        STAGED(a_ladder_on_a_turning_ship_leads_to_its_top),
    };
    return RUN_TESTS(tests);
}
