#include "figure/clips.h"

#define HIP_HEIGHT 95.0
#define STANCE_WIDTH 11.0

/* Each travels at the speed that lope_locomotion_def's animated speeds expect. */
const cycle cycles[3] = {
    {.length = 0.9, .travel = 0.9 * 150, .stance = 0.56, .lift = 10, .lean = 3, .sink = 3},
    {.length = 0.68, .travel = 0.68 * 350, .stance = 0.32, .lift = 30, .lean = 10, .sink = 8},
    {.length = 0.56, .travel = 0.56 * 600, .stance = 0.24, .lift = 42, .lean = 20, .sink = 10},
};

const footwork single_step = {.length = 1.7, .start = 0.3, .step_time = 0.65, .step_count = 1};
const footwork turn_steps = {.length = 1.6, .start = 0.25, .step_time = 0.33, .step_count = 3};

void pose_add(pose *sum, const pose *part, double weight)
{
    sum->pelvis = along(sum->pelvis, part->pelvis, weight);
    sum->lean += part->lean * weight;
    for (int side = 0; side < 2; side++) {
        sum->ankles[side] = along(sum->ankles[side], part->ankles[side], weight);
        sum->hands[side] = along(sum->hands[side], part->hands[side], weight);
        sum->lifts[side] += part->lifts[side] * weight;
    }
}

pose pose_mix(const pose *from, const pose *to, double share)
{
    pose sum = {0};
    pose_add(&sum, from, 1 - share);
    pose_add(&sum, to, share);
    return sum;
}

/* Both sides alike, but for a stagger of the left foot ahead and the left hand behind. */
static pose even_pose(lope_vec3 pelvis, double lean, lope_vec3 ankle, lope_vec3 hand, double stagger)
{
    return (pose){.pelvis = pelvis,
                  .lean = lean,
                  .ankles = {{ankle.x + stagger, -ankle.y, ankle.z}, {ankle.x - stagger, ankle.y, ankle.z}},
                  .hands = {{hand.x - stagger / 2, -hand.y, hand.z}, {hand.x + stagger / 2, hand.y, hand.z}}};
}

pose idle_pose(void)
{
    return even_pose(vec(0, 0, HIP_HEIGHT), 0, vec(0, STANCE_WIDTH, ANKLE_HEIGHT), vec(5, 23, 89), 7);
}

static double foot_phase(double phase, int side)
{
    return fmod(phase + 0.5 * side, 1);
}

lope_vec3 cycle_contact(const cycle *clip, int side, double stride, lope_vec3 heading)
{
    const lope_vec3 under_hip = {0, side == LOPE_SIDE_LEFT ? -STANCE_WIDTH : STANCE_WIDTH, ANKLE_HEIGHT};
    return along(under_hip, heading, 0.45 * clip->travel * clip->stance * stride);
}

double cycle_share_to_contact(const cycle *clip, double phase, int side)
{
    return foot_phase(phase, side) <= clip->stance ? 0 : 1 - foot_phase(phase, side);
}

double cycle_foot_position(const cycle *clip, double phase)
{
    const double latest = phase < 0.5 ? -1 : 1;
    return fmod(phase, 0.5) <= clip->stance ? latest : -0.2 * latest;
}

