#include "movement/world/tick.h"

#include "movement/modes/table.h"
#include "movement/rules/carry.h"
#include "movement/rules/drop.h"
#include "movement/rules/forces.h"
#include "movement/rules/jump.h"
#include "movement/rules/others.h"
#include "movement/rules/passing.h"
#include "movement/rules/push_out.h"
#include "movement/rules/pushing.h"
#include "movement/rules/root_motion.h"
#include "movement/rules/rotation.h"
#include "movement/rules/stance.h"
#include "movement/rules/sweep.h"
#include "movement/rules/triggers.h"
#include "movement/state/drawn.h"
#include "movement/world/hooks.h"

/* The part of the input that goes where the character looks goes up and down with its view. */
static lope_vec3 tilted_by_view(const mover *m, lope_vec3 input)
{
    const lope_vec3 ahead = yawed(vec3(1, 0, 0), m->command->view_yaw);
    const sine_cosine pitch = lope_sine_cosine(m->command->view_pitch);
    return advanced(input, raised(scaled(ahead, pitch.cosine - 1), pitch.sine), dot(input, ahead));
}

static void read_input(mover *m)
{
    lope_vec3 input = local_direction(m, m->command->move);
    if (mode_of(m->character)->has_level_input) {
        input.z = 0;
    } else if (m->settings->follow_view_pitch) {
        input = tilted_by_view(m, input);
    }
    m->input = intent_of(constrained(m, input));
}

static void keep_to_plane(mover *m)
{
    m->state->velocity = constrained(m, m->state->velocity);
    if (!m->settings->snap_to_plane) {
        return;
    }
    const lope_vec3 normal = normalized(m->settings->plane_normal);
    const double away = dot(nearby_to_world(&m->nearby, m->feet), normal) - m->settings->plane_offset;
    if (fabs(away) > centimetres(m, GRAZE)) {
        lope_hit hit;
        m->is_constrained = false;
        advance_feet(m, scaled(m->plane, -away), &hit);
        m->is_constrained = true;
    }
}

static bool is_known_to_be_clear(const mover *m)
{
    return nearby_is_clear(&m->nearby) && !m->meets_characters;
}

static bool has_root_motion(const mover *m)
{
    return m->state->source_count > 0 || (m->command->flags & LOPE_COMMAND_ANIMATION) ||
           has_flag(m->state, STATE_HAS_EXCESS);
}

static bool minds_a_jump(const mover *m)
{
    const character_state *state = m->state;
    return (m->command->flags & LOPE_COMMAND_JUMP_PRESSED) ||
           state->jump_hold_left + state->jump_buffer_left + state->coyote_left > 0;
}

static bool minds_its_stance(const mover *m)
{
    return (m->command->flags & LOPE_COMMAND_CROUCH) || has_flag(m->state, STATE_CROUCHED);
}

static bool may_turn(const mover *m)
{
    const lope_settings *s = m->settings;
    return m->root.turns || s->orient_to_movement || s->use_controller_yaw ||
           s->use_controller_desired_rotation;
}

static void get_out_of_the_way(mover *m)
{
    if (mode_of(m->character)->is_pushed_out && !is_known_to_be_clear(m)) {
        lope_push_out(m);
    }
}

/* What the world's motion does to the character, before it does anything itself. */
static void go_with_the_world(mover *m)
{
    const character_state *state = m->state;
    if (has_flag(state, STATE_HAS_BASE | STATE_HAS_CARRY) ||
        material_effect_of(m->world, &state->floor.surface)) {
        lope_follow_frame(m);
    }
    if (!nearby_is_clear(&m->nearby) && m->world->collision.next_mover && !m->character->is_prediction &&
        (mode_of(m->character)->is_pushed_out || state->mode == LOPE_MODE_CUSTOM)) {
        lope_meet_passing_bodies(m, ZERO_VECTOR);
    }
}

/* A jump that is pressed while time stands still is not lost. */
static void hold_still(mover *m)
{
    if (m->frame_seconds > 0) {
        get_out_of_the_way(m);
    }
    lope_process_jump(m);
}

static void age_carry(mover *m)
{
    m->state->carry_left -= m->frame_seconds;
    if (m->state->carry_left <= 0) {
        lope_renew_carry(m);
    }
}

