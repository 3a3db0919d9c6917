/* A crowd gives the same bits however its ranges are shared out. ThreadSanitizer runs this too. */
#include "golden/scenario.h"
#include "support/test.h"

#include <pthread.h>

#define PLAYED_TICKS 420
#define MAX_THREADS 8

/* The characters from `first` on, in ranges of `count`, every `stride`. */
typedef struct share {
    lope_world *world;
    uint32_t first, count, stride;
    lope_result result;
} share;

typedef void range_runner(lope_world *world, uint32_t threads, uint32_t count);

static void *run_share(void *argument)
{
    share *own = argument;
    for (uint32_t at = own->first; at < SCENARIO_CHARACTERS && own->result == LOPE_OK; at += own->stride) {
        const uint32_t left = SCENARIO_CHARACTERS - at;
        own->result = lope_world_range(own->world, at, left < own->count ? left : own->count);
    }
    return NULL;
}

static void run_on_threads(lope_world *world, uint32_t threads, uint32_t count)
{
    pthread_t handles[MAX_THREADS];
    share shares[MAX_THREADS];
    for (uint32_t i = 0; i < threads; i++) {
        shares[i] = (share){world, i * count, count, threads * count, LOPE_OK};
        assert_int_equal(pthread_create(&handles[i], NULL, run_share, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < threads; i++) {
        assert_int_equal(pthread_join(handles[i], NULL), 0);
        assert_ok(shares[i].result);
    }
}

static void run_backward(lope_world *world, uint32_t threads, uint32_t count)
{
    (void)threads;
    for (uint32_t end = SCENARIO_CHARACTERS; end > 0; end -= count) {
        assert_ok(lope_world_range(world, end - count, count));
    }
}

static void assert_same_as_one_thread(range_runner *run, uint32_t threads, uint32_t count)
{
    scenario alone;
    scenario shared;
    scenario_start(&alone, LOPE_SIMD_BEST);
    scenario_start(&shared, LOPE_SIMD_BEST);
    for (int tick = 0; tick < PLAYED_TICKS; tick++) {
        scenario_prepare_tick(&alone);
        assert_ok(lope_world_tick(alone.world, SCENARIO_TICK));
        scenario_record_tick(&alone);

        scenario_prepare_tick(&shared);
        assert_ok(lope_world_begin(shared.world, SCENARIO_TICK));
        run(shared.world, threads, count);
        assert_ok(lope_world_end(shared.world));
        scenario_record_tick(&shared);
        assert_int_equal(shared.hash, alone.hash);
    }
    assert_true(shared.has_collided && shared.has_ridden);
    scenario_end(&alone);
    scenario_end(&shared);
}

TEST(three_threads_with_a_block_each_give_the_bits_of_one)
{
    assert_same_as_one_thread(run_on_threads, 3, SCENARIO_CHARACTERS / 3);
}

TEST(five_threads_that_take_turns_give_the_bits_of_one)
{
    assert_same_as_one_thread(run_on_threads, 5, 1);
}

TEST(the_order_of_the_ranges_does_not_matter)
{
    assert_same_as_one_thread(run_backward, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_threads_with_a_block_each_give_the_bits_of_one),
        cmocka_unit_test(five_threads_that_take_turns_give_the_bits_of_one),
        cmocka_unit_test(the_order_of_the_ranges_does_not_matter),
    };
    return RUN_TESTS(tests);
}
