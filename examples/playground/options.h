/* The command line. */
#ifndef PLAYGROUND_OPTIONS_H
#define PLAYGROUND_OPTIONS_H

#include "sim/problem.h"

/* All zeros plays the course. */
typedef struct options {
    const char *level;     /* A scenario, or an OBJ or glTF file. */
    const char *recording; /* Written on leaving. */
    const char *font;
    double width, height; /* Of the window; 0 for the usual. */

    /* For an OBJ or glTF file. */
    const char *space; /* NULL is "gltf". */
    double scale;      /* 0 leaves the file as it is. */
    lope_vec3 start;
    bool has_start;

    bool is_plain;  /* Without the locomotion layer. */
    bool has_crowd; /* Plays the plaza. */
    bool lacks_crates;
    bool prints_events;
    bool wants_help;
} options;

extern const char options_usage[];

bool options_read(int count, char **arguments, options *read, sim_problem *problem);
bool options_name_a_mesh(const options *given);

#endif
