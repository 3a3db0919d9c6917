/* Root motion that is bent to a place and a facing. */
#include "lope/locomotion.h"
#include "lope/traversal.h"
#include "support/stage.h"

static lope_source_def warp_to(lope_vec3 point, double yaw, double seconds)
{
    lope_source_def def;
    assert_ok(lope_source_def_init(&def, sizeof def));
    def.type = LOPE_SOURCE_WARP;
    def.point = point;
    def.yaw = yaw;
    def.duration = seconds;
    return def;
}

/* A clip that stands for a fifth of its time, and then covers `vector` evenly. Returns the longest step. */
static double play(const lope_source_def *def)
{
    assert_ok(lope_character_add_source(stage.hero, def, NULL));
    const int ticks = (int)round(def->duration / stage.tick_seconds);
    const int waiting = ticks / 5;
    double longest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const lope_vec3 before = feet();
        assert_ok(lope_pawn_add_animation_motion(
            stage.pawn, times(def->vector, (tick >= waiting) / (double)(ticks - waiting)), 0));
        run_ticks(1);
        assert_true(tick >= waiting || apart(before, feet()) < 1e-3);
        longest = fmax(longest, apart(before, feet()));
    }
    return longest;
}

TEST(a_warp_ends_at_its_target_at_any_rate_without_a_jump)
{
    uint64_t seed = 3;
    for (uint32_t i = 0; i < seed_count(30); i++) {
        stage_reset();
        stage.tick_seconds = 1.0 / (20 << i % 4);
        add_ramp(NULL, 50, 20);
        spawn_on_floor();
        lope_source_def def = warp_to(random_vector(&seed, -400, 400), random_between(&seed, -180, 180), 1);
        def.vector = xyz(200, 30, 0);
        assert_true(play(&def) < 1200 * stage.tick_seconds);
        assert_near(hypot(feet().x - def.point.x, feet().y - def.point.y), 0, 0.5);
        assert_near(yaw(), def.yaw, 1e-6);
    }
}

TEST(a_warp_follows_a_turning_body_and_another_character)
{
    stage_mover *post = add_mover(1, xyz(400, -10, 0), xyz(420, 10, 100));
    post->spin = 30;
    spawn_on_floor();
    lope_source_def def = warp_to(xyz(300, 0, 0), 10, 1);
    def.vector = xyz(200, 0, 0);
    def.target = 1;
    def.flags = LOPE_SOURCE_FLAG_ON_BODY;
    play(&def);
    assert_vector_near(feet(), xyz(300 * lope_cosine(30), 150, HOVER), 0.01);
    assert_near(yaw(), 40, 1e-6);

    lope_character *victim = spawn_other(xyz(-200, -400, HOVER));
    assert_ok(lope_pawn_hold_input(lope_character_pawn(victim), times(RIGHT, 0.3)));
    def.target = lope_character_id(victim);
    def.flags = LOPE_SOURCE_FLAG_FACE;
    def.distance = 90;
    def.finish = LOPE_FINISH_SET;
    assert_ok(lope_character_set_velocity(stage.hero, NOTHING));
    play(&def);
    const lope_vec3 way = minus(lope_character_position(victim), feet());
    assert_near(size_of(way), 90, 0.01);
    assert_near(yaw(), lope_arctangent(way.y, way.x), 0.01);
}

TEST(a_vault_and_a_mantle_follow_a_warped_clip)
{
    for (int is_mantle = 0; is_mantle < 2; is_mantle++) {
        stage_reset();
        add_box(xyz(90, -500, 0), xyz(is_mantle ? 400 : 100, 500, 100));
        spawn_on_floor();
        lope_traversal_def moves;
        lope_traversal *traversal;
        lope_locomotion *locomotion;
        lope_frame frame;
        assert_ok(lope_traversal_def_init(&moves, sizeof moves, &stage.space));
        moves.vaults = true;
        assert_ok(lope_traversal_create(stage.hero, &moves, &traversal));
        assert_ok(lope_locomotion_create(stage.hero, NULL, &locomotion));
        assert_ok(is_mantle ? lope_locomotion_request(locomotion, LOPE_REQUEST_MANTLE)
                            : lope_traversal_vault(traversal));
        run_ticks(1);
        assert_ok(lope_frame_init(&frame, sizeof frame));
        assert_ok(lope_locomotion_update(locomotion, &frame));
        lope_source_def def = warp_to(is_mantle ? lope_locomotion_outputs(locomotion)->mantle_target.position
                                                : lope_traversal_get_status(traversal).goal,
                                      0, 1);
        def.vector = xyz(60, 0, 140);
        assert_ok(lope_character_add_source(stage.hero, &def, NULL));
        for (int tick = 0; tick < 60; tick++) {
            assert_mode(custom);
            assert_ok(lope_pawn_add_animation_motion(stage.pawn,
                                                     tick < 30 ? xyz(0, 0, 140.0 / 30) : xyz(2, 0, 0), 0));
            run_ticks(1);
        }
        assert_vector_near(feet(), def.point, 1);
        assert_int_not_equal(lope_character_mode(stage.hero), LOPE_MODE_CUSTOM);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(a_warp_ends_at_its_target_at_any_rate_without_a_jump),
        STAGED(a_warp_follows_a_turning_body_and_another_character),
        STAGED(a_vault_and_a_mantle_follow_a_warped_clip),
    };
    return RUN_TESTS(tests);
}
