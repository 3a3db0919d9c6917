/* What each key of a character's timeline entry means. */
#include "lope/steering.h"
#include "read.h"

#include <string.h>

enum {
    MAX_CHOICES = 32,
    MAX_DELAY_SECONDS = 10
};

static lope_key read_key_name(sim_node node)
{
    const lope_assets *assets = node.reader->scenario->assets;
    const char *name = sim_read_text(node);
    const lope_key key = lope_assets_find_key(assets, name);
    if (key == LOPE_KEY_NONE || key == LOPE_KEY_ANY) {
        sim_refuse(node, "no key is named \"%.100s\"; the nearest is \"%s\"", name,
                   lope_assets_nearest_key(assets, name));
    }
    return key;
}

/* A number, true or false, or a list of up to three numbers. */
static lope_vec3 read_value_beside(sim_node key)
{
    const sim_node node = sim_member(key.parent, "value");
    double parts[3] = {0};
    if (json_is_boolean(node.json)) {
        parts[0] = json_is_true(node.json);
    } else if (!json_is_array(node.json)) {
        parts[0] = sim_read_number(node, -SIM_LARGE, SIM_LARGE);
    } else {
        const uint32_t count = sim_read_list(node, 3);
        for (uint32_t i = 0; i < count || i == 0; i++) {
            parts[i] = sim_read_number(sim_item(&node, i), -SIM_LARGE, SIM_LARGE);
        }
    }
    return (lope_vec3){parts[0], parts[1], parts[2]};
}

static void read_key(sim_node node, sim_entry *entry)
{
    entry->number = (int32_t)read_key_name(node);
    entry->vector = read_value_beside(node);
}

static void read_context(sim_node node, sim_entry *entry)
{
    entry->name = sim_read_text(node);
    entry->number = (int32_t)sim_whole_or(node.parent, "priority", INT32_MIN, INT32_MAX, 0);
}

static void read_injection(sim_node node, sim_entry *entry)
{
    entry->name = sim_read_text(node);
    entry->vector = read_value_beside(node);
}

static void read_remap(sim_node node, sim_entry *entry)
{
    const sim_node to = sim_member(node.parent, "to");
    entry->name = sim_read_text(node);
    entry->number = json_is_null(to.json) ? LOPE_KEY_NONE : (int32_t)read_key_name(to);
}

static void read_device(sim_node node, sim_entry *entry)
{
    static const lope_device devices[] = {LOPE_DEVICE_GAMEPAD, LOPE_DEVICE_KEYBOARD, LOPE_DEVICE_MOUSE};
    entry->number = (int32_t)devices[sim_read_choice(node, SIM_NAMES("pad", "keyboard", "mouse"))];
}

static void read_switch(sim_node node, sim_entry *entry)
{
    entry->is_on = sim_read_switch(node);
}

static void read_number(sim_node node, sim_entry *entry)
{
    entry->vector.x = sim_read_number(node, -SIM_LARGE, SIM_LARGE);
}

static void read_vector(sim_node node, sim_entry *entry)
{
    entry->vector = sim_read_vector(node);
}

static void read_vector_or_null(sim_node node, sim_entry *entry)
{
    entry->is_on = !json_is_null(node.json);
    if (entry->is_on) {
        read_vector(node, entry);
    }
}

static void read_path(sim_node node, sim_entry *entry)
{
    const uint32_t count = json_is_null(node.json) ? 0 : sim_read_list(node, LOPE_MAX_PATH_POINTS);
    if (count == 0 && !json_is_null(node.json)) {
        sim_refuse(node, "must be a list of points, or null");
    }
    lope_vec3 *points = sim_keep(&node, count, sizeof *points);
    for (uint32_t i = 0; points && i < count; i++) {
        points[i] = sim_read_vector(sim_item(&node, i));
    }
    entry->points = points;
    entry->number = (int32_t)count;
    node.reader->scenario->characters[entry->owner].has_steering = true;
}

