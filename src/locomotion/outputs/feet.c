/* Locking feet to the ground, fitting them to it, and lowering the pelvis so that both reach. */
#include "locomotion/outputs/placer.h"

/* In centimetres, and a speed that no base exceeds. A mesh that goes farther in a frame than these and its
 * own speed explain has been teleported. */
#define LONGEST_MESH_JUMP 100.0
#define FASTEST_BASE 3000.0

/* A lock farther than this share of the leg from under its hip is dragged along. */
#define WIDEST_STANCE 0.85

static lope_quat quat_between(lope_quat from, lope_quat to, double share)
{
    const double other = quat_dot(from, to) < 0 ? -share : share;
    const lope_vec3 axis = advanced(scaled(quat_axis_part(from), 1 - share), quat_axis_part(to), other);
    const double w = from.w * (1 - share) + to.w * other;
    const double scale = 1 / square_root(length_squared(axis) + w * w);
    return (lope_quat){axis.x * scale, axis.y * scale, axis.z * scale, w * scale};
}

static lope_pose pose_between(const lope_pose *from, const lope_pose *to, double share)
{
    return (lope_pose){between(from->position, to->position, share),
                       quat_between(from->rotation, to->rotation, share)};
}

/* The same pose, from one parent's coordinates to another's. */
static lope_pose reparented(const lope_pose *pose, const lope_pose *from, const lope_pose *to)
{
    return (lope_pose){
        into_pose(to, out_of_pose(from, pose->position)),
        quat_product(quat_inverse(to->rotation), quat_product(from->rotation, pose->rotation))};
}

static bool find_drawn_base(const foot_placer *p, uint64_t body, drawn_base *base)
{
    lope_body_state now;
    lope_body_state before;
    if (!find_bearing_body(p->layer->character, body, p->query.tick, &now) || now.teleported) {
        base->drawn = base->queried = (lope_pose){.rotation = NO_ROTATION};
        return false;
    }
    base->drawn = base->queried = now.pose;
    if (body != 0 && p->frame->fraction < 1 && p->query.tick > 0 &&
        find_bearing_body(p->layer->character, body, p->query.tick - 1, &before)) {
        base->drawn = pose_between(&before.pose, &now.pose, p->frame->fraction);
    }
    return true;
}

static double next_lock_alpha(const foot_placer *p, double alpha, const lope_animated_foot *animated)
{
    const double curve = animated->foot_lock;
    if ((p->layer->outputs.should_move && animated->leg_length == 0) || !p->is_grounded) {
        const double rate =
            p->layer->outputs.should_move ? p->def->moving_unlock_rate : p->def->air_unlock_rate;
        return as_share(lesser(curve, alpha - rate * p->frame->seconds));
    }
    return curve >= FULL_CURVE ? 1 : as_share(lesser(alpha, curve));
}

/* A planted foot rolls from its heel to its tip as the pose does. It keeps its heading, and the point that
 * touches. */
static void roll_foot(const foot_placer *p, const lope_animated_foot *animated, lope_foot *foot,
                      foot_memory *memory)
{
    lope_pose *lock = &foot->lock;
    const lope_vec3 up = p->space->up;
    const lope_quat gap = quat_product(lock->rotation, quat_inverse(animated->pose.rotation));
    const lope_vec3 axis = scaled(up, dot(quat_axis_part(gap), up));
    const double size = square_root(length_squared(axis) + gap.w * gap.w);
    if (size < 0.5) {
        return;
    }
    const lope_vec3 pivot = into_pose(&animated->pose, animated->sole[memory->touching]);
    const lope_quat heading = {axis.x / size, axis.y / size, axis.z / size, gap.w / size};
    const lope_quat rolled = quat_product(heading, animated->pose.rotation);
    const lope_quat tilt =
        quat_product(quat_inverse(p->root.rotation), quat_product(foot->rotation, p->root.rotation));
    const lope_vec3 move =
        rotated(tilt, minus(rotated(lock->rotation, memory->pivot), rotated(rolled, pivot)));
    *lock = (lope_pose){plus(lock->position, move), rolled};
    memory->captured_height += dot(move, up);
    memory->rolled = plus(memory->rolled, move);
}

