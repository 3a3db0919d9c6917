/* The host's own bytes, with what the player saw when they were made. */
#include "net/client/predictor.h"

lope_result lope_predictor_attach_shot(lope_predictor *predictor, double fraction, const uint8_t *bytes,
                                       size_t size)
{
    if (!predictor || !bytes) {
        return predictor ? REFUSE_NULL(predictor->endpoint.host, "bytes") : REFUSE_NULL(NULL, "predictor");
    }
    const net_endpoint *endpoint = &predictor->endpoint;
    next_move *next = &predictor->next;
    const size_t room = sizeof next->attachment - next->attachment_size;
    if (!lope_check_range(endpoint->host, "fraction", fraction, 0, 1)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (size > room) {
        return REFUSE(endpoint->host, LOPE_ERROR_FULL,
                      "size is %lu, but this move's attachment has room for %lu more", (unsigned long)size,
                      (unsigned long)room);
    }
    if (is_mailbox_full(&predictor->attachments)) {
        return REFUSE(endpoint->host, LOPE_ERROR_FULL,
                      "the attachments of %d moves have not reached the server yet", MAILBOX_LETTERS);
    }
    memcpy(next->attachment + next->attachment_size, bytes, size);
    next->attachment_size = (uint16_t)(next->attachment_size + size);
    const double shown =
        endpoint->world->peer.arrival_tick - endpoint->def.interpolation_delay / endpoint->def.tick_seconds;
    next->seen = (sight){shown + fraction - 1, (double)predictor->tick + fraction - 1};
    return LOPE_OK;
}

lope_result lope_predictor_attach(lope_predictor *predictor, const uint8_t *bytes, size_t size)
{
    return lope_predictor_attach_shot(predictor, 1, bytes, size);
}

void lope_predictor_post_attachment(lope_predictor *predictor, uint64_t tick)
{
    next_move *next = &predictor->next;
    if (next->attachment_size > 0) {
        uint8_t bytes[MAX_LETTER_BYTES];
        byte_writer writer = {bytes, sizeof bytes, 0};
        write_sight(&writer, next->seen);
        write_bytes(&writer, next->attachment, next->attachment_size);
        lope_mailbox_post(&predictor->attachments, tick, bytes, writer.size);
        next->attachment_size = 0;
    }
}
