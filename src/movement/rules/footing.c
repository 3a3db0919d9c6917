#include "movement/rules/footing.h"

#include "movement/rules/frame.h"
#include "movement/rules/transition.h"
#include "movement/state/bodies.h"

void lope_take_footing(mover *m, double reach)
{
    footing found;
    forget_floor(m->state);
    if (!lope_find_floor(m, reach, NO_GROUND, &found)) {
        lope_enter_mode(m, LOPE_MODE_FALLING, 0);
        return;
    }
    stand_on(m, &found);
    lope_take_base(m);
    if (has_flag(m->state, STATE_HAS_CARRY)) {
        lope_join_ground(m);
    }
}

/* The new ground carries the character for the rest of the tick, in place of the frame that has. */
static void catch_up_with_ground(mover *m, lope_vec3 velocity, double seconds_left)
{
    const lope_vec3 lead = minus(scaled(velocity, m->frame_seconds), local_direction(m, m->self->carried));
    lope_slide(m, scaled(level(lead), seconds_left / m->seconds), NULL);
}

void lope_land(mover *m, const lope_hit *contact, const floor_state *floor, double seconds_left)
{
    character_state *state = m->state;
    state->floor = *floor;
    lope_take_base(m);
    const lope_vec3 ground =
        lope_ground_velocity(m->character, state, nearby_to_world(&m->nearby, m->feet), true);
    m->landing_speed = greater(ground.z - state->carry.z - state->velocity.z, 0);
    m->report->landing_refusal = LOPE_REFUSAL_NONE;
    lope_raise_contact(m, LOPE_EVENT_LANDED, contact, m->landing_speed);
    lope_enter_mode(m, LOPE_MODE_WALKING, 0);
    state->floor = *floor;
    lope_join_ground(m);
    catch_up_with_ground(m, ground, seconds_left);
}

void lope_land_if_overtaken(mover *m, const lope_hit *contact)
{
    lope_body_state body;
    if (m->state->mode == LOPE_MODE_FALLING && m->seconds > 0 &&
        is_walkable(m, contact->normal, &contact->surface) && lope_read_body(m, &contact->surface, &body) &&
        dot(lope_body_velocity_in_frame(m, &body, contact->point), contact->normal) >
            greater(dot(m->state->velocity, contact->normal), 0)) {
        floor_state floor = lope_floor_of_contact(m, contact);
        floor.height = clamped(floor.height, centimetres(m, -HOVER), m->settings->radius);
        lope_land(m, contact, &floor, m->seconds);
    }
}
