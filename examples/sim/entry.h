/* One effect of a timeline, read ahead so that a tick only has to apply it. */
#ifndef SIM_ENTRY_H
#define SIM_ENTRY_H

#include "lope/movement.h"

typedef enum sim_entry_type {
    /* To a character's player. */
    SIM_ENTRY_KEY,            /* The key in `number`, and `vector`. */
    SIM_ENTRY_ADD_CONTEXT,    /* `name`, and the priority in `number`. */
    SIM_ENTRY_REMOVE_CONTEXT, /* `name`. */
    SIM_ENTRY_INJECT,         /* `name` and `vector`. */
    SIM_ENTRY_REMAP,          /* `name`, and the key in `number`. */
    SIM_ENTRY_LOSE_FOCUS,     /* If `is_on`. */
    SIM_ENTRY_UNPLUG,         /* The device in `number`. */
    SIM_ENTRY_PLUG,           /* Likewise. */

    /* To what makes its commands. */
    SIM_ENTRY_MOVE,               /* `vector`. */
    SIM_ENTRY_JUMP,               /* `is_on`. */
    SIM_ENTRY_CROUCH,             /* `is_on`. */
    SIM_ENTRY_VIEW_YAW,           /* `vector.x`. */
    SIM_ENTRY_VIEW_PITCH,         /* `vector.x`. */
    SIM_ENTRY_ANIMATION_VELOCITY, /* `vector`, if `is_on`. */
    SIM_ENTRY_REQUESTED_VELOCITY, /* Likewise. */
    SIM_ENTRY_GO_TO,              /* `number` of `points`, or none to stop. */
    SIM_ENTRY_GAIT,               /* `number`, as for the next three. */
    SIM_ENTRY_ROTATION_MODE,
    SIM_ENTRY_OVERLAY,
    SIM_ENTRY_ACTION,
    SIM_ENTRY_DROP_THROUGH, /* If `is_on`. */
    SIM_ENTRY_VAULT,        /* Likewise. */
    SIM_ENTRY_GRAPPLE,      /* `vector`, if `is_on`. */
    SIM_ENTRY_REEL,         /* `vector.x`. */

    /* To the character itself. A replay repeats these. */
    SIM_ENTRY_LAUNCH, /* `vector`, as for the next two. */
    SIM_ENTRY_IMPULSE,
    SIM_ENTRY_TELEPORT,
    SIM_ENTRY_MODE,     /* `number`. */
    SIM_ENTRY_STUN,     /* `is_on`. */
    SIM_ENTRY_SETTINGS, /* `patch`. */
    SIM_ENTRY_SOURCE,   /* `source`. */

    /* To the whole game. */
    SIM_ENTRY_PAUSE, /* `is_on`. */

    /* To a body. */
    SIM_ENTRY_BODY_VELOCITY,  /* `vector`. */
    SIM_ENTRY_BODY_TURN_RATE, /* `vector.x`. */
    SIM_ENTRY_BODY_ENABLED    /* `is_on`. */
} sim_entry_type;

/* New values for some settings. */
typedef struct sim_patch {
    uint32_t count;
    struct sim_patch_item {
        const lope_setting *setting;
        lope_vec3 value; /* In x, unless the setting is a vector. */
    } items[];
} sim_patch;

typedef struct sim_entry {
    uint32_t tick;
    uint32_t owner; /* The index of the character or the body. */
    uint32_t place; /* In the owner's timeline, for messages. */
    uint32_t order; /* In which it was read. */
    sim_entry_type type;
    int32_t number;
    bool is_on;
    bool is_server_only;
    double delay; /* By which the server announces it. */
    lope_vec3 vector;
    union {
        const char *name;
        const sim_patch *patch;
        const lope_source_def *source;
        const lope_vec3 *points;
    };
} sim_entry;

static inline bool sim_entry_needs_player(const sim_entry *entry)
{
    return entry->type <= SIM_ENTRY_PLUG;
}

static inline bool sim_entry_changes_character(const sim_entry *entry)
{
    return entry->type >= SIM_ENTRY_LAUNCH && entry->type <= SIM_ENTRY_SOURCE;
}

static inline bool sim_entry_suits_server(const sim_entry *entry)
{
    return entry->type == SIM_ENTRY_VIEW_YAW || entry->type == SIM_ENTRY_VIEW_PITCH ||
           (entry->type >= SIM_ENTRY_GAIT && entry->type <= SIM_ENTRY_SOURCE);
}

static inline bool sim_entry_is_for_body(const sim_entry *entry)
{
    return entry->type >= SIM_ENTRY_BODY_VELOCITY;
}

/* The key that stands for a character's entry in a file. */
const char *sim_entry_key(const sim_entry *entry);
/* `fields` is the start of the struct whose table the patch was read by. */
void sim_patch_apply(const sim_patch *patch, unsigned char *fields);

#endif
