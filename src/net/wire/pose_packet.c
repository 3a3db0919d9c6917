#include "net/wire/pose_packet.h"

#define POSE_STEPS_PER_CENTIMETRE 64.0
#define POSE_STEPS_PER_SPEED 4.0

#define POSE_INPUT_STEPS 127.0
#define POSE_AXIS_STEPS 32767.0

typedef enum pose_bit {
    POSE_CROUCHED = 1 << 0,
    POSE_BASED = 1 << 1,
    POSE_TILTED = 1 << 2,
    POSE_STEERED = 1 << 3,
    POSE_TELEPORTS_SHIFT = 4
} pose_bit;

/* The largest coordinate in the smallest steps is 6.4e18, which fits. */
static void write_pose_length(byte_writer *writer, double value, double steps_per_unit)
{
    const double steps = clamped(value, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE) * steps_per_unit;
    put_varint(writer, zigzagged((int64_t)(steps < 0 ? steps - 0.5 : steps + 0.5)));
}

static double read_pose_length(byte_reader *reader, double steps_per_unit)
{
    const double value = (double)unzigzagged(take_varint(reader, UINT64_MAX)) / steps_per_unit;
    return clamped(value, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
}

static void write_pose_vector(byte_writer *writer, lope_vec3 value, double steps_per_unit)
{
    write_pose_length(writer, value.x, steps_per_unit);
    write_pose_length(writer, value.y, steps_per_unit);
    write_pose_length(writer, value.z, steps_per_unit);
}

static lope_vec3 read_pose_vector(byte_reader *reader, double steps_per_unit)
{
    lope_vec3 value;
    value.x = read_pose_length(reader, steps_per_unit);
    value.y = read_pose_length(reader, steps_per_unit);
    value.z = read_pose_length(reader, steps_per_unit);
    return value;
}

static void write_pose_angle(byte_writer *writer, double degrees)
{
    const uint16_t steps = wire_angle(degrees);
    write_number(writer, &steps, sizeof steps);
}

static double read_pose_angle(byte_reader *reader)
{
    uint16_t steps;
    read_number(reader, &steps, sizeof steps);
    return angle_from_wire(steps);
}

static void write_pose_input(byte_writer *writer, lope_vec3 input)
{
    const lope_vec3 steps = scaled(limited(input, 1), POSE_INPUT_STEPS);
    const int8_t parts[] = {(int8_t)rounded(steps.x), (int8_t)rounded(steps.y), (int8_t)rounded(steps.z)};
    write_bytes(writer, (const uint8_t *)parts, sizeof parts);
}

static lope_vec3 read_pose_input(byte_reader *reader)
{
    int8_t parts[3];
    for (size_t i = 0; i < sizeof parts; i++) {
        read_number(reader, &parts[i], 1);
    }
    return scaled(vec3(parts[0], parts[1], parts[2]), 1 / POSE_INPUT_STEPS);
}

void lope_pose_write(const net_pose *pose, const lope_space *space, byte_writer *writer)
{
    const double centimetre = space->units_per_metre / 100;
    const double length_steps = POSE_STEPS_PER_CENTIMETRE / centimetre;
    const uint8_t bits =
        (uint8_t)((pose->body.is_crouched ? POSE_CROUCHED : 0) | (pose->base != 0 ? POSE_BASED : 0) |
                  (lope_axes_are_equal(&pose->body.axes, space) ? 0 : POSE_TILTED) |
                  (is_zero(pose->input) ? 0 : POSE_STEERED) | pose->teleports << POSE_TELEPORTS_SHIFT);
    write_bytes(writer, &bits, 1);
    put_varint(writer, pose->body.mode);
    if (pose->body.mode == LOPE_MODE_CUSTOM) {
        write_bytes(writer, &pose->body.sub_mode, 1);
    }
    write_pose_vector(writer, pose->body.position, length_steps);
    write_pose_vector(writer, pose->body.velocity, POSE_STEPS_PER_SPEED / centimetre);
    write_pose_length(writer, pose->body.half_height, length_steps);
    write_pose_angle(writer, pose->body.yaw);
    write_pose_angle(writer, pose->view_yaw);
    write_pose_angle(writer, pose->view_pitch);
    if (bits & POSE_BASED) {
        put_varint(writer, pose->base);
        write_pose_vector(writer, pose->based_position, length_steps);
        write_pose_angle(writer, pose->based_yaw);
    }
    if (bits & POSE_TILTED) {
        write_pose_vector(writer, pose->body.axes.forward, POSE_AXIS_STEPS);
        write_pose_vector(writer, pose->body.axes.right, POSE_AXIS_STEPS);
        write_pose_vector(writer, pose->body.axes.up, POSE_AXIS_STEPS);
    }
    if (bits & POSE_STEERED) {
        write_pose_input(writer, pose->input);
        write_pose_length(writer, pose->top_speed, POSE_STEPS_PER_SPEED / centimetre);
    }
}

bool lope_pose_mend_axes(lope_space *axes)
{
    axes->up = normalized(axes->up);
    axes->forward = normalized(in_plane(axes->forward, axes->up));
    const lope_vec3 side = cross(axes->up, axes->forward);
    axes->right = scaled(side, dot(side, axes->right) < 0 ? -1 : 1);
    return fabs(length_squared(side) - 1) < 1e-9;
}

static void read_pose_observed(byte_reader *reader, observed_bytes *observed)
{
    observed->size = (uint8_t)take_varint(reader, sizeof observed->bytes);
    const uint8_t *bytes = read_bytes(reader, observed->size);
    if (bytes) {
        memcpy(observed->bytes, bytes, observed->size);
    }
}

bool lope_pose_read(opened_packet packet, const lope_space *space, net_pose *pose)
{
    const double centimetre = space->units_per_metre / 100;
    const double length_steps = POSE_STEPS_PER_CENTIMETRE / centimetre;
    byte_reader *reader = &packet.body;
    *pose = (net_pose){.tick = packet.sequence, .body.axes = *space};
    uint8_t bits;
    read_number(reader, &bits, 1);
    pose->body.mode = (lope_mode)take_varint(reader, LOPE_MODE_CUSTOM);
    pose->body.is_crouched = bits & POSE_CROUCHED;
    pose->teleports = bits >> POSE_TELEPORTS_SHIFT;
    if (pose->body.mode == LOPE_MODE_CUSTOM) {
        read_number(reader, &pose->body.sub_mode, 1);
    }
    pose->body.position = read_pose_vector(reader, length_steps);
    pose->body.velocity = read_pose_vector(reader, POSE_STEPS_PER_SPEED / centimetre);
    pose->body.half_height = read_pose_length(reader, length_steps);
    pose->body.yaw = read_pose_angle(reader);
    pose->view_yaw = read_pose_angle(reader);
    pose->view_pitch = read_pose_angle(reader);
    if (bits & POSE_BASED) {
        pose->base = take_varint(reader, UINT64_MAX);
        pose->based_position = read_pose_vector(reader, length_steps);
        pose->based_yaw = read_pose_angle(reader);
    }
    if (bits & POSE_TILTED) {
        pose->body.axes.forward = read_pose_vector(reader, POSE_AXIS_STEPS);
        pose->body.axes.right = read_pose_vector(reader, POSE_AXIS_STEPS);
        pose->body.axes.up = read_pose_vector(reader, POSE_AXIS_STEPS);
        reader->overran |= !lope_pose_mend_axes(&pose->body.axes);
    }
    if (bits & POSE_STEERED) {
        pose->input = read_pose_input(reader);
        pose->top_speed = read_pose_length(reader, POSE_STEPS_PER_SPEED / centimetre);
    }
    read_pose_observed(reader, &pose->observed);
    return is_read_whole(reader) && pose->body.half_height >= 0 && pose->top_speed >= 0;
}
