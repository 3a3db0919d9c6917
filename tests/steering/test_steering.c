/* Characters that are sent somewhere get there. */
#include "lope/locomotion.h"
#include "lope/steering.h"
#include "support/stage.h"

enum {
    MOST_WALKERS = 64
};

typedef struct walker {
    lope_character *character;
    lope_steering *steering;
    lope_vec3 goal;
    uint32_t arrivals, stucks, wall_hits;
} walker;

static walker walkers[MOST_WALKERS];
static uint32_t walker_count;

static void begin(void)
{
    stage_reset();
    let_characters_collide();
    stage.settings.max_walk_speed = 300;
    stage.tick_seconds = 1.0 / 30;
    walker_count = 0;
}

static walker *send_along(lope_vec3 start, const lope_vec3 *points, uint32_t count, uint64_t body)
{
    walker *w = &walkers[walker_count++];
    *w = (walker){.character = spawn_other(start), .goal = points[count - 1]};
    assert_ok(lope_steering_create(w->character, NULL, &w->steering));
    assert_ok(lope_steering_follow(w->steering, points, count, body));
    return w;
}

static walker *send(lope_vec3 start, lope_vec3 goal)
{
    return send_along(start, &goal, 1, 0);
}

static void note_events(walker *w)
{
    uint32_t count;
    const lope_event *events = lope_character_events(w->character, &count);
    for (const lope_event *e = events; e < events + count; e++) {
        const bool is_own = e->type == LOPE_EVENT_CUSTOM && e->sub_mode == LOPE_STEERING_EXTENSION;
        w->arrivals += is_own && e->code == LOPE_PROGRESS_ARRIVED;
        w->stucks += is_own && e->code == LOPE_PROGRESS_STUCK;
        w->wall_hits += e->type == LOPE_EVENT_HIT && !(e->surface.flags & LOPE_SURFACE_CHARACTER);
    }
}

static void walk_for(double seconds)
{
    for (int tick = 0; tick < seconds / stage.tick_seconds; tick++) {
        advance_movers();
        assert_ok(lope_world_tick(stage.world, stage.tick_seconds));
        for (walker *w = walkers; w < walkers + walker_count; w++) {
            note_events(w);
            for (const walker *other = walkers; other < w; other++) {
                assert_true(apart(lope_character_position(w->character),
                                  lope_character_position(other->character)) > 58);
            }
        }
    }
}

static void assert_all_arrive(double seconds, double reach)
{
    walk_for(seconds);
    for (const walker *w = walkers; w < walkers + walker_count; w++) {
        assert_int_equal(w->arrivals, 1);
        assert_int_equal(lope_steering_progress(w->steering, NULL), LOPE_PROGRESS_ARRIVED);
        assert_vector_near(lope_character_position(w->character), w->goal, reach);
        /* Nothing but drag brakes a flier. */
        const bool drifts = lope_character_mode(w->character) == LOPE_MODE_FLYING;
        assert_vector_near(lope_character_own_velocity(w->character), NOTHING, drifts ? 0.1 : 0);
    }
}

static void add_wall_with_a_door(double width)
{
    add_floor();
    add_box(xyz(-15, -4000, 0), xyz(15, -width / 2, 300));
    add_box(xyz(-15, width / 2, 0), xyz(15, 4000, 300));
}

static void send_through_the_door(int count, double side)
{
    for (int i = 0; i < count; i++) {
        const int row = i / 5;
        const double aside = 150.0 * (i % 5 - 2);
        const lope_vec3 path[] = {
            {60 * side, 0, 0}, {-60 * side, 0, 0}, {(150.0 * row - 2000) * side, aside, 0}};
        send_along(xyz((400 + 150.0 * row) * side, aside, HOVER), path, 3, 0);
    }
}

TEST(one_follows_its_points_and_arrives_once_at_any_tick_rate_and_speed)
{
    const lope_vec3 path[] = {{500, 0, 0}, {500, 500, 0}, {0, 500, 0}};
    for (int rate = 10; rate <= 270; rate *= 3) {
        for (int speed = 150; speed <= 1200; speed *= 2) {
            begin();
            add_floor();
            add_box(xyz(-900, 60, 0), xyz(440, 440, 300));
            stage.tick_seconds = 1.0 / rate;
            stage.settings.max_walk_speed = speed;
            send_along(NOTHING, path, 3, 0);
            assert_all_arrive(13, 34);
        }
    }
}

