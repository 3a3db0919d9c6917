#include "read.h"

lope_mode sim_read_mode(sim_node node)
{
    /* A custom mode is code, which a file cannot supply. */
    const char *names[LOPE_MODE_CUSTOM + 1] = {0};
    for (uint32_t mode = 0; mode < LOPE_MODE_CUSTOM; mode++) {
        names[mode] = lope_mode_name((lope_mode)mode);
    }
    return (lope_mode)sim_read_choice(node, names);
}

static void read_settings(const sim_node *node, sim_character *character)
{
    /* In the order of lope_preset. */
    const lope_preset preset = (lope_preset)sim_choice_or_first(
        node, "preset", SIM_NAMES("default", "third_person", "floating", "spectator", "platformer", "arena"));
    lope_settings_init(&character->settings, sizeof character->settings, &node->reader->scenario->space,
                       preset);
    const bool floats = preset == LOPE_PRESET_FLOATING || preset == LOPE_PRESET_SPECTATOR;
    character->mode = floats ? LOPE_MODE_FLOATING : LOPE_MODE_WALKING;
    const sim_patch *patch = sim_has(node, "settings")
                                 ? sim_read_patch(sim_member(node, "settings"), lope_setting_at, NULL)
                                 : NULL;
    if (patch) {
        sim_patch_apply(patch, (unsigned char *)&character->settings);
    }
}

static void read_locomotion(sim_node node, uint32_t index)
{
    static const char *const requests[] = {"gait", "rotation_mode", "overlay", NULL};
    sim_character *character = &node.reader->scenario->characters[index];
    character->has_locomotion = true;
    const sim_patch *patch = sim_read_patch(node, lope_locomotion_setting_at, requests);
    lope_locomotion_def *def = patch && patch->count ? sim_keep(&node, 1, sizeof *def) : NULL;
    if (def) {
        lope_locomotion_def_init(def, sizeof *def, &node.reader->scenario->space);
        sim_patch_apply(patch, (unsigned char *)def);
        character->locomotion = def;
    }
    for (const char *const *key = requests; *key; key++) {
        if (sim_has(&node, *key)) {
            sim_read_character_effect(sim_member(&node, *key), (sim_entry){.owner = index});
        }
    }
}

static void read_traversal(sim_node node, sim_character *character)
{
    static const char *const moves[] = {"hang", "wall_run", "wall_slide", "vault", "rope", "ladder", NULL};
    lope_traversal_def *def = sim_read_object(node, moves) ? sim_keep(&node, 1, sizeof *def) : NULL;
    if (!def) {
        return;
    }
    lope_traversal_def_init(def, sizeof *def, &node.reader->scenario->space);
    def->hangs = sim_has(&node, "hang");
    def->wall_runs = sim_has(&node, "wall_run");
    def->wall_slides = sim_has(&node, "wall_slide");
    def->vaults = sim_has(&node, "vault");
    def->swings = sim_has(&node, "rope");
    for (const char *const *move = moves; *move; move++) {
        const sim_patch *patch =
            sim_has(&node, *move) ? sim_read_patch(sim_member(&node, *move), lope_traversal_setting_at, NULL)
                                  : NULL;
        if (patch) {
            sim_patch_apply(patch, (unsigned char *)def);
        }
    }
    character->traversal = def;
}

void sim_read_character(const sim_node *node, uint32_t index)
{
    sim_character *character = &node->reader->scenario->characters[index];
    if (!sim_read_object(*node, SIM_NAMES("position", "yaw", "velocity", "mode", "preset", "settings",
                                          "locomotion", "traversal", "timeline"))) {
        return;
    }
    character->position = sim_read_vector(sim_member(node, "position"));
    character->velocity = sim_vector_or_zero(node, "velocity");
    character->yaw = sim_number_or(node, "yaw", -SIM_LARGE, SIM_LARGE, 0);
    read_settings(node, character);
    if (sim_has(node, "mode")) {
        character->mode = sim_read_mode(sim_member(node, "mode"));
    }
    if (sim_has(node, "locomotion")) {
        read_locomotion(sim_member(node, "locomotion"), index);
    }
    if (sim_has(node, "traversal")) {
        read_traversal(sim_member(node, "traversal"), character);
    }
    sim_read_character_timeline(sim_member(node, "timeline"), index);
}
