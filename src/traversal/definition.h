/* A definition's defaults and ranges, and the copy of it that characters share. */
#ifndef LOPE_TRAVERSAL_DEFINITION_H
#define LOPE_TRAVERSAL_DEFINITION_H

#include "traversal/layer.h"

lope_result lope_traversal_def_share(lope_world *world, const lope_traversal_def *theirs,
                                     shared_moves **shared);

#endif
