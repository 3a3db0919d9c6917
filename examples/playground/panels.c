#include "panels.h"

#include "tuner.h"

#include "sim/vectors.h"

#include <stdio.h>
#include <string.h>

#define PANEL_OPACITY 0.78
#define NOTICE_SECONDS 6.0
#define FRESH_SECONDS 1.0 /* For which an event stands out. */

enum {
    MARGIN = 2, /* Columns from the screen's edge; half as many rows. */
    LEFT_WIDTH = 29,
    SETTINGS_WIDTH = 43,
    SETTING_ROWS = 13,
    HELP_WIDTH = 29,
    NAME_WIDTH = 10,
    KEY_WIDTH = 21,
    STEERING_ACTIONS = 6,
    MOST_ACTIONS = 10,
};

static const colour PANEL = 0x161b22, CHOSEN = 0x2f5f9f;
static const colour PLAIN = 0xe9edf2, FAINT = 0x97a1ad, LIT = 0x7ee2a0, MARKED = 0xffc861;

/* Where the next line of a panel goes. */
typedef struct pen {
    const text *page;
    double column, row, width;
} pen;

static pen open_panel(const text *page, double column, double row, double width, double rows)
{
    text_fill(page, column - 1, row - 0.4, width + 2, rows + 0.8, PANEL, PANEL_OPACITY);
    return (pen){page, column, row, width};
}

static pen open_panel_below(pen above, double rows)
{
    return open_panel(above.page, above.column, above.row + 1.2, above.width, rows);
}

static void write_pair(pen *at, colour name_shade, const char *name, colour value_shade, const char *value)
{
    text_print(at->page, at->column, at->row, name_shade, "%.*s", (int)at->width, name);
    text_print(at->page, at->column + at->width - (double)strlen(value), at->row, value_shade, "%s", value);
    at->row++;
}

static double age_of(const game *played, const note *told)
{
    return (sim_run_ticks(played->run) - told->tick) * played->tick_seconds;
}

static const char *doing(const game *played)
{
    static const char *const actions[] = {NULL, "low mantle", "high mantle", "rolling", "getting up"};
    const lope_outputs *out = played->locomotion ? lope_locomotion_outputs(played->locomotion) : NULL;
    if (out && out->states.movement_state == LOPE_MOVEMENT_RAGDOLL) {
        return "ragdoll";
    }
    if (out && out->states.movement_action != LOPE_DOING_NOTHING) {
        return actions[out->states.movement_action];
    }
    return game_mode_name(lope_character_mode(played->hero), lope_character_sub_mode(played->hero));
}

static pen draw_state(const text *page, const game *played)
{
    const lope_character *hero = played->hero;
    const double metre = played->scenario->space.units_per_metre;
    const lope_vec3 up = lope_character_space(hero)->up;
    pen at = open_panel(page, MARGIN, MARGIN / 2.0, LEFT_WIDTH, played->locomotion ? 6 : 4);
    char value[64];
    snprintf(value, sizeof value, "%s%s", doing(played), lope_character_is_crouched(hero) ? ", low" : "");
    write_pair(&at, FAINT, "mode", PLAIN, value);
    if (played->locomotion) {
        const lope_locomotion_states *states = &lope_locomotion_outputs(played->locomotion)->states;
        write_pair(&at, FAINT, "gait", PLAIN, lope_gait_name(states->gait));
        write_pair(&at, FAINT, "facing", PLAIN, lope_rotation_mode_name(states->rotation_mode));
    }
    snprintf(value, sizeof value, "%.2f m/s", sim_level_length(lope_character_velocity(hero), up) / metre);
    write_pair(&at, FAINT, "speed", PLAIN, value);
    lope_floor floor;
    snprintf(value, sizeof value, "none");
    if (lope_character_floor(hero, &floor)) {
        snprintf(value, sizeof value, "%.0f degrees",
                 lope_arctangent(sim_level_length(floor.normal, up), sim_dot(floor.normal, up)));
    }
    write_pair(&at, FAINT, "floor", PLAIN, value);
    write_pair(&at, FAINT, "step refused", PLAIN, lope_refusal_name(lope_character_step_refusal(hero)));
    return at;
}

static void write_action(pen *at, const lope_input *input, const lope_action_def *action)
{
    static const char *const states[] = {"none", "ongoing", "triggered"};
    lope_action_status status;
    lope_input_status(input, action->name, &status, sizeof status);
    const colour shades[] = {FAINT, MARKED, LIT};
    if (action->value_type != LOPE_VALUE_BOOL && status.state != LOPE_ACTION_NONE) {
        text_print(at->page, at->column + 7, at->row, PLAIN, "%5.1f %5.1f", status.value.x, status.value.y);
    }
    write_pair(at, shades[status.state], action->name, shades[status.state], states[status.state]);
}

