/* Which player has which device, and SDL's numbers as lope's keys. */
#include "sdl_version.h"

#include <string.h>

#define MAX_PLAYERS 16
#define FULL_AXIS 32767.0
/* SDL's axes are the left stick's x and y, the right stick's, and then the two triggers. */
#define STICK_AXES 4
#define TRIGGER_AXES 2
/* An input queues no more taps than this. */
#define MAX_WHEEL_TAPS 8

typedef struct sdl_player {
    lope_input *input;
    bool has_keyboard;
    bool has_lost_gamepad; /* It dropped out, and no other has come since. */
    gamepad_identity lost;
} sdl_player;

typedef struct sdl_gamepad {
    int64_t id;
    gamepad_identity identity;
    lope_input *owner;
    double sticks[STICK_AXES]; /* SDL reports half a stick at a time. */
} sdl_gamepad;

struct lope_sdl {
    lope_host host;
    sdl_player players[MAX_PLAYERS];
    sdl_gamepad gamepads[MAX_GAMEPADS];
    uint32_t player_count, gamepad_count;
    double wheel_remainder; /* A touchpad scrolls by parts of a notch. */
};

static sdl_gamepad *find_gamepad(lope_sdl *sdl, int64_t id)
{
    for (uint32_t i = 0; i < sdl->gamepad_count; i++) {
        if (sdl->gamepads[i].id == id) {
            return &sdl->gamepads[i];
        }
    }
    return NULL;
}

/* With NULL for `input`, the first free one. */
static int64_t gamepad_owned_by(const lope_sdl *sdl, const lope_input *input)
{
    for (uint32_t i = 0; i < sdl->gamepad_count; i++) {
        if (sdl->gamepads[i].owner == input) {
            return sdl->gamepads[i].id;
        }
    }
    return LOPE_SDL_NO_GAMEPAD;
}

static lope_key key_of_pad_button(uint32_t button)
{
    const uint32_t shared = LOPE_KEY_PAD_TOUCHPAD - LOPE_KEY_PAD_SOUTH + 1;
    if (button < shared) {
        return LOPE_KEY_PAD_SOUTH + button;
    }
    return button - shared <= LOPE_KEY_PAD_MISC_6 - LOPE_KEY_PAD_MISC_2
               ? LOPE_KEY_PAD_MISC_2 + button - shared
               : LOPE_KEY_NONE;
}

static void feed_gamepad(sdl_gamepad *gamepad, const device_event *event)
{
    if (!gamepad) {
        return;
    }
    const double share = event->x < -FULL_AXIS ? -1 : event->x / FULL_AXIS;
    lope_key key = LOPE_KEY_NONE;
    lope_vec3 value = {0};
    if (event->kind == DEVICE_EVENT_PAD_BUTTON) {
        key = key_of_pad_button(event->code);
        value.x = event->x;
    } else if (event->code < STICK_AXES) {
        const size_t stick = event->code / 2;
        gamepad->sticks[event->code] = share;
        key = LOPE_KEY_PAD_LEFT_STICK + (lope_key)stick;
        value = (lope_vec3){gamepad->sticks[2 * stick], 0 - gamepad->sticks[2 * stick + 1], 0};
    } else if (event->code < STICK_AXES + TRIGGER_AXES) {
        key = LOPE_KEY_PAD_LEFT_TRIGGER + event->code - STICK_AXES;
        value.x = share;
    }
    if (key != LOPE_KEY_NONE && gamepad->owner) {
        lope_input_axis(gamepad->owner, key, value);
    }
}

/* SDL sends only changes, so an input that has let go of everything must be told what is still held. */
static void feed_held_axes(sdl_gamepad *gamepad)
{
    for (uint32_t axis = 0; axis < STICK_AXES + TRIGGER_AXES; axis++) {
        feed_gamepad(gamepad, &(device_event){.kind = DEVICE_EVENT_PAD_AXIS,
                                              .code = axis,
                                              .x = lope_sdl_read_axis(gamepad->id, axis)});
    }
}

static void hand_over(sdl_gamepad *gamepad, lope_input *owner)
{
    if (!gamepad || gamepad->owner == owner) {
        return;
    }
    if (gamepad->owner) {
        lope_input_set_connected(gamepad->owner, LOPE_DEVICE_GAMEPAD, false);
    }
    gamepad->owner = owner;
    if (owner) {
        lope_input_set_connected(owner, LOPE_DEVICE_GAMEPAD, true);
        feed_held_axes(gamepad);
    }
}

/* The player who lost this very gamepad, or else the first who lost any, or else the first without one. */
static void hand_to_best_claim(lope_sdl *sdl, sdl_gamepad *gamepad)
{
    sdl_player *best = NULL;
    int best_claim = 0;
    for (sdl_player *player = sdl->players; player < sdl->players + sdl->player_count; player++) {
        const bool is_its_own =
            player->has_lost_gamepad && memcmp(&player->lost, &gamepad->identity, sizeof player->lost) == 0;
        const int claim = gamepad_owned_by(sdl, player->input) == LOPE_SDL_NO_GAMEPAD
                              ? 1 + player->has_lost_gamepad + is_its_own
                              : 0;
        best = claim > best_claim ? player : best;
        best_claim = claim > best_claim ? claim : best_claim;
    }
    if (best) {
        best->has_lost_gamepad = false;
        hand_over(gamepad, best->input);
    }
}

