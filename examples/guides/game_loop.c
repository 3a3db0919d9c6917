/* The code of docs/game-loop.md: a side-scroller with a double jump and a dash, at 144 frames a second. */
#include "lope/player.h"
#include "yard.h"

#define FRAME_SECONDS (1.0 / 144)

typedef struct game {
    lope_world *world;
    lope_character *hero;
    lope_player *player;
    lope_clock *clock;
    lope_drawn drawn;
    int jumps;
} game;

static void keep_to_two_dimensions(lope_character *hero)
{
    const lope_space *space = lope_character_space(hero);
    lope_settings settings;
    lope_settings_init(&settings, sizeof settings, space, LOPE_PRESET_THIRD_PERSON);
    settings.constrain_to_plane = true;
    settings.plane_normal = space->right;
    settings.rotation_rate = -1;
    settings.air_control = 1;
    settings.jump_max_count = 2;
    lope_settings_shape_jump(&settings, space, 150, 0.35);
    lope_character_set_settings(hero, &settings);
    lope_pawn_set_view(lope_character_pawn(hero), -90, 0); /* So that D goes along the space's forward. */
}

static void make_player(game *g)
{
    lope_assets *assets = NULL;
    lope_assets_create(NULL, &assets);
    lope_assets_add_defaults(assets);
    lope_assets_unmap(assets, LOPE_DEFAULT_CONTEXT, LOPE_KEY_ANY, "look");

    lope_action_def action;
    lope_action_def_init(&action, sizeof action, "dash");
    lope_assets_add_action(assets, &action);
    lope_mapping_def mapping;
    lope_mapping_def_init(&mapping, sizeof mapping, LOPE_KEY_LEFT_SHIFT, "dash");
    lope_assets_map_key(assets, LOPE_DEFAULT_CONTEXT, &mapping);

    lope_player_create(lope_character_pawn(g->hero), assets, &g->player);
    lope_assets_destroy(assets); /* The player keeps them. */
    lope_input_add_context(lope_player_input(g->player), LOPE_DEFAULT_CONTEXT, 0);
    lope_input_rebuild(lope_player_input(g->player), 0);
}

static void dash(lope_character *hero)
{
    const lope_vec3 way = lope_space_direction(lope_character_space(hero), lope_character_yaw(hero), 0);
    lope_source_def source;
    lope_source_def_init(&source, sizeof source);
    source.vector = (lope_vec3){2000 * way.x, 2000 * way.y, 2000 * way.z};
    source.duration = 0.2;
    source.flags = LOPE_SOURCE_FLAG_IGNORE_VERTICAL; /* Or a jump would not leave the ground. */
    source.finish = LOPE_FINISH_SET;
    lope_character_add_source(hero, &source, NULL);
}

static void handle_events(game *g)
{
    uint32_t count = 0;
    const lope_event *events = lope_character_events(g->hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        g->jumps += events[i].type == LOPE_EVENT_JUMPED;
    }
}

static void run_frame(game *g, double seconds)
{
    lope_player_tick(g->player, seconds);
    if (lope_input_take_press(lope_player_input(g->player), "dash", 0.1)) {
        dash(g->hero);
    }
    uint32_t ticks = 0;
    lope_clock_advance(g->clock, seconds, &ticks);
    for (uint32_t i = 0; i < ticks; i++) {
        lope_world_tick(g->world, TICK_SECONDS);
        handle_events(g);
    }
    g->drawn = lope_character_drawn(g->hero, lope_clock_fraction(g->clock));
}

static void tap_and_wait(game *g, lope_key key, int frames)
{
    lope_input_key(lope_player_input(g->player), key, 1);
    lope_input_key(lope_player_input(g->player), key, 0);
    for (int frame = 0; frame < frames; frame++) {
        run_frame(g, FRAME_SECONDS);
    }
}

/* Returns the height of its top. */
static double add_jump_through_platform(lope_scene *scene)
{
    const float corners[] = {-200, -100, 220, 200, -100, 220, 200, 100, 220, -200, 100, 220};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    lope_mesh_def top;
    lope_mesh_def_init(&top, sizeof top);
    top.vertices = corners;
    top.vertex_count = 4;
    top.indices = indices;
    top.triangle_count = 2;

    lope_body_def body;
    lope_body_def_init(&body, sizeof body);
    body.flags = LOPE_SURFACE_ONE_SIDED;
    lope_scene_add_mesh(scene, &body, &top);
    return corners[2];
}

int main(void)
{
    const yard y = yard_open();
    game g = {.world = y.world, .hero = y.hero};
    lope_clock_create(NULL, &g.clock);
    const double platform = add_jump_through_platform(y.scene);
    keep_to_two_dimensions(g.hero);
    make_player(&g);

    const double ground = lope_character_position(g.hero).z;
    tap_and_wait(&g, LOPE_KEY_SPACE, 48);
    tap_and_wait(&g, LOPE_KEY_SPACE, 12);
    tap_and_wait(&g, LOPE_KEY_SPACE, 144);
    yard_expect("percent of three presses that jumped", 100.0 * g.jumps / 3, 66.7);
    yard_expect("height after a double jump", g.drawn.position.z - ground, platform);
    lope_character_drop_through(g.hero);
    tap_and_wait(&g, LOPE_KEY_W, 144);
    yard_expect("height after dropping through", g.drawn.position.z - ground, 0);
    tap_and_wait(&g, LOPE_KEY_LEFT_SHIFT, 144);
    yard_expect("length of a dash", g.drawn.position.x, 400);
    yard_expect("distance from the plane", g.drawn.position.y, 0);

    lope_player_destroy(g.player);
    lope_clock_destroy(g.clock);
    return yard_close(&y);
}