/* The hero's own, and those at the top of controls.json, which steer the locomotion layer. */
static pen draw_actions(pen above, const controls *hands)
{
    const game *played = hands->played;
    const lope_content own = lope_assets_content(played->scenario->assets);
    const lope_content others = lope_assets_content(lope_input_assets(hands->input));
    const uint32_t own_count = SDL_min(own.action_count, MOST_ACTIONS);
    const uint32_t count =
        played->locomotion ? SDL_min(own_count + STEERING_ACTIONS, MOST_ACTIONS) : own_count;
    pen at = open_panel_below(above, count);
    for (uint32_t i = 0; i < own_count; i++) {
        write_action(&at, sim_run_input(played->run, 0), &own.actions[i]);
    }
    for (uint32_t i = 0; i < count - own_count && i < others.action_count; i++) {
        write_action(&at, hands->input, &others.actions[i]);
    }
    return at;
}

static void draw_events(pen above, const game *played)
{
    uint32_t count = 0;
    while (count < GAME_NOTES && played->events[count].text[0]) {
        count++;
    }
    pen at = count ? open_panel_below(above, count) : above;
    for (const note *event = played->events; event < played->events + count; event++) {
        char tick[32];
        snprintf(tick, sizeof tick, "%u", event->tick);
        write_pair(&at, age_of(played, event) < FRESH_SECONDS ? MARKED : FAINT, event->text, FAINT, tick);
    }
}

static void draw_settings(const text *page, const controls *hands)
{
    const uint32_t top = SDL_min(hands->setting_row - SDL_min(hands->setting_row, SETTING_ROWS / 2),
                                 tuner_row_count() - SETTING_ROWS);
    pen at = open_panel(page, page->columns - MARGIN - SETTINGS_WIDTH, MARGIN / 2.0, SETTINGS_WIDTH,
                        SETTING_ROWS + 2.5);
    for (uint32_t row = top; row < top + SETTING_ROWS; row++) {
        const tuner_view view = tuner_describe(hands->played, tuner_row_at(row));

        if (row == hands->setting_row) {
            text_fill(page, at.column - 1, at.row, at.width + 2, 1, CHOSEN, 1);
        }
        write_pair(&at, PLAIN, view.name, view.is_changed ? MARKED : PLAIN, view.value);
    }
    at.row += 0.5;
    write_pair(&at, FAINT, "Arrows choose and change; Backspace resets", FAINT, "");
    write_pair(&at, FAINT, "Tab closes", FAINT, "");
}

static void draw_keys(const text *page, const remapper *keys)
{
    const double width = NAME_WIDTH + REMAPPER_COLUMNS * KEY_WIDTH;
    pen at = open_panel(page, page->columns - MARGIN - width, MARGIN / 2.0, width, keys->row_count + 4.0);
    text_print(page, at.column + NAME_WIDTH, at.row, FAINT, "%-*sGamepad", KEY_WIDTH, "Keyboard and mouse");
    at.row += 1.5;
    for (uint32_t row = 0; row < keys->row_count; row++) {
        for (uint32_t column = 0; column < REMAPPER_COLUMNS; column++) {
            const double left = at.column + NAME_WIDTH + column * KEY_WIDTH;
            const bool is_chosen = row == keys->row && column == keys->column;
            const lope_key key = remapper_key(keys, row, column);
            const char *label = key == LOPE_KEY_NONE ? "-" : lope_sdl_key_label(key);
            if (is_chosen) {
                text_fill(page, left - 1, at.row, KEY_WIDTH, 1, CHOSEN, 1);
            }
            text_print(page, left, at.row, remapper_has_taken(keys, key) ? MARKED : PLAIN, "%.*s",
                       KEY_WIDTH - 1, is_chosen && keys->is_waiting ? "Press or push..." : label);
        }
        write_pair(&at, PLAIN, keys->rows[row], PLAIN, "");
    }
    at.row += 0.5;
    write_pair(&at, FAINT, "Arrows choose; Enter binds; Backspace resets", FAINT, "");
    write_pair(&at, FAINT, keys->is_waiting ? "Escape cancels" : "F3 closes", FAINT, "");
}

