/* Draws the stick figure as a strip of frames, in SVG on standard output. */
#include "figure/figure.h"
#include "lope/scene.h"

#include <stdio.h>
#include <stdlib.h>

#define TICK (1.0 / 60)
#define FRAMES 8
/* In centimetres, which are the drawing's units too. */
#define FRAME_WIDTH 150
#define LABEL_HEIGHT 34

typedef struct take {
    lope_scene *scene;
    lope_world *world;
    lope_character *character;
    lope_locomotion *locomotion;
    figure *figure;
} take;

/* One row of the strip. Its ground is a floor, and from `first_step` on a flight of equal steps. */
typedef struct row {
    const char *title;
    void (*direct)(const take *shot, int tick);
    int first_tick, ticks_per_frame;
    int height;
    int step_count;
    double first_step, tread, rise;
} row;

static void check(lope_result result)
{
    if (result != LOPE_OK) {
        exit(EXIT_FAILURE); /* lope has logged why. */
    }
}

static void push(const take *shot, double effort)
{
    check(lope_pawn_hold_input(lope_character_pawn(shot->character), (lope_vec3){effort, 0, 0}));
}

static void start_and_stop(const take *shot, int tick)
{
    push(shot, tick >= 30 && tick < 120);
}

static void look_behind(const take *shot, int tick)
{
    check(lope_locomotion_set_rotation_mode(shot->locomotion, LOPE_ROTATION_LOOKING_DIRECTION));
    check(lope_pawn_set_view(lope_character_pawn(shot->character), tick < 10 ? 0 : 175, 0));
}

static void walk_on(const take *shot, int tick)
{
    check(lope_locomotion_set_gait(shot->locomotion, LOPE_GAIT_WALKING));
    push(shot, tick >= 0);
}

static void climb(const take *shot, int tick)
{
    if (tick == 30) {
        check(lope_locomotion_request(shot->locomotion, LOPE_REQUEST_MANTLE));
    }
}

static const row rows[] = {
    {"Start", start_and_stop, 29, 4, 200, 0, 0, 0, 0},
    {"Run", start_and_stop, 78, 5, 200, 0, 0, 0, 0},
    {"Stop", start_and_stop, 122, 7, 200, 0, 0, 0, 0},
    {"Turn in place", look_behind, 52, 11, 200, 0, 0, 0, 0},
    {"Stairs", walk_on, 42, 8, 290, 5, 130, 30, 17},
    {"Mantle", climb, 29, 9, 300, 1, 36, 0, 105},
};

static lope_box block_of(const row *shown, int index)
{
    const double start = index == 0 ? -2000 : shown->first_step + (index - 1) * shown->tread;
    return (lope_box){{start, -500, -20}, {2000, 500, index * shown->rise}};
}

static take set_up(const row *shown)
{
    take shot;
    check(lope_scene_create(NULL, &shot.scene));
    for (int i = 0; i <= shown->step_count; i++) {
        const lope_box block = block_of(shown, i);
        check(lope_scene_add_box(shot.scene, NULL, &block));
    }
    lope_world_def world;
    check(lope_world_def_init(&world, sizeof world));
    world.collision = lope_scene_collision(shot.scene);
    check(lope_world_create(&world, &shot.world));

    check(lope_character_create(shot.world, NULL, &shot.character));
    check(lope_locomotion_create(shot.character, NULL, &shot.locomotion));
    check(figure_create(shot.character, shot.locomotion, &shot.figure));
    return shot;
}

static void draw_part(const figure *drawn, figure_part part, const char *colour)
{
    uint32_t count;
    const figure_line *lines = figure_lines(drawn, &count);
    printf("<path stroke='%s' d='", colour);
    for (uint32_t i = 0; i < count; i++) {
        if (lines[i].part == part) {
            printf("M%.1f %.1fL%.1f %.1f", lines[i].from.x, -lines[i].from.z, lines[i].to.x, -lines[i].to.z);
        }
    }
    printf("'/>");
}

static void draw_frame(const take *shot, const row *shown, int column, int top)
{
    const int floor_depth = 10;
    const int width = FRAME_WIDTH - 4;
    const double left = lope_character_position(shot->character).x - width / 2.0;
    printf("<svg x='%d' y='%d' width='%d' height='%d' viewBox='%.1f %d %d %d'>", column * FRAME_WIDTH + 2,
           top, width, shown->height, left, floor_depth - shown->height, width, shown->height);
    for (int i = 0; i <= shown->step_count; i++) {
        const lope_box block = block_of(shown, i);
        printf("<path fill='#d8d4cc' d='M%g %gH%gV%gH%gz'/>", block.min.x, -block.min.z, block.max.x,
               0 - block.max.z, block.min.x);
    }
    draw_part(shot->figure, FIGURE_LEFT, "#7fb0dd");
    draw_part(shot->figure, FIGURE_TRUNK, "#222");
    draw_part(shot->figure, FIGURE_RIGHT, "#1b4f8a");
    for (int side = 0; side < 2; side++) {
        const figure_foot foot = figure_foot_at(shot->figure, (lope_side)side);
        if (foot.is_locked) {
            printf("<circle cx='%.1f' cy='%.1f' r='3.5' fill='#d9480f'/>", foot.sole.x, 4 - foot.sole.z);
        }
    }
    printf("</svg>\n");
}

static void draw_row(const row *shown, int top)
{
    const take shot = set_up(shown);
    printf(
        "<text x='4' y='%d' fill='#222'>%s <tspan fill='#777' font-size='15'>every %.2f s</tspan></text>\n",
        top + LABEL_HEIGHT - 6, shown->title, shown->ticks_per_frame * TICK);
    for (int tick = 0, column = 0; column < FRAMES; tick++) {
        shown->direct(&shot, tick);
        check(lope_world_tick(shot.world, TICK));
        const lope_drawn drawn = lope_character_drawn(shot.character, 1);
        check(figure_update(shot.figure, TICK, 1, &drawn));
        if (tick == shown->first_tick + column * shown->ticks_per_frame) {
            draw_frame(&shot, shown, column++, top + LABEL_HEIGHT);
        }
    }
    figure_destroy(shot.figure);
    lope_world_destroy(shot.world);
    lope_scene_destroy(shot.scene);
}

int main(void)
{
    const size_t row_count = sizeof rows / sizeof *rows;
    int height = 0;
    for (size_t i = 0; i < row_count; i++) {
        height += LABEL_HEIGHT + rows[i].height;
    }
    printf(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='20' "
        "fill='none' stroke-width='2.5' stroke-linecap='round'>\n<rect width='100%%' height='100%%' "
        "fill='#fff'/>\n",
        FRAMES * FRAME_WIDTH, height);
    int top = 0;
    for (size_t i = 0; i < row_count; i++) {
        draw_row(&rows[i], top);
        top += LABEL_HEIGHT + rows[i].height;
    }
    printf("</svg>\n");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
