/* What letters say. */
#ifndef LOPE_NET_WIRE_LETTERS_H
#define LOPE_NET_WIRE_LETTERS_H

#include "movement/saving/change_bytes.h"
#include "net/wire/mailbox.h"
#include "net/wire/packed_command.h"

#define SIGHT_STEPS 256.0

/* What a client had drawn when it made an attachment, which follows this in its letter. */
typedef struct sight {
    double character_tick, body_tick;
} sight;

static inline void write_sight(byte_writer *writer, sight seen)
{
    put_varint(writer, (uint64_t)rounded(greater(seen.character_tick, 0) * SIGHT_STEPS));
    put_varint(writer, (uint64_t)rounded(greater(seen.body_tick, 0) * SIGHT_STEPS));
}

static inline sight read_sight(byte_reader *reader)
{
    const double character_tick = (double)take_varint(reader, UINT64_MAX) / SIGHT_STEPS;
    return (sight){character_tick, (double)take_varint(reader, UINT64_MAX) / SIGHT_STEPS};
}

/* An announcement is a change, or this byte and a view. */
#define VIEW_LETTER 255

typedef struct packed_view {
    uint16_t yaw, pitch;
} packed_view;

static inline void write_view_letter(byte_writer *writer, packed_view view)
{
    write_number(writer, &(uint8_t){VIEW_LETTER}, 1);
    write_number(writer, &view.yaw, sizeof view.yaw);
    write_number(writer, &view.pitch, sizeof view.pitch);
}

static inline bool read_view_letter(const letter *announced, packed_view *view)
{
    byte_reader reader = {.bytes = announced->bytes, .size = announced->size};
    uint8_t kind;
    read_number(&reader, &kind, 1);
    read_number(&reader, &view->yaw, sizeof view->yaw);
    read_number(&reader, &view->pitch, sizeof view->pitch);
    return kind == VIEW_LETTER;
}

static inline void impose_view(packed_command *command, packed_view view)
{
    command->channels[CHANNEL_VIEW_YAW] = view.yaw;
    command->channels[CHANNEL_VIEW_PITCH] = view.pitch;
}

/* Does nothing for a view. */
static inline void make_announced_change(lope_character *character, const letter *announced, uint64_t tick)
{
    stored_change stored;
    if (lope_change_read(character, &(byte_reader){.bytes = announced->bytes, .size = announced->size},
                         &stored)) {
        stored.change.tick = tick;
        lope_character_apply(character, &stored.change);
    }
}

#endif