/* The first key of an action on the device in use, by the user's own layout. */
static const char *key_for(const controls *hands, const char *action)
{
    const lope_input *hero = sim_run_input(hands->played->run, 0);
    const lope_input *input =
        strcmp(action, "jump") == 0 || strcmp(action, "crouch") == 0 ? hero : hands->input;
    lope_key key = LOPE_KEY_NONE;
    if (!lope_input_action_keys(input, action, lope_input_last_device(hands->input), &key, 1)) {
        lope_input_action_keys(input, action, LOPE_DEVICE_ANY, &key, 1);
    }
    return key == LOPE_KEY_NONE ? "" : lope_sdl_key_label(key);
}

static void draw_help(const text *page, const controls *hands)
{
    static const struct {
        const char *action, *label;
        bool needs_locomotion;
    } rows[] = {{"jump", "jump", false},
                {"crouch", "crouch", false},
                {"sprint", "sprint", true},
                {"walk", "walk", true},
                {"mantle", "mantle, vault", true},
                {"rope", "rope", true},
                {"drop", "drop through", true},
                {"roll", "roll", true},
                {"slide", "slide", true},
                {"ragdoll", "ragdoll", true},
                {"aim", "aim", true},
                {"strafe", "strafe", true},
                {"fly", "fly", false},
                {"next_station", "next station", false},
                {"settings", "settings", false},
                {"keys", "choose keys", false},
                {"lines", "debug lines", false},
                {"save", "save recording", false},
                {"free_mouse", "free the mouse", false},
                {"help", "hide this", false},
                {"quit", "quit", false}};
    size_t shown[SDL_arraysize(rows)];
    size_t count = 0;
    for (size_t i = 0; i < SDL_arraysize(rows); i++) {
        if (hands->played->locomotion || !rows[i].needs_locomotion) {
            shown[count++] = i;
        }
    }
    pen at =
        open_panel(page, page->columns - MARGIN - HELP_WIDTH, MARGIN / 2.0, HELP_WIDTH, (double)count + 1);
    const bool uses_pad = lope_input_last_device(hands->input) == LOPE_DEVICE_GAMEPAD;
    write_pair(&at, FAINT, "move, look", PLAIN, uses_pad ? "Sticks" : "WASD, mouse");
    for (size_t i = 0; i < count; i++) {
        write_pair(&at, FAINT, rows[shown[i]].label, PLAIN, key_for(hands, rows[shown[i]].action));
    }
}

static void write_label(const text *page, double column, double row, colour shade, const char *label)
{
    const double width = (double)strlen(label);
    text_fill(page, column - width / 2 - 0.6, row - 0.1, width + 1.2, 1.2, PANEL, PANEL_OPACITY);
    text_print(page, column - width / 2, row, shade, "%s", label);
}

static bool is_in_sight(const game *played, const camera *view, lope_vec3 toward)
{
    const lope_query query = lope_character_query(played->hero);
    lope_hit hit;
    return sim_dot(toward, view->ahead) > 0 &&
           !lope_collision_ray(lope_world_collision(lope_character_world(played->hero)), &query,
                               view->position, toward, &hit);
}

static void draw_signs(const text *page, const game *played, const camera *view, screen size)
{
    for (uint32_t i = 0; i < played->station_count; i++) {
        const lope_vec3 toward = sim_minus(course_stations[i].sign, view->position);
        if (is_in_sight(played, view, toward)) {
            const double pixels = size.height / (2 * CAMERA_SPREAD * sim_dot(toward, view->ahead));
            char label[64];
            snprintf(label, sizeof label, "%u %s", i + 1, course_stations[i].name);
            write_label(page, page->columns / 2 + pixels * sim_dot(toward, view->right) / page->column_pixels,
                        page->rows / 2 - pixels * sim_dot(toward, view->up) / page->row_pixels, PLAIN, label);
        }
    }
}

void panels_draw(text *page, const controls *hands, const camera *view, screen size)
{
    const game *played = hands->played;
    text_begin(page, size);
    draw_signs(page, played, view, size);
    draw_events(draw_actions(draw_state(page, played), hands), played);
    if (hands->keys.is_open) {
        draw_keys(page, &hands->keys);
    } else if (hands->shows_settings) {
        draw_settings(page, hands);
    } else if (hands->shows_help) {
        draw_help(page, hands);
    }
    if (played->notice.text[0] && age_of(played, &played->notice) < NOTICE_SECONDS) {
        write_label(page, page->columns / 2, page->rows - 2.5, MARKED, played->notice.text);
    }
    text_end();
}
