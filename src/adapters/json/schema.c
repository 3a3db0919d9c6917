#include "schema.h"

#define CHOICES(...)                 \
    .choices = (const char *const[]) \
    {                                \
        __VA_ARGS__, NULL            \
    }
#define FIELD(kind_name, key, member) \
    .name = (key), .kind = FIELD_##kind_name, .offset = offsetof(RECORD, member)
#define SAME(kind_name, member) FIELD(kind_name, #member, member)
#define LIST(key, member, counter, schema) \
    FIELD(LIST, key, member), .count = offsetof(RECORD, counter), .record = &(schema)
#define REQUIRED .is_required = true
#define MODIFIER(type) (1U << LOPE_MODIFIER_##type)
#define TRIGGER(type) (1U << LOPE_TRIGGER_##type)

_Static_assert(sizeof(lope_trigger_type) == sizeof(uint32_t), "choices are read and written as uint32_t");

static const char *const axis_names[] = {"x", "y", "z", NULL};
static const char *const event_names[] = {"triggered", "started", "ongoing", "canceled", "completed", NULL};
static const char *const device_names[] = {"any", "keyboard", "mouse", "gamepad", "other", NULL};

static void default_modifier(void *record, uint32_t type)
{
    lope_modifier_init(record, sizeof(lope_modifier), (lope_modifier_type)type);
}

static void default_trigger(void *record, uint32_t type)
{
    lope_trigger_init(record, sizeof(lope_trigger), (lope_trigger_type)type);
}

/* The records below have no types, and their definitions' init functions differ only in what they are given.
 */
#define DEFAULTS(function, call)                      \
    static void function(void *record, uint32_t type) \
    {                                                 \
        (void)type;                                   \
        call;                                         \
    }

DEFAULTS(default_step, *(lope_combo_step *)record = ((lope_combo_step){NULL, LOPE_ON_TRIGGERED, 0.5}))
DEFAULTS(default_action, lope_action_def_init(record, sizeof(lope_action_def), NULL))
DEFAULTS(default_mapping, lope_mapping_def_init(record, sizeof(lope_mapping_def), LOPE_KEY_NONE, NULL))
DEFAULTS(default_context, lope_context_def_init(record, sizeof(lope_context_def), NULL))
DEFAULTS(default_tuning, lope_tuning_init(record, sizeof(lope_tuning), NULL))
DEFAULTS(default_profile, lope_profile_init(record, sizeof(lope_profile), NULL))

#define RECORD lope_modifier
static const field_schema modifier_fields[] = {
    {SAME(CHOICE, type), REQUIRED,
     CHOICES("dead_zone", "scalar", "scale_by_delta_time", "negate", "swizzle", "smooth", "smooth_delta",
             "curve_exponential", "curve_user", "fov_scaling", "to_world_space", "rotate_by_yaw", "clamp",
             "map_range", "normalize", "magnitude", "smooth_nudge", "custom")},
    {SAME(NUMBER, lower), .types = MODIFIER(DEAD_ZONE)},
    {SAME(NUMBER, upper), .types = MODIFIER(DEAD_ZONE)},
    {SAME(CHOICE, shape), .types = MODIFIER(DEAD_ZONE), CHOICES("radial", "axial", "unscaled_radial")},
    {SAME(NUMBERS, scale), .types = MODIFIER(SCALAR), .count = 3},
    {SAME(FLAGS, axes), .types = MODIFIER(NEGATE), .choices = axis_names},
    {SAME(CHOICE, order), .types = MODIFIER(SWIZZLE), CHOICES("yxz", "zyx", "xzy", "yzx", "zxy")},
    {SAME(NUMBER, window), .types = MODIFIER(SMOOTH)},
    {SAME(CHOICE, method), .types = MODIFIER(SMOOTH_DELTA),
     CHOICES("lerp", "interp_to", "constant", "circular_in", "circular_out", "circular_in_out", "ease_in",
             "ease_out", "ease_in_out", "expo_in", "expo_out", "expo_in_out", "sin_in", "sin_out",
             "sin_in_out")},
    {SAME(NUMBER, speed), .types = MODIFIER(SMOOTH_DELTA)},
    {FIELD(NUMBER, "exponent", exponent.x), .types = MODIFIER(SMOOTH_DELTA)},
    {SAME(NUMBERS, exponent), .types = MODIFIER(CURVE_EXPONENTIAL), .count = 3},
    {FIELD(CURVE, "x", curves[0]), .types = MODIFIER(CURVE_USER)},
    {FIELD(CURVE, "y", curves[1]), .types = MODIFIER(CURVE_USER)},
    {FIELD(CURVE, "z", curves[2]), .types = MODIFIER(CURVE_USER)},
    {SAME(NUMBER, fov_scale), .types = MODIFIER(FOV_SCALING)},
    {SAME(NUMBERS, min), .types = MODIFIER(CLAMP), .count = 3},
    {SAME(NUMBERS, max), .types = MODIFIER(CLAMP), .count = 3},
    {FIELD(NUMBERS, "in", in_min), .types = MODIFIER(MAP_RANGE), .count = 2},
    {FIELD(NUMBERS, "out", out_min), .types = MODIFIER(MAP_RANGE), .count = 2},
    {SAME(BOOL, clamp), .types = MODIFIER(MAP_RANGE)},
    {SAME(NUMBER, rate), .types = MODIFIER(SMOOTH_NUDGE)},
    {SAME(TEXT, custom), .types = MODIFIER(CUSTOM), REQUIRED},
    {SAME(NUMBERS, parameters), .types = MODIFIER(CUSTOM), .count = LOPE_CUSTOM_PARAMETERS},
    {0}};
