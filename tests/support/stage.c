#include "support/stage.h"

#include <string.h>

#define FLOOR_REACH 100000.0
#define PATIENCE_SECONDS 20.0

test_stage stage;

static void close_stage(void)
{
    lope_world_destroy(stage.world);
    lope_scene_destroy(stage.scene);
    const size_t leaked_blocks = stage.watcher.live_blocks;
    memset(&stage, 0, sizeof stage);
    assert_int_equal(leaked_blocks, 0);
}

void stage_reset_in(const lope_space *space)
{
    close_stage();
    stage.space = *space;
    lope_scene_def scene;
    assert_ok(lope_scene_def_init(&scene, sizeof scene));
    scene.space = *space;
    scene.host = test_host_callbacks(&stage.watcher);
    assert_ok(lope_scene_create(&scene, &stage.scene));
    const lope_world_def world = stage_world_def();
    stage_replace_world(&world);
    use_preset(LOPE_PRESET_DEFAULT);
    assert_ok(lope_character_def_init(&stage.def, sizeof stage.def));
    stage.def.settings = &stage.settings;
    stage.tick_seconds = 1.0 / 60;
}

void stage_reset(void)
{
    const lope_space space = lope_space_unreal();
    stage_reset_in(&space);
}

int stage_set_up(void **state)
{
    (void)state;
    stage_reset();
    return 0;
}

int stage_tear_down(void **state)
{
    (void)state;
    close_stage();
    return 0;
}

lope_world_def stage_world_def(void)
{
    lope_world_def def;
    assert_ok(lope_world_def_init(&def, sizeof def));
    def.space = stage.space;
    def.host = test_host_callbacks(&stage.watcher);
    def.collision = lope_scene_collision(stage.scene);
    return def;
}

void stage_replace_world(const lope_world_def *def)
{
    lope_world_destroy(stage.world);
    stage.world = NULL;
    stage.hero = NULL;
    stage.pawn = NULL;
    assert_ok(lope_world_create(def, &stage.world));
}

void use_preset(lope_preset preset)
{
    assert_ok(
        lope_settings_init(&stage.settings, sizeof stage.settings, lope_world_space(stage.world), preset));
}

lope_body_def body_def(uint64_t id, uint32_t flags)
{
    lope_body_def body;
    assert_ok(lope_body_def_init(&body, sizeof body));
    body.id = id;
    body.flags = flags;
    body.reserve_history = flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC);
    return body;
}

void add_body(const lope_body_def *body, lope_vec3 min, lope_vec3 max)
{
    assert_ok(lope_scene_add_box(stage.scene, body, &(lope_box){min, max}));
}

void add_box(lope_vec3 min, lope_vec3 max)
{
    add_body(NULL, min, max);
}

void add_floor_of(const lope_body_def *body)
{
    add_body(body, xyz(-FLOOR_REACH, -FLOOR_REACH, -100), xyz(FLOOR_REACH, FLOOR_REACH, 0));
}

void add_floor(void)
{
    add_floor_of(NULL);
}

void add_ledge(double x)
{
    add_box(xyz(-FLOOR_REACH, -FLOOR_REACH, -100), xyz(x, FLOOR_REACH, 0));
}

void add_step(double x, double height)
{
    add_box(xyz(x, -FLOOR_REACH, -100), xyz(FLOOR_REACH, FLOOR_REACH, height));
}

void add_quad(const lope_body_def *body, lope_vec3 a, lope_vec3 b, lope_vec3 c, lope_vec3 d)
{
    const double vertices[] = {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, d.x, d.y, d.z};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    lope_mesh_def mesh;
    assert_ok(lope_mesh_def_init(&mesh, sizeof mesh));
    mesh.vertex_count = 4;
    mesh.triangle_count = 2;
    mesh.double_vertices = vertices;
    mesh.indices = indices;
    assert_ok(lope_scene_add_mesh(stage.scene, body, &mesh));
}

void add_ramp(const lope_body_def *body, double x, double degrees)
{
    const double end = x + 2000 * lope_cosine(degrees);
    const double top = 2000 * lope_sine(degrees);
    add_quad(body, xyz(x, -2000, 0), xyz(end, -2000, top), xyz(end, 2000, top), xyz(x, 2000, 0));
}

void add_water(lope_vec3 min, lope_vec3 max)
{
    lope_water_def water;
    assert_ok(lope_water_def_init(&water, sizeof water));
    water.box = (lope_box){min, max};
    assert_ok(lope_scene_add_water(stage.scene, NULL, &water));
}

stage_mover *start_mover(uint64_t id)
{
    stage_mover *mover = stage.movers;
    while (mover->id != 0) {
        assert_true(++mover < stage.movers + MAX_MOVERS);
    }
    *mover = (stage_mover){.id = id, .axis = UP};
    return mover;
}

stage_mover *add_mover(uint64_t id, lope_vec3 min, lope_vec3 max)
{
    const lope_body_def body = body_def(id, LOPE_SURFACE_MOVING);
    add_body(&body, min, max);
    return start_mover(id);
}

