/* The benchmark's own levels. Each is one mesh, which every engine takes alike. */
#include "bench.h"

#include "sim/vectors.h"

#include <string.h>

enum {
    TOWN_BLOCKS = 8, /* Along each side. */
    BLOCK_METRES = 14,
    TRIANGLES_IN_A_BLOCK = 1000, /* At most. */
    RUBBLE_METRES = 90,
    RUBBLE_PIECES = 3000,
    TRIANGLES_IN_A_SOLID = 12,
};

static sim_mesh empty_mesh(size_t vertices, size_t triangles)
{
    return (sim_mesh){.vertices = bench_allocate(vertices, sizeof(lope_vec3)),
                      .indices = bench_allocate(triangles, 3 * sizeof(uint32_t))};
}

static bench_level level_of(const char *name, sim_mesh mesh)
{
    const sim_body body = {.shape = SIM_SHAPE_MESH,
                           .bounds = sim_mesh_bounds(&mesh),
                           .mesh = mesh,
                           .surface.body = 1,
                           .layers = SIM_LAYER_SOLID,
                           .is_enabled = true};
    return (bench_level){name, body};
}

static void add_quad(sim_mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t corners[] = {a, b, c, a, c, d};
    memcpy(&mesh->indices[3 * (size_t)mesh->triangle_count], corners, sizeof corners);
    mesh->triangle_count += 2;
}

/* The solid that three right-handed edges span from a corner. */
static void add_solid(sim_mesh *mesh, lope_vec3 corner, lope_vec3 x, lope_vec3 y, lope_vec3 z)
{
    static const uint32_t sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < 8; i++) {
        mesh->vertices[mesh->vertex_count++] =
            sim_along(sim_along(sim_along(corner, x, i & 1), y, i >> 1 & 1), z, i >> 2);
    }
    for (size_t i = 0; i < 6; i++) {
        add_quad(mesh, first + sides[i][0], first + sides[i][1], first + sides[i][2], first + sides[i][3]);
    }
}

static void add_box(sim_mesh *mesh, lope_vec3 corner, double x, double y, double z)
{
    add_solid(mesh, corner, (lope_vec3){x, 0, 0}, (lope_vec3){0, y, 0}, (lope_vec3){0, 0, z});
}

/* A square of cells of one metre around the origin. */
static void add_ground(sim_mesh *mesh, uint32_t side, double (*height)(double x, double z))
{
    const uint32_t first = mesh->vertex_count;
    for (uint32_t row = 0; row <= side; row++) {
        for (uint32_t column = 0; column <= side; column++) {
            const double x = column - side / 2.0;
            const double z = row - side / 2.0;
            const uint32_t at = first + row * (side + 1) + column;
            mesh->vertices[mesh->vertex_count++] = (lope_vec3){x, height ? height(x, z) : 0, z};
            if (row < side && column < side) {
                add_quad(mesh, at, at + side + 1, at + side + 2, at + 1);
            }
        }
    }
}

static lope_vec3 offset(lope_vec3 from, double x, double y, double z)
{
    return sim_along(from, (lope_vec3){x, y, z}, 1);
}

/* Four walls with two doors, under a roof with a flight of stairs on one side and a ramp on the other. */
static void add_house(sim_mesh *mesh, lope_vec3 at, uint64_t *seed)
{
    const double size = sim_random(seed, 6, 8);
    const double door = sim_random(seed, 1, size - 2.5);
    const double height = 2.7;
    for (uint32_t i = 0; i < 2; i++) {
        const double far = i * (size - 0.25);
        add_box(mesh, offset(at, far, 0, 0), 0.25, height, size);
        add_box(mesh, offset(at, 0, 0, far), door, height, 0.25);
        add_box(mesh, offset(at, door + 1.4, 0, far), size - door - 1.4, height, 0.25);
    }
    add_box(mesh, offset(at, 0, height, 0), size, 0.18, size);
    for (uint32_t step = 0; step < 16; step++) {
        add_box(mesh, offset(at, size, 0, 0.3 * step), 1.5, 0.18 * (step + 1), step < 15 ? 0.3 : 1.5);
    }
    add_solid(mesh, offset(at, -1.5, -0.18, 0), (lope_vec3){1.5, 0, 0}, (lope_vec3){0, 0.18, 0},
              (lope_vec3){0, height + 0.18, size});
    for (uint32_t crate = 0; crate < 4; crate++) {
        const double x = sim_random(seed, -2, 10);
        const double z = sim_random(seed, -2, 10);
        add_box(mesh, offset(at, x, 0, z), 0.8, sim_random(seed, 0.15, 1.1), 0.8);
    }
}

