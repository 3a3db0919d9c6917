/* One clip at a time, blended over a branch of the host's graph. */
#include "locomotion/tools/state_weights.h"

struct lope_montage {
    lope_montage_def def;
    lope_playback playback;
    double length, weight;
    double elapsed;              /* Real seconds since the clip started. */
    double fade_start, fade_end; /* On the same clock. */
    uint32_t events;
    bool is_playing, is_fading;
};

static const lope_montage_def default_slot_def = {.size = sizeof(lope_montage_def),
                                                  .always_update_source = true};

lope_result lope_montage_def_init(lope_montage_def *def, size_t size)
{
    return lope_sized_write(def, size, &default_slot_def, sizeof default_slot_def);
}

lope_result lope_montage_create(const lope_montage_def *def, lope_montage **slot)
{
    lope_montage_def ours = default_slot_def;
    const lope_result read = def ? lope_sized_read(NULL, "def", def, &ours, sizeof ours) : LOPE_OK;
    if (read != LOPE_OK || !lope_check_host(&ours.host)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!slot) {
        return REFUSE_NULL(&ours.host, "slot");
    }
    lope_montage *made = lope_host_allocate(&ours.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->def = ours;
    *slot = made;
    return LOPE_OK;
}

void lope_montage_destroy(lope_montage *slot)
{
    if (slot) {
        const lope_host host = slot->def.host;
        lope_host_release(&host, slot);
    }
}

lope_result lope_montage_play(lope_montage *slot, double length, const lope_playback *playback)
{
    if (!slot || !playback) {
        return REFUSE_NULL(slot ? &slot->def.host : NULL, slot ? "playback" : "slot");
    }
    const lope_host *host = &slot->def.host;
    if (!lope_check_range(host, "length", length, SHORTEST_CLIP, LONGEST_CLIP) ||
        !lope_check_range(host, "playback.start", playback->start, 0, length) ||
        !lope_check_range(host, "playback.rate", playback->rate, 1 / FASTEST_CLIP, FASTEST_CLIP) ||
        !lope_check_range(host, "playback.blend_in", playback->blend_in, 0, LONGEST_CLIP) ||
        !lope_check_range(host, "playback.blend_out", playback->blend_out, 0, LONGEST_CLIP)) {
        return LOPE_ERROR_ARGUMENT;
    }
    slot->playback = *playback;
    slot->length = length;
    slot->elapsed = 0;
    slot->fade_end = (length - playback->start) / playback->rate;
    /* A clip too short for both blends shares its time between them, so that it still shows. */
    const double blends = playback->blend_in + playback->blend_out;
    const double squeeze = blends > slot->fade_end ? slot->fade_end / blends : 1;
    slot->fade_start = slot->fade_end - playback->blend_out * squeeze;
    slot->is_playing = true;
    slot->is_fading = false;
    return LOPE_OK;
}

lope_result lope_montage_stop(lope_montage *slot, double seconds)
{
    if (!slot) {
        return REFUSE_NULL(NULL, "slot");
    }
    if (!lope_check_range(&slot->def.host, "seconds", seconds, 0, LONGEST_CLIP)) {
        return LOPE_ERROR_ARGUMENT;
    }
    slot->fade_start = lesser(slot->fade_start, slot->elapsed);
    slot->fade_end = lesser(slot->fade_end, slot->elapsed + seconds);
    return LOPE_OK;
}

/* The weight `seconds` from now: up until the fade starts, then straight down to its end. */
static double slot_weight_after(const lope_montage *slot, double seconds)
{
    const double until_fade = greater(slot->fade_start - slot->elapsed, 0);
    const double rising = lesser(seconds, until_fade);
    const double top =
        until_fade > 0 ? risen_weight(slot->weight, rising, slot->playback.blend_in) : slot->weight;
    if (!has_run_out(seconds, until_fade)) {
        return top;
    }
    const double falling = seconds - rising > TIMER_TOLERANCE ? seconds - rising : 0;
    return top * (1 - share_of_time(falling, slot->fade_end - slot->elapsed - until_fade));
}

static void play_slot_on(lope_montage *slot, double seconds)
{
    const double weight = slot_weight_after(slot, seconds);
    slot->events = weight_events(slot->weight, weight);
    slot->weight = weight;
    slot->elapsed = lesser(slot->elapsed + seconds, slot->fade_end);
    if (!slot->is_fading && has_run_out(slot->elapsed, slot->fade_start)) {
        slot->is_fading = true;
        slot->events |= LOPE_BLEND_EVENT_BLENDING_OUT;
    }
    if (has_run_out(slot->elapsed, slot->fade_end)) {
        slot->is_playing = slot->is_fading = false;
        slot->weight = 0;
        slot->events |= LOPE_BLEND_EVENT_LEFT;
    }
}

lope_result lope_montage_advance(lope_montage *slot, double seconds, lope_crossfade *source)
{
    if (!slot) {
        return REFUSE_NULL(NULL, "slot");
    }
    if (!lope_check_range(&slot->def.host, "seconds", seconds, 0, LONGEST_FRAME)) {
        return LOPE_ERROR_ARGUMENT;
    }
    slot->events = 0;
    if (slot->is_playing) {
        play_slot_on(slot, seconds);
    }
    if (source) {
        const bool pauses = slot->weight == 1 && !slot->def.always_update_source;
        const double paused_time = slot->events & LOPE_BLEND_EVENT_FULLY_BLENDED ? LONGEST_CLIP : 0;
        lope_crossfade_pass_time(source, pauses ? paused_time : seconds);
    }
    return LOPE_OK;
}

double lope_montage_time(const lope_montage *slot)
{
    return slot ? lesser(slot->playback.start + slot->elapsed * slot->playback.rate, slot->length) : 0;
}

double lope_montage_weight(const lope_montage *slot)
{
    return slot ? slot->weight : 0;
}

uint32_t lope_montage_events(const lope_montage *slot)
{
    return slot ? slot->events : 0;
}

lope_sync_role lope_montage_sync_role(const lope_montage *slot)
{
    return slot && slot->is_fading ? LOPE_SYNC_FADING_SLOT : LOPE_SYNC_SLOT;
}