static const char *locomotion_choice(sim_entry_type type, uint32_t value)
{
    switch (type) {
    case SIM_ENTRY_GAIT:
        return lope_gait_name((lope_gait)value);
    case SIM_ENTRY_ROTATION_MODE:
        return lope_rotation_mode_name((lope_rotation_mode)value);
    case SIM_ENTRY_OVERLAY:
        return lope_overlay_name((lope_overlay)value);
    default:
        return lope_request_name((lope_request)value);
    }
}

static void read_locomotion_request(sim_node node, sim_entry *entry)
{
    const char *names[MAX_CHOICES + 1] = {0};
    for (uint32_t i = 0; i < MAX_CHOICES && (i == 0 || names[i - 1]); i++) {
        names[i] = locomotion_choice(entry->type, i);
    }
    entry->number = (int32_t)sim_read_choice(node, names);
    if (!node.reader->scenario->characters[entry->owner].has_locomotion) {
        sim_refuse(node, "needs the locomotion layer: give the character \"locomotion\": {}");
    }
}

static void read_mode(sim_node node, sim_entry *entry)
{
    entry->number = (int32_t)sim_read_mode(node);
}

static void read_settings(sim_node node, sim_entry *entry)
{
    entry->patch = sim_read_patch(node, lope_setting_at, NULL);
}

static void read_source(sim_node node, sim_entry *entry)
{
    entry->source = sim_read_source(node);
}

typedef struct effect {
    const char *key;
    void (*read)(sim_node node, sim_entry *entry);
    const char *partner; /* A key that may stand beside it. */
} effect;

static const effect EFFECTS[] = {
    [SIM_ENTRY_KEY] = {"key", read_key, "value"},
    [SIM_ENTRY_ADD_CONTEXT] = {"add_context", read_context, "priority"},
    [SIM_ENTRY_REMOVE_CONTEXT] = {"remove_context", read_context, NULL},
    [SIM_ENTRY_INJECT] = {"inject", read_injection, "value"},
    [SIM_ENTRY_REMAP] = {"remap", read_remap, "to"},
    [SIM_ENTRY_LOSE_FOCUS] = {"focus_lost", read_switch, NULL},
    [SIM_ENTRY_UNPLUG] = {"unplug", read_device, NULL},
    [SIM_ENTRY_PLUG] = {"plug", read_device, NULL},
    [SIM_ENTRY_MOVE] = {"move", read_vector, NULL},
    [SIM_ENTRY_JUMP] = {"jump", read_switch, NULL},
    [SIM_ENTRY_CROUCH] = {"crouch", read_switch, NULL},
    [SIM_ENTRY_VIEW_YAW] = {"control_yaw", read_number, NULL},
    [SIM_ENTRY_VIEW_PITCH] = {"control_pitch", read_number, NULL},
    [SIM_ENTRY_ANIMATION_VELOCITY] = {"animation_velocity", read_vector_or_null, NULL},
    [SIM_ENTRY_REQUESTED_VELOCITY] = {"requested_velocity", read_vector_or_null, NULL},
    [SIM_ENTRY_GO_TO] = {"go_to", read_path, NULL},
    [SIM_ENTRY_GAIT] = {"gait", read_locomotion_request, NULL},
    [SIM_ENTRY_ROTATION_MODE] = {"rotation_mode", read_locomotion_request, NULL},
    [SIM_ENTRY_OVERLAY] = {"overlay", read_locomotion_request, NULL},
    [SIM_ENTRY_ACTION] = {"action", read_locomotion_request, NULL},
    [SIM_ENTRY_DROP_THROUGH] = {"drop_through", read_switch, NULL},
    [SIM_ENTRY_VAULT] = {"vault", read_switch, NULL},
    [SIM_ENTRY_GRAPPLE] = {"grapple", read_vector_or_null, NULL},
    [SIM_ENTRY_REEL] = {"reel", read_number, NULL},
    [SIM_ENTRY_LAUNCH] = {"launch", read_vector, NULL},
    [SIM_ENTRY_IMPULSE] = {"impulse", read_vector, NULL},
    [SIM_ENTRY_TELEPORT] = {"teleport", read_vector, NULL},
    [SIM_ENTRY_MODE] = {"mode", read_mode, NULL},
    [SIM_ENTRY_STUN] = {"stun", read_switch, NULL},
    [SIM_ENTRY_SETTINGS] = {"settings", read_settings, NULL},
    [SIM_ENTRY_SOURCE] = {"root_motion", read_source, NULL},
    [SIM_ENTRY_PAUSE] = {"paused", read_switch, NULL},
};

