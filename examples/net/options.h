/* The command line of both programs. */
#ifndef LOPE_EXAMPLES_NET_OPTIONS_H
#define LOPE_EXAMPLES_NET_OPTIONS_H

#include <enet/enet.h>
#include <stdbool.h>

typedef struct options {
    ENetAddress address; /* The server's. */
    unsigned long seconds;
} options;

/* Says on standard error what is wrong, if anything. Only a server takes --seconds. */
bool read_options(int count, char **arguments, bool is_server, options *chosen);

#endif
