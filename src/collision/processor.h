/* What the processor can do, asked of the processor itself. That is slow in a virtual machine, so keep the
 * answer. */
#ifndef LOPE_COLLISION_PROCESSOR_H
#define LOPE_COLLISION_PROCESSOR_H

#include <stdbool.h>

bool lope_processor_has_avx2(void);

#endif
