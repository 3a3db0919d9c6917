/* Builds a mesh in three passes: count each tile's pieces, copy them, and sort each tile into a tree. */
#include "scene/mesh.h"

#include "core/array.h"
#include "core/bytes.h"
#include "scene/id_map.h"
#include "scene/mesh_pieces.h"

/* Cutting long triangles may add this many, and a quarter of the mesh's own count. */
#define SPARE_PIECES 65536
/* Where that is not enough, the longest edge is cut into no more parts than this. */
#define COARSE_CUTS 32
/* The side of the box that a character gathers, for which the trees are shaped. */
#define USUAL_SEARCH_METRES 1.5

typedef struct mesh_builder {
    const lope_host *host;
    const lope_mesh_def *def;
    scene_mesh *mesh;
    lope_vec3 anchor; /* The origin of the middle tile. */
    double side, max_edge, search_size;
    id_map tiles;       /* By a hash of their origins. */
    uint32_t last_tile; /* Or NO_INDEX. The next piece most likely lies there too. */
} mesh_builder;

static lope_vec3 piece_tile_origin(const mesh_builder *builder, const mesh_piece *piece)
{
    return plus(builder->anchor, snapped_to_step(minus(piece->corners[0], builder->anchor), builder->side));
}

/* Should two origins ever share a hash, their pieces share a tile, and lose only precision. */
static uint64_t tile_id(lope_vec3 origin)
{
    uint64_t words[3];
    memcpy(words, &origin, sizeof words);
    return hash_mixed(hash_mixed(hash_mixed(1, words[0]), words[1]), words[2]) | 1;
}

static uint32_t add_mesh_tile(mesh_builder *builder, lope_vec3 origin)
{
    scene_mesh *mesh = builder->mesh;
    mesh_tile *tiles =
        array_reserve(builder->host, mesh->tiles, sizeof *tiles, &mesh->tile_capacity, mesh->tile_count + 1);
    if (!tiles) {
        return NO_INDEX;
    }
    mesh->tiles = tiles;
    if (!lope_id_map_reserve(&builder->tiles, builder->host)) {
        return NO_INDEX;
    }
    lope_id_map_add(&builder->tiles, tile_id(origin), mesh->tile_count);
    tiles[mesh->tile_count] = (mesh_tile){.origin = origin};
    return mesh->tile_count++;
}

/* Adds the tile if it is new. NULL if memory runs out. */
static mesh_tile *tile_for_piece(mesh_builder *builder, const mesh_piece *piece)
{
    const lope_vec3 origin = piece_tile_origin(builder, piece);
    if (builder->last_tile == NO_INDEX ||
        !is_same_vector(builder->mesh->tiles[builder->last_tile].origin, origin)) {
        const uint32_t known = lope_id_map_find(&builder->tiles, tile_id(origin));
        builder->last_tile = known != NO_INDEX ? known : add_mesh_tile(builder, origin);
    }
    return builder->last_tile != NO_INDEX ? &builder->mesh->tiles[builder->last_tile] : NULL;
}

static void forget_mesh_tiles(mesh_builder *builder)
{
    lope_host_release(builder->host, builder->tiles.slots);
    builder->tiles = (id_map){0};
    builder->last_tile = NO_INDEX;
}

/* If `max_edge` gives too many, this raises it and returns LOPE_ERROR_FULL. */
static lope_result count_pieces(mesh_builder *builder)
{
    const uint32_t triangles = builder->def->triangle_count;
    uint32_t allowed = triangles + triangles / 4 + SPARE_PIECES;
    piece_reader reader;
    lope_piece_reader_begin(&reader, builder->def, builder->max_edge);
    for (mesh_piece piece; lope_piece_reader_next(&reader, &piece);) {
        if (allowed-- == 0) {
            builder->max_edge =
                greater(2 * builder->max_edge, square_root(reader.longest_cut_squared) / COARSE_CUTS);
            return LOPE_ERROR_FULL;
        }
        mesh_tile *tile = tile_for_piece(builder, &piece);
        if (!tile) {
            return LOPE_ERROR_OUT_OF_MEMORY;
        }
        tile->count++;
    }
    return LOPE_OK;
}

/* Triangles so vast that they would flood memory are cut more coarsely. */
static bool lay_out_tiles(mesh_builder *builder)
{
    lope_result result = count_pieces(builder);
    while (result == LOPE_ERROR_FULL) {
        forget_mesh_tiles(builder);
        builder->mesh->tile_count = 0;
        result = count_pieces(builder);
    }
    return result == LOPE_OK;
}

static bool allocate_tile_triangles(const mesh_builder *builder, mesh_tile *tile)
{
    tile->triangles = lope_host_allocate(builder->host, tile->count, sizeof *tile->triangles);
    if (tile->triangles && builder->def->materials) {
        tile->materials = lope_host_allocate(builder->host, tile->count, sizeof *tile->materials);
        return tile->materials != NULL;
    }
    return tile->triangles != NULL;
}

static void append_piece(const mesh_builder *builder, mesh_tile *tile, const mesh_piece *piece,
                         uint32_t triangle)
{
    for (size_t i = 0; i < 3; i++) {
        const lope_vec3 local = minus(piece->corners[i], tile->origin);
        set_float_corner(&tile->triangles[tile->count], i,
                         builder->mesh->tile_count > 1 ? snapped_to_step(local, tile_grain(builder->side))
                                                       : local);
    }
    if (tile->materials) {
        tile->materials[tile->count] = builder->def->materials[triangle];
    }
    tile->count++;
}

