#include "game.h"

#include "crates.h"
#include "level.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USUAL_TICK_SECONDS (1.0 / 60)

void game_tell(game *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->notice.text, sizeof self->notice.text, format, arguments);
    va_end(arguments);
    self->notice.tick = sim_run_ticks(self->run);
}

static double mean_tick_seconds(const sim_scenario *scenario)
{
    double sum = 0;
    for (uint32_t i = 0; i < scenario->tick_time_count; i++) {
        sum += scenario->tick_times[i];
    }
    return sum > 0 ? sum / scenario->tick_time_count : USUAL_TICK_SECONDS;
}

static void follow_bodies(game *self)
{
    for (uint32_t i = 0; i < self->scenario->body_count; i++) {
        placing *body = &self->bodies[i];
        body->before = body->now;
        body->is_there = sim_run_body_pose(self->run, i, &body->now);
    }
    for (uint32_t i = 0; i < self->crate_count; i++) {
        self->crates[i] =
            (placing){self->crates[i].now, crates_pose(lope_character_world(self->hero), i), true};
    }
}

static bool start_run(game *self, sim_problem *problem)
{
    const bool is_course = !self->given->level && !self->given->has_crowd;
    const bool wants_crates = is_course && !self->given->lacks_crates;
    const sim_run_options live = {
        .backend = wants_crates ? crates_backend() : NULL, .is_live = true, .is_drawn = true};
    self->run = sim_run_create(self->scenario, &live, problem);
    if (!self->run) {
        return false;
    }
    self->hero = sim_run_character(self->run, 0);
    self->locomotion = sim_run_locomotion(self->run, 0);
    self->tick_seconds = mean_tick_seconds(self->scenario);
    self->crate_count = live.backend ? COURSE_CRATE_COUNT : 0;
    self->station_count = is_course ? COURSE_STATION_COUNT - !live.backend : 0;
    if (wants_crates && !live.backend) {
        game_tell(self, "No crates: they need Jolt, which this build lacks.");
    }
    return true;
}

game *game_create(const options *given, sim_problem *problem)
{
    game *self = sim_allocate(1, sizeof *self, problem);
    if (!self) {
        return NULL;
    }
    self->given = given;
    self->scenario = level_load(given, problem);
    self->bodies =
        self->scenario ? sim_allocate(self->scenario->body_count, sizeof *self->bodies, problem) : NULL;
    if (!self->bodies || !start_run(self, problem)) {
        game_destroy(self);
        return NULL;
    }
    /* Once for each of the two poses. */
    follow_bodies(self);
    follow_bodies(self);
    return self;
}

void game_destroy(game *self)
{
    if (self) {
        sim_run_destroy(self->run);
        sim_scenario_destroy(self->scenario);
        free(self->bodies);
        free(self);
    }
}

/* False for an event that would only crowd the others out. */
static bool describe(const lope_event *event, char *text, size_t capacity)
{
    const bool is_custom = event->type == LOPE_EVENT_CUSTOM;
    const bool is_locomotion = is_custom && event->sub_mode == LOPE_LOCOMOTION_EXTENSION;
    if (is_locomotion && event->code == LOPE_LOCOMOTION_DENIED) {
        snprintf(text, capacity, "no %s: %s", lope_request_name((lope_request)event->old_mode),
                 lope_denial_name((lope_denial)event->mode));
    } else if (is_custom && event->sub_mode == LOPE_TRAVERSAL_EXTENSION &&
               event->code != LOPE_TRAVERSAL_ENDED) {
        const char *move = lope_traversal_move_name((lope_traversal_move)event->old_mode);
        if (event->code == LOPE_TRAVERSAL_DENIED) {
            snprintf(text, capacity, "no %s: %s", move, lope_denial_name((lope_denial)event->mode));
        } else {
            snprintf(text, capacity, "%s", event->code == LOPE_TRAVERSAL_STARTED ? move : "climbing up");
        }
    } else if (event->type == LOPE_EVENT_MODE_CHANGED) {
        snprintf(text, capacity, "%s", game_mode_name((lope_mode)event->mode, event->sub_mode));
    } else if (is_custom || event->type == LOPE_EVENT_HIT || event->type == LOPE_EVENT_PUSHED) {
        return false;
    } else {
        snprintf(text, capacity, "%s", lope_event_name(event->type));
    }
    return true;
}

