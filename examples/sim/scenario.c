/* The top level of the format. */
#include "read.h"
#include "text_file.h"

#include "lope/json.h"
#include "lope/player.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILE_BYTES = 256 << 20,
    MAX_LIST = 1000000, /* Of bodies, characters, water and tick times. */
    MAX_MATERIALS = 65536,
};

static const double MAX_TICK_SECONDS = 10;
static const double MAX_TICK_RATE = 1e6;
static const double MIN_NETWORK_RATE = 4;
static const double MAX_NETWORK_RATE = 1000;
static const double MAX_LATENCY = 10;
static const double MAX_SEED = 9007199254740992.0; /* Beyond 2^53, a double skips whole numbers. */

double sim_scenario_tick_seconds(const sim_scenario *scenario, uint32_t tick)
{
    return scenario->tick_times[tick % scenario->tick_time_count];
}

const char *sim_read_path(sim_node node)
{
    const char *name = sim_read_text(node);
    if (!node.reader->may_open_files) {
        sim_refuse(node, "names a file, and this scenario has no folder");
    } else if (!name[0]) {
        sim_refuse(node, "is empty");
    }
    const char *scenario = node.reader->scenario->path;
    const char *slash = name[0] == '/' ? NULL : strrchr(scenario, '/');
    const size_t folder = slash ? (size_t)(slash - scenario) + 1 : 0;
    const size_t size = folder + strlen(name) + 1;
    char *path = sim_is_fine(&node) ? sim_keep(&node, size, 1) : NULL;
    if (path) {
        snprintf(path, size, "%.*s%s", (int)folder, scenario, name);
        /* A scenario written on Windows should play anywhere. */
        for (char *at = strchr(path + folder, '\\'); at; at = strchr(at, '\\')) {
            *at = '/';
        }
    }
    return path;
}

static void read_tick_times(const sim_node *root, sim_scenario *scenario)
{
    const sim_node list = sim_member(root, "tick_times");
    const uint32_t count = sim_read_list(list, MAX_LIST);
    if (list.json && sim_has(root, "tick_rate")) {
        sim_refuse(list, "cannot stand beside tick_rate");
    } else if (list.json && sim_has(root, "network")) {
        sim_refuse(list, "cannot stand beside network, whose peers share one tick_rate");
    } else if (list.json && count == 0) {
        sim_refuse(list, "is empty");
    }
    scenario->tick_time_count = count ? count : 1;
    double *times = sim_keep(root, scenario->tick_time_count, sizeof *times);
    if (!times) {
        return;
    }
    times[0] =
        1 / (scenario->network ? sim_number_or(root, "tick_rate", MIN_NETWORK_RATE, MAX_NETWORK_RATE, 60)
                               : sim_number_or(root, "tick_rate", 1 / MAX_TICK_SECONDS, MAX_TICK_RATE, 60));
    for (uint32_t i = 0; i < count; i++) {
        times[i] = sim_read_number(sim_item(&list, i), 0, MAX_TICK_SECONDS);
    }
    scenario->tick_times = times;
}

static void read_inline_input(sim_node node, lope_assets *assets)
{
    char *text = sim_read_object(node, NULL) ? json_dumps(node.json, JSON_COMPACT) : NULL;
    if (text) {
        sim_check(node, lope_json_parse_assets(assets, text, strlen(text), "inline"));
    } else {
        sim_refuse(node, "out of memory");
    }
    free(text);
}

static void read_input(sim_node node, sim_scenario *scenario)
{
    lope_assets_def def;
    lope_assets_def_init(&def, sizeof def);
    def.host = scenario->host;
    if (!sim_check(node, lope_assets_create(&def, &scenario->assets))) {
        return;
    }
    scenario->has_custom_input = node.json != NULL;
    if (!node.json) {
        sim_check(node, lope_assets_add_defaults(scenario->assets));
    } else if (json_is_string(node.json)) {
        const char *path = sim_read_path(node);
        if (path) {
            sim_check(node, lope_json_load_assets(scenario->assets, path));
        }
    } else {
        read_inline_input(node, scenario->assets);
    }
}

static void read_latencies(const sim_node *list, uint32_t characters, sim_link_def *link)
{
    if (sim_read_list(*list, UINT32_MAX) != characters) {
        sim_refuse(*list, "must be one number, or a list of %u, one for each character", characters);
    }
    double *latencies = sim_is_fine(list) ? sim_keep(list, characters, sizeof *latencies) : NULL;
    for (uint32_t i = 0; latencies && i < characters; i++) {
        latencies[i] = sim_read_number(sim_item(list, i), 0, MAX_LATENCY);
        link->latency = fmax(link->latency, latencies[i]);
    }
    link->latencies = latencies;
}