pose cycle_pose(const cycle *clip, double phase, double stride, lope_vec3 heading)
{
    const double bounce = lope_cosine(720 * (phase - clip->stance / 2)) * (clip->stance < 0.5 ? -1 : 1);
    pose result = {.pelvis.z = HIP_HEIGHT + stride * (2 * bounce - clip->sink),
                   .lean = clip->lean * stride * heading.x};
    for (int side = 0; side < 2; side++) {
        /* A foot that is down goes back as fast as the body goes on, and overshoots a little as it swings. */
        const double own = foot_phase(phase, side);
        const double swing = ramp(own, clip->stance, 1);
        const double back =
            fmin(own / clip->stance, 1) - ease(swing) + 1.5 * swing * (1 - swing) * (1 - 2 * swing);
        result.ankles[side] = along(cycle_contact(clip, side, stride, heading), heading,
                                    -back * clip->travel * clip->stance * stride);
        result.lifts[side] = clip->lift * stride * arch(pow(swing, 0.75));

        const double reach = -lope_cosine(360 * own) * stride * heading.x;
        const double bend = stride * clip->lift / 2;
        result.hands[side] = vec(4 + bend + 24 * reach, side == LOPE_SIDE_LEFT ? -22 : 22,
                                 result.pelvis.z - 5 + bend * (1.2 + 0.6 * reach));
    }
    return result;
}

pose crouched(pose standing, double weight)
{
    standing.pelvis = along(standing.pelvis, vec(-14, 0, -50), weight);
    standing.lean += 50 * weight;
    for (int side = 0; side < 2; side++) {
        standing.hands[side] = along(standing.hands[side], vec(28, 0, -48), weight);
        standing.lifts[side] *= 1 - weight / 2;
    }
    return standing;
}

pose air_pose(double land_prediction)
{
    const pose flying = even_pose(vec(0, 0, HIP_HEIGHT), 8, vec(-4, STANCE_WIDTH, 36), vec(10, 38, 118), 22);
    const pose braced = even_pose(vec(0, 0, HIP_HEIGHT), 12, vec(8, STANCE_WIDTH, 18), vec(22, 32, 105), 6);
    return pose_mix(&flying, &braced, land_prediction);
}

pose slide_pose(void)
{
    return even_pose(vec(-15, 0, 24), -42, vec(42, STANCE_WIDTH, ANKLE_HEIGHT), vec(-25, 32, 24), 18);
}

pose tucked_pose(void)
{
    return even_pose(vec(-22, 0, 38), 65, vec(-2, STANCE_WIDTH, 18), vec(22, 18, 30), 2);
}

pose lying_pose(void)
{
    return even_pose(vec(0, 0, 12), 88, vec(-76, 18, ANKLE_HEIGHT), vec(62, 42, 5), 4);
}

pose mantle_pose(double progress, lope_vec3 ledge)
{
    const double pressing = 1 - ramp(ledge.z, 0, 90);
    const double height = fmin(HIP_HEIGHT, ledge.z + 42);
    /* The capsule rises where it stood, so the figure closes up to the wall by itself. */
    const double ahead = fmax(ledge.x - 34, 0);
    pose climbing = even_pose(vec(ahead, 0, height), mix(15, 60, pressing),
                              vec(ahead + 6, STANCE_WIDTH, height - 66), vec(ledge.x + 4, 22, ledge.z), 8);
    /* The left foot finds the ledge first, and the right one follows when the capsule is up. */
    climbing.ankles[0] = toward(climbing.ankles[0], vec(ledge.x + 4, -STANCE_WIDTH, ledge.z + ANKLE_HEIGHT),
                                ease(ramp(pressing, 0.45, 0.95)));
    climbing.ankles[1].z = mix(climbing.ankles[1].z, ANKLE_HEIGHT + 4, ease(ramp(progress, 0.5, 0.68)));
    const pose standing = idle_pose();
    return pose_mix(&climbing, &standing, ease(ramp(progress, 0.68, 1)));
}

/* As a foot's lock fades, the foot travels from where it was locked to where the pose has it. */
footwork_curves footwork_at(const footwork *clip, double time, bool is_first_foot)
{
    const double steps = (time - clip->start) / clip->step_time;
    const int index = (int)floor(steps);
    if (index < 0 || index >= clip->step_count || (index % 2 == 0) != is_first_foot) {
        return (footwork_curves){.lift = 0, .foot_lock = 1};
    }
    return (footwork_curves){.lift = 9 * arch(steps - index),
                             .foot_lock = 1 - ease(ramp(steps - index, 0, 0.9))};
}
