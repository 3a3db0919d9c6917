#include "net/wire/mailbox.h"

/* Of a letter's number, tick and size. */
#define LETTER_HEAD_BYTES 10

void lope_mailbox_post(mailbox *box, uint64_t tick, const uint8_t *bytes, size_t size)
{
    letter *posted = letter_at(box, box->end++);
    *posted = (letter){.tick = tick, .size = (uint16_t)size, .is_here = true};
    memcpy(posted->bytes, bytes, size);
}

bool lope_mailbox_acknowledge(mailbox *box, uint64_t number)
{
    const bool is_news = number > box->acknowledged && number <= box->unsent;
    box->acknowledged = is_news ? number : box->acknowledged;
    return is_news;
}

static bool write_letter(mailbox *box, uint64_t number, size_t end, byte_writer *writer)
{
    const letter *sent = letter_at(box, number);
    if (writer->size + LETTER_HEAD_BYTES + sent->size > end) {
        return false;
    }
    put_varint(writer, number + 1);
    put_varint(writer, sent->tick);
    put_varint(writer, sent->size);
    write_bytes(writer, sent->bytes, sent->size);
    return true;
}

void lope_mailbox_write(mailbox *box, size_t room, byte_writer *writer)
{
    const size_t end = writer->size + room;
    const uint64_t sent = box->unsent;
    while (box->unsent < box->end && write_letter(box, box->unsent, end, writer)) {
        box->unsent++;
    }
    for (uint64_t i = box->acknowledged; i < sent; i++) {
        if (box->next_repeat < box->acknowledged || box->next_repeat >= sent) {
            box->next_repeat = box->acknowledged;
        }
        if (!write_letter(box, box->next_repeat, end, writer)) {
            break;
        }
        box->next_repeat++;
    }
    put_varint(writer, 0);
}

static void keep_letter(mailbox *box, uint64_t number, uint64_t tick, const uint8_t *bytes, size_t size)
{
    letter *kept = letter_at(box, number);
    if (number < box->first || number - box->first >= MAILBOX_LETTERS || kept->is_here) {
        return;
    }
    *kept = (letter){.tick = tick, .size = (uint16_t)size, .is_here = true};
    memcpy(kept->bytes, bytes, size);
    while (!is_mailbox_full(box) && letter_at(box, box->end)->is_here) {
        box->end++;
    }
}

void lope_mailbox_read(mailbox *box, byte_reader *reader)
{
    for (uint64_t mark; (mark = take_varint(reader, MAX_NET_TICK)) != 0;) {
        const uint64_t tick = take_varint(reader, MAX_NET_TICK);
        const size_t size = (size_t)take_varint(reader, MAX_LETTER_BYTES);
        const uint8_t *bytes = read_bytes(reader, size);
        if (box && bytes) {
            keep_letter(box, mark - 1, tick, bytes, size);
        }
    }
}