static void lock_foot(const foot_placer *p, int side, const drawn_base *base, bool keeps_body_space)
{
    const lope_animated_foot *animated = &p->frame->feet[side];
    foot_memory *memory = &p->layer->memory.feet[side];
    lope_foot *foot = &p->layer->outputs.feet[side];
    if (foot->lock_alpha == 0) {
        foot->lock = animated->pose;
    } else if (!keeps_body_space) {
        foot->lock = reparented(&memory->anchor, &base->drawn, &p->root);
    }
    const double alpha = next_lock_alpha(p, foot->lock_alpha, animated);
    const bool captures = alpha > foot->lock_alpha;
    if (captures) {
        /* Taking the foot from where it shows keeps it from jumping when a fading lock is renewed. */
        foot->lock = pose_between(&animated->pose, &foot->lock, foot->lock_alpha);
        memory->captured_height = dot(animated->pose.position, p->space->up);
        memory->rolled = ZERO_VECTOR;
    }
    const bool is_leg = animated->leg_length > 0 && alpha > 0;
    if (is_leg && !captures) {
        roll_foot(p, animated, foot, memory);
        const lope_vec3 stance = in_plane(minus(foot->lock.position, animated->hip), p->space->up);
        foot->lock.position =
            plus(foot->lock.position, minus(limited(stance, WIDEST_STANCE * animated->leg_length), stance));
    }
    if (captures || keeps_body_space || is_leg) {
        memory->anchor = reparented(&foot->lock, &p->root, &base->drawn);
    }
    foot->lock_alpha = alpha;
}

/* The point under or over a place in body space, at the root's height. */
static lope_vec3 floor_point(const foot_placer *p, lope_vec3 place)
{
    return out_of_pose(&p->root, in_plane(place, p->space->up));
}

/* The foot tilts about its sole, which moves the ankle. */
static lope_vec3 offset_onto(const foot_placer *p, const foot_ground *ground, lope_vec3 floor)
{
    if (!ground->exists) {
        return ZERO_VECTOR;
    }
    return advanced(minus(ground->point, floor), minus(ground->normal, p->space->up),
                    p->def->ankle_height * p->frame->scale);
}

static lope_vec3 eased_vector(lope_vec3 value, lope_vec3 target, double share)
{
    return vec3(eased(value.x, target.x, share), eased(value.y, target.y, share),
                eased(value.z, target.z, share));
}

static void tilt_foot(const foot_placer *p, lope_foot *foot, lope_vec3 normal)
{
    const lope_vec3 parts = into_space(p->space, normal);
    const double share = smoothing_share(
        p->is_grounded ? p->def->foot_rotation_smoothing : p->def->foot_rise_smoothing, p->frame->seconds);
    foot->pitch = eased(foot->pitch, 0 - lope_arctangent(parts.x, parts.z), share);
    foot->roll = eased(foot->roll, lope_arctangent(parts.y, parts.z), share);
    foot->rotation = NO_ROTATION;
    if (foot->pitch != 0 || foot->roll != 0) {
        const sine_cosine pitch = lope_sine_cosine(foot->pitch);
        const sine_cosine roll = lope_sine_cosine(foot->roll);
        const lope_vec3 sole =
            vec3(-pitch.sine * roll.cosine, roll.sine * pitch.cosine, pitch.cosine * roll.cosine);
        const lope_vec3 halfway = normalized(plus(normalized(out_of_space(p->space, sole)), p->space->up));
        const lope_vec3 axis = cross(p->space->up, halfway);
        foot->rotation = (lope_quat){axis.x, axis.y, axis.z, dot(p->space->up, halfway)};
    }
}

