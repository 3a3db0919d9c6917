#include "movement/rules/passing.h"

#include "movement/rules/carry.h"
#include "movement/rules/crush.h"
#include "movement/rules/footing.h"
#include "movement/rules/frame.h"
#include "movement/rules/push_out.h"
#include "movement/rules/slide.h"
#include "movement/state/bodies.h"

/* Half a turn is swept in this many straight pieces. */
#define PIECES_IN_HALF_TURN 16
/* A body may push the character into the way of one that it has met already. */
#define MAX_PASSING_ROUNDS 3

/* One body's motion over the tick, and where it first touched the character. */
typedef struct passage {
    uint64_t id;
    lope_pose before;
    lope_body_state now;
    bool has_met;
    lope_hit contact;
} passage;

static bool read_passage(const mover *m, uint64_t id, passage *p)
{
    const uint64_t tick = m->character->tick;
    lope_body_state before;
    if (!lope_world_body(m->world, tick, id, &p->now) || p->now.teleported ||
        !lope_world_body(m->world, tick - (tick > 0), id, &before)) {
        return false;
    }
    p->id = id;
    p->before = before.pose;
    p->has_met = false;
    return true;
}

static lope_pose pose_on_the_way(const passage *p, double share)
{
    const lope_quat a = p->before.rotation;
    const lope_quat b = p->now.pose.rotation;
    const double weight = quat_dot(a, b) < 0 ? -share : share;
    const lope_vec3 axis = advanced(scaled(quat_axis_part(a), 1 - share), quat_axis_part(b), weight);
    const double w = a.w * (1 - share) + b.w * weight;
    const double scale = 1 / square_root(length_squared(axis) + w * w);
    return (lope_pose){between(p->before.position, p->now.pose.position, share),
                       {axis.x * scale, axis.y * scale, axis.z * scale, w * scale}};
}

/* Where feet end up that keep their place on a body, as it goes from one pose to another. */
static lope_vec3 borne_along(const mover *m, lope_vec3 feet, const lope_pose *from, const lope_pose *to)
{
    const double radius = m->settings->radius;
    const lope_vec3 centre = nearby_to_world(&m->nearby, raised(feet, radius));
    return raised(nearby_from_world(&m->nearby, out_of_pose(to, into_pose(from, centre))), -radius);
}

static void slide_along_body(mover *m, lope_vec3 move, passage *p)
{
    walls met;
    met.count = 0;
    lope_hit hit;
    for (lope_vec3 rest = move; !is_negligible(m, rest) && advance_feet(m, rest, &hit);) {
        if (!p->has_met) {
            p->contact = hit;
            p->has_met = true;
        }
        const bool is_upright = is_grounded(m->state) && fabs(hit.normal.z) < m->tuning->walkable_normal_z;
        if (!lope_add_wall(m, &met, is_upright ? normalized(level(hit.normal)) : hit.normal)) {
            break;
        }
        move = scaled(move, 1 - hit.fraction);
        rest = lope_along_walls(&met, move);
    }
}

/* Returns where the feet end. Every piece is swept against the body as it stands now. */
static lope_vec3 sweep_past(mover *m, lope_vec3 start, passage *p)
{
    const lope_vec3 goal = m->feet;
    const lope_pose *now = &p->now.pose;
    const lope_quat turn = quat_product(now->rotation, quat_inverse(p->before.rotation));
    const int pieces = 1 + (int)(length(quat_axis_part(turn)) * PIECES_IN_HALF_TURN);
    const lope_vec3 stride = scaled(minus(goal, start), 1.0 / pieces);
    lope_vec3 feet = start;
    m->feet = borne_along(m, start, &p->before, now);
    m->nearby.lanes.filter.only_body = p->id;
    for (int i = 1; i <= pieces; i++) {
        const lope_pose pose = pose_on_the_way(p, (double)i / pieces);
        slide_along_body(m, minus(borne_along(m, plus(feet, stride), &pose, now), m->feet), p);
        feet = borne_along(m, m->feet, now, &pose);
    }
    m->nearby.lanes.filter.only_body = 0;
    m->nearby.is_clear = false;
    m->feet = goal;
    return p->has_met ? feet : goal;
}