static const sim_link_def *read_network(sim_node node)
{
    if (!node.json ||
        !sim_read_object(node, SIM_NAMES("latency", "jitter", "loss", "seed", "stall", "separate_clients"))) {
        return NULL;
    }
    sim_link_def *link = sim_keep(&node, 1, sizeof *link);
    if (!link) {
        return NULL;
    }
    const uint32_t characters = (uint32_t)json_array_size(sim_member(node.parent, "characters").json);
    const sim_node latency = sim_member(&node, "latency");
    if (json_is_array(latency.json)) {
        read_latencies(&latency, characters, link);
    } else {
        link->latency = sim_number_or(&node, "latency", 0, MAX_LATENCY, 0);
    }
    link->has_separate_clients = sim_switch_or(&node, "separate_clients", false);
    if (link->has_separate_clients && characters > SIM_MAX_CLIENTS) {
        sim_refuse(sim_member(&node, "separate_clients"), "allows at most %d characters", SIM_MAX_CLIENTS);
    }
    link->jitter = sim_number_or(&node, "jitter", 0, MAX_LATENCY, 0);
    link->loss = sim_number_or(&node, "loss", 0, 1, 0);
    link->seed = (uint64_t)(int64_t)sim_whole_or(&node, "seed", -MAX_SEED, MAX_SEED, 0);
    const sim_node stall = sim_member(&node, "stall");
    if (sim_read_list(stall, 2) || stall.json) {
        link->stall_tick = (uint32_t)sim_read_whole(sim_item(&stall, 0), 0, SIM_MAX_TICKS);
        link->stall_ticks = (uint32_t)sim_read_whole(sim_item(&stall, 1), 0, SIM_MAX_TICKS);
    }
    return link;
}

static void read_water(const sim_node *node, uint32_t index)
{
    node->reader->scenario->water[index] = sim_read_box(*node);
}

static void read_material(const sim_node *node, uint32_t index)
{
    sim_material *read = &node->reader->scenario->materials[index];
    lope_material *material = &read->material;
    lope_material_init(material, sizeof *material);
    sim_read_object(*node, SIM_NAMES("number", "friction_scale", "acceleration_scale", "speed_scale",
                                     "walkable_angle", "surface_velocity"));
    read->number = (uint32_t)sim_read_whole(sim_member(node, "number"), 0, MAX_MATERIALS - 1);
    material->friction_scale = sim_number_or(node, "friction_scale", 0, SIM_LARGE, 1);
    material->acceleration_scale = sim_number_or(node, "acceleration_scale", 0, SIM_LARGE, 1);
    material->speed_scale = sim_number_or(node, "speed_scale", 0, SIM_LARGE, 1);
    material->walkable_angle = sim_number_or(node, "walkable_angle", 0, 90, material->walkable_angle);
    material->surface_velocity = sim_vector_or_zero(node, "surface_velocity");
}

/* Makes room for the items of a list, and counts them. */
static void *keep_list(const sim_node *root, const char *key, uint32_t limit, size_t size, uint32_t *count)
{
    const sim_node list = sim_member(root, key);
    const uint32_t length = sim_read_list(list, limit);
    void *items = sim_keep(&list, length, size);
    *count = items ? length : 0;
    return items;
}

static lope_ladder *read_ladders(const sim_node *root, uint32_t *count)
{
    const sim_node list = sim_member(root, "ladders");
    lope_ladder *ladders = keep_list(root, "ladders", LOPE_MAX_LADDERS, sizeof *ladders, count);
    for (uint32_t i = 0; i < *count && sim_is_fine(root); i++) {
        const sim_node node = sim_item(&list, i);
        sim_read_object(node, SIM_NAMES("foot", "height", "yaw"));
        ladders[i].foot = sim_read_vector(sim_member(&node, "foot"));
        ladders[i].height = sim_read_number(sim_member(&node, "height"), 0, SIM_LARGE);
        ladders[i].yaw = sim_number_or(&node, "yaw", -SIM_LARGE, SIM_LARGE, 0);
    }
    return ladders;
}

static void read_each(const sim_node *root, const char *key, void (*read)(const sim_node *, uint32_t))
{
    const sim_node list = sim_member(root, key);
    for (uint32_t i = 0; i < json_array_size(list.json) && sim_is_fine(root); i++) {
        const sim_node item = sim_item(&list, i);
        read(&item, i);
    }
}

/* Watching for triggers costs time, so characters do it only where there is one. */
static void watch_for_triggers(sim_scenario *scenario)
{
    uint32_t mask = 0;
    for (uint32_t i = 0; i < scenario->body_count; i++) {
        mask |= scenario->bodies[i].layers & SIM_LAYER_TRIGGER;
    }
    for (uint32_t i = 0; i < scenario->character_count; i++) {
        scenario->characters[i].settings.trigger_mask |= mask;
    }
}

