/** @file
 * A pawn collects what a player or an AI wants between two ticks, and hands it to movement as one command.
 * Every character has one; a bare pawn serves a host's own movement.
 */
#ifndef LOPE_PAWN_H
#define LOPE_PAWN_H

#include "lope/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The bytes in a command that a character's extensions share. */
#define LOPE_COMMAND_EXTENSION_BYTES 128

typedef enum lope_command_flag {
    LOPE_COMMAND_JUMP_PRESSED = 1 << 0, /**< In exactly one command for each press. */
    LOPE_COMMAND_JUMP_HELD = 1 << 1,
    LOPE_COMMAND_CROUCH = 1 << 2,
    LOPE_COMMAND_REQUESTED_VELOCITY = 1 << 3, /**< `requested_velocity` applies. */
    LOPE_COMMAND_ANIMATION = 1 << 4,          /**< `animation_translation` and `animation_yaw` apply. */
    LOPE_COMMAND_DROP_THROUGH = 1 << 5,       /**< As lope_character_drop_through. */
    LOPE_COMMAND_TIME_DILATION = 1 << 6       /**< `time_dilation` applies, and not the world's. */
} lope_command_flag;

/** All the input of one tick. */
typedef struct lope_command {
    uint32_t size;
    uint32_t flags; /**< lope_command_flag bits. */
    lope_vec3 move; /**< A world direction times a share of full effort. Movement caps its length at 1. */
    double view_yaw, view_pitch;
    lope_vec3 requested_velocity;    /**< A path follower's, in the world. */
    lope_vec3 animation_translation; /**< This tick's, in the axes that the character has at a yaw of 0. */
    double animation_yaw;            /**< This tick's turn. */
    double time_dilation; /**< The world's when the command was made, so that a replay has it too. */
    uint8_t extension_bytes[LOPE_COMMAND_EXTENSION_BYTES];
} lope_command;

/** Makes a command that asks for nothing. */
LOPE_API lope_result lope_command_init(lope_command *command, size_t size);

/** Gathers what a player or an AI asks for, until a tick takes it as a command. */
typedef struct lope_pawn lope_pawn;

typedef struct lope_pawn_def {
    uint32_t size;
    lope_host host;
    lope_space space;
} lope_pawn_def;

LOPE_API lope_result lope_pawn_def_init(lope_pawn_def *def, size_t size);
/** Makes a bare pawn, which only accumulates. */
LOPE_API lope_result lope_pawn_create(const lope_pawn_def *def, lope_pawn **pawn);
/** Destroys a bare pawn, and leaves its player without one. A character's pawn goes with the character, not
 * by this. */
LOPE_API void lope_pawn_destroy(lope_pawn *pawn);

/** Adds `direction * scale` to the next command alone, unless input is ignored and `force` is false. Input is
 * a world direction, whose length is a share of full effort. */
LOPE_API lope_result lope_pawn_add_input(lope_pawn *pawn, lope_vec3 direction, double scale, bool force);
/** Adds `input` to every command until the next call, however many ticks a frame runs. Input that is let go
 * before any tick saw it still reaches one command. */
LOPE_API lope_result lope_pawn_hold_input(lope_pawn *pawn, lope_vec3 input);
/** The movement input that the next command will have. */
LOPE_API lope_vec3 lope_pawn_pending_input(const lope_pawn *pawn);
/** The movement input that the last command had. */
LOPE_API lope_vec3 lope_pawn_last_input(const lope_pawn *pawn);

/** Starts or ends one request to ignore movement input. Requests nest. */
LOPE_API lope_result lope_pawn_ignore_input(lope_pawn *pawn, bool ignore);
/** Ends every request to ignore movement input. */
LOPE_API lope_result lope_pawn_reset_ignore_input(lope_pawn *pawn);

/** Presses or releases jump. Each press reaches one command, even if it is released before the tick. */
LOPE_API lope_result lope_pawn_set_jump(lope_pawn *pawn, bool held);
/** Wishes to crouch, until set to false. A wish that ends before the tick still reaches one command. */
LOPE_API lope_result lope_pawn_set_crouch(lope_pawn *pawn, bool held);
/** Asks for a world velocity in the next command, as a path follower does on each tick. */
LOPE_API lope_result lope_pawn_request_velocity(lope_pawn *pawn, lope_vec3 velocity);
/** Adds an animation's root motion to the next command. `translation` is in the axes that the character has
 * at a yaw of 0, so the space's forward is the way that it faces. */
LOPE_API lope_result lope_pawn_add_animation_motion(lope_pawn *pawn, lope_vec3 translation, double yaw);

/** Sets where the pawn looks, in its space or its character's. Yaw wraps to within 180, and pitch is held
 * within 89. */
LOPE_API lope_result lope_pawn_set_view(lope_pawn *pawn, double yaw, double pitch);
/** Turns the view by these angles. */
LOPE_API lope_result lope_pawn_turn_view(lope_pawn *pawn, double yaw, double pitch);
/** Kicks the view by these angles, which lope_pawn_recover_view halves in every `half_life` seconds. */
LOPE_API lope_result lope_pawn_add_recoil(lope_pawn *pawn, double yaw, double pitch, double half_life);
/** Lets a frame's time take recoil back. A player does this for its pawn. */
LOPE_API lope_result lope_pawn_recover_view(lope_pawn *pawn, double seconds);
/** Above -180 and up to 180, with recoil. */
LOPE_API double lope_pawn_view_yaw(const lope_pawn *pawn);
/** From -89 to 89, with recoil. */
LOPE_API double lope_pawn_view_pitch(const lope_pawn *pawn);

/** Fills a command of `size` bytes, and starts on the next. A world's tick does this for its characters. */
LOPE_API lope_result lope_pawn_consume(lope_pawn *pawn, lope_command *command, size_t size);

#ifdef __cplusplus
}
#endif

#endif
