/* Takes the place of crates_jolt.cpp in a build without Jolt. */
#include "crates.h"

const sim_backend *crates_backend(void)
{
    return NULL;
}

lope_result crates_push(const lope_world *world)
{
    return lope_host_report(lope_world_host(world), LOPE_ERROR_UNSUPPORTED,
                            "crates need Jolt, which this build lacks");
}

lope_pose crates_pose(const lope_world *world, uint32_t crate)
{
    (void)world;
    return (lope_pose){course_crates[crate], {0, 0, 0, 1}};
}
