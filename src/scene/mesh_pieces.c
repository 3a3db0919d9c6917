#include "scene/mesh_pieces.h"

#include "core/vector.h"

static lope_vec3 mesh_vertex(const lope_mesh_def *def, size_t index)
{
    if (def->vertices) {
        return vec3(def->vertices[3 * index], def->vertices[3 * index + 1], def->vertices[3 * index + 2]);
    }
    const double *v = &def->double_vertices[3 * index];
    return vec3(v[0], v[1], v[2]);
}

static bool check_mesh_vertices(const lope_host *host, const lope_mesh_def *def, lope_box *bounds)
{
    if (!def->vertices == !def->double_vertices) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "mesh: set either vertices or double_vertices");
        return false;
    }
    lope_box box = {mesh_vertex(def, 0), mesh_vertex(def, 0)};
    for (uint32_t i = 0; i < def->vertex_count; i++) {
        const lope_vec3 v = mesh_vertex(def, i);
        if (!is_within(v, LOPE_MAX_COORDINATE)) {
            lope_log(host, LOPE_ERROR_ARGUMENT,
                     "mesh.vertices: vertex %lu is (%g, %g, %g), but each part must be from %g to %g",
                     (unsigned long)i, v.x, v.y, v.z, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
            return false;
        }
        box = box_joined(box, (lope_box){v, v});
    }
    *bounds = box;
    return true;
}

static bool check_mesh_indices(const lope_host *host, const lope_mesh_def *def)
{
    const uint32_t count = 3 * def->triangle_count;
    if (!def->indices) {
        return lope_check_range(host, "mesh.vertex_count, without indices,", def->vertex_count, count,
                                UINT32_MAX);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (def->indices[i] >= def->vertex_count) {
            lope_log(host, LOPE_ERROR_ARGUMENT,
                     "mesh.indices: triangle %lu has the index %lu, but there are %lu vertices",
                     (unsigned long)(i / 3), (unsigned long)def->indices[i],
                     (unsigned long)def->vertex_count);
            return false;
        }
    }
    return true;
}

bool lope_check_mesh(const lope_host *host, const lope_mesh_def *def, lope_box *bounds)
{
    return lope_check_range(host, "mesh.triangle_count", def->triangle_count, 1, LOPE_MAX_MESH_TRIANGLES) &&
           lope_check_range(host, "mesh.vertex_count", def->vertex_count, 1, 3.0 * LOPE_MAX_MESH_TRIANGLES) &&
           check_mesh_indices(host, def) && check_mesh_vertices(host, def, bounds);
}

void lope_piece_reader_begin(piece_reader *reader, const lope_mesh_def *def, double max_edge)
{
    reader->def = def;
    reader->max_edge_squared = max_edge * max_edge;
    reader->longest_cut_squared = 0;
    reader->triangles_read = 0;
    reader->pending_count = 0;
}

static bool read_mesh_triangle(piece_reader *reader, mesh_piece *piece)
{
    const lope_mesh_def *def = reader->def;
    lope_vec3 *corners = piece->corners;
    while (reader->triangles_read < def->triangle_count) {
        const size_t first = 3 * (size_t)reader->triangles_read++;
        for (size_t i = 0; i < 3; i++) {
            corners[i] = mesh_vertex(def, def->indices ? def->indices[first + i] : first + i);
        }
        if (!is_zero(cross(minus(corners[1], corners[0]), minus(corners[2], corners[0])))) {
            return true;
        }
    }
    return false;
}

/* Halves a piece across its longest edge, if that is too long. Whether and where an edge is cut depends on
 * its ends alone, so the triangles on both sides of it agree. */
static bool halve_piece(piece_reader *reader, mesh_piece *piece)
{
    const lope_vec3 *corners = piece->corners;
    const double squares[] = {length_squared(minus(corners[1], corners[0])),
                              length_squared(minus(corners[2], corners[1])),
                              length_squared(minus(corners[0], corners[2]))};
    const double longest = greater(squares[0], greater(squares[1], squares[2]));
    if (longest <= reader->max_edge_squared || reader->pending_count == MAX_PENDING_PIECES) {
        return false;
    }
    reader->longest_cut_squared = greater(reader->longest_cut_squared, longest);
    const size_t from = squares[0] == longest ? 0 : squares[1] == longest ? 1 : 2;
    const size_t to = (from + 1) % 3;
    const lope_vec3 middle = scaled(plus(corners[from], corners[to]), 0.5);
    mesh_piece *other = &reader->pending[reader->pending_count++];
    *other = *piece;
    other->corners[from] = middle;
    piece->corners[to] = middle;
    return true;
}

bool lope_piece_reader_next(piece_reader *reader, mesh_piece *piece)
{
    if (reader->pending_count > 0) {
        *piece = reader->pending[--reader->pending_count];
    } else if (!read_mesh_triangle(reader, piece)) {
        return false;
    }
    while (halve_piece(reader, piece)) {
    }
    return true;
}
