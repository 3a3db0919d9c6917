/* The kernels, written once. kernels.c includes this after lanes.h for each value of WIDTH. No lane's
 * result depends on another lane, which is why every width gives the same bits. */

/* The capsule's move, up to the query's limit, in every lane. */
typedef struct lane_path {
    lanes3 base, move;
    lanes3 low, high; /* The box that its axis passes through. */
    lanes height, limit, blocking_distance;
} lane_path;

typedef struct lane_triangles {
    lanes3 a, b, c, normal;
} lane_triangles;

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

KERNEL lane_path path_of(const lane_query *query)
{
    lane_path path = {.base = lanes3_of(query->base),
                      .move = lanes3_of(query->move),
                      .height = lanes_of(query->height),
                      .limit = lanes_of(query->limit),
                      .blocking_distance = lanes_of(query->blocking_distance)};
    const lanes3 from = path.base;
    const lanes3 to = lanes3_advanced(from, path.move, path.limit);
    path.low = (lanes3){lanes_min(from.x, to.x), lanes_min(from.y, to.y), lanes_min(from.z, to.z)};
    path.high =
        (lanes3){lanes_max(from.x, to.x), lanes_max(from.y, to.y), lanes_max(from.z, to.z) + path.height};
    return path;
}

KERNEL lane_triangles triangles_at(const shape_list *shapes, uint32_t first)
{
    const triangle_batch *batch = &shapes->batches[first / BATCH_SIZE];
    const uint32_t lane = first % BATCH_SIZE;
    return (lane_triangles){lanes3_at(batch->corners[0], lane), lanes3_at(batch->corners[1], lane),
                            lanes3_at(batch->corners[2], lane), lanes3_at(batch->normal, lane)};
}

KERNEL lane_sides sides_of(const lane_path *path, const lane_triangles *t)
{
    const lanes bottom = lanes3_dot(t->normal, lanes3_minus(path->base, t->a));
    const lanes top = bottom + t->normal.z * path->height;
    return (lane_sides){lanes_min(bottom, top), lanes_max(bottom, top), lanes3_dot(t->normal, path->move)};
}

KERNEL lanes gap_on_axis(lanes a, lanes b, lanes c, lanes low, lanes high)
{
    const lanes least = lanes_min(a, b);
    const lanes most = lanes_max(a, b);
    const lanes above = lanes_min(least, c) - high;
    const lanes below = low - lanes_max(most, c);
    const lanes gap = lanes_max(above, below);
    return lanes_max(gap, lanes_of(0));
}

/* Rules out triangles by their planes, at both ends of the move, and by a rounded box. */
KERNEL lane_mask comes_near(const lane_path *path, const lane_triangles *t, const lane_sides *sides)
{
    const lanes change = sides->change * path->limit;
    const lanes least = sides->least + lanes_min(change, lanes_of(0));
    const lanes most = sides->most + lanes_max(change, lanes_of(0));
    const lanes3 gap = {gap_on_axis(t->a.x, t->b.x, t->c.x, path->low.x, path->high.x),
                        gap_on_axis(t->a.y, t->b.y, t->c.y, path->low.y, path->high.y),
                        gap_on_axis(t->a.z, t->b.z, t->c.z, path->low.z, path->high.z)};
    const lanes reach = path->blocking_distance;
    return (least < reach) & (most > -reach) & (lanes3_dot(gap, gap) < reach * reach);
}

KERNEL lane_mask is_left_of(lanes3 point, lanes3 from, lanes3 to, lanes3 normal)
{
    return lanes3_dot(lanes3_cross(normal, lanes3_minus(to, from)), lanes3_minus(point, from)) > lanes_of(0);
}

/* A point on an edge is not over the face. The edge answers for it. */
KERNEL lane_mask is_over_face(const lane_triangles *t, lanes3 point)
{
    return is_left_of(point, t->a, t->b, t->normal) & is_left_of(point, t->b, t->c, t->normal) &
           is_left_of(point, t->c, t->a, t->normal);
}

