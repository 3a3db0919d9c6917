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

static LOPE_INLINE bool is_a_drop(const lane_query *query)
{
    return query->move[0] == 0 && query->move[1] == 0 && query->move[2] < 0 &&
           query->radius >= (float)LEAST_DROP_RADIUS * query->centimetre;
}

static LOPE_INLINE lope_vec3 vector_in_lane(const float parts[3][BATCH_SIZE], uint32_t lane)
{
    return vec3(parts[0][lane], parts[1][lane], parts[2][lane]);
}

/* A contact in one lane, with the triangle that it is on. */
typedef struct lane_contact {
    const lane_contacts *contacts;
    const triangle_batch *batch;
    const lope_surface *surface;
    uint32_t lane, batch_lane;
} lane_contact;

static LOPE_INLINE lane_contact contact_in_lane(const shape_list *shapes, uint32_t first, uint32_t lane,
                                                const lane_contacts *contacts)
{
    const uint32_t triangle = first + lane;
    return (lane_contact){contacts, &shapes->batches[triangle / BATCH_SIZE],
                          &shapes->surfaces[shapes->surface_indices[triangle]], lane, triangle % BATCH_SIZE};
}

/* The cosine between the contact's normal and that of the triangle as it is wound. */
static LOPE_INLINE float facing_of(const lane_contact *c)
{
    const float(*own)[BATCH_SIZE] = c->contacts->normal;
    const float(*face)[BATCH_SIZE] = c->batch->normal;
    return own[0][c->lane] * face[0][c->batch_lane] + own[1][c->lane] * face[1][c->batch_lane] +
           own[2][c->lane] * face[2][c->batch_lane];
}

static LOPE_INLINE bool counts_from_there(const lane_query *query, const lope_surface *surface, float facing)
{
    return !is_filtered_out(&query->filter, surface) &&
           !((surface->flags & LOPE_SURFACE_ONE_SIDED) && facing < BESIDE_COSINE) &&
           !((surface->flags & SURFACE_IS_SOLID) && facing < -BESIDE_COSINE);
}

/* A sheet's face turns toward the capsule. */
static LOPE_INLINE void describe_contact(const lane_contact *c, float facing, double fraction, lope_hit *hit)
{
    const bool is_turned = facing < 0 && !(c->surface->flags & SURFACE_IS_SOLID);
    hit->fraction = fraction;
    hit->depth = 0;
    hit->point = vector_in_lane(c->contacts->point, c->lane);
    hit->normal = vector_in_lane(c->contacts->normal, c->lane);
    hit->face_normal = scaled(vector_in_lane(c->batch->normal, c->batch_lane), is_turned ? -1 : 1);
    hit->surface = (lope_surface){c->surface->body, c->surface->material,
                                  c->surface->flags & ~(uint32_t)SURFACE_IS_SOLID};
}

LOPE_RARE static bool passes_sheet(const lane_query *query, const lane_contact *c)
{
    const float sunk = query->radius - (float)ONE_SIDED_DEPTH * query->centimetre;
    const lope_vec3 way = minus(vec3(query->base[0], query->base[1], query->base[2]),
                                vector_in_lane(c->contacts->point, c->lane));
    return c->contacts->start_distance[c->lane] < sunk ||
           (query->is_dropping && dot(vector_in_lane(c->batch->normal, c->batch_lane), way) < sunk);
}

static LOPE_INLINE void offer_hits(lane_query *query, const shape_list *shapes, uint32_t first, uint32_t hits,
                                   const lane_contacts *contacts)
{
    for (; hits != 0; hits &= hits - 1) {
        const lane_contact c = contact_in_lane(shapes, first, lowest_bit(hits), contacts);
        const double fraction = contacts->fraction[c.lane];
        if (query->found && fraction > query->hit->fraction) {
            continue;
        }
        const float facing = facing_of(&c);
        const bool is_passing = (c.surface->flags & LOPE_SURFACE_ONE_SIDED) && passes_sheet(query, &c);
        if (is_passing || !counts_from_there(query, c.surface, facing)) {
            query->passed_inside = true;
        } else if (!query->found || fraction < query->hit->fraction) {
            describe_contact(&c, facing, fraction, query->hit);
            query->found = true;
        } else if (contacts->point[2][c.lane] >= query->hit->point.z) {
            lope_hit rival;
            describe_contact(&c, facing, fraction, &rival);
            *query->hit = lope_hit_precedes(&rival, query->hit) ? rival : *query->hit;
        }
    }
}

/* An axis that pierces a triangle has no nearest point to go by, so it leaves the plane the shorter way.
 * Returns that way's facing. */
static inline float leave_plane(const lane_query *query, lope_hit *hit)
{
    const lope_vec3 base = vec3(query->base[0], query->base[1], query->base[2]);
    const double bottom = dot(hit->face_normal, minus(base, hit->point));
    const double top = bottom + hit->face_normal.z * query->height;
    const double forward = query->radius - lesser(bottom, top);
    const double backward = query->radius + greater(bottom, top);
    hit->depth = lesser(forward, backward);
    const float facing = forward <= backward ? 1.0F : -1.0F;
    hit->normal = hit->face_normal = scaled(hit->face_normal, facing);
    return facing;
}

static inline void offer_overlaps(const lane_query *query, const shape_list *shapes, uint32_t first,
                                  uint32_t hits, const lane_contacts *contacts)
{
    for (; hits != 0; hits &= hits - 1) {
        const lane_contact c = contact_in_lane(shapes, first, lowest_bit(hits), contacts);
        const float distance = contacts->start_distance[c.lane];
        const bool pierces = distance < (float)ARRIVAL * query->centimetre;
        float facing = pierces ? 1 : facing_of(&c);
        lope_hit hit;
        describe_contact(&c, facing, 0, &hit);
        hit.depth = query->radius - distance;
        if (pierces) {
            facing = leave_plane(query, &hit);
        }
        if (counts_from_there(query, c.surface, facing)) {
            lope_overlap_list_add(query->overlaps, &hit);
        }
    }
}

#endif
