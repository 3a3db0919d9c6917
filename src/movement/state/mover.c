#include "movement/state/mover.h"

static bool may_block(const lope_settings *settings)
{
    const blocking_rule rule = blocking_rule_of(settings);
    return rule.layers != 0 && rule.mask != 0;
}

void lope_mover_reopen(mover *m)
{
    m->tuning = m->character->tuning;
    m->settings = &m->tuning->settings;
    m->feet = ZERO_VECTOR;
    m->is_constrained = m->settings->constrain_to_plane;
    if (m->is_constrained) {
        m->plane = normalized(local_direction(m, m->settings->plane_normal));
    }
    /* Between ticks the crowd is out of date, and in no snapshot, so nothing that changes a character heeds
     * it. */
    m->meets_characters = m->world->characters_collide && may_block(m->settings) &&
                          (m->character->is_in_tick || m->world->is_in_tick || !m->self);
    if (m->meets_characters) {
        m->neighbours.covered = (lope_box){{1, 1, 1}, {0, 0, 0}};
    }

    nearby *n = &m->nearby;
    /* Field by field: a whole struct would be read back from the stack before its parts had got there. */
    n->query.tick = m->character->tick;
    n->query.mask = m->settings->collision_mask;
    n->axes = &m->tuning->axes;
    n->anchor = m->state->position;
    n->reach_aside = m->settings->radius + centimetres(m, SKIN);
    n->reach_below = centimetres(m, FIRST_PROBE + HOVER);
    n->reach_above = 2 * m->state->half_height + centimetres(m, HOVER);
    lope_nearby_open(n);
    n->lanes.is_dropping = has_flag(m->state, STATE_IS_DROPPING);
}

static LOPE_INLINE void start_mover(mover *m, const lope_character *character, character_state *state,
                                    geometry_cache *cache)
{
    m->character = character;
    m->world = character->world;
    m->state = state;
    m->centimetre = m->world->centimetre;
    m->seconds = m->frame_seconds = 0;
    m->is_weightless = m->is_held_back = false;
    m->iterations = m->apexes = 0;
    m->root.overrides = m->root.is_animation = m->root.turns = m->root.adds = m->root.is_added = false;
    m->nearby.collision = &m->world->collision;
    m->nearby.kernels = m->world->kernels;
    m->nearby.cache = cache;
    m->nearby.query.character = character->id;
    m->nearby.query.ignored_body = m->nearby.query.only_body = 0;
    m->nearby.query.bodies = LOPE_BODIES_ALL;
    m->nearby.velocity = &state->velocity;
}

void lope_mover_prepare(mover *m, lope_character *character)
{
    m->self = character;
    m->report = &character->report;
    start_mover(m, character, &character->state, &character->cache);
}

void lope_mover_open(mover *m, lope_character *character)
{
    lope_mover_prepare(m, character);
    if (character->is_in_tick) {
        character->is_disturbed = true;
        m->seconds = character->running->seconds;
        m->frame_seconds = character->running->frame_seconds;
    }
    lope_mover_reopen(m);
}

void lope_mover_open_copy(mover *m, const lope_character *character, character_state *copy)
{
    m->self = NULL;
    m->report = NULL;
    start_mover(m, character, copy, NULL);
    lope_mover_reopen(m);
}

void lope_mover_close(mover *m)
{
    nearby_close(&m->nearby);
    if (is_zero(m->feet)) {
        return;
    }
    lope_vec3 position = nearby_to_world(&m->nearby, m->feet);
    if (!is_within(position, LOPE_MAX_COORDINATE)) {
        const lope_box world = box_around(ZERO_VECTOR, scaled(vec3(1, 1, 1), LOPE_MAX_COORDINATE));
        position = lesser_parts(greater_parts(position, world.min), world.max);
    }
    m->state->position = position;
}

void lope_raise_contact(mover *m, lope_event_type type, const lope_hit *hit, double speed)
{
    lope_report_add(m->report, &(lope_event){.type = type,
                                             .speed = (float)speed,
                                             .surface = hit->surface,
                                             .point = nearby_to_world(&m->nearby, hit->point),
                                             .vector = world_direction(m, hit->normal)});
}