/* Blends the offset into that of the place where the foot will land. A foot that is down takes the ground
 * under it without any lag, and carries on from there when it lifts. */
static void predict_footfall(const foot_placer *p, int side, const drawn_base *base, const foot_ground *under,
                             lope_vec3 target)
{
    const lope_animated_foot *animated = &p->frame->feet[side];
    foot_memory *memory = &p->layer->memory.feet[side];
    lope_foot *foot = &p->layer->outputs.feet[side];
    foot_ground landing = *under;
    foot->landing_alpha = 0;
    if (animated->time_to_contact >= animated->descent_time) {
        return;
    }
    if (animated->time_to_contact > 0) {
        const lope_vec3 velocity = in_plane(lope_character_own_velocity(p->layer->character), p->space->up);
        const lope_vec3 floor =
            advanced(floor_point(p, animated->contact_offset), velocity, animated->time_to_contact);
        landing = lope_find_foot_ground(p, base, advanced(floor, p->space->up, dot(target, p->space->up)));
        target = offset_onto(p, &landing, floor);
    } else if (landing.exists) {
        memory->offset = target;
    }
    if (landing.exists) {
        foot->landing_alpha = 1 - animated->time_to_contact / animated->descent_time;
        foot->landing_point = landing.point;
        foot->offset = between(memory->offset, target, foot->landing_alpha);
    }
}

static void change_foot_base(const foot_placer *p, int side, uint64_t body)
{
    foot_memory *memory = &p->layer->memory.feet[side];
    drawn_base base;
    memory->base = find_drawn_base(p, body, &base) ? body : 0;
    memory->anchor = reparented(&p->layer->outputs.feet[side].lock, &p->root, &base.drawn);
}

static void aim_foot(const foot_placer *p, int side)
{
    lope_foot *foot = &p->layer->outputs.feet[side];
    const lope_pose blend = pose_between(&p->frame->feet[side].pose, &foot->lock, foot->lock_alpha);
    foot->target = (lope_pose){plus(out_of_pose(&p->root, blend.position), foot->offset),
                               quat_product(foot->rotation, quat_product(p->root.rotation, blend.rotation))};
}

/* Returns how far above the root the foot's ground lies. */
static double place_foot(const foot_placer *p, int side)
{
    const lope_animated_foot *animated = &p->frame->feet[side];
    const lope_vec3 up = p->space->up;
    foot_memory *memory = &p->layer->memory.feet[side];
    lope_foot *foot = &p->layer->outputs.feet[side];
    if (animated->enable_foot_ik <= 0) {
        *foot = (lope_foot){.lock = animated->pose, .rotation = NO_ROTATION};
        aim_foot(p, side);
        *memory = (foot_memory){.anchor.rotation = NO_ROTATION};
        return 0;
    }
    drawn_base base;
    const bool has_lost_base = !find_drawn_base(p, memory->base, &base);
    lock_foot(p, side, &base, p->has_teleported || has_lost_base);

    const lope_vec3 floor = floor_point(
        p, between(animated->pose.position, minus(foot->lock.position, memory->rolled), foot->lock_alpha));
    const foot_ground ground = lope_find_foot_ground(p, &base, floor);
    const lope_vec3 reach = offset_onto(p, &ground, floor);
    /* A lock already holds its foot against the root's rise and fall, so the offset must not do that too. */
    const double held = foot->lock_alpha * (dot(foot->lock.position, up) - memory->captured_height);
    const lope_vec3 target = advanced(reach, up, ground.exists ? -held : 0);
    const bool falls = p->is_grounded && dot(minus(target, memory->offset), up) < 0;
    const double smoothing = falls ? p->def->foot_fall_smoothing : p->def->foot_rise_smoothing;
    foot->offset = memory->offset =
        eased_vector(memory->offset, target, smoothing_share(smoothing, p->frame->seconds));
    tilt_foot(p, foot, ground.normal);
    predict_footfall(p, side, &base, &ground, target);
    aim_foot(p, side);
    if (animated->leg_length > 0) {
        lope_fit_sole(p, side, &base);
    }
    if (has_lost_base || (ground.exists && ground.body != memory->base)) {
        change_foot_base(p, side, ground.body);
    }
    return dot(reach, up);
}

