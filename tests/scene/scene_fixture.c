#include "scene_fixture.h"

#include <stdlib.h>

void reopen_scene(scene_fixture *f, lope_space space)
{
    lope_scene_destroy(f->scene);
    lope_scene_def def;
    assert_ok(lope_scene_def_init(&def, sizeof def));
    def.host = test_host_callbacks(&f->watcher);
    def.space = space;
    assert_ok(lope_scene_create(&def, &f->scene));
    f->collision = lope_scene_collision(f->scene);
}

int open_scene(void **state)
{
    static scene_fixture fixture;
    fixture = (scene_fixture){.query.mask = UINT32_MAX};
    reopen_scene(&fixture, lope_space_unreal());
    *state = &fixture;
    return 0;
}

int close_scene(void **state)
{
    scene_fixture *f = *state;
    lope_scene_destroy(f->scene);
    return f->watcher.live_blocks != 0;
}

lope_pose pose_at(double x, double y, double z, double yaw)
{
    const lope_space space = lope_space_unreal();
    return (lope_pose){{x, y, z}, lope_space_rotation(&space, yaw)};
}

lope_body_def body_with(uint64_t id, uint32_t flags)
{
    lope_body_def def;
    assert_ok(lope_body_def_init(&def, sizeof def));
    def.id = id;
    def.flags = flags;
    def.reserve_history = id != 0 && (flags & LOPE_SURFACE_MOVING);
    return def;
}

lope_box cube_at(lope_vec3 centre, double half)
{
    return (lope_box){{centre.x - half, centre.y - half, centre.z - half},
                      {centre.x + half, centre.y + half, centre.z + half}};
}

lope_mesh_def mesh_of(const double *vertices, uint32_t triangle_count)
{
    lope_mesh_def def;
    assert_ok(lope_mesh_def_init(&def, sizeof def));
    def.double_vertices = vertices;
    def.vertex_count = 3 * triangle_count;
    def.triangle_count = triangle_count;
    return def;
}

bool cast_ray(scene_fixture *f, lope_vec3 from, lope_vec3 move)
{
    return lope_collision_ray(f->collision, &f->query, from, move, &f->hit);
}

double height_at(scene_fixture *f, double x, double y)
{
    return cast_ray(f, xyz(x, y, 1000), xyz(0, 0, -2000)) ? f->hit.point.z : NO_GROUND;
}

double hill_height(double x, double y)
{
    return 300 * sin(x / 1100) * cos(y / 1700) + 20 * sin(x / 130 + y / 170);
}

static void index_hills(uint32_t side, uint32_t *indices)
{
    for (uint32_t cell = 0; cell < (side - 1) * (side - 1); cell++) {
        const uint32_t first = cell + cell / (side - 1);
        const uint32_t corners[] = {0, 1, side + 1, 0, side + 1, side};
        for (size_t i = 0; i < 6; i++) {
            *indices++ = first + corners[i];
        }
    }
}

hills make_hills(uint32_t side)
{
    const size_t count = (size_t)side * side;
    hills made = {.vertices = malloc(3 * count * sizeof(float)),
                  .heights = malloc(count * sizeof(float)),
                  .indices = malloc(6 * count * sizeof(uint32_t))};
    if (!made.vertices || !made.heights || !made.indices) {
        abort();
    }
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / side;
        float *vertex = &made.vertices[3 * i];
        vertex[0] = 100 * (float)(i % side);
        vertex[1] = 100 * (float)row;
        vertex[2] = made.heights[i] = (float)hill_height(vertex[0], vertex[1]);
    }
    index_hills(side, made.indices);
    made.mesh = (lope_mesh_def){.size = sizeof made.mesh,
                                .vertex_count = side * side,
                                .triangle_count = 2 * (side - 1) * (side - 1),
                                .vertices = made.vertices,
                                .indices = made.indices};
    made.field = (lope_height_field_def){sizeof made.field, side, side, 100, 100, made.heights, NULL};
    return made;
}

void release_hills(const hills *made)
{
    free(made->vertices);
    free(made->heights);
    free(made->indices);
}
