/* What the host asks of the layer. A client's wishes travel in its commands, and a server's in the state. */
#ifndef LOPE_TRAVERSAL_REQUESTS_H
#define LOPE_TRAVERSAL_REQUESTS_H

#include "traversal/layer.h"

enum {
    TRAVERSAL_WISH_BYTES = 2 + sizeof(uint64_t) + 3 * sizeof(double)
};

void lope_traversal_write_wishes(void *user, uint8_t *input);
void lope_traversal_save_wishes(void *user, uint8_t *bytes);
void lope_traversal_restore_wishes(void *user, const uint8_t *bytes);
void lope_traversal_obey(void *user, uint8_t *state, uint8_t order, lope_vec3 vector);
/* Both kinds together. */
traversal_wishes lope_traversal_wishes_of(const lope_step *step);

static inline bool has_traversal_wishes(const lope_step *step)
{
    return step->input[0] != 0 || ((const traversal_state *)step->state)->orders.flags != 0;
}

#endif
