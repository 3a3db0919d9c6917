/* A pawn's insides, for the character that embeds one and the player that possesses one. */
#ifndef LOPE_PAWN_PAWN_STATE_H
#define LOPE_PAWN_PAWN_STATE_H

#include "core/vector.h"
#include "lope/pawn.h"

/* Flags that stand for one press, and so are never repeated. */
#define COMMAND_PRESSES ((uint32_t)(LOPE_COMMAND_JUMP_PRESSED | LOPE_COMMAND_DROP_THROUGH))

struct lope_pawn {
    lope_vec3 held, last;
    double view_yaw, view_pitch;
    /* Flags for the next command alone, and for every command. */
    uint8_t pending_flags, held_flags;
    uint8_t jump_presses;
    bool has_added_input;
    bool held_is_unseen; /* No command has carried `held` yet. */
    bool held_is_let_go; /* `held` ends after the next command. */
    bool is_bare;
    uint32_t ignore_requests;

    lope_vec3 added, requested_velocity, animation_translation;
    double animation_yaw;
    double recoil_yaw, recoil_pitch, recoil_half_life;
    const lope_host *host;
    const lope_space *space;
    lope_pawn **possessor; /* The one pointer to this pawn that a player keeps. */
};

static inline lope_vec3 pending_input(const lope_pawn *pawn)
{
    const lope_vec3 held = pawn->ignore_requests == 0 ? pawn->held : ZERO_VECTOR;
    return pawn->has_added_input ? plus(held, pawn->added) : held;
}

static inline lope_vec3 take_movement_input(lope_pawn *pawn)
{
    const lope_vec3 input = pawn->last = pending_input(pawn);
    if (pawn->has_added_input) {
        pawn->added = ZERO_VECTOR;
    }
    if (pawn->held_is_let_go) {
        pawn->held = ZERO_VECTOR;
    }
    pawn->has_added_input = pawn->held_is_unseen = pawn->held_is_let_go = false;
    return input;
}

/* Whether the next command holds no more than movement input, the view and held buttons. */
static inline bool has_plain_command(const lope_pawn *pawn)
{
    return pawn->pending_flags == 0 && pawn->jump_presses == 0;
}

/* Fills all of a command but its size and its extensions' bytes. */
void lope_pawn_fill_command(lope_pawn *pawn, lope_command *command);

/* Points `*slot` at the pawn, until the pawn is released or another slot takes it, which sets it to NULL. */
void lope_pawn_possess(lope_pawn *pawn, lope_pawn **slot);
/* Frees the pawn from its player, if it has one, and lets go of whatever that player held. */
void lope_pawn_unpossess(lope_pawn *pawn);

#endif