static void open_new_gamepads(lope_sdl *sdl)
{
    int64_t ids[MAX_GAMEPADS];
    const uint32_t count = lope_sdl_list_gamepads(ids);
    for (uint32_t i = 0; i < count && sdl->gamepad_count < MAX_GAMEPADS; i++) {
        if (!find_gamepad(sdl, ids[i]) && lope_sdl_open_gamepad(ids[i])) {
            sdl_gamepad *gamepad = &sdl->gamepads[sdl->gamepad_count++];
            *gamepad = (sdl_gamepad){.id = ids[i], .identity = lope_sdl_identify_gamepad(ids[i])};
            hand_to_best_claim(sdl, gamepad);
        }
    }
}

static void forget_gamepad(lope_sdl *sdl, sdl_gamepad *gamepad)
{
    for (uint32_t i = 0; gamepad && i < sdl->player_count; i++) {
        if (sdl->players[i].input == gamepad->owner) {
            sdl->players[i].has_lost_gamepad = true;
            sdl->players[i].lost = gamepad->identity;
        }
    }
    if (gamepad) {
        hand_over(gamepad, NULL);
        lope_sdl_close_gamepad(gamepad->id);
        memmove(gamepad, gamepad + 1,
                (size_t)(sdl->gamepads + --sdl->gamepad_count - gamepad) * sizeof *gamepad);
    }
}

