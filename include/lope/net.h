/** @file
 * Networked characters. A server's lope_authority decides, the owning client's lope_predictor runs ahead of
 * it, and everyone else's lope_observer follows. lope writes and reads the packets. The host carries them,
 * and may lose, delay or reorder any.
 *
 * Each of the three attaches to one character, which has the same id, definition and extensions on every
 * peer, and must be destroyed before that character. A tick is the same on every peer:
 * 1. `receive` each packet that has arrived;
 * 2. move the bodies for lope_world_tick_number plus 1, and run lope_world_tick;
 * 3. `tick` each role;
 * 4. `write`, and send each packet whose size is not 0.
 *
 * A `receive` that refuses changes nothing. It returns LOPE_ERROR_CORRUPT for damage, LOPE_ERROR_VERSION for
 * another format, simulation version, tick length or definition, LOPE_ERROR_NOT_FOUND for another character's
 * or role's packet, and LOPE_ERROR_EXISTS for a replayed one. A `write` without room returns LOPE_ERROR_FULL.
 * Only the `create` functions allocate.
 *
 * A callback may destroy its role and the character, to kick a cheater: both go when the role's call returns,
 * and no further callback comes.
 */
#ifndef LOPE_NET_H
#define LOPE_NET_H

#include "lope/movement.h"

