/* Checking a caller's arguments, and refusing them by name. */
#ifndef LOPE_CORE_CHECK_H
#define LOPE_CORE_CHECK_H

#include "core/vector.h"

/* Logs a message. `host` may be NULL. */
LOPE_RARE LOPE_PRINTF(3) void lope_log(const lope_host *host, lope_result result, const char *format, ...);

/* Logs a message and yields `result`. A macro, so that static analysis sees which result. */
#define REFUSE(host, result, ...) (lope_log(host, result, __VA_ARGS__), result)
#define REFUSE_NULL(host, field) REFUSE(host, LOPE_ERROR_ARGUMENT, "%s is NULL", field)

LOPE_RARE void lope_log_range(const lope_host *host, const char *field, double value, double low,
                              double high);
LOPE_RARE void lope_log_vector(const lope_host *host, const char *field, double x, double y, double z);

/* Each check is true for a good value, and otherwise logs why not. They chain with &&. */
static inline bool lope_check_range(const lope_host *host, const char *field, double value, double low,
                                    double high)
{
    const bool is_good = value >= low && value <= high;
    if (!is_good) {
        lope_log_range(host, field, value, low, high);
    }
    return is_good;
}

static inline bool lope_check_vector(const lope_host *host, const char *field, lope_vec3 value)
{
    const bool is_good = is_within(value, LOPE_MAX_COORDINATE);
    if (!is_good) {
        lope_log_vector(host, field, value.x, value.y, value.z);
    }
    return is_good;
}

bool lope_check_pose(const lope_host *host, const char *field, const lope_pose *pose);
bool lope_check_space(const lope_host *host, const lope_space *space);
bool lope_check_curve(const lope_host *host, const char *field, const lope_curve *curve);
bool lope_check_host(const lope_host *host);
/* A caller's struct that starts with its size. */
bool lope_check_size(const lope_host *host, const char *field, const void *theirs, size_t our_size);

/* Hands a struct that starts with its size to a caller. This is the body of an init function. */
lope_result lope_sized_write(void *theirs, size_t their_size, const void *ours, size_t our_size);
/* Copies a caller's struct, if it has the library's size. */
lope_result lope_sized_read(const lope_host *host, const char *field, const void *theirs, void *ours,
                            size_t our_size);

#endif
