/* The outputs on legs: where the example's stick figure puts its feet. */
#include "figure/figure.h"
#include "walker.h"

#include <stdio.h>

typedef struct foot_watch {
    figure *figure;
    int frames_per_tick;
    figure_foot feet[2];
    lope_vec3 lock_points[2];
    double worst_slide, worst_gap;
    int locks, plants;
} foot_watch;

static foot_watch watch;

static void start_figure(lope_vec3 position, int frames_per_tick)
{
    attach(position);
    watch = (foot_watch){.frames_per_tick = frames_per_tick};
    assert_ok(figure_create(stage.hero, walker.layer, &watch.figure));
}

static void watch_foot(lope_side side)
{
    const figure_foot foot = figure_foot_at(watch.figure, side);
    if (foot.is_locked && !watch.feet[side].is_locked) {
        watch.lock_points[side] = foot.sole;
        watch.locks++;
    }
    if (foot.is_locked) {
        const lope_vec3 slide = minus(foot.sole, watch.lock_points[side]);
        watch.worst_slide = fmax(watch.worst_slide, hypot(slide.x, slide.y));
    }
    if (foot.is_planted) {
        const lope_query query = lope_character_query(stage.hero);
        lope_hit ground;
        assert_true(lope_collision_ray(lope_scene_collision(stage.scene), &query,
                                       plus(foot.sole, xyz(0, 0, 100)), xyz(0, 0, -200), &ground));
        watch.worst_gap = fmax(watch.worst_gap, apart(foot.sole, ground.point));
        watch.plants += !watch.feet[side].is_planted;
    }
    watch.feet[side] = foot;
}

static void animate(lope_vec3 input, uint32_t ticks)
{
    hold(input);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run_ticks(1);
        for (int frame = 1; frame <= watch.frames_per_tick; frame++) {
            const double fraction = (double)frame / watch.frames_per_tick;
            const lope_drawn drawn = lope_character_drawn(stage.hero, fraction);
            assert_ok(
                figure_update(watch.figure, stage.tick_seconds / watch.frames_per_tick, fraction, &drawn));
            watch_foot(LOPE_SIDE_LEFT);
            watch_foot(LOPE_SIDE_RIGHT);
        }
    }
}

/* Starts and stops at many points of the stride, there and back. */
static void stop_and_go(lope_vec3 way)
{
    for (uint32_t ticks = 6; ticks < 60; ticks += 5) {
        animate(way, ticks);
        animate(NOTHING, 70);
        animate(times(way, -1), ticks);
        animate(NOTHING, 70);
    }
}

static void assert_feet_held(void)
{
    figure_destroy(watch.figure);
    printf("# %d locks slid up to %.3f cm; %d plants were up to %.3f cm off\n", watch.locks,
           watch.worst_slide, watch.plants, watch.worst_gap);
    assert_in_range(watch.locks, 6, 1000);
    assert_in_range(watch.plants, 6, 1000);
    assert_between(watch.worst_slide, 0, 1);
    assert_between(watch.worst_gap, 0, 2);
}

TEST(locked_feet_hold_through_stops_at_any_gait_and_frame_rate)
{
    add_floor();
    for (int gait = 0; gait < 3; gait++) {
        start_figure(xyz(0, 0, HOVER), 1 + gait);
        set_gait((lope_gait)gait);
        stop_and_go(heading(30));
        assert_feet_held();
    }
}

TEST(locked_feet_hold_while_turning_and_rotating_in_place)
{
    add_floor();
    for (int mode = LOPE_ROTATION_LOOKING_DIRECTION; mode <= LOPE_ROTATION_AIMING; mode++) {
        start_figure(xyz(0, 0, HOVER), 1);
        set_rotation_mode((lope_rotation_mode)mode);
        for (int turn = 1; turn <= 4; turn++) {
            look(yaw() + 40 * turn + 20, 0);
            animate(NOTHING, 180);
        }
        assert_feet_held();
    }
}

static void climb_about(lope_gait gait)
{
    start_figure(xyz(-100, 0, HOVER), 1 + (int)gait);
    set_gait(gait);
    animate(NOTHING, 20);
    animate(FORWARD, gait == LOPE_GAIT_WALKING ? 200 : 100);
    assert_between(feet().z, 150, 500);
    animate(NOTHING, 70);
    stop_and_go(FORWARD);
    animate(heading(170), 300);
    assert_stands_at(0);
    assert_feet_held();
}

TEST(planted_soles_meet_stairs)
{
    add_floor();
    for (int step = 0; step < 50; step++) {
        add_box(xyz(30.0 * step, -500, 0), xyz(30.0 * (step + 1), 500, 17.0 * (step + 1)));
    }
    climb_about(LOPE_GAIT_WALKING);
    climb_about(LOPE_GAIT_RUNNING);
}

TEST(planted_soles_meet_a_slope)
{
    add_floor();
    add_ramp(NULL, 0, 25);
    climb_about(LOPE_GAIT_WALKING);
    climb_about(LOPE_GAIT_RUNNING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(locked_feet_hold_through_stops_at_any_gait_and_frame_rate),
        WALKED(locked_feet_hold_while_turning_and_rotating_in_place),
        WALKED(planted_soles_meet_stairs),
        WALKED(planted_soles_meet_a_slope),
    };
    return RUN_TESTS(tests);
}
