/* An answer says how late the move of a packet came. The clock is eased until moves come early by a margin.
 * The tick number jumps only on joining, after a stall, or when moves have been late for long. */
#include "net/client/tick_sync.h"

#define TICK_JUMP_SECONDS 0.25
#define LATE_FOR_LONG_SECONDS 1.0

/* The weight of a new sample in the smoothed values. */
#define SYNC_SAMPLE_WEIGHT 0.1

/* The spread is first taken for this, is never more than that, and shrinks by so many seconds a second. */
#define FIRST_SPREAD_SECONDS 0.05
#define MAX_SPREAD_SECONDS 0.12
#define SPREAD_DECAY 0.003

/* Packets are timed in whole ticks, so an error under this is noise. */
#define SYNC_DEAD_TICKS 1.0

/* Seconds in which the clock would close its error at the present scale. */
#define SYNC_EASING_SECONDS 0.5
#define MAX_CLOCK_EASING 0.1

/* False if the answer times no packet, or one whose trip a stall has cut short. */
static bool sample_round_trip(const tick_sync *sync, const net_answer *answer, double *sample)
{
    *sample = (double)sync->count - (double)answer->echo - (double)answer->echo_age;
    return answer->echo > sync->jump_count && answer->echo <= sync->count && *sample >= -SYNC_DEAD_TICKS;
}

static double wanted_margin(const tick_sync *sync, const lope_net_def *def)
{
    return sync->spread + (def->jitter_buffer + def->send_interval) / def->tick_seconds;
}

/* Samples are clipped, so that a burst of held-up packets moves the averages little. */
static void smooth_sync_sample(tick_sync *sync, const lope_net_def *def, double round_trip, double lateness,
                               double wait)
{
    const double clip = TICK_JUMP_SECONDS / def->tick_seconds;
    if (!sync->has_round_trip) {
        sync->round_trip = round_trip;
        sync->spread = FIRST_SPREAD_SECONDS / def->tick_seconds;
        sync->has_round_trip = true;
    }
    if (!sync->is_settled) {
        sync->lateness = lateness;
        sync->timely_count = sync->count;
    }
    const double excess = round_trip - sync->round_trip + wait - def->send_interval / def->tick_seconds;
    sync->spread =
        clamped(greater(excess, sync->spread - SPREAD_DECAY), 0, MAX_SPREAD_SECONDS / def->tick_seconds);
    sync->round_trip += SYNC_SAMPLE_WEIGHT * clamped(round_trip - sync->round_trip, -clip, clip);
    sync->lateness += SYNC_SAMPLE_WEIGHT * clamped(lateness - sync->lateness, -clip, clip);
    sync->timely_count = sync->lateness <= 0 ? sync->count : sync->timely_count;
}

uint64_t lope_tick_sync_update(tick_sync *sync, const net_endpoint *endpoint, const net_answer *answer)
{
    const lope_net_def *def = &endpoint->def;
    const uint64_t now = endpoint_now(endpoint);
    double round_trip;
    const bool is_timed = sample_round_trip(sync, answer, &round_trip);
    const double lateness = (double)answer->server_tick + round_trip + 1 - (double)now;
    if (is_timed) {
        smooth_sync_sample(sync, def, greater(round_trip, 0), lateness, (double)answer->echo_age - 1);
    }
    const double margin = wanted_margin(sync, def);
    const uint64_t wanted = answer->server_tick + (uint64_t)rounded(sync->round_trip + 1 + margin);

    /* The answers that piled up during a stall come at once, and the last of them is right. */
    const bool is_catching_up = sync->has_jumped && sync->jump_count == sync->count && wanted > now;
    const bool is_late =
        is_timed && wanted > now &&
        (sync->is_settled ? sync->count - sync->timely_count > endpoint_ticks(endpoint, LATE_FOR_LONG_SECONDS)
                          : lateness > -def->jitter_buffer / def->tick_seconds);
    const bool is_ahead =
        is_timed && lateness + margin < -greater(TICK_JUMP_SECONDS, def->time_allowance) / def->tick_seconds;
    sync->is_settled |= is_timed;
    if (!is_catching_up && !is_late && !is_ahead && answer->server_tick <= now) {
        return now;
    }
    sync->has_jumped = true;
    sync->is_settled = is_timed;
    sync->jump_count = sync->timely_count = sync->count;
    sync->lateness = -margin;
    return wanted < MAX_NET_TICK ? wanted : MAX_NET_TICK;
}

double lope_clock_scale_for(double error, double delay, const lope_net_def *def)
{
    error -= clamped(error, -SYNC_DEAD_TICKS, SYNC_DEAD_TICKS);
    return 1 + clamped(error / greater(SYNC_EASING_SECONDS / def->tick_seconds, 2 * delay), -MAX_CLOCK_EASING,
                       MAX_CLOCK_EASING);
}

double lope_tick_sync_clock_scale(const tick_sync *sync, const lope_net_def *def)
{
    return sync->has_round_trip
               ? lope_clock_scale_for(sync->lateness + wanted_margin(sync, def), sync->round_trip, def)
               : 1;
}
