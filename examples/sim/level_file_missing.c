/* Takes the place of level_files/ in a build without its libraries. */
#include "body.h"

#include <stdio.h>

lope_result sim_body_load(const char *path, const sim_transform *transform, bool keeps_copies, sim_body *body,
                          char *cause, size_t capacity)
{
    (void)transform, (void)keeps_copies, (void)body;
    snprintf(
        cause, capacity,
        "%s: level files need libtinyobjloader-dev, libtinygltf-dev and libglu1-mesa-dev, which this build "
        "lacks",
        path);
    return LOPE_ERROR_UNSUPPORTED;
}