/* Finds the nearest points as seen from above, where the axis is a point, then holds each to its segment
 * in turn. */
KERNEL lane_gap gap_to_edge(lanes3 base, lanes height, lanes3 from, lanes3 to)
{
    const lanes3 edge = lanes3_minus(to, from);
    lanes3 way = lanes3_minus(base, from);
    const lanes level_square = edge.x * edge.x + edge.y * edge.y + lanes_of(TINY_SQUARE);
    const lanes level_dot = way.x * edge.x + way.y * edge.y;
    const lanes first = lanes_clamped(level_dot / level_square, lanes_of(1));
    const lanes rise = lanes_clamped(edge.z * first - way.z, height);
    const lanes share = (level_dot + (way.z + rise) * edge.z) / (level_square + edge.z * edge.z);
    way = lanes3_advanced(way, edge, -lanes_clamped(share, lanes_of(1)));
    const lanes along_axis = lanes_clamped(-way.z, height);
    way.z += along_axis;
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
    lane_gap gap = gap_where(ab.square < bc.square, ab, bc);
    gap = gap_where(gap.square < ca.square, gap, ca);

    /* If the face is nearer than the edges, then it is so to the point of the axis nearest its plane. */
    const lanes bottom = lanes3_dot(t->normal, lanes3_minus(base, t->a));
    const lanes top = bottom + t->normal.z * height;
    const lanes crossing = -bottom * t->normal.z / (t->normal.z * t->normal.z + lanes_of(TINY_SQUARE));
    const lanes along_axis = lanes_clamped(crossing, height);
    const lanes side =
        lanes_where(bottom * top > lanes_of(0), bottom + t->normal.z * along_axis, lanes_of(0));
    const lane_gap face = {lanes3_scaled(t->normal, side), side * side, along_axis};
    return gap_where(is_over_face(t, (lanes3){base.x, base.y, base.z + along_axis}), face, gap);
}

KERNEL void store_contacts(lane_contacts *contacts, lanes3 base, const lane_gap *gap, lanes distance)
{
    base.z += gap->along_axis;
    lanes3_store(contacts->point, lanes3_minus(base, gap->way));
    lanes3_store(contacts->normal, lanes3_scaled(gap->way, lanes_of(1) / (distance + lanes_of(TINY_SQUARE))));
}

KERNEL void hit_faces(lane_query *query, const shape_list *shapes, uint32_t first, const lane_path *path,
                      const lane_triangles *t, const lane_sides *sides, lane_mask near)
{
    const lanes sign = lanes_where(sides->least > lanes_of(0), lanes_of(1), lanes_of(-1));
    const lanes distance = lanes_max(sides->least, -sides->most);
    const lanes approach = -sign * sides->change;
    const lane_mask closes = near & (distance > lanes_of(0)) & (approach > lanes_of(query->least_approach));
    if (bits_of(closes) == 0) {
        return;
    }
    const lanes3 normal = lanes3_scaled(t->normal, sign);
    const lanes free_way = distance - lanes_of(query->radius);
    const lanes fraction = lanes_max(free_way, lanes_of(0)) / approach;
    lanes3 centre = lanes3_advanced(path->base, path->move, fraction);
    centre.z += lanes_where(normal.z > lanes_of(UPRIGHT_NORMAL_Z), lanes_of(0), path->height);
    const uint32_t hits = bits_of(closes & is_over_face(t, centre));
    if (hits != 0) {
        lane_contacts contacts;
        lanes_store(contacts.fraction, fraction);
        lanes_store(contacts.start_distance, distance);
        lanes3_store(contacts.normal, normal);
        lanes3_store(contacts.point, lanes3_advanced(centre, normal, approach * fraction - distance));
        offer_hits(query, shapes, first, hits, &contacts);
    }
}