TEST(a_crowd_passes_a_door_of_any_width_both_ways)
{
    for (int width = 90; width <= 210; width += 40) {
        begin();
        add_wall_with_a_door(width);
        send_through_the_door(15, -1);
        send_through_the_door(10, 1);
        assert_all_arrive(70, 34);
    }
}

TEST(those_who_share_a_goal_gather_round_it)
{
    begin();
    add_floor();
    for (int i = 0; i < 20; i++) {
        send(xyz(1000 * lope_cosine(18 * i), 900 * lope_sine(18 * i), HOVER), NOTHING);
    }
    assert_all_arrive(12, 300);
}

TEST(one_who_does_not_steer_is_avoided)
{
    begin();
    add_floor();
    lope_character *player = spawn_other(xyz(900, 0, HOVER));
    assert_ok(lope_pawn_hold_input(lope_character_pawn(player), xyz(-0.5, 0, 0)));
    send(NOTHING, xyz(1500, 0, 0));
    assert_all_arrive(7, 34);
    assert_near(lope_character_position(player).y, 0, 1e-6);
}

TEST(avoiding_leads_neither_into_a_wall_nor_off_a_ledge)
{
    for (int has_wall = 0; has_wall < 2; has_wall++) {
        begin();
        add_box(xyz(-500, -900, -100), xyz(2000, has_wall ? 900 : 10, 0));
        if (has_wall) {
            add_box(xyz(-500, 50, 0), xyz(2000, 100, 300));
        }
        spawn_other(xyz(600, -10, HOVER));
        const walker *w = send(NOTHING, xyz(1500, 0, 0));
        assert_all_arrive(8, 34);
        assert_int_equal(w->wall_hits, 0);
    }
}

TEST(one_that_gets_nowhere_says_so_once_and_goes_on_when_it_can)
{
    begin();
    add_floor();
    const lope_body_def gate = body_def(5, 0);
    add_body(&gate, xyz(200, -500, 0), xyz(220, 500, 300));
    const walker *w = send(NOTHING, xyz(600, 0, 0));
    walk_for(8);
    assert_int_equal(lope_steering_progress(w->steering, NULL), LOPE_PROGRESS_STUCK);
    assert_ok(lope_scene_remove_body(stage.scene, 5));
    assert_all_arrive(3, 34);
    assert_int_equal(w->stucks, 1);
}

TEST(stopping_ends_a_path_without_an_arrival)
{
    begin();
    add_floor();
    const walker *w = send(NOTHING, xyz(900, 0, 0));
    walk_for(1);
    assert_ok(lope_steering_stop(w->steering));
    walk_for(3);
    assert_true(w->arrivals == 0 && lope_character_position(w->character).x < 350);
    assert_int_equal(lope_steering_progress(w->steering, NULL), LOPE_PROGRESS_IDLE);
}

TEST(two_pass_each_other_on_a_ship_that_moves_and_turns)
{
    begin();
    stage_mover *ship = add_mover(1, xyz(-900, -400, -50), xyz(900, 400, 0));
    ship->velocity = xyz(1000, 300, 0);
    ship->spin = 10;
    const lope_vec3 ends[] = {{600, 0, 0}, {-600, 0, 0}};
    send_along(ends[1], &ends[0], 1, 1);
    send_along(ends[0], &ends[1], 1, 1);
    for (size_t i = 0; i < 2; i++) {
        walkers[i].goal = plus(times(ship->velocity, 9), xyz(0, ends[i].x, 0));
    }
    assert_all_arrive(9, 80);
}

TEST(it_steers_locomotion_fliers_and_those_under_another_gravity)
{
    begin();
    add_floor();
    add_box(xyz(3000, -2000, 0), xyz(3100, 2000, 3000));
    lope_locomotion *layer;
    assert_ok(lope_locomotion_create(send(NOTHING, xyz(900, 300, 0))->character, NULL, &layer));
    assert_ok(
        lope_character_set_mode(send(xyz(0, 900, 200), xyz(500, 900, 900))->character, LOPE_MODE_FLYING, 0));
    stage.settings.gravity_direction = FORWARD;
    send(xyz(2998, 0, 500), xyz(3000, 300, 1500));
    send(xyz(2998, 300, 1500), xyz(3000, 0, 500));
    assert_all_arrive(10, 34);
}

