/** @file
 * Ledges, walls, vaults, ropes and ladders. A move is off until a definition has it.
 *
 * The pawn's input starts and steers them, but for a vault and a rope, which have calls. While one is under
 * way the character is in LOPE_MODE_CUSTOM, except that one who is tied to a rope still walks. A teleport, a
 * launch or a change of mode ends a move, and so does the loss of its body. Defaults are in centimetres, and
 * scale to the space.
 */
#ifndef LOPE_TRAVERSAL_H
#define LOPE_TRAVERSAL_H

#include "lope/movement.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The id of its extension. */
#define LOPE_TRAVERSAL_EXTENSION 242
/** The most in one definition. */
#define LOPE_MAX_LADDERS 65536

typedef struct lope_traversal lope_traversal;

typedef enum lope_traversal_move {
    LOPE_TRAVERSAL_NONE,
    /** Catches a ledge that it falls past with input toward it. Input along it shimmies, and crouch lets go.
     * Jump climbs up, or with input away from the wall, jumps off. */
    LOPE_TRAVERSAL_HANG,
    LOPE_TRAVERSAL_WALL_RUN,   /**< In the air, fast along a wall, with input along it. Jump pushes off. */
    LOPE_TRAVERSAL_WALL_SLIDE, /**< Falling, with input into a wall. Jump pushes off. */
    LOPE_TRAVERSAL_VAULT,
    LOPE_TRAVERSAL_ROPE,
    LOPE_TRAVERSAL_LADDER /**< Input toward it climbs up, and away from it down. Jump pushes off. */
} lope_traversal_move;

/** "none", "hang", "wall_run" and so on, in static storage. NULL for a value that is no move. */
LOPE_API const char *lope_traversal_move_name(lope_traversal_move move);

/** A ladder blocks nothing, so put it against a wall. */
typedef struct lope_ladder {
    lope_vec3 foot; /**< The middle of its lower end. */
    double height;
    double yaw; /**< That a climber faces. */
    uint64_t
        body; /**< Unless 0, it moves with this body, and `foot` and `yaw` are in the body's coordinates. */
} lope_ladder;

typedef struct lope_traversal_def {
    uint32_t size;
    bool hangs, wall_runs, wall_slides, vaults, swings; /**< All off. */
    const lope_ladder *ladders;                         /**< Copied; none. */
    uint32_t ladder_count;

    double hang_low, hang_high; /**< 150 and 200: a ledge that is caught lies this far above the feet. */
    double hang_reach;          /**< 35, from the capsule's side. */
    double hang_depth;          /**< 175, from the ledge down to the feet. */
    double shimmy_speed;        /**< 120. */
    double climb_speed;         /**< 360; onto a ledge, from a hang or a ladder. */

    double wall_reach;       /**< 15, from the capsule's side to a wall or a ladder. */
    double wall_run_speed;   /**< 300; the least. */
    double wall_run_gravity; /**< 0.2, times the character's. */
    double wall_run_seconds; /**< 1.5. */
    double wall_slide_speed; /**< 150, downward. */
    double wall_jump_speed;  /**< 400, away from the wall. Upward it is the character's `jump_velocity`. */

    double vault_reach;           /**< 100, from the capsule's side. */
    double vault_low, vault_high; /**< 50 and 120. */
    double vault_thickness;       /**< 60. */
    double vault_speed;           /**< 300; a slower character vaults at this. */

    double rope_shortest, rope_longest; /**< 100 and 10,000, for reeling. Nothing farther is grappled. */
    double reel_speed;                  /**< 300. */
    double swing_acceleration;          /**< 250, under full input. */

    double ladder_pace;       /**< 0.4, times the character's `max_custom_speed`. */
    double ladder_jump_speed; /**< 300, both away and up. */
} lope_traversal_def;

/** Scales the defaults to `space`, which should be the world's. */
LOPE_API lope_result lope_traversal_def_init(lope_traversal_def *def, size_t size, const lope_space *space);
/** The definition's switches and numbers, as lope_setting_at gives a character's. */
LOPE_API const lope_setting *lope_traversal_setting_at(uint32_t index);

/** Gives a character these moves, which go with it. Give every peer the same. LOPE_ERROR_EXISTS if it has
 * some. */
LOPE_API lope_result lope_traversal_create(lope_character *character, const lope_traversal_def *def,
                                           lope_traversal **traversal);
/** Not during a tick. */
LOPE_API void lope_traversal_destroy(lope_traversal *traversal);

/** @name Requests
 * These act in the next tick. If one cannot, LOPE_TRAVERSAL_DENIED says why, and nothing changes.
 * @{ */
LOPE_API lope_result lope_traversal_vault(lope_traversal *traversal);
/** Ties the capsule's centre to a point in the world, at its present distance. Unless `body` is 0, the point
 * moves with that body. The rope passes through the level. */
LOPE_API lope_result lope_traversal_grapple(lope_traversal *traversal, lope_vec3 point, uint64_t body);
/** Shortens the rope at this share of `reel_speed`, until the next call. From -1, which lengthens it, to 1.
 */
LOPE_API lope_result lope_traversal_reel(lope_traversal *traversal, double effort);
/** Ends any move, and keeps the velocity. */
LOPE_API lope_result lope_traversal_let_go(lope_traversal *traversal);
/** @} */

/** Whether a move would start as things stand, for a prompt. It takes the pawn's input, or without any, the
 * way that the character faces. During a hang, LOPE_TRAVERSAL_HANG asks about climbing up. Only a rope needs
 * `point`. */
LOPE_API lope_denial lope_traversal_check(const lope_traversal *traversal, lope_traversal_move move,
                                          lope_vec3 point);

/** What an animation needs. All is in the world, and observers have it too. */
typedef struct lope_traversal_status {
    lope_traversal_move move;
    /** From 0 to 1: through a vault or a climb onto a ledge, through a wall run's time, or up a ladder. It is
     * 0 while hanging. */
    double progress;
    lope_vec3 normal;   /**< Level, out of the wall. For a rope, toward `point`. */
    lope_vec3 point;    /**< On the ledge's lip, the wall or the rungs, or the rope's far end. */
    lope_vec3 hands[2]; /**< Left and right. */
    lope_vec3 goal; /**< Where a vault or a climb takes the feet, for a warp. An observer does not know it. */
} lope_traversal_status;

LOPE_API lope_traversal_status lope_traversal_get_status(const lope_traversal *traversal);

/** The `code` of a LOPE_EVENT_CUSTOM whose `sub_mode` is LOPE_TRAVERSAL_EXTENSION. The move is in `old_mode`.
 */
typedef enum lope_traversal_event {
    LOPE_TRAVERSAL_STARTED,  /**< With the status's `point`, and its normal in `vector`. */
    LOPE_TRAVERSAL_CLIMBING, /**< Onto the ledge, from a hang or a ladder. */
    LOPE_TRAVERSAL_ENDED,
    LOPE_TRAVERSAL_DENIED /**< With the lope_denial in `mode`. */
} lope_traversal_event;

/** "traversal_started" and so on, in static storage. NULL for a value that is no event. */
LOPE_API const char *lope_traversal_event_name(lope_traversal_event event);

#ifdef __cplusplus
}
#endif

#endif
