/* Reading a host's lope_collision. */
#ifndef LOPE_COLLISION_INTERFACE_H
#define LOPE_COLLISION_INTERFACE_H

#include "core/check.h"
#include "lope/collision.h"

/* Copies it, at whatever size the host knows it, if its callbacks make up one of the two depths. */
lope_result lope_collision_read(const lope_host *host, const lope_collision *theirs, lope_collision *ours);

#endif
