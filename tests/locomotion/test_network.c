/* The layer on a server, its owning client and an observer. */
#include "course.h"
#include "lope/net.h"

typedef struct peer {
    lope_world *world;
    lope_character *character;
    lope_locomotion *layer;
} peer;

static peer make_peer(void)
{
    peer made;
    const lope_world_def world = stage_world_def();
    assert_ok(lope_world_create(&world, &made.world));
    assert_ok(lope_character_create(made.world, &stage.def, &made.character));
    assert_ok(lope_locomotion_create(made.character, NULL, &made.layer));
    return made;
}

static uint32_t corrections_of(const lope_character *character)
{
    uint32_t count;
    uint32_t corrections = 0;
    const lope_event *events = lope_character_events(character, &count);
    for (uint32_t i = 0; i < count; i++) {
        corrections += events[i].type == LOPE_EVENT_CORRECTED;
    }
    return corrections;
}

#define CARRY(write, from, receive, to)                       \
    do {                                                      \
        uint8_t bytes[LOPE_MAX_PACKET_BYTES];                 \
        size_t size;                                          \
        assert_ok(write(from, bytes, sizeof bytes, &size));   \
        assert_ok(size ? receive(to, bytes, size) : LOPE_OK); \
    } while (0)

TEST(the_course_needs_no_correction_and_an_observer_sees_all_of_it)
{
    lope_net_def def;
    lope_authority *authority;
    lope_predictor *predictor;
    lope_observer *observer;
    stage.def.id = 5;
    stage.def.position = xyz(0, 0, HOVER);
    add_course();
    attach(stage.def.position);
    const peer server = make_peer();
    const peer client = make_peer();
    assert_ok(lope_net_def_init(&def, sizeof def, lope_world_space(stage.world)));
    def.jitter_buffer = 0;
    assert_ok(lope_authority_create(server.character, &def, &authority));
    assert_ok(lope_predictor_create(client.character, &def, &predictor));
    assert_ok(lope_observer_create(stage.hero, &def, &observer));

    int sliding = 0;
    int sprinting = 0;
    int jumping = 0;
    double lean = 0;
    for (uint32_t tick = 0; tick < COURSE_TICKS; tick++) {
        direct_course(client.character, client.layer, tick);
        assert_ok(lope_world_tick(client.world, stage.tick_seconds));
        assert_ok(lope_predictor_tick(predictor));
        assert_int_equal(corrections_of(client.character), 0);
        CARRY(lope_predictor_write, predictor, lope_authority_receive, authority);

        assert_ok(lope_world_tick(server.world, stage.tick_seconds));
        assert_ok(lope_authority_tick(authority));
        CARRY(lope_authority_write_answer, authority, lope_predictor_receive, predictor);
        CARRY(lope_authority_write_pose, authority, lope_observer_receive, observer);

        run_ticks(1);
        assert_ok(lope_observer_tick(observer));
        for (int frame = 0; frame < 4; frame++) {
            walker.frame.seconds = stage.tick_seconds / 4;
            assert_ok(lope_locomotion_update(walker.layer, &walker.frame));
            count_cues();
        }
        sliding += out->sliding;
        sprinting += out->states.gait == LOPE_GAIT_SPRINTING;
        jumping += out->jumped;
        lean = tick < 40 ? fmax(lean, out->lean_fb) : lean;
    }
    assert_course_was_run();
    assert_in_range(sliding, 50, 70);
    assert_in_range(sprinting, 60, 200);
    assert_in_range(jumping, 5, 7);
    assert_between(lean, 0.5, 1);
    assert_near(out->movement_input_amount, 1, 0.01);
    assert_near(out->smoothed_aim_rotation.yaw, -77.7, 0.1);

    lope_observer_destroy(observer);
    lope_predictor_destroy(predictor);
    lope_authority_destroy(authority);
    lope_world_destroy(client.world);
    lope_world_destroy(server.world);
}

TEST(an_observed_teleport_takes_the_foot_locks_along_however_short_it_is)
{
    lope_net_def def;
    lope_authority *authority;
    lope_observer *observer;
    stage.def.id = 5;
    stage.def.position = xyz(0, 0, HOVER);
    attach_on_floor();
    const peer server = make_peer();
    assert_ok(lope_net_def_init(&def, sizeof def, lope_world_space(stage.world)));
    def.has_owner = false;
    assert_ok(lope_authority_create(server.character, &def, &authority));
    assert_ok(lope_observer_create(stage.hero, &def, &observer));
    lope_animated_foot *foot = &walker.frame.feet[LOPE_SIDE_LEFT];
    foot->enable_foot_ik = foot->foot_lock = 1;
    walker.frame.seconds = stage.tick_seconds;

    for (uint32_t tick = 0; tick < 60; tick++) {
        assert_ok(tick == 30 ? lope_character_teleport(server.character, xyz(30, 0, HOVER)) : LOPE_OK);
        assert_ok(lope_world_tick(server.world, stage.tick_seconds));
        assert_ok(lope_authority_tick(authority));
        CARRY(lope_authority_write_pose, authority, lope_observer_receive, observer);
        run_ticks(1);
        assert_ok(lope_observer_tick(observer));
        walker.frame.position = xyz(feet().x, 0, 0);
        assert_ok(lope_locomotion_update(walker.layer, &walker.frame));
        assert_ok(lope_locomotion_place_feet(walker.layer, &walker.frame));
    }
    assert_near(feet().x, 30, 0.02);
    assert_near(out->feet[LOPE_SIDE_LEFT].lock_alpha, 1, 0);
    assert_vector_near(out->feet[LOPE_SIDE_LEFT].lock.position, NOTHING, 0.02);

    lope_observer_destroy(observer);
    lope_authority_destroy(authority);
    lope_world_destroy(server.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(the_course_needs_no_correction_and_an_observer_sees_all_of_it),
        WALKED(an_observed_teleport_takes_the_foot_locks_along_however_short_it_is),
    };
    return RUN_TESTS(tests);
}
