#include "figure/skeleton.h"

/* Each limb has two bones of one length. */
#define LEG_BONE 42.0
#define ARM_BONE 28.0
#define SPINE 48.0
#define HEAD_RADIUS 11.0
#define HEAD_SIDES 10
#define HIP_WIDTH 9.0
#define SHOULDER_WIDTH 18.0
#define SOMERSAULT_HEIGHT 45.0

typedef struct placed_foot {
    lope_vec3 ankle, forward, up;
} placed_foot;

static lope_vec3 in_axes(const lope_space *space, lope_vec3 parts, double scale)
{
    const lope_vec3 level =
        along(along(vec(0, 0, 0), space->forward, parts.x * scale), space->right, parts.y * scale);
    return along(level, space->up, parts.z * scale);
}

lope_vec3 skeleton_body_point(const skeleton *self, lope_vec3 point)
{
    return in_axes(&self->space, point, self->unit);
}

lope_vec3 skeleton_clip_point(const skeleton *self, lope_vec3 world)
{
    const lope_vec3 offset = along(vec(0, 0, 0), way(self->root, world), 1 / self->unit);
    const lope_space *space = &self->space;
    return yaw_by(vec(projection(offset, space->forward), projection(offset, space->right),
                      projection(offset, space->up)),
                  -self->yaw);
}

static lope_vec3 world_direction(const skeleton *self, lope_vec3 parts)
{
    return in_axes(&self->space, yaw_by(tip_by(parts, self->somersault), self->yaw), 1);
}

static lope_vec3 world_point(const skeleton *self, lope_vec3 point)
{
    const lope_vec3 pivot = along(self->root, self->space.up, SOMERSAULT_HEIGHT * self->unit);
    return along(pivot, world_direction(self, vec(point.x, point.y, point.z - SOMERSAULT_HEIGHT)),
                 self->unit);
}

static void add_line(skeleton *self, lope_vec3 from, lope_vec3 to, figure_part part)
{
    self->lines[self->line_count++] = (figure_line){from, to, part};
}

/* Two-bone inverse kinematics. Returns where the limb ends, which is short of a target out of its reach. */
static lope_vec3 add_limb(skeleton *self, lope_vec3 root, lope_vec3 target, double bone, lope_vec3 pole,
                          figure_part part)
{
    const double length = bone * self->unit;
    const lope_vec3 axis = unit(way(root, target));
    const double half = fmin(norm(way(root, target)) / 2, length);
    const lope_vec3 bend = unit(along(pole, axis, -projection(pole, axis)));
    const lope_vec3 joint = along(along(root, axis, half), bend, sqrt(length * length - half * half));
    const lope_vec3 end = along(root, axis, 2 * half);
    add_line(self, root, joint, part);
    add_line(self, joint, end, part);
    return end;
}

static placed_foot place_foot(const skeleton *self, const pose *shown, int side, const lope_foot *foot,
                              double foot_ik)
{
    const lope_quat body = lope_space_rotation(&self->space, self->yaw);
    const lope_vec3 locked = along(self->root, rotate(body, foot->lock.position), 1);
    const lope_vec3 locked_forward = rotate(body, rotate(foot->lock.rotation, self->space.forward));

    lope_vec3 ankle = toward(world_point(self, shown->ankles[side]), locked, foot->lock_alpha);
    ankle = along(ankle, foot->offset, foot_ik);
    ankle = along(ankle, self->space.up, shown->lifts[side] * self->unit);
    const lope_vec3 forward = toward(world_direction(self, vec(1, 0, 0)), locked_forward, foot->lock_alpha);
    return (placed_foot){ankle, rotate(foot->rotation, unit(forward)),
                         rotate(foot->rotation, world_direction(self, vec(0, 0, 1)))};
}

static lope_vec3 beside(const skeleton *self, lope_vec3 middle, int side, double width, double twist)
{
    const lope_vec3 right = world_direction(self, yaw_by(vec(0, 1, 0), twist));
    return along(middle, right, (side == LOPE_SIDE_LEFT ? -width : width) * self->unit);
}

/* The layer's pelvis offset is smoothed, so a long step down needs a little more for a moment. */
static double drop_to_reach(const skeleton *self, lope_vec3 hip, lope_vec3 ankle)
{
    const lope_vec3 leg = way(ankle, hip);
    const double height = projection(leg, self->space.up);
    const double spread = norm(along(leg, self->space.up, -height));
    const double longest = 2 * LEG_BONE * self->unit;
    return spread < longest ? height - sqrt(longest * longest - spread * spread) : 0;
}

