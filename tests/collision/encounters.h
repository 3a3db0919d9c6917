/* Seeded meetings of a moving capsule and one shape, in families that are hard for a kernel. */
#ifndef LOPE_TESTS_ENCOUNTERS_H
#define LOPE_TESTS_ENCOUNTERS_H

#include "support/shapes.h"

/* In centimetres: what floats lose within 64 m of their origin, how deep a move may graze, and how far
 * short a sweep may stop. */
#define ROUNDING 0.002
#define GRAZE 0.005
#define LEAST_APPROACH 1e-4
#define MAX_BACK_OFF 0.5
#define ALLOWED_GRAZE (GRAZE + ROUNDING)
#define ALLOWED_SHORTFALL (0.002 + ROUNDING)

typedef struct encounter {
    test_shape shape;
    lope_capsule capsule;
    lope_vec3 move;
} encounter;

typedef struct encounter_family {
    const char *name;
    encounter (*make)(uint64_t *seed);
} encounter_family;

extern const lope_query any_body;

encounter plain_triangle(uint64_t *seed);
encounter any_shape(uint64_t *seed);

/* Runs a test once for each family, under the family's name. Its state is the family. */
int run_for_each_family(const char *group, CMUnitTestFunction test);

#endif
