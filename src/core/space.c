#include "core/vector.h"

lope_space lope_space_unreal(void)
{
    return (lope_space){100, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
}

lope_space lope_space_gltf(void)
{
    return (lope_space){1, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}};
}

lope_vec3 lope_space_direction(const lope_space *space, double yaw, double pitch)
{
    if (!space) {
        return ZERO_VECTOR;
    }
    const sine_cosine tilt = lope_sine_cosine(pitch);
    return out_of_space(space, yawed(vec3(tilt.cosine, 0, tilt.sine), yaw));
}

lope_quat lope_space_rotation(const lope_space *space, double yaw)
{
    /* This axis is up or down, by the space's handedness. */
    return space ? quat_about(cross(space->forward, space->right), yaw) : NO_ROTATION;
}
