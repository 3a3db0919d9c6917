/* Turns what the kernels found in their lanes into hits. */
#ifndef LOPE_COLLISION_LANE_CONTACTS_H
#define LOPE_COLLISION_LANE_CONTACTS_H

#include "collision/kernels.h"
#include "collision/tolerances.h"

typedef struct lane_contacts {
    float fraction[BATCH_SIZE], start_distance[BATCH_SIZE];
    float point[3][BATCH_SIZE], normal[3][BATCH_SIZE];
} lane_contacts;

static LOPE_INLINE float reach_of(const lane_query *query)
{
    return query->radius - (float)GRAZE * query->centimetre;
}

static LOPE_INLINE float least_approach_of(const lane_query *query)
{
    return (float)LEAST_APPROACH * query->span;
}

static LOPE_INLINE lope_vec3 vector_in_lane(const float parts[3][BATCH_SIZE], uint32_t lane)
{
    return vec3(parts[0][lane], parts[1][lane], parts[2][lane]);
}

/* Its face normal is as the triangle is wound. */
static LOPE_INLINE lope_hit hit_in_lane(const shape_list *shapes, uint32_t first, uint32_t lane,
                                        const lane_contacts *contacts)
{
    const uint32_t triangle = first + lane;
    return (lope_hit){
        .point = vector_in_lane(contacts->point, lane),
        .normal = vector_in_lane(contacts->normal, lane),
        .face_normal = vector_in_lane(shapes->batches[triangle / BATCH_SIZE].normal, triangle % BATCH_SIZE),
        .surface = shapes->surfaces[shapes->surface_indices[triangle]]};
}

/* Turns the face toward the capsule, or returns false if it does not count from there. */
static LOPE_INLINE bool faces_capsule(const lane_query *query, lope_hit *hit)
{
    const double facing = dot(hit->normal, hit->face_normal);
    const uint32_t flags = hit->surface.flags;
    if (is_filtered_out(&query->filter, &hit->surface) ||
        ((flags & LOPE_SURFACE_ONE_SIDED) && facing < BESIDE_COSINE) ||
        ((flags & SURFACE_IS_SOLID) && facing < -BESIDE_COSINE)) {
        return false;
    }
    if (facing < 0 && !(flags & SURFACE_IS_SOLID)) {
        hit->face_normal = scaled(hit->face_normal, -1);
    }
    hit->surface.flags &= ~(uint32_t)SURFACE_IS_SOLID;
    return true;
}

static LOPE_INLINE void offer_hits(lane_query *query, const shape_list *shapes, uint32_t first, uint32_t hits,
                                   const lane_contacts *contacts)
{
    for (; hits != 0; hits &= hits - 1) {
        const uint32_t lane = lowest_bit(hits);
        const double fraction = contacts->fraction[lane];
        if (query->found && fraction > query->hit->fraction) {
            continue;
        }
        lope_hit hit = hit_in_lane(shapes, first, lane, contacts);
        hit.fraction = fraction;
        const bool is_passing =
            (hit.surface.flags & LOPE_SURFACE_ONE_SIDED) &&
            contacts->start_distance[lane] < query->radius - (float)ONE_SIDED_DEPTH * query->centimetre;
        if (is_passing || !faces_capsule(query, &hit)) {
            query->passed_inside = true;
        } else if (!query->found || hit_precedes(&hit, query->hit)) {
            *query->hit = hit;
            query->found = true;
        }
    }
}

/* An axis that pierces a triangle has no nearest point to go by, so it leaves the plane the shorter way. */
static inline void leave_plane(const lane_query *query, lope_hit *hit)
{
    const lope_vec3 base = vec3(query->base[0], query->base[1], query->base[2]);
    const double bottom = dot(hit->face_normal, minus(base, hit->point));
    const double top = bottom + hit->face_normal.z * query->height;
    const double forward = query->radius - lesser(bottom, top);
    const double backward = query->radius + greater(bottom, top);
    hit->depth = lesser(forward, backward);
    hit->normal = scaled(hit->face_normal, forward <= backward ? 1 : -1);
}

static inline void offer_overlaps(const lane_query *query, const shape_list *shapes, uint32_t first,
                                  uint32_t hits, const lane_contacts *contacts)
{
    for (; hits != 0; hits &= hits - 1) {
        const uint32_t lane = lowest_bit(hits);
        lope_hit hit = hit_in_lane(shapes, first, lane, contacts);
        hit.depth = query->radius - contacts->start_distance[lane];
        if (contacts->start_distance[lane] < (float)ARRIVAL * query->centimetre) {
            leave_plane(query, &hit);
        }
        if (faces_capsule(query, &hit)) {
            lope_overlap_list_add(query->overlaps, &hit);
        }
    }
}

#endif
