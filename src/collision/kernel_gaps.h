/* How far a capsule is from the triangles in its lanes, roughly for culling and then exactly. */

/* The capsule's move, up to the query's limit, in every lane. */
typedef struct lane_path {
    lanes3 base, move;
    lanes height, limit;
    lanes reach; /* A triangle that the axis would come nearer to than this is in the way. */
} lane_path;

typedef struct lane_triangles {
    lanes3 a, b, c, normal;
} lane_triangles;

typedef struct lane_box {
    lanes3 low, high;
} lane_box;

/* How the axis lies to the triangles' planes, along their normals. */
typedef struct lane_sides {
    lanes least, most; /* Its nearest and farthest end, at the start. */
    lanes change;      /* Over the whole move. */
} lane_sides;

/* The shortest way from each triangle to the axis. */
typedef struct lane_gap {
    lanes3 way;
    lanes square;
    lanes along_axis; /* Where it arrives. */
} lane_gap;

KERNEL lane_path path_of(const lane_query *query, float reach)
{
    return (lane_path){lanes3_of(query->base), lanes3_of(query->move), lanes_of(query->height),
                       lanes_of(query->limit), lanes_of(reach)};
}

KERNEL lane_triangles triangles_in(const triangle_batch *batch, uint32_t lane)
{
    return (lane_triangles){lanes3_at(batch->corners[0], lane), lanes3_at(batch->corners[1], lane),
                            lanes3_at(batch->corners[2], lane), lanes3_at(batch->normal, lane)};
}

KERNEL lane_triangles triangles_at(const shape_list *shapes, uint32_t first)
{
    return triangles_in(&shapes->batches[first / BATCH_SIZE], first % BATCH_SIZE);
}

KERNEL lane_sides sides_of(const lane_path *path, const lane_triangles *t)
{
    const lanes bottom = lanes3_dot(t->normal, lanes3_minus(path->base, t->a));
    const lanes top = add(bottom, mul(t->normal.z, path->height));
    return (lane_sides){lanes_min(bottom, top), lanes_max(bottom, top), lanes3_dot(t->normal, path->move)};
}

/* How near the axis comes to the planes, at either end of the move. Negative if it crosses them. */
KERNEL lanes gap_to_planes(const lane_path *path, const lane_sides *sides)
{
    const lanes change = mul(sides->change, path->limit);
    const lanes in_front = add(sides->least, lanes_min(change, lanes_of(0)));
    const lanes behind = sub(negated(sides->most), lanes_max(change, lanes_of(0)));
    return lanes_max(in_front, behind);
}

KERNEL lanes gap_on_axis(lanes least, lanes most, lanes low, lanes high)
{
    const lanes above = sub(least, high);
    const lanes below = sub(low, most);
    const lanes gap = lanes_max(above, below);
    return lanes_max(gap, lanes_of(0));
}

KERNEL lanes square_gap_to_box(lane_box a, lane_box b)
{
    const lanes3 gap = {gap_on_axis(a.low.x, a.high.x, b.low.x, b.high.x),
                        gap_on_axis(a.low.y, a.high.y, b.low.y, b.high.y),
                        gap_on_axis(a.low.z, a.high.z, b.low.z, b.high.z)};
    return lanes3_dot(gap, gap);
}

/* Around all that the axis passes through. */
KERNEL lane_box box_of_path(const lane_path *path)
{
    const lanes3 to = lanes3_advanced(path->base, path->move, path->limit);
    lane_box box = {lanes3_least(path->base, to), lanes3_most(path->base, to)};
    box.high.z = add(box.high.z, path->height);
    return box;
}

KERNEL lane_box box_of_triangles(const lane_triangles *t)
{
    return (lane_box){lanes3_least(lanes3_least(t->a, t->b), t->c),
                      lanes3_most(lanes3_most(t->a, t->b), t->c)};
}

KERNEL lane_mask boxes_come_near(lane_box swept, lanes reach, const box_batch *boxes, uint32_t lane)
{
    return below(
        square_gap_to_box((lane_box){lanes3_at(boxes->low, lane), lanes3_at(boxes->high, lane)}, swept),
        mul(reach, reach));
}

KERNEL lanes gap_of_corners(const triangle_batch *batch, size_t axis, uint32_t lane, lanes low, lanes high)
{
    const lanes a = lanes_at(&batch->corners[0][axis][lane]);
    const lanes b = lanes_at(&batch->corners[1][axis][lane]);
    const lanes c = lanes_at(&batch->corners[2][axis][lane]);
    const lanes least = lanes_min(a, b);
    const lanes most = lanes_max(a, b);
    return gap_on_axis(lanes_min(least, c), lanes_max(most, c), low, high);
}

KERNEL lane_mask triangles_come_near(lane_box swept, lanes reach, const shape_list *shapes, uint32_t first)
{
    const triangle_batch *batch = &shapes->batches[first / BATCH_SIZE];
    const uint32_t lane = first % BATCH_SIZE;
    const lanes3 gap = {gap_of_corners(batch, 0, lane, swept.low.x, swept.high.x),
                        gap_of_corners(batch, 1, lane, swept.low.y, swept.high.y),
                        gap_of_corners(batch, 2, lane, swept.low.z, swept.high.z)};
    return below(lanes3_dot(gap, gap), mul(reach, reach));
}