static void note_event(game *self, const lope_event *event)
{
    note latest = {.tick = sim_run_ticks(self->run) - 1};
    if (!describe(event, latest.text, sizeof latest.text)) {
        return;
    }
    memmove(self->events + 1, self->events, sizeof self->events - sizeof *self->events);
    self->events[0] = latest;
    if (self->given->prints_events) {
        printf("%u %s\n", latest.tick, latest.text);
        fflush(stdout);
    }
}

static void note_events(game *self)
{
    lope_floor floor = {0};
    lope_character_floor(self->hero, &floor);
    uint32_t met = floor.surface.flags;
    uint32_t count = 0;
    const lope_event *events = lope_character_events(self->hero, &count);
    for (uint32_t i = 0; i < count; i++) {
        note_event(self, &events[i]);
        met |= events[i].surface.flags;
    }
    if ((met & LOPE_SURFACE_DYNAMIC) && !self->first_crate_tick) {
        self->first_crate_tick = sim_run_ticks(self->run);
    }
}

bool game_tick(game *self, sim_problem *problem)
{
    const lope_pawn *pawn = lope_character_pawn(self->hero);
    self->old_view_yaw = lope_pawn_view_yaw(pawn);
    self->old_view_pitch = lope_pawn_view_pitch(pawn);
    self->line_count = 0;
    if (!sim_run_tick(self->run, problem)) {
        return false;
    }
    if (self->crate_count && crates_push(lope_character_world(self->hero)) != LOPE_OK) {
        return sim_fail(problem, SIM_FAILED, "the crates: %s", self->scenario->log->message);
    }
    follow_bodies(self);
    note_events(self);
    return true;
}

bool game_feed(game *self, json_t *entry)
{
    sim_problem refusal = {0};
    const bool is_fed = sim_run_feed(self->run, 0, entry, &refusal);
    if (!is_fed) {
        const char *cause = strrchr(refusal.message, ':');
        game_tell(self, "Refused: %s", cause ? cause + 2 : refusal.message);
    }
    return is_fed;
}

void game_feed_key(game *self, lope_key key, lope_vec3 value)
{
    sim_problem refusal = {0};
    if (!sim_run_feed_key(self->run, 0, key, value, &refusal)) {
        game_tell(self, "%s", refusal.message);
    }
}

void game_go_to(game *self, uint32_t place)
{
    if (place > 0 && place >= self->station_count) {
        return;
    }
    const sim_character *start = &self->scenario->characters[0];
    const lope_vec3 at = self->station_count ? course_stations[place].position : start->position;
    const double yaw = self->station_count ? course_stations[place].yaw : start->yaw;
    game_feed(self, json_pack("{s:[fff]}", "teleport", at.x, at.y, at.z));
    game_feed(self, json_pack("{s:[iii]}", "launch", 0, 0, 0));
    game_feed(self, json_pack("{s:f}", "control_yaw", yaw));
}

static void keep_line(void *user, lope_line_kind kind, lope_vec3 from, lope_vec3 to)
{
    game *self = user;
    if (self->line_count < GAME_MOST_LINES) {
        self->lines[self->line_count++] = (debug_line){kind, from, to};
    }
}

void game_show_lines(game *self, bool shows_lines)
{
    self->shows_lines = shows_lines;
    lope_character_set_debug_draw(self->hero, shows_lines ? keep_line : NULL, self);
}

const char *game_mode_name(lope_mode mode, uint8_t sub_mode)
{
    if (mode != LOPE_MODE_CUSTOM) {
        return lope_mode_name(mode);
    }
    return sub_mode == LOPE_LOCOMOTION_EXTENSION ? "mantle_or_ragdoll" : "traversal";
}

bool game_save(game *self, const char *path, sim_problem *problem)
{
    char numbered[32];
    for (uint32_t i = 1; !path; i++) {
        snprintf(numbered, sizeof numbered, "recording-%u.json", i);
        path = access(numbered, F_OK) == 0 ? NULL : numbered;
    }
    if (!sim_run_save(self->run, path, problem)) {
        game_tell(self, "Not saved: %s", problem->message);
        return false;
    }
    game_tell(self, "Saved %u ticks in %s", sim_run_ticks(self->run), path);
    printf("Saved %u ticks in %s, with the state_hash %016" PRIx64 "\n", sim_run_ticks(self->run), path,
           sim_run_totals(self->run).state_hash);
    if (self->first_crate_tick) {
        printf("It has no crates, so its replay differs from about tick %u on.\n",
               self->first_crate_tick - 1);
    }
    fflush(stdout);
    return true;
}
