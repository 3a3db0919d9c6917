/* Foot locks, foot offsets and the pelvis. */
#include "walker.h"

#define LEFT_FOOT (&out->feet[LOPE_SIDE_LEFT])
#define RIGHT_FOOT (&out->feet[LOPE_SIDE_RIGHT])

static void pose_feet(lope_vec3 left, lope_vec3 right, double lock)
{
    walker.frame.feet[LOPE_SIDE_LEFT].pose.position = left;
    walker.frame.feet[LOPE_SIDE_RIGHT].pose.position = right;
    for (int side = 0; side < 2; side++) {
        walker.frame.feet[side].enable_foot_ik = 1;
        walker.frame.feet[side].foot_lock = lock;
    }
}

static void place_at(lope_vec3 root, double body_yaw)
{
    walker.frame.position = root;
    walker.frame.yaw = body_yaw;
    assert_ok(lope_locomotion_place_feet(walker.layer, &walker.frame));
    count_cues();
}

/* Runs ticks with the mesh on the capsule's floor. */
static void place(uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        play(1);
        place_at(minus(feet(), xyz(0, 0, HOVER)), yaw());
    }
}

static void stand_locked(void)
{
    pose_feet(xyz(10, 20, 0), xyz(10, 20, 0), 1);
    place(1);
}

TEST(a_locked_foot_stays_put_as_the_body_moves_and_turns)
{
    attach_on_floor();
    stand_locked();
    place_at(xyz(5, 0, 0), 90);
    assert_vector_near(LEFT_FOOT->lock.position, xyz(20, -5, 0), EXACT);
    assert_vector_near(turned(LEFT_FOOT->lock.rotation, FORWARD), xyz(0, -1, 0), EXACT);
}

/* A left foot of 24 cm under an ankle at 8, pitched about that ankle. Returns its tip in the world. */
static lope_vec3 place_shoe(double x, double pitch)
{
    const lope_vec3 sole[] = {{-6, 0, -6}, {-4, 0, -8}, {12, 0, -8}, {18, 0, -8}};
    lope_animated_foot *foot = &walker.frame.feet[LOPE_SIDE_LEFT];
    pose_feet(xyz(x, 0, 8), NOTHING, 1);
    foot->pose.rotation = turn_about(RIGHT, pitch);
    foot->leg_length = 85;
    foot->hip = xyz(0, 0, 88);
    for (size_t i = 0; i < COUNT_OF(sole); i++) {
        foot->sole[i] = to_world(&foot->pose, sole[i]);
    }
    place(1);
    return to_world(&LEFT_FOOT->target, sole[3]);
}

TEST(a_planted_foot_rolls_over_its_tip)
{
    attach_on_floor();
    const lope_vec3 tip = place_shoe(0, 5);
    assert_near(tip.z, 0, 1e-3);
    for (int pitch = 10; pitch < 50; pitch += 5) {
        assert_vector_near(place_shoe(-0.5 * pitch, pitch), tip, 1e-3);
    }
    assert_near(LEFT_FOOT->target.position.z, 26 * lope_sine(45), 1e-3);
}

TEST(a_sole_rests_on_an_edge_that_lies_between_its_points)
{
    add_box(xyz(44, -100, 0), xyz(200, 100, 17));
    attach_on_floor();
    place_shoe(40, -30);
    assert_near(to_body(&LEFT_FOOT->target, xyz(44, 0, 17)).z, -8, 0.5);
}

static double alpha_after(double curve)
{
    pose_feet(NOTHING, NOTHING, curve);
    place(1);
    return LEFT_FOOT->lock_alpha;
}

TEST(a_lock_fades_out_but_never_in)
{
    attach_on_floor();
    assert_near(alpha_after(0.5), 0, 0);
    assert_near(alpha_after(1), 1, 0);
    assert_near(alpha_after(0.4), 0.4, 0);
    assert_near(alpha_after(0.8), 0.4, 0);
}

TEST(a_state_that_is_still_blending_in_does_not_lock)
{
    const double foot_lock[] = {0, 1};
    lope_crossfade *states;
    attach_on_floor();
    assert_ok(lope_crossfade_create(NULL, 2, 0, &states));
    assert_ok(lope_crossfade_enter(states, 1, 1));
    assert_ok(lope_crossfade_advance(states, 0.9));
    assert_near(lope_crossfade_curve(states, foot_lock), 0.9, EXACT);
    assert_near(alpha_after(lope_crossfade_curve(states, foot_lock)), 0, 0);
    lope_crossfade_destroy(states);
}

TEST(moving_and_falling_release_a_lock)
{
    attach_on_floor();
    stand_locked();
    tap_jump();
    place(10);
    assert_near(LEFT_FOOT->lock_alpha, 0.9, EXACT);
    place(60);
    assert_near(LEFT_FOOT->lock_alpha, 1, 0);
    hold(FORWARD);
    place(6);
    assert_near(LEFT_FOOT->lock_alpha, 0.5, EXACT);
}

