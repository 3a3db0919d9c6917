/* Trips on a level's navigation mesh, and DetourCrowd's way of making them. */
#ifndef LOPE_TESTS_BENCHMARK_DETOUR_H
#define LOPE_TESTS_BENCHMARK_DETOUR_H

#include "lope/movement.h"
#include "sim/body.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_trips bench_trips;

bench_trips *bench_trips_create(const sim_body *level, const lope_settings *settings, uint32_t count);
void bench_trips_destroy(bench_trips *trips);
/* The start, and then the path. */
const lope_vec3 *bench_trip(const bench_trips *trips, uint32_t index, uint32_t *count);
/* Returns the seconds that the ticks took, and writes where each one ends. */
double bench_trips_by_detour(const bench_trips *trips, const lope_settings *settings, uint32_t ticks,
                             lope_vec3 *ends);

#ifdef __cplusplus
}
#endif

#endif
