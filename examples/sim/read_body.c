#include "read.h"
#include "vectors.h"

#include <stdlib.h>

enum {
    MAX_INLINE_ITEMS = 10000000, /* Vertices, triangles or heights. */
    MAX_MATERIAL = 65535,
};

static const double SMALLEST_LENGTH = 1e-9;

lope_box sim_read_box(sim_node node)
{
    sim_read_object(node, SIM_NAMES("min", "max"));
    lope_box box;
    box.min = sim_read_vector(sim_member(&node, "min"));
    box.max = sim_read_vector(sim_member(&node, "max"));
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
        sim_refuse(node, "min must not be above max on any axis");
    }
    return box;
}

static void read_solid_box(sim_node node, sim_body *body)
{
    body->shape = SIM_SHAPE_BOX;
    body->bounds = sim_read_box(node);
}

static void read_round_shape(const sim_node *node, const char *a, const char *b, sim_body *body)
{
    lope_capsule *capsule = &body->capsule;
    capsule->a = sim_read_vector(sim_member(node, a));
    capsule->b = sim_read_vector(sim_member(node, b));
    capsule->radius = sim_read_number(sim_member(node, "radius"), SMALLEST_LENGTH, SIM_LARGE);
    const lope_box axis = sim_box_with((lope_box){capsule->a, capsule->a}, capsule->b);
    const lope_vec3 ones = {1, 1, 1};
    body->shape = SIM_SHAPE_CAPSULE;
    body->bounds.min = sim_along(axis.min, ones, -capsule->radius);
    body->bounds.max = sim_along(axis.max, ones, capsule->radius);
}

static void read_sphere(sim_node node, sim_body *body)
{
    sim_read_object(node, SIM_NAMES("center", "radius"));
    read_round_shape(&node, "center", "center", body);
}

static void read_capsule(sim_node node, sim_body *body)
{
    sim_read_object(node, SIM_NAMES("a", "b", "radius"));
    read_round_shape(&node, "a", "b", body);
}

static bool allocate_mesh(const sim_node *node, uint32_t vertices, uint32_t triangles, sim_mesh *mesh)
{
    if (!sim_is_fine(node)) {
        return false;
    }
    mesh->vertices = calloc(vertices + 1, sizeof *mesh->vertices);
    mesh->indices = calloc(triangles + 1, 3 * sizeof *mesh->indices);
    return (mesh->vertices && mesh->indices) || sim_refuse(*node, "out of memory");
}

static void read_triangle(sim_node node, sim_mesh *mesh)
{
    if (sim_read_list(node, UINT32_MAX) != 3) {
        sim_refuse(node, "must be a list of three vertex numbers");
    }
    uint32_t *corners = &mesh->indices[3 * (size_t)mesh->triangle_count++];
    for (size_t i = 0; i < 3; i++) {
        corners[i] = (uint32_t)sim_read_whole(sim_item(&node, i), 0, UINT32_MAX);
        if (corners[i] >= mesh->vertex_count) {
            sim_refuse(node, "names vertex %u, but there are only %u, counted from 0", corners[i],
                       mesh->vertex_count);
        }
    }
}

static void read_mesh(sim_node node, sim_body *body)
{
    sim_read_object(node, SIM_NAMES("vertices", "triangles"));
    const sim_node vertices = sim_member(&node, "vertices");
    const sim_node triangles = sim_member(&node, "triangles");
    const uint32_t vertex_count = sim_read_list(vertices, MAX_INLINE_ITEMS);
    const uint32_t triangle_count = sim_read_list(triangles, MAX_INLINE_ITEMS);
    if (!vertices.json || !triangles.json) {
        sim_refuse(vertices.json ? triangles : vertices, "is missing");
    }
    sim_mesh *mesh = &body->mesh;
    if (!allocate_mesh(&node, vertex_count, triangle_count, mesh)) {
        return;
    }
    for (; mesh->vertex_count < vertex_count && sim_is_fine(&node); mesh->vertex_count++) {
        mesh->vertices[mesh->vertex_count] = sim_read_vector(sim_item(&vertices, mesh->vertex_count));
    }
    while (mesh->triangle_count < triangle_count && sim_is_fine(&node)) {
        read_triangle(sim_item(&triangles, mesh->triangle_count), mesh);
    }
    body->shape = SIM_SHAPE_MESH;
    body->bounds = sim_mesh_bounds(mesh);
}

lope_space sim_read_space(const sim_node *node)
{
    return sim_choice_or_first(node, "space", SIM_NAMES("unreal", "gltf")) == 1 ? lope_space_gltf()
                                                                                : lope_space_unreal();
}

static lope_vec3 converted(lope_vec3 v, const lope_space *from, const lope_space *to)
{
    const lope_vec3 forward = sim_scaled(to->forward, sim_dot(v, from->forward));
    const lope_vec3 level = sim_along(forward, to->right, sim_dot(v, from->right));
    return sim_scaled(sim_along(level, to->up, sim_dot(v, from->up)),
                      to->units_per_metre / from->units_per_metre);
}