/* Whether the axis comes within the root of `square` of the inner side of an edge, as seen along the normal.
 */
KERNEL lane_mask comes_inside_edge(const lane_path *path, lanes3 from, lanes3 to, lanes3 normal, lanes square)
{
    const lanes3 inward = lanes3_cross(normal, lanes3_minus(to, from));
    const lanes along_axis = mul(inward.z, path->height);
    const lanes along_move = mul(lanes3_dot(inward, path->move), path->limit);
    const lanes most =
        add(add(lanes3_dot(inward, lanes3_minus(path->base, from)), lanes_max(along_axis, lanes_of(0))),
            lanes_max(along_move, lanes_of(0)));
    const lanes outside = lanes_min(most, lanes_of(0));
    return at_most(mul(outside, outside), mul(square, lanes3_dot(inward, inward)));
}

/* A capsule that rests on one plane nearly touches those of all its neighbours, so the gap to the plane and
 * the gap to an edge count together. */
KERNEL lane_mask comes_inside_edges(const lane_path *path, const lane_triangles *t, lanes plane_gap)
{
    const lanes gap = lanes_max(plane_gap, lanes_of(0));
    const lanes rest = mul(sub(path->reach, gap), add(path->reach, gap));
    return both(both(comes_inside_edge(path, t->a, t->b, t->normal, rest),
                     comes_inside_edge(path, t->b, t->c, t->normal, rest)),
                comes_inside_edge(path, t->c, t->a, t->normal, rest));
}

/* A point on an edge is not over the face. The edge answers for it. */
KERNEL lane_mask is_over_face(const lane_triangles *t, lanes3 point)
{
    const lanes3 a = lanes3_minus(t->a, point);
    const lanes3 b = lanes3_minus(t->b, point);
    const lanes3 c = lanes3_minus(t->c, point);
    const lanes3 past_a = lanes3_cross(t->normal, a);
    const lane_mask inside_ab = above(lanes3_dot(past_a, b), lanes_of(0));
    const lane_mask inside_ca = below(lanes3_dot(past_a, c), lanes_of(0));
    return both(both(inside_ab, inside_ca), above(lanes3_dot(lanes3_cross(t->normal, b), c), lanes_of(0)));
}

/* Finds the nearest points as seen from above, where the axis is a point, then holds each to its segment
 * in turn. */
KERNEL lane_gap gap_to_edge(lanes3 base, lanes height, lanes3 from, lanes3 to)
{
    const lanes3 edge = lanes3_minus(to, from);
    lanes3 way = lanes3_minus(base, from);
    const lanes level_square = add(add(mul(edge.x, edge.x), mul(edge.y, edge.y)), lanes_of(TINY_SQUARE));
    const lanes level_dot = add(mul(way.x, edge.x), mul(way.y, edge.y));
    const lanes first = lanes_clamped(over(level_dot, level_square), lanes_of(1));
    const lanes rise = lanes_clamped(sub(mul(edge.z, first), way.z), height);
    const lanes share =
        over(add(level_dot, mul(add(way.z, rise), edge.z)), add(level_square, mul(edge.z, edge.z)));
    way = lanes3_advanced(way, edge, negated(lanes_clamped(share, lanes_of(1))));
    const lanes along_axis = lanes_clamped(negated(way.z), height);
    way.z = add(way.z, along_axis);
    return (lane_gap){way, lanes3_dot(way, way), along_axis};
}

KERNEL lane_gap gap_where(lane_mask mask, lane_gap a, lane_gap b)
{
    return (lane_gap){lanes3_where(mask, a.way, b.way), lanes_where(mask, a.square, b.square),
                      lanes_where(mask, a.along_axis, b.along_axis)};
}

KERNEL lane_gap gap_to_triangles(lanes3 base, lanes height, const lane_triangles *t)
{
    const lane_gap ab = gap_to_edge(base, height, t->a, t->b);
    const lane_gap bc = gap_to_edge(base, height, t->b, t->c);
    const lane_gap ca = gap_to_edge(base, height, t->c, t->a);
    lane_gap gap = gap_where(below(ab.square, bc.square), ab, bc);
    gap = gap_where(below(gap.square, ca.square), gap, ca);

    /* If the face is nearer than the edges, then it is so to the point of the axis nearest its plane. */
    const lanes bottom = lanes3_dot(t->normal, lanes3_minus(base, t->a));
    const lanes top = add(bottom, mul(t->normal.z, height));
    const lanes crossing =
        over(mul(negated(bottom), t->normal.z), add(mul(t->normal.z, t->normal.z), lanes_of(TINY_SQUARE)));
    const lanes along_axis = lanes_clamped(crossing, height);
    const lanes side = lanes_where(above(mul(bottom, top), lanes_of(0)),
                                   add(bottom, mul(t->normal.z, along_axis)), lanes_of(0));
    const lane_gap face = {lanes3_scaled(t->normal, side), mul(side, side), along_axis};
    return gap_where(is_over_face(t, (lanes3){base.x, base.y, add(base.z, along_axis)}), face, gap);
}
