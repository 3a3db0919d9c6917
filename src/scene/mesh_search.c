/* A search waits mostly for memory. So it first lists the leaves, asking for their bytes as it goes, and
 * only then reads them, which lets the waits overlap. */
#include "scene/mesh.h"

enum {
    LISTED_LEAVES = 32
};

static LOPE_INLINE void hand_on_leaf(const mesh_tile *tile, uint32_t first, uint32_t lanes,
                                     triangle_sink *sink)
{
    make_room_in_sink(sink, LEAF_CAPACITY);
    uint32_t count = sink->count;
    while (lanes != 0) {
        const uint32_t triangle = first + take_lowest_lane(&lanes);
        if (tile->materials) {
            sink->count = count;
            set_sink_material(sink, tile->materials[triangle]);
            count = sink->count;
        }
        sink->triangles[count++] = tile->triangles[triangle];
    }
    sink->count = count;
}

static void hand_on_leaves(const mesh_tile *tile, const uint32_t *links, uint32_t count,
                           const short_limits *limits, triangle_sink *sink)
{
    uint32_t met[LISTED_LEAVES];
    for (uint32_t i = 0; i < count; i++) {
        met[i] = leaf_triangles_met(&tile->tree, links[i], limits);
    }
    for (uint32_t i = 0; i < count; i++) {
        hand_on_leaf(tile, leaf_first(links[i]), met[i], sink);
    }
}

static LOPE_INLINE void prefetch_leaf(const mesh_tile *tile, uint32_t link)
{
    const size_t first = leaf_first(link);
    LOPE_PREFETCH(tile->tree.leaf_bounds + first * BOX_BOUNDS);
    LOPE_PREFETCH(tile->triangles + first);
}

static void search_mesh_tile(const mesh_tile *tile, const lope_box *box, triangle_sink *sink)
{
    int16_t packed[BOX_BOUNDS];
    pack_corners(tile, box->max, box->min, packed);
    const short_limits limits = short_limits_of(packed);
    sink->origin = tile->origin;
    uint32_t leaves[LISTED_LEAVES];
    uint32_t pending[PACKED_MAX_DEPTH * BOX_LANES];
    leaves[0] = pending[0] = tile->tree.root;
    uint32_t leaf_count = (tile->tree.root & LEAF_LINK) != 0;
    for (uint32_t pending_count = 1 - leaf_count; pending_count > 0;) {
        const packed_node *node = &tile->tree.nodes[pending[--pending_count]];
        for (uint32_t lanes = short_boxes_met(node->bounds, BOX_LANES, &limits); lanes != 0;) {
            const uint32_t link = node->links[take_lowest_lane(&lanes)];
            if (link & LEAF_LINK) {
                prefetch_leaf(tile, link);
                leaves[leaf_count++] = link;
            } else {
                LOPE_PREFETCH(&tile->tree.nodes[link]);
                LOPE_PREFETCH(tile->tree.nodes[link].links);
                pending[pending_count++] = link;
            }
        }
        if (leaf_count > LISTED_LEAVES - BOX_LANES) {
            hand_on_leaves(tile, leaves, leaf_count, &limits, sink);
            leaf_count = 0;
        }
    }
    hand_on_leaves(tile, leaves, leaf_count, &limits, sink);
    flush_sink(sink);
}

void lope_mesh_search(const scene_mesh *mesh, const lope_box *box, triangle_sink *sink)
{
    if (mesh->tile_count == 1) {
        search_mesh_tile(mesh->tiles, box, sink);
        return;
    }
    box_search search;
    box_search_begin(&search, &mesh->tile_tree, box);
    for (uint32_t tile; box_search_next(&search, &tile);) {
        search_mesh_tile(&mesh->tiles[tile], box, sink);
    }
}