static void read_file(sim_node node, sim_body *body)
{
    const double scale = sim_number_or(node.parent, "scale", SMALLEST_LENGTH, SIM_LARGE, 1);
    const lope_space *to = &node.reader->scenario->space;
    const lope_space from = sim_has(node.parent, "space") ? sim_read_space(node.parent) : *to;
    const sim_transform transform = {converted((lope_vec3){scale, 0, 0}, &from, to),
                                     converted((lope_vec3){0, scale, 0}, &from, to),
                                     converted((lope_vec3){0, 0, scale}, &from, to),
                                     {0, 0, 0}};
    const bool keeps_copies = !sim_switch_or(node.parent, "navigation", false);
    const char *path = sim_read_path(node);
    sim_log *log = node.reader->scenario->log;
    body->shape = SIM_SHAPE_MESH;
    if (path) {
        sim_check(node,
                  sim_body_load(path, &transform, keeps_copies, body, log->message, sizeof log->message));
    }
}

static void read_heights(sim_node rows, sim_height_field *field)
{
    field->right_count = sim_read_list(rows, MAX_INLINE_ITEMS);
    field->forward_count = sim_read_list(sim_item(&rows, 0), MAX_INLINE_ITEMS);
    if (field->right_count < 2 || field->forward_count < 2) {
        sim_refuse(rows, "must be at least two lists of at least two heights");
    } else if ((uint64_t)field->right_count * field->forward_count > MAX_INLINE_ITEMS) {
        sim_refuse(rows, "has more than the limit of %d heights", MAX_INLINE_ITEMS);
    } else {
        field->heights = sim_keep(&rows, (size_t)field->right_count * field->forward_count, sizeof(float));
    }
    for (size_t right = 0; right < field->right_count && sim_is_fine(&rows); right++) {
        const sim_node row = sim_item(&rows, right);
        if (sim_read_list(row, MAX_INLINE_ITEMS) != field->forward_count) {
            sim_refuse(row, "must have %u heights, as the first has", field->forward_count);
        }
        for (size_t forward = 0; forward < field->forward_count && sim_is_fine(&rows); forward++) {
            const sim_node height = sim_item(&row, forward);
            field->heights[forward + right * field->forward_count] =
                json_is_null(height.json) ? NAN : (float)sim_read_number(height, -SIM_LARGE, SIM_LARGE);
        }
    }
}

static void add_unless_cut_out(const sim_height_field *field, uint32_t a, uint32_t b, uint32_t c,
                               sim_mesh *mesh)
{
    if (!isnan(field->heights[a] + field->heights[b] + field->heights[c])) {
        uint32_t *corners = &mesh->indices[3 * (size_t)mesh->triangle_count++];
        corners[0] = a;
        corners[1] = b;
        corners[2] = c;
    }
}

/* For whatever has no height fields of its own: a plot, a renderer, another engine. */
static void triangulate(const sim_height_field *field, const lope_space *space, sim_mesh *mesh)
{
    const uint32_t row = field->forward_count;
    const bool is_mirrored = sim_dot(sim_cross(space->forward, space->right), space->up) < 0;
    const uint32_t first = is_mirrored ? row : 1;
    const uint32_t second = is_mirrored ? 1 : row;
    for (uint32_t right = 0; right < field->right_count; right++) {
        for (uint32_t forward = 0; forward < row; forward++) {
            const uint32_t at = mesh->vertex_count++;
            lope_vec3 point = sim_along(field->origin, space->forward, forward * field->spacing);
            point = sim_along(point, space->right, right * field->spacing);
            mesh->vertices[at] =
                sim_along(point, space->up, isnan(field->heights[at]) ? 0 : field->heights[at]);
            if (forward + 1 < row && right + 1 < field->right_count) {
                add_unless_cut_out(field, at, at + first, at + row + 1, mesh);
                add_unless_cut_out(field, at, at + row + 1, at + second, mesh);
            }
        }
    }
}

static void read_height_field(sim_node node, sim_body *body)
{
    sim_height_field *field = &body->height_field;
    sim_read_object(node, SIM_NAMES("origin", "spacing", "heights"));
    field->origin = sim_vector_or_zero(&node, "origin");
    field->spacing = sim_read_number(sim_member(&node, "spacing"), SMALLEST_LENGTH, SIM_LARGE);
    read_heights(sim_member(&node, "heights"), field);
    const uint32_t count = field->forward_count * field->right_count;
    if (allocate_mesh(&node, count, 2 * count, &body->mesh)) {
        triangulate(field, &node.reader->scenario->space, &body->mesh);
        body->shape = SIM_SHAPE_HEIGHT_FIELD;
        body->bounds = sim_mesh_bounds(&body->mesh);
    }
}

static const struct shape_reader {
    const char *key;
    void (*read)(sim_node node, sim_body *body);
} SHAPES[] = {{"box", read_solid_box}, {"sphere", read_sphere}, {"capsule", read_capsule},
              {"mesh", read_mesh},     {"file", read_file},     {"height_field", read_height_field}};

