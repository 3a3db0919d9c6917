/* The command line of both programs. */
#ifndef LOPE_EXAMPLES_NET_OPTIONS_H
#define LOPE_EXAMPLES_NET_OPTIONS_H

#include <enet/enet.h>
#include <stdbool.h>

typedef struct options {
    ENetAddress address;   /* The server's. */
    unsigned long seconds; /* Of a server's round, or after which a client leaves unless 0. */
    bool listens;          /* The server has a player of its own. */
    bool spectates;        /* The client has none. */
} options;

/* Says on standard error what is wrong, if anything.  */
bool read_options(int count, char **arguments, bool is_server, options *chosen);

#endif
