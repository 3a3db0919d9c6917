/* The others that a predicted character could touch, run on from their poses to its own tick. */
#ifndef LOPE_NET_CLIENT_COMPANY_H
#define LOPE_NET_CLIENT_COMPANY_H

#include "movement/views/ghost.h"
#include "net/endpoint.h"

enum {
    MAX_GHOSTS = 8,
    MAX_COMPANY = 32 /* With the character, and those near it that nobody observes. */
};

typedef struct company {
    const net_endpoint *endpoint;
    bool is_needed;
    uint32_t ghost_count, local_count;
    ghost ghosts[MAX_GHOSTS];
    crowd_member locals[MAX_COMPANY - MAX_GHOSTS - 1];
    crowd crowd;
    crowd_member *trail; /* The character as each of its last ticks began, by the tick. */
    uint64_t trail_end;  /* The tick after those, of which there are */
    uint32_t trail_count;
} company;

/* False if memory runs out. Release it either way. */
bool lope_company_init(company *others, const net_endpoint *endpoint);
void lope_company_release(company *others);

/* Chooses them for the character's steps after the tick `start`, up to `end`. */
void lope_company_gather(company *others, uint64_t start, uint64_t end);

/* As lope_character_step, among them. */
lope_result lope_company_step(company *others, uint64_t tick, const lope_command *command);

#endif
