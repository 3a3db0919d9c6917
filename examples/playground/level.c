#include "level.h"
#include "plaza.h"

#include "sim/vectors.h"

#include <stdlib.h>
#include <string.h>

#define RESPAWN_METRES 20.0 /* Under a mesh's lowest point. */

/* Takes over the document. Its files are relative to `path`. */
static sim_scenario *scenario_of(json_t *document, const char *path, sim_problem *problem)
{
    char *text = json_dumps(document, JSON_COMPACT);
    json_decref(document);
    if (!text) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: its name is not UTF-8, or memory ran out", path);
        return NULL;
    }
    sim_scenario *scenario = sim_scenario_parse(text, strlen(text), path, problem);
    free(text);
    return scenario;
}

static json_t *first_character(const json_t *document)
{
    return json_array_get(json_object_get(document, "characters"), 0);
}

static json_t *mesh_document(const options *given)
{
    const char *slash = strrchr(given->level, '/');
    json_t *body = json_pack("{s:s,s:f}", "file", slash ? slash + 1 : given->level, "scale",
                             given->scale > 0 ? given->scale : 1);
    json_t *character =
        json_pack("{s:[iii],s:{s:b,s:b},s:[{s:i,s:i}]}", "position", 0, 0, 0, "settings", "follow_view_pitch",
                  true, "orient_to_movement", true, "timeline", "tick", 0, "control_pitch", -15);
    if (!given->is_plain) {
        json_object_set_new(character, "locomotion", json_object());
    }
    return json_pack("{s:i,s:s,s:i,s:[o],s:[o]}", "format", SIM_FORMAT, "space",
                     given->space ? given->space : "gltf", "ticks", 0, "bodies", body, "characters",
                     character);
}

/* These follow from the mesh. Writing them into the loaded scenario saves loading it twice. */
static bool set_start_and_respawn(sim_scenario *scenario, lope_vec3 start, sim_problem *problem)
{
    const lope_space *space = &scenario->space;
    const double lowest = fmin(sim_dot(scenario->bodies[0].bounds.min, space->up), sim_dot(start, space->up));
    scenario->characters[0].position = start;
    scenario->respawn_below = fmax(lowest - RESPAWN_METRES * space->units_per_metre, -LOPE_MAX_COORDINATE);
    return (json_object_set_new(first_character(scenario->document), "position",
                                json_pack("[fff]", start.x, start.y, start.z)) == 0 &&
            json_object_set_new(scenario->document, "respawn_below", json_real(scenario->respawn_below)) ==
                0) ||
           sim_fail(problem, SIM_FAILED, "out of memory");
}

static sim_scenario *load_mesh(const options *given, sim_problem *problem)
{
    sim_scenario *scenario = scenario_of(mesh_document(given), given->level, problem);
    lope_vec3 start = given->start;
    if (scenario && !((given->has_start || level_find_start(scenario, &start, problem)) &&
                      set_start_and_respawn(scenario, start, problem))) {
        sim_scenario_destroy(scenario);
        return NULL;
    }
    return scenario;
}

static sim_scenario *load_scenario(const char *path, bool is_plain, sim_problem *problem)
{
    sim_scenario *scenario = sim_scenario_load(path, problem);
    if (scenario && scenario->character_count == 0) {
        sim_fail(problem, SIM_BAD_INPUT, "%s: characters: there is none to play", path);
        sim_scenario_destroy(scenario);
        return NULL;
    }
    if (!scenario || !is_plain || !scenario->characters[0].has_locomotion) {
        return scenario;
    }
    json_t *document = json_incref(scenario->document);
    sim_scenario_destroy(scenario);
    json_object_del(first_character(document), "locomotion");
    return scenario_of(document, path, problem);
}

sim_scenario *level_load(const options *given, sim_problem *problem)
{
    if (given->has_crowd) {
        return scenario_of(plaza_document(given->is_plain), "the plaza", problem);
    }
    if (options_name_a_mesh(given)) {
        return load_mesh(given, problem);
    }
    return load_scenario(given->level ? given->level : PLAYGROUND_FOLDER "/course.json", given->is_plain,
                         problem);
}
