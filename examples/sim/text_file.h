/* Files as editors save them. */
#ifndef SIM_TEXT_FILE_H
#define SIM_TEXT_FILE_H

#include "problem.h"

#include <stdio.h>

/* The whole of a file or a pipe of at most `limit` bytes, for the caller to free. NULL on a problem. */
char *sim_file_read(const char *path, size_t limit, size_t *length, sim_problem *problem);
/* A copy in UTF-8 without a byte order mark, of text in UTF-8 or marked as UTF-16. NULL on a problem. */
char *sim_text_decode(const char *bytes, size_t *length, const char *path, sim_problem *problem);

/* A file that takes the place of an older one only once it is whole. */
typedef struct sim_output {
    FILE *file;
    const char *path;
    char *draft; /* NULL for a device or a link, which is written in place. */
} sim_output;

bool sim_output_open(sim_output *output, const char *path, sim_problem *problem);
/* Closes it, and drops it if there is a problem by then. */
bool sim_output_close(sim_output *output, sim_problem *problem);

#endif
