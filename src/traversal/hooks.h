/* The layer's part in a character's tick. */
#ifndef LOPE_TRAVERSAL_HOOKS_H
#define LOPE_TRAVERSAL_HOOKS_H

#include "traversal/layer.h"

void lope_traversal_before(void *user, const lope_step *step);
double lope_traversal_run(void *user, const lope_step *step, double seconds, uint32_t iteration);
void lope_traversal_after(void *user, const lope_step *step);

#endif
