/* The path of each type of root motion source. */
#include "sources.h"

#define EXACT 1e-3

enum {
    FADE = 1,
    HUMP,
    SLOW_START,
    SPIRAL = 9
};

static void set_curve(uint16_t id, double start, double middle, double end)
{
    const lope_curve_key keys[] = {{0, start}, {0.5, middle}, {1, end}};
    assert_ok(lope_world_set_curve(stage.world, id, &(lope_curve){keys, COUNT_OF(keys)}));
}

/* In empty space without gravity, only the source moves the hero. */
static void start(const lope_source_def *def)
{
    set_curve(FADE, 1, 0.5, 0);
    set_curve(HUMP, 0, 80, 0);
    set_curve(SLOW_START, 0, 0.1, 1);
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
    add_source(def);
}

static lope_source_def radial(lope_vec3 from_centre, uint32_t flags)
{
    lope_source_def def = source_of(LOPE_SOURCE_RADIAL, 1);
    def.point = plus(from_centre, xyz(0, 0, 88));
    def.distance = 1000;
    def.strength = 100;
    def.flags = flags;
    return def;
}

static lope_vec3 first_velocity(lope_source_def def)
{
    start(&def);
    run_ticks(1);
    return velocity();
}

static lope_source_def move_to(lope_source_type type, lope_vec3 point)
{
    lope_source_def def = source_of(type, 1);
    def.point = point;
    return def;
}

static lope_source_def leap(void)
{
    lope_source_def def = source_of(LOPE_SOURCE_JUMP, 1);
    def.distance = 400;
    def.height = 150;
    return def;
}

static void check_path(lope_source_def def, lope_vec3 middle, lope_vec3 end)
{
    start(&def);
    run_seconds(0.5);
    assert_vector_near(feet(), middle, EXACT);
    run_seconds(0.5);
    assert_vector_near(feet(), end, EXACT);
}

TEST(a_constant_source_is_scaled_by_its_curve_at_the_ticks_end)
{
    lope_source_def def = constant_source(xyz(600, 0, 0), 1);
    def.time_curve = FADE;
    assert_vector_near(first_velocity(def), xyz(590, 0, 0), EXACT);
}

TEST(a_radial_source_pushes_pulls_and_levels)
{
    const lope_vec3 above = {300, 0, 400};
    assert_vector_near(first_velocity(radial(above, 0)), xyz(-60, 0, -80), EXACT);
    assert_vector_near(first_velocity(radial(above, LOPE_SOURCE_FLAG_PULL)), xyz(60, 0, 80), EXACT);
    const lope_vec3 level = first_velocity(radial(above, LOPE_SOURCE_FLAG_LEVEL));
    assert_between(level.x, -100 - EXACT, -60 + EXACT);
    assert_near(level.z, 0, 0);
}

TEST(a_radial_source_has_a_reach_and_may_have_a_fixed_direction)
{
    assert_vector_near(first_velocity(radial(xyz(1001, 0, 0), 0)), NOTHING, 0);
    assert_vector_near(first_velocity(radial(NOTHING, 0)), NOTHING, 100 + EXACT);
    lope_source_def def = radial(xyz(999, 0, 0), 0);
    def.vector = xyz(0, 5, 0);
    assert_vector_near(first_velocity(def), xyz(0, 100, 0), EXACT);
}

TEST(a_radial_source_weakens_by_both_its_curves)
{
    lope_source_def def = radial(xyz(-250, 0, 0), 0);
    def.distance_curve = FADE;
    assert_near(first_velocity(def).x, 75, EXACT);
    def.time_curve = FADE;
    assert_near(first_velocity(def).x, 75 - 100.0 / 60, EXACT);
}

TEST(a_radial_source_can_turn_the_character)
{
    first_velocity(radial(xyz(0, 300, 0), LOPE_SOURCE_FLAG_PULL | LOPE_SOURCE_FLAG_FACE));
    assert_near(yaw(), 90, EXACT);
}

TEST(move_to_goes_straight_and_arrives_on_time)
{
    check_path(move_to(LOPE_SOURCE_MOVE_TO, xyz(400, -200, 100)), xyz(200, -100, 50), xyz(400, -200, 100));
}