void add_box_mesh(const lope_body_def *body, lope_vec3 min, lope_vec3 max)
{
    static const uint32_t indices[] = {0, 4, 6, 6, 2, 0, 1, 3, 7, 7, 5, 1, 0, 1, 5, 5, 4, 0,
                                       2, 6, 7, 7, 3, 2, 0, 2, 3, 3, 1, 0, 4, 5, 7, 7, 6, 4};
    double vertices[8][3];
    for (int i = 0; i < 8; i++) {
        vertices[i][0] = i & 1 ? max.x : min.x;
        vertices[i][1] = i & 2 ? max.y : min.y;
        vertices[i][2] = i & 4 ? max.z : min.z;
    }
    const lope_mesh_def mesh = {sizeof mesh, 8, 12, .double_vertices = vertices[0], .indices = indices};
    assert_ok(lope_scene_add_mesh(stage.scene, body, &mesh));
}

void let_characters_collide(void)
{
    lope_world_def def = stage_world_def();
    def.characters_collide = true;
    stage_replace_world(&def);
}

lope_material plain_material(void)
{
    lope_material material;
    assert_ok(lope_material_init(&material, sizeof material));
    return material;
}

lope_character *spawn_other(lope_vec3 position)
{
    lope_character_def def = stage.def;
    def.position = position;
    lope_character *character = NULL;
    assert_ok(lope_character_create(stage.world, &def, &character));
    return character;
}

void spawn(lope_vec3 position)
{
    lope_character_destroy(stage.hero);
    stage.hero = spawn_other(position);
    stage.pawn = lope_character_pawn(stage.hero);
    forget_events();
}

void spawn_in(lope_mode mode, lope_vec3 position)
{
    stage.def.mode = mode;
    spawn(position);
    stage.def.mode = LOPE_MODE_WALKING;
}

void spawn_on_floor(void)
{
    add_floor();
    spawn(xyz(0, 0, HOVER));
}

void apply_settings(void)
{
    assert_ok(lope_character_set_settings(stage.hero, &stage.settings));
}

void hold(lope_vec3 input)
{
    assert_ok(lope_pawn_hold_input(stage.pawn, input));
}

void set_velocity(lope_vec3 velocity)
{
    assert_ok(lope_character_set_velocity(stage.hero, velocity));
}

void set_jump(bool held)
{
    assert_ok(lope_pawn_set_jump(stage.pawn, held));
}

void tap_jump(void)
{
    set_jump(true);
    set_jump(false);
}

void set_crouch(bool held)
{
    assert_ok(lope_pawn_set_crouch(stage.pawn, held));
}

static void advance(stage_mover *mover)
{
    mover->position = plus(mover->position, times(mover->velocity, stage.tick_seconds));
    mover->angle += mover->spin * stage.tick_seconds;
    const lope_pose pose = {mover->position, turn_about(mover->axis, mover->angle)};
    const uint64_t tick = lope_world_tick_number(stage.world) + 1;
    assert_ok(lope_scene_move_body(stage.scene, mover->id, tick, stage.tick_seconds, &pose));
}

static void watch_hero(void)
{
    uint32_t count = 0;
    const lope_event *events = lope_character_events(stage.hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        assert_in_range(events[i].type, 0, EVENT_TYPES - 1);
        stage.event_counts[events[i].type]++;
        stage.last_events[events[i].type] = events[i];
    }
    stage.highest = fmax(stage.highest, feet().z);
}

void advance_movers(void)
{
    for (uint32_t i = 0; i < MAX_MOVERS; i++) {
        if (stage.movers[i].id) {
            advance(&stage.movers[i]);
        }
    }
}

void run_ticks(uint32_t count)
{
    for (uint32_t tick = 0; tick < count; tick++) {
        advance_movers();
        assert_ok(lope_world_tick(stage.world, stage.tick_seconds));
        if (stage.hero) {
            watch_hero();
        }
    }
}

void run_seconds(double seconds)
{
    run_ticks((uint32_t)lround(seconds / stage.tick_seconds));
}

uint32_t run_until(lope_event_type type)
{
    const uint32_t before = seen(type);
    uint32_t ticks = 0;
    while (seen(type) == before) {
        if (++ticks * stage.tick_seconds > PATIENCE_SECONDS) {
            fail_msg("no \"%s\" came", lope_event_name(type));
        }
        run_ticks(1);
    }
    return ticks;
}

uint32_t run_until_still(void)
{
    uint32_t ticks = 0;
    while (speed() > 0) {
        ticks++;
        assert_between(ticks * stage.tick_seconds, 0, PATIENCE_SECONDS);
        run_ticks(1);
    }
    return ticks;
}

lope_vec3 feet(void)
{
    return lope_character_position(stage.hero);
}

lope_vec3 velocity(void)
{
    return lope_character_velocity(stage.hero);
}

double speed(void)
{
    return size_of(velocity());
}

double yaw(void)
{
    return lope_character_yaw(stage.hero);
}

uint32_t seen(lope_event_type type)
{
    return stage.event_counts[type];
}

lope_event last_event(lope_event_type type)
{
    if (!seen(type)) {
        fail_msg("no \"%s\" came", lope_event_name(type));
    }
    return stage.last_events[type];
}

void forget_events(void)
{
    memset(stage.event_counts, 0, sizeof stage.event_counts);
    stage.highest = feet().z;
}
