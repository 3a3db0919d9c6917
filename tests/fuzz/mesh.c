/* Builds a mesh or a height field from bytes. Whatever is accepted must then be found where it was put.
 *
 * The first byte holds options, the second a scale, and the third a count. Numbers follow, then indices. */
#include "fuzz.h"

#include "lope/scene.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    FORMAT_SHORTS,
    FORMAT_FLOATS,
    FORMAT_DOUBLES,
    FORMAT_HEIGHTS,
    FORMAT_BITS = 3
};
enum {
    IS_FAR = 4,
    HAS_MATERIALS = 8,
    IS_TURNED = 16
};
enum {
    HEADER_BYTES = 3,
    MAX_NUMBERS = 9 * 512,
    CHECKED_TRIANGLES = 16
};

/* Longer triangles may be cut so coarsely that floats move them by more than the probe's radius. */
#define CHECKED_SIZE 1e6
#define PROBE_RADIUS 1.0

typedef struct input {
    uint8_t options, scale, count;
    const uint8_t *bytes;
    size_t size;
    lope_body_def body;
} input;

static double doubles[MAX_NUMBERS];
static float floats[MAX_NUMBERS];
static uint32_t indices[MAX_NUMBERS];

static void require(bool promise)
{
    if (!promise) {
        abort();
    }
}

static uint32_t read_numbers(input *in, uint32_t most)
{
    static const size_t widths[] = {sizeof(int16_t), sizeof(float), sizeof(double), sizeof(float)};
    const size_t width = widths[in->options & FORMAT_BITS];
    uint32_t count = 0;
    for (; count < most && in->size >= width; count++, in->bytes += width, in->size -= width) {
        if (width == sizeof(int16_t)) {
            doubles[count] = ldexp(in->bytes[0] + 256 * in->bytes[1], in->scale % 12 - 8) +
                             (in->options & IS_FAR ? 1.4e8 : 0);
        } else if (width == sizeof(float)) {
            memcpy(&floats[count], in->bytes, width);
            doubles[count] = floats[count];
        } else {
            memcpy(&doubles[count], in->bytes, width);
        }
    }
    return count;
}

static void probe_triangle(const lope_scene *scene, const input *in, const lope_vec3 *v)
{
    const lope_vec3 a = {v[1].x - v[0].x, v[1].y - v[0].y, v[1].z - v[0].z};
    const lope_vec3 b = {v[2].x - v[0].x, v[2].y - v[0].y, v[2].z - v[0].z};
    const double size = fabs(a.x) + fabs(a.y) + fabs(a.z) + fabs(b.x) + fabs(b.y) + fabs(b.z);
    const double area =
        fabs(a.y * b.z - a.z * b.y) + fabs(a.z * b.x - a.x * b.z) + fabs(a.x * b.y - a.y * b.x);
    const bool is_sure = size < CHECKED_SIZE && area > size * PROBE_RADIUS;
    lope_vec3 centre = {v[0].x + (a.x + b.x) / 3, v[0].y + (a.y + b.y) / 3, v[0].z + (a.z + b.z) / 3};
    if (in->options & IS_TURNED) {
        centre = xyz(centre.z, centre.x, centre.y);
    }
    if (fabs(centre.x) + fabs(centre.y) + fabs(centre.z) < LOPE_MAX_COORDINATE) {
        const lope_capsule probe = {centre, centre, PROBE_RADIUS};
        lope_hit hit;
        require(lope_collision_overlap(lope_scene_collision(scene), &(lope_query){.mask = 1}, &probe, &hit,
                                       1) == 1 ||
                !is_sure);
    }
}

static lope_result try_mesh(lope_scene *scene, input *in)
{
    lope_mesh_def mesh = {.size = sizeof mesh, .materials = in->options & HAS_MATERIALS ? indices : NULL};
    mesh.vertex_count = read_numbers(in, in->count > 0 ? 3U * in->count : MAX_NUMBERS) / 3;
    mesh.vertices = (in->options & FORMAT_BITS) == FORMAT_FLOATS ? floats : NULL;
    mesh.double_vertices = mesh.vertices ? NULL : doubles;
    mesh.indices = in->count > 0 ? indices : NULL;
    mesh.triangle_count =
        (mesh.indices ? (uint32_t)(in->size < MAX_NUMBERS ? in->size : MAX_NUMBERS) : mesh.vertex_count) / 3;
    for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++) {
        indices[i] = mesh.indices ? in->bytes[i] % in->count : i;
    }
    const lope_result result = lope_scene_add_mesh(scene, &in->body, &mesh);
    for (size_t i = 0; result == LOPE_OK && i < mesh.triangle_count;
         i += mesh.triangle_count / CHECKED_TRIANGLES + 1) {
        lope_vec3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            memcpy(&corners[k], &doubles[3 * (size_t)indices[3 * i + k]], sizeof corners[k]);
        }
        probe_triangle(scene, in, corners);
    }
    return result;
}

static lope_result try_height_field(lope_scene *scene, input *in)
{
    const double spacing = ldexp(1.3, in->scale % 24);
    const uint32_t columns = in->count;
    const uint32_t rows = columns > 0 ? read_numbers(in, MAX_NUMBERS) / columns : 0;
    const lope_height_field_def field = {
        sizeof field, columns, rows, spacing, spacing, floats, in->options & HAS_MATERIALS ? indices : NULL};
    const lope_result result = lope_scene_add_height_field(scene, &in->body, &field);
    for (uint32_t i = 0; result == LOPE_OK && i < CHECKED_TRIANGLES; i++) {
        const uint32_t column = i % (columns - 1);
        const uint32_t row = 3 * i % (rows - 1);
        const double *z = &doubles[column + row * columns];
        const double x = column * spacing;
        const double y = row * spacing;
        probe_triangle(scene, in,
                       (const lope_vec3[]){
                           {x, y, z[0]}, {x + spacing, y, z[1]}, {x + spacing, y + spacing, z[columns + 1]}});
    }
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < HEADER_BYTES) {
        return 0;
    }
    input in = {data[0], data[1], data[2], data + HEADER_BYTES, size - HEADER_BYTES, {0}};
    require(lope_body_def_init(&in.body, sizeof in.body) == LOPE_OK);
    if (in.options & IS_TURNED) {
        in.body.pose.rotation = (lope_quat){0.5, 0.5, 0.5, 0.5}; /* Takes x to y, y to z, and z to x. */
    }
    test_host watcher = {0};
    lope_scene_def def;
    require(lope_scene_def_init(&def, sizeof def) == LOPE_OK);
    def.host = test_host_callbacks(&watcher);
    lope_scene *scene = NULL;
    require(lope_scene_create(&def, &scene) == LOPE_OK);
    const lope_result result =
        (in.options & FORMAT_BITS) == FORMAT_HEIGHTS ? try_height_field(scene, &in) : try_mesh(scene, &in);
    require(result == LOPE_OK || (result == LOPE_ERROR_ARGUMENT && watcher.messages == 1));
    lope_scene_destroy(scene);
    require(watcher.live_blocks == 0);
    return 0;
}
