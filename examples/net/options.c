#include "options.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_ADDRESS "127.0.0.1"
#define DEFAULT_PORT 47800
#define DEFAULT_SECONDS 20
#define MAX_SECONDS 86400

static bool read_whole_number(const char *text, unsigned long limit, unsigned long *number)
{
    char *end;
    *number = strtoul(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == '\0' && *number <= limit;
}

/* Returns what is wrong, or NULL. */
static const char *read_option(const char *name, const char *value, options *chosen)
{
    if (strcmp(name, "--address") == 0) {
        return enet_address_set_host_ip(&chosen->address, value) == 0 ? NULL : "needs an IPv4 address";
    }
    if (strcmp(name, "--port") == 0) {
        unsigned long port;
        const bool is_good = read_whole_number(value, UINT16_MAX, &port);
        chosen->address.port = (enet_uint16)port;
        return is_good ? NULL : "needs a number up to 65535";
    }
    if (strcmp(name, "--seconds") == 0) {
        return read_whole_number(value, MAX_SECONDS, &chosen->seconds) ? NULL : "needs a number up to 86400";
    }
    return "is not an option";
}

bool read_options(int count, char **arguments, bool is_server, options *chosen)
{
    *chosen = (options){.address.port = DEFAULT_PORT, .seconds = is_server ? DEFAULT_SECONDS : 0};
    enet_address_set_host_ip(&chosen->address, DEFAULT_ADDRESS);
    const char *own_switch = is_server ? "--listen" : "--spectate";
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], own_switch) == 0) {
            *(is_server ? &chosen->listens : &chosen->spectates) = true;
            continue;
        }
        const char *fault = read_option(arguments[i], i + 1 < count ? arguments[i + 1] : "", chosen);
        if (fault) {
            (void)fprintf(stderr, "%s %s\nusage: %s [--address %s] [--port %d] [--seconds N] [%s]\n",
                          arguments[i], fault, arguments[0], DEFAULT_ADDRESS, DEFAULT_PORT, own_switch);
            return false;
        }
        i++;
    }
    return true;
}
