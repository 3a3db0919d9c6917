/* What each modifier does to a value. */
#include "input/input_state.h"

static double past_dead_zone(double size, double lower, double upper)
{
    return size <= lower ? 0 : size >= upper ? 1 : (size - lower) / (upper - lower);
}

static double with_sign_of(double size, double value)
{
    return value < 0 ? 0 - size : size;
}

lope_vec3 lope_radial_dead_zone(lope_vec3 value, double lower, double upper)
{
    const double size = length(value);
    return size > lower ? scaled(value, past_dead_zone(size, lower, upper) / size) : ZERO_VECTOR;
}

static lope_vec3 run_dead_zone(const lope_modifier *def, lope_vec3 value, double lower)
{
    switch (def->shape) {
    case LOPE_DEAD_ZONE_AXIAL:
        return vec3(with_sign_of(past_dead_zone(fabs(value.x), lower, def->upper), value.x),
                    with_sign_of(past_dead_zone(fabs(value.y), lower, def->upper), value.y),
                    with_sign_of(past_dead_zone(fabs(value.z), lower, def->upper), value.z));
    case LOPE_DEAD_ZONE_UNSCALED_RADIAL:
        return length(value) < lower ? ZERO_VECTOR : limited(value, def->upper);
    default:
        return lope_radial_dead_zone(value, lower, def->upper);
    }
}

/* Taking from zero, unlike a minus sign, leaves no negative zero to show in a host's output. */
static lope_vec3 run_negate(uint32_t axes, lope_vec3 v)
{
    return vec3(axes & LOPE_AXIS_X ? 0 - v.x : v.x, axes & LOPE_AXIS_Y ? 0 - v.y : v.y,
                axes & LOPE_AXIS_Z ? 0 - v.z : v.z);
}

static lope_vec3 run_swizzle(lope_swizzle order, lope_vec3 v)
{
    switch (order) {
    case LOPE_SWIZZLE_ZYX:
        return vec3(v.z, v.y, v.x);
    case LOPE_SWIZZLE_XZY:
        return vec3(v.x, v.z, v.y);
    case LOPE_SWIZZLE_YZX:
        return vec3(v.y, v.z, v.x);
    case LOPE_SWIZZLE_ZXY:
        return vec3(v.z, v.x, v.y);
    default:
        return vec3(v.y, v.x, v.z);
    }
}

static double signed_power(double value, double exponent)
{
    return value == 0 || exponent == 1 ? value : with_sign_of(lope_power(fabs(value), exponent), value);
}

static double along_user_curve(const lope_curve *curve, double value)
{
    return curve->count > 0 ? lope_curve_value(curve, value) : value;
}

static double into_out_range(const lope_modifier *def, double value)
{
    const double share = (value - def->in_min) / (def->in_max - def->in_min);
    return mixed(def->out_min, def->out_max, def->clamp ? clamped(share, 0, 1) : share);
}

static lope_vec3 forward_right_up(lope_value_type type, lope_vec3 v)
{
    if (type < LOPE_VALUE_AXIS2D) {
        return v;
    }
    return run_swizzle(type == LOPE_VALUE_AXIS2D ? LOPE_SWIZZLE_YXZ : LOPE_SWIZZLE_ZXY, v);
}

static lope_vec3 run_custom_modifier(rule_run *run, const linked_modifier *modifier, void *state,
                                     lope_vec3 value)
{
    const lope_custom_call call = {run->input,
                                   value,
                                   run->input->seconds,
                                   run->input->game_seconds,
                                   modifier->def->parameters,
                                   state,
                                   modifier->custom->user};
    run->is_busy = true;
    return modifier->custom->modify(&call);
}

static bool leaves_bools_alone(lope_modifier_type type)
{
    return type == LOPE_MODIFIER_DEAD_ZONE || type == LOPE_MODIFIER_SCALAR ||
           type == LOPE_MODIFIER_SCALE_BY_DELTA_TIME || type == LOPE_MODIFIER_FOV_SCALING ||
           type == LOPE_MODIFIER_SMOOTH_DELTA;
}

static lope_vec3 run_modifier(rule_run *run, const linked_modifier *modifier, double *state, lope_vec3 v,
                              double dead_zone)
{
    const lope_modifier *def = modifier->def;
    switch (def->type) {
    case LOPE_MODIFIER_DEAD_ZONE:
        return run_dead_zone(def, v, dead_zone >= 0 ? dead_zone : def->lower);
    case LOPE_MODIFIER_SCALAR:
        return vec3(v.x * def->scale.x, v.y * def->scale.y, v.z * def->scale.z);
    case LOPE_MODIFIER_SCALE_BY_DELTA_TIME:
        return scaled(v, run->input->game_seconds);
    case LOPE_MODIFIER_NEGATE:
        return run_negate(def->axes, v);
    case LOPE_MODIFIER_SWIZZLE:
        return run_swizzle(def->order, v);
    case LOPE_MODIFIER_CURVE_EXPONENTIAL:
        return vec3(signed_power(v.x, def->exponent.x), signed_power(v.y, def->exponent.y),
                    signed_power(v.z, def->exponent.z));
    case LOPE_MODIFIER_CURVE_USER:
        return vec3(along_user_curve(&def->curves[0], v.x), along_user_curve(&def->curves[1], v.y),
                    along_user_curve(&def->curves[2], v.z));
    case LOPE_MODIFIER_FOV_SCALING:
        return scaled(v, def->fov_scale * run->input->fov_ratio);
    case LOPE_MODIFIER_TO_WORLD_SPACE:
        return forward_right_up(run->value_type, v);
    case LOPE_MODIFIER_ROTATE_BY_YAW:
        return yawed(v, run->input->yaw);
    case LOPE_MODIFIER_CLAMP:
        return lesser_parts(greater_parts(v, def->min), def->max);
    case LOPE_MODIFIER_MAP_RANGE:
        return vec3(into_out_range(def, v.x), into_out_range(def, v.y), into_out_range(def, v.z));
    case LOPE_MODIFIER_NORMALIZE:
        return normalized(v);
    case LOPE_MODIFIER_MAGNITUDE:
        return vec3(length(v), 0, 0);
    case LOPE_MODIFIER_CUSTOM:
        return run_custom_modifier(run, modifier, state, v);
    default:
        return lope_run_smoothing(run, def, state, v);
    }
}

/* A steep curve can overflow, and a custom modifier can return anything. */
static double tamed_part(double value)
{
    return isnan(value) ? 0 : clamped(value, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
}

lope_vec3 lope_run_modifiers(rule_run *run, const linked_rules *rules, double *state, lope_vec3 value,
                             double dead_zone)
{
    for (uint32_t i = 0; i < rules->modifier_count; i++) {
        const linked_modifier *modifier = &rules->modifiers[i];
        if (run->value_type == LOPE_VALUE_BOOL && leaves_bools_alone(modifier->def->type)) {
            continue;
        }
        value = without_surplus(run_modifier(run, modifier, state + modifier->state_offset, value, dead_zone),
                                run->value_type);
        if (!is_within(value, LOPE_MAX_COORDINATE)) {
            value = vec3(tamed_part(value.x), tamed_part(value.y), tamed_part(value.z));
        }
        run->is_busy |= !is_zero(value);
    }
    return value;
}
