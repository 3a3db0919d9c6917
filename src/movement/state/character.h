/* The insides of worlds and characters. */
#ifndef LOPE_MOVEMENT_STATE_CHARACTER_H
#define LOPE_MOVEMENT_STATE_CHARACTER_H

#include "collision/nearby.h"
#include "movement/state/crowd.h"
#include "movement/state/events.h"
#include "movement/state/margins.h"
#include "movement/state/roles.h"
#include "movement/state/state.h"
#include "movement/state/tuning.h"
#include "pawn/pawn_state.h"

#include <float.h>

enum {
    DEFINITION_BUCKETS = 64,
    REGISTRY_SIZE = 256,
    MAX_EXTENSIONS = 8
};

typedef struct material_effect {
    double friction_scale, acceleration_scale, speed_scale;
    double walkable_normal_z; /* 0 leaves it to the character. */
    lope_vec3 surface_velocity;
} material_effect;

typedef struct world_curve {
    lope_curve_key *keys;
    uint32_t count;
} world_curve;

typedef struct source_function {
    lope_source_function *call;
    void *user;
} source_function;

typedef struct mover mover;

/* What the rules must know of a mode. The table is in modes/table.c. */
typedef struct mode_row {
    const char *name;
    /* Uses some of the time that is left, and returns the rest. To hand over, it enters another mode. */
    double (*move)(mover *m, double seconds_left);
    bool is_pushed_out; /* At the start of each tick. */
    bool gets_wet;
    bool has_level_input;
    bool crouches;
    bool keeps_feet; /* When its height changes. Otherwise the centre stays. */
    bool has_base;   /* Its frame is a body. Otherwise it is a carry. */
} mode_row;

/* What a tick shows of itself to one who draws it. */
typedef struct tracer {
    void (*sweep)(const mover *m, const upright *capsule, lope_vec3 move, const lope_hit *hit);
    void (*finish)(const mover *m);
} tracer;

typedef struct cache_loan {
    large_cache *cache;
    lope_character *borrower; /* Or NULL. */
} cache_loan;

/* The large caches, which go to the characters that are among the finest triangles. */
typedef struct cache_pool {
    cache_loan *loans;
    uint32_t count, capacity, most;
    uint32_t next_loan, next_character; /* Whose turn it is to be looked at. */
} cache_pool;

struct lope_world {
    lope_host host;
    lope_space space;
    lope_collision collision;
    const kernel_set *kernels;
    const mode_row *modes; /* By lope_mode. */
    double centimetre;
    uint64_t space_hash;

    uint64_t tick;
    uint32_t rounds; /* How many ticks have begun. Unlike `tick`, it is never wound back. */
    double seconds, dilation;
    bool is_in_tick, characters_collide;
    uint32_t calls;     /* Callbacks that are running while characters come and go. */
    bool has_followers; /* A source may follow a character, so the crowd is published without collisions too.
                         */

    lope_character **characters; /* In order of id. */
    uint32_t character_count, character_capacity;
    uint64_t highest_id;   /* Ever, so that a newcomer never takes the place of one that is gone. */
    crowd crowd;           /* As the last tick began. */
    crowd present;         /* For questions between ticks, */
    bool is_present_fresh; /* until anyone changes. */

    peer_state peer;
    cache_pool pool;
    material_effect *materials;
    uint32_t material_count, material_capacity;
    shared_block *definitions[DEFINITION_BUCKETS];
    world_curve curves[REGISTRY_SIZE];
    source_function source_functions[REGISTRY_SIZE];
};

typedef struct extension {
    lope_extension_def def;
    uint32_t state_offset, input_offset;
} extension;

typedef struct extension_list {
    uint32_t count, state_size;
    uint32_t event_room;      /* The character's own, without the extensions'. */
    uint64_t definition_hash; /* Of them all. */
    lope_pace last_pace;      /* This and the next are for predictions alone. */
    uint8_t last_input[LOPE_COMMAND_EXTENSION_BYTES];
    extension items[MAX_EXTENSIONS]; /* In order of id. */
} extension_list;

/* Room for the state of any character's extensions. */
typedef union extension_bytes {
    double alignment;
    uint8_t bytes[LOPE_MAX_EXTENSION_BYTES];
} extension_bytes;

/* What only drawing reads. The lags are how far below or above the truth the mesh and the eye still are. */
typedef struct drawn_state {
    lope_vec3 previous_position;
    float previous_yaw, base_turn;
    float step_lag, previous_step_lag, eye_lag, previous_eye_lag;
} drawn_state;

/* What the tick that changed nothing was given. */
typedef struct rest_terms {
    lope_vec3 input;
    double seconds; /* Without input, any other length changes nothing either. */
    uint8_t buttons;
    bool is_plain; /* No extension or other character has a say, and its yaw does not follow the view. */
    lope_box box;  /* All that its queries could reach. */
} rest_terms;

