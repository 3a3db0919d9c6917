/* A live run takes its input as timeline entries, so a recording replays through the very same code. */
#include "read.h"
#include "run_state.h"
#include "text_file.h"

#include <stdlib.h>
#include <string.h>

static bool refuse_for_memory(sim_problem *problem)
{
    return sim_fail(problem, SIM_FAILED, "out of memory for the recording");
}

static bool read_and_apply(sim_run *run, uint32_t character, json_t *entry, sim_problem *problem)
{
    sim_scenario *scenario = run->scenario;
    sim_reader reader = {.scenario = scenario, .problem = problem};
    const sim_node node = {.reader = &reader, .json = entry, .key = "entry"};
    const size_t scripted = scenario->entry_count;
    if (sim_read_object(node, NULL)) {
        sim_read_character_entry(node, (sim_entry){.tick = run->tick, .owner = character});
    }
    const size_t effects = scenario->entry_count - scripted;
    scenario->entry_count = scripted;
    /* With two, a refusal of the second would leave the first done but not recorded. */
    if (!sim_is_fine(&node) || effects != 1) {
        return sim_refuse(node, "must have exactly one effect");
    }
    return sim_check(node, sim_run_apply(run, &scenario->entries[scripted]));
}

static json_t *stamped(uint32_t tick, json_t *entry)
{
    json_t *copy = json_pack("{s:I}", "tick", (json_int_t)tick);
    if (json_object_update_missing(copy, entry) != 0) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

static bool feed(sim_run *run, uint32_t character, json_t *entry, sim_problem *problem)
{
    if (!run->options.is_live || character >= run->scenario->character_count) {
        return sim_fail(problem, SIM_BAD_INPUT, "character %u is not one of a live run", character);
    }
    /* In the recording, this tick's scripted entries come first too. */
    if (!sim_run_apply_due_entries(run, problem) || !read_and_apply(run, character, entry, problem)) {
        return false;
    }
    run->fed = run->fed ? run->fed : json_array();
    return json_array_append_new(run->fed,
                                 json_pack("[Io]", (json_int_t)character, stamped(run->tick, entry))) == 0 ||
           refuse_for_memory(problem);
}

bool sim_run_feed(sim_run *run, uint32_t character, json_t *entry, sim_problem *problem)
{
    /* An earlier refusal that the caller left in `problem` must not stop this entry. */
    sim_problem own = {0};
    const bool is_fed = feed(run, character, entry, &own);
    json_decref(entry);
    return is_fed || sim_fail(problem, own.status, "%s", own.message);
}

bool sim_run_feed_key(sim_run *run, uint32_t character, lope_key key, lope_vec3 value, sim_problem *problem)
{
    const lope_key_info *info = lope_assets_key_info(run->scenario->assets, key);
    if (!info) {
        return sim_fail(problem, SIM_BAD_INPUT, "no key has the number %u", key);
    }
    json_t *written = info->value_type <= LOPE_VALUE_AXIS1D ? json_real(value.x)
                                                            : json_pack("[fff]", value.x, value.y, value.z);
    return sim_run_feed(run, character, json_pack("{s:s,s:o}", "key", info->name, "value", written), problem);
}

static bool add_fed_entries(const sim_run *run, json_t *document)
{
    for (size_t i = 0; i < json_array_size(run->fed); i++) {
        const json_t *pair = json_array_get(run->fed, i);
        const size_t index = (size_t)json_integer_value(json_array_get(pair, 0));
        json_t *character = json_array_get(json_object_get(document, "characters"), index);
        if (!json_object_get(character, "timeline")) {
            json_object_set_new(character, "timeline", json_array());
        }
        if (json_array_append(json_object_get(character, "timeline"), json_array_get(pair, 1)) != 0) {
            return false;
        }
    }
    return true;
}

/* The whole path of the folder that holds `path`, for the caller to free, or NULL. */
static char *folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *name = slash ? strndup(path, (size_t)(slash - path) + 1) : strdup(".");
    char *folder = name ? realpath(name, NULL) : NULL;
    free(name);
    return folder;
}

/* Names a file so that a scenario in `folder` finds it: relative if it lies inside, and otherwise in full. */
static void rename_file(sim_node node, const char *folder)
{
    const char *path = json_is_string(node.json) ? sim_read_path(node) : NULL;
    char *whole = path ? realpath(path, NULL) : NULL;
    if (whole) {
        const size_t length = folder ? strlen(folder) : 0;
        const bool is_inside = folder && strncmp(whole, folder, length) == 0 && whole[length] == '/';
        if (json_string_set(node.json, is_inside ? whole + length + 1 : whole) != 0) {
            sim_refuse(node, "its whole path is not UTF-8");
        }
    } else if (path) {
        sim_refuse(node, "%s is gone", path);
    }
    free(whole);
}

static void rename_files(const sim_node *root, const char *path)
{
    char *folder = folder_of(path);
    rename_file(sim_member(root, "input"), folder);
    const sim_node bodies = sim_member(root, "bodies");
    for (size_t i = 0; i < json_array_size(bodies.json); i++) {
        const sim_node body = sim_item(&bodies, i);
        rename_file(sim_member(&body, "file"), folder);
    }
    free(folder);
}

bool sim_run_save(const sim_run *run, const char *path, sim_problem *problem)
{
    sim_problem own = {0};
    sim_reader reader = {.scenario = run->scenario, .problem = &own, .may_open_files = true};
    const sim_node root = {.reader = &reader, .json = json_deep_copy(run->scenario->document)};
    if (json_object_set_new(root.json, "ticks", json_integer(run->tick)) != 0 ||
        !add_fed_entries(run, root.json)) {
        refuse_for_memory(&own);
    }
    rename_files(&root, path);
    sim_output output;
    if (sim_is_fine(&root) && sim_output_open(&output, path, &own)) {
        if (json_dumpf(root.json, output.file, JSON_INDENT(1)) != 0 && !ferror(output.file)) {
            refuse_for_memory(&own);
        }
        fputc('\n', output.file);
        sim_output_close(&output, &own);
    }
    json_decref(root.json);
    return own.status == SIM_DONE || sim_fail(problem, own.status, "%s", own.message);
}