TEST(a_lock_rides_a_moving_base_between_ticks_too)
{
    stage_mover *mover = add_mover(7, xyz(-300, -300, -50), xyz(300, 300, 0));
    attach(xyz(100, 0, HOVER));
    stand_locked();
    mover->velocity = xyz(200, 0, 150);
    mover->spin = 45;
    place(60);
    assert_vector_near(LEFT_FOOT->lock.position, xyz(10, 20, 0), 0.01);
    walker.frame.fraction = 0.25;
    const lope_drawn drawn = lope_character_drawn(stage.hero, 0.25);
    place_at(minus(drawn.position, xyz(0, 0, HOVER)), drawn.yaw);
    assert_vector_near(LEFT_FOOT->lock.position, xyz(10, 20, 0), 0.01);
    assert_vector_near(LEFT_FOOT->offset, NOTHING, 0.01);
}

TEST(a_teleport_takes_the_locks_along)
{
    attach_on_floor();
    stand_locked();
    assert_ok(lope_character_teleport(stage.hero, xyz(30, 0, HOVER)));
    place(2);
    assert_vector_near(LEFT_FOOT->lock.position, xyz(10, 20, 0), 1e-6);
    place_at(xyz(5000, 0, 0), 0);
    assert_vector_near(LEFT_FOOT->lock.position, xyz(10, 20, 0), 1e-6);
}

TEST(a_lock_stays_with_the_body_when_its_base_teleports_or_goes)
{
    for (int teleports = 0; teleports < 2; teleports++) {
        walker_reset();
        stage_mover *mover = add_mover(7, xyz(-300, -300, -50), xyz(300, 300, 0));
        mover->position = xyz(80, 0, 0);
        attach(xyz(0, 0, HOVER));
        stand_locked();
        place(2);
        mover->id = 0;
        const lope_pose away = {xyz(0, 1000, 0), NO_ROTATION};
        assert_ok(teleports ? lope_scene_teleport_body(stage.scene, 7, 4, &away)
                            : lope_scene_remove_body(stage.scene, 7));
        place(2);
        assert_between(LEFT_FOOT->lock_alpha, 0.9, 1);
        assert_vector_near(LEFT_FOOT->lock.position, xyz(10, 20, 0), 1);
    }
}

#define assert_bad_frame(field, value, word)                                                                \
    do {                                                                                                    \
        lope_frame bad = walker.frame;                                                                      \
        bad.field = value;                                                                                  \
        assert_refused(&stage.watcher, lope_locomotion_place_feet(walker.layer, &bad), LOPE_ERROR_ARGUMENT, \
                       word);                                                                               \
    } while (0)

TEST(a_bad_frame_is_refused_by_name_and_moves_no_lock)
{
    attach_on_floor();
    stand_locked();
    walker.frame.yaw = 90;
    assert_bad_frame(seconds, -1, "seconds");
    assert_bad_frame(scale, 0, "scale");
    assert_bad_frame(fraction, 2, "fraction");
    assert_bad_frame(yaw, NAN, "yaw");
    assert_bad_frame(position.x, INFINITY, "position");
    assert_bad_frame(feet[0].pose.rotation.w, 2, "feet[0].pose");
    assert_bad_frame(feet[0].contact_offset.z, NAN, "feet[0].contact_offset");
    assert_bad_frame(feet[1].foot_lock, NAN, "feet[1].foot_lock");
    assert_bad_frame(feet[1].descent_time, -1, "feet[1].descent_time");
    assert_bad_frame(feet[1].time_to_contact, -1, "feet[1].time_to_contact");
    assert_vector_near(LEFT_FOOT->lock.position, xyz(10, 20, 0), EXACT);
}

TEST(a_strained_lock_asks_for_one_corrective_step)
{
    attach_on_floor();
    stand_locked();
    pose_feet(xyz(10, 20, 0), xyz(17, 20, 0), 1);
    place(5);
    pose_feet(xyz(10, 20, 0), xyz(19, 20, 0), 1);
    assert_ok(lope_locomotion_set_enable_transition(walker.layer, 0));
    place(5);
    assert_int_equal(walker.cue_counts[LOPE_CUE_CORRECTIVE_STEP], 0);
    assert_ok(lope_locomotion_set_enable_transition(walker.layer, 1));
    place(15);
    assert_int_equal(walker.cue_counts[LOPE_CUE_CORRECTIVE_STEP], 1);
    assert_int_equal(walker.last_cues[LOPE_CUE_CORRECTIVE_STEP].side, LOPE_SIDE_RIGHT);
    assert_near(walker.last_cues[LOPE_CUE_CORRECTIVE_STEP].playback.rate, 1.5, 0);
}

