/* A level in play. All that steers it goes through game_feed, so that it is recorded. It needs no window. */
#ifndef PLAYGROUND_GAME_H
#define PLAYGROUND_GAME_H

#include "course.h"
#include "options.h"

#include "sim/run.h"

enum {
    GAME_MOST_LINES = 1024,
    GAME_NOTES = 6
};

typedef struct debug_line {
    lope_line_kind kind;
    lope_vec3 from, to;
} debug_line;

/* A few words for the player, and the tick that they are from. */
typedef struct note {
    char text[256];
    uint32_t tick;
} note;

/* A body or a crate after the last tick but one, and after the last. */
typedef struct placing {
    lope_pose before, now;
    bool is_there;
} placing;

/* Others read this, and change it through the functions below. */
typedef struct game {
    const options *given;
    sim_scenario *scenario;
    sim_run *run;
    lope_character *hero;
    lope_locomotion *locomotion; /* NULL for a plain capsule. */
    double tick_seconds;

    uint32_t station_count; /* Of course_stations; 0 in any other level. */
    uint32_t crate_count;
    uint32_t first_crate_tick; /* In which the hero first met a crate, counting from 1; or 0. */
    placing *bodies;
    placing crates[COURSE_CRATE_COUNT];
    double old_view_yaw, old_view_pitch; /* Before the last tick. */

    bool shows_lines;
    debug_line lines[GAME_MOST_LINES]; /* Of the last tick. */
    uint32_t line_count;
    note events[GAME_NOTES]; /* The latest first. */
    note notice;
} game;

/* The options must outlive it. NULL on a problem. */
game *game_create(const options *given, sim_problem *problem);
void game_destroy(game *self);
bool game_tick(game *self, sim_problem *problem);

/* Takes over a timeline entry, for the next tick. A refusal becomes the notice. */
bool game_feed(game *self, json_t *entry);
void game_feed_key(game *self, lope_key key, lope_vec3 value);
/* Teleports to one of the course's stations, counting from 0. In any other level, 0 is the start. */
void game_go_to(game *self, uint32_t place);

void game_show_lines(game *self, bool shows_lines);
void game_tell(game *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
const char *game_mode_name(lope_mode mode, uint8_t sub_mode);

/* Writes all that was played so far, and tells of it. With NULL it takes the first free recording-N.json. */
bool game_save(game *self, const char *path, sim_problem *problem);

#endif
