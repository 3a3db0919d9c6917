/* A modifier's defaults, and the checks on its fields. */
#include "input/rules.h"

#define MAX_MODIFIER_EXPONENT 100
#define ANY_VALUE -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE

static lope_modifier default_modifier(lope_modifier_type type)
{
    const double exponent = type == LOPE_MODIFIER_SMOOTH_DELTA ? 2 : 1;
    return (lope_modifier){.type = type,
                           .axes = LOPE_AXIS_X | LOPE_AXIS_Y | LOPE_AXIS_Z,
                           .lower = 0.2,
                           .upper = 1,
                           .scale = {1, 1, 1},
                           .window = 0.0083,
                           .speed = 0.5,
                           .exponent = {exponent, exponent, exponent},
                           .fov_scale = 1,
                           .min = {-1, -1, -1},
                           .max = {1, 1, 1},
                           .in_max = 1,
                           .out_max = 1,
                           .clamp = true,
                           .rate = 8};
}

lope_result lope_modifier_init(lope_modifier *modifier, size_t size, lope_modifier_type type)
{
    if (!lope_check_range(NULL, "type", type, 0, LOPE_MODIFIER_CUSTOM)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_modifier defaults = default_modifier(type);
    return lope_sized_write(modifier, size, &defaults, sizeof defaults);
}

static lope_curve copy_modifier_curve(def_copier *copier, lope_curve curve)
{
    lope_curve_key *keys =
        lope_copier_take_list(copier, "curves", curve.keys, curve.count, MAX_DEFINITIONS, sizeof *keys);
    for (uint32_t i = 0; keys && i < curve.count; i++) {
        keys[i] = curve.keys[i];
        lope_copier_vector(copier, "curves", vec3(keys[i].x, keys[i].y, 0), ANY_VALUE);
        if (i > 0 && keys[i].x <= keys[i - 1].x) {
            lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, "curves", "key %u is unsorted; x must rise",
                               (unsigned)i);
        }
    }
    return (lope_curve){keys, curve.count};
}

static void check_dead_zone(def_copier *copier, const lope_modifier *def)
{
    lope_copier_number(copier, "shape", def->shape, 0, LOPE_DEAD_ZONE_UNSCALED_RADIAL);
    lope_copier_number(copier, "lower", def->lower, 0, LOPE_MAX_COORDINATE);
    lope_copier_number(copier, "upper", def->upper, 0, LOPE_MAX_COORDINATE);
    if (def->lower >= def->upper) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, "lower", "it is %g, but must be under upper",
                           def->lower);
    }
}

static void check_smooth_delta(def_copier *copier, const lope_modifier *def)
{
    const bool is_a_rate = def->method == LOPE_SMOOTHING_INTERP_TO || def->method == LOPE_SMOOTHING_CONSTANT;
    lope_copier_number(copier, "method", def->method, 0, LOPE_SMOOTHING_SIN_IN_OUT);
    lope_copier_number(copier, "speed", def->speed, 0, is_a_rate ? LOPE_MAX_COORDINATE : 1);
    lope_copier_number(copier, "exponent", def->exponent.x, 0, MAX_MODIFIER_EXPONENT);
}

static void check_clamp(def_copier *copier, const lope_modifier *def)
{
    lope_copier_vector(copier, "min", def->min, ANY_VALUE);
    lope_copier_vector(copier, "max", def->max, ANY_VALUE);
    if (!is_same_vector(lesser_parts(def->min, def->max), def->min)) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, "min", "it must not be over max");
    }
}

static void check_map_range(def_copier *copier, const lope_modifier *def)
{
    lope_copier_number(copier, "in_min", def->in_min, ANY_VALUE);
    lope_copier_number(copier, "in_max", def->in_max, ANY_VALUE);
    lope_copier_number(copier, "out_min", def->out_min, ANY_VALUE);
    lope_copier_number(copier, "out_max", def->out_max, ANY_VALUE);
    lope_copier_number(copier, "clamp", def->clamp, 0, 1);
    if (def->in_min == def->in_max) {
        lope_copier_refuse(copier, LOPE_ERROR_ARGUMENT, "in_min", "it must differ from in_max");
    }
}