TEST(move_to_is_offset_along_its_path_to_the_right_and_up)
{
    const lope_vec3 offsets[] = {{0, 80, 0}, {-80, 0, 0}, {0, 0, 80}};
    for (uint32_t axis = 0; axis < COUNT_OF(offsets); axis++) {
        lope_source_def def = move_to(LOPE_SOURCE_MOVE_TO, xyz(0, 400, 0));
        def.path_curves[axis] = HUMP;
        check_path(def, plus(xyz(0, 200, 0), offsets[axis]), xyz(0, 400, 0));
    }
}

static double speed_after_a_setback(uint32_t flags)
{
    lope_source_def def = move_to(LOPE_SOURCE_MOVE_TO, xyz(600, 0, 0));
    def.flags = flags;
    start(&def);
    run_ticks(10);
    assert_ok(lope_character_teleport(stage.hero, NOTHING));
    run_ticks(1);
    return speed();
}

TEST(move_to_catches_up_unless_its_speed_is_restricted)
{
    assert_near(speed_after_a_setback(0), 6600, EXACT);
    assert_near(speed_after_a_setback(LOPE_SOURCE_FLAG_RESTRICT_SPEED), 600, EXACT);
}

TEST(move_to_is_stopped_by_a_wall)
{
    add_box(xyz(200, -500, -500), xyz(201, 500, 500));
    const lope_source_def def = move_to(LOPE_SOURCE_MOVE_TO, xyz(2000, 0, 0));
    start(&def);
    run_seconds(1);
    assert_between(feet().x, 165, 166);
}

TEST(either_move_remaps_its_time)
{
    lope_source_def def = move_to(LOPE_SOURCE_MOVE_TO_DYNAMIC, xyz(500, 0, 0));
    def.time_curve = SLOW_START;
    check_path(def, xyz(50, 0, 0), xyz(500, 0, 0));
    def.type = LOPE_SOURCE_MOVE_TO;
    check_path(def, xyz(50, 0, 0), xyz(500, 0, 0));
}

TEST(a_dynamic_move_can_be_aimed_anew)
{
    stage.settings.gravity_scale = 0;
    spawn(NOTHING);
    const lope_source_def def = move_to(LOPE_SOURCE_MOVE_TO_DYNAMIC, xyz(500, 0, 0));
    const uint16_t id = add_source(&def);
    run_seconds(0.5);
    assert_ok(lope_character_aim_source(stage.hero, id, xyz(500, 300, 0)));
    run_seconds(0.5);
    assert_vector_near(feet(), xyz(500, 300, 0), EXACT);
}

static lope_character *chase(void)
{
    stage.settings.gravity_scale = 0;
    lope_character *quarry = spawn_other(xyz(500, 0, 0));
    assert_ok(lope_character_set_velocity(quarry, xyz(0, 300, 0)));
    lope_source_def def = move_to(LOPE_SOURCE_MOVE_TO_DYNAMIC, xyz(500, 0, 0));
    def.target = lope_character_id(quarry);
    start(&def);
    return quarry;
}

TEST(a_dynamic_move_meets_a_character_where_it_began_the_tick)
{
    chase();
    run_seconds(1);
    assert_vector_near(feet(), xyz(500, 295, 0), EXACT);
}

TEST(a_dynamic_move_finds_its_target_in_a_world_that_it_was_restored_into)
{
    uint8_t snapshot[LOPE_MAX_SNAPSHOT_BYTES];
    size_t size;
    chase();
    assert_ok(lope_character_save(stage.hero, snapshot, sizeof snapshot, &size));
    const lope_world_def def = stage_world_def();
    stage_replace_world(&def);
    spawn_other(xyz(-300, 100, 0));
    spawn(NOTHING);
    assert_ok(lope_character_restore(stage.hero, snapshot, size));
    run_seconds(1);
    assert_vector_near(feet(), xyz(-300, 100, 0), EXACT);
}

TEST(a_dynamic_move_outlives_its_target)
{
    lope_character *quarry = chase();
    run_seconds(0.5);
    lope_character_destroy(quarry);
    run_seconds(0.5);
    assert_near(feet().x, 500, EXACT);
    assert_between(feet().y, -EXACT, 150);
}

