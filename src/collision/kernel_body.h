/* The kernels, written once. kernels.c includes this after lanes.h for each value of WIDTH. No lane's
 * result depends on another lane, which is why every width gives the same bits. */

/* The capsule's move, up to the query's limit, in every lane. */
typedef struct lane_path {
    lanes3 base, move;
    lanes height, limit;
    lanes reach; /* A triangle that the axis would come nearer to than this is in the way. */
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
    const lanes top = bottom + t->normal.z * path->height;
    return (lane_sides){lanes_min(bottom, top), lanes_max(bottom, top), lanes3_dot(t->normal, path->move)};
}

/* How near the axis comes to the planes, at either end of the move. Negative if it crosses them. */
KERNEL lanes gap_to_planes(const lane_path *path, const lane_sides *sides)
{
    const lanes change = sides->change * path->limit;
    const lanes in_front = sides->least + lanes_min(change, lanes_of(0));
    const lanes behind = -sides->most - lanes_max(change, lanes_of(0));
    return lanes_max(in_front, behind);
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

KERNEL lanes square_gap_to_box(const lane_triangles *t, lanes3 low, lanes3 high)
{
    const lanes3 gap = {gap_on_axis(t->a.x, t->b.x, t->c.x, low.x, high.x),
                        gap_on_axis(t->a.y, t->b.y, t->c.y, low.y, high.y),
                        gap_on_axis(t->a.z, t->b.z, t->c.z, low.z, high.z)};
    return lanes3_dot(gap, gap);
}

/* Whether the triangles' boxes touch the rounded box that the capsule passes through. */
KERNEL lane_mask boxes_come_near(const lane_path *path, const lane_triangles *t)
{
    const lanes3 from = path->base;
    const lanes3 to = lanes3_advanced(from, path->move, path->limit);
    const lanes3 low = {lanes_min(from.x, to.x), lanes_min(from.y, to.y), lanes_min(from.z, to.z)};
    const lanes3 high = {lanes_max(from.x, to.x), lanes_max(from.y, to.y),
                         lanes_max(from.z, to.z) + path->height};
    return square_gap_to_box(t, low, high) < path->reach * path->reach;
}

/* Whether the axis comes within the root of `square` of the inner side of an edge, as seen along the normal.
 */
KERNEL lane_mask comes_inside_edge(const lane_path *path, lanes3 from, lanes3 to, lanes3 normal, lanes square)
{
    const lanes3 inward = lanes3_cross(normal, lanes3_minus(to, from));
    const lanes along_axis = inward.z * path->height;
    const lanes along_move = lanes3_dot(inward, path->move) * path->limit;
    const lanes most = lanes3_dot(inward, lanes3_minus(path->base, from)) +
                       lanes_max(along_axis, lanes_of(0)) + lanes_max(along_move, lanes_of(0));
    const lanes outside = lanes_min(most, lanes_of(0));
    return outside * outside <= square * lanes3_dot(inward, inward);
}

/* A capsule that rests on one plane nearly touches those of all its neighbours, so the gap to the plane and
 * the gap to an edge count together. */
KERNEL lane_mask comes_inside_edges(const lane_path *path, const lane_triangles *t, lanes plane_gap)
{
    const lanes gap = lanes_max(plane_gap, lanes_of(0));
    const lanes rest = (path->reach - gap) * (path->reach + gap);
    return comes_inside_edge(path, t->a, t->b, t->normal, rest) &
           comes_inside_edge(path, t->b, t->c, t->normal, rest) &
           comes_inside_edge(path, t->c, t->a, t->normal, rest);
}

/* The lanes that neither their planes nor their boxes rule out. */
KERNEL lane_mask comes_near(const lane_path *path, const lane_triangles *t, const lane_sides *sides)
{
    const lane_mask near_lanes = gap_to_planes(path, sides) < path->reach;
    return bits_of(near_lanes) == 0 ? near_lanes : near_lanes & boxes_come_near(path, t);
}

/* A point on an edge is not over the face. The edge answers for it. */
KERNEL lane_mask is_over_face(const lane_triangles *t, lanes3 point)
{
    const lanes3 a = lanes3_minus(t->a, point);
    const lanes3 b = lanes3_minus(t->b, point);
    const lanes3 c = lanes3_minus(t->c, point);
    const lanes3 past_a = lanes3_cross(t->normal, a);
    const lane_mask inside_ab = lanes3_dot(past_a, b) > lanes_of(0);
    const lane_mask inside_ca = lanes3_dot(past_a, c) < lanes_of(0);
    return inside_ab & inside_ca & (lanes3_dot(lanes3_cross(t->normal, b), c) > lanes_of(0));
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
    lanes3_store(contacts->point, 0, lanes3_minus(base, gap->way));
    lanes3_store(contacts->normal, 0,
                 lanes3_scaled(gap->way, lanes_of(1) / (distance + lanes_of(TINY_SQUARE))));
}

KERNEL void hit_faces(lane_query *query, const shape_list *shapes, uint32_t first, const lane_path *path,
                      const lane_triangles *t, const lane_sides *sides, lane_mask near_lanes)
{
    const lanes sign = lanes_where(sides->least > lanes_of(0), lanes_of(1), lanes_of(-1));
    const lanes distance = lanes_max(sides->least, -sides->most);
    const lanes approach = -sign * sides->change;
    const lane_mask closes =
        near_lanes & (distance > lanes_of(0)) & (approach > lanes_of(least_approach_of(query)));
    if (bits_of(closes) == 0) {
        return;
    }
    const lanes free_way = distance - lanes_of(query->radius);
    const lanes fraction = lanes_max(free_way, lanes_of(0)) / approach;
    lanes3 centre = lanes3_advanced(path->base, path->move, fraction);
    centre.z += lanes_where(t->normal.z * sign > lanes_of(UPRIGHT_NORMAL_Z), lanes_of(0), path->height);
    const uint32_t hits = bits_of(closes & is_over_face(t, centre));
    if (hits != 0) {
        const lanes3 normal = lanes3_scaled(t->normal, sign);
        lane_contacts contacts;
        lanes_store(contacts.fraction, fraction);
        lanes_store(contacts.start_distance, distance);
        lanes3_store(contacts.normal, 0, normal);
        lanes3_store(contacts.point, 0, lanes3_advanced(centre, normal, approach * fraction - distance));
        offer_hits(query, shapes, first, hits, &contacts);
    }
}

/* Conservative advancement. The distance is convex along the move, so its tangent never overshoots, and
 * a tangent that stays clear proves a miss. */
KERNEL_APART void hit_edges(lane_query *query, const shape_list *shapes, uint32_t first, lane_mask advancing)
{
    const lane_path path = path_of(query, reach_of(query));
    const lane_triangles t = triangles_at(shapes, first);
    const lanes safe_distance = lanes_of(query->radius - (float)SAFE_DEPTH * query->centimetre);
    lane_contacts contacts;
    lanes fraction = lanes_of(0);
    for (int advance = 0; bits_of(advancing) != 0; advance++) {
        const lanes3 base = lanes3_advanced(path.base, path.move, fraction);
        const lane_gap gap = gap_to_triangles(base, path.height, &t);
        const lanes distance = lanes_root(gap.square);
        if (advance == 0) {
            lanes_store(contacts.start_distance, distance);
            query->passed_inside |= bits_of(advancing & (distance < safe_distance)) != 0;
        }
        const lanes approach = -lanes3_dot(gap.way, path.move) / (distance + lanes_of(TINY_SQUARE));
        const lanes room = distance - path.reach;
        advancing &=
            (approach > lanes_of(least_approach_of(query))) & (approach * (path.limit - fraction) > room);
        const lanes arrival = lanes_of(advance < MAX_ADVANCES ? (float)ARRIVAL * query->centimetre : FLT_MAX);
        const uint32_t hits = bits_of(advancing & (room <= arrival));
        if (hits != 0) {
            const lanes sunk = lanes_of(query->radius) - distance;
            const lanes most =
                lanes_of((float)MAX_BACK_OFF * query->centimetre / (query->span + TINY_SQUARE));
            const lanes backed_off = fraction - lanes_clamped(sunk / approach, most);
            lanes_store(contacts.fraction, lanes_max(backed_off, lanes_of(0)));
            store_contacts(&contacts, base, &gap, distance);
            offer_hits(query, shapes, first, hits, &contacts);
        }
        advancing &= room > arrival;
        fraction = lanes_where(advancing, fraction + room / approach, fraction);
    }
}

/* Lanes that came near on the whole move. */
typedef struct near_group {
    lane_sides sides;
    lane_mask near_lanes;
    uint32_t first;
} near_group;

KERNEL void sweep_edges(lane_query *query, const shape_list *shapes, const near_group *group)
{
    const lane_path path = path_of(query, reach_of(query));
    const lanes plane_gap = gap_to_planes(&path, &group->sides);
    lane_mask near_lanes = group->near_lanes & (plane_gap < path.reach);
    if (bits_of(near_lanes) == 0) {
        return;
    }
    const lane_triangles t = triangles_at(shapes, group->first);
    if (query->limit < 1 && bits_of(near_lanes &= boxes_come_near(&path, &t)) == 0) {
        return;
    }
    near_lanes &= comes_inside_edges(&path, &t, plane_gap);
    if (bits_of(near_lanes) != 0) {
        hit_edges(query, shapes, group->first, near_lanes);
    }
}

KERNEL_APART void sweep_triangles(lane_query *query, const shape_list *shapes, sweep_pass passes)
{
    lane_path whole = path_of(query, reach_of(query));
    whole.limit = lanes_of(1);
    near_group groups[MAX_BATCHES * BATCH_SIZE / WIDTH];
    uint32_t count = 0;
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        const lane_triangles t = triangles_at(shapes, first);
        const lane_sides sides = sides_of(&whole, &t);
        const lane_mask near_lanes = comes_near(&whole, &t, &sides);
        if (bits_of(near_lanes) != 0) {
            groups[count++] = (near_group){sides, near_lanes, first};
            if (passes & SWEEP_FACES) {
                hit_faces(query, shapes, first, &whole, &t, &sides, near_lanes);
            }
        }
    }
    if (passes == SWEEP_BOTH) {
        limit_to_hit(query);
    }
    for (uint32_t i = 0; i < count && (passes & SWEEP_EDGES) && query->limit > 0; i++) {
        sweep_edges(query, shapes, &groups[i]);
    }
}

