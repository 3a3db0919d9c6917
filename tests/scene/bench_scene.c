/* Times the scene alone: building, gathering and stamping. Each figure is the best of several runs or ticks.
 */
#include "scene_fixture.h"

#include <stdio.h>
#include <time.h>

enum {
    RUNS = 5,
    WALKERS = 1000,
    TICKS = 200,
    SMALL_BODIES = 10000
};

static double processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static double build_seconds(const lope_mesh_def *mesh)
{
    double best = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        lope_scene *scene = NULL;
        assert_ok(lope_scene_create(NULL, &scene));
        const double start = processor_seconds();
        assert_ok(lope_scene_add_mesh(scene, NULL, mesh));
        best = fmin(best, processor_seconds() - start);
        lope_scene_destroy(scene);
    }
    return best;
}

/* Walkers spread over a square of hills, each in a character's box. */
static void place_walkers(double side, int tick, lope_box *boxes)
{
    uint64_t seed = 1;
    for (int i = 0; i < WALKERS; i++) {
        const double x = random_between(&seed, 0, side - 10 * TICKS) + 10 * tick;
        const double y = random_between(&seed, 0, side);
        const double z = hill_height(x, y);
        boxes[i] = (lope_box){{x - 75, y - 75, z - 50}, {x + 75, y + 75, z + 200}};
    }
}

/* With no gatherer, what is handed over is dropped at once, which leaves the scene's own share. */
static void print_query_times(const char *level, const scene_fixture *f, double side)
{
    static lope_box boxes[WALKERS];
    const lope_collision *collision = f->collision;
    double gather = HUGE_VAL;
    double stamp = HUGE_VAL;
    for (int tick = 0; tick < TICKS; tick++) {
        place_walkers(side, tick, boxes);
        const double start = processor_seconds();
        for (int i = 0; i < WALKERS; i++) {
            collision->gather(collision->user, &f->query, &boxes[i], NULL);
        }
        const double middle = processor_seconds();
        for (int i = 0; i < WALKERS; i++) {
            (void)collision->stamp(collision->user, 0, &boxes[i]);
        }
        stamp = fmin(stamp, processor_seconds() - middle);
        gather = fmin(gather, middle - start);
    }
    printf("%-28s gather %4.0f ns, stamp %3.0f ns\n", level, 1e9 * gather / WALKERS, 1e9 * stamp / WALKERS);
}

static void scatter_cubes(scene_fixture *f, double side, uint32_t flags)
{
    reopen_scene(f, lope_space_unreal());
    uint64_t seed = 2;
    for (uint64_t id = 1; id <= SMALL_BODIES; id++) {
        const double x = random_between(&seed, 0, side);
        const double y = random_between(&seed, 0, side);
        const lope_body_def body = body_with(id, flags);
        const lope_box cube = cube_at(xyz(x, y, hill_height(x, y)), 50);
        assert_ok(lope_scene_add_box(f->scene, &body, &cube));
    }
}

int main(void)
{
    scene_fixture f = {.query.mask = UINT32_MAX};
    const hills million = make_hills(708);
    const hills ten_million = make_hills(2237);
    const double small = build_seconds(&million.mesh);
    const double large = build_seconds(&ten_million.mesh);
    printf("building a million triangles %.3f s, and ten million %.1f times that\n", small, large / small);

    reopen_scene(&f, lope_space_unreal());
    assert_ok(lope_scene_add_mesh(f.scene, NULL, &million.mesh));
    printf("%.1f bytes a triangle\n", (double)f.watcher.live_bytes / million.mesh.triangle_count);
    print_query_times("a million triangles", &f, 70700);
    reopen_scene(&f, lope_space_unreal());
    assert_ok(lope_scene_add_height_field(f.scene, NULL, &million.field));
    print_query_times("the same as a height field", &f, 70700);
    scatter_cubes(&f, 20000, 0);
    print_query_times("10,000 still boxes", &f, 20000);
    scatter_cubes(&f, 20000, LOPE_SURFACE_MOVING);
    print_query_times("10,000 movable boxes", &f, 20000);

    lope_scene_destroy(f.scene);
    release_hills(&million);
    release_hills(&ten_million);
    return 0;
}
