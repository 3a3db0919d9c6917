#include "walker.h"

#include <string.h>

#define PATIENCE_TICKS 1200

test_walker walker;
const lope_outputs *out;

void walker_reset(void)
{
    stage_reset();
    stage.def.max_events = 16;
    memset(&walker, 0, sizeof walker);
    assert_ok(lope_locomotion_def_init(&walker.def, sizeof walker.def, NULL));
    assert_ok(lope_frame_init(&walker.frame, sizeof walker.frame));
}

int walker_set_up(void **state)
{
    (void)state;
    walker_reset();
    return 0;
}

void attach(lope_vec3 position)
{
    spawn(position);
    assert_ok(lope_locomotion_create(stage.hero, &walker.def, &walker.layer));
    out = lope_locomotion_outputs(walker.layer);
    memset(walker.event_counts, 0, sizeof walker.event_counts);
    memset(walker.cue_counts, 0, sizeof walker.cue_counts);
}

void attach_on_floor(void)
{
    add_floor();
    attach(xyz(0, 0, HOVER));
}

void set_gait(lope_gait gait)
{
    assert_ok(lope_locomotion_set_gait(walker.layer, gait));
}

void set_rotation_mode(lope_rotation_mode mode)
{
    assert_ok(lope_locomotion_set_rotation_mode(walker.layer, mode));
}

void look(double yaw, double pitch)
{
    assert_ok(lope_pawn_set_view(stage.pawn, yaw, pitch));
}

void request(lope_request wanted)
{
    assert_ok(lope_locomotion_request(walker.layer, wanted));
}

lope_vec3 heading(double degrees)
{
    return xyz(lope_cosine(degrees), lope_sine(degrees), 0);
}

static void count_events(void)
{
    uint32_t count;
    const lope_event *events = lope_character_events(stage.hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == LOPE_EVENT_CUSTOM) {
            assert_int_equal(events[i].sub_mode, LOPE_LOCOMOTION_EXTENSION);
            assert_non_null(lope_locomotion_event_name(events[i].code));
            walker.event_counts[events[i].code]++;
            walker.last_events[events[i].code] = events[i];
        }
    }
}

void count_cues(void)
{
    uint32_t count;
    const lope_cue *cues = lope_locomotion_cues(walker.layer, &count);
    for (uint32_t i = 0; i < count; i++) {
        walker.cue_counts[cues[i].type]++;
        walker.last_cues[cues[i].type] = cues[i];
    }
}

void play(uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        const size_t messages = stage.watcher.messages;
        const size_t allocations = stage.watcher.allocations;
        run_ticks(1);
        count_events();
        walker.frame.seconds = stage.tick_seconds;
        assert_ok(lope_locomotion_update(walker.layer, &walker.frame));
        count_cues();
        assert_int_equal(stage.watcher.messages, messages);
        assert_int_equal(stage.watcher.allocations, allocations);
    }
}

uint32_t play_until(lope_locomotion_event event)
{
    uint32_t ticks = 0;
    for (const uint32_t before = walker.event_counts[event]; walker.event_counts[event] == before; play(1)) {
        assert_in_range(++ticks, 0, PATIENCE_TICKS);
    }
    return ticks;
}

uint32_t play_until_state(lope_movement_state state)
{
    uint32_t ticks = 0;
    for (; out->states.movement_state != state; play(1)) {
        assert_in_range(++ticks, 0, PATIENCE_TICKS);
    }
    return ticks;
}

void cruise(lope_vec3 wanted, uint32_t ticks)
{
    hold(times(wanted, 1 / out->speed_limit));
    set_velocity(wanted);
    play(ticks);
}

void assert_denied(lope_request wanted, lope_denial reason)
{
    const lope_locomotion_states before = out->states;
    const uint32_t denials = walker.event_counts[LOPE_LOCOMOTION_DENIED];
    assert_string_equal(lope_denial_name(lope_locomotion_check(walker.layer, wanted)),
                        lope_denial_name(reason));
    request(wanted);
    play(1);
    assert_int_equal(walker.event_counts[LOPE_LOCOMOTION_DENIED], denials + 1);
    assert_int_equal(walker.last_events[LOPE_LOCOMOTION_DENIED].old_mode, wanted);
    assert_int_equal(walker.last_events[LOPE_LOCOMOTION_DENIED].mode, reason);
    assert_int_equal(out->states.movement_state, before.movement_state);
    assert_int_equal(out->states.movement_action, before.movement_action);
}
