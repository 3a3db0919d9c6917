/* The third-person actions and their keys. */
#include "input/assets.h"
#include "lope/player.h"

#define DEGREES_PER_MOUSE_COUNT 0.1
#define DEGREES_PER_SECOND_AT_FULL_STICK 180.0
#define DEFAULT_ACTION_COUNT 4

/* In an order that lets each mapping take a run of them. */
enum default_modifier {
    DEFAULT_SWIZZLE,
    DEFAULT_NEGATE,
    DEFAULT_DEAD_ZONE,
    DEFAULT_STICK_RATE,
    DEFAULT_PER_SECOND,
    DEFAULT_MOUSE_RATE,
    DEFAULT_MODIFIER_COUNT
};

static const struct default_mapping {
    lope_key key;
    const char *action;
    lope_mapping_label label;
    enum default_modifier first_modifier;
    uint32_t modifier_count;
} default_mappings[] = {
    {LOPE_KEY_W, "move", {"move_forward", "Move forward", NULL}, DEFAULT_SWIZZLE, 1},
    {LOPE_KEY_A, "move", {"move_left", "Move left", NULL}, DEFAULT_NEGATE, 1},
    {LOPE_KEY_S, "move", {"move_back", "Move back", NULL}, DEFAULT_SWIZZLE, 2},
    {LOPE_KEY_D, "move", {"move_right", "Move right", NULL}, DEFAULT_SWIZZLE, 0},
    {LOPE_KEY_PAD_LEFT_STICK, "move", {"move", "Move", NULL}, DEFAULT_DEAD_ZONE, 1},
    {LOPE_KEY_MOUSE_DELTA, "look", {NULL, NULL, NULL}, DEFAULT_MOUSE_RATE, 1},
    {LOPE_KEY_PAD_RIGHT_STICK, "look", {"look", "Look", NULL}, DEFAULT_DEAD_ZONE, 3},
    {LOPE_KEY_SPACE, "jump", {"jump", "Jump", NULL}, DEFAULT_SWIZZLE, 0},
    {LOPE_KEY_PAD_SOUTH, "jump", {"jump", "Jump", NULL}, DEFAULT_SWIZZLE, 0},
    {LOPE_KEY_LEFT_CONTROL, "crouch", {"crouch", "Crouch", NULL}, DEFAULT_SWIZZLE, 0},
    {LOPE_KEY_PAD_EAST, "crouch", {"crouch", "Crouch", NULL}, DEFAULT_SWIZZLE, 0},
};

static void fill_default_modifiers(lope_modifier *modifiers)
{
    static const lope_modifier_type types[DEFAULT_MODIFIER_COUNT] = {LOPE_MODIFIER_SWIZZLE,
                                                                     LOPE_MODIFIER_NEGATE,
                                                                     LOPE_MODIFIER_DEAD_ZONE,
                                                                     LOPE_MODIFIER_SCALAR,
                                                                     LOPE_MODIFIER_SCALE_BY_DELTA_TIME,
                                                                     LOPE_MODIFIER_SCALAR};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        lope_modifier_init(&modifiers[i], sizeof *modifiers, types[i]);
    }
    modifiers[DEFAULT_STICK_RATE].scale =
        vec3(DEGREES_PER_SECOND_AT_FULL_STICK, DEGREES_PER_SECOND_AT_FULL_STICK, 1);
    modifiers[DEFAULT_MOUSE_RATE].scale = vec3(DEGREES_PER_MOUSE_COUNT, DEGREES_PER_MOUSE_COUNT, 1);
}

static void fill_default_mappings(lope_mapping_def *mappings, const lope_modifier *modifiers)
{
    for (size_t i = 0; i < COUNT_OF(default_mappings); i++) {
        const struct default_mapping *row = &default_mappings[i];
        lope_mapping_def_init(&mappings[i], sizeof *mappings, row->key, row->action);
        mappings[i].label = row->label;
        mappings[i].rules.modifiers = modifiers + row->first_modifier;
        mappings[i].rules.modifier_count = row->modifier_count;
    }
}

static void fill_default_actions(lope_action_def *actions)
{
    static const char *const names[DEFAULT_ACTION_COUNT] = {"move", "look", "jump", "crouch"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        lope_action_def_init(&actions[i], sizeof *actions, names[i]);
    }
    actions[0].value_type = actions[1].value_type = LOPE_VALUE_AXIS2D;
    actions[0].accumulation = actions[1].accumulation = LOPE_ACCUMULATE_CUMULATIVE;
}

lope_result lope_assets_add_defaults(lope_assets *assets)
{
    if (!assets) {
        return REFUSE_NULL(NULL, "assets");
    }
    lope_modifier modifiers[DEFAULT_MODIFIER_COUNT];
    lope_mapping_def mappings[COUNT_OF(default_mappings)];
    lope_action_def actions[DEFAULT_ACTION_COUNT];
    lope_context_def context;
    fill_default_modifiers(modifiers);
    fill_default_mappings(mappings, modifiers);
    fill_default_actions(actions);
    lope_context_def_init(&context, sizeof context, LOPE_DEFAULT_CONTEXT);
    context.mappings = mappings;
    context.mapping_count = COUNT_OF(mappings);
    return lope_extend_assets(assets, &(lope_content){actions, COUNT_OF(actions), &context, 1});
}