static void read_lists(const sim_node *root, sim_scenario *s)
{
    s->water = keep_list(root, "water", MAX_LIST, sizeof *s->water, &s->water_count);
    s->materials = keep_list(root, "materials", MAX_MATERIALS, sizeof *s->materials, &s->material_count);
    s->characters = keep_list(root, "characters", MAX_LIST, sizeof *s->characters, &s->character_count);
    s->bodies = keep_list(root, "bodies", MAX_LIST, sizeof *s->bodies, &s->body_count);
    s->ladders = read_ladders(root, &s->ladder_count);
    read_each(root, "water", read_water);
    read_each(root, "materials", read_material);
    read_each(root, "characters", sim_read_character);
    /* Last, so that a slip elsewhere is reported before a large level has loaded. */
    read_each(root, "bodies", sim_read_body);
}

/* Comes before the other keys, since a later format may have keys that this one does not know. */
static bool read_format(const sim_node *root)
{
    const sim_node node = sim_member(root, "format");
    const double format = sim_read_object(*root, NULL) ? sim_read_whole(node, -SIM_LARGE, SIM_LARGE) : 0;
    return format == SIM_FORMAT || sim_refuse(node, "is %.0f, and this program reads %d", format, SIM_FORMAT);
}

static void read_root(const sim_node *root, sim_scenario *scenario)
{
    if (!read_format(root) ||
        !sim_read_object(*root,
                         SIM_NAMES("$schema", "format", "description", "space", "tick_rate", "tick_times",
                                   "ticks", "bodies", "water", "ladders", "materials", "respawn_below",
                                   "characters", "characters_collide", "input", "network"))) {
        return;
    }
    if (sim_has(root, "description")) {
        sim_read_text(sim_member(root, "description"));
    }
    scenario->space = sim_read_space(root);
    scenario->ticks = (uint32_t)sim_read_whole(sim_member(root, "ticks"), 0, SIM_MAX_TICKS);
    scenario->respawn_below = sim_number_or(root, "respawn_below", -SIM_LARGE, SIM_LARGE, -HUGE_VAL);
    scenario->characters_collide = sim_switch_or(root, "characters_collide", false);
    scenario->network = read_network(sim_member(root, "network"));
    read_tick_times(root, scenario);
    read_input(sim_member(root, "input"), scenario);
    read_lists(root, scenario);
    watch_for_triggers(scenario);
    sim_sort_entries(scenario);
}

static json_t *parse_json(const char *bytes, size_t length, const char *path, sim_problem *problem)
{
    char *text = sim_text_decode(bytes, &length, path, problem);
    if (!text) {
        return NULL;
    }
    json_error_t error;
    json_t *document = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (!document && length == 0) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: line 1: the file is empty", path);
    } else if (!document && (!error.text[0] || json_error_code(&error) == json_error_out_of_memory)) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: out of memory", path);
    } else if (!document) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: line %d, column %d: %s", path, error.line, error.column,
                 error.text);
    }
    free(text);
    return document;
}

sim_scenario *sim_scenario_parse(const char *text, size_t length, const char *path, sim_problem *problem)
{
    sim_scenario *scenario = sim_allocate(1, sizeof *scenario, problem);
    if (!scenario) {
        return NULL;
    }
    scenario->path = path ? path : "scenario";
    scenario->document = parse_json(text, length, scenario->path, problem);
    sim_reader reader = {.scenario = scenario, .problem = problem, .may_open_files = path != NULL};
    const sim_node root = {.reader = &reader, .json = scenario->document};
    const size_t path_size = strlen(scenario->path) + 1;
    char *own_path = sim_keep(&root, path_size, 1);
    scenario->log = sim_keep(&root, 1, sizeof *scenario->log);
    if (own_path && sim_is_fine(&root)) {
        scenario->path = memcpy(own_path, scenario->path, path_size);
        scenario->host = sim_log_host(scenario->log);
        read_root(&root, scenario);
    }
    if (!sim_is_fine(&root)) {
        sim_scenario_destroy(scenario);
        return NULL;
    }
    return scenario;
}

sim_scenario *sim_scenario_load(const char *path, sim_problem *problem)
{
    size_t length = 0;
    char *text = sim_file_read(path, MAX_FILE_BYTES, &length, problem);
    sim_scenario *scenario = text ? sim_scenario_parse(text, length, path, problem) : NULL;
    free(text);
    return scenario;
}

void sim_scenario_destroy(sim_scenario *scenario)
{
    if (!scenario) {
        return;
    }
    for (uint32_t i = 0; i < scenario->body_count; i++) {
        sim_body_release(&scenario->bodies[i]);
    }
    lope_assets_destroy(scenario->assets);
    json_decref(scenario->document);
    free(scenario->entries);
    sim_release_kept(scenario);
    free(scenario);
}
