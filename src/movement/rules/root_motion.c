#include "movement/rules/root_motion.h"

#include "movement/rules/source_motion.h"
#include "movement/rules/sources.h"
#include "movement/rules/transition.h"
#include "movement/rules/warp.h"

static bool is_timed(const lope_source_def *def)
{
    return def->duration >= 0 &&
           !(def->type == LOPE_SOURCE_JUMP && (def->flags & LOPE_SOURCE_FLAG_NO_TIMEOUT));
}

void lope_finish_sources(mover *m)
{
    for (int i = 0; i < m->state->source_count;) {
        const active_source *source = &m->self->sources[i];
        if (is_timed(&source->def) && source->def.duration - source->elapsed < LEAST_SECONDS) {
            lope_finish_source(m->self, i);
        } else {
            i++;
        }
    }
}

static void take_animation(mover *m)
{
    const lope_vec3 translation = yawed(local_direction(m, m->command->animation_translation), m->state->yaw);
    root_motion *root = &m->root;
    root->overrides = root->is_animation = root->turns = true;
    root->keeps_vertical = is_grounded(m->state) || m->state->mode == LOPE_MODE_FALLING;
    root->override = scaled(translation, 1 / m->seconds);
    root->turn = m->command->animation_yaw;
}

/* Returns the velocity for this tick, which is a share of the source's if it ends inside the tick. */
static lope_vec3 take_source(mover *m, active_source *source, bool *lifts_off)
{
    const lope_source_def *def = &source->def;
    const bool may_end = is_timed(def) && !(def->flags & LOPE_SOURCE_FLAG_FULL_LAST_TICK);
    const double seconds = may_end ? lesser(def->duration - source->elapsed, m->seconds) : m->seconds;
    const lope_source_step step = lope_evaluate_source(m, source, seconds);
    const lope_vec3 whole =
        def->flags & LOPE_SOURCE_FLAG_IGNORE_VERTICAL ? level(step.velocity) : step.velocity;
    const lope_vec3 share = scaled(whole, seconds / m->seconds);

    root_motion *root = &m->root;
    root->withheld = plus(root->withheld, minus(whole, share));
    if (step.turn != 0 && !root->turns) {
        root->turns = true;
        root->turn = step.turn;
    }
    const double least_rise =
        def->flags & LOPE_SOURCE_FLAG_SENSITIVE_LIFTOFF ? 0 : m->tuning->gravity * m->seconds;
    *lifts_off |= share.z > greater(least_rise, 0);
    return share;
}

/* Returns the velocity of the additives that ran in the last tick too. */
static lope_vec3 take_sources(mover *m)
{
    root_motion *root = &m->root;
    lope_vec3 lasting = ZERO_VECTOR;
    bool lifts_off = false;
    for (uint32_t i = 0; i < m->state->source_count; i++) {
        active_source *source = &m->self->sources[i];
        if (source->def.type == LOPE_SOURCE_WARP) {
            continue;
        }
        if (source->def.flags & LOPE_SOURCE_FLAG_ADDITIVE) {
            const lope_vec3 velocity = constrained(m, take_source(m, source, &lifts_off));
            root->adds = true;
            root->additive = plus(root->additive, velocity);
            lasting = source->elapsed > 0 ? plus(lasting, velocity) : lasting;
        } else if (!root->overrides) {
            root->overrides = true;
            root->keeps_vertical = (source->def.flags & LOPE_SOURCE_FLAG_IGNORE_VERTICAL) != 0;
            root->override = take_source(m, source, &lifts_off);
        }
    }
    if (lifts_off && is_grounded(m->state)) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
    }
    return lasting;
}

static void fade_carry(mover *m)
{
    const double half_life = m->settings->former_base_half_life;
    m->state->carry = scaled(m->state->carry, half_life > 0 ? lope_power(0.5, m->seconds / half_life) : 0);
}

static void bound_root_motion(root_motion *root, double limit)
{
    if (root->overrides) {
        root->override = limited(root->override, limit);
        limit = greater(limit - length(root->override), 0);
    }
    root->additive = limited(root->additive, limit);
}

void lope_evaluate_root_motion(mover *m)
{
    character_state *state = m->state;
    root_motion *root = &m->root;
    root->additive = root->withheld = ZERO_VECTOR;
    lope_vec3 lasting = ZERO_VECTOR;
    lope_warp_animation(m);
    if (m->command->flags & LOPE_COMMAND_ANIMATION) {
        take_animation(m);
    } else {
        lasting = take_sources(m);
    }
    for (uint32_t i = 0; i < state->source_count; i++) {
        m->self->sources[i].elapsed += m->seconds;
    }
    if (root->overrides && has_flag(state, STATE_HAS_CARRY) && m->settings->former_base_half_life >= 0) {
        fade_carry(m);
    }
    if (m->character->role && m->character->role->root_speed_limit > 0) {
        bound_root_motion(root, m->character->role->root_speed_limit);
    }
    if (root->overrides) {
        root->override = limited(constrained(m, root->override), centimetres(m, MAX_SPEED));
    }

    /* Taking off only what the additives put on lets every change from outside survive. */
    if (has_flag(state, STATE_HAS_EXCESS)) {
        state->velocity =
            minus(state->velocity, has_flag(state, STATE_LOST_AN_ADDITIVE) ? lasting : state->excess);
        state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
    }
    set_flag(state, STATE_HAS_EXCESS | STATE_LOST_AN_ADDITIVE, false);
}

void lope_close_root_motion(mover *m)
{
    character_state *state = m->state;
    if (state->mode == LOPE_MODE_NONE || state->mode == LOPE_MODE_CUSTOM) {
        return;
    }
    const lope_vec3 withheld = is_grounded(state) ? level(m->root.withheld) : m->root.withheld;
    state->velocity = plus(state->velocity, withheld);
    if (m->root.is_added) {
        state->excess = minus(state->velocity, m->root.baseline);
        set_flag(state, STATE_HAS_EXCESS, true);
    }
}