TEST(a_jump_source_is_an_arc_along_the_facing_or_a_direction)
{
    stage.def.yaw = 90;
    lope_source_def def = leap();
    check_path(def, xyz(0, 200, 150), xyz(0, 400, 0));
    def.vector = xyz(-3, 0, 0);
    check_path(def, xyz(-200, 0, 150), xyz(-400, 0, 0));
}

TEST(a_jump_source_takes_an_offset_and_a_time_mapping)
{
    lope_source_def def = leap();
    def.path_curves[1] = HUMP;
    check_path(def, xyz(200, 80, 150), xyz(400, 0, 0));
    def = leap();
    def.time_curve = SLOW_START;
    check_path(def, xyz(40, 0, 54), xyz(400, 0, 0));
}

TEST(a_jump_source_without_a_timeout_goes_on_down)
{
    lope_source_def def = leap();
    def.flags = LOPE_SOURCE_FLAG_NO_TIMEOUT;
    start(&def);
    run_seconds(2);
    assert_vector_near(feet(), xyz(800, 0, -1200), EXACT);
    assert_int_equal(seen(LOPE_EVENT_SOURCE_FINISHED), 0);
}

TEST(a_jump_source_leaves_the_ground_and_lands)
{
    spawn_on_floor();
    lope_source_def def = leap();
    def.finish = LOPE_FINISH_SET;
    add_source(&def);
    run_seconds(1.5);
    assert_near(stage.highest, HOVER + 150, 0.01);
    assert_near(feet().x, 400, 0.01);
    assert_stands_at(0);
}

static void speed_up_and_spin(void *user, lope_source_step *step)
{
    assert_ptr_equal(step->character, stage.hero);
    step->velocity = xyz(step->source->strength * (step->elapsed + step->seconds / 2), 0, 0);
    step->turn = *(const double *)user * step->seconds;
}

TEST(a_hosts_source_moves_and_turns)
{
    double spin = 45;
    assert_ok(lope_world_set_source_function(stage.world, SPIRAL, speed_up_and_spin, &spin));
    lope_source_def def = source_of(LOPE_SOURCE_CUSTOM, 1);
    def.function = SPIRAL;
    def.strength = 800;
    check_path(def, xyz(100, 0, 0), xyz(400, 0, 0));
    assert_near(yaw(), 45, EXACT);
}

static void answer_nan(void *user, lope_source_step *step)
{
    (void)user;
    step->velocity = xyz(NAN, INFINITY, 0);
    step->turn = NAN;
}

TEST(a_hosts_source_cannot_put_nan_in_the_state)
{
    assert_ok(lope_world_set_source_function(stage.world, SPIRAL, answer_nan, NULL));
    lope_source_def def = source_of(LOPE_SOURCE_CUSTOM, 1);
    def.function = SPIRAL;
    check_path(def, NOTHING, NOTHING);
    assert_near(yaw(), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_constant_source_is_scaled_by_its_curve_at_the_ticks_end),
        STAGED(a_radial_source_pushes_pulls_and_levels),
        STAGED(a_radial_source_has_a_reach_and_may_have_a_fixed_direction),
        STAGED(a_radial_source_weakens_by_both_its_curves),
        STAGED(a_radial_source_can_turn_the_character),
        STAGED(move_to_goes_straight_and_arrives_on_time),
        STAGED(move_to_is_offset_along_its_path_to_the_right_and_up),
        STAGED(move_to_catches_up_unless_its_speed_is_restricted),
        STAGED(move_to_is_stopped_by_a_wall),
        STAGED(either_move_remaps_its_time),
        STAGED(a_dynamic_move_can_be_aimed_anew),
        STAGED(a_dynamic_move_meets_a_character_where_it_began_the_tick),
        STAGED(a_dynamic_move_finds_its_target_in_a_world_that_it_was_restored_into),
        STAGED(a_dynamic_move_outlives_its_target),
        STAGED(a_jump_source_is_an_arc_along_the_facing_or_a_direction),
        STAGED(a_jump_source_takes_an_offset_and_a_time_mapping),
        STAGED(a_jump_source_without_a_timeout_goes_on_down),
        STAGED(a_jump_source_leaves_the_ground_and_lands),
        STAGED(a_hosts_source_moves_and_turns),
        STAGED(a_hosts_source_cannot_put_nan_in_the_state),
    };
    return RUN_TESTS(tests);
}