static bool fill_tiles(mesh_builder *builder)
{
    for (uint32_t i = 0; i < builder->mesh->tile_count; i++) {
        if (!allocate_tile_triangles(builder, &builder->mesh->tiles[i])) {
            return false;
        }
        builder->mesh->tiles[i].count = 0;
    }
    piece_reader reader;
    lope_piece_reader_begin(&reader, builder->def, builder->max_edge);
    for (mesh_piece piece; lope_piece_reader_next(&reader, &piece);) {
        mesh_tile *tile = tile_for_piece(builder, &piece);
        if (!tile) {
            return false;
        }
        append_piece(builder, tile, &piece, reader.triangles_read - 1);
    }
    return true;
}

static LOPE_INLINE lope_box tile_triangle_box(const mesh_tile *tile, uint32_t triangle)
{
    const lope_vec3 a = float_corner(&tile->triangles[triangle], 0);
    const lope_vec3 b = float_corner(&tile->triangles[triangle], 1);
    const lope_vec3 c = float_corner(&tile->triangles[triangle], 2);
    return (lope_box){plus(tile->origin, lesser_parts(a, lesser_parts(b, c))),
                      plus(tile->origin, greater_parts(a, greater_parts(b, c)))};
}

/* Spreads the tree's coordinates over the tile's box, which it returns. */
static lope_box measure_tile(mesh_tile *tile, double search_size)
{
    lope_box box = tile_triangle_box(tile, 0);
    for (uint32_t i = 1; i < tile->count; i++) {
        box = box_joined(box, tile_triangle_box(tile, i));
    }
    const lope_box padded = box_widened(box, search_size);
    const lope_vec3 size = minus(padded.max, padded.min);
    const double span = 2 * (PACKED_RANGE - 1);
    tile->middle = between(box.min, box.max, 0.5);
    tile->scale = vec3(span / size.x, span / size.y, span / size.z);
    return box;
}

static bool reorder_tile(const mesh_builder *builder, mesh_tile *tile, const packed_item *items)
{
    const mesh_tile unsorted = *tile;
    tile->materials = NULL;
    const bool has_memory = allocate_tile_triangles(builder, tile);
    for (uint32_t i = 0; has_memory && i < tile->count; i++) {
        tile->triangles[i] = unsorted.triangles[items[i].triangle];
        if (tile->materials && unsorted.materials) {
            tile->materials[i] = unsorted.materials[items[i].triangle];
        }
    }
    lope_host_release(builder->host, unsorted.triangles);
    lope_host_release(builder->host, unsorted.materials);
    return has_memory;
}

static bool sort_tile(const mesh_builder *builder, mesh_tile *tile)
{
    packed_item *items = lope_host_allocate(builder->host, tile->count, sizeof *items);
    if (!items) {
        return false;
    }
    for (uint32_t i = 0; i < tile->count; i++) {
        const lope_box box = tile_triangle_box(tile, i);
        pack_corners(tile, box.min, box.max, items[i].bounds);
        items[i].triangle = i;
    }
    const bool is_sorted = lope_packed_tree_build(&tile->tree, builder->host, items, tile->count,
                                                  scaled(tile->scale, builder->search_size)) &&
                           reorder_tile(builder, tile, items);
    lope_host_release(builder->host, items);
    return is_sorted;
}

static bool sort_tiles(const mesh_builder *builder, lope_box *bounds)
{
    scene_mesh *mesh = builder->mesh;
    for (uint32_t i = 0; i < mesh->tile_count; i++) {
        const lope_box box = measure_tile(&mesh->tiles[i], builder->search_size);
        *bounds = i == 0 ? box : box_joined(*bounds, box);
        if (!sort_tile(builder, &mesh->tiles[i])) {
            return false;
        }
        if (mesh->tile_count > 1) {
            if (!lope_box_tree_reserve(&mesh->tile_tree, builder->host, i)) {
                return false;
            }
            lope_box_tree_insert(&mesh->tile_tree, i, &box);
        }
    }
    return true;
}

lope_result lope_mesh_create(const lope_host *host, const lope_space *space, const lope_mesh_def *def,
                             scene_mesh **mesh, lope_box *bounds)
{
    if (!lope_check_mesh(host, def, bounds)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double side = tile_side(space);
    mesh_builder builder = {.host = host,
                            .def = def,
                            .mesh = lope_host_allocate(host, 1, sizeof(scene_mesh)),
                            /* A round number, so that corners with round coordinates stay exact. */
                            .anchor = snapped_to_step(between(bounds->min, bounds->max, 0.5), side / 256),
                            .side = side,
                            .max_edge = side / 2,
                            .search_size = USUAL_SEARCH_METRES * space->units_per_metre,
                            .last_tile = NO_INDEX};
    const bool is_built =
        builder.mesh && lay_out_tiles(&builder) && fill_tiles(&builder) && sort_tiles(&builder, bounds);
    forget_mesh_tiles(&builder);
    if (!is_built) {
        lope_mesh_destroy(builder.mesh, host);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    *mesh = builder.mesh;
    return LOPE_OK;
}

void lope_mesh_destroy(scene_mesh *mesh, const lope_host *host)
{
    if (!mesh) {
        return;
    }
    for (uint32_t i = 0; i < mesh->tile_count; i++) {
        lope_packed_tree_release(&mesh->tiles[i].tree, host);
        lope_host_release(host, mesh->tiles[i].triangles);
        lope_host_release(host, mesh->tiles[i].materials);
    }
    lope_box_tree_release(&mesh->tile_tree, host);
    lope_host_release(host, mesh->tiles);
    lope_host_release(host, mesh);
}
