/* Finding a ledge, and climbing onto it. */
#include "locomotion/tick/steering.h"

/* In centimetres. The probes for the wall and its top are thin, but do not slip through cracks as rays do. */
#define LEDGE_PROBE_RADIUS 3.0
/* In centimetres. A ledge that is built at a limit's height counts as within it. */
#define LEDGE_HEIGHT_TOLERANCE 0.3
/* A top that falls away has its lip above the place to stand. This share of the radius clears that. */
#define LIP_CLEARANCE 0.3
/* From this share of the time on, the host's root motion is bent toward the target. */
#define MANTLE_WARP_START 0.75

typedef struct ledge_search {
    const steerer *s;
    const lope_collision *collision;
    lope_query query;
    const lope_mantle_range *range;
    lope_capsule body;
    lope_vec3 feet, ground, up;
    double probe_radius, tolerance;
} ledge_search;

static bool sweep_for_ledge(const ledge_search *search, lope_capsule capsule, lope_vec3 move, lope_hit *hit)
{
    return lope_collision_sweep(search->collision, &search->query, &capsule, move, hit);
}

static lope_denial find_ledge_wall(const ledge_search *search, lope_vec3 heading, lope_hit *wall)
{
    const lope_mantle_range *range = search->range;
    const lope_vec3 move = scaled(heading, search->body.radius + range->reach - search->probe_radius);
    lope_capsule probe = {advanced(search->ground, search->up, range->min_height),
                          advanced(search->ground, search->up, range->max_height), search->probe_radius};
    bool is_hit = sweep_for_ledge(search, probe, move, wall);
    if (is_hit && wall->depth > 0) {
        /* Under a ceiling, look no higher than the character itself. */
        probe.b = advanced(search->feet, search->up, 2 * (capsule_half_height(&search->body) - probe.radius));
        is_hit = sweep_for_ledge(search, probe, move, wall);
    }
    if (!is_hit || lope_character_can_walk_on(search->s->character, wall->normal, &wall->surface)) {
        return LOPE_DENIAL_NO_WALL;
    }
    return wall->depth > 0 ? LOPE_DENIAL_NO_ROOM : LOPE_DENIAL_NONE;
}

static double height_in_search(const ledge_search *search, lope_vec3 point)
{
    return dot(minus(point, search->ground), search->up);
}

/* Comes down from the greatest height, or from under whatever roofs the climb. */
static lope_denial find_ledge_top(const ledge_search *search, lope_vec3 over, lope_hit *top)
{
    const lope_mantle_range *range = search->range;
    const double headroom = range->max_height + search->tolerance;
    const lope_vec3 low = advanced(search->feet, search->up, search->probe_radius);
    lope_hit roof;
    const bool has_roof = sweep_for_ledge(search, (lope_capsule){low, low, search->probe_radius},
                                          scaled(search->up, headroom), &roof);
    const double start = has_roof ? headroom * roof.fraction - search->tolerance : headroom;
    const lope_vec3 from =
        advanced(over, search->up, start + search->probe_radius - height_in_search(search, over));
    if (!sweep_for_ledge(search, (lope_capsule){from, from, search->probe_radius}, scaled(search->up, -start),
                         top)) {
        return LOPE_DENIAL_TOO_LOW;
    }
    if (top->depth > 0) {
        return LOPE_DENIAL_TOO_HIGH;
    }
    if (height_in_search(search, top->point) < range->min_height - search->tolerance) {
        return LOPE_DENIAL_TOO_LOW;
    }
    const bool is_level = dot(top->face_normal, search->up) >= lope_cosine(search->s->def->mantle_slope) &&
                          lope_character_can_walk_on(search->s->character, top->face_normal, &top->surface);
    return is_level ? LOPE_DENIAL_NONE : LOPE_DENIAL_TOO_STEEP;
}

static bool is_climb_free(const ledge_search *search, lope_vec3 target)
{
    const lope_vec3 way = minus(target, search->feet);
    const lope_vec3 across = in_plane(way, search->up);
    const lope_vec3 rise = minus(way, across);
    const lope_capsule raised = {plus(search->body.a, rise), plus(search->body.b, rise), search->body.radius};
    lope_hit hit;
    return !sweep_for_ledge(search, search->body, rise, &hit) &&
           !sweep_for_ledge(search, raised, across, &hit);
}

