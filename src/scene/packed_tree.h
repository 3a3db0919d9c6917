/* A tree over triangles that never change, with eight children to a node and every box in 16-bit numbers.
 * Each triangle keeps its own box, so a search touches only the triangles that it hands over. */
#ifndef LOPE_SCENE_PACKED_TREE_H
#define LOPE_SCENE_PACKED_TREE_H

#include "core/check.h"
#include "scene/box_lanes.h"

enum {
    LEAF_COUNT_BITS = 4,
    LEAF_CAPACITY = 1 << LEAF_COUNT_BITS,
    /* Past this depth every split is in halves, which ends within ten more levels. */
    PACKED_FREE_DEPTH = 16,
    PACKED_MAX_DEPTH = PACKED_FREE_DEPTH + 10,
    /* Coordinates lie strictly between minus and plus this. */
    PACKED_RANGE = 32000
};

/* A link with this bit is a leaf: its first triangle above LEAF_COUNT_BITS, and its count less 1 below. */
#define LEAF_LINK UINT32_C(0x80000000)

typedef struct packed_item {
    int16_t bounds[BOX_BOUNDS];
    uint32_t triangle;
} packed_item;

typedef struct packed_node {
    int16_t bounds[BOX_BOUNDS * BOX_LANES];
    uint32_t links[BOX_LANES];
} packed_node;

typedef struct packed_tree {
    packed_node *nodes;
    int16_t *leaf_bounds; /* For each leaf, six rows as long as its count. */
    uint32_t root;        /* A link. */
} packed_tree;

/* Sorts the items into the order of the leaves. `search_size` is that of a usual search along each axis.
 * False if memory runs out; release the tree either way. */
bool lope_packed_tree_build(packed_tree *tree, const lope_host *host, packed_item *items, uint32_t count,
                            lope_vec3 search_size);
void lope_packed_tree_release(packed_tree *tree, const lope_host *host);

static inline uint32_t leaf_first(uint32_t link)
{
    return (link & ~LEAF_LINK) >> LEAF_COUNT_BITS;
}

/* A bit for each of a leaf's triangles whose box overlaps. */
static LOPE_INLINE uint32_t leaf_triangles_met(const packed_tree *tree, uint32_t link,
                                               const short_limits *limits)
{
    const uint32_t count = (link & (LEAF_CAPACITY - 1)) + 1;
    const int16_t *bounds = tree->leaf_bounds + (size_t)leaf_first(link) * BOX_BOUNDS;
    const uint32_t low = short_boxes_met(bounds, count, limits);
    const uint32_t high = short_boxes_met(bounds + BOX_LANES, count, limits);
    return (low | high << BOX_LANES) & ((1U << count) - 1);
}

#endif