static void place_pelvis(const foot_placer *p, double target)
{
    lope_outputs *out = &p->layer->outputs;
    const double height = dot(out->pelvis_offset, p->space->up);
    const double smoothing = target > height ? p->def->pelvis_rise_smoothing : p->def->pelvis_fall_smoothing;
    out->pelvis_alpha =
        (as_share(p->frame->feet[0].enable_foot_ik) + as_share(p->frame->feet[1].enable_foot_ik)) / 2;
    const double next =
        lesser(eased(height, target, smoothing_share(smoothing, p->frame->seconds)),
               lesser(lope_reachable_pelvis(p, LOPE_SIDE_LEFT), lope_reachable_pelvis(p, LOPE_SIDE_RIGHT)));
    out->pelvis_offset = out->pelvis_alpha > 0 ? scaled(p->space->up, next) : ZERO_VECTOR;
}

static void cue_corrective_step(const foot_placer *p)
{
    lope_locomotion *layer = p->layer;
    const lope_outputs *out = &layer->outputs;
    if (!layer->memory.was_idle || layer->memory.step_wait > 0 || !layer->wishes.enables_transition ||
        out->turning || out->rotate_l || out->rotate_r) {
        return;
    }
    double strain[2];
    for (int side = 0; side < 2; side++) {
        const lope_vec3 gap = minus(out->feet[side].lock.position, p->frame->feet[side].pose.position);
        strain[side] = out->feet[side].lock_alpha == 1 ? length(in_plane(gap, p->space->up)) : 0;
    }
    if (greater(strain[0], strain[1]) > p->def->corrective_distance * p->frame->scale) {
        add_cue(layer, LOPE_CUE_CORRECTIVE_STEP, strain[0] >= strain[1] ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT,
                p->def->corrective_step);
    }
}

/* An observed character has no ticks to record a teleport, only the event. */
static bool has_mesh_teleported(const lope_locomotion *layer, const lope_frame *frame)
{
    uint32_t count = 0;
    const lope_event *events =
        layer->last_tick.exists ? NULL : lope_character_events(layer->character, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type == LOPE_EVENT_TELEPORTED) {
            return true;
        }
    }
    const double speed = length(layer->memory.velocity) + FASTEST_BASE * layer->centimetre;
    return layer->last_tick.was_teleported ||
           length(minus(frame->position, layer->memory.root)) >
               LONGEST_MESH_JUMP * layer->centimetre + speed * frame->seconds;
}

lope_result lope_locomotion_place_feet(lope_locomotion *locomotion, const lope_frame *frame)
{
    if (!lope_frame_check(locomotion, frame) || !lope_frame_check_feet(locomotion->host, frame)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_space *space = lope_character_space(locomotion->character);
    const foot_placer placer = {
        .layer = locomotion,
        .def = &locomotion->shared->def,
        .frame = frame,
        .space = space,
        .query = lope_character_query(locomotion->character),
        .root = {frame->position, lope_space_rotation(space, frame->yaw)},
        .mesh_lag = dot(minus(frame->position, lope_character_position(locomotion->character)), space->up),
        .is_grounded = locomotion->outputs.states.movement_state == LOPE_MOVEMENT_GROUNDED,
        .has_teleported = has_mesh_teleported(locomotion, frame)};
    const double left = place_foot(&placer, LOPE_SIDE_LEFT);
    const double right = place_foot(&placer, LOPE_SIDE_RIGHT);
    place_pelvis(&placer, lesser(left, right));
    cue_corrective_step(&placer);
    locomotion->memory.root = frame->position;
    locomotion->last_tick.was_teleported = false;
    return LOPE_OK;
}
