/* Finding a clip's footfalls in its sampled tracks, and deriving its curves from them. */
#include "locomotion/shares.h"

#include <stdio.h>

/* The size of `foot_position` while no foot is down. */
#define LANDING_FOOT_POSITION 0.2

/* Follows one foot along a clip. */
typedef struct foot_tracker {
    double lowest;
    bool is_down;
    double since_change; /* In samples. */
} foot_tracker;

typedef struct analysed_clip {
    lope_analysis_def def;
    const lope_track_sample *samples;
    uint32_t count;
    foot_tracker feet[2];
} analysed_clip;

static lope_analysis_def default_analysis(const lope_space *space)
{
    const double centimetre = units_per_centimetre(space);
    return (lope_analysis_def){.size = sizeof(lope_analysis_def),
                               .space = *space,
                               .sample_rate = 60,
                               .contact_height = 2 * centimetre,
                               .release_height = 4 * centimetre,
                               .unlock_time = 0.1,
                               .loops = true};
}

lope_result lope_analysis_def_init(lope_analysis_def *def, size_t size, const lope_space *space)
{
    const lope_space chosen = space ? *space : lope_space_unreal();
    if (!lope_check_space(NULL, &chosen)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_analysis_def defaults = default_analysis(&chosen);
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

static bool check_track_sample(const lope_host *host, uint32_t index, const lope_track_sample *sample)
{
    char root[48];
    char feet[48];
    (void)snprintf(root, sizeof root, "samples[%u].root_position", (unsigned)index);
    (void)snprintf(feet, sizeof feet, "samples[%u].feet", (unsigned)index);
    return lope_check_vector(host, root, sample->root_position) &&
           check_item_range(host, "samples", index, ".root_yaw", sample->root_yaw, -LARGEST_ANGLE,
                            LARGEST_ANGLE) &&
           lope_check_pose(host, feet, &sample->feet[0]) && lope_check_pose(host, feet, &sample->feet[1]);
}

static bool check_analysed_clip(const analysed_clip *clip)
{
    const lope_analysis_def *def = &clip->def;
    const lope_host *host = &def->host;
    bool is_good = lope_check_space(host, &def->space) &&
                   lope_check_range(host, "sample_rate", def->sample_rate, 1e-3, 1e6) &&
                   lope_check_range(host, "contact_height", def->contact_height, 0, LOPE_MAX_COORDINATE) &&
                   lope_check_range(host, "release_height", def->release_height, def->contact_height,
                                    LOPE_MAX_COORDINATE) &&
                   lope_check_range(host, "unlock_time", def->unlock_time, 0, LONGEST_CLIP) &&
                   lope_check_range(host, "count", clip->count, 2, UINT32_MAX);
    for (uint32_t i = 0; is_good && i < clip->count; i++) {
        is_good = check_track_sample(host, i, &clip->samples[i]);
    }
    return is_good;
}

static double ankle_height_at(const analysed_clip *clip, uint32_t index, int side)
{
    const lope_track_sample *sample = &clip->samples[index];
    return dot(minus(sample->feet[side].position, sample->root_position), clip->def.space.up);
}

/* Returns whether a contact starts at this sample. */
static bool track_foot(analysed_clip *clip, uint32_t index, int side)
{
    foot_tracker *foot = &clip->feet[side];
    const double height = ankle_height_at(clip, index, side) - foot->lowest;
    const bool was_down = foot->is_down;
    foot->is_down = height <= (was_down ? clip->def.release_height : clip->def.contact_height);
    foot->since_change = foot->is_down == was_down ? foot->since_change + 1 : 0;
    return foot->is_down && !was_down;
}

/* A loop's feet start as its last sample leaves them. */
static void rewind_foot_trackers(analysed_clip *clip)
{
    for (int side = 0; side < 2; side++) {
        foot_tracker *foot = &clip->feet[side];
        foot->lowest = DBL_MAX;
        for (uint32_t i = 0; i < clip->count; i++) {
            foot->lowest = lesser(foot->lowest, ankle_height_at(clip, i, side));
        }
        foot->is_down = false;
        const uint32_t laps = clip->def.loops ? 2 : 0;
        (void)track_foot(clip, 0, side);
        foot->since_change = DBL_MAX;
        for (uint64_t i = 0; i < (uint64_t)laps * clip->count; i++) {
            (void)track_foot(clip, (uint32_t)(i % clip->count), side);
        }
    }
}

/* Writes to `markers` unless it is NULL. Feet that land together share the left one's marker, since no two
 * markers may have the same time. */
static uint32_t mark_footfalls(analysed_clip clip, lope_marker *markers)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip.count; i++) {
        const bool left = track_foot(&clip, i, LOPE_SIDE_LEFT);
        const bool right = track_foot(&clip, i, LOPE_SIDE_RIGHT);
        if ((left || right) && markers) {
            markers[count] = (lope_marker){left ? "left" : "right", i / clip.def.sample_rate};
        }
        count += left || right;
    }
    return count;
}

