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
 * On the server, every character is at the world's tick. An owner runs ahead, so that its moves come in time.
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
/** No packet of a feed is longer. */
#define LOPE_FEED_PACKET_BYTES 1200
/** A host's own bytes in one move. */
#define LOPE_MAX_ATTACHMENT_BYTES 128

/** The server's end for one character. */
typedef struct lope_authority lope_authority;
/** The owning client's end. */
typedef struct lope_predictor lope_predictor;
/** Any other client's end. */
typedef struct lope_observer lope_observer;

/** The server's end for one client. */
typedef struct lope_feed lope_feed;

/** What a client may do to its character beside steering it. */
typedef enum lope_trust {
    LOPE_TRUST_SETTINGS = 1 << 0,
    LOPE_TRUST_ROOT_MOTION = 1 << 1, /**< Sources and animation, up to `max_root_speed`. */
    LOPE_TRUST_STATE = 1 << 2,       /**< Every other change, such as a teleport or an impulse. */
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
    double max_root_speed;  /**< 4000; what a client's own root motion may reach. */
    double pose_interval;   /**< 0.05 s, between poses for observers. */
    double max_silence;     /**< 0.25 s for which the last input stands in for missing moves. */
    double max_delay;       /**< 1 s; how late a move's changes are still made. */
    double time_allowance;  /**< 0.25 s; how early a move may come. */
    double history_seconds; /**< 1 s of past capsules, for shots. Keep bodies' poses for this long. */
    void *user;
    /** Sees each trusted change before it is made, with unchecked values. False ignores it. */
    bool (*vet_change)(void *user, const lope_character *character, const lope_change *change);
    /** Sees each of the client's commands before it runs, and may change it. */
    void (*vet_command)(void *user, const lope_character *character, lope_command *command);
    /** Gets each move's attachment once and in order: just after that move, or later if it came late.
     * Distrust the bytes. */
    void (*take_attachment)(void *user, lope_character *character, const uint8_t *bytes, size_t size);
    /** @} */

    /** @name Feed
     * @{ */
    double bytes_per_second; /**< 16,000; the budget for poses and answers. Answers go out even beyond it. */
    uint32_t max_relevant;   /**< 256 characters, up to 65,536. */
    /** @} */

    /** @name Predictor and observer
     * @{ */
    double jitter_buffer; /**< 1/30 s by which a move should come early. More, while the link needs it. */
    uint32_t max_moves;   /**< 96, up to 4096, await the server. Keep bodies' poses this long. */
    double
        interpolation_delay;  /**< 0.1 s behind arriving poses; 0 extrapolates. The server's bounds shots. */
    double max_extrapolation; /**< 0.25 s past the newest pose. */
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
    LOPE_ROLE_OBSERVER,
    LOPE_ROLE_FEED /**< For lope_feed_receive. Its character is 0. */
} lope_role;

/** Reads whom an intact packet is for, or returns false. A server should go by the sender instead, so that no
 * player can steer another's character. */
LOPE_API bool lope_packet_address(const uint8_t *bytes, size_t size, lope_role *role, uint64_t *character);

/** @name The server
 * Change the character as you would offline: its owner is corrected. That includes its pawn's view, ignoring
 * its input, and the calls of locomotion.
 * @{ */

/** With `has_owner`, the character is manual until the authority is destroyed. Make one for each connection.
 */
LOPE_API lope_result lope_authority_create(lope_character *character, const lope_net_def *def,
                                           lope_authority **authority);
LOPE_API void lope_authority_destroy(lope_authority *authority);
/** Takes a packet from the owner's lope_predictor_write. */
LOPE_API lope_result lope_authority_receive(lope_authority *authority, const uint8_t *bytes, size_t size);
/** Puts off the changes that are made to the character from now on by `seconds`, and tells its owner, who
 * then needs no correction. That lasts until the next tick of the authority, or a call with 0. Such a change
 * gives LOPE_ERROR_FULL if 64 wait already, and a source gets the id 0. */
LOPE_API lope_result lope_authority_announce(lope_authority *authority, double seconds);

/** Runs the move of this tick, or goes on without it. */
LOPE_API lope_result lope_authority_tick(lope_authority *authority);
/** Writes the packet for the owner, if one is due. */
LOPE_API lope_result lope_authority_write_answer(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                                 size_t *size);
/** Writes the packet for all observers, if one is due. */
LOPE_API lope_result lope_authority_write_pose(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                               size_t *size);

/** Casts a ray from `from` to `from + move` at every other character that has an authority and a layer in
 * `mask`. Within the shooter's `take_attachment` they stand as its client drew them, on moving bases too, but
 * no further back than its delay explains. Otherwise they stand as they do now. The hit's body is the
 * character's id. */
LOPE_API bool lope_authority_cast_shot(const lope_authority *shooter, uint32_t mask, lope_vec3 from,
                                       lope_vec3 move, lope_hit *hit);

/** The capsule as it stood at a past tick, which may have a fraction. A tick outside the history, or within
 * `take_attachment` one that the sender's delay does not explain, counts as the nearest that is allowed. */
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

/** @name Feeds
 * A feed gathers all that is due to one client into few packets, in place of lope_authority_write_answer and
 * lope_authority_write_pose. Destroy it before its world.
 * @{ */

LOPE_API lope_result lope_feed_create(lope_world *world, const lope_net_def *def, lope_feed **feed);
LOPE_API void lope_feed_destroy(lope_feed *feed);

