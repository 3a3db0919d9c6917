#include "net/pose_packet.h"

#define POSE_STEPS_PER_CENTIMETRE 64.0
#define POSE_STEPS_PER_SPEED 4.0

typedef enum pose_bit {
    POSE_CROUCHED = 1 << 0,
    POSE_BASED = 1 << 1,
    POSE_OBSERVED = 1 << 2,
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

void lope_pose_write(const net_pose *pose, double centimetre, byte_writer *writer)
{
    const double length_steps = POSE_STEPS_PER_CENTIMETRE / centimetre;
    const uint8_t bits =
        (uint8_t)((pose->body.is_crouched ? POSE_CROUCHED : 0) | (pose->base != 0 ? POSE_BASED : 0) |
                  (pose->observed.size > 0 ? POSE_OBSERVED : 0) | pose->teleports << POSE_TELEPORTS_SHIFT);
    put_varint(writer, pose->server_tick - pose->tick);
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
    if (bits & POSE_OBSERVED) {
        put_varint(writer, pose->observed.size);
        write_bytes(writer, pose->observed.bytes, pose->observed.size);
    }
}

static void read_pose_observed(byte_reader *reader, observed_bytes *observed)
{
    observed->size = (uint8_t)take_varint(reader, sizeof observed->bytes);
    const uint8_t *bytes = read_bytes(reader, observed->size);
    if (bytes) {
        memcpy(observed->bytes, bytes, observed->size);
    }
}

bool lope_pose_read(opened_packet packet, double centimetre, net_pose *pose)
{
    const double length_steps = POSE_STEPS_PER_CENTIMETRE / centimetre;
    byte_reader *reader = &packet.body;
    *pose = (net_pose){.server_tick = packet.sequence};
    pose->tick = pose->server_tick - take_varint(reader, pose->server_tick);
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
    if (bits & POSE_OBSERVED) {
        read_pose_observed(reader, &pose->observed);
    }
    return is_read_whole(reader) && pose->body.half_height >= 0;
}