/* 0 while both feet are up. */
static double planted_foot_position(const foot_tracker feet[2])
{
    if (feet[0].is_down && feet[1].is_down) {
        return feet[0].since_change <= feet[1].since_change ? -1 : 1;
    }
    return (double)feet[1].is_down - (double)feet[0].is_down;
}

static void mark_landing_feet(const analysed_clip *clip, lope_curve_sample *curves)
{
    double next = 0;
    for (uint64_t i = (uint64_t)clip->count * (clip->def.loops ? 2 : 1); i-- > 0;) {
        double *position = &curves[i % clip->count].foot_position;
        if (fabs(*position) == 1) {
            next = *position;
        } else {
            *position = next * LANDING_FOOT_POSITION;
        }
    }
}

static lope_curve_sample curves_at_sample(const analysed_clip *clip, uint32_t index)
{
    const lope_track_sample *sample = &clip->samples[index];
    /* The last sample keeps the speed before it: a loop's root does not come back to where it started. */
    const lope_track_sample *from = index + 1 < clip->count ? sample : sample - 1;
    const lope_pose root = {sample->root_position, lope_space_rotation(&clip->def.space, sample->root_yaw)};
    lope_curve_sample curves = {.foot_position = planted_foot_position(clip->feet),
                                .rotation_yaw_speed =
                                    wrapped_angle(from[1].root_yaw - from->root_yaw) * clip->def.sample_rate};
    for (int side = 0; side < 2; side++) {
        const foot_tracker *foot = &clip->feet[side];
        const double lifted_samples = lesser(foot->since_change + 1, LONGEST_CLIP * clip->def.sample_rate);
        curves.foot_lock[side] =
            foot->is_down ? 1
                          : 1 - share_of_time(lifted_samples / clip->def.sample_rate, clip->def.unlock_time);
        curves.ik_feet[side].position = into_pose(&root, sample->feet[side].position);
        curves.ik_feet[side].rotation =
            quat_product(quat_inverse(root.rotation), sample->feet[side].rotation);
    }
    return curves;
}

static void write_clip_curves(analysed_clip clip, lope_curve_sample *curves)
{
    for (uint32_t i = 0; i < clip.count; i++) {
        (void)track_foot(&clip, i, LOPE_SIDE_LEFT);
        (void)track_foot(&clip, i, LOPE_SIDE_RIGHT);
        curves[i] = curves_at_sample(&clip, i);
    }
    mark_landing_feet(&clip, curves);
}

lope_result lope_clip_analyse(const lope_analysis_def *def, const lope_track_sample *samples, uint32_t count,
                              lope_curve_sample *curves, lope_marker *markers, uint32_t marker_capacity,
                              uint32_t *marker_count)
{
    const lope_space space = lope_space_unreal();
    analysed_clip clip = {.def = default_analysis(&space), .samples = samples, .count = count};
    const lope_result read = lope_sized_read(NULL, "def", def, &clip.def, sizeof clip.def);
    if (read != LOPE_OK) {
        return read;
    }
    const lope_host *host = &clip.def.host;
    if (!samples || !curves) {
        return REFUSE_NULL(host, samples ? "curves" : "samples");
    }
    if (!marker_count || (!markers && marker_capacity > 0)) {
        return REFUSE_NULL(host, marker_count ? "markers" : "marker_count");
    }
    if (!check_analysed_clip(&clip)) {
        return LOPE_ERROR_ARGUMENT;
    }
    rewind_foot_trackers(&clip);
    *marker_count = mark_footfalls(clip, NULL);
    if (*marker_count > marker_capacity) {
        return REFUSE(host, LOPE_ERROR_FULL, "marker_capacity is %u, but the clip has %u footfalls",
                      (unsigned)marker_capacity, (unsigned)*marker_count);
    }
    (void)mark_footfalls(clip, markers);
    write_clip_curves(clip, curves);
    return LOPE_OK;
}