/* Most ticks need few of these steps, and a call costs more than the question. */
static void move_character(mover *m)
{
    character_state *state = m->state;

    if (m->is_constrained) {
        keep_to_plane(m);
    }
    get_out_of_the_way(m);
    read_input(m);
    if (state->source_count > 0) {
        lope_finish_sources(m);
    }
    if (m->command->flags & LOPE_COMMAND_DROP_THROUGH) {
        lope_drop_through(m);
    }
    if (minds_a_jump(m)) {
        lope_process_jump(m);
    }
    if (has_flag(state, STATE_HAS_FORCES)) {
        lope_apply_forces(m);
    }
    if (minds_its_stance(m)) {
        lope_update_stance(m);
    }
    if (has_flag(state, STATE_HAS_LAUNCH)) {
        lope_apply_launch(m);
    }
    const bool uses_root_motion = has_root_motion(m);
    if (uses_root_motion) {
        lope_evaluate_root_motion(m);
    }
    lope_run_modes(m);
    if (uses_root_motion) {
        lope_close_root_motion(m);
    }
    if (minds_its_stance(m)) {
        lope_update_stance(m);
    }
    if (may_turn(m)) {
        lope_rotate(m);
    }
    if (state->floor.surface.flags & LOPE_SURFACE_DYNAMIC) {
        lope_weigh_on_floor(m);
    }
    if (m->settings->trigger_mask != 0 || state->trigger_count > 0) {
        lope_update_triggers(m);
    }
}

static void restrain_command(const character_state *state, lope_command *command)
{
    command->move = ZERO_VECTOR;
    command->flags &= ~(uint32_t)LOPE_COMMAND_REQUESTED_VELOCITY;
    if (has_flag(state, STATE_IS_STUNNED)) {
        command->flags &= ~(COMMAND_PRESSES | LOPE_COMMAND_JUMP_HELD);
    }
}

static void open_tick(mover *m, lope_character *character, double seconds, double dilation)
{
    const double own = own_seconds(character, seconds, dilation);
    character->is_in_tick = true;
    character->running = m;
    character->carried = ZERO_VECTOR;
    character->is_touched = false;
    lope_report_start_tick(&character->report);
    lope_drawn_start_tick(character, own);
    lope_mover_prepare(m, character);
    m->pace = character->tuning->pace;
    m->seconds = own >= LEAST_SECONDS ? own : 0;
    m->frame_seconds = lesser(seconds * dilation, MAX_TICK_SECONDS);
    m->landing_speed = -1;
    m->old_teleport_count = character->state.teleport_count;
    lope_mover_reopen(m);
}

void lope_character_run_tick(lope_character *character, uint64_t tick, double seconds, double dilation,
                             lope_command *command)
{
    mover m;
    m.command = command;
    character->tick = tick;
    open_tick(&m, character, seconds, dilation);
    if (has_flag(m.state, STATE_IS_STUNNED | STATE_IGNORES_INPUT)) {
        restrain_command(m.state, command);
    }
    const bool has_hooks = character->extensions && m.seconds > 0;
    if (has_hooks) {
        m.old_position = m.state->position;
        m.old_velocity = lope_character_own_velocity(character);
    }
    go_with_the_world(&m);
    if (has_hooks) {
        lope_run_before_hooks(&m);
    }
    if (m.seconds > 0) {
        move_character(&m);
    } else {
        hold_still(&m);
    }
    if (has_flag(m.state, STATE_HAS_CARRY)) {
        age_carry(&m);
    }
    m.state->velocity = limited(m.state->velocity, centimetres(&m, MAX_SPEED));
    if (character->tracer) {
        character->tracer->finish(&m);
    }
    const bool has_kept_apart = m.meets_characters && lope_has_kept_apart(&m);
    lope_mover_close(&m);
    const lope_vec3 end = m.state->position;
    if (has_hooks) {
        lope_run_after_hooks(&m);
    }
    character->is_apart |= has_kept_apart && is_same_vector(end, m.state->position);
    if (m.seconds > 0) {
        set_flag(m.state, STATE_HAS_JUMPED, false);
    }
    character->running = NULL;
    character->is_in_tick = false;
    character->report.shown = character->report.count;
}