static bool is_worth_sweeping(const mover *m, lope_vec3 start, const passage *p)
{
    const character_state *state = m->state;
    if ((has_flag(state, STATE_IS_PINNED) && state->pin == p->id) ||
        (has_flag(state, STATE_HAS_BASE) && state->base == p->id && !m->is_held_back)) {
        return false;
    }
    /* An overlap would push, but would not tell that the carry has ended. */
    const double least =
        has_flag(m->state, STATE_HAS_CARRY) ? centimetres(m, SKIN) : UNSWEPT_SHARE * m->settings->radius;
    return length_squared(minus(m->feet, borne_along(m, start, &p->before, &p->now.pose))) > squared(least);
}

/* A body that one meets in the air may show that another frame is the true one: the body's, if the character
 * was all but keeping pace with it, or the world's, if the body is nearer to that than to the carry. */
static bool changes_frame(mover *m, const passage *p)
{
    const character_state *state = m->state;
    const lope_vec3 velocity = lope_body_velocity_at(m, &p->now, p->contact.point);
    const lope_vec3 lag = minus(state->carry, velocity);
    if (mode_of(m->character)->has_base) {
        return false;
    }
    if (length_squared(velocity) < length_squared(lag)) {
        lope_change_carry(m, ZERO_VECTOR);
        return true;
    }
    if (4 * length_squared(plus(state->velocity, lag)) < length_squared(state->velocity)) {
        lope_change_carry(m, velocity);
        return true;
    }
    return false;
}

static void give_way(mover *m, lope_vec3 goal, const passage *p)
{
    m->nearby.lanes.filter =
        (surface_filter){.ignored_body = p->id, .unwanted_flags = LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC};
    lope_slide(m, minus(goal, m->feet), NULL);
    m->nearby.lanes.filter = (surface_filter){0};
    if (dot(minus(goal, m->feet), p->contact.normal) > UNSWEPT_SHARE * m->settings->radius) {
        lope_pin(m, &p->contact);
    } else {
        lope_land_if_overtaken(m, &p->contact);
    }
}

static uint64_t next_passing_body(const mover *m, lope_vec3 start, uint64_t after)
{
    const lope_collision *collision = &m->world->collision;
    const upright capsule = capsule_at(m, start, 2 * SKIN);
    const lope_box way = box_swept(upright_box(&capsule), minus(m->feet, start));
    const lope_box box = lope_box_in_world(&m->tuning->axes, m->nearby.anchor, &way);
    const uint64_t id = collision->next_mover(collision->user, &m->nearby.query, &box, after);
    return id > after ? id : 0;
}

/* Returns whether a body pushed far enough to call for another round. */
static bool meet_each_body(mover *m, lope_vec3 start, int round)
{
    bool goes_on = false;
    passage p;
    for (uint64_t id = 0; (id = next_passing_body(m, start, id)) != 0;) {
        if (!read_passage(m, id, &p) || !is_worth_sweeping(m, start, &p)) {
            continue;
        }
        const lope_vec3 goal = sweep_past(m, start, &p);
        if (!p.has_met) {
            continue;
        }
        if (round == 1 && changes_frame(m, &p)) {
            m->feet = start;
            lope_follow_frame(m);
            return true;
        }
        const bool is_far = length(minus(goal, m->feet)) > UNSWEPT_SHARE * m->settings->radius;
        if (is_far && round == MAX_PASSING_ROUNDS) {
            lope_pin(m, &p.contact);
        } else if (is_far || round == 1) {
            give_way(m, goal, &p);
            goes_on |= is_far && !is_walkable(m, p.contact.normal, &p.contact.surface);
        }
    }
    return goes_on && !has_flag(m->state, STATE_IS_PINNED);
}

void lope_meet_passing_bodies(mover *m, lope_vec3 start)
{
    const bool meets_characters = m->meets_characters;
    m->meets_characters = false;
    for (int round = 1; round <= MAX_PASSING_ROUNDS && meet_each_body(m, start, round); round++) {
    }
    m->meets_characters = meets_characters;
}