static void check_modifier_numbers(def_copier *copier, const lope_modifier *def)
{
    lope_copier_number(copier, "type", def->type, 0, LOPE_MODIFIER_CUSTOM);
    switch (def->type) {
    case LOPE_MODIFIER_DEAD_ZONE:
        check_dead_zone(copier, def);
        break;
    case LOPE_MODIFIER_SCALAR:
        lope_copier_vector(copier, "scale", def->scale, ANY_VALUE);
        break;
    case LOPE_MODIFIER_NEGATE:
        lope_copier_number(copier, "axes", def->axes, 0, LOPE_AXIS_X | LOPE_AXIS_Y | LOPE_AXIS_Z);
        break;
    case LOPE_MODIFIER_SWIZZLE:
        lope_copier_number(copier, "order", def->order, 0, LOPE_SWIZZLE_ZXY);
        break;
    case LOPE_MODIFIER_SMOOTH:
        lope_copier_number(copier, "window", def->window, 0, MAX_INPUT_SECONDS);
        break;
    case LOPE_MODIFIER_SMOOTH_DELTA:
        check_smooth_delta(copier, def);
        break;
    case LOPE_MODIFIER_CURVE_EXPONENTIAL:
        lope_copier_vector(copier, "exponent", def->exponent, 0, MAX_MODIFIER_EXPONENT);
        break;
    case LOPE_MODIFIER_FOV_SCALING:
        lope_copier_number(copier, "fov_scale", def->fov_scale, ANY_VALUE);
        break;
    case LOPE_MODIFIER_CLAMP:
        check_clamp(copier, def);
        break;
    case LOPE_MODIFIER_MAP_RANGE:
        check_map_range(copier, def);
        break;
    case LOPE_MODIFIER_SMOOTH_NUDGE:
        lope_copier_number(copier, "rate", def->rate, 0, LOPE_MAX_COORDINATE);
        break;
    default:
        break;
    }
}

static size_t modifier_state_size(const linked_modifier *modifier)
{
    switch (modifier->def->type) {
    case LOPE_MODIFIER_SMOOTH:
        return sizeof(smooth_state);
    case LOPE_MODIFIER_SMOOTH_DELTA:
        return sizeof(smooth_delta_state);
    case LOPE_MODIFIER_SMOOTH_NUDGE:
        return sizeof(lope_vec3);
    default:
        return modifier->custom ? modifier->custom->state_size : 0;
    }
}

static bool reads_more_than_its_value(lope_modifier_type type)
{
    return type == LOPE_MODIFIER_SCALE_BY_DELTA_TIME || type == LOPE_MODIFIER_FOV_SCALING ||
           type == LOPE_MODIFIER_ROTATE_BY_YAW || type == LOPE_MODIFIER_CUSTOM;
}

/* Pointers that its type does not read are dropped, since they would dangle in the copy. */
static linked_modifier link_modifier(def_copier *copier, lope_modifier *def)
{
    linked_modifier linked = {.def = def};
    check_modifier_numbers(copier, def);
    for (size_t axis = 0; axis < COUNT_OF(def->curves); axis++) {
        def->curves[axis] = def->type == LOPE_MODIFIER_CURVE_USER
                                ? copy_modifier_curve(copier, def->curves[axis])
                                : (lope_curve){0};
    }
    if (def->type == LOPE_MODIFIER_CUSTOM) {
        linked.custom = lope_link_custom_type(copier, &def->custom, def->parameters, false);
    } else {
        def->custom = NULL;
    }
    return linked;
}

void lope_link_modifiers(def_copier *copier, lope_rules *rules, linked_rules *linked)
{
    const uint32_t count = rules->modifier_count;
    lope_modifier *defs =
        lope_copier_take_list(copier, "modifiers", rules->modifiers, count, MAX_LIST_ITEMS, sizeof *defs);
    linked_modifier *modifiers = lope_copier_take(copier, count, sizeof *modifiers);
    for (uint32_t i = 0; is_copying(copier) && i < count; i++) {
        enter_item(copier, "modifiers", i);
        defs[i] = default_modifier(LOPE_MODIFIER_DEAD_ZONE);
        if (lope_copy_sized_item(copier, rules->modifiers, i, &defs[i], sizeof *defs)) {
            modifiers[i] = link_modifier(copier, &defs[i]);
            modifiers[i].state_offset = linked->state_size;
            const size_t state_size = modifier_state_size(&modifiers[i]);
            linked->state_size += doubles_for(state_size);
            linked->is_impure |= state_size > 0 || reads_more_than_its_value(defs[i].type);
        }
        leave_item(copier);
    }
    rules->modifiers = defs;
    linked->modifiers = modifiers;
    linked->modifier_count = count;
}