#ifdef __cplusplus
extern "C" {
#endif

/** No packet is longer. Only a correction with a large snapshot exceeds 1,200 bytes. */
#define LOPE_MAX_PACKET_BYTES 6400
/** A host's own bytes in one move. */
#define LOPE_MAX_ATTACHMENT_BYTES 128

/** The server's end for one character. */
typedef struct lope_authority lope_authority;
/** The owning client's end. */
typedef struct lope_predictor lope_predictor;
/** Any other client's end. */
typedef struct lope_observer lope_observer;

/** What a client may do to its character beside steering it. Each of these lets it go anywhere. */
typedef enum lope_trust {
    LOPE_TRUST_SETTINGS = 1 << 0,
    LOPE_TRUST_ROOT_MOTION = 1 << 1, /**< Sources and animation. */
    LOPE_TRUST_STATE = 1 << 2,       /**< Teleports, velocity, yaw, mode, launches, impulses and forces. */
    LOPE_TRUST_ALL = 7
} lope_trust;

/** How the drawn character makes up for a jump in the simulated one. */
typedef enum lope_net_smoothing {
    LOPE_NET_SMOOTHING_OFF,
    LOPE_NET_SMOOTHING_LINEAR,     /**< The offset is gone after the smoothing time. */
    LOPE_NET_SMOOTHING_EXPONENTIAL /**< The smoothing time is the offset's time constant. */
} lope_net_smoothing;

/** One definition serves all three roles. Peers must agree on `tick_seconds` alone. */
typedef struct lope_net_def {
    uint32_t size;
    double tick_seconds;  /**< 1/60, and from 0.001 to 0.25. */
    double send_interval; /**< 0 s, which is every tick; between moves sent, and between their answers. */

    /** @name Authority
     * @{ */
    bool has_owner;         /**< On. Off leaves the character to the world's ticks, as for an AI. */
    uint32_t trust;         /**< lope_trust bits; none. The rest is ignored, and the client corrected. */
    double pose_interval;   /**< 0.05 s, between packets for observers. */
    double jitter_buffer;   /**< 1/30 s of moves are kept in hand. More, while the link needs it. */
    double max_silence;     /**< 0.25 s without a new move, and the character is stepped with no input. */
    double max_delay;       /**< 1 s; how far it may trail the world. Keep bodies' poses for this long. */
    double time_allowance;  /**< 0.25 s; how much more of a client's time may run than has passed. */
    double history_seconds; /**< 1 s of past capsules, for shots. */
    void *user;
    /** Sees each trusted change before it is made, with unchecked values. False ignores it. */
    bool (*vet_change)(void *user, const lope_character *character, const lope_change *change);
    /** Sees each of the client's commands before it runs, and may change it. */
    void (*vet_command)(void *user, const lope_character *character, lope_command *command);
    /** Gets a move's attachment, once, just after that move has run. Distrust the bytes. */
    void (*take_attachment)(void *user, lope_character *character, const uint8_t *bytes, size_t size);
    /** @} */

    /** @name Predictor and observer
     * @{ */
    uint32_t max_moves;           /**< 96, up to 4096, await the server. Keep bodies' poses this long. */
    double interpolation_delay;   /**< 0.1 s behind the poses that arrive. 0 extrapolates instead. */
    double max_extrapolation;     /**< 0.25 s past the newest pose. */
    lope_net_smoothing smoothing; /**< Exponential. */
    double position_smoothing;    /**< 0.1 s. */
    double yaw_smoothing;         /**< 0.05 s. */
    double max_offset;            /**< 256; the drawn character is never farther from the simulated one. */
    double snap_distance;         /**< 384; a longer jump is not smoothed. */
    /** @} */
} lope_net_def;

/** A NULL `space` is lope_space_unreal. */
LOPE_API lope_result lope_net_def_init(lope_net_def *def, size_t size, const lope_space *space);

typedef enum lope_role {
    LOPE_ROLE_AUTHORITY,
    LOPE_ROLE_PREDICTOR,
    LOPE_ROLE_OBSERVER
} lope_role;

/** Reads whom an intact packet is for, or returns false. A server should go by the sender instead, so that no
 * player can steer another's character. */
LOPE_API bool lope_packet_address(const uint8_t *bytes, size_t size, lope_role *role, uint64_t *character);

/** @name The server
 * Change the character as you would offline: its owner is corrected.
 * @{ */

/** With `has_owner`, the character is manual until the authority is destroyed. Make one for each connection.
 */
LOPE_API lope_result lope_authority_create(lope_character *character, const lope_net_def *def,
                                           lope_authority **authority);
LOPE_API void lope_authority_destroy(lope_authority *authority);
/** Takes a packet from the owner's lope_predictor_write. */
LOPE_API lope_result lope_authority_receive(lope_authority *authority, const uint8_t *bytes, size_t size);
/** Runs the moves that are due: usually one. The character's events are then those of all of them. */
LOPE_API lope_result lope_authority_tick(lope_authority *authority);
/** Writes the packet for the owner, if one is due. */
LOPE_API lope_result lope_authority_write_answer(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                                 size_t *size);
/** Writes the packet for all observers, if one is due. */
LOPE_API lope_result lope_authority_write_pose(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                               size_t *size);

/** The capsule as it stood at a past tick of the server's world, which may have a fraction. A tick outside
 * the history counts as the nearest one in it. */
LOPE_API lope_capsule lope_authority_capsule(const lope_authority *authority, double tick);
/** Casts a ray from `from` to `from + move` at that capsule. The hit's body is the character's id. */
LOPE_API bool lope_authority_ray(const lope_authority *authority, double tick, lope_vec3 from, lope_vec3 move,
                                 lope_hit *hit);

typedef struct lope_owner_status {
    uint32_t size;
    uint32_t waiting_moves;
    uint64_t tick;            /**< Of the character's last step. */
    uint64_t forced_steps;    /**< Ticks so far that it ran without the client's move. */
    uint64_t ignored_changes; /**< Changes and animation so far that were untrusted, vetoed or invalid. */
    double excess_seconds;    /**< Time so far that the client claimed beyond the allowance: a speed hack. */
} lope_owner_status;

/** How the owner's moves are faring. Fills a `status` of `size` bytes. */
LOPE_API lope_result lope_authority_status(const lope_authority *authority, lope_owner_status *status,
                                           size_t size);
/** @} */

/** @name The owning client
 * Steer the pawn and change the character as you would offline: both travel in the next move. A change
 * returns LOPE_ERROR_FULL if the move has no room for it.
 * @{ */

/** The character is manual, and the predictor its recorder, until the predictor is destroyed. */
LOPE_API lope_result lope_predictor_create(lope_character *character, const lope_net_def *def,
                                           lope_predictor **predictor);
LOPE_API void lope_predictor_destroy(lope_predictor *predictor);
/** Takes a packet from lope_authority_write_answer, and replays from the server's state if that differs. If
 * the world's tick number is more than 0.25 s from the server's, as after joining or a stall, this sets it.
 * Not during a tick. */
LOPE_API lope_result lope_predictor_receive(lope_predictor *predictor, const uint8_t *bytes, size_t size);
/** Has the host's own bytes, such as a shot, ride in the next move. Several calls append. They are lost if
 * the move expires. */
LOPE_API lope_result lope_predictor_attach(lope_predictor *predictor, const uint8_t *bytes, size_t size);
/** Runs this tick's move. After a correction, its events start with those that only the replay had, and
 * `corrected`. */
LOPE_API lope_result lope_predictor_tick(lope_predictor *predictor);
/** Writes the moves that the server has not acknowledged, if a packet is due. */
LOPE_API lope_result lope_predictor_write(lope_predictor *predictor, uint8_t *bytes, size_t capacity,
                                          size_t *size);
/** From 0.9 to 1.1. Multiply each frame's time by it for lope_clock_advance, to keep the server's tick. */
LOPE_API double lope_predictor_clock_scale(const lope_predictor *predictor);
/** The smoothed round trip in seconds, to about a tick. Negative until the server has answered. */
LOPE_API double lope_predictor_round_trip(const lope_predictor *predictor);
/** As lope_character_drawn, with corrections fading. */
LOPE_API lope_drawn lope_predictor_drawn(const lope_predictor *predictor, double fraction);
/** @} */

/** @name Other clients
 * An observed character has the server's position, velocity, yaw, view, mode and stance, and its extensions'
 * observed bytes. Its only events are `mode_changed` and `teleported`.
 * @{ */

/** The character is manual until the observer is destroyed. */
LOPE_API lope_result lope_observer_create(lope_character *character, const lope_net_def *def,
                                          lope_observer **observer);
LOPE_API void lope_observer_destroy(lope_observer *observer);
/** Takes a packet from lope_authority_write_pose. */
LOPE_API lope_result lope_observer_receive(lope_observer *observer, const uint8_t *bytes, size_t size);
/** Poses the character for this tick. */
LOPE_API lope_result lope_observer_tick(lope_observer *observer);
/** The server's tick that the character shows, or 0 before the first pose. Send it with a shot. */
LOPE_API double lope_observer_shown_tick(const lope_observer *observer);
/** As lope_character_drawn, with the jumps that late poses cause fading. */
LOPE_API lope_drawn lope_observer_drawn(const lope_observer *observer, double fraction);
/** @} */

#ifdef __cplusplus
}
#endif

#endif