static void stand_astride_a_step(double lock)
{
    add_ledge(10);
    add_step(10, -20);
    attach(xyz(0, 0, HOVER));
    pose_feet(xyz(-15, -10, 13.5), xyz(25, 10, 13.5), lock);
}

TEST(a_foot_and_the_pelvis_sink_to_a_lower_tread)
{
    stand_astride_a_step(0);
    place(1);
    assert_near(RIGHT_FOOT->offset.z, -10, 1e-4);
    assert_near(out->pelvis_offset.z, -5, 1e-4);
    place(90);
    assert_vector_near(LEFT_FOOT->offset, NOTHING, 1e-4);
    assert_vector_near(RIGHT_FOOT->offset, xyz(0, 0, -20), 1e-4);
    assert_vector_near(out->pelvis_offset, xyz(0, 0, -20), 1e-4);
    assert_near(out->pelvis_alpha, 1, 0);

    tap_jump();
    place(1);
    assert_near(RIGHT_FOOT->offset.z, -15, 1e-4);
    walker.frame.feet[LOPE_SIDE_RIGHT].enable_foot_ik = 0;
    place(1);
    assert_vector_near(RIGHT_FOOT->offset, NOTHING, 0);
    assert_near(out->pelvis_alpha, 0.5, 0);
}

TEST(a_locked_foot_stays_on_its_tread_as_the_mesh_glides_up)
{
    stand_astride_a_step(1);
    place(90);
    for (int height = 1; height < 10; height++) {
        place_at(xyz(0, 0, height), 0);
        assert_near(height + RIGHT_FOOT->lock.position.z + RIGHT_FOOT->offset.z, 13.5 - 20, 1e-4);
    }
}

TEST(a_foot_tilts_to_a_slope_but_not_to_a_wall)
{
    add_ramp(NULL, 40, 30);
    add_quad(NULL, xyz(-50, 40, 0), xyz(50, 40, 0), xyz(50, 60, 40), xyz(-50, 60, 40));
    attach_on_floor();
    pose_feet(xyz(70, 0, 13.5), xyz(0, 50, 13.5), 0);
    place(90);
    const lope_vec3 normal = xyz(-0.5, 0, lope_cosine(30));
    assert_near(LEFT_FOOT->pitch, 30, 1e-3);
    assert_near(LEFT_FOOT->roll, 0, 1e-3);
    assert_vector_near(turned(LEFT_FOOT->rotation, UP), normal, 1e-5);
    assert_vector_near(LEFT_FOOT->offset, plus(xyz(0, 0, 15 / normal.z), times(minus(normal, UP), 13.5)),
                       1e-3);
    assert_vector_near(RIGHT_FOOT->offset, NOTHING, 0);
}

TEST(a_predicted_footfall_meets_a_step_at_its_height)
{
    lope_animated_foot *foot = &walker.frame.feet[LOPE_SIDE_LEFT];
    add_step(80, 18);
    attach_on_floor();
    cruise(xyz(150, 0, 0), 1);
    pose_feet(NOTHING, NOTHING, 0);
    foot->descent_time = 0.2;
    foot->contact_offset = xyz(50, -10, 13.5);
    for (int ticks_left = 12; ticks_left >= 0; ticks_left--) {
        foot->time_to_contact = ticks_left / 60.0;
        foot->pose.position = xyz(50 - 4 * ticks_left, -10, 13.5);
        place(1);
        assert_near(LEFT_FOOT->landing_alpha, 1 - ticks_left / 12.0, EXACT);
        assert_near(LEFT_FOOT->offset.z, 18 * LEFT_FOOT->landing_alpha, 1);
        if (ticks_left < 12) {
            assert_vector_near(LEFT_FOOT->landing_point, xyz(85, -10, 18), 1e-3);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(a_locked_foot_stays_put_as_the_body_moves_and_turns),
        WALKED(a_planted_foot_rolls_over_its_tip),
        WALKED(a_sole_rests_on_an_edge_that_lies_between_its_points),
        WALKED(a_lock_fades_out_but_never_in),
        WALKED(a_state_that_is_still_blending_in_does_not_lock),
        WALKED(moving_and_falling_release_a_lock),
        WALKED(a_lock_rides_a_moving_base_between_ticks_too),
        WALKED(a_teleport_takes_the_locks_along),
        WALKED(a_lock_stays_with_the_body_when_its_base_teleports_or_goes),
        WALKED(a_bad_frame_is_refused_by_name_and_moves_no_lock),
        WALKED(a_strained_lock_asks_for_one_corrective_step),
        WALKED(a_foot_and_the_pelvis_sink_to_a_lower_tread),
        WALKED(a_locked_foot_stays_on_its_tread_as_the_mesh_glides_up),
        WALKED(a_foot_tilts_to_a_slope_but_not_to_a_wall),
        WALKED(a_predicted_footfall_meets_a_step_at_its_height),
    };
    return RUN_TESTS(tests);
}
