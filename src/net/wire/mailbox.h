/* Letters that must each arrive once: a client's attachments, and a server's announcements. They are numbered
 * from 0, and go out in every packet until the other side has said that it has them. */
#ifndef LOPE_NET_WIRE_MAILBOX_H
#define LOPE_NET_WIRE_MAILBOX_H

#include "net/endpoint.h"
#include "net/wire/wire.h"

enum {
    MAILBOX_LETTERS = 64,
    MAX_LETTER_BYTES = 164 /* Room for a source, or for an attachment with what its sender saw. */
};

typedef struct letter {
    uint64_t tick;
    uint16_t size;
    bool is_here, is_done;
    uint8_t bytes[MAX_LETTER_BYTES];
} letter;

typedef struct mailbox {
    uint64_t first, end; /* The numbers that it keeps. A receiver may have some beyond a gap at `end`. */
    uint64_t acknowledged, unsent, next_repeat; /* A sender's: the first of each kind. */
    letter letters[MAILBOX_LETTERS];
} mailbox;

static inline letter *letter_at(mailbox *box, uint64_t number)
{
    return &box->letters[number % MAILBOX_LETTERS];
}

static inline bool is_mailbox_full(const mailbox *box)
{
    return box->end - box->first == MAILBOX_LETTERS;
}

static inline void drop_first_letter(mailbox *box)
{
    letter_at(box, box->first++)->is_here = false;
}

/* The box must have room, and the letter fit. */
void lope_mailbox_post(mailbox *box, uint64_t tick, const uint8_t *bytes, size_t size);

/* The other side has all before this number. Returns whether that is news. */
bool lope_mailbox_acknowledge(mailbox *box, uint64_t number);

/* Writes what fits in about `room` bytes: new letters first, and then the others in turn. */
void lope_mailbox_write(mailbox *box, size_t room, byte_writer *writer);

/* Reads a list of letters, and keeps the new ones unless `box` is NULL. */
void lope_mailbox_read(mailbox *box, byte_reader *reader);

#endif
