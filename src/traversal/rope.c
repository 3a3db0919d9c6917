/* A rope holds the capsule's centre within its length of a point. In the air that is a pendulum. */
#include "traversal/holding.h"
#include "traversal/moves.h"

/* A swing is worked out in slices of at most this many seconds. */
#define SWING_SLICE (1.0 / 240)
#define MAX_SWING_SLICES 256
/* Centimetres: a rope this near its length is taut, and a surface this near its end is what it is tied to. */
#define TAUT_SLACK 0.5
#define KNOT_SIZE 10.0

static lope_vec3 centre_of_capsule(const traverser *t)
{
    const lope_capsule capsule = lope_character_capsule(t->character);
    return between(capsule.a, capsule.b, 0.5);
}

lope_denial lope_rope_plan(const traverser *t, move_plan *plan)
{
    const lope_vec3 way = minus(plan->hold.point, centre_of_capsule(t));
    if (!(length(way) <= t->def->rope_longest)) {
        return LOPE_DENIAL_TOO_FAR;
    }
    const lope_query query = lope_character_query(t->character);
    const lope_capsule knot = {plan->hold.point, plan->hold.point, KNOT_SIZE * t->centimetre};
    lope_hit tied;
    const bool is_forbidden = lope_collision_overlap(lope_world_collision(lope_character_world(t->character)),
                                                     &query, &knot, &tied, 1) > 0 &&
                              (tied.surface.flags & LOPE_SURFACE_NO_GRIP);
    plan->hold.normal = ZERO_VECTOR;
    return is_forbidden ? LOPE_DENIAL_FORBIDDEN : LOPE_DENIAL_NONE;
}

static void leave_the_ground(const traverser *t, const handhold *hold)
{
    lope_character_set_mode(t->character, LOPE_MODE_CUSTOM, LOPE_TRAVERSAL_EXTENSION);
    lope_keep_hold(t, hold);
    t->now->frame_velocity = lope_character_frame_velocity(t->character);
}

void lope_rope_start(const traverser *t, const move_plan *plan)
{
    t->now->length = length(minus(plan->hold.point, centre_of_capsule(t)));
    if (lope_character_mode(t->character) != LOPE_MODE_WALKING) {
        leave_the_ground(t, &plan->hold);
    }
}

void lope_rope_reel(const traverser *t, double effort)
{
    const double rope = t->now->length;
    t->now->length = clamped(rope - effort * t->def->reel_speed * t->step->seconds,
                             lesser(rope, t->def->rope_shortest), greater(rope, t->def->rope_longest));
}

/* While the rope is taut, the speed follows from the height, so that a swing neither gains nor loses. */
static void swing_slice(const traverser *t, double seconds, lope_vec3 *arm, lope_vec3 *velocity)
{
    const double rope = t->now->length;
    const lope_vec3 gravity = scaled(t->up, -gravity_of(t));
    const bool was_taut = length(*arm) > rope - TAUT_SLACK * t->centimetre;
    lope_vec3 start = advanced(*velocity, t->input, t->def->swing_acceleration * seconds);
    const lope_vec3 outward = normalized(*arm);
    start = was_taut && dot(start, outward) > 0 ? in_plane(start, outward) : start;
    lope_vec3 end = advanced(start, gravity, seconds);
    lope_vec3 next = advanced(*arm, plus(start, end), seconds / 2);
    if (length_squared(next) > squared(rope)) {
        const lope_vec3 direction = normalized(next);
        next = scaled(direction, rope);
        end = in_plane(end, direction);
        if (was_taut) {
            end =
                scaled(normalized(end),
                       square_root(greater(length_squared(start) + 2 * dot(gravity, minus(next, *arm)), 0)));
        }
    }
    *arm = next;
    *velocity = limited(end, t->settings->terminal_velocity);
}

/* What holds the capsule back takes rope off the reel, and what tears it away breaks the rope. */
static void pay_out_or_break(const traverser *t, const handhold *hold)
{
    const double distance = length(minus(centre_of_capsule(t), hold->point));
    if (distance > t->def->rope_longest + t->settings->radius) {
        lope_let_go(t);
    } else if (distance > t->now->length + t->settings->radius) {
        t->now->length = distance - t->settings->radius;
    }
}

double lope_rope_move(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds)
{
    (void)pose;
    /* The body carries the capsule, but only the rope may accelerate it. */
    const lope_vec3 frame = lope_character_frame_velocity(t->character);
    lope_vec3 velocity =
        plus(lope_character_own_velocity(t->character), minus(t->now->frame_velocity, frame));
    t->now->frame_velocity = frame;
    const lope_vec3 start = minus(centre_of_capsule(t), hold->point);
    lope_vec3 arm = limited(start, t->now->length);
    const int slices = (int)lesser(seconds / SWING_SLICE + 1, MAX_SWING_SLICES);
    for (int i = 0; i < slices; i++) {
        swing_slice(t, seconds / slices, &arm, &velocity);
    }
    lope_hit hit;
    const lope_vec3 feet = feet_of(t);
    lope_character_set_velocity(t->character, velocity);
    lope_character_move(t->character, minus(arm, start), LOPE_MOVE_SLIDE, &hit);
    if (hit.fraction < 1 && dot(velocity, hit.normal) < 0) {
        if (lope_character_can_walk_on(t->character, hit.normal, &hit.surface)) {
            lope_character_set_mode(t->character, LOPE_MODE_FALLING, 0);
            return seconds * (1 - hit.fraction) / 2;
        }
        lope_character_set_velocity(
            t->character, limited(in_plane(velocity, hit.normal), length(minus(feet_of(t), feet)) / seconds));
    }
    return 0;
}

/* On foot, the rope's circle is a wall, until the rope is too short to reach the ground. */
static void hold_back_on_foot(const traverser *t, const handhold *hold)
{
    const lope_vec3 arm = minus(centre_of_capsule(t), hold->point);
    const double height = dot(arm, t->up);
    const double square = squared(t->now->length) - squared(height);
    if (length(arm) <= t->now->length) {
        return;
    }
    if (square <= 0 && height < 0) {
        leave_the_ground(t, hold);
        return;
    }
    const lope_vec3 aside = level_part(t, arm);
    const lope_vec3 outward = normalized(aside);
    const lope_vec3 velocity = lope_character_velocity(t->character);
    lope_character_move(t->character, minus(limited(aside, square_root(greater(square, 0))), aside),
                        LOPE_MOVE_SLIDE, NULL);
    lope_character_set_velocity(t->character,
                                dot(velocity, outward) > 0 ? in_plane(velocity, outward) : velocity);
}

void lope_rope_hold_back(const traverser *t, const handhold *hold)
{
    const lope_mode mode = lope_character_mode(t->character);
    if (mode == LOPE_MODE_WALKING) {
        hold_back_on_foot(t, hold);
    } else if (mode == LOPE_MODE_FALLING) {
        leave_the_ground(t, hold);
    } else if (lope_character_sub_mode(t->character) != LOPE_TRAVERSAL_EXTENSION) {
        lope_end_move(t);
        return;
    }
    pay_out_or_break(t, hold);
}
