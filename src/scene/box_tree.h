/* A tree of boxes that come, go and move: an R-tree with eight entries to a node, whose leaves are all
 * equally deep. It is always ready for searches. All zeros is an empty one. */
#ifndef LOPE_SCENE_BOX_TREE_H
#define LOPE_SCENE_BOX_TREE_H

#include "core/check.h"
#include "scene/box_lanes.h"

/* A split leaves three entries or more on each side, so passing this takes over 3^40 insertions. */
#define BOX_TREE_MAX_HEIGHT 40

typedef struct box_node {
    float bounds[BOX_BOUNDS * BOX_LANES];
    uint32_t entries[BOX_LANES]; /* Items in a leaf, and otherwise nodes. */
    uint32_t parent;             /* In a spare node, the next spare one. */
    uint16_t count;
    uint16_t level; /* 0 for a leaf. */
} box_node;

typedef struct box_tree {
    box_node *nodes;
    uint32_t *leaves; /* The leaf of each item. */
    uint32_t node_capacity, leaf_capacity;
    uint32_t root, first_spare, spare_count;
    uint32_t item_count;
} box_tree;

/* Makes room to insert this item. False if memory runs out. */
bool lope_box_tree_reserve(box_tree *tree, const lope_host *host, uint32_t item);
void lope_box_tree_release(box_tree *tree, const lope_host *host);
void lope_box_tree_insert(box_tree *tree, uint32_t item, const lope_box *box);
void lope_box_tree_remove(box_tree *tree, uint32_t item);
/* Needs no memory. */
void lope_box_tree_move(box_tree *tree, uint32_t item, const lope_box *box);

/* Finds every item whose box touches the given one, and perhaps some that miss it by a float's rounding. */
typedef struct box_search {
    const box_node *nodes, *leaf;
    float limits[BOX_BOUNDS];
    uint32_t lanes; /* Those of `leaf` that are yet to be returned. */
    uint32_t pending_count;
    uint32_t pending[BOX_TREE_MAX_HEIGHT * BOX_LANES];
} box_search;

/* Rounding to floats keeps the order of numbers, so boxes that touch still do when both are rounded. */
static LOPE_INLINE void box_search_begin(box_search *search, const box_tree *tree, const lope_box *box)
{
    search->nodes = tree->nodes;
    search->leaf = NULL;
    search->limits[0] = (float)box->max.x;
    search->limits[1] = (float)box->max.y;
    search->limits[2] = (float)box->max.z;
    search->limits[3] = -(float)box->min.x;
    search->limits[4] = -(float)box->min.y;
    search->limits[5] = -(float)box->min.z;
    search->lanes = 0;
    search->pending[0] = tree->root;
    search->pending_count = tree->item_count > 0;
}

static LOPE_INLINE bool box_search_next(box_search *search, uint32_t *item)
{
    while (search->lanes == 0) {
        if (search->pending_count == 0) {
            return false;
        }
        const box_node *node = &search->nodes[search->pending[--search->pending_count]];
        uint32_t lanes = float_boxes_met(node->bounds, search->limits) & ((1U << node->count) - 1);
        while (node->level > 0 && lanes != 0) {
            search->pending[search->pending_count++] = node->entries[take_lowest_lane(&lanes)];
        }
        search->leaf = node;
        search->lanes = lanes;
    }
    *item = search->leaf->entries[take_lowest_lane(&search->lanes)];
    return true;
}

#endif
