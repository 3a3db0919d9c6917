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
        node, "preset", SIM_NAMES("default", "third_person", "floating", "spectator"));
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

void sim_read_character(const sim_node *node, uint32_t index)
{
    sim_character *character = &node->reader->scenario->characters[index];
    if (!sim_read_object(*node, SIM_NAMES("position", "yaw", "velocity", "mode", "preset", "settings",
                                          "locomotion", "timeline"))) {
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
    sim_read_character_timeline(sim_member(node, "timeline"), index);
}
