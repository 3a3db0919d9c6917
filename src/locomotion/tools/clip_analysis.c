/* A clip's markers and curves, from its contacts. */
#include "locomotion/shares.h"
#include "locomotion/tools/contacts.h"

#include <stdio.h>

/* The size of `foot_position` while no foot is down. */
#define LANDING_FOOT_POSITION 0.2

/* For a foot that is never in the air, or never lands again. */
#define USUAL_DESCENT_SECONDS 0.2

static lope_analysis_def default_analysis(const lope_space *space)
{
    const double centimetre = units_per_centimetre(space);
    return (lope_analysis_def){.size = sizeof(lope_analysis_def),
                               .space = *space,
                               .sample_rate = 60,
                               .contact_height = 2 * centimetre,
                               .release_height = 4 * centimetre,
                               .contact_speed = 12 * centimetre,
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
    bool is_good = lope_check_host(host) && lope_check_space(host, &def->space) &&
                   lope_check_range(host, "sample_rate", def->sample_rate, 1e-3, 1e6) &&
                   lope_check_range(host, "contact_height", def->contact_height, 0, LOPE_MAX_COORDINATE) &&
                   lope_check_range(host, "release_height", def->release_height, def->contact_height,
                                    LOPE_MAX_COORDINATE) &&
                   lope_check_range(host, "contact_speed", def->contact_speed, 0, LOPE_MAX_COORDINATE) &&
                   lope_check_range(host, "unlock_time", def->unlock_time, 0, LONGEST_CLIP) &&
                   lope_check_range(host, "count", clip->count, 2, UINT32_MAX);
    for (uint32_t i = 0; is_good && i < clip->count; i++) {
        is_good = check_track_sample(host, i, &clip->samples[i]);
    }
    return is_good;
}

static bool lands_at(const analysed_clip *clip, uint32_t index, int side)
{
    return clip->feet[side][index].is_down && !clip->feet[side][sample_after(clip, index, -1)].is_down;
}

/* Writes to `markers` unless it is NULL. Feet that land together share the left one's marker, since no two
 * markers may have the same time. */
static uint32_t mark_footfalls(const analysed_clip *clip, lope_marker *markers)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->count; i++) {
        const bool left = lands_at(clip, i, LOPE_SIDE_LEFT);
        const bool right = lands_at(clip, i, LOPE_SIDE_RIGHT);
        if ((left || right) && markers) {
            markers[count] = (lope_marker){left ? "left" : "right", i / clip->def.sample_rate};
        }
        count += left || right;
    }
    return count;
}

/* A loop is gone through twice, so that its start knows of its end. */
static uint64_t samples_to_visit(const analysed_clip *clip)
{
    return (uint64_t)clip->count * (clip->def.loops ? 2 : 1);
}

static void mark_landing_feet(const analysed_clip *clip, lope_curve_sample *curves)
{
    double next = 0;
    for (uint64_t i = samples_to_visit(clip); i-- > 0;) {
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
    lope_curve_sample curves = {.ground_speed = clip->ground_speed,
                                .rotation_yaw_speed =
                                    wrapped_angle(from[1].root_yaw - from->root_yaw) * clip->def.sample_rate};
    for (int side = 0; side < 2; side++) {
        curves.ik_feet[side].position = into_pose(&root, sample->feet[side].position);
        curves.ik_feet[side].rotation =
            quat_product(quat_inverse(root.rotation), sample->feet[side].rotation);
    }
    return curves;
}

/* What follows from the time since each foot came down or lifted. */
static void look_back(const analysed_clip *clip, lope_curve_sample *curves)
{
    double lifted[2] = {LONGEST_CLIP, LONGEST_CLIP};
    double latest = -1;
    for (uint64_t visit = 0; visit < samples_to_visit(clip); visit++) {
        const uint32_t i = (uint32_t)(visit % clip->count);
        for (int side = 1; side >= 0; side--) {
            lifted[side] = clip->feet[side][i].is_down ? 0 : lifted[side] + 1 / clip->def.sample_rate;
            curves[i].foot_lock[side] =
                lifted[side] == 0 ? 1 : 1 - share_of_time(lifted[side], clip->def.unlock_time);
            latest = lands_at(clip, i, side) ? 2 * side - 1 : latest;
        }
        curves[i].foot_position =
            lifted[0] + lifted[1] == 0 ? latest : (double)(lifted[1] == 0) - (double)(lifted[0] == 0);
    }
}

/* A foot is taken to descend through the second half of its swing, which a capture shows more surely than an
 * apex. */
static void look_ahead(const analysed_clip *clip, int side, lope_curve_sample *curves)
{
    const double interval = 1 / clip->def.sample_rate;
    double seconds = LONGEST_CLIP;
    lope_vec3 place = ZERO_VECTOR;
    for (uint64_t visit = samples_to_visit(clip); visit-- > 0;) {
        lope_curve_sample *at = &curves[visit % clip->count];
        const bool is_down = clip->feet[side][visit % clip->count].is_down;
        seconds = is_down ? 0 : lesser(seconds + interval, LONGEST_CLIP);
        place = is_down ? at->ik_feet[side].position : place;
        at->time_to_contact[side] = seconds;
        at->contact_offset[side] = place;
    }
    double descent = USUAL_DESCENT_SECONDS;
    for (uint64_t visit = 0; visit < samples_to_visit(clip); visit++) {
        const uint32_t i = (uint32_t)(visit % clip->count);
        const double swing = curves[i].time_to_contact[side];
        if (swing > 0 && swing < LONGEST_CLIP && clip->feet[side][sample_after(clip, i, -1)].is_down) {
            descent = swing / 2;
        }
        curves[i].descent_time[side] = descent;
    }
}

static lope_result write_analysis(const analysed_clip *clip, lope_curve_sample *curves, lope_marker *markers,
                                  uint32_t marker_capacity, uint32_t *marker_count)
{
    bool has_contact = false;
    for (uint32_t i = 0; i < clip->count; i++) {
        has_contact |= clip->feet[0][i].is_down || clip->feet[1][i].is_down;
    }
    *marker_count = mark_footfalls(clip, NULL);
    if (!has_contact) {
        return REFUSE(
            &clip->def.host, LOPE_ERROR_NOT_FOUND,
            "no foot is ever low and still over the ground; are the space and the sample_rate the clip's?");
    }
    if (*marker_count > marker_capacity) {
        return REFUSE(&clip->def.host, LOPE_ERROR_FULL,
                      "marker_capacity is %u, but the clip has %u footfalls", (unsigned)marker_capacity,
                      (unsigned)*marker_count);
    }
    (void)mark_footfalls(clip, markers);
    for (uint32_t i = 0; i < clip->count; i++) {
        curves[i] = curves_at_sample(clip, i);
    }
    look_back(clip, curves);
    mark_landing_feet(clip, curves);
    look_ahead(clip, LOPE_SIDE_LEFT, curves);
    look_ahead(clip, LOPE_SIDE_RIGHT, curves);
    return LOPE_OK;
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
    foot_sample *feet = lope_host_allocate(host, count, 2 * sizeof *feet + sizeof(double));
    if (!feet) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    clip.feet[0] = feet;
    clip.feet[1] = feet + count;
    lope_find_contacts(&clip, (double *)(clip.feet[1] + count));
    const lope_result result = write_analysis(&clip, curves, markers, marker_capacity, marker_count);
    lope_host_release(host, feet);
    return result;
}