static lope_denial find_mantle_target(const ledge_search *search, const lope_hit *top, lope_vec3 *target)
{
    *target = feet_above(search->s, top->point, top->face_normal);
    if (is_climb_free(search, *target)) {
        return LOPE_DENIAL_NONE;
    }
    *target = advanced(*target, search->up, LIP_CLEARANCE * search->body.radius);
    return is_climb_free(search, *target) ? LOPE_DENIAL_NONE : LOPE_DENIAL_NO_ROOM;
}

/* A character stands up as it mantles. */
static lope_capsule standing_capsule_at(const steerer *s, lope_vec3 feet)
{
    const lope_settings *settings = lope_character_settings(s->character);
    return (lope_capsule){advanced(feet, s->space->up, settings->radius),
                          advanced(feet, s->space->up, 2 * settings->half_height - settings->radius),
                          settings->radius};
}

static ledge_search start_ledge_search(const steerer *s)
{
    const bool is_grounded = s->seen->movement_state == LOPE_MOVEMENT_GROUNDED;
    const double centimetre = s->layer->centimetre;
    const lope_vec3 feet = lope_character_position(s->character);
    return (ledge_search){
        .s = s,
        .collision = collision_around(s->character),
        .query = lope_character_query(s->character),
        .range =
            s->seen->movement_state == LOPE_MOVEMENT_IN_AIR ? &s->def->air_mantle : &s->def->ground_mantle,
        .body = standing_capsule_at(s, feet),
        .feet = feet,
        .ground = advanced(feet, s->space->up, is_grounded ? -LOPE_HOVER_CENTIMETRES * centimetre : 0),
        .up = s->space->up,
        .probe_radius = LEDGE_PROBE_RADIUS * centimetre,
        .tolerance = LEDGE_HEIGHT_TOLERANCE * centimetre};
}

lope_denial lope_mantle_plan(const steerer *s, mantle_plan *plan)
{
    const lope_locomotion_def *def = s->def;
    const double angle = input_angle_from_body(s);
    if (fabs(angle) > def->mantle_refusal_angle) {
        return LOPE_DENIAL_FACING_AWAY;
    }
    const ledge_search search = start_ledge_search(s);
    const double yaw =
        lope_character_yaw(s->character) + clamped(angle, -def->mantle_angle, def->mantle_angle);
    lope_hit wall;
    lope_denial denial = find_ledge_wall(&search, out_of_space(s->space, yawed(vec3(1, 0, 0), yaw)), &wall);
    if (denial != LOPE_DENIAL_NONE) {
        return denial;
    }
    plan->facing = normalized(in_plane(scaled(wall.normal, -1), search.up));
    lope_hit top;
    denial = find_ledge_top(&search, advanced(wall.point, plan->facing, def->mantle_depth), &top);
    if (denial != LOPE_DENIAL_NONE) {
        return denial;
    }
    if ((wall.surface.flags | top.surface.flags) & LOPE_SURFACE_NO_GRIP) {
        return LOPE_DENIAL_FORBIDDEN;
    }
    plan->height = height_in_search(&search, top.point);
    plan->body = moving_body_of(&top.surface);
    return find_mantle_target(&search, &top, &plan->target);
}

static void hold_on_to_ledge(const steerer *s)
{
    (void)lope_character_set_base(s->character,
                                  collision_around(s->character)->body ? s->state->mantle_body : 0);
}

lope_denial lope_mantle_start(steerer *s)
{
    mantle_plan plan;
    lope_body_state body;
    const lope_denial denial = lope_mantle_plan(s, &plan);
    if (denial != LOPE_DENIAL_NONE) {
        return denial;
    }
    if (!find_bearing_body(s->character, plan.body, s->step->tick, &body)) {
        return LOPE_DENIAL_NO_WALL;
    }
    const bool is_high =
        plan.height > s->def->high_mantle_height + LEDGE_HEIGHT_TOLERANCE * s->layer->centimetre;
    lope_actions_begin(s, is_high ? LOPE_DOING_HIGH_MANTLE : LOPE_DOING_LOW_MANTLE,
                       is_high ? s->def->high_mantle_time : s->def->low_mantle_time);
    s->seen->movement_state = LOPE_MOVEMENT_MANTLING;
    s->state->mantle_body = plan.body;
    s->now->mantle_height = plan.height;
    s->now->mantle_place = into_pose(&body.pose, lope_character_position(s->character));
    s->now->mantle_target = into_pose(&body.pose, plan.target);
    s->now->mantle_facing = rotated(quat_inverse(body.pose.rotation), plan.facing);
    s->state->mantle_teleports = s->step->teleport_count;
    (void)lope_character_set_mode(s->character, LOPE_MODE_CUSTOM, LOPE_LOCOMOTION_EXTENSION);
    hold_on_to_ledge(s);
    (void)lope_character_set_velocity(s->character, ZERO_VECTOR);
    return LOPE_DENIAL_NONE;
}

