#include "controls.h"

#include "tuner.h"

#include "lope/json.h"
#include "sim/vectors.h"

#include <SDL.h>
#include <math.h>

#define ZOOM_PER_NOTCH 0.88
#define LEAST_ZOOM 0.25
#define MOST_ZOOM 8.0
#define ROPE_PITCH 60.0
#define ROPE_METRES 7.0

/* The hero's input makes a stick's directions for itself. */
static void pass_key_on(void *user, lope_key key, lope_vec3 value)
{
    controls *self = user;
    const bool is_direction = key >= LOPE_KEY_PAD_LEFT_STICK_UP && key <= LOPE_KEY_PAD_RIGHT_STICK_RIGHT;
    const bool is_for_hero = !self->keys.is_open && !remapper_has_taken(&self->keys, key) &&
                             (key != LOPE_KEY_MOUSE_DELTA || self->holds_mouse);
    if (!is_direction && (is_for_hero || (key != LOPE_KEY_MOUSE_DELTA && sim_length(value) == 0))) {
        game_feed_key(self->played, key, value);
    }
}

static lope_result create_input(controls *self, const lope_host *host)
{
    lope_assets_def def;
    lope_assets_def_init(&def, sizeof def);
    def.host = *host;
    lope_assets *assets = NULL;
    lope_result result = lope_assets_create(&def, &assets);
    result = result ? result : lope_json_load_assets(assets, PLAYGROUND_FOLDER "/controls.json");
    result = result ? result : lope_input_create(assets, &self->input);
    lope_assets_destroy(assets);
    result = result ? result : lope_input_add_context(self->input, "playing", 0);
    return result ? result : lope_input_rebuild(self->input, 0);
}

bool controls_init(controls *self, game *played, const char *profile, sim_problem *problem)
{
    *self = (controls){.played = played,
                       .gait = LOPE_GAIT_RUNNING,
                       .setting_row = tuner_find("jump_velocity"),
                       .zoom = 1,
                       .shows_help = true,
                       .holds_mouse = true};
    const lope_host *host = &played->scenario->host;
    lope_listener *listener = NULL;
    lope_result result = create_input(self, host);
    result = result ? result : lope_listener_create(self->input, &listener);
    result = result ? result : lope_listener_bind_key(listener, LOPE_KEY_ANY, pass_key_on, self);
    result = result ? result : lope_sdl_create(host, &self->devices);
    result = result ? result : lope_sdl_add_player(self->devices, self->input, true);
    if (result == LOPE_OK) {
        remapper_init(&self->keys, self->input, played, profile);
    }
    return result == LOPE_OK || sim_fail(problem, SIM_FAILED, "%s", played->scenario->log->message);
}

void controls_release(controls *self)
{
    lope_sdl_destroy(self->devices);
    lope_input_destroy(self->input);
    *self = (controls){0};
}

void controls_poll(controls *self)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        self->wants_to_quit |= event.type == SDL_QUIT;
        lope_sdl_handle_event(self->devices, &event);
    }
}

static double value_of(const controls *self, const char *action)
{
    return lope_input_value(self->input, action).x;
}

static bool has_started(const controls *self, const char *action)
{
    return lope_input_events(self->input, action) & LOPE_ON_STARTED;
}

static void request(controls *self, lope_request wanted)
{
    game_feed(self->played, json_pack("{s:s}", "action", lope_request_name(wanted)));
}

static void choose_gait(controls *self)
{
    self->walks ^= has_started(self, "walk");
    const lope_gait usual = self->walks ? LOPE_GAIT_WALKING : LOPE_GAIT_RUNNING;
    const lope_gait gait = value_of(self, "sprint") != 0 ? LOPE_GAIT_SPRINTING : usual;
    if (gait != self->gait) {
        self->gait = gait;
        game_feed(self->played, json_pack("{s:s}", "gait", lope_gait_name(gait)));
    }
}

static void choose_rotation_mode(controls *self)
{
    self->strafes ^= has_started(self, "strafe");
    const lope_rotation_mode usual =
        self->strafes ? LOPE_ROTATION_LOOKING_DIRECTION : LOPE_ROTATION_VELOCITY_DIRECTION;
    const lope_rotation_mode mode = value_of(self, "aim") != 0 ? LOPE_ROTATION_AIMING : usual;
    if (mode != self->rotation_mode) {
        self->rotation_mode = mode;
        game_feed(self->played, json_pack("{s:s}", "rotation_mode", lope_rotation_mode_name(mode)));
    }
}