KERNEL_APART void overlap_triangles(lane_query *query, const shape_list *shapes)
{
    const lane_path path = path_of(query, query->radius);
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        const lane_triangles t = triangles_at(shapes, first);
        const lane_sides sides = sides_of(&path, &t);
        lane_mask near_lanes = comes_near(&path, &t, &sides);
        if (bits_of(near_lanes) == 0 ||
            bits_of(near_lanes &= comes_inside_edges(&path, &t, gap_to_planes(&path, &sides))) == 0) {
            continue;
        }
        const lane_gap gap = gap_to_triangles(path.base, path.height, &t);
        const uint32_t hits = bits_of(near_lanes & (gap.square < path.reach * path.reach));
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

KERNEL lanes3 placed_corners(const lane_placement *p, lanes3 corners)
{
    const lanes3 parts = lanes3_minus(corners, lanes3_of(p->centre));
    const lanes3 along_x = lanes3_advanced(lanes3_of(p->offset), lanes3_of(p->axes[0]), parts.x);
    return lanes3_advanced(lanes3_advanced(along_x, lanes3_of(p->axes[1]), parts.y), lanes3_of(p->axes[2]),
                           parts.z);
}

KERNEL void store_new_lanes(float parts[3][BATCH_SIZE], uint32_t lane, lane_mask is_new, lanes3 v)
{
    lanes3_store(parts, lane,
                 lanes3_where(is_new, v,
                              (lanes3){lanes_at(&parts[0][lane]), lanes_at(&parts[1][lane]),
                                       lanes_at(&parts[2][lane])}));
}

/* Every test here fails for NaN. */
KERNEL_APART placed_lanes place_triangles(const lane_placement *p, const triangle_batch *raw,
                                          uint32_t first_lane, triangle_batch *batch)
{
    static const float numbers[BATCH_SIZE] = {0, 1, 2, 3, 4, 5, 6, 7};
    placed_lanes placed = {0, 0};
    for (uint32_t lane = 0; lane < BATCH_SIZE; lane += WIDTH) {
        lane_triangles t;
        t.a = placed_corners(p, lanes3_at(raw->corners[0], lane));
        t.b = placed_corners(p, lanes3_at(raw->corners[1], lane));
        t.c = placed_corners(p, lanes3_at(raw->corners[2], lane));
        const lanes3 ab = lanes3_minus(t.b, t.a);
        const lanes3 ac = lanes3_minus(t.c, t.a);
        const lanes3 area = lanes3_cross(ab, ac);
        const lanes square = lanes3_dot(area, area);
        const lanes ab_square = lanes3_dot(ab, ab);
        const lanes ac_square = lanes3_dot(ac, ac);
        const lane_mask is_fine =
            (square > lanes_of(TINY_SQUARE)) &
            (square * lanes_of(p->fineness) > ab_square * ac_square * (ab_square + ac_square));
        const lane_mask is_new = lanes_at(&numbers[lane]) >= lanes_of(numbers[first_lane]);
        const lane_mask is_kept =
            is_new & is_fine & (square_gap_to_box(&t, lanes3_of(p->low), lanes3_of(p->high)) <= lanes_of(0));
        store_new_lanes(batch->corners[0], lane, is_kept, t.a);
        store_new_lanes(batch->corners[1], lane, is_kept, t.b);
        store_new_lanes(batch->corners[2], lane, is_kept, t.c);
        store_new_lanes(batch->normal, lane, is_kept, lanes3_scaled(area, lanes_of(1) / lanes_root(square)));
        placed.kept |= bits_of(is_kept) << lane;
        placed.awkward |= (bits_of(is_new) & ~bits_of(is_fine)) << lane;
    }
    return placed;
}

static const kernel_set kernels_of_width = {WIDTH_NAME, place_triangles, sweep_triangles, overlap_triangles};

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
