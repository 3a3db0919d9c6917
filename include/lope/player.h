/** @file
 * A player is an input that drives a pawn, through whichever of these actions its assets have:
 *
 * | Action | Effect | Default keys |
 * | --- | --- | --- |
 * | `move` | Held movement input; x is right and y is forward of the view. | W, A, S, D, left stick |
 * | `look` | Turns the view by degrees; x is right and y is up. | Mouse, right stick |
 * | `jump` | Held from `started` until it ends. | Space, south button |
 * | `crouch` | Likewise. | Left control, east button |
 *
 * An idle action leaves the pawn alone, so an AI or a script may drive it too.
 */
#ifndef LOPE_PLAYER_H
#define LOPE_PLAYER_H

#include "lope/input.h"
#include "lope/pawn.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The name of the context with the default keys. */
#define LOPE_DEFAULT_CONTEXT "third_person"

/** An input, and the glue from its actions to a pawn. */
typedef struct lope_player lope_player;

/** Adds the four actions and LOPE_DEFAULT_CONTEXT, to build on or to share between players. */
LOPE_API lope_result lope_assets_add_defaults(lope_assets *assets);

/** Makes a player that possesses `pawn`, which may be NULL. With NULL for `assets` it gets the defaults,
 * already active, and the pawn's host. With assets of the caller's, no context is active until one is added,
 * and lope_input_rebuild or a tick has run. The pawn may be destroyed before the player. */
LOPE_API lope_result lope_player_create(lope_pawn *pawn, lope_assets *assets, lope_player **player);
/** Destroys its input too, and lets go of what it held on its pawn. A callback may do this. */
LOPE_API void lope_player_destroy(lope_player *player);

/** The player's own input: feed it keys, and add contexts and listeners to it. */
LOPE_API lope_input *lope_player_input(const lope_player *player);
/** Takes over a pawn from whichever player had it, or with NULL lets go. */
LOPE_API lope_result lope_player_possess(lope_player *player, lope_pawn *pawn);
/** The pawn, or NULL once it is destroyed or another player has taken it. */
LOPE_API lope_pawn *lope_player_pawn(const lope_player *player);

/** Ticks the input and drives the pawn. Call it once a frame, before however many world ticks the frame runs.
 */
LOPE_API lope_result lope_player_tick(lope_player *player, double seconds);

#ifdef __cplusplus
}
#endif

#endif
