/* What the course has besides course.json. */
#ifndef PLAYGROUND_COURSE_H
#define PLAYGROUND_COURSE_H

#include "lope/core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A place to teleport to. */
typedef struct station {
    const char *name;
    lope_vec3 position;
    double yaw;
    lope_vec3 sign; /* Where its name floats. */
} station;

enum {
    COURSE_STATION_COUNT = 10,
    COURSE_CRATE_COUNT = 7
};

#define COURSE_CRATE_HALF_SIZE 0.4

extern const station course_stations[COURSE_STATION_COUNT];
extern const lope_vec3 course_crates[COURSE_CRATE_COUNT]; /* Their centres at the start. */

#ifdef __cplusplus
}
#endif

#endif