static void read_shape(const sim_node *node, sim_body *body)
{
    const struct shape_reader *found = NULL;
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++) {
        if (found && sim_has(node, SHAPES[i].key)) {
            sim_refuse(*node, "has both %s and %s, but a body has one shape", found->key, SHAPES[i].key);
        }
        found = sim_has(node, SHAPES[i].key) ? &SHAPES[i] : found;
    }
    if (!found) {
        sim_refuse(*node, "needs a shape: box, sphere, capsule, mesh, height_field or file");
    } else if ((sim_has(node, "scale") || sim_has(node, "space")) && !sim_has(node, "file")) {
        sim_refuse(sim_member(node, sim_has(node, "scale") ? "scale" : "space"), "applies only to a file");
    } else if (sim_is_fine(node)) {
        found->read(sim_member(node, found->key), body);
    }
}

static void read_surface(const sim_node *node, uint32_t index, sim_body *body)
{
    body->surface.body = index + 1;
    body->surface.material = (uint32_t)sim_whole_or(node, "material", 0, MAX_MATERIAL, 0);
    body->surface.flags |= sim_switch_or(node, "one_sided", false) ? LOPE_SURFACE_ONE_SIDED : 0;
    body->surface.flags |= sim_switch_or(node, "no_grip", false) ? LOPE_SURFACE_NO_GRIP : 0;
    body->surface.flags |= sim_switch_or(node, "no_step", false) ? LOPE_SURFACE_NO_STEP : 0;
    const uint32_t layers = sim_switch_or(node, "trigger", false) ? SIM_LAYER_TRIGGER : SIM_LAYER_SOLID;
    body->layers = (uint32_t)sim_whole_or(node, "layers", 0, UINT32_MAX, layers);
    body->is_enabled = sim_switch_or(node, "enabled", true);
    body->is_navigation = sim_switch_or(node, "navigation", false);
    if (body->is_navigation && !body->mesh.vertices) {
        sim_refuse(sim_member(node, "navigation"), "needs a mesh, a height field or a file");
    }
    if ((body->surface.flags & LOPE_SURFACE_ONE_SIDED) && !body->mesh.vertices) {
        sim_refuse(sim_member(node, "one_sided"), "needs a mesh, a height field or a file");
    }
}

/* Takes the body's entries, from `first` on, back out of the scenario's list. */
static void read_cycle(sim_node period, size_t first, sim_body *body)
{
    sim_scenario *scenario = period.reader->scenario;
    const size_t count = scenario->entry_count - first;
    body->period = (uint32_t)sim_read_whole(period, 1, SIM_MAX_TICKS);
    if (count == 0) {
        sim_refuse(period, "needs a timeline to repeat");
    }
    sim_entry *cycle = sim_is_fine(&period) ? sim_keep(&period, count, sizeof *cycle) : NULL;
    for (size_t i = 0; cycle && i < count; i++) {
        cycle[body->cycle_count++] = scenario->entries[first + i];
        if (cycle[i].tick >= body->period) {
            sim_refuse(period, "is %u, so the entry for tick %u never comes", body->period, cycle[i].tick);
        }
    }
    body->cycle = cycle;
    scenario->entry_count = first;
}

static void read_motion(const sim_node *node, uint32_t index, sim_body *body)
{
    const sim_scenario *scenario = node->reader->scenario;
    body->velocity = sim_vector_or_zero(node, "velocity");
    body->turn_rate = sim_number_or(node, "turn_rate", -SIM_LARGE, SIM_LARGE, 0);
    bool travels = sim_has(node, "velocity");
    bool turns = sim_has(node, "turn_rate");
    const size_t first = scenario->entry_count;
    sim_read_body_timeline(sim_member(node, "timeline"), index);
    for (size_t i = first; i < scenario->entry_count; i++) {
        travels |= scenario->entries[i].type == SIM_ENTRY_BODY_VELOCITY;
        turns |= scenario->entries[i].type == SIM_ENTRY_BODY_TURN_RATE;
    }
    body->has_timeline = scenario->entry_count > first;
    if (sim_has(node, "period")) {
        read_cycle(sim_member(node, "period"), first, body);
    }
    body->surface.flags |= travels || turns ? LOPE_SURFACE_MOVING : 0;
    /* Where the pivot makes no difference, the centre keeps the body's own coordinates small. */
    const bool is_free = !turns && !sim_has(node, "pivot");
    body->pivot = is_free ? sim_box_centre(body->bounds) : sim_vector_or_zero(node, "pivot");
}

void sim_read_body(const sim_node *node, uint32_t index)
{
    sim_body *body = &node->reader->scenario->bodies[index];
    if (sim_read_object(*node, SIM_NAMES("box", "sphere", "capsule", "mesh", "height_field", "file", "scale",
                                         "space", "velocity", "turn_rate", "pivot", "timeline", "period",
                                         "enabled", "material", "one_sided", "no_step", "no_grip", "trigger",
                                         "layers", "navigation"))) {
        read_shape(node, body);
        read_surface(node, index, body);
        read_motion(node, index, body);
    }
}
