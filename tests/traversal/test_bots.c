/* Bots with every move on, in rooms of rubble of any size, unit, tick rate and gravity. */
#include "../movement/rubble.h"
#include "lope/traversal.h"

static void make_requests(yard *y, lope_traversal *moves)
{
    const double roll = random_between(&y->seed, 0, 1) / y->tick_seconds;
    if (roll < 0.2) {
        const lope_vec3 point =
            plus(random_vector(&y->seed, -y->half_width, y->half_width), xyz(0, 0, y->half_width));
        assert_ok(lope_traversal_grapple(moves, in_world(y, point), 0));
        assert_ok(lope_traversal_reel(moves, random_between(&y->seed, -1, 1)));
    } else if (roll < 1) {
        assert_ok(lope_traversal_let_go(moves));
    } else if (roll < 6) {
        assert_ok(lope_traversal_vault(moves));
    }
}

TEST(bots_with_every_move_stay_out_of_the_rubble)
{
    uint32_t used = 0;
    for (uint32_t number = 0; number < seed_count(30); number++) {
        static yard y;
        y = make_yard(number);
        enter(&y);
        lope_traversal_def def;
        lope_traversal *moves;
        assert_ok(lope_traversal_def_init(&def, sizeof def, &stage.space));
        def.hangs = def.wall_runs = def.wall_slides = def.vaults = def.swings = true;
        assert_ok(lope_traversal_create(stage.hero, &def, &moves));
        for (uint32_t tick = 0; tick < ticks_in(&y, 20); tick++) {
            make_requests(&y, moves);
            wander(&y);
            check_clear(&y);
            used |= 1U << lope_traversal_get_status(moves).move;
        }
        hold(NOTHING);
        assert_ok(lope_traversal_let_go(moves));
        tick(&y);
        assert_int_not_equal(lope_character_mode(stage.hero), LOPE_MODE_CUSTOM);
    }
    assert_int_equal(used, (1U << LOPE_TRAVERSAL_LADDER) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {STAGED(bots_with_every_move_stay_out_of_the_rubble)};
    return RUN_TESTS(tests);
}
