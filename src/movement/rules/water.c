#include "movement/rules/water.h"

#include "movement/rules/transition.h"

static void take_own_water(const mover *m, lope_water *water)
{
    water->depth = 0;
    water->fluid_friction = m->settings->fluid_friction;
    water->terminal_velocity = m->settings->terminal_velocity;
}

bool lope_find_water(const mover *m, lope_water *water)
{
    const lope_collision *collision = &m->world->collision;
    take_own_water(m, water);
    if (!collision->water ||
        !collision->water(collision->user, m->character->tick, nearby_to_world(&m->nearby, centre_of(m)),
                          m->tuning->axes.up, water)) {
        return false;
    }
    if (!(is_within(vec3(water->depth, water->fluid_friction, water->terminal_velocity),
                    LOPE_MAX_COORDINATE) &&
          water->fluid_friction >= 0 && water->terminal_velocity >= 0)) {
        take_own_water(m, water);
    }
    return true;
}

void lope_check_water(mover *m)
{
    lope_water water;
    if (has_flag(m->state, STATE_CLIMBS_A_BANK) && m->state->velocity.z > 0) {
        return;
    }
    if (lope_find_water(m, &water)) {
        lope_enter_mode(m, LOPE_MODE_SWIMMING, 0);
    }
}
