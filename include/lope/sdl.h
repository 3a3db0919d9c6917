/** @file
 * Feeds SDL's keyboard, mouse and gamepads to inputs. Link `lope-sdl2` or `lope-sdl3`; this header serves
 * both.
 *
 * The host starts SDL with its gamepad subsystem, and makes these calls on the thread that polls events.
 */
#ifndef LOPE_SDL_H
#define LOPE_SDL_H

#include "lope/input.h"

#ifdef __cplusplus
extern "C" {
#endif

union SDL_Event;

/** Stands for no gamepad, where SDL's instance id of one is expected. */
#define LOPE_SDL_NO_GAMEPAD (-1)

typedef struct lope_sdl lope_sdl;

/** `host` may be NULL. It serves up to 16 players and 16 gamepads. */
LOPE_API lope_result lope_sdl_create(const lope_host *host, lope_sdl **sdl);
/** Closes the gamepads that it opened, so call it before SDL_Quit. It does not touch the inputs. */
LOPE_API void lope_sdl_destroy(lope_sdl *sdl);

/** Keeps `input` until it is removed. A free gamepad goes to the first player who has none, now and whenever
 * one is plugged in, but one that dropped out goes back to its player. Several players may share the keyboard
 * and the mouse. */
LOPE_API lope_result lope_sdl_add_player(lope_sdl *sdl, lope_input *input, bool keyboard_and_mouse);
/** Lets go of the player's keys, and frees its gamepad. */
LOPE_API lope_result lope_sdl_remove_player(lope_sdl *sdl, lope_input *input);

/** Give it every event. It handles keys, the mouse, gamepads, hot-plugging and the loss of focus. */
LOPE_API lope_result lope_sdl_handle_event(lope_sdl *sdl, const union SDL_Event *event);

/** Gives a player the gamepad with this instance id, taking it from whoever had it, or LOPE_SDL_NO_GAMEPAD.
 */
LOPE_API lope_result lope_sdl_assign_gamepad(lope_sdl *sdl, lope_input *input, int64_t gamepad);
/** The instance id of a player's gamepad, or LOPE_SDL_NO_GAMEPAD. */
LOPE_API int64_t lope_sdl_gamepad(const lope_sdl *sdl, const lope_input *input);

/** What the user's layout prints on a built-in key: "Z" for LOPE_KEY_W on AZERTY. NULL if there is no such
 * key. The text lasts until the next call. */
LOPE_API const char *lope_sdl_key_label(lope_key key);

#ifdef __cplusplus
}
#endif

#endif
