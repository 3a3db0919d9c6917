/* Jolt's CharacterVirtual, as the benchmark's yardstick. Without Jolt, BENCH_HAS_JOLT is not defined and none
 * of these exists. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "sim/body.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_peer bench_peer;

/* A character's size and handling, as lope's settings have them. */
typedef struct bench_walker {
    lope_vec3 start;
    double radius, half_height, step_height, slope_angle;
    double top_speed, acceleration, friction, air_control, jump_speed;
} bench_walker;

/* NULL if Jolt refuses the mesh. `build_seconds` leaves out copying the mesh into Jolt's lists. */
bench_peer *bench_peer_create(const sim_mesh *mesh, double respawn_below, double *build_seconds);
void bench_peer_destroy(bench_peer *peer);
void bench_peer_add(bench_peer *peer, const bench_walker *walker);
void bench_peer_steer(bench_peer *peer, uint32_t character, lope_vec3 move);
void bench_peer_jump(bench_peer *peer, uint32_t character);
void bench_peer_tick(bench_peer *peer, double seconds);
/* Of all its characters together. */
double bench_peer_distance(const bench_peer *peer);

#ifdef __cplusplus
}
#endif

#endif
