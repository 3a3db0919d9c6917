/* Starting and stopping: which foot stays where it is, and which one steps. */
#include "locomotion/outputs/outputs.h"

static void start_stop(const animator *a)
{
    lope_outputs *out = a->out;
    const double position = a->frame->foot_position;
    const bool is_quick = out->moving_weight < 1;
    out->stop = is_quick ? LOPE_STOP_QUICK : LOPE_STOP_FULL;
    out->stop_foot = position < 0 ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT;
    a->memory->is_planting = !is_quick && fabs(position) < a->def->planted_position;
    if (!is_quick || a->def->step_after_quick_stop) {
        add_cue(a->layer, LOPE_CUE_STOP_STEP, position < 0 ? LOPE_SIDE_RIGHT : LOPE_SIDE_LEFT,
                a->def->stop_step);
    }
}

/* The stepping foot's lock waits for the end of the stop, by when its step overrides that curve. */
static void update_stop_locks(const animator *a, bool is_idle)
{
    lope_outputs *out = a->out;
    const bool is_stopping = out->stop == LOPE_STOP_FULL && out->moving_weight > 0;
    if (a->memory->is_planting) {
        out->plant_weight = risen_weight(out->plant_weight, a->seconds, a->def->plant_time);
    } else if (out->plant_weight > 0) {
        out->plant_weight = fallen_weight(out->plant_weight, a->seconds, a->def->plant_time);
    }
    out->stop_lock[out->stop_foot] = a->memory->is_planting ? out->plant_weight : is_idle;
    out->stop_lock[1 - out->stop_foot] = is_idle && !is_stopping;
}

void lope_stop_values_update(const animator *a)
{
    lope_outputs *out = a->out;
    frame_memory *memory = a->memory;
    const bool is_moving = a->is_grounded && out->should_move;
    const bool is_idle = a->is_grounded && !out->should_move && !out->sliding &&
                         out->states.movement_action == LOPE_DOING_NOTHING;
    memory->step_wait = counted_down(memory->step_wait, a->seconds);
    if (memory->exists && ((is_moving && !memory->was_moving) || (memory->was_idle && !is_idle))) {
        add_cue(a->layer, LOPE_CUE_STOP_TRANSITION, LOPE_SIDE_LEFT,
                (lope_playback){.rate = 1, .blend_out = a->def->stop_time});
    }
    if (!is_idle) {
        out->stop = LOPE_STOP_NONE;
        memory->is_planting = false;
    } else if (memory->was_moving) {
        start_stop(a);
    }
    if (out->moving_weight != out->should_move) {
        out->moving_weight = out->should_move
                                 ? risen_weight(out->moving_weight, a->seconds, a->def->start_time)
                                 : fallen_weight(out->moving_weight, a->seconds, a->def->stop_time);
    }
    update_stop_locks(a, is_idle);
    memory->was_moving = is_moving;
    memory->was_idle = is_idle;
}
