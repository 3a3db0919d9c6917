/* A command as whole numbers. Both peers simulate what it unpacks to, and any bits unpack to a sound one. */
#ifndef LOPE_NET_WIRE_PACKED_COMMAND_H
#define LOPE_NET_WIRE_PACKED_COMMAND_H

#include "core/compiler.h"
#include "lope/pawn.h"

typedef enum command_channel {
    CHANNEL_MOVE = 0,
    CHANNEL_VIEW_YAW = 3,
    CHANNEL_VIEW_PITCH = 4,
    CHANNEL_REQUESTED_VELOCITY = 5,
    CHANNEL_ANIMATION_TRANSLATION = 8,
    CHANNEL_ANIMATION_YAW = 11,
    CHANNEL_COUNT = 12
} command_channel;

/* Networked time is never dilated, so that flag and those above it stay behind. */
#define PACKED_FLAG_BITS 6

typedef struct packed_command {
    uint32_t channels[CHANNEL_COUNT]; /* Two's complement, in the low bits. */
    uint8_t flags;
    uint8_t extension_bytes[LOPE_COMMAND_EXTENSION_BYTES];
} packed_command;

static inline unsigned channel_bits(unsigned channel)
{
    return channel < CHANNEL_REQUESTED_VELOCITY ? 16 : 32;
}

static inline uint32_t channel_wrapped(unsigned channel, int64_t value)
{
    return channel_bits(channel) == 16 ? (uint16_t)value : (uint32_t)value;
}

packed_command lope_command_packed(const lope_command *command, double centimetre);
lope_command lope_command_unpacked(const packed_command *packed, double centimetre);
/* What stands in for a missing move after `last`: the same view and stance, and if it `goes_on`, the same
 * held input. */
packed_command lope_command_stand_in(const packed_command *last, bool goes_on);

#endif
