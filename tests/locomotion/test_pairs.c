/* Features two at a time, where each worked alone. */
#include "walker.h"

enum {
    HOST_EXTENSION = 1,
    DECK = 1,
    CRATE = 2
};

static void add_hooks(lope_extension_def def)
{
    def.size = sizeof def;
    def.id = HOST_EXTENSION;
    assert_ok(lope_character_add_extension(stage.hero, &def));
}

static void sprint(void *user, const lope_step *step)
{
    (void)user;
    step->pace->max_walk_speed *= 1.5;
}

TEST(hastes_and_slows_compose_with_the_gait)
{
    attach_on_floor();
    add_hooks((lope_extension_def){.before = sprint});
    hold(FORWARD);
    play(120);
    assert_near(speed(), 1.5 * 375, 1e-6);

    stage.settings.max_walk_speed /= 2;
    apply_settings();
    play(120);
    assert_near(speed(), 0.75 * 375, 1.5);
}

static void blink(void *user, const lope_step *step)
{
    (void)user;
    assert_ok(lope_character_teleport(step->character, xyz(1000, 0, HOVER)));
}

TEST(a_teleport_in_a_hook_passes_a_bystander)
{
    let_characters_collide();
    spawn_on_floor();
    const lope_character *bystander = spawn_other(xyz(500, 0, HOVER));
    add_hooks((lope_extension_def){.before = blink});
    run_ticks(1);
    assert_near(feet().x, 1000, 0);
    assert_near(lope_character_position(bystander).x, 500, 0);
}

static void save_and_restore(void)
{
    uint8_t bytes[LOPE_MAX_SNAPSHOT_BYTES];
    size_t size;
    assert_ok(lope_character_save(stage.hero, bytes, sizeof bytes, &size));
    assert_ok(lope_character_restore(stage.hero, bytes, size));
}

TEST(a_teleport_ends_a_mantle_across_a_pause_and_a_restore)
{
    add_step(80, 100);
    attach_on_floor();
    request(LOPE_REQUEST_MANTLE);
    play(10);
    assert_mode(custom);
    assert_ok(lope_character_teleport(stage.hero, xyz(-1000, 0, HOVER)));
    assert_ok(lope_world_tick(stage.world, 0));
    save_and_restore();
    play(60);
    assert_vector_near(feet(), xyz(-1000, 0, HOVER), 0.3);
}

static void chatter(void *user, const lope_step *step)
{
    for (uint32_t i = 0; i < *(const uint32_t *)user; i++) {
        assert_ok(lope_character_raise(step->character, &(lope_event){.type = LOPE_EVENT_APEX}));
    }
}

static uint64_t hash_after_hard_landing(uint32_t noise)
{
    walker_reset();
    add_floor();
    attach(xyz(0, 0, 500));
    add_hooks((lope_extension_def){.user = &noise, .before = chatter});
    hold(FORWARD);
    play(100);
    assert_int_equal(walker.cue_counts[LOPE_CUE_ROLL], 1);
    return lope_character_hash(stage.hero);
}

TEST(a_full_event_list_steers_nothing)
{
    assert_int_equal(hash_after_hard_landing(300), hash_after_hard_landing(0));
}

TEST(the_default_room_holds_what_the_layer_raises_in_its_busiest_tick)
{
    add_floor();
    attach(xyz(0, 0, HOVER + 0.5));
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_FALLING, 0));
    assert_ok(lope_character_teleport(stage.hero, xyz(0, 0, 3)));
    set_velocity(xyz(600, 0, -800));
    set_rotation_mode(LOPE_ROTATION_AIMING);
    set_crouch(true);
    assert_ok(lope_locomotion_set_overlay(walker.layer, LOPE_OVERLAY_LAST_CUSTOM));
    for (int wanted = 0; wanted <= LOPE_REQUEST_GET_UP; wanted++) {
        request((lope_request)wanted);
    }
    play(1);
    uint32_t count;
    lope_character_events(stage.hero, &count);
    assert_true(count > 8);
    assert_int_equal(seen(LOPE_EVENT_OVERFLOW), 0);
}

static double creep(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)iteration;
    assert_ok(lope_character_move(step->character, times(*(const lope_vec3 *)user, seconds), LOPE_MOVE_SLIDE,
                                  NULL));
    return 0;
}

static void enter_creeping(lope_vec3 *velocity)
{
    add_hooks((lope_extension_def){.user = velocity, .move = creep});
    assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, HOST_EXTENSION));
}

TEST(a_custom_mode_rides_a_base_and_keeps_its_crouch)
{
    stage_mover *deck = add_mover(DECK, xyz(-500, -500, -50), xyz(500, 500, 0));
    deck->velocity = xyz(300, 0, 100);
    deck->spin = 45;
    spawn(xyz(100, 0, HOVER));
    set_crouch(true);
    run_ticks(1);
    enter_creeping(&(lope_vec3){0, 0, 0});
    run_ticks(119);
    assert_vector_near(minus(feet(), deck->position), xyz(0, 100, HOVER), 0.01);
    assert_true(lope_character_is_crouched(stage.hero));
    assert_int_equal(seen(LOPE_EVENT_STOOD), 0);
}

