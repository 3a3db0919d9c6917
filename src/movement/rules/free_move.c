#include "movement/rules/free_move.h"

#include "movement/rules/floor.h"
#include "movement/rules/pushing.h"
#include "movement/rules/step_up.h"

/* Only a move that is about level steps, and only over an edge or what it could not glide up. */
#define STEPPING_SINE 0.5

bool lope_move_freely(mover *m, lope_vec3 move, lope_hit *first)
{
    if (is_negligible(m, move) || !advance_feet(m, move, first)) {
        return false;
    }
    const bool is_level = squared(move.z) < squared(STEPPING_SINE) * length_squared(move);
    const double ground = m->feet.z;
    lope_hit hit = *first;
    /* A step is one stride long. Sliding on from the edge that it ends on would throw the capsule upward. */
    for (int stride = 0; stride < MAX_STRIDES; stride++) {
        move = scaled(move, 1 - hit.fraction);
        const bool steps = is_level && (!is_walkable(m, hit.normal, &hit.surface) || is_on_edge(&hit));
        const double stepped = steps ? lope_step_up(m, &hit, level(move), ground) : 0;
        if (stepped == 0) {
            lope_note_hit(m, &hit);
            lope_slide(m, move, NULL);
            break;
        }
        move = scaled(move, 1 - stepped);
        if (is_negligible(m, move) || !advance_feet(m, move, &hit)) {
            break;
        }
    }
    return true;
}

bool lope_drift(mover *m, lope_vec3 velocity, double seconds, lope_hit *first)
{
    const lope_vec3 start = m->feet;
    const bool is_hindered = lope_move_freely(m, scaled(velocity, seconds), first);
    if (is_hindered && !m->root.overrides) {
        lope_vec3 actual = scaled(minus(m->feet, start), 1 / seconds);
        /* Only a step goes farther than it was asked to, and its height is no speed. */
        if (length_squared(actual) > length_squared(velocity)) {
            actual.z = velocity.z;
        }
        m->state->velocity = actual;
    }
    return is_hindered;
}
