/* What the three roles share: a character, a definition, and a memory of the packets that have come. */
#ifndef LOPE_NET_ENDPOINT_H
#define LOPE_NET_ENDPOINT_H

#include "core/check.h"
#include "core/vector.h"
#include "lope/net.h"
#include "movement/state/character.h"

/* Ticks pass through doubles, with room for a fraction. */
#define MAX_NET_TICK (UINT64_C(1) << 48)

typedef struct net_endpoint {
    character_role link; /* What the character points to. */
    lope_character *character;
    lope_world *world;
    const lope_host *host;
    lope_net_def def;
    double centimetre; /* In the world's units. */
    lope_role role;
    bool is_running; /* One of its calls is, and may be in a callback. */
    bool is_doomed;  /* It is destroyed when that returns. */
    uint64_t newest_sequence;
    uint64_t seen_sequences; /* Bit n stands for the newest less n. */
} net_endpoint;

lope_result lope_endpoint_init(net_endpoint *endpoint, lope_role role, lope_character *character,
                               const lope_net_def *def);
/* Lays `theirs`, unless NULL, over the defaults, and checks the result. */
lope_result lope_net_def_read(const lope_world *world, const lope_net_def *theirs, lope_net_def *def);

/* Once the role is whole, and before it goes. */
void lope_endpoint_join(net_endpoint *endpoint);
void lope_endpoint_part(net_endpoint *endpoint);

/* NULL unless the character exists and has this role. */
static inline net_endpoint *endpoint_of(const lope_character *character, lope_role role)
{
    net_endpoint *endpoint = character ? (net_endpoint *)character->role : NULL;
    return endpoint && endpoint->role == role ? endpoint : NULL;
}

/* Refuses to run a role unless the world has moved on from `last_tick`, in which it last ran. */
lope_result lope_endpoint_check_tick(const net_endpoint *endpoint, uint64_t last_tick);

/* Around a call that may run the host's callbacks. Entering refuses a call from within one of them. */
lope_result lope_endpoint_enter(net_endpoint *endpoint);
/* Destroys the role, through `destroy`, and the character, if a callback asked for that. */
void lope_endpoint_leave(net_endpoint *endpoint, void (*destroy)(net_endpoint *endpoint));
/* Whether destroying the role has to wait for its call to return. If so, it will. */
bool lope_endpoint_defers_destroy(net_endpoint *endpoint);

static inline uint64_t endpoint_now(const net_endpoint *endpoint)
{
    return lope_world_tick_number(endpoint->world);
}

static inline uint32_t endpoint_ticks(const net_endpoint *endpoint, double seconds)
{
    return (uint32_t)rounded(seconds / endpoint->def.tick_seconds);
}

/* Whether a packet is due in tick `now`, after one in tick `last`. There is at most one in a tick. */
static inline bool is_packet_due(const net_endpoint *endpoint, uint64_t last, uint64_t now, double interval)
{
    return now != last && now - last >= endpoint_ticks(endpoint, interval);
}

#endif