static const record_schema modifier_schema = {
    .fields = modifier_fields, .size = sizeof(RECORD), .set_defaults = default_modifier, .is_typed = true};
#undef RECORD

#define RECORD lope_combo_step
static const field_schema step_fields[] = {{SAME(TEXT, action), REQUIRED},
                                           {SAME(FLAGS, events), .choices = event_names},
                                           {SAME(NUMBER, time_limit)},
                                           {0}};
static const record_schema step_schema = {
    .fields = step_fields, .size = sizeof(RECORD), .set_defaults = default_step};
#undef RECORD

#define RECORD lope_trigger
static const field_schema trigger_fields[] = {
    {SAME(CHOICE, type), REQUIRED,
     CHOICES("down", "pressed", "released", "hold", "hold_and_release", "tap", "repeated_tap", "pulse",
             "chord", "toggle", "flick", "hair", "block_by", "cooldown", "combo", "custom")},
    {SAME(NUMBER, actuation_threshold)},
    {SAME(NUMBER, release_threshold)},
    {SAME(BOOL, affected_by_time_dilation)},
    {SAME(NUMBER, hold_time), .types = TRIGGER(HOLD) | TRIGGER(HOLD_AND_RELEASE)},
    {SAME(BOOL, one_shot), .types = TRIGGER(HOLD)},
    {SAME(NUMBER, tap_time), .types = TRIGGER(TAP) | TRIGGER(REPEATED_TAP)},
    {SAME(WHOLE, taps), .types = TRIGGER(REPEATED_TAP)},
    {SAME(NUMBER, repeat_delay), .types = TRIGGER(REPEATED_TAP)},
    {SAME(NUMBER, interval), .types = TRIGGER(PULSE)},
    {SAME(BOOL, trigger_on_start), .types = TRIGGER(PULSE)},
    {SAME(WHOLE, limit), .types = TRIGGER(PULSE)},
    {SAME(TEXT, action), .types = TRIGGER(CHORD), REQUIRED},
    {SAME(BOOL, only_last_in_chord), .types = TRIGGER(CHORD)},
    {SAME(NUMBER, flick_time), .types = TRIGGER(FLICK)},
    {SAME(NUMBER, rest), .types = TRIGGER(FLICK)},
    {SAME(NAMES, actions), .types = TRIGGER(BLOCK_BY), REQUIRED},
    {SAME(NUMBER, duration), .types = TRIGGER(COOLDOWN)},
    {LIST("steps", steps, step_count, step_schema), .types = TRIGGER(COMBO), REQUIRED},
    {LIST("cancel_actions", cancel_actions, cancel_action_count, step_schema), .types = TRIGGER(COMBO)},
    {SAME(NUMBER, total_time_limit), .types = TRIGGER(COMBO)},
    {SAME(TEXT, custom), .types = TRIGGER(CUSTOM), REQUIRED},
    {SAME(NUMBERS, parameters), .types = TRIGGER(CUSTOM), .count = LOPE_CUSTOM_PARAMETERS},
    {0}};
static const record_schema trigger_schema = {
    .fields = trigger_fields, .size = sizeof(RECORD), .set_defaults = default_trigger, .is_typed = true};
#undef RECORD

