/* Runs a query on gathered shapes, or hands it to a host that answers for itself. */
#include "collision/coverage.h"
#include "collision/host_queries.h"
#include "collision/rounds.h"
#include "collision/tolerances.h"

/* Aims the lanes too, and returns whether their shapes are at hand. */
static bool open_stream(stream *s, nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    if (!is_within(plus(capsule->base, n->shift), GRID_REACH * n->centimetre)) {
        lope_nearby_take_origin(n, capsule->base);
    }
    s->nearby = n;
    s->capsule = (upright){plus(capsule->base, n->shift), capsule->height, capsule->radius};
    s->move = move;
    s->box = box_swept(upright_box(&s->capsule), move);
    return aim_lanes(n, capsule, move, hit);
}

static void sweep_rounds(stream *s, const shape_list *shapes)
{
    lane_query *lanes = &s->nearby->lanes;
    for (uint32_t i = 0; i < shapes->round_count; i++) {
        lope_hit hit;
        if (!is_filtered_out(&lanes->filter, &shapes->rounds[i].surface) &&
            lope_round_sweep(&s->capsule, s->move, &shapes->rounds[i], s->nearby->centimetre, &hit) &&
            (!lanes->found || lope_hit_precedes(&hit, lanes->hit))) {
            *lanes->hit = hit;
            lanes->found = true;
        }
    }
}

static void drain_into_faces(stream *s, const shape_list *shapes)
{
    s->nearby->kernels->sweep(&s->nearby->lanes, shapes, SWEEP_FACES);
}

static void drain_into_edges(stream *s, const shape_list *shapes)
{
    s->nearby->kernels->sweep(&s->nearby->lanes, shapes, SWEEP_EDGES);
    sweep_rounds(s, shapes);
}

static bool sweep_piece(nearby *n, const upright *capsule, lope_vec3 move, lope_hit *hit)
{
    stream s;
    if (open_stream(&s, n, capsule, move, hit) || lope_nearby_gather(n, &s.capsule, &s.box)) {
        if (n->has_passing) {
            drain_into_faces(&s, &n->passing);
        }
        n->kernels->sweep(&n->lanes, &n->shapes, SWEEP_BOTH);
        if (n->has_passing) {
            n->kernels->sweep(&n->lanes, &n->passing, SWEEP_EDGES);
        }
        sweep_rounds(&s, n->has_passing ? &n->passing : &n->shapes);
    } else {
        lope_nearby_stream(n, &s.capsule, &s.box, NULL, drain_into_faces, &s);
        limit_to_hit(&n->lanes);
        lope_nearby_stream(n, &s.capsule, &s.box, NULL, drain_into_edges, &s);
    }
    return take_lane_hit(n, hit);
}

bool lope_nearby_sweep(nearby *n, const upright *capsule, const lope_vec3 *move, lope_hit *hit)
{
    if (!n->collision->gather) {
        return lope_host_sweep(n, capsule, *move, hit);
    }
    if (is_one_piece(n)) {
        return sweep_piece(n, capsule, *move, hit);
    }
    const int count = (int)lesser(length(*move) / (PIECE_LENGTH * n->centimetre) + 1, MAX_PIECES);
    const lope_vec3 piece = scaled(*move, 1.0 / count);
    n->is_clear = false;
    for (int i = 0; i < count; i++) {
        const upright start = {advanced(capsule->base, piece, i), capsule->height, capsule->radius};
        if (sweep_piece(n, &start, piece, hit)) {
            hit->fraction = (i + hit->fraction) / count;
            return true;
        }
    }
    return false;
}

static void drain_into_overlaps(stream *s, const shape_list *shapes)
{
    lane_query *lanes = &s->nearby->lanes;
    s->nearby->kernels->overlap(lanes, shapes);
    for (uint32_t i = 0; i < shapes->round_count; i++) {
        lope_hit hit;
        if (!is_filtered_out(&lanes->filter, &shapes->rounds[i].surface) &&
            lope_round_overlap(&s->capsule, &shapes->rounds[i], &hit)) {
            lanes->found = true;
            if (lanes->overlaps) {
                lope_overlap_list_add(lanes->overlaps, &hit);
            }
        }
    }
}

bool lope_nearby_may_overlap(nearby *n, const upright *capsule)
{
    stream s;
    n->is_clear = false;
    if (!n->collision->gather ||
        !(open_stream(&s, n, capsule, ZERO_VECTOR, NULL) || lope_nearby_gather(n, &s.capsule, &s.box)) ||
        n->is_inside_solid) {
        return true;
    }
    n->lanes.overlaps = NULL;
    drain_into_overlaps(&s, &n->shapes);
    if (n->has_passing) {
        drain_into_overlaps(&s, &n->passing);
    }
    n->is_clear = !n->lanes.found;
    n->lanes.passed_inside = false;
    return n->lanes.found;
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
    open_stream(&s, n, capsule, ZERO_VECTOR, NULL);
    n->lanes.overlaps = list;
    lope_nearby_stream(n, &s.capsule, &s.box, list, drain_into_overlaps, &s);
    shift_overlaps(list, scaled(n->shift, -1));
}

void lope_nearby_own_overlaps(nearby *n, const upright *capsule, overlap_list *list)
{
    stream s;
    if (!n->collision->gather || !open_stream(&s, n, capsule, ZERO_VECTOR, NULL) || n->is_inside_solid) {
        lope_nearby_overlaps(n, capsule, list);
        return;
    }
    n->lanes.overlaps = list;
    drain_into_overlaps(&s, &n->shapes);
    if (n->has_passing) {
        drain_into_overlaps(&s, &n->passing);
    }
    shift_overlaps(list, scaled(n->shift, -1));
}
