#include "movement/rules/yielding.h"

#include "collision/rounds.h"
#include "movement/rules/others.h"
#include "movement/rules/slide.h"

/* Turning by this for each id spreads any run of ids evenly round a circle. */
#define GOLDEN_ANGLE 137.50776405003785
/* On a head, a normal that leans less than this would be slow to slide off. */
#define LEAST_SHED_LEAN 0.3

/* What the others ask of one character. */
typedef struct demands {
    lope_vec3 spread, shove;
    double deepest;
    uint32_t overlaps;
    bool is_stacked;
} demands;

/* Straight away from another, or for two on one spot a way of its own. */
static lope_vec3 way_aside(const mover *m, const lope_hit *contact, double distance)
{
    if (distance > centimetres(m, LEAST_MOVE) && !is_zero(level(contact->normal))) {
        return normalized(level(contact->normal));
    }
    return yawed(vec3(1, 0, 0), GOLDEN_ANGLE * (uint32_t)m->character->id);
}

/* The shover follows a tick behind, so a gap of one tick's way stays between them. */
static void feel_shove(const mover *m, const crowd_member *shover, const lope_hit *contact, demands *asked)
{
    const lope_vec3 away = normalized(level(contact->normal));
    const double speed = lesser(dot(local_direction(m, velocity_of_member(shover)), away),
                                shover->shoving_speed * shover->mass / (shover->mass + m->settings->mass));
    const double way = speed * m->frame_seconds;
    if (way > 0) {
        asked->shove =
            advanced(asked->shove, away, clamped(2 * way + contact->depth + centimetres(m, SKIN), 0, way));
    }
}

static void feel_other(const mover *m, const upright *capsule, const neighbour *other, demands *asked)
{
    lope_hit contact;
    const bool overlaps = lope_round_overlap(capsule, &other->shape, &contact);
    const double distance = capsule->radius + other->shape.capsule.radius - contact.depth;
    asked->overlaps += overlaps;
    if (is_stacked(m, contact.normal)) {
        asked->is_stacked |= overlaps;
        const double fall = centimetres(m, 2 * HOVER) - lesser(m->state->velocity.z, 0) * m->seconds;
        if ((other->member->flags & MEMBER_SHEDS) && contact.normal.z > 0 && -contact.depth < fall) {
            const double short_by = greater(LEAST_SHED_LEAN - length(level(contact.normal)), 0) * distance;
            asked->spread = advanced(asked->spread, way_aside(m, &contact, distance), short_by);
        }
        return;
    }
    if (overlaps) {
        const double depth = SPREAD_SHARE * (contact.depth + centimetres(m, SKIN - OVERLAP_MARGIN));
        asked->spread = advanced(asked->spread, way_aside(m, &contact, distance), depth);
        asked->deepest = greater(asked->deepest, contact.depth);
    }
    if (other->member->shoving_speed > 0) {
        feel_shove(m, other->member, &contact, asked);
    }
}

/* Those that it is inside of cannot hold it back, but the level can. */
static void spread_out(mover *m, lope_vec3 wanted)
{
    const lope_vec3 start = m->feet;
    m->meets_characters = false;
    lope_slide(m, limited(wanted, centimetres(m, SPREAD_SPEED) * m->frame_seconds), NULL);
    m->meets_characters = true;
    m->self->yielded = plus(m->self->yielded, world_direction(m, minus(m->feet, start)));
}

static void be_shoved(mover *m, lope_vec3 shove)
{
    const lope_vec3 away = normalized(shove);
    const lope_vec3 floor_normal = is_grounded(m->state) ? m->state->floor.normal : UP_AXIS;
    lope_slide(m, raised(shove, -dot(level(floor_normal), shove) / floor_normal.z), NULL);
    m->state->velocity = advanced(m->state->velocity, away, -lesser(dot(m->state->velocity, away), 0));
}

bool lope_yield_to_others(mover *m)
{
    const upright capsule = capsule_at(m, m->feet, OVERLAP_MARGIN);
    const lope_box box = upright_box(&capsule);
    nearby_others others;
    lope_list_others(m, &box, &others);
    demands asked = {0};
    for (const neighbour *other; asked.overlaps < MAX_PILED && (other = next_other(m, &others)) != NULL;) {
        feel_other(m, &capsule, other, &asked);
    }
    if (!m->self || !m->character->is_in_tick ||
        (asked.overlaps == 0 && is_zero(asked.spread) && is_zero(asked.shove))) {
        return asked.is_stacked;
    }
    m->self->is_touched = true;
    spread_out(m, asked.spread);
    if (!others.is_listed && asked.deepest > centimetres(m, PILE_DEPTH)) {
        m->meets_characters = false;
        m->self->is_apart = true;
        return false;
    }
    if (!is_zero(asked.shove)) {
        be_shoved(m, asked.shove);
    }
    return asked.is_stacked;
}
