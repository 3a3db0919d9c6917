/* Takes the place of mesh_file.c in a build without assimp. */
#include "body.h"

#include <stdio.h>

lope_result sim_mesh_load(const char *path, double scale, sim_mesh *mesh, char *cause, size_t capacity)
{
    (void)scale;
    *mesh = (sim_mesh){0};
    snprintf(cause, capacity, "%s: level files need assimp (libassimp-dev), which this build lacks", path);
    return LOPE_ERROR_UNSUPPORTED;
}