/* What a resting character touches comes first, then what a moving one does. */
struct lope_character {
    uint64_t rest_stamp;  /* Unless 0, a tick changes nothing while the host's stamp is this. */
    const tuning *tuning; /* The definition's, or else `own_tuning`. */
    lope_world *world;
    uint64_t tick, id;

    bool is_manual, is_in_tick, is_prediction;
    bool is_placed;    /* It got somewhere without a sweep, since the crowd was published. */
    bool is_apart;     /* Its tick found that it cannot have run into anyone, or left that to later ticks. */
    bool is_touched;   /* Its tick found it inside another, or shoved. */
    bool is_published; /* It has slept since the crowd took it in. */
    uint8_t max_sources;
    uint32_t last_round; /* The world's `rounds` when it last moved the character. */
    tick_report report;
    character_state state;
    rest_terms rest;
    lope_pawn pawn;

    drawn_state drawn;
    lope_vec3 carried;      /* In the world, by its frame, in this tick. */
    lope_vec3 yielded;      /* Likewise, out of those that it overlapped. */
    const mover *running;   /* The tick's own mover, for the calls that hooks make. */
    active_source *sources; /* By falling priority, and then by age. */
    extension_list *extensions;
    uint8_t *extension_state;
    const tracer *tracer;
    geometry_cache cache;

    lope_line_function *draw;
    void *draw_user, *user;
    character_role *role;
    lope_recorder *recorder;
    void *recorder_user;
    uint8_t calls;  /* Its callbacks that are running outside a tick. */
    uint8_t holds;  /* Calls of the layers above that will go on to use it, */
    bool is_doomed; /* after which it is destroyed. */
    bool is_in_move_hook;
    bool is_disturbed; /* A hook has changed it or its cache, so the tick's mover is out of date. */
    bool is_on_trial;  /* The running restore of its world may yet destroy it. */
    definition *definition;
    tuning own_tuning;
};

/* Where its events are while no extension has added room for more. */
static inline lope_event *own_event_room(const lope_character *character)
{
    return (lope_event *)(character->sources + character->max_sources);
}

static inline const lope_host *host_of(const lope_character *character)
{
    return character ? &character->world->host : NULL;
}

static inline lope_query query_of(const lope_character *character)
{
    return (lope_query){.tick = character->tick,
                        .mask = character->tuning->settings.collision_mask,
                        .character = character->id};
}

/* NULL for a material that the world gives no meaning. */
static inline const material_effect *material_effect_of(const lope_world *world, const lope_surface *surface)
{
    return surface->material < world->material_count ? &world->materials[surface->material] : NULL;
}

static inline double least_walkable_normal_z(const lope_world *world, const tuning *tuned,
                                             const lope_surface *surface)
{
    const uint32_t sheds = LOPE_SURFACE_CHARACTER | LOPE_SURFACE_NO_STEP;
    if ((surface->flags & sheds) == sheds) {
        return DBL_MAX;
    }
    const material_effect *effect = material_effect_of(world, surface);
    return effect && effect->walkable_normal_z > 0 ? effect->walkable_normal_z : tuned->walkable_normal_z;
}

static inline const mode_row *mode_of(const lope_character *character)
{
    return &character->world->modes[character->state.mode];
}

static inline bool may_move(const lope_surface *surface)
{
    return (surface->flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC)) != 0;
}

/* Whether one of its callbacks may be running. */
static inline bool is_in_use(const lope_character *character)
{
    return character->is_in_tick || character->calls > 0;
}

static inline bool is_owned_elsewhere(const lope_character *character)
{
    return character->role && character->role->is_owned_elsewhere;
}

static inline bool defers_changes(const lope_character *character)
{
    return character->role && character->role->defer && !character->is_in_tick;
}

/* The part of lope_character_velocity that is not its own. */
static inline lope_vec3 shown_carry(const lope_character *character)
{
    const bool is_own = mode_of(character)->has_base || character->is_in_move_hook;
    return is_own ? ZERO_VECTOR : character->state.carry;
}

static inline void wake(lope_character *character)
{
    character->rest_stamp = 0;
    character->is_published = false;
    /* Threads that tick find it false already. */
    if (character->world->is_present_fresh) {
        character->world->is_present_fresh = false;
    }
}

/* For when the capsule got somewhere without a sweep, or sees the world differently. */
static inline void forget_surroundings(lope_character *character)
{
    character->cache.stamp = 0;
    wake(character);
}

/* For a copy of a character, which must not write to what the original has borrowed. */
static inline void give_up_large_cache(geometry_cache *cache)
{
    cache->stamp = cache->is_in_large ? 0 : cache->stamp;
    cache->large = NULL;
    cache->is_in_large = false;
}

#endif