/** The client owns this character, and gets its answers. */
LOPE_API lope_result lope_feed_add_owned(lope_feed *feed, uint64_t character);

/** The client gets this character's pose `relevance` times in each `pose_interval`. Over the budget, all slow
 * down in proportion. 0 takes the character off the feed, as does its end. LOPE_ERROR_FULL past
 * `max_relevant`. */
LOPE_API lope_result lope_feed_set_relevance(lope_feed *feed, uint64_t character, double relevance);

/** Writes the next packet that is due, into at least LOPE_FEED_PACKET_BYTES. After the authorities' ticks,
 * call it until `size` is 0. */
LOPE_API lope_result lope_feed_write(lope_feed *feed, uint8_t *bytes, size_t capacity, size_t *size);

/** On the client, hands a packet's parts to the world's predictors and observers. Parts that none of them
 * wants, or has had already, are passed over. */
LOPE_API lope_result lope_feed_receive(lope_world *world, const uint8_t *bytes, size_t size);

/** @} */

/** @name The owning client
 * Steer the pawn and change the character as you would offline: both travel in the next move. A change
 * returns LOPE_ERROR_FULL if the move has no room for it.
 * @{ */

/** The character is manual, and the predictor its recorder, until the predictor is destroyed. */
LOPE_API lope_result lope_predictor_create(lope_character *character, const lope_net_def *def,
                                           lope_predictor **predictor);
LOPE_API void lope_predictor_destroy(lope_predictor *predictor);
/** Takes a packet from lope_authority_write_answer, and replays from the server's state if that differs.  If
 * the world's tick number is far from where it should be, as after joining or a stall, this sets it. Not
 * during a tick. */
LOPE_API lope_result lope_predictor_receive(lope_predictor *predictor, const uint8_t *bytes, size_t size);
/** Has the host's own bytes ride with the next move. Several calls append. They are sent until they arrive;
 * LOPE_ERROR_FULL if those of 64 moves are still on their way. */
LOPE_API lope_result lope_predictor_attach(lope_predictor *predictor, const uint8_t *bytes, size_t size);

/** Likewise, for a shot that was aimed at what was drawn with this `fraction`. */
LOPE_API lope_result lope_predictor_attach_shot(lope_predictor *predictor, double fraction,
                                                const uint8_t *bytes, size_t size);
/** Runs this tick's move. After a correction, its events start with those that only the replay had, and
 * `corrected`. */
LOPE_API lope_result lope_predictor_tick(lope_predictor *predictor);
/** Writes the moves that the server has not acknowledged, if a packet is due. */
LOPE_API lope_result lope_predictor_write(lope_predictor *predictor, uint8_t *bytes, size_t capacity,
                                          size_t *size);
/** From 0.9 to 1.1. Multiply each frame's time by it for lope_clock_advance, to stay ahead of the server. */
LOPE_API double lope_predictor_clock_scale(const lope_predictor *predictor);
/** The smoothed round trip in seconds, to about a tick. Negative until the server has answered. */
LOPE_API double lope_predictor_round_trip(const lope_predictor *predictor);
/** As lope_character_drawn, with corrections fading. */
LOPE_API lope_drawn lope_predictor_drawn(const lope_predictor *predictor, double fraction);
/** @} */

/** @name Other clients
 * An observed character has the server's position, velocity, yaw, view, gravity, mode and stance, and its
 * extensions' observed bytes. Its only events are `mode_changed` and `teleported`.
 * @{ */

/** The character is manual until the observer is destroyed. */
LOPE_API lope_result lope_observer_create(lope_character *character, const lope_net_def *def,
                                          lope_observer **observer);
LOPE_API void lope_observer_destroy(lope_observer *observer);
/** Takes a packet from lope_authority_write_pose. In a world without a predictor, this sets the tick number
 * if it is far from the server's. */
LOPE_API lope_result lope_observer_receive(lope_observer *observer, const uint8_t *bytes, size_t size);
/** Poses the character for this tick. */
LOPE_API lope_result lope_observer_tick(lope_observer *observer);
/** As lope_predictor_clock_scale, for a spectator, who has no predictor. Any of its observers will do. */
LOPE_API double lope_observer_clock_scale(const lope_observer *observer);

/** The server's tick that the character shows, or 0 before the first pose. */
LOPE_API double lope_observer_shown_tick(const lope_observer *observer);
/** As lope_character_drawn, with the jumps that late poses cause fading. */
LOPE_API lope_drawn lope_observer_drawn(const lope_observer *observer, double fraction);
/** @} */

/** @name Fading corrections of your own
 * For a rollback game. These use the smoothing fields of a checked or default definition, and its
 * `tick_seconds`.
 * @{ */

/** How far a character is drawn from where it is, in the last two ticks. Start it as zeros. */
typedef struct lope_fading {
    lope_vec3 previous_offset, offset;
    double previous_yaw, yaw;
    double age; /**< Seconds since the last jump. */
} lope_fading;

/** After a replay that moved the character by `jump` and turned it by `turn`, keeps it drawn where it was. */
LOPE_API void lope_fading_hide(lope_fading *fading, const lope_net_def *def, lope_vec3 jump, double turn);

/** Call it once after each new tick. */
LOPE_API void lope_fading_tick(lope_fading *fading, const lope_net_def *def);

/** As lope_character_drawn, with the offset. */
LOPE_API lope_drawn lope_fading_drawn(const lope_fading *fading, const lope_character *character,
                                      double fraction);

/** @} */

#ifdef __cplusplus
}
#endif

#endif