KERNEL_ENTRY batch_set sweep_faces(lane_query *query, const shape_list *shapes)
{
    const lane_path path = path_of(query);
    batch_set near_batches = 0;
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        const lane_triangles t = triangles_at(shapes, first);
        const lane_sides sides = sides_of(&path, &t);
        const lane_mask near = comes_near(&path, &t, &sides);
        if (bits_of(near) != 0) {
            near_batches |= 1U << (first / BATCH_SIZE);
            hit_faces(query, shapes, first, &path, &t, &sides, near);
        }
    }
    return near_batches;
}

/* Conservative advancement. The distance is convex along the move, so its tangent never overshoots, and
 * a tangent that stays clear proves a miss. */
KERNEL void hit_edges(lane_query *query, const shape_list *shapes, uint32_t first, const lane_path *path,
                      const lane_triangles *t, lane_mask advancing)
{
    lane_contacts contacts;
    lanes fraction = lanes_of(0);
    for (int advance = 0; bits_of(advancing) != 0; advance++) {
        const lanes3 base = lanes3_advanced(path->base, path->move, fraction);
        const lane_gap gap = gap_to_triangles(base, path->height, t);
        const lanes distance = lanes_root(gap.square);
        const lanes approach = -lanes3_dot(gap.way, path->move) / (distance + lanes_of(TINY_SQUARE));
        const lanes room = distance - path->blocking_distance;
        advancing &=
            (approach > lanes_of(query->least_approach)) & (approach * (path->limit - fraction) > room);
        if (advance == 0) {
            lanes_store(contacts.start_distance, distance);
        }
        const lanes arrival = lanes_of(advance < MAX_ADVANCES ? query->arrival : FLT_MAX);
        const uint32_t hits = bits_of(advancing & (room <= arrival));
        if (hits != 0) {
            const lanes sunk = lanes_of(query->radius) - distance;
            const lanes backed_off = fraction - lanes_clamped(sunk / approach, lanes_of(query->max_back_off));
            lanes_store(contacts.fraction, lanes_max(backed_off, lanes_of(0)));
            store_contacts(&contacts, base, &gap, distance);
            offer_hits(query, shapes, first, hits, &contacts);
        }
        advancing &= room > arrival;
        fraction = lanes_where(advancing, fraction + room / approach, fraction);
    }
}

KERNEL_ENTRY void sweep_edges(lane_query *query, const shape_list *shapes, batch_set batches)
{
    const lane_path path = path_of(query);
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        if (batches >> (first / BATCH_SIZE) & 1) {
            const lane_triangles t = triangles_at(shapes, first);
            const lane_sides sides = sides_of(&path, &t);
            hit_edges(query, shapes, first, &path, &t, comes_near(&path, &t, &sides));
        }
    }
}

KERNEL_ENTRY void overlap_triangles(lane_query *query, const shape_list *shapes)
{
    const lane_path path = path_of(query);
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        const lane_triangles t = triangles_at(shapes, first);
        const lane_sides sides = sides_of(&path, &t);
        const lane_mask near = comes_near(&path, &t, &sides);
        if (bits_of(near) == 0) {
            continue;
        }
        const lane_gap gap = gap_to_triangles(path.base, path.height, &t);
        const uint32_t hits = bits_of(near & (gap.square < path.blocking_distance * path.blocking_distance));
        query->found |= hits != 0;
        if (hits != 0 && query->overlaps) {
            lane_contacts contacts;
            const lanes distance = lanes_root(gap.square);
            lanes_store(contacts.start_distance, distance);
            store_contacts(&contacts, path.base, &gap, distance);
            offer_overlaps(query, shapes, first, hits, &contacts);
        }
    }
}

static const kernel_set kernels_of_width = {WIDTH_NAME, sweep_faces, sweep_edges, overlap_triangles};

#undef lanes_of
#undef lanes_at
#undef lanes_root
#undef lanes_where
#undef lanes_min
#undef lanes_max
#undef lanes_store
#undef bits_of
#undef WIDTH
#undef WIDTH_NAME
#undef WIDTH_TARGET
