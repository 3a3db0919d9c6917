/* Aboard anything that moves steadily, all happens as in a still room. */

#include "walker.h"

#define TRIGGER_LAYER (UINT32_C(1) << 31)

enum {
    RIDERS = 3,
    TICKS = 400,
    WARM_UP = 3,
    TRIGGER = 8
};

typedef struct sighting {
    lope_vec3 place; /* In the cabin. */
    double yaw;
    uint32_t events; /* A bit for each type. */
    float landing_speed;
    lope_mode mode;
} sighting;

typedef struct ride {
    sighting seen[TICKS][RIDERS];
} ride;

/* A floor, a low ceiling, four thin walls, a ledge and a trigger: each a body of its own. */
static void build_cabin(void)
{
    static const lope_box parts[] = {
        {{-400, -300, -5}, {400, 300, 0}},   {{-400, -300, 240}, {100, 300, 245}},
        {{-405, -300, 0}, {-400, 300, 600}}, {{400, -300, 0}, {405, 300, 600}},
        {{-400, -305, 0}, {400, -300, 600}}, {{-400, 300, 0}, {400, 305, 600}},
        {{260, -300, 0}, {400, 300, 70}},    {{-100, -300, 0}, {-90, 300, 200}}};
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        lope_body_def body = body_def(i + 1, LOPE_SURFACE_MOVING);
        body.layers = body.id == TRIGGER ? TRIGGER_LAYER : 1;
        add_body(&body, parts[i].min, parts[i].max);
        start_mover(body.id);
    }
}

static void steer_at_random(lope_character *rider, lope_locomotion *layer, uint64_t *seed)
{
    lope_pawn *pawn = lope_character_pawn(rider);
    if (random_between(seed, 0, 1) < 0.06) {
        assert_ok(lope_pawn_hold_input(
            pawn, times(heading(random_between(seed, 0, 360)), random_between(seed, 0, 2))));
        assert_ok(lope_pawn_set_jump(pawn, random_between(seed, 0, 1) < 0.5));
        assert_ok(lope_pawn_set_crouch(pawn, random_between(seed, 0, 1) < 0.1));
    }
    if (layer && random_between(seed, 0, 1) < 0.02) {
        assert_ok(
            lope_locomotion_request(layer, (lope_request)random_between(seed, 0, LOPE_REQUEST_GET_UP + 0.9)));
    }
}

static sighting sight(const lope_character *rider)
{
    sighting now = {.place = minus(lope_character_position(rider), stage.movers[0].position),
                    .yaw = lope_character_yaw(rider),
                    .mode = lope_character_mode(rider)};
    uint32_t count;
    const lope_event *events = lope_character_events(rider, &count);
    for (uint32_t i = 0; i < count; i++) {
        now.events |= 1U << events[i].type;
        now.landing_speed = events[i].type == LOPE_EVENT_LANDED ? events[i].speed : now.landing_speed;
    }
    return now;
}

static void take_ride(uint64_t seed, lope_vec3 cabin_velocity, ride *record)
{
    walker_reset();
    let_characters_collide();
    build_cabin();
    stage.settings.trigger_mask = TRIGGER_LAYER;
    stage.settings.braking_deceleration_falling = seed % 2 ? 500 : 0;
    attach(xyz(0, 0, HOVER));
    lope_character *riders[RIDERS] = {stage.hero, spawn_other(xyz(-200, 0, HOVER)),
                                      spawn_other(xyz(100, 150, HOVER))};
    run_ticks(WARM_UP);
    for (uint32_t i = 0; i < MAX_MOVERS; i++) {
        stage.movers[i].velocity = cabin_velocity;
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < RIDERS; i++) {
            steer_at_random(riders[i], i == 0 ? walker.layer : NULL, &seed);
        }
        run_ticks(1);
        for (uint32_t i = 0; i < RIDERS; i++) {
            record->seen[tick][i] = sight(riders[i]);
        }
    }
}

/* Sweeps are in floats, so a contact may come a tick sooner or later, and rides then drift apart by chance.
 * Returns for how many ticks these agreed. Where they part, they must have done so gently. */
static uint32_t ticks_in_agreement(const ride *still, const ride *moving, uint32_t number)
{
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < RIDERS; i++) {
            const sighting *a = &still->seen[tick][i];
            const sighting *b = &moving->seen[tick][i];
            const double gap = apart(a->place, b->place);
            if (gap > 12 || (b->events & 1U << LOPE_EVENT_CRUSHED)) {
                fail_msg("ride %u, tick %u: rider %u is %g from its place in a still cabin", number, tick, i,
                         gap);
            }
            if (gap > 0.5 || a->mode != b->mode || fabs(remainder(a->yaw - b->yaw, 360)) > 1 ||
                ((a->events ^ b->events) & ~(1U << LOPE_EVENT_HIT)) ||
                fabsf(a->landing_speed - b->landing_speed) > 1) {
                return tick;
            }
        }
    }
    return TICKS;
}

