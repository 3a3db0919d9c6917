/* Runs a query on gathered shapes, or hands it to a host that answers for itself. */
#include "collision/coverage.h"
#include "collision/host_queries.h"
#include "collision/rounds.h"
#include "collision/tolerances.h"

/* A query in the floats' coordinates. */
struct stream {
    const nearby *nearby;
    upright capsule;
    lope_vec3 move;
    lope_box box;
    lane_query lanes;
};

static LOPE_INLINE void open_stream(stream *s, nearby *n, const upright *capsule, lope_vec3 move)
{
    if (!is_within(plus(capsule->base, n->shift), GRID_REACH * n->centimetre)) {
        lope_nearby_take_origin(n, capsule->base);
    }
    const lope_vec3 base = plus(capsule->base, n->shift);
    s->nearby = n;
    s->capsule = (upright){base, capsule->height, capsule->radius};
    s->move = move;
    s->box = box_swept(upright_box(&s->capsule), move);
    s->lanes = (lane_query){.base = {(float)base.x, (float)base.y, (float)base.z},
                            .move = {(float)move.x, (float)move.y, (float)move.z},
                            .height = (float)capsule->height,
                            .radius = (float)capsule->radius,
                            .blocking_distance = (float)capsule->radius,
                            .arrival = (float)(ARRIVAL * n->centimetre),
                            .limit = 1,
                            .filter = n->filter};
}

static LOPE_INLINE bool has_shapes_for(nearby *n, const stream *s)
{
    return box_contains(&n->covered, &s->box) || lope_nearby_gather(n, &s->capsule, &s->box);
}

static void sweep_rounds(stream *s, const shape_list *shapes)
{
    for (uint32_t i = 0; i < shapes->round_count; i++) {
        lope_hit hit;
        if (!is_filtered_out(&s->lanes.filter, &shapes->rounds[i].surface) &&
            lope_round_sweep(&s->capsule, s->move, &shapes->rounds[i], s->nearby->centimetre, &hit) &&
            (!s->lanes.found || lope_hit_precedes(&hit, s->lanes.hit))) {
            *s->lanes.hit = hit;
            s->lanes.found = true;
        }
    }
}

static void drain_into_faces(stream *s, const shape_list *shapes)
{
    s->nearby->kernels->sweep_faces(&s->lanes, shapes);
}

static void drain_into_edges(stream *s, const shape_list *shapes)
{
    if (s->lanes.limit > 0) {
        s->nearby->kernels->sweep_edges(&s->lanes, shapes, ALL_BATCHES);
    }
    sweep_rounds(s, shapes);
}

static LOPE_INLINE void limit_to_face_hit(lane_query *lanes)
{
    lanes->limit = lanes->found ? (float)lanes->hit->fraction : 1;
}

LOPE_RARE static void sweep_streamed(nearby *n, stream *s)
{
    lope_nearby_stream(n, &s->capsule, &s->box, NULL, drain_into_faces, s);
    limit_to_face_hit(&s->lanes);
    lope_nearby_stream(n, &s->capsule, &s->box, NULL, drain_into_edges, s);
}

static LOPE_INLINE bool sweep_piece(nearby *n, const upright *capsule, lope_vec3 move, double distance,
                                    lope_hit *hit)
{
    stream s;
    open_stream(&s, n, capsule, move);
    s.lanes.blocking_distance = (float)(capsule->radius - GRAZE * n->centimetre);
    s.lanes.passing_distance = (float)(capsule->radius - ONE_SIDED_DEPTH * n->centimetre);
    s.lanes.least_approach = (float)(LEAST_APPROACH * distance);
    s.lanes.max_back_off = (float)(MAX_BACK_OFF * n->centimetre / (distance + ARRIVAL * n->centimetre));
    s.lanes.hit = hit;
    if (has_shapes_for(n, &s)) {
        const batch_set near = n->kernels->sweep_faces(&s.lanes, &n->shapes);
        limit_to_face_hit(&s.lanes);
        if (near != 0 && s.lanes.limit > 0) {
            n->kernels->sweep_edges(&s.lanes, &n->shapes, near);
        }
        if (n->shapes.round_count > 0) {
            sweep_rounds(&s, &n->shapes);
        }
    } else {
        sweep_streamed(n, &s);
    }
    if (s.lanes.found) {
        hit->point = minus(hit->point, n->shift);
    }
    return s.lanes.found;
}

LOPE_RARE static bool sweep_in_pieces(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    const double distance = length(move);
    const int count = (int)lesser(distance / (PIECE_LENGTH * n->centimetre) + 1, MAX_PIECES);
    const lope_vec3 piece = scaled(move, 1.0 / count);
    for (int i = 0; i < count; i++) {
        const upright start = {advanced(capsule->base, piece, i), capsule->height, capsule->radius};
        if (sweep_piece(n, &start, piece, distance / count, hit)) {
            hit->fraction = (i + hit->fraction) / count;
            return true;
        }
    }
    return false;
}

bool lope_nearby_sweep(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    if (!n->collision->gather) {
        return lope_host_sweep(n, capsule, move, hit);
    }
    /* The longest part stands in for the length, which would cost a root. */
    const lope_vec3 size = absolute_parts(move);
    const double distance = greater(greater(size.x, size.y), size.z);
    if (distance > PIECE_LENGTH * n->centimetre) {
        return sweep_in_pieces(n, capsule, move, hit);
    }
    return sweep_piece(n, capsule, move, distance, hit);
}

static void drain_into_overlaps(stream *s, const shape_list *shapes)
{
    s->nearby->kernels->overlap(&s->lanes, shapes);
    for (uint32_t i = 0; i < shapes->round_count; i++) {
        lope_hit hit;
        if (!is_filtered_out(&s->lanes.filter, &shapes->rounds[i].surface) &&
            lope_round_overlap(&s->capsule, &shapes->rounds[i], &hit)) {
            s->lanes.found = true;
            if (s->lanes.overlaps) {
                lope_overlap_list_add(s->lanes.overlaps, &hit);
            }
        }
    }
}

bool lope_nearby_may_overlap(nearby *n, const upright *capsule)
{
    if (!n->collision->gather) {
        return true;
    }
    stream s;
    open_stream(&s, n, capsule, ZERO_VECTOR);
    if (!has_shapes_for(n, &s) || n->is_inside_box) {
        return true;
    }
    drain_into_overlaps(&s, &n->shapes);
    return s.lanes.found;
}

static void shift_overlaps(const overlap_list *list, lope_vec3 shift)
{
    for (uint32_t i = 0; i < list->count; i++) {
        list->hits[i].point = plus(list->hits[i].point, shift);
    }
}

void lope_nearby_overlaps(nearby *n, const upright *capsule, overlap_list *list)
{
    if (!n->collision->gather) {
        lope_host_overlaps(n, capsule, list);
        return;
    }
    stream s;
    open_stream(&s, n, capsule, ZERO_VECTOR);
    s.lanes.overlaps = list;
    lope_nearby_stream(n, &s.capsule, &s.box, list, drain_into_overlaps, &s);
    shift_overlaps(list, scaled(n->shift, -1));
}
