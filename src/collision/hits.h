/* Choosing among hits, by their own values alone: the order in which shapes arrive never shows. */
#ifndef LOPE_COLLISION_HITS_H
#define LOPE_COLLISION_HITS_H

#include "core/vector.h"
#include "lope/collision.h"

/* Surfaces that one query passes through, though they were gathered. All zeros passes none. */
typedef struct surface_filter {
    uint64_t ignored_body, only_body;
    uint32_t wanted_flags; /* Unless 0, a surface needs one of these. */
    uint32_t unwanted_flags;
} surface_filter;

static inline bool is_filtered_out(const surface_filter *filter, const lope_surface *surface)
{
    return (filter->ignored_body != 0 && surface->body == filter->ignored_body) ||
           (filter->only_body != 0 && surface->body != filter->only_body) ||
           (filter->wanted_flags != 0 && !(surface->flags & filter->wanted_flags)) ||
           (surface->flags & filter->unwanted_flags);
}

/* Earlier, then deeper, then higher. */
bool lope_hit_precedes(const lope_hit *a, const lope_hit *b);

/* The deepest overlaps, in order. */
typedef struct overlap_list {
    lope_hit *hits;
    uint32_t capacity, count;
} overlap_list;

/* A body keeps one overlap for each way that it pushes, so that a dense mesh cannot crowd out the rest. */
void lope_overlap_list_add(overlap_list *list, const lope_hit *hit);

#endif