bench_level bench_town(void)
{
    const size_t triangles = (size_t)TOWN_BLOCKS * TOWN_BLOCKS * TRIANGLES_IN_A_BLOCK;
    sim_mesh mesh = empty_mesh(triangles, triangles);
    uint64_t seed = 1;
    add_ground(&mesh, TOWN_BLOCKS * BLOCK_METRES, NULL);
    for (uint32_t row = 0; row < TOWN_BLOCKS; row++) {
        for (uint32_t column = 0; column < TOWN_BLOCKS; column++) {
            const lope_vec3 block = {column - TOWN_BLOCKS / 2.0, 0, row - TOWN_BLOCKS / 2.0};
            add_house(&mesh, offset(sim_scaled(block, BLOCK_METRES), 3, 0, 3), &seed);
        }
    }
    return level_of("town", mesh);
}

static double rolling_height(double x, double z)
{
    return 5 * lope_sine(1.7 * x) * lope_sine(2.1 * z + 40) + 1.2 * lope_sine(9 * x + 3 * z) +
           0.12 * lope_sine(47 * x) * lope_sine(53 * z);
}

/* Blocks that lie at every angle, half buried in rolling ground. */
bench_level bench_rubble(void)
{
    const size_t triangles = 2 * RUBBLE_METRES * RUBBLE_METRES + RUBBLE_PIECES * TRIANGLES_IN_A_SOLID;
    const lope_space space = lope_space_gltf();
    sim_mesh mesh = empty_mesh(triangles, triangles);
    uint64_t seed = 2;
    add_ground(&mesh, RUBBLE_METRES, rolling_height);
    for (uint32_t i = 0; i < RUBBLE_PIECES; i++) {
        const double x = sim_random(&seed, -0.48, 0.48) * RUBBLE_METRES;
        const double z = sim_random(&seed, -0.48, 0.48) * RUBBLE_METRES;
        const double yaw = sim_random(&seed, -180, 180);
        const double pitch = sim_random(&seed, -35, 35);
        const double size = sim_random(&seed, 0.3, 1.1);
        const lope_vec3 along = lope_space_direction(&space, yaw, pitch);
        const lope_vec3 across = lope_space_direction(&space, yaw + 90, 0);
        add_solid(&mesh, (lope_vec3){x, rolling_height(x, z) - 0.2, z}, sim_scaled(along, size),
                  sim_scaled(sim_cross(across, along), 0.5 * size), sim_scaled(across, 0.7 * size));
    }
    return level_of("rubble", mesh);
}

bench_level bench_hills(uint32_t triangles)
{
    const size_t side = (size_t)ceil(sqrt(triangles / 2.0));
    sim_mesh mesh = empty_mesh((side + 1) * (side + 1), 2 * side * side);
    add_ground(&mesh, (uint32_t)side, rolling_height);
    return level_of("hills", mesh);
}

bench_level bench_level_file(const char *path, double scale)
{
    sim_body body = {0};
    const sim_transform transform = {{scale, 0, 0}, {0, scale, 0}, {0, 0, scale}, {0, 0, 0}};
    char cause[1024];
    if (sim_body_load(path, &transform, false, &body, cause, sizeof cause) != LOPE_OK) {
        bench_stop("%s", cause);
    }
    const char *slash = strrchr(path, '/');
    const sim_mesh mesh = body.mesh;
    body.mesh = (sim_mesh){0};
    sim_body_release(&body);
    return level_of(slash ? slash + 1 : path, mesh);
}

