/* Plugs a game's own world, a grid of tiles, into lope; checks it; and walks a character up its stairs. */
#include "lope/movement.h"

#include <math.h>
#include <stdio.h>

enum {
    TILE = 100,
    TILES = 16
};

/* Each tile is a column from -100 up to this height, in centimetres. One stands apart, for the check. */
static double tile_height(int x, int y)
{
    if (y < 3) {
        return 25.0 * (x < 8 ? x : 8);
    }
    return x == 0 && y == 10 ? 100 : -100;
}

static int tile_at(double coordinate)
{
    return (int)fmax(0, fmin(TILES - 1, floor(coordinate / TILE)));
}

static void gather_tiles(void *user, const lope_query *query, const lope_box *box, lope_gatherer *gatherer)
{
    (void)user;
    const lope_surface surface = {.body = 1};
    if (!(query->mask & 1) || query->ignored_body == surface.body) {
        return;
    }
    for (int x = tile_at(box->min.x); x <= tile_at(box->max.x); x++) {
        for (int y = tile_at(box->min.y); y <= tile_at(box->max.y); y++) {
            const lope_vec3 half = {TILE / 2.0, TILE / 2.0, (tile_height(x, y) + 100) / 2};
            const lope_pose pose = {{x * TILE + half.x, y * TILE + half.y, half.z - 100}, {0, 0, 0, 1}};
            if (half.z > 0) {
                lope_gatherer_add_box(gatherer, &surface, &pose, half);
            }
        }
    }
}

static bool conforms(const lope_collision *collision)
{
    lope_check_def check;
    lope_check_def_init(&check, sizeof check);
    check.box = (lope_box){{0, 1000, -100}, {100, 1100, 100}};
    return lope_collision_check(collision, &check, NULL) == LOPE_OK;
}

int main(void)
{
    lope_collision collision;
    lope_collision_init(&collision, sizeof collision);
    collision.gather = gather_tiles;

    lope_world_def def;
    lope_world_def_init(&def, sizeof def);
    def.collision = &collision;

    lope_character_def hero_def;
    lope_character_def_init(&hero_def, sizeof hero_def);
    hero_def.position = (lope_vec3){50, 150, 0};
    lope_world *world = NULL;
    lope_character *hero = NULL;
    if (!conforms(&collision) || lope_world_create(&def, &world) != LOPE_OK ||
        lope_character_create(world, &hero_def, &hero) != LOPE_OK) {
        lope_world_destroy(world);
        return 1;
    }
    for (int tick = 0; tick < 110; tick++) {
        lope_pawn_add_input(lope_character_pawn(hero), (lope_vec3){1, 0, 0}, 1, false);
        lope_world_tick(world, 1.0 / 60);
    }
    const lope_vec3 feet = lope_character_position(hero);
    printf("The character reached x = %.0f cm, at a height of %.0f cm.\n", feet.x, feet.z);
    lope_world_destroy(world);
    return feet.z > 200 ? 0 : 1;
}
