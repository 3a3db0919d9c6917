/* Takes a host's shapes, and lays them out for the kernels. */
#ifndef LOPE_COLLISION_GATHERER_H
#define LOPE_COLLISION_GATHERER_H

#include "collision/kernels.h"

enum {

    GATHERED_SURFACES = 64,
    GATHERED_ROUNDS = 16
};

typedef struct stream stream;

struct lope_gatherer {
    const kernel_set *kernels;
    /* Shapes are laid out along these axes, counting from `origin`, and kept if they touch `box` there. */
    const lope_space *axes;
    lope_vec3 origin;
    lope_box box;

    /* Empties a full gatherer into a query. If it is NULL, `overflowed` is set instead. */
    void (*drain)(stream *stream, const shape_list *shapes);
    stream *stream;
    bool overflowed;

    /* Triangles cannot tell that a solid holds an axis, so solids are asked as they come. */
    upright capsule;
    bool is_inside_solid;
    overlap_list *overlaps; /* Unless NULL, it takes those solids in place of their triangles. */

    uint32_t triangle_count, surface_count, round_count;
    /* These three are the gatherer's own room, or a larger one. */
    uint32_t triangle_capacity;
    uint8_t *surface_indices;
    triangle_batch *batches;
    uint8_t own_indices[(MAX_BATCHES + 1) * BATCH_SIZE];
    lope_surface surfaces[GATHERED_SURFACES];
    round_shape rounds[GATHERED_ROUNDS];
    triangle_batch own_batches[MAX_BATCHES];
};

/* The box along the world's axes around one that lies along `axes`, counting from `origin`. */
lope_box lope_box_in_world(const lope_space *axes, lope_vec3 origin, const lope_box *box);
/* Empties the gatherer, and has the host fill it. Returns the box in the world that it asked for. */
lope_box lope_gatherer_run(lope_gatherer *gatherer, const lope_collision *collision, const lope_query *query);

/* Fills in the box of each batch, and empty ones up to a multiple of eight. */
void lope_bound_batches(const triangle_batch *batches, uint32_t count, box_batch *bounds);

static inline shape_list gathered_shapes(const lope_gatherer *gatherer)
{
    return (shape_list){gatherer->batches,
                        gatherer->surface_indices,
                        gatherer->surfaces,
                        gatherer->rounds,
                        gatherer->triangle_count,
                        gatherer->round_count,
                        NULL};
}

#endif
