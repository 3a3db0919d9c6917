/* Two yards with two gates between them, and a crowd that goes back and forth. */
#ifndef LOPE_PLAYGROUND_PLAZA_H
#define LOPE_PLAYGROUND_PLAZA_H

#include <jansson.h>
#include <stdbool.h>

/* A scenario whose first character is the player's. */
json_t *plaza_document(bool is_plain);

#endif
