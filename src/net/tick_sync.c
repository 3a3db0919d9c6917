/* An answer took between no time and the whole round trip to come, so the server's tick now lies between
 * two bounds. The clock is eased toward their middle. The tick number jumps only when both bounds are far to
 * one side, which no delay in the link can bring about. */
#include "net/tick_sync.h"

#define TICK_JUMP_SECONDS 0.25
/* The weight of a new sample in the smoothed values. */
#define SYNC_SAMPLE_WEIGHT 0.1
/* Packets are timed in whole ticks, so an error under this is noise. */
#define SYNC_DEAD_TICKS 1.0
/* Seconds in which the clock would close its error at the present scale. */
#define SYNC_EASING_SECONDS 0.5
#define MAX_CLOCK_EASING 0.1

/* False if the answer times no packet, or one whose trip a stall has cut short. */
static bool sample_round_trip(const tick_sync *sync, const net_answer *answer, double *sample)
{
    const double trip = (double)sync->count - (double)answer->echo - (double)answer->echo_age;
    *sample = greater(trip, 0);
    return answer->echo > sync->jump_count && answer->echo <= sync->count && trip >= -SYNC_DEAD_TICKS;
}

/* Samples are clipped, so that a burst of held-up packets moves the averages little. */
static void smooth_sync_sample(tick_sync *sync, double round_trip, double error, double clip)
{
    if (!sync->has_round_trip) {
        sync->round_trip = round_trip;
        sync->has_round_trip = true;
    }
    sync->round_trip += SYNC_SAMPLE_WEIGHT * clamped(round_trip - sync->round_trip, -clip, clip);
    sync->error += SYNC_SAMPLE_WEIGHT * clamped(error - sync->error, -clip, clip);
}

uint64_t lope_tick_sync_update(tick_sync *sync, const net_endpoint *endpoint, const net_answer *answer)
{
    const uint64_t now = endpoint_now(endpoint);
    const double far = TICK_JUMP_SECONDS / endpoint->def.tick_seconds;
    const double least_error = (double)answer->server_tick - (double)now;
    double round_trip;
    const bool is_timed = sample_round_trip(sync, answer, &round_trip);
    if (is_timed) {
        smooth_sync_sample(sync, round_trip, least_error + round_trip / 2, far);
    }
    const uint64_t estimate = answer->server_tick + (uint64_t)rounded(sync->round_trip / 2);
    /* The answers that piled up during a stall come at once, and the last of them is right. */
    const bool is_catching_up = sync->has_jumped && sync->jump_count == sync->count && estimate > now;
    const bool is_behind = least_error > far || answer->stepped_tick > now;
    const bool is_ahead = is_timed && least_error + round_trip < -far;
    if (!is_catching_up && !is_behind && !is_ahead) {
        return now;
    }
    sync->has_jumped = true;
    sync->jump_count = sync->count;
    sync->error = 0;
    return estimate < MAX_NET_TICK ? estimate : MAX_NET_TICK;
}

double lope_tick_sync_clock_scale(const tick_sync *sync, const lope_net_def *def)
{
    const double error = sync->error - clamped(sync->error, -SYNC_DEAD_TICKS, SYNC_DEAD_TICKS);
    return 1 + clamped(error * def->tick_seconds / SYNC_EASING_SECONDS, -MAX_CLOCK_EASING, MAX_CLOCK_EASING);
}