enum {
    EFFECT_COUNT = sizeof EFFECTS / sizeof *EFFECTS
};

const char *sim_entry_key(const sim_entry *entry)
{
    return EFFECTS[entry->type].key;
}

static void refuse_unknown(sim_node node)
{
    const char *names[EFFECT_COUNT + 7] = {"tick", "server_only", "delay", "value", "priority", "to"};
    for (size_t i = 0; i < EFFECT_COUNT; i++) {
        names[i + 6] = EFFECTS[i].key;
        if (EFFECTS[i].partner && strcmp(node.key, EFFECTS[i].partner) == 0) {
            sim_refuse(node, "needs \"%s\" beside it", EFFECTS[i].key);
        }
    }
    sim_refuse_name(*node.parent, "key", node.key, names);
}

static void note_needs(const sim_entry *entry, sim_character *character)
{
    character->has_player |= sim_entry_needs_player(entry);
    character->has_steady_motion |=
        entry->type == SIM_ENTRY_ANIMATION_VELOCITY || entry->type == SIM_ENTRY_REQUESTED_VELOCITY;
    character->source_count += entry->type == SIM_ENTRY_SOURCE;
}

void sim_read_character_effect(sim_node node, sim_entry stamp)
{
    size_t type = 0;
    while (type < EFFECT_COUNT && strcmp(node.key, EFFECTS[type].key) != 0) {
        type++;
    }
    if (type == EFFECT_COUNT) {
        refuse_unknown(node);
        return;
    }
    stamp.type = (sim_entry_type)type;
    EFFECTS[type].read(node, &stamp);
    if (stamp.type >= SIM_ENTRY_VAULT && stamp.type <= SIM_ENTRY_REEL &&
        !node.reader->scenario->characters[stamp.owner].traversal) {
        sim_refuse(node, "needs the move: give the character \"traversal\": {\"%s\": {}}",
                   stamp.type == SIM_ENTRY_VAULT ? "vault" : "rope");
    }
    if (stamp.is_server_only && !sim_entry_suits_server(&stamp)) {
        sim_refuse(node, "cannot be server_only, since the server takes its commands from the client");
    }
    note_needs(&stamp, &node.reader->scenario->characters[stamp.owner]);
    sim_append_entry(&node, &stamp);
}

static bool is_partner(const sim_node *entry, const char *key)
{
    for (size_t i = 0; i < EFFECT_COUNT; i++) {
        if (EFFECTS[i].partner && strcmp(key, EFFECTS[i].partner) == 0 && sim_has(entry, EFFECTS[i].key)) {
            return true;
        }
    }
    return false;
}

void sim_read_character_entry(sim_node node, sim_entry stamp)
{
    stamp.is_server_only = sim_switch_or(&node, "server_only", false);
    stamp.delay = sim_number_or(&node, "delay", 0, MAX_DELAY_SECONDS, 0);
    if (sim_has(&node, "delay") && !stamp.is_server_only) {
        sim_refuse(sim_member(&node, "delay"), "needs \"server_only\": true beside it");
    }
    const sim_scenario *scenario = node.reader->scenario;
    if (!scenario->network && sim_is_fine(&node)) {
        for (double left = stamp.delay;
             stamp.tick < scenario->ticks && left > sim_scenario_tick_seconds(scenario, stamp.tick) / 2;) {
            left -= sim_scenario_tick_seconds(scenario, stamp.tick++);
        }
    }
    for (void *at = json_object_iter(node.json); at; at = json_object_iter_next(node.json, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "tick") != 0 && strcmp(key, "server_only") != 0 && strcmp(key, "delay") != 0 &&
            !is_partner(&node, key)) {
            sim_read_character_effect(sim_member(&node, key), stamp);
        }
    }
}
