/* Bytes a second at 60 Hz with 100 ms each way, 20 ms of jitter and 5% loss. It prints the guide's table. */
#include "match.h"

#define MEASURED_SECONDS 20
#define UDP_AND_IP_BYTES 28

typedef void steering(match *m, int tick);

static void stand_still(match *m, int tick)
{
    (void)m;
    (void)tick;
}

static void steer_with_mouse(match *m, int tick)
{
    lope_pawn *pawn = m->client.pawn;
    steer_tour(m, tick);
    const double tremor = random_between(&m->def.seed, -0.5, 0.5);
    const double yaw = 90 * lope_sine(2.0 * tick) + tremor;
    const int keys = tick / 40 % 4;
    assert_ok(lope_pawn_set_view(pawn, yaw, 20 * lope_sine(1.3 * tick) + tremor));
    assert_ok(lope_pawn_hold_input(pawn, lope_space_direction(&m->def.space, yaw + 45 * keys, 0)));
}

static void steer_by_animation(match *m, int tick)
{
    const lope_vec3 stride = xyz(5 + lope_sine(12.0 * tick), 0.3 * lope_cosine(6.0 * tick), 0);
    assert_ok(lope_pawn_set_view(m->client.pawn, 90 * lope_sine(2.0 * tick), 20 * lope_sine(1.3 * tick)));
    assert_ok(lope_pawn_add_animation_motion(m->client.pawn, stride, lope_sine(tick)));
}

static void measure(const char *name, const match_def *def, steering *steer)
{
    match_def lossy = *def;
    lossy.loss = 0.05;
    match *m = match_start(&lossy);
    for (int tick = 0; tick < 60 * MEASURED_SECONDS; tick++) {
        steer(m, tick);
        match_run(m, 1);
    }
    print_message("# %s: moves %zu, answers %zu, poses %zu\n", name, m->server.bytes / MEASURED_SECONDS,
                  m->client.bytes / MEASURED_SECONDS, m->viewer.bytes / MEASURED_SECONDS);
    assert_in_range((m->server.bytes + UDP_AND_IP_BYTES * m->server.packets) / MEASURED_SECONDS, 1000, 8000);
    assert_in_range((m->viewer.bytes + UDP_AND_IP_BYTES * m->viewer.packets) / MEASURED_SECONDS, 500, 2000);
    assert_int_equal(corrections_in(m), 0);
    match_end(m);
}

TEST(a_client_sends_under_8_kb_a_second_and_an_observer_gets_under_2)
{
    match_def def = usual_match();
    measure("standing", &def, stand_still);
    measure("keys and a mouse", &def, steer_with_mouse);
    measure("animation and a mouse", &def, steer_by_animation);
    def.deck_speed = 500;
    def.deck_turn_rate = 10;
    measure("keys and a mouse on a deck", &def, steer_with_mouse);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_sends_under_8_kb_a_second_and_an_observer_gets_under_2),
    };
    return RUN_TESTS(tests);
}
