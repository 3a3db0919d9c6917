#include "net/wire/packed_command.h"

#include "core/vector.h"
#include "net/wire/wire.h"
#include "pawn/pawn_state.h"

/* Odd, so that 0 and both ends are exact. */
#define STEPS_PER_FULL_MOVE 32767.0
#define STEPS_PER_REQUESTED_CENTIMETRE 16.0
/* Animation adds up over many ticks, and so do its errors. */
#define STEPS_PER_ANIMATED_CENTIMETRE 1024.0
#define STEPS_PER_ANIMATED_DEGREE 4096.0
/* As a pawn's. */
#define MAX_COMMAND_PITCH 89.0

static void pack_channel(packed_command *packed, unsigned channel, double steps)
{
    packed->channels[channel] =
        channel_wrapped(channel, (int64_t)rounded(clamped(steps, INT32_MIN, INT32_MAX)));
}

static void pack_channels(packed_command *packed, unsigned first, lope_vec3 value, double steps_per_unit)
{
    pack_channel(packed, first, value.x * steps_per_unit);
    pack_channel(packed, first + 1, value.y * steps_per_unit);
    pack_channel(packed, first + 2, value.z * steps_per_unit);
}

packed_command lope_command_packed(const lope_command *command, double centimetre)
{
    packed_command packed = {.flags = (uint8_t)(command->flags & ((1U << PACKED_FLAG_BITS) - 1))};
    /* Clamping each axis alone would turn a long input. */
    const lope_vec3 sizes = absolute_parts(command->move);
    const double longest = greater(greater(sizes.x, sizes.y), greater(sizes.z, 1));
    pack_channels(&packed, CHANNEL_MOVE, command->move, STEPS_PER_FULL_MOVE / longest);
    packed.channels[CHANNEL_VIEW_YAW] = wire_angle(command->view_yaw);
    packed.channels[CHANNEL_VIEW_PITCH] = wire_angle(command->view_pitch);
    pack_channels(&packed, CHANNEL_REQUESTED_VELOCITY, command->requested_velocity,
                  STEPS_PER_REQUESTED_CENTIMETRE / centimetre);
    pack_channels(&packed, CHANNEL_ANIMATION_TRANSLATION, command->animation_translation,
                  STEPS_PER_ANIMATED_CENTIMETRE / centimetre);
    pack_channel(&packed, CHANNEL_ANIMATION_YAW, command->animation_yaw * STEPS_PER_ANIMATED_DEGREE);
    memcpy(packed.extension_bytes, command->extension_bytes, sizeof packed.extension_bytes);
    return packed;
}

static double unpacked_channel(const packed_command *packed, unsigned channel, double steps_per_unit)
{
    return (double)sign_extended(packed->channels[channel], channel_bits(channel)) / steps_per_unit;
}

static lope_vec3 unpacked_channels(const packed_command *packed, unsigned first, double steps_per_unit)
{
    return vec3(unpacked_channel(packed, first, steps_per_unit),
                unpacked_channel(packed, first + 1, steps_per_unit),
                unpacked_channel(packed, first + 2, steps_per_unit));
}

lope_command lope_command_unpacked(const packed_command *packed, double centimetre)
{
    lope_command command = {
        .size = sizeof command,
        .flags = packed->flags | (uint32_t)LOPE_COMMAND_TIME_DILATION,
        .time_dilation = 1,
        .move = unpacked_channels(packed, CHANNEL_MOVE, STEPS_PER_FULL_MOVE),
        .view_yaw = angle_from_wire(packed->channels[CHANNEL_VIEW_YAW]),
        .view_pitch = clamped(angle_from_wire(packed->channels[CHANNEL_VIEW_PITCH]), -MAX_COMMAND_PITCH,
                              MAX_COMMAND_PITCH),
        .requested_velocity = unpacked_channels(packed, CHANNEL_REQUESTED_VELOCITY,
                                                STEPS_PER_REQUESTED_CENTIMETRE / centimetre),
        .animation_translation = unpacked_channels(packed, CHANNEL_ANIMATION_TRANSLATION,
                                                   STEPS_PER_ANIMATED_CENTIMETRE / centimetre),
        .animation_yaw =
            wrapped_angle(unpacked_channel(packed, CHANNEL_ANIMATION_YAW, STEPS_PER_ANIMATED_DEGREE))};
    memcpy(command.extension_bytes, packed->extension_bytes, sizeof command.extension_bytes);
    return command;
}

packed_command lope_command_stand_in(const packed_command *last, bool goes_on)
{
    packed_command guess = {.flags = last->flags & LOPE_COMMAND_CROUCH};
    if (goes_on) {
        guess.flags = last->flags & (uint8_t)~COMMAND_PRESSES;
        memcpy(guess.channels, last->channels, sizeof guess.channels);
    }
    guess.channels[CHANNEL_VIEW_YAW] = last->channels[CHANNEL_VIEW_YAW];
    guess.channels[CHANNEL_VIEW_PITCH] = last->channels[CHANNEL_VIEW_PITCH];
    return guess;
}
