#include "core/check.h"

#include <string.h>

/* Hosts often keep rotations and axes as floats. */
#define UNIT_LENGTH_TOLERANCE 1e-5

void lope_log_range(const lope_host *host, const char *field, double value, double low, double high)
{
    lope_log(host, LOPE_ERROR_ARGUMENT, "%s is %g, but must be from %g to %g", field, value, low, high);
}

void lope_log_vector(const lope_host *host, const char *field, double x, double y, double z)
{
    lope_log(host, LOPE_ERROR_ARGUMENT, "%s is (%g, %g, %g), but each part must be from %g to %g", field, x,
             y, z, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
}

static bool is_about(double value, double wanted)
{
    return fabs(value - wanted) <= UNIT_LENGTH_TOLERANCE;
}

bool lope_check_pose(const lope_host *host, const char *field, const lope_pose *pose)
{
    if (!pose) {
        (void)REFUSE_NULL(host, field);
        return false;
    }
    if (!is_about(quat_dot(pose->rotation, pose->rotation), 1)) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "%s.rotation must have length 1", field);
        return false;
    }
    return lope_check_vector(host, field, pose->position);
}

bool lope_check_space(const lope_host *host, const lope_space *space)
{
    const lope_vec3 axes[] = {space->forward, space->right, space->up};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (!is_about(length_squared(axes[i]), 1) || !is_about(dot(axes[i], axes[(i + 1) % 3]), 0)) {
            lope_log(host, LOPE_ERROR_ARGUMENT,
                     "space: forward, right and up must have length 1 and stand at right angles");
            return false;
        }
    }
    return lope_check_range(host, "space.units_per_metre", space->units_per_metre, 1e-3, 1e4);
}

bool lope_check_curve(const lope_host *host, const char *field, const lope_curve *curve)
{
    if (!curve || (curve->count > 0 && !curve->keys)) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "%s: the keys are NULL", field);
        return false;
    }
    for (uint32_t i = 0; i < curve->count; i++) {
        const lope_curve_key key = curve->keys[i];
        if (!is_within(vec3(key.x, key.y, 0), LOPE_MAX_COORDINATE)) {
            lope_log(host, LOPE_ERROR_ARGUMENT, "%s: key %u is (%g, %g), which is out of range", field,
                     (unsigned)i, key.x, key.y);
            return false;
        }
        if (i > 0 && key.x <= curve->keys[i - 1].x) {
            lope_log(host, LOPE_ERROR_ARGUMENT, "%s: key %u is unsorted; x must rise", field, (unsigned)i);
            return false;
        }
    }
    return true;
}

bool lope_check_host(const lope_host *host)
{
    if (!host->allocate == !host->release) {
        return true;
    }
    lope_log(host, LOPE_ERROR_ARGUMENT, "host: set both allocate and release, or neither");
    return false;
}

static bool check_struct_size(const lope_host *host, const char *field, size_t theirs, size_t ours)
{
    if (theirs == ours) {
        return true;
    }
    lope_log(host, LOPE_ERROR_ARGUMENT,
             "%s.size is %lu, but this library's is %lu: pass its init function the struct's size, and build "
             "against this library's headers",
             field, (unsigned long)theirs, (unsigned long)ours);
    return false;
}

lope_result lope_sized_write(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    if (!theirs) {
        return REFUSE_NULL(NULL, "the struct to fill");
    }
    if (!check_struct_size(NULL, "struct", their_size, our_size)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const uint32_t size = (uint32_t)our_size;
    memcpy(theirs, ours, our_size);
    memcpy(theirs, &size, sizeof size);
    return LOPE_OK;
}

bool lope_check_size(const lope_host *host, const char *field, const void *theirs, size_t our_size)
{
    if (!theirs) {
        (void)REFUSE_NULL(host, field);
        return false;
    }
    uint32_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    return check_struct_size(host, field, their_size, our_size);
}

lope_result lope_sized_read(const lope_host *host, const char *field, const void *theirs, void *ours,
                            size_t our_size)
{
    if (!lope_check_size(host, field, theirs, our_size)) {
        return LOPE_ERROR_ARGUMENT;
    }
    memcpy(ours, theirs, our_size);
    return LOPE_OK;
}