/* clang-format off */
#define RULES_AND_LABEL                                                              \
    {LIST("modifiers", rules.modifiers, rules.modifier_count, modifier_schema)},     \
    {LIST("triggers", rules.triggers, rules.trigger_count, trigger_schema)},         \
    {FIELD(TEXT, "mapping_name", label.name)},                                       \
    {FIELD(TEXT, "display_name", label.display_name)},                               \
    {FIELD(TEXT, "category", label.category)},                                       \
    {SAME(NAMES, former_names)}
/* clang-format on */

#define RECORD lope_action_def
static const field_schema action_fields[] = {
    {SAME(TEXT, name), REQUIRED},
    {SAME(TEXT, description)},
    {SAME(CHOICE, value_type), CHOICES("bool", "axis1d", "axis2d", "axis3d")},
    {SAME(CHOICE, accumulation), CHOICES("highest_abs", "cumulative", "last_pressed")},
    {SAME(BOOL, consume_input)},
    {SAME(FLAGS, consume_on_events), .choices = event_names},
    {SAME(BOOL, trigger_when_paused)},
    {SAME(BOOL, reserve_all_mappings)},
    {SAME(BOOL, longest_wins)},
    RULES_AND_LABEL,
    {0}};
static const record_schema action_schema = {
    .fields = action_fields, .size = sizeof(RECORD), .set_defaults = default_action};
#undef RECORD

#define RECORD lope_mapping_def
static const field_schema mapping_fields[] = {{SAME(KEY, key)},      {SAME(TEXT, action), REQUIRED},
                                              RULES_AND_LABEL,       {SAME(BOOL, remappable)},
                                              {SAME(TEXT, profile)}, {0}};
static const record_schema mapping_schema = {
    .fields = mapping_fields, .size = sizeof(RECORD), .set_defaults = default_mapping};
#undef RECORD

#define RECORD lope_mode_filter
static const field_schema filter_fields[] = {
    {SAME(NAMES, all)}, {SAME(NAMES, any)}, {SAME(NAMES, none)}, {0}};
static const record_schema filter_schema = {.fields = filter_fields, .size = sizeof(RECORD)};
#undef RECORD

#define RECORD lope_context_def
static const field_schema context_fields[] = {
    {SAME(TEXT, name), REQUIRED},
    {SAME(TEXT, description)},
    {FIELD(SWITCH, "registration", counted), CHOICES("untracked", "counted")},
    {SAME(OBJECT, mode_filter), .record = &filter_schema},
    {LIST("mappings", mappings, mapping_count, mapping_schema)},
    {0}};
static const record_schema context_schema = {
    .fields = context_fields, .size = sizeof(RECORD), .set_defaults = default_context};
#undef RECORD

#define RECORD lope_content
static const field_schema content_fields[] = {{LIST("actions", actions, action_count, action_schema)},
                                              {LIST("contexts", contexts, context_count, context_schema)},
                                              {0}};
static const record_schema content_schema = {.fields = content_fields, .size = sizeof(RECORD)};
#undef RECORD

#define RECORD lope_remap
static const field_schema remap_fields[] = {{SAME(TEXT, name), REQUIRED},
                                            {SAME(WHOLE, slot)},
                                            {SAME(CHOICE, device), .choices = device_names},
                                            {SAME(KEY, key), REQUIRED},
                                            {0}};
static const record_schema remap_schema = {.fields = remap_fields, .size = sizeof(RECORD)};
#undef RECORD

#define RECORD lope_tuning
static const field_schema tuning_fields[] = {{SAME(TEXT, action), REQUIRED},
                                             {SAME(CHOICE, device), .choices = device_names},
                                             {SAME(NUMBER, sensitivity)},
                                             {SAME(FLAGS, inverted_axes), .choices = axis_names},
                                             {SAME(NUMBER, dead_zone)},
                                             {SAME(BOOL, toggle)},
                                             {0}};
static const record_schema tuning_schema = {
    .fields = tuning_fields, .size = sizeof(RECORD), .set_defaults = default_tuning};
#undef RECORD

#define RECORD lope_profile
static const field_schema profile_fields[] = {
    {SAME(TEXT, name), REQUIRED},
    {LIST("remaps", remaps, remap_count, remap_schema), .is_lenient = true},
    {LIST("tunings", tunings, tuning_count, tuning_schema), .is_lenient = true},
    {SAME(KEYS, shared_keys), .count = offsetof(RECORD, shared_key_count), .is_lenient = true},
    {0}};
static const record_schema profile_schema = {
    .fields = profile_fields, .size = sizeof(RECORD), .set_defaults = default_profile};
#undef RECORD

const record_schema *lope_json_content_schema(void)
{
    return &content_schema;
}

const record_schema *lope_json_profile_schema(void)
{
    return &profile_schema;
}