TEST(random_play_in_a_moving_cabin_is_as_in_a_still_one)
{
    static ride still;
    static ride moving;
    const uint32_t rides = seed_count(24);
    uint32_t agreed = 0;
    uint32_t events = 0;
    for (uint32_t number = 0; number < rides; number++) {
        uint64_t seed = number;
        const lope_vec3 velocity = times(random_direction(&seed), pow(10, random_between(&seed, 2, 4)));
        take_ride(number, NOTHING, &still);
        take_ride(number, velocity, &moving);
        agreed += ticks_in_agreement(&still, &moving, number);
        for (uint32_t tick = 0; tick < TICKS; tick++) {
            events |= moving.seen[tick][0].events;
        }
    }
    print_message("# %u of %u ticks agreed\n", agreed, rides * TICKS);
    assert_in_range(agreed, rides * TICKS * 9 / 10, rides * TICKS);
    const uint32_t wanted = 1U << LOPE_EVENT_LANDED | 1U << LOPE_EVENT_HIT | 1U << LOPE_EVENT_ENTERED;
    assert_int_equal(events & wanted, wanted);
}

static stage_mover *add_deck(lope_vec3 velocity)
{
    stage_mover *deck = add_mover(1, xyz(-1000, -1000, -50), xyz(1000, 1000, 0));
    deck->velocity = velocity;
    return deck;
}

TEST(a_stack_of_two_rides_any_deck)
{
    static const lope_vec3 velocities[] = {{0, 0, 300}, {0, 0, -300}, {3000, 0, 0}, {500, 500, 2000}};
    for (uint32_t i = 0; i < COUNT_OF(velocities); i++) {
        stage_reset();
        let_characters_collide();
        stage_mover *deck = add_deck(NOTHING);
        spawn(xyz(0, 0, HOVER));
        const lope_character *upper = spawn_other(xyz(0, 0, 181));
        run_ticks(20);
        deck->velocity = velocities[i];
        run_seconds(2);
        assert_vector_near(minus(feet(), deck->position), xyz(0, 0, HOVER), 0.3);
        assert_vector_near(minus(lope_character_position(upper), feet()), xyz(0, 0, 176 + HOVER), 0.3);
        assert_int_equal(seen(LOPE_EVENT_CRUSHED), 0);
    }
}

TEST(a_teleport_onto_a_base_is_carried_at_once)
{
    const stage_mover *deck = add_deck(xyz(3000, 0, 0));

    add_box(xyz(-100, 4900, -10), xyz(100, 5100, 0));
    spawn(xyz(0, 5000, HOVER));
    run_ticks(5);
    assert_ok(lope_character_teleport(stage.hero, plus(deck->position, xyz(100, 0, HOVER))));
    run_ticks(5);
    assert_near(feet().x - deck->position.x, 100, 1e-6);
}

TEST(a_jump_off_a_train_ends_at_a_wall_whether_that_can_move_or_not)
{
    for (uint32_t flags = 0; flags <= LOPE_SURFACE_MOVING; flags += LOPE_SURFACE_MOVING) {
        stage_reset();
        const lope_body_def wall = body_def(9, flags);
        add_body(&wall, xyz(200, -500, 20), xyz(201, 500, 900));
        add_deck(xyz(600, 0, 0));
        spawn(xyz(0, 0, HOVER));
        tap_jump();
        run_ticks(30);
        assert_between(feet().x, 165, 166);
        assert_near(velocity().x, 0, 1e-3);
    }
}

TEST(one_who_has_left_a_train_far_behind_is_in_the_world_s_frame)
{
    add_deck(xyz(600, 0, 0));
    spawn(xyz(0, 990, HOVER));
    hold(RIGHT);
    run_until(LOPE_EVENT_WALKED_OFF_LEDGE);
    hold(NOTHING);
    run_ticks(1);
    assert_near(lope_character_frame_velocity(stage.hero).x, 600, 1e-6);
    assert_near(lope_character_own_velocity(stage.hero).x, 0, 1e-6);
    run_seconds(2.1);
    assert_vector_near(lope_character_frame_velocity(stage.hero), NOTHING, 0);
    assert_near(velocity().x, 600, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WALKED(random_play_in_a_moving_cabin_is_as_in_a_still_one),
        WALKED(a_stack_of_two_rides_any_deck),
        WALKED(a_teleport_onto_a_base_is_carried_at_once),
        WALKED(a_jump_off_a_train_ends_at_a_wall_whether_that_can_move_or_not),
        WALKED(one_who_has_left_a_train_far_behind_is_in_the_world_s_frame),
    };
    return RUN_TESTS(tests);
}