sim_level_def bench_level_def(const bench_level *level, lope_host host)
{
    return (sim_level_def){.host = host, .space = lope_space_gltf(), .bodies = &level->body, .body_count = 1};
}

/* A bumpy ball, on a grid of 32 by 32 quads. */
static sim_mesh rock(void)
{
    const uint32_t side = 32;
    sim_mesh mesh = empty_mesh((size_t)(side + 1) * (side + 1), (size_t)2 * side * side);
    add_ground(&mesh, side, NULL);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const double latitude = 180.0 * (uint32_t)(i / (side + 1)) / side;
        const double longitude = -360.0 * (i % (side + 1)) / side;
        const double ring = lope_sine(latitude) * (1 + 0.1 * lope_sine(3 * longitude + 4 * latitude));
        mesh.vertices[i] =
            (lope_vec3){ring * lope_cosine(longitude), lope_cosine(latitude), ring * lope_sine(longitude)};
    }
    return mesh;
}

bench_level bench_rocks(uint32_t count, bool is_merged)
{
    const uint32_t metres = 10 * (uint32_t)ceil(sqrt(count));
    sim_mesh ground = empty_mesh(8, 12);
    add_box(&ground, (lope_vec3){-0.5 * metres, -1, -0.5 * metres}, metres, 1, metres);
    bench_level level = level_of(is_merged ? "merged" : "copies", ground);
    sim_body *body = &level.body;
    body->props = bench_allocate(1, sizeof *body->props);
    body->props[body->prop_count++] = rock();
    body->copies = bench_allocate(count, sizeof *body->copies);
    const lope_space space = lope_space_gltf();
    for (uint64_t seed = 6; body->copy_count < count; body->copy_count++) {
        sim_copy copy = {.first_triangle = sim_body_triangle_count(body)};
        copy.pose.position.x = sim_random(&seed, -0.5, 0.5) * metres;
        copy.pose.position.z = sim_random(&seed, -0.5, 0.5) * metres;
        copy.pose.rotation = lope_space_rotation(&space, sim_random(&seed, -180, 180));
        copy.scale.x = copy.scale.z = sim_random(&seed, 1.5, 3);
        copy.scale.y = sim_random(&seed, 0.3, 1.5);
        body->copies[body->copy_count] = copy;
    }
    if (!is_merged) {
        return level;
    }
    const uint32_t triangles = sim_body_triangle_count(body);
    sim_mesh all = empty_mesh((size_t)3 * triangles, triangles);
    for (; all.triangle_count < triangles; all.triangle_count++) {
        sim_body_triangle(body, all.triangle_count, &all.vertices[all.vertex_count]);
        for (int corner = 0; corner < 3; corner++, all.vertex_count++) {
            all.indices[all.vertex_count] = all.vertex_count;
        }
    }
    const lope_box bounds = body->bounds;
    sim_body_release(body);
    level = level_of("merged", all);
    level.body.bounds = bounds;
    return level;
}

bench_level bench_square(double metres)
{
    const size_t side = (size_t)metres;
    sim_mesh mesh = empty_mesh((side + 1) * (side + 1), 2 * side * side);
    add_ground(&mesh, (uint32_t)side, NULL);
    return level_of("square", mesh);
}

bench_level bench_scan(double pitch)
{
    sim_mesh mesh = bench_square(30 / pitch).body.mesh;
    uint64_t seed = 6;
    for (lope_vec3 *v = mesh.vertices; v < mesh.vertices + mesh.vertex_count; v++) {
        *v = sim_scaled(*v, pitch);
        v->y = 0.15 * lope_sine(44 * v->x) * lope_cosine(52 * v->z) + pitch * sim_random(&seed, -0.05, 0.05);
    }
    return level_of("scan", mesh);
}