/* The share of what is left that a smoothstep from `start` to `end` covers between two points of progress. */
static double share_of_the_rest(double before, double after, double start, double end)
{
    const lope_ramp span = {start, end, 0, 1};
    const double done = smoothstep_of(ramp_value(&span, before));
    return after >= end || done >= 1 ? 1 : (smoothstep_of(ramp_value(&span, after)) - done) / (1 - done);
}

/* Each step closes a share of the way that is left, so root motion may start or end at any time. */
static lope_vec3 next_mantle_place(const steerer *s, lope_vec3 place, lope_vec3 target, double before,
                                   double after)
{
    double rise_start = 0;
    double rise_end = s->def->mantle_rise_share;
    if (is_animated_tick(s)) {
        rise_start = MANTLE_WARP_START;
        rise_end = (1 + MANTLE_WARP_START) / 2;
    }
    const lope_vec3 way = minus(target, place);
    const lope_vec3 across = in_plane(way, s->space->up);
    const lope_vec3 risen =
        advanced(place, minus(way, across), share_of_the_rest(before, after, rise_start, rise_end));
    return advanced(risen, across, share_of_the_rest(before, after, rise_end, 1));
}

static bool is_placed_if_free(const steerer *s, lope_vec3 place)
{
    const lope_capsule capsule = lope_character_capsule(s->character);
    const lope_vec3 move = minus(place, lope_character_position(s->character));
    return lope_character_fits(s->character, place, capsule_half_height(&capsule)) &&
           lope_character_move(s->character, move, LOPE_MOVE_PLACE, NULL) == LOPE_OK;
}

/* The host's root motion is swept like any other. Returns where it leaves the feet. */
static lope_vec3 follow_mantle_animation(const steerer *s, lope_vec3 place)
{
    if (!is_animated_tick(s) || !is_placed_if_free(s, place)) {
        return place;
    }
    const lope_vec3 parts = into_space(s->space, s->step->command->animation_translation);
    const lope_vec3 move = out_of_space(s->space, yawed(parts, lope_character_yaw(s->character)));
    (void)lope_character_move(s->character, scaled(move, s->seconds / s->step->seconds), LOPE_MOVE_SLIDE,
                              NULL);
    return lope_character_position(s->character);
}

static void face_mantled_wall(const steerer *s, const lope_pose *body)
{
    const lope_vec3 facing = into_space(s->space, rotated(body->rotation, s->now->mantle_facing));
    const double angle =
        wrapped_angle(lope_arctangent(facing.y, facing.x) - lope_character_yaw(s->character));
    lope_rotation_turn_by(s, angle * smoothing_share(s->def->aiming_smoothing, s->seconds));
}

static void leave_mantle(const steerer *s, lope_mode mode)
{
    (void)lope_character_set_mode(s->character, mode, 0);
    (void)lope_character_set_velocity(s->character, ZERO_VECTOR);
}

double lope_mantle_move(steerer *s)
{
    steering_numbers *now = s->now;
    lope_body_state body;
    if (s->step->teleport_count != s->state->mantle_teleports ||
        !find_bearing_body(s->character, s->state->mantle_body, s->step->tick, &body) || body.teleported) {
        leave_mantle(s, LOPE_MODE_FALLING);
        return s->seconds;
    }
    hold_on_to_ledge(s);
    const double before = share_of_time(now->action_time, now->action_duration);
    now->action_time += s->seconds;
    const double after = share_of_time(now->action_time, now->action_duration);
    const lope_vec3 carried = out_of_pose(&body.pose, now->mantle_place);
    const lope_vec3 target = out_of_pose(&body.pose, now->mantle_target);
    const lope_vec3 place = next_mantle_place(s, follow_mantle_animation(s, carried), target, before, after);
    if (!is_placed_if_free(s, place)) {
        leave_mantle(s, LOPE_MODE_FALLING);
        return s->seconds;
    }
    now->mantle_place = into_pose(&body.pose, place);
    face_mantled_wall(s, &body.pose);
    if (after < 1) {
        (void)lope_character_set_velocity(s->character, scaled(minus(place, carried), 1 / s->seconds));
    } else {
        leave_mantle(s, LOPE_MODE_WALKING);
    }
    return 0;
}