static void hold_on(void *user, const lope_step *step)
{
    assert_ok(lope_character_set_base(step->character, *(const uint64_t *)user));
}

static double hang(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)seconds, (void)iteration;
    hold_on(user, step);
    return 0;
}

TEST(a_custom_mode_can_hold_on_to_a_body_or_to_the_still_world)
{
    for (uint64_t body = 0; body <= CRATE; body += CRATE) {
        stage_reset();
        add_mover(DECK, xyz(-500, -500, -50), xyz(500, 500, 0))->velocity.x = 120;
        add_mover(CRATE, xyz(0, 900, 0), xyz(10, 910, 10))->velocity.z = 60;
        spawn(xyz(0, 0, HOVER));
        add_hooks((lope_extension_def){.user = &body, .move = hang});
        assert_ok(lope_character_set_mode(stage.hero, LOPE_MODE_CUSTOM, HOST_EXTENSION));
        run_ticks(61);
        assert_vector_near(feet(), xyz(2, 0, HOVER + (body ? 60 : 0)), 1e-3);
    }
}

TEST(a_custom_mode_pushes_a_crate_that_is_moving)
{
    const lope_body_def crate = body_def(CRATE, LOPE_SURFACE_DYNAMIC);
    add_body(&crate, xyz(50, -50, 0), xyz(150, 50, 100));
    start_mover(CRATE)->velocity.x = 20;
    spawn_on_floor();
    enter_creeping(&(lope_vec3){200, 0, 0});
    run_until(LOPE_EVENT_PUSHED);
    assert_between(last_event(LOPE_EVENT_PUSHED).vector.x, 1000, INFINITY);
}

TEST(a_mantle_onto_an_unwalkable_material_is_denied)
{
    lope_material ice = plain_material();
    ice.walkable_angle = 5;
    assert_ok(lope_world_set_material(stage.world, 1, &ice));
    lope_body_def block = body_def(0, 0);
    block.material = 1;
    block.pose = (lope_pose){{80, 0, 100}, turn_about(RIGHT, -10)};
    add_body(&block, xyz(0, -500, -200), xyz(500, 500, 0));
    attach_on_floor();
    assert_denied(LOPE_REQUEST_MANTLE, LOPE_DENIAL_TOO_STEEP);
}

TEST(a_knock_back_keeps_the_facing)
{
    for (int kind = 0; kind < 4; kind++) {
        walker_reset();
        attach_on_floor();
        hold(kind % 2 ? FORWARD : NOTHING);
        play(30);
        assert_ok(kind < 2 ? lope_character_launch(stage.hero, xyz(-900, 30, 300), 0)
                           : lope_character_add_impulse(stage.hero, xyz(-1500, 30, 0), true));
        for (int tick = 0; tick < 120; tick++) {
            play(1);
            assert_near(yaw(), 0, 15);
        }
    }
}

TEST(a_character_s_own_time_slows_it_smoothly_and_leaves_the_world_alone)
{
    const stage_mover *deck = add_mover(DECK, xyz(-5000, -500, -50), xyz(5000, 500, 0));
    stage.movers[0].velocity.y = 300;
    spawn(xyz(0, 0, HOVER));
    hold(FORWARD);
    run_seconds(1);
    for (int quarters = 1; quarters >= 0; quarters--) {
        const double scale = 0.25 * quarters;
        stage.settings.time_scale = scale;
        apply_settings();
        for (int tick = 0; tick < 10; tick++) {
            const lope_vec3 before = lope_character_drawn(stage.hero, 1).position;
            run_ticks(1);
            assert_vector_near(lope_character_drawn(stage.hero, 0.5).position,
                               plus(before, xyz(5 * scale, 2.5, 0)), 1e-6);
        }
    }
    assert_near(feet().y, deck->position.y, 1e-6);
    assert_near(speed(), 600, 1e-6);
}

TEST(a_request_made_in_a_hit_stop_waits_for_its_end)
{
    attach_on_floor();
    stage.settings.time_scale = 0;
    apply_settings();
    request(LOPE_REQUEST_ROLL);
    play(5);
    assert_int_equal(out->states.movement_action, LOPE_DOING_NOTHING);
    stage.settings.time_scale = 1;
    apply_settings();
    play(1);
    assert_int_equal(out->states.movement_action, LOPE_DOING_ROLL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(hastes_and_slows_compose_with_the_gait),
        WALKED(a_teleport_in_a_hook_passes_a_bystander),
        WALKED(a_teleport_ends_a_mantle_across_a_pause_and_a_restore),
        WALKED(a_full_event_list_steers_nothing),
        WALKED(the_default_room_holds_what_the_layer_raises_in_its_busiest_tick),
        WALKED(a_custom_mode_rides_a_base_and_keeps_its_crouch),
        WALKED(a_custom_mode_can_hold_on_to_a_body_or_to_the_still_world),
        WALKED(a_custom_mode_pushes_a_crate_that_is_moving),
        WALKED(a_mantle_onto_an_unwalkable_material_is_denied),
        WALKED(a_knock_back_keeps_the_facing),
        WALKED(a_character_s_own_time_slows_it_smoothly_and_leaves_the_world_alone),
        WALKED(a_request_made_in_a_hit_stop_waits_for_its_end),
    };
    return RUN_TESTS(tests);
}
