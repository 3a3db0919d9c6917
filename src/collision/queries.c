/* The public queries, for a capsule on any axis. */
#include "collision/host_queries.h"
#include "collision/interface.h"
#include "collision/tolerances.h"

/* A query, in a frame where its capsule stands upright at the anchor. */
typedef struct lone_query {
    lope_collision collision;
    lope_space axes;
    upright capsule;
    nearby nearby;
} lone_query;

static lope_space axes_along(lope_vec3 axis, double units_per_metre)
{
    const lope_vec3 up = normalized(axis);
    if (is_zero(up)) {
        return (lope_space){units_per_metre, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    }
    const lope_vec3 forward = normalized(in_plane(fabs(up.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0), up));
    return (lope_space){units_per_metre, forward, cross(up, forward), up};
}

static bool check_question(const lope_query *query, const lope_capsule *capsule, lope_vec3 move,
                           const lope_hit *hit)
{
    if (!query || !capsule || !hit) {
        (void)REFUSE_NULL(NULL, !query ? "query" : !capsule ? "capsule" : "hit");
        return false;
    }
    return lope_check_vector(NULL, "capsule.a", capsule->a) &&
           lope_check_vector(NULL, "capsule.b", capsule->b) &&
           lope_check_range(NULL, "capsule.radius", capsule->radius, DBL_MIN, LOPE_MAX_COORDINATE) &&
           lope_check_vector(NULL, "move", move);
}

static bool open_lone_query(lone_query *q, const lope_collision *collision, const lope_query *query,
                            const lope_capsule *capsule, lope_vec3 move, const lope_hit *hit)
{
    if (lope_collision_read(NULL, collision, &q->collision) != LOPE_OK ||
        !check_question(query, capsule, move, hit)) {
        return false;
    }
    const lope_vec3 axis = minus(capsule->b, capsule->a);
    q->axes = axes_along(axis, q->collision.units_per_metre);
    nearby *n = &q->nearby;
    n->collision = &q->collision;
    n->kernels = lope_kernels_for(LOPE_SIMD_BEST, q->collision.has_avx2);
    n->query = *query;
    n->axes = &q->axes;
    n->anchor = capsule->a;
    n->cache = NULL;
    lope_nearby_open(n);
    q->capsule = (upright){ZERO_VECTOR, length(axis), greater(capsule->radius, RAY_RADIUS * n->centimetre)};
    n->reach_aside = n->reach_below = n->reach_above = 0;
    return true;
}

static uint32_t find_overlaps(lone_query *q, lope_hit *hits, uint32_t capacity)
{
    overlap_list list = {hits, capacity, 0};
    lope_nearby_overlaps(&q->nearby, &q->capsule, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        hits[i] = hit_in_world(&q->nearby, &hits[i]);
    }
    return list.count;
}

static bool sweep_lone_query(lone_query *q, lope_vec3 move, lope_hit *hit)
{
    lope_hit local;
    if (!nearby_sweep(&q->nearby, &q->capsule, into_space(&q->axes, move), &local)) {
        return false;
    }
    *hit = hit_in_world(&q->nearby, &local);
    return true;
}

static bool take_host_answer(bool found, const lope_capsule *capsule, lope_vec3 move, lope_hit *answer,
                             lope_hit *hit)
{
    if (found) {
        lope_mend_hit(capsule, move, answer);
        *hit = *answer;
    }
    return found;
}

bool lope_collision_sweep(const lope_collision *collision, const lope_query *query,
                          const lope_capsule *capsule, lope_vec3 move, lope_hit *hit)
{
    lone_query q;
    if (!open_lone_query(&q, collision, query, capsule, move, hit)) {
        return false;
    }
    lope_hit found = {0};
    if (!q.collision.gather) {
        return take_host_answer(q.collision.sweep(q.collision.user, query, capsule, move, &found), capsule,
                                move, &found, hit);
    }
    /* The sweep goes first, since what it gathers serves the overlap too. */
    const bool is_blocked = sweep_lone_query(&q, move, hit);
    /* A capsule that an earlier sweep left touching does not overlap. */
    if (lope_nearby_may_overlap(&q.nearby, &q.capsule) && find_overlaps(&q, &found, 1) > 0 &&
        found.depth > 2 * GRAZE * q.nearby.centimetre && !(found.surface.flags & LOPE_SURFACE_ONE_SIDED)) {
        *hit = found;
        return true;
    }
    return is_blocked;
}

uint32_t lope_collision_overlap(const lope_collision *collision, const lope_query *query,
                                const lope_capsule *capsule, lope_hit *hits, uint32_t capacity)
{
    lone_query q;
    if (capacity == 0 || !open_lone_query(&q, collision, query, capsule, ZERO_VECTOR, hits)) {
        return 0;
    }
    return find_overlaps(&q, hits, capacity);
}

bool lope_collision_ray(const lope_collision *collision, const lope_query *query, lope_vec3 from,
                        lope_vec3 move, lope_hit *hit)
{
    lone_query q;
    const lope_capsule point = {from, from, DBL_MIN};
    if (!lope_check_vector(NULL, "from", from) || !open_lone_query(&q, collision, query, &point, move, hit)) {
        return false;
    }
    lope_hit found = {0};
    if (!q.collision.gather) {
        return take_host_answer(q.collision.ray(q.collision.user, query, from, move, &found), &point, move,
                                &found, hit);
    }
    if (!sweep_lone_query(&q, move, hit)) {
        return false;
    }
    /* The sphere stopped just short. The ray itself ends on the face's plane, or else beside the contact. */
    hit->normal = hit->face_normal;
    hit->fraction = clamped(dot(minus(hit->point, from), move) / length_squared(move), 0, 1);
    const double approach = -dot(hit->normal, move);
    if (approach > BESIDE_COSINE * length(move)) {
        const double at_plane = clamped(dot(hit->normal, minus(from, hit->point)) / approach, 0, 1);
        if (is_within(minus(advanced(from, move, at_plane), hit->point), RAY_REACH * q.nearby.centimetre)) {
            hit->fraction = at_plane;
        }
    }
    hit->point = advanced(from, move, hit->fraction);
    return true;
}
