/* Finding what the character stands on. `ground` is always the height that steps are measured from. */
#ifndef LOPE_MOVEMENT_RULES_FLOOR_H
#define LOPE_MOVEMENT_RULES_FLOOR_H

#include "movement/rules/slide.h"

/* For a character that was on no ground, and so may land at any height. */
#define NO_GROUND DBL_MAX

typedef struct footing {
    floor_state floor;
    double gap; /* How far the capsule could sink before it touches anything. */
} footing;

/* Why a contact under a capsule with its feet here is no floor, or LOPE_REFUSAL_NONE. */
lope_refusal lope_judge_contact(mover *m, const lope_hit *contact, lope_vec3 feet, double ground);
floor_state lope_floor_of_contact(const mover *m, const lope_hit *contact);
/* Whether walls hold a capsule against gravity as well as a walkable floor would. */
bool lope_walls_hold(const mover *m, const walls *met);
/* Lets a copy of the capsule slide down by at most `reach`, to a floor or into a wedge. */
bool lope_find_floor_by_sliding(mover *m, double reach, double ground, footing *found);
bool lope_find_floor(mover *m, double reach, double ground, footing *found);
/* Whether a steep contact is on the edge of something that could be walked on. */
bool lope_is_ledge(mover *m, const lope_hit *contact);

/* Drops a sphere that has its lowest point at `feet`. */
static inline bool probe_down(mover *m, lope_vec3 feet, double radius, double reach, lope_hit *hit)
{
    const upright sphere = {raised(feet, radius), 0, radius};
    return sweep_capsule(m, &sphere, vec3(0, 0, -reach), hit);
}

static inline bool is_walkable(const mover *m, lope_vec3 normal, const lope_surface *surface)
{
    return normal.z >= least_walkable_normal_z(m->world, m->tuning, surface);
}

static inline bool is_on_edge(const lope_hit *contact)
{
    return dot(contact->normal, contact->face_normal) < SAME_NORMAL_COSINE;
}

static inline bool forbids_stepping(const lope_surface *surface)
{
    return (surface->flags & (LOPE_SURFACE_NO_STEP | LOPE_SURFACE_CHARACTER)) != 0;
}

static inline bool is_above_a_step(const mover *m, double height, double ground)
{
    return height - ground > m->settings->max_step_height + centimetres(m, STEP_SLACK);
}

static inline double ground_height(const mover *m)
{
    return m->feet.z + m->state->floor.height;
}

/* How far down a walking character follows its floor. */
static inline double step_down_reach(const mover *m)
{
    return m->settings->max_step_height + centimetres(m, HIGHEST_HOVER + STEP_SLACK);
}

#endif
