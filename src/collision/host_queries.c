#include "collision/host_queries.h"

#include "collision/tolerances.h"

#define MAX_HOST_OVERLAPS 16
/* A swept capsule keeps a tenth of its radius at least. */
#define MAX_THINNING_SHARE 0.9

static lope_vec3 unit_or(lope_vec3 v, lope_vec3 fallback)
{
    const lope_vec3 unit = is_within(v, LOPE_MAX_COORDINATE) ? normalized(v) : ZERO_VECTOR;
    return is_zero(unit) ? fallback : unit;
}

void lope_mend_hit(const lope_capsule *capsule, lope_vec3 move, lope_hit *hit)
{
    const lope_vec3 axis = minus(capsule->b, capsule->a);
    hit->fraction = hit->fraction > 0 ? lesser(hit->fraction, 1) : 0;
    hit->depth = hit->depth > 0 ? lesser(hit->depth, LOPE_MAX_COORDINATE) : 0;
    hit->normal = unit_or(hit->normal, unit_or(scaled(move, -1), unit_or(axis, vec3(0, 0, 1))));
    hit->face_normal = unit_or(hit->face_normal, hit->normal);
    const lope_vec3 nearer_end = dot(axis, hit->normal) < 0 ? capsule->b : capsule->a;
    const lope_vec3 centre = advanced(nearer_end, move, hit->fraction);
    if (!is_within(minus(hit->point, centre), 2 * (length(axis) + capsule->radius) + hit->depth)) {
        hit->point = advanced(centre, hit->normal, -capsule->radius);
    }
    hit->surface.flags &= HOST_SURFACE_FLAGS;
}

static lope_hit hit_from_world(const nearby *n, const lope_hit *hit)
{
    return (lope_hit){hit->fraction,
                      hit->depth,
                      nearby_from_world(n, hit->point),
                      into_space(n->axes, hit->normal),
                      into_space(n->axes, hit->face_normal),
                      hit->surface};
}

static lope_capsule capsule_in_world(const nearby *n, const upright *capsule, double radius)
{
    return (lope_capsule){nearby_to_world(n, capsule->base), nearby_to_world(n, upright_top(capsule)),
                          radius};
}

static lope_query host_query(const nearby *n)
{
    const surface_filter *filter = &n->lanes.filter;
    lope_query query = n->query;
    query.ignored_body = filter->ignored_body != 0 ? filter->ignored_body : query.ignored_body;
    query.only_body = filter->only_body != 0 ? filter->only_body : query.only_body;
    return query;
}

static bool is_sunk_into_sheet(const nearby *n, const upright *capsule, const lope_hit *hit)
{
    return (hit->surface.flags & LOPE_SURFACE_ONE_SIDED) &&
           dot(hit->face_normal, minus(capsule->base, hit->point)) <
               capsule->radius - ONE_SIDED_DEPTH * n->centimetre;
}

/* A host cannot tell grazing from blocking, so it sweeps a thinner capsule, which slides freely, and the hit
 * is then taken back to where the real one touches. The sweep goes a little too far, so that even a slow
 * capsule learns of a wall in time. */
bool lope_host_sweep(const nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    static const double thinnings[] = {SKIN / 2, SKIN, 4 * SKIN};
    const double distance = length(move);
    if (distance < DBL_EPSILON * n->centimetre) {
        return false;
    }
    lope_query query = host_query(n);
    double clearing = 0;
    for (size_t i = 0; i < COUNT_OF(thinnings); i++) {
        const double thinning =
            lesser(clearing + thinnings[i] * n->centimetre, MAX_THINNING_SHARE * capsule->radius);
        const double stretch = 1 + 4 * thinning / distance;
        const lope_vec3 move_in_world = out_of_space(n->axes, scaled(move, stretch));
        const lope_capsule thin = capsule_in_world(n, capsule, capsule->radius - thinning);
        lope_hit answer = {0};
        if (!n->collision->sweep(n->collision->user, &query, &thin, move_in_world, &answer)) {
            return false;
        }
        lope_mend_hit(&thin, move_in_world, &answer);
        *hit = hit_from_world(n, &answer);
        if (n->lanes.is_dropping && is_sunk_into_sheet(n, capsule, hit) &&
            query.ignored_body != hit->surface.body) {
            query.ignored_body = hit->surface.body;
            continue;
        }
        const double approach = -dot(hit->normal, move);
        if (approach > LEAST_APPROACH * distance) {
            hit->fraction = greater(answer.fraction * stretch - thinning / approach, 0);
            hit->depth = 0;
            return hit->fraction < 1 && !is_filtered_out(&n->lanes.filter, &hit->surface);
        }
        /* That surface is not in the way, but its answer hides any that is. The next capsule clears it. */
        clearing += answer.depth;
    }
    return false;
}

void lope_host_overlaps(const nearby *n, const upright *capsule, overlap_list *list)
{
    const lope_query query = host_query(n);
    const lope_capsule in_world = capsule_in_world(n, capsule, capsule->radius);
    lope_hit answers[MAX_HOST_OVERLAPS] = {{0}};
    const uint32_t count =
        n->collision->overlap(n->collision->user, &query, &in_world, answers, MAX_HOST_OVERLAPS);
    for (uint32_t i = 0; i < count && i < MAX_HOST_OVERLAPS; i++) {
        answers[i].fraction = 0;
        lope_mend_hit(&in_world, ZERO_VECTOR, &answers[i]);
        if (answers[i].depth > 0) {
            const lope_hit hit = hit_from_world(n, &answers[i]);
            lope_overlap_list_add(list, &hit);
        }
    }
}
