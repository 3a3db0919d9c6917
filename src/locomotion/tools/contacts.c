/* A foot is planted while it is low and keeps pace with the ground. Low is judged step by step, since a
 * capture's floor drifts, and the ground's pace is found first, since it runs backward under a clip that
 * plays in place. */
#include "locomotion/tools/contacts.h"

#include "core/vector.h"

#include <stdlib.h>

/* Seconds: to each side for a step's lowest height, and for a velocity, which evens out a capture's jitter.
 */
#define HALF_A_STEP 0.35
#define VELOCITY_SPAN 0.016
/* Shorter breaks in a contact are noise. */
#define LEAST_LIFT_SECONDS 0.08
/* At most this many samples to each side are looked at for a lowest height. */
#define MOST_LOOKS 32
/* Shares of the ground speed. A runner's ankle rolls over the ball of the foot, and never quite stops. */
#define SLOWEST_SHARE 0.6
#define SLIP_SHARE 0.06

static int64_t samples_in(const analysed_clip *clip, double seconds)
{
    return (int64_t)clamped(seconds * clip->def.sample_rate + 0.5, 1, clip->count);
}

static double ankle_height_at(const analysed_clip *clip, uint32_t index, int side)
{
    const lope_track_sample *sample = &clip->samples[index];
    return dot(sample->feet[side].position, clip->def.space.up);
}

/* Never across a loop's seam, where the root jumps back. */
static void measure_foot(const analysed_clip *clip, uint32_t index, int side)
{
    const int64_t span = samples_in(clip, VELOCITY_SPAN);
    const uint32_t from = index > span ? (uint32_t)(index - span) : 0;
    const uint32_t to = index + span < clip->count ? (uint32_t)(index + span) : clip->count - 1;
    foot_sample *foot = &clip->feet[side][index];
    foot->velocity =
        scaled(minus(clip->samples[to].feet[side].position, clip->samples[from].feet[side].position),
               clip->def.sample_rate / (to - from));
    const int64_t reach = samples_in(clip, HALF_A_STEP);
    for (int64_t step = -reach; step <= reach; step += 1 + reach / MOST_LOOKS) {
        foot->height =
            greater(foot->height, ankle_height_at(clip, index, side) -
                                      ankle_height_at(clip, sample_after(clip, index, step), side));
    }
}

static int compare_speeds(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The commonest of the lower foot, while that is low: the middle of the third that lie closest together. */
static double ground_pace_along(const analysed_clip *clip, lope_vec3 axis, double *speeds)
{
    size_t count = 0;
    for (uint32_t i = 0; i < clip->count; i++) {
        const foot_sample *lower = &clip->feet[clip->feet[1][i].height < clip->feet[0][i].height][i];
        if (lower->height <= clip->def.contact_height) {
            speeds[count++] = dot(lower->velocity, axis);
        }
    }
    qsort(speeds, count, sizeof *speeds, compare_speeds);
    const size_t third = count / 3;
    size_t best = 0;
    for (size_t i = 1; i + third < count; i++) {
        best = speeds[i + third] - speeds[i] < speeds[best + third] - speeds[best] ? i : best;
    }
    return count > 0 ? speeds[best + third / 2] : 0;
}

static double mean_root_speed(const analysed_clip *clip, lope_vec3 ground)
{
    double sum = 0;
    for (uint32_t i = 1; i < clip->count; i++) {
        const lope_vec3 move = in_plane(
            minus(clip->samples[i].root_position, clip->samples[i - 1].root_position), clip->def.space.up);
        sum += length(minus(scaled(move, clip->def.sample_rate), ground));
    }
    return sum / (clip->count - 1);
}

/* Marks the contacts in one stretch in which a foot is low. */
static void judge_stretch(const analysed_clip *clip, foot_sample *foot, lope_vec3 ground, uint32_t first,
                          uint32_t count)
{
    double slowest = DBL_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const foot_sample *sample = &foot[sample_after(clip, first, i)];
        slowest = sample->height <= clip->def.contact_height
                      ? lesser(slowest, length(minus(sample->velocity, ground)))
                      : slowest;
    }
    if (slowest > greater(clip->def.contact_speed, SLOWEST_SHARE * clip->ground_speed)) {
        return;
    }
    const double most = greater(clip->def.contact_speed, slowest + SLIP_SHARE * clip->ground_speed);
    const int64_t least_lift = samples_in(clip, LEAST_LIFT_SECONDS);
    int64_t last_down = -1;
    for (int64_t i = 0; i < count + (clip->def.loops && count == clip->count ? least_lift : 0); i++) {
        if (length(minus(foot[sample_after(clip, first, i)].velocity, ground)) <= most) {
            for (int64_t k = last_down >= 0 && i - last_down <= least_lift ? last_down : i; k <= i; k++) {
                foot[sample_after(clip, first, k)].is_down = true;
            }
            last_down = i;
        }
    }
}

static void judge_foot(const analysed_clip *clip, foot_sample *foot, lope_vec3 ground)
{
    const double release = clip->def.release_height;
    uint32_t start = 0;
    while (clip->def.loops && start < clip->count && foot[start].height <= release) {
        start++;
    }
    uint32_t low = 0;
    for (uint32_t i = 0; i <= clip->count; i++) {
        if (i < clip->count && foot[sample_after(clip, start, i)].height <= release) {
            low++;
        } else if (low > 0) {
            judge_stretch(clip, foot, ground, sample_after(clip, start, i - low), low);
            low = 0;
        }
    }
}

void lope_find_contacts(analysed_clip *clip, double *scratch)
{
    for (uint32_t i = 0; i < clip->count; i++) {
        measure_foot(clip, i, LOPE_SIDE_LEFT);
        measure_foot(clip, i, LOPE_SIDE_RIGHT);
    }
    const lope_space *space = &clip->def.space;
    const bool has_root_motion = mean_root_speed(clip, ZERO_VECTOR) > clip->def.contact_speed;
    const lope_vec3 ground =
        has_root_motion ? ZERO_VECTOR
                        : out_of_space(space, vec3(ground_pace_along(clip, space->forward, scratch),
                                                   ground_pace_along(clip, space->right, scratch), 0));
    clip->ground_speed = mean_root_speed(clip, ground);
    judge_foot(clip, clip->feet[LOPE_SIDE_LEFT], ground);
    judge_foot(clip, clip->feet[LOPE_SIDE_RIGHT], ground);
}
