#include "scene/mesh.h"

static LOPE_INLINE void hand_on_leaf(const mesh_tile *tile, uint32_t link, const short_limits *limits,
                                     triangle_sink *sink)
{
    const uint32_t first = leaf_first(link);
    uint32_t lanes = leaf_triangles_met(&tile->tree, link, limits);
    make_room_in_sink(sink, LEAF_CAPACITY);
    while (lanes != 0) {
        const uint32_t triangle = first + take_lowest_lane(&lanes);
        if (tile->materials) {
            set_sink_material(sink, tile->materials[triangle]);
        }
        sink->triangles[sink->count++] = tile->triangles[triangle];
    }
}

static void search_mesh_tile(const mesh_tile *tile, const lope_box *box, triangle_sink *sink)
{
    int16_t packed[BOX_BOUNDS];
    pack_corners(tile, box->max, box->min, packed);
    short_limits limits;
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        for (size_t lane = 0; lane < BOX_LANES; lane++) {
            limits.rows[row][lane] = packed[row];
        }
    }
    sink->origin = tile->origin;
    uint32_t pending[PACKED_MAX_DEPTH * BOX_LANES];
    pending[0] = tile->tree.root;
    for (uint32_t pending_count = 1; pending_count > 0;) {
        const uint32_t link = pending[--pending_count];
        if (link & LEAF_LINK) {
            hand_on_leaf(tile, link, &limits, sink);
            continue;
        }
        const packed_node *node = &tile->tree.nodes[link];
        for (uint32_t lanes = short_boxes_met(node->bounds, BOX_LANES, &limits); lanes != 0;) {
            pending[pending_count++] = node->links[take_lowest_lane(&lanes)];
        }
    }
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
