/* Checking what a host says of a frame. */
#include "locomotion/outputs/outputs.h"

#define LEAST_MESH_SCALE 1e-3
#define MOST_MESH_SCALE 1e3
/* Blending may carry a curve past its usual range, so any moderate value passes. */
#define LARGEST_CURVE 1e6

static const lope_frame default_frame = {.size = sizeof(lope_frame),
                                         .scale = 1,
                                         .fraction = 1,
                                         .feet = {{.pose.rotation.w = 1}, {.pose.rotation.w = 1}}};

lope_result lope_frame_init(lope_frame *frame, size_t size)
{
    return lope_sized_write(frame, size, &default_frame, sizeof default_frame);
}

#define CHECK_FRAME_CURVE(member) \
    lope_check_range(host, #member, frame->member, -LARGEST_CURVE, LARGEST_CURVE)

bool lope_frame_check(const lope_locomotion *layer, const lope_frame *frame)
{
    if (!layer) {
        (void)REFUSE_NULL(NULL, "locomotion");
        return false;
    }
    const lope_host *host = layer->host;
    return lope_check_size(host, "frame", frame, sizeof *frame) &&
           lope_check_range(host, "seconds", frame->seconds, 0, LONGEST_FRAME) &&
           lope_check_range(host, "scale", frame->scale, LEAST_MESH_SCALE, MOST_MESH_SCALE) &&
           CHECK_FRAME_CURVE(zoom_amount) && CHECK_FRAME_CURVE(gait_weight) &&
           CHECK_FRAME_CURVE(crouch_weight) && CHECK_FRAME_CURVE(feet_crossing) &&
           CHECK_FRAME_CURVE(foot_position) && CHECK_FRAME_CURVE(mask_land_prediction);
}

static bool check_animated_foot(const lope_host *host, const lope_animated_foot *foot, uint32_t side)
{
    return lope_check_pose(host, side ? "feet[1].pose" : "feet[0].pose", &foot->pose) &&
           lope_check_vector(host, side ? "feet[1].contact_offset" : "feet[0].contact_offset",
                             foot->contact_offset) &&
           lope_check_vector(host, side ? "feet[1].hip" : "feet[0].hip", foot->hip) &&
           lope_check_vector(host, side ? "feet[1].sole" : "feet[0].sole",
                             plus(plus(absolute_parts(foot->sole[0]), absolute_parts(foot->sole[3])),
                                  plus(absolute_parts(foot->sole[1]), absolute_parts(foot->sole[2])))) &&
           check_item_range(host, "feet", side, ".leg_length", foot->leg_length, 0, LOPE_MAX_COORDINATE) &&
           check_item_range(host, "feet", side, ".enable_foot_ik", foot->enable_foot_ik, -LARGEST_CURVE,
                            LARGEST_CURVE) &&
           check_item_range(host, "feet", side, ".foot_lock", foot->foot_lock, -LARGEST_CURVE,
                            LARGEST_CURVE) &&
           check_item_range(host, "feet", side, ".descent_time", foot->descent_time, 0, LONGEST_CLIP) &&
           check_item_range(host, "feet", side, ".time_to_contact", foot->time_to_contact, 0, LONGEST_CLIP);
}

bool lope_frame_check_feet(const lope_host *host, const lope_frame *frame)
{
    return lope_check_range(host, "fraction", frame->fraction, 0, 1) &&
           lope_check_range(host, "yaw", frame->yaw, -LARGEST_ANGLE, LARGEST_ANGLE) &&
           lope_check_vector(host, "position", frame->position) &&
           check_animated_foot(host, &frame->feet[LOPE_SIDE_LEFT], LOPE_SIDE_LEFT) &&
           check_animated_foot(host, &frame->feet[LOPE_SIDE_RIGHT], LOPE_SIDE_RIGHT);
}
