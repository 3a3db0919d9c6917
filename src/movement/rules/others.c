#include "movement/rules/others.h"

#include "collision/rounds.h"

/* The others are where the tick began. Those who matter share the character's frame, so it sees them from
 * where it would be had that stood still. */
static lope_vec3 viewpoint(const mover *m)
{
    return m->character->is_in_tick ? minus(m->nearby.anchor, m->character->carried) : m->nearby.anchor;
}

static void search_others(const mover *m, const lope_box *box, crowd_search *search)
{
    const lope_box wider = box_widened(*box, centimetres(m, GATHER_SLACK));
    const lope_box in_world = lope_box_in_world(&m->tuning->axes, viewpoint(m), &wider);
    lope_crowd_search(&m->world->crowd, &in_world, search);
}

/* A role steps its character after the world has parted its characters. So it leaves one who comes
 * toward it the way that this will take, up to half of what is between them. */
static void leave_room_for(const mover *m, const crowd_member *other, lope_capsule *capsule)
{
    const lope_vec3 toward = normalized(scaled(level(capsule->a), -1));
    const double gap =
        length(level(capsule->a)) - capsule->radius - m->settings->radius - centimetres(m, SKIN);
    const double way = dot(local_direction(m, velocity_of_member(other)), toward) * m->frame_seconds;
    const double room = lesser(way, gap / 2);
    if (room > 0) {
        capsule->a = advanced(capsule->a, toward, room);
        capsule->b = advanced(capsule->b, toward, room);
    }
}

static LOPE_INLINE bool find_other(const mover *m, crowd_search *search, neighbour *found)
{
    const crowd_member *other = crowd_next_blocker(search, m->character->id, blocking_rule_of(m->settings));
    if (other) {
        const lope_capsule *capsule = &other->capsule;
        const lope_vec3 origin = viewpoint(m);
        const uint32_t sheds = other->flags & MEMBER_SHEDS ? LOPE_SURFACE_NO_STEP : 0;
        *found = (neighbour){{{local_direction(m, minus(capsule->a, origin)),
                               local_direction(m, minus(capsule->b, origin)), capsule->radius},
                              {other->id, 0, LOPE_SURFACE_CHARACTER | sheds}},
                             other};
        if (m->character->is_manual && !m->world->is_in_tick) {
            leave_room_for(m, other, &found->shape.capsule);
        }
    }
    return other != NULL;
}

/* Lists the others near a box, and those that this tick's likely move could meet. */
static void list_neighbours(mover *m, const lope_box *box)
{
    neighbours *listed = &m->neighbours;
    const lope_vec3 move = scaled(m->state->velocity, m->seconds);
    const lope_box likely = box_swept(nearby_expected_box(&m->nearby, ZERO_VECTOR), move);
    listed->covered = box_widened(boxes_overlap(&likely, box) ? box_joined(likely, *box) : *box,
                                  centimetres(m, HIGHEST_HOVER) + fabs(move.x) + fabs(move.y) + fabs(move.z));
    listed->count = 0;
    crowd_search search;
    search_others(m, &listed->covered, &search);
    while (listed->count <= MAX_NEIGHBOURS &&
           find_other(m, &search, &listed->list[listed->count % MAX_NEIGHBOURS])) {
        listed->count++;
    }
}

void lope_list_others(mover *m, const lope_box *box, nearby_others *others)
{
    if (!box_contains(&m->neighbours.covered, box)) {
        list_neighbours(m, box);
    }
    others->index = 0;
    others->is_listed = m->neighbours.count <= MAX_NEIGHBOURS;
    if (!others->is_listed) {
        search_others(m, box, &others->search);
    }
}

const neighbour *lope_search_next_other(const mover *m, nearby_others *others)
{
    return find_other(m, &others->search, &others->found) ? &others->found : NULL;
}

bool lope_has_kept_apart(const mover *m)
{
    const lope_character *character = m->character;
    if (m->neighbours.count > 0 || !is_zero(character->carried) || !is_zero(character->yielded) ||
        !is_same_vector(m->nearby.anchor, character->drawn.previous_position)) {
        return false;
    }
    const upright start = capsule_at(m, ZERO_VECTOR, SKIN);
    const lope_box met = box_widened(box_swept(upright_box(&start), m->feet), length(m->feet));
    return box_contains(&m->neighbours.covered, &met);
}

bool lope_sweep_characters(mover *m, const upright *capsule, lope_vec3 move, bool has_hit, lope_hit *hit)
{
    const lope_box box = box_swept(upright_box(capsule), move);
    nearby_others others;
    lope_list_others(m, &box, &others);
    for (const neighbour *other; (other = next_other(m, &others)) != NULL;) {
        const lope_box its_box = box_of_capsule(&other->shape.capsule);
        lope_hit found;
        if (boxes_overlap(&box, &its_box) &&
            lope_round_sweep(capsule, move, &other->shape, m->centimetre, &found) &&
            (!has_hit || lope_hit_precedes(&found, hit))) {
            *hit = found;
            has_hit = true;
        }
    }
    return has_hit;
}

void lope_overlap_characters(mover *m, const upright *capsule, bool only_stacked, overlap_list *list)
{
    const lope_box box = upright_box(capsule);
    nearby_others others;
    lope_list_others(m, &box, &others);
    for (const neighbour *other; (other = next_other(m, &others)) != NULL;) {
        lope_hit found;
        if (lope_round_overlap(capsule, &other->shape, &found) &&
            (!only_stacked || is_stacked(m, found.normal))) {
            lope_overlap_list_add(list, &found);
        }
    }
}