/* The rope goes to a point in the air ahead. */
static void steer_traversal(controls *self, const lope_traversal *moves)
{
    const lope_character *hero = self->played->hero;
    const lope_space *space = lope_character_space(hero);
    if (has_started(self, "rope") && lope_traversal_get_status(moves).move == LOPE_TRAVERSAL_ROPE) {
        game_feed(self->played, json_pack("{s:n}", "grapple"));
    } else if (has_started(self, "rope")) {
        const lope_vec3 way = lope_space_direction(space, lope_character_yaw(hero), ROPE_PITCH);
        const lope_vec3 at =
            sim_along(lope_character_position(hero), way, ROPE_METRES * space->units_per_metre);
        game_feed(self->played, json_pack("{s:[fff]}", "grapple", at.x, at.y, at.z));
    }
    if (has_started(self, "drop")) {
        game_feed(self->played, json_pack("{s:b}", "drop_through", true));
    }
}

static void steer_locomotion(controls *self)
{
    const lope_traversal *moves = sim_run_traversal(self->played->run, 0);
    const bool vaults =
        has_started(self, "mantle") && moves &&
        lope_traversal_check(moves, LOPE_TRAVERSAL_VAULT, (lope_vec3){0, 0, 0}) == LOPE_DENIAL_NONE;
    if (vaults) {
        game_feed(self->played, json_pack("{s:b}", "vault", true));
    }
    if (moves) {
        steer_traversal(self, moves);
    }
    choose_gait(self);
    choose_rotation_mode(self);
    for (lope_request wanted = LOPE_REQUEST_MANTLE; wanted <= LOPE_REQUEST_SLIDE; wanted++) {
        if (has_started(self, lope_request_name(wanted)) && !vaults) {
            request(self, wanted);
        }
    }
    if (has_started(self, "ragdoll")) {
        const bool is_down =
            lope_locomotion_check(self->played->locomotion, LOPE_REQUEST_GET_UP) == LOPE_DENIAL_NONE;
        request(self, is_down ? LOPE_REQUEST_GET_UP : LOPE_REQUEST_RAGDOLL);
    }
}

static void travel(controls *self)
{
    game *played = self->played;
    if (has_started(self, "fly")) {
        const bool flies = lope_character_mode(played->hero) == LOPE_MODE_FLYING;
        game_feed(played, json_pack("{s:s}", "mode", flies ? "falling" : "flying"));
    }
    if (has_started(self, "station")) {
        self->station = (uint32_t)value_of(self, "station") - 1;
        game_go_to(played, self->station);
    } else if (has_started(self, "next_station")) {
        self->station = self->station + 1 < played->station_count ? self->station + 1 : 0;
        game_go_to(played, self->station);
    }
}

/* The menus' context lies above the other, and so takes the direction pad while one is open. */
static void open_and_close_menus(controls *self)
{
    if (!has_started(self, "settings") && !has_started(self, "keys")) {
        return;
    }
    const bool was_open = self->shows_settings || self->keys.is_open;
    self->keys.is_open ^= has_started(self, "keys");
    self->shows_settings = has_started(self, "settings") && !self->shows_settings;
    if (!was_open) {
        lope_input_add_context(self->input, "menu", 1);
    } else if (!self->shows_settings && !self->keys.is_open) {
        lope_input_remove_context(self->input, "menu");
    }
    lope_input_set_paused(self->input, self->keys.is_open);
    lope_input_rebuild(self->input, 0);
}

static void tune(controls *self)
{
    const double count = tuner_row_count();
    self->setting_row = (uint32_t)fmod(self->setting_row + count + value_of(self, "choose"), count);
    if (value_of(self, "change") != 0) {
        tuner_nudge(self->played, tuner_row_at(self->setting_row), value_of(self, "change") > 0);
    }
    if (has_started(self, "reset")) {
        tuner_reset(self->played, tuner_row_at(self->setting_row));
    }
}

static void work_the_window(controls *self)
{
    self->zoom = fmin(fmax(self->zoom * pow(ZOOM_PER_NOTCH, value_of(self, "zoom")), LEAST_ZOOM), MOST_ZOOM);
    self->shows_help ^= has_started(self, "help");
    self->holds_mouse =
        (self->holds_mouse || has_started(self, "take_mouse")) && !has_started(self, "free_mouse");
    self->wants_to_quit |= has_started(self, "quit");
    self->wants_to_save |= has_started(self, "save");
    if (has_started(self, "lines")) {
        game_show_lines(self->played, !self->played->shows_lines);
    }
}

void controls_tick(controls *self)
{
    lope_input_tick(self->input, self->played->tick_seconds);
    if (self->played->locomotion) {
        steer_locomotion(self);
    }
    travel(self);
    if (self->keys.is_open) {
        remapper_tick(&self->keys);
    } else {
        tune(self);
    }
    open_and_close_menus(self);
    work_the_window(self);
}
