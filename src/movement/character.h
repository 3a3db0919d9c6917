/* The insides of worlds and characters. */
#ifndef LOPE_MOVEMENT_CHARACTER_H
#define LOPE_MOVEMENT_CHARACTER_H

#include "collision/nearby.h"
#include "movement/crowd.h"
#include "movement/events.h"
#include "movement/margins.h"
#include "movement/state.h"
#include "movement/tuning.h"
#include "pawn/pawn_state.h"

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

struct lope_world {
    lope_host host;
    lope_space space;
    lope_collision collision;
    const kernel_set *kernels;
    double centimetre;

    uint64_t tick;
    uint32_t rounds; /* How many ticks have begun. Unlike `tick`, it is never wound back. */
    double seconds, dilation;
    bool is_in_tick, characters_collide;
    bool has_followers; /* A source may follow a character, so the crowd is published without collisions too.
                         */

    lope_character **characters; /* In order of id. */
    uint32_t character_count, character_capacity;
    uint64_t highest_id; /* Ever, so that a newcomer never takes the place of one that is gone. */
    crowd crowd;

    material_effect *materials;
    uint32_t material_count, material_capacity;
    definition *definitions[DEFINITION_BUCKETS];
    world_curve curves[REGISTRY_SIZE];
    source_function source_functions[REGISTRY_SIZE];
};

typedef struct extension {
    lope_extension_def def;
    uint32_t state_offset, input_offset;
} extension;

typedef struct extension_list {
    uint32_t count, state_size;
    lope_pace last_pace; /* This and the next are for predictions alone. */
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
} rest_terms;

/* What a resting character touches comes first, then what a moving one does. */
struct lope_character {
    uint64_t rest_stamp;  /* Unless 0, a tick changes nothing while the host's stamp is this. */
    const tuning *tuning; /* The definition's, or else `own_tuning`. */
    lope_world *world;
    uint64_t tick, id;

    bool is_manual, is_in_tick, is_prediction;
    uint8_t max_sources;
    uint32_t last_round; /* The world's `rounds` when it last moved the character. */
    tick_report report;
    character_state state;
    rest_terms rest;
    lope_pawn pawn;

    drawn_state drawn;
    active_source *sources; /* By falling priority, and then by age. */
    extension_list *extensions;
    uint8_t *extension_state;
    lope_line_function *draw;
    geometry_cache cache;

    void *draw_user, *user;
    lope_recorder *recorder;
    void *recorder_user;
    definition *definition;
    tuning own_tuning;
};

static inline const lope_host *host_of(const lope_character *character)
{
    return character ? &character->world->host : NULL;
}

static inline lope_query query_of(const lope_character *character)
{
    return (lope_query){character->tick, 0, character->tuning->settings.collision_mask, character->id, 0};
}

/* NULL for a material that the world gives no meaning. */
static inline const material_effect *material_effect_of(const lope_world *world, const lope_surface *surface)
{
    return surface->material < world->material_count ? &world->materials[surface->material] : NULL;
}

static inline bool may_move(const lope_surface *surface)
{
    return (surface->flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC)) != 0;
}

static inline void wake(lope_character *character)
{
    character->rest_stamp = 0;
}

/* For when the capsule got somewhere without a sweep, or sees the world differently. */
static inline void forget_surroundings(lope_character *character)
{
    character->cache.stamp = 0;
    wake(character);
}

/* world.c */
/* Where a character with this id stands, or would. */
uint32_t lope_world_index_of(const lope_world *world, uint64_t id);
/* LOPE_OK, unless the world or the character, which may be NULL, is in a tick. */
lope_result lope_refuse_in_tick(const lope_world *world, const lope_character *character, const char *what);

/* character.c */
void lope_character_adopt_tuning(lope_character *character, const lope_settings *settings,
                                 const lope_space *axes);
/* Frees a character that its world has already let go of. */
void lope_character_release(lope_character *character);

/* changes.c */
/* Neither checked nor recorded. */
void lope_character_change_mode(lope_character *character, lope_mode mode, uint8_t sub_mode);

/* commands.c */
bool lope_command_read(const lope_host *host, const lope_command *theirs, lope_command *ours);
void lope_character_take_command(lope_character *character, lope_command *command);

/* tick.c */
void lope_character_run_tick(lope_character *character, uint64_t tick, double seconds, lope_command *command);

/* rest.c */
/* Runs a character's share of the world's tick, which is next to nothing if it is at rest. */
void lope_character_take_turn(lope_character *character);

/* meetings.c */
void lope_part_characters(lope_world *world);

/* extensions.c */
const extension *lope_find_extension(const lope_character *character, uint8_t id);
/* Whether every extension accepts its part of these bytes. */
bool lope_extensions_accept(const lope_character *character, const extension_bytes *state);
void lope_release_extensions(lope_character *character);

/* sources.c */
bool lope_check_source(const lope_world *world, const lope_source_def *def);
/* -1 if there is none. */
int lope_source_index(const lope_character *character, uint32_t id);
void lope_start_source(lope_character *character, const lope_source_def *def);
void lope_finish_source(lope_character *character, int index);

/* drawing.c */
/* Makes this tick's drawn pose the one to come from, and lets the lags fade. */
void lope_drawn_start_tick(lope_character *character, double seconds);

#endif