static void count_hook(void *user, const lope_step *step)
{
    (void)step;
    ++*(int *)user;
}

static bool always_rests(void *user, const uint8_t *state)
{
    (void)user, (void)state;
    return true;
}

TEST(those_who_have_arrived_sleep_until_they_are_sent_again)
{
    begin();
    add_floor();
    int ticks_run = 0;
    const walker *w = send(NOTHING, xyz(300, 0, 0));
    send(xyz(0, 75, HOVER), xyz(300, 75, 0));
    assert_ok(lope_character_add_extension(
        w->character, &(lope_extension_def){sizeof(lope_extension_def), .id = 1, .user = &ticks_run,
                                            .before = count_hook, .rests = always_rests}));
    assert_all_arrive(4, 34);
    ticks_run = 0;
    walk_for(1);
    assert_int_equal(ticks_run, 0);
    assert_ok(lope_steering_follow(w->steering, &(lope_vec3){0, 0, 0}, 1, 0));
    walk_for(3);
    assert_vector_near(lope_character_position(w->character), NOTHING, 34);
}

TEST(bad_requests_are_refused_by_name_and_leave_the_path)
{
    begin();
    add_floor();
    const walker *w = send(NOTHING, xyz(300, 0, 0));
    lope_steering *second;
    lope_steering_def def;
    assert_ok(lope_steering_def_init(&def, sizeof def, &stage.space));
    def.look_ahead = -1;
    assert_refused(&stage.watcher, lope_steering_create(w->character, &def, &second), LOPE_ERROR_ARGUMENT,
                   "look_ahead");
    assert_refused(&stage.watcher, lope_steering_create(w->character, NULL, &second), LOPE_ERROR_EXISTS,
                   "241");
    assert_refused(&stage.watcher, lope_steering_follow(w->steering, &(lope_vec3){0, 0, 0}, 81, 0),
                   LOPE_ERROR_ARGUMENT, "80");
    assert_refused(&stage.watcher, lope_steering_follow(w->steering, &(lope_vec3){NAN, 0, 0}, 1, 0),
                   LOPE_ERROR_ARGUMENT, "point");
    assert_refused(&stage.watcher, lope_steering_follow(w->steering, &(lope_vec3){0, 0, 0}, 1, 9),
                   LOPE_ERROR_NOT_FOUND, "body");
    assert_all_arrive(3, 34);
}

TEST(it_backs_out_of_a_bay_of_those_who_stand)
{
    begin();
    add_floor();
    for (int i = -3; i <= 3; i++) {
        spawn_other(xyz(150 * lope_cosine(30.0 * i), 150 * lope_sine(30.0 * i), 0));
    }
    send(xyz(0, 0, 0), xyz(600, 0, 0));
    assert_all_arrive(60, 34);
    assert_true(walkers[0].stucks > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGED(one_follows_its_points_and_arrives_once_at_any_tick_rate_and_speed),
        STAGED(a_crowd_passes_a_door_of_any_width_both_ways),
        STAGED(those_who_share_a_goal_gather_round_it),
        STAGED(one_who_does_not_steer_is_avoided),
        STAGED(avoiding_leads_neither_into_a_wall_nor_off_a_ledge),
        STAGED(one_that_gets_nowhere_says_so_once_and_goes_on_when_it_can),
        STAGED(it_backs_out_of_a_bay_of_those_who_stand),
        STAGED(stopping_ends_a_path_without_an_arrival),
        STAGED(two_pass_each_other_on_a_ship_that_moves_and_turns),
        STAGED(it_steers_locomotion_fliers_and_those_under_another_gravity),
        STAGED(those_who_have_arrived_sleep_until_they_are_sent_again),
        STAGED(bad_requests_are_refused_by_name_and_leave_the_path),
    };
    return RUN_TESTS(tests);
}