static void add_leg(skeleton *self, lope_vec3 hip, const placed_foot *foot, int side)
{
    const figure_part part = (figure_part)side;
    const lope_vec3 pole =
        along(foot->forward, foot->up,
              projection(way(hip, foot->ankle), foot->forward) / (2 * LEG_BONE * self->unit));
    const lope_vec3 ankle = add_limb(self, hip, foot->ankle, LEG_BONE, pole, part);
    const lope_vec3 sole = along(ankle, foot->up, -ANKLE_HEIGHT * self->unit);
    const lope_vec3 heel = along(sole, foot->forward, -5 * self->unit);
    const lope_vec3 toe = along(sole, foot->forward, 14 * self->unit);
    add_line(self, ankle, heel, part);
    add_line(self, heel, toe, part);
    add_line(self, toe, ankle, part);
    self->soles[side] = sole;
}

/* A ring in the plane of the gaze, with a nose. */
static void add_head(skeleton *self, lope_vec3 centre, lope_angles gaze)
{
    lope_vec3 last = centre;
    for (int i = 0; i <= HEAD_SIDES; i++) {
        const lope_vec3 spoke = world_direction(
            self, yaw_by(tip_by(vec(1, 0, 0), 360.0 * i / HEAD_SIDES - gaze.pitch), gaze.yaw));
        const lope_vec3 point = along(centre, spoke, HEAD_RADIUS * self->unit);
        add_line(self, i > 0 ? last : along(point, spoke, 5 * self->unit), point, FIGURE_TRUNK);
        last = point;
    }
}

static void add_upper_body(skeleton *self, const pose *shown, const lope_outputs *out, lope_vec3 pelvis)
{
    const bool looks = out->states.rotation_mode != LOPE_ROTATION_VELOCITY_DIRECTION;
    const lope_angles gaze = {fmax(-70, fmin(70, out->smoothed_aim_angle.yaw)),
                              out->smoothed_aim_angle.pitch};
    const lope_vec3 spine =
        world_direction(self, unit(tip_by(vec(0, 0.3 * out->lean_lr, 1), shown->lean + 15 * out->lean_fb)));
    const lope_vec3 neck = along(pelvis, spine, SPINE * self->unit);
    const lope_vec3 shift = way(world_point(self, shown->pelvis), pelvis);
    const double twist = looks ? out->spine_yaw : 0;
    add_line(self, pelvis, along(neck, spine, 5 * self->unit), FIGURE_TRUNK);
    add_head(self, along(neck, spine, (5 + HEAD_RADIUS) * self->unit), looks ? gaze : (lope_angles){0, 0});
    for (int side = 0; side < 2; side++) {
        const lope_vec3 shoulder = beside(self, neck, side, SHOULDER_WIDTH, twist);
        const lope_vec3 hand = along(world_point(self, shown->hands[side]), shift, 1);
        add_line(self, neck, shoulder, FIGURE_TRUNK);
        add_limb(self, shoulder, hand, ARM_BONE, world_direction(self, vec(-1, 0, -0.5)), (figure_part)side);
    }
}

void skeleton_solve(skeleton *self, const pose *shown, const lope_outputs *out, double foot_ik)
{
    lope_vec3 pelvis = along(world_point(self, shown->pelvis), out->pelvis_offset, out->pelvis_alpha);
    placed_foot feet[2];
    double drop = 0;
    for (int side = 0; side < 2; side++) {
        feet[side] = place_foot(self, shown, side, &out->feet[side], foot_ik);
        drop = fmax(drop, drop_to_reach(self, beside(self, pelvis, side, HIP_WIDTH, 0), feet[side].ankle));
    }
    pelvis = along(pelvis, self->space.up, -drop * foot_ik);

    self->line_count = 0;
    for (int side = 0; side < 2; side++) {
        const lope_vec3 hip = beside(self, pelvis, side, HIP_WIDTH, 0);
        add_line(self, pelvis, hip, FIGURE_TRUNK);
        add_leg(self, hip, &feet[side], side);
    }
    add_upper_body(self, shown, out, pelvis);
}
