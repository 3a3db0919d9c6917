/* One character while it moves. Everything in here is local: along the character's forward, right and up,
 * and counting from where its feet were when the mover opened. So z is up, whatever the gravity. */
#ifndef LOPE_MOVEMENT_STATE_MOVER_H
#define LOPE_MOVEMENT_STATE_MOVER_H

#include "movement/state/character.h"

#define UP_AXIS vec3(0, 0, 1)
#define MAX_NEIGHBOURS 12

/* What root motion asks of this tick. */
typedef struct root_motion {
    bool overrides, keeps_vertical, is_animation, turns;
    bool adds, is_added;
    lope_vec3 override, additive;
    lope_vec3 baseline; /* The velocity without `additive`, while that is added. */
    lope_vec3 withheld; /* From sources that end inside the tick. */
    double turn;
} root_motion;

/* Movement input, as a unit vector and a share of full effort. Both are zero without any. */
typedef struct intent {
    lope_vec3 direction;
    double effort;
} intent;

typedef struct neighbour {
    round_shape shape;
    const crowd_member *member;
} neighbour;

/* The other characters that touch a box. A count above MAX_NEIGHBOURS means too many to list. */
typedef struct neighbours {
    lope_box covered;
    uint32_t count;
    neighbour list[MAX_NEIGHBOURS];
} neighbours;

struct mover {
    const lope_character *character;
    const lope_world *world;
    const tuning *tuning;
    const lope_settings *settings;
    character_state *state;
    lope_character *self; /* This and the next are NULL while only asking. */
    tick_report *report;
    lope_vec3 feet;
    double centimetre;
    lope_vec3 plane; /* The unit normal of the constraint, if `is_constrained`. */
    bool is_constrained, meets_characters;

    /* Of the running tick. */
    lope_command *command;
    double seconds;
    double frame_seconds; /* That pass for bodies, whatever the character's own time does. */
    lope_pace pace;
    intent input;
    lope_vec3 old_position, old_velocity; /* In the world, for hooks. */
    double landing_speed;                 /* Negative unless it has landed. */
    bool is_weightless;
    bool is_held_back; /* Its base has moved on without it. */
    uint8_t old_teleport_count;
    uint32_t iterations, apexes;
    root_motion root;

    lope_vec3 shove; /* The velocity that it keeps into someone that it has run into and pushes. */
    neighbours neighbours;
    nearby nearby;
};

/* Opens a mover that changes the character. Close it to bring the position up to date. */
void lope_mover_open(mover *m, lope_character *character);
/* The first half of that, which lope_mover_reopen completes. The character may change in between. */
void lope_mover_prepare(mover *m, lope_character *character);
/* Opens one that works on a copy of the state, and changes nothing else. */
void lope_mover_open_copy(mover *m, const lope_character *character, character_state *copy);
void lope_mover_close(mover *m);
/* After a close, takes up whatever was done to the character since. */
void lope_mover_reopen(mover *m);

/* Raises an event with a contact's point, normal and surface. */
void lope_raise_contact(mover *m, lope_event_type type, const lope_hit *hit, double speed);

static inline double centimetres(const mover *m, double count)
{
    return count * m->centimetre;
}

static inline lope_vec3 level(lope_vec3 v)
{
    return vec3(v.x, v.y, 0);
}

static inline lope_vec3 raised(lope_vec3 v, double height)
{
    return vec3(v.x, v.y, v.z + height);
}

static LOPE_INLINE intent intent_of(lope_vec3 input)
{
    const double least_square = 1e-24;
    const double square = length_squared(input);
    if (square <= least_square) {
        return (intent){.effort = 0};
    }
    /* The root and the quotient do not wait for each other. */
    const double size = square_root(square);
    return (intent){scaled(input, size * (1 / square)), lesser(size, 1)};
}

static inline lope_vec3 input_of(intent i)
{
    return scaled(i.direction, i.effort);
}

static LOPE_INLINE intent level_intent(intent i)
{
    return i.direction.z == 0 ? i : intent_of(level(input_of(i)));
}

static inline lope_vec3 local_direction(const mover *m, lope_vec3 in_world)
{
    return into_space(&m->tuning->axes, in_world);
}

static inline lope_vec3 world_direction(const mover *m, lope_vec3 local)
{
    return out_of_space(&m->tuning->axes, local);
}

static inline lope_vec3 constrained(const mover *m, lope_vec3 v)
{
    return m->is_constrained ? in_plane(v, m->plane) : v;
}

static inline bool is_negligible(const mover *m, lope_vec3 move)
{
    return is_within(move, centimetres(m, LEAST_MOVE));
}

/* The capsule with its feet somewhere, wider by a margin in centimetres. */
static inline upright capsule_at(const mover *m, lope_vec3 feet, double margin)
{
    const double radius = m->settings->radius;
    return (upright){raised(feet, radius), 2 * (m->state->half_height - radius),
                     radius + centimetres(m, margin)};
}

/* The length of the next substep of walking or falling. */
static inline double next_substep(const mover *m, double seconds_left)
{
    const double longest = m->settings->max_substep;
    if (seconds_left <= longest || m->iterations >= m->settings->max_iterations) {
        return seconds_left;
    }
    return lesser(longest, seconds_left / 2);
}

static inline lope_vec3 centre_of(const mover *m)
{
    return raised(m->feet, m->state->half_height);
}

/* Crouched by choice. One who only lacks the headroom to stand may jump and leave ledges, or it could be
 * trapped. */
static inline bool is_creeping(const mover *m)
{
    return has_flag(m->state, STATE_CROUCHED) && (m->command->flags & LOPE_COMMAND_CROUCH);
}

#endif
