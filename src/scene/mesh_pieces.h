/* Reading a caller's mesh as triangles small enough for a tile. */
#ifndef LOPE_SCENE_MESH_PIECES_H
#define LOPE_SCENE_MESH_PIECES_H

#include "core/check.h"
#include "lope/scene.h"

/* Each piece leaves one more behind, and halves an edge; no two coordinates are 2^44 of the least tile apart.
 */
#define MAX_PENDING_PIECES (3 * 44)

typedef struct mesh_piece {
    lope_vec3 corners[3];
} mesh_piece;

typedef struct piece_reader {
    const lope_mesh_def *def;
    double max_edge_squared;
    double longest_cut_squared; /* Of the edges so far. */
    uint32_t triangles_read;    /* The last of these is the one that the last piece came from. */
    uint32_t pending_count;
    mesh_piece pending[MAX_PENDING_PIECES];
} piece_reader;

/* Checks a definition, and finds the box around its vertices. */
bool lope_check_mesh(const lope_host *host, const lope_mesh_def *def, lope_box *bounds);

void lope_piece_reader_begin(piece_reader *reader, const lope_mesh_def *def, double max_edge);
/* False after the last. Triangles without an area give no piece. */
bool lope_piece_reader_next(piece_reader *reader, mesh_piece *piece);

#endif