lope_result lope_sdl_create(const lope_host *host, lope_sdl **sdl)
{
    if (!sdl) {
        return lope_host_report(host, LOPE_ERROR_ARGUMENT, "sdl is NULL");
    }
    if (host && !host->allocate != !host->release) {
        return lope_host_report(host, LOPE_ERROR_ARGUMENT, "host: set both allocate and release, or neither");
    }
    lope_sdl *made = lope_host_allocate(host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->host = host ? *host : (lope_host){0};
    open_new_gamepads(made);
    *sdl = made;
    return LOPE_OK;
}

void lope_sdl_destroy(lope_sdl *sdl)
{
    if (!sdl) {
        return;
    }
    for (uint32_t i = 0; i < sdl->gamepad_count; i++) {
        lope_sdl_close_gamepad(sdl->gamepads[i].id);
    }
    const lope_host host = sdl->host;
    lope_host_release(&host, sdl);
}

static uint32_t player_index(const lope_sdl *sdl, const lope_input *input)
{
    uint32_t index = 0;
    while (index < sdl->player_count && sdl->players[index].input != input) {
        index++;
    }
    return index;
}

static lope_result refuse_null(const lope_sdl *sdl, const char *message)
{
    return lope_host_report(sdl ? &sdl->host : NULL, LOPE_ERROR_ARGUMENT, sdl ? message : "sdl is NULL");
}

static lope_result refuse_stranger(const lope_sdl *sdl)
{
    return lope_host_report(&sdl->host, LOPE_ERROR_NOT_FOUND, "input was not added as a player");
}

lope_result lope_sdl_add_player(lope_sdl *sdl, lope_input *input, bool keyboard_and_mouse)
{
    if (!sdl || !input) {
        return refuse_null(sdl, "input is NULL");
    }
    if (player_index(sdl, input) < sdl->player_count) {
        return lope_host_report(&sdl->host, LOPE_ERROR_EXISTS, "input is a player already");
    }
    if (sdl->player_count == MAX_PLAYERS) {
        return lope_host_report(&sdl->host, LOPE_ERROR_FULL, "there are 16 players already");
    }
    sdl->players[sdl->player_count++] = (sdl_player){.input = input, .has_keyboard = keyboard_and_mouse};
    hand_over(find_gamepad(sdl, gamepad_owned_by(sdl, NULL)), input);
    return LOPE_OK;
}

lope_result lope_sdl_assign_gamepad(lope_sdl *sdl, lope_input *input, int64_t gamepad)
{
    if (!sdl || !input) {
        return refuse_null(sdl, "input is NULL");
    }
    if (player_index(sdl, input) == sdl->player_count) {
        return refuse_stranger(sdl);
    }
    sdl_gamepad *wanted = find_gamepad(sdl, gamepad);
    if (!wanted && gamepad != LOPE_SDL_NO_GAMEPAD) {
        return lope_host_report(&sdl->host, LOPE_ERROR_NOT_FOUND, "gamepad is not plugged in");
    }
    sdl->players[player_index(sdl, input)].has_lost_gamepad = false;
    sdl_gamepad *owned = find_gamepad(sdl, gamepad_owned_by(sdl, input));
    if (owned != wanted) {
        hand_over(owned, NULL);
        hand_over(wanted, input);
    }
    return LOPE_OK;
}

lope_result lope_sdl_remove_player(lope_sdl *sdl, lope_input *input)
{
    const lope_result result = lope_sdl_assign_gamepad(sdl, input, LOPE_SDL_NO_GAMEPAD);
    if (!sdl || result != LOPE_OK) {
        return result;
    }
    const uint32_t index = player_index(sdl, input);
    memmove(sdl->players + index, sdl->players + index + 1,
            (--sdl->player_count - index) * sizeof *sdl->players);
    lope_input_set_connected(input, LOPE_DEVICE_GAMEPAD, true);
    return lope_input_lose_focus(input);
}

int64_t lope_sdl_gamepad(const lope_sdl *sdl, const lope_input *input)
{
    return sdl && input ? gamepad_owned_by(sdl, input) : LOPE_SDL_NO_GAMEPAD;
}

static bool is_keyboard_key(uint32_t scancode)
{
    const lope_key_info *info = lope_assets_key_info(NULL, scancode);
    return info && info->device == LOPE_DEVICE_KEYBOARD;
}

static void feed_keyboard_players(const lope_sdl *sdl, lope_key key, double x, double y)
{
    for (uint32_t i = 0; i < sdl->player_count; i++) {
        if (sdl->players[i].has_keyboard) {
            lope_input_axis(sdl->players[i].input, key, (lope_vec3){x, y, 0});
        }
    }
}

static void feed_wheel(lope_sdl *sdl, double notches)
{
    feed_keyboard_players(sdl, LOPE_KEY_MOUSE_WHEEL, notches, 0);
    const double direction = notches > 0 ? 1 : -1;
    const lope_key key = notches > 0 ? LOPE_KEY_MOUSE_WHEEL_UP : LOPE_KEY_MOUSE_WHEEL_DOWN;
    double turned = direction * (sdl->wheel_remainder + notches);
    for (int taps = 0; turned >= 1 && taps < MAX_WHEEL_TAPS; taps++) {
        feed_keyboard_players(sdl, key, 1, 0);
        feed_keyboard_players(sdl, key, 0, 0);
        turned--;
    }
    sdl->wheel_remainder = turned < 1 ? direction * turned : 0;
}

static void handle_device_event(lope_sdl *sdl, const device_event *event)
{
    switch (event->kind) {
    case DEVICE_EVENT_KEY:
        if (is_keyboard_key(event->code)) {
            feed_keyboard_players(sdl, event->code, event->x, 0);
        }
        break;
    case DEVICE_EVENT_MOUSE_BUTTON:
        if (event->code - 1 <= LOPE_KEY_MOUSE_FORWARD - LOPE_KEY_MOUSE_LEFT) {
            feed_keyboard_players(sdl, LOPE_KEY_MOUSE_LEFT + event->code - 1, event->x, 0);
        }
        break;
    case DEVICE_EVENT_MOUSE_MOTION:
        feed_keyboard_players(sdl, LOPE_KEY_MOUSE_DELTA, event->x, 0 - event->y);
        break;
    case DEVICE_EVENT_WHEEL:
        feed_wheel(sdl, event->y);
        break;
    case DEVICE_EVENT_PAD_BUTTON:
    case DEVICE_EVENT_PAD_AXIS:
        feed_gamepad(find_gamepad(sdl, event->gamepad), event);
        break;
    case DEVICE_EVENT_PAD_ADDED:
        open_new_gamepads(sdl);
        break;
    case DEVICE_EVENT_PAD_REMOVED:
        forget_gamepad(sdl, find_gamepad(sdl, event->gamepad));
        break;
    case DEVICE_EVENT_FOCUS_GAINED:
        for (uint32_t i = 0; i < sdl->gamepad_count; i++) {
            feed_held_axes(&sdl->gamepads[i]);
        }
        break;
    case DEVICE_EVENT_FOCUS_LOST:
        for (uint32_t i = 0; i < sdl->player_count; i++) {
            lope_input_lose_focus(sdl->players[i].input);
        }
        break;
    default:
        break;
    }
}

lope_result lope_sdl_handle_event(lope_sdl *sdl, const union SDL_Event *event)
{
    if (!sdl || !event) {
        return refuse_null(sdl, "event is NULL");
    }
    const device_event translated = lope_sdl_translate(event);
    handle_device_event(sdl, &translated);
    return LOPE_OK;
}

/* Only the keys that type something move with the layout. */
const char *lope_sdl_key_label(lope_key key)
{
    const lope_key_info *info = lope_assets_key_info(NULL, key);
    const bool types = (key >= LOPE_KEY_A && key <= LOPE_KEY_0) ||
                       (key >= LOPE_KEY_MINUS && key <= LOPE_KEY_SLASH) || key == LOPE_KEY_NON_US_BACKSLASH;
    const char *printed = types ? lope_sdl_layout_name(key) : "";
    if (printed && *printed) {
        return printed;
    }
    return info ? info->display_name : NULL;
}
