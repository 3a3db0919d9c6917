/* Finds where a capsule meets the triangles that culling has left. */

KERNEL void store_contacts(lane_contacts *contacts, lanes3 base, const lane_gap *gap, lanes distance)
{
    base.z = add(base.z, gap->along_axis);
    lanes3_store(contacts->point, 0, lanes3_minus(base, gap->way));
    lanes3_store(contacts->normal, 0,
                 lanes3_scaled(gap->way, over(lanes_of(1), add(distance, lanes_of(TINY_SQUARE)))));
}

KERNEL void hit_faces(lane_query *query, const shape_list *shapes, uint32_t first, const lane_path *path,
                      const lane_triangles *t, const lane_sides *sides, lane_mask near_lanes)
{
    const lanes sign = lanes_where(above(sides->least, lanes_of(0)), lanes_of(1), lanes_of(-1));
    const lanes distance = lanes_max(sides->least, negated(sides->most));
    const lanes approach = mul(negated(sign), sides->change);
    const lane_mask closes = both(both(near_lanes, above(distance, lanes_of(0))),
                                  above(approach, lanes_of(least_approach_of(query))));
    if (bits_of(closes) == 0) {
        return;
    }
    const lanes free_way = sub(distance, lanes_of(query->radius));
    const lanes fraction = over(lanes_max(free_way, lanes_of(0)), approach);
    lanes3 centre = lanes3_advanced(path->base, path->move, fraction);
    centre.z = add(centre.z, lanes_where(above(mul(t->normal.z, sign), lanes_of(UPRIGHT_NORMAL_Z)),
                                         lanes_of(0), path->height));
    const uint32_t hits = bits_of(both(closes, is_over_face(t, centre)));
    if (hits != 0) {
        const lanes3 normal = lanes3_scaled(t->normal, sign);
        lane_contacts contacts;
        lanes_store(contacts.fraction, fraction);
        lanes_store(contacts.start_distance, distance);
        lanes3_store(contacts.normal, 0, normal);
        lanes3_store(contacts.point, 0,
                     lanes3_advanced(centre, normal, sub(mul(approach, fraction), distance)));
        offer_hits(query, shapes, first, hits, &contacts);
    }
}

/* Offers contacts that are `distance` away at `fraction`, taken back to where they first touched. */
KERNEL void offer_edge_hits(lane_query *query, const shape_list *shapes, uint32_t first, uint32_t hits,
                            lanes fraction, lanes approach, lanes distance, lane_contacts *contacts)
{
    const lanes sunk = sub(lanes_of(query->radius), distance);
    const lanes most = lanes_of((float)MAX_BACK_OFF * query->centimetre / (query->span + TINY_SQUARE));
    const lanes backed_off = sub(fraction, lanes_clamped(over(sunk, approach), most));
    lanes_store(contacts->fraction, lanes_max(backed_off, lanes_of(0)));
    offer_hits(query, shapes, first, hits, contacts);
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
            query->passed_inside |= bits_of(both(advancing, below(distance, safe_distance))) != 0;
        }
        const lanes approach =
            over(negated(lanes3_dot(gap.way, path.move)), add(distance, lanes_of(TINY_SQUARE)));
        const lanes room = sub(distance, path.reach);
        advancing = both(advancing, both(above(approach, lanes_of(least_approach_of(query))),
                                         above(mul(approach, sub(path.limit, fraction)), room)));
        const lanes arrival = lanes_of(advance < MAX_ADVANCES ? (float)ARRIVAL * query->centimetre : FLT_MAX);
        const uint32_t hits = bits_of(both(advancing, at_most(room, arrival)));
        if (hits != 0) {
            store_contacts(&contacts, base, &gap, distance);
            offer_edge_hits(query, shapes, first, hits, fraction, approach, distance, &contacts);
        }
        advancing = both(advancing, above(room, arrival));
        fraction = lanes_where(advancing, add(fraction, over(room, approach)), fraction);
    }
}

/* How far a sphere falls until it touches an edge, and the way from there to its centre. */
typedef struct lane_drop {
    lanes depth; /* Negative if this form cannot tell. */
    lanes3 way;
} lane_drop;

/* The edge's upright plane cuts a circle from the sphere, which lands where its slope is the edge's. */
KERNEL lane_drop drop_to_edge(const lane_path *path, lanes3 from, lanes3 to)
{
    const lanes square = mul(path->reach, path->reach);
    const lanes3 edge = lanes3_minus(to, from);
    lanes3 way = lanes3_minus(path->base, from);
    const lanes level_square = add(add(mul(edge.x, edge.x), mul(edge.y, edge.y)), lanes_of(TINY_SQUARE));
    const lanes across = sub(mul(way.x, edge.y), mul(way.y, edge.x));
    const lanes circle = lanes_max(sub(mul(square, level_square), mul(across, across)), lanes_of(0));
    const lanes uphill = mul(edge.z, lanes_root(over(circle, add(level_square, mul(edge.z, edge.z)))));
    const lanes share = over(add(add(mul(way.x, edge.x), mul(way.y, edge.y)), uphill), level_square);
    way = lanes3_advanced(way, edge, negated(lanes_clamped(share, lanes_of(1))));

    const lanes rise_square = sub(square, add(mul(way.x, way.x), mul(way.y, way.y)));
    const lanes rise = lanes_root(lanes_max(rise_square, lanes_of(0)));
    const lanes doubt = mul(square, lanes_of(DOUBTFUL_RISE * DOUBTFUL_RISE));
    const lanes miss = lanes_where(below(rise_square, negated(doubt)), lanes_of(FLT_MAX), lanes_of(-1));
    return (lane_drop){lanes_where(above(rise_square, doubt), sub(way.z, rise), miss), {way.x, way.y, rise}};
}

KERNEL lane_drop shorter_drop(lane_drop a, lane_drop b)
{
    const lane_mask is_first = below(a.depth, b.depth);
    return (lane_drop){lanes_where(is_first, a.depth, b.depth), lanes3_where(is_first, a.way, b.way)};
}

KERNEL lane_mask would_land_on_face(const lane_path *path, const lane_triangles *t)
{
    const lanes side = lanes_where(above(t->normal.z, lanes_of(0)), path->reach, negated(path->reach));
    const lanes room = sub(lanes3_dot(t->normal, lanes3_minus(path->base, t->a)), side);
    const lanes depth =
        over(mul(room, t->normal.z), add(mul(t->normal.z, t->normal.z), lanes_of(TINY_SQUARE)));
    return is_over_face(t, (lanes3){path->base.x, path->base.y, sub(path->base.z, depth)});
}

/* A move straight down, such as the floor probe, has a closed form. Returns the lanes that it leaves open:
 * those that graze, and those that start beside, inside or under their triangle. */
KERNEL_APART lane_mask drop_onto_edges(lane_query *query, const shape_list *shapes, uint32_t first,
                                       lane_mask near_lanes)
{
    const lane_path path = path_of(query, reach_of(query));
    const lane_triangles t = triangles_at(shapes, first);
    const lane_drop drop =
        shorter_drop(shorter_drop(drop_to_edge(&path, t.a, t.b), drop_to_edge(&path, t.b, t.c)),
                     drop_to_edge(&path, t.c, t.a));
    const lane_mask is_open = either(below(drop.depth, lanes_of(0)), would_land_on_face(&path, &t));
    const lanes span = lanes_of(query->span);
    const uint32_t hits =
        bits_of(both(near_lanes, below(drop.depth, mul(span, path.limit)))) & ~bits_of(is_open);
    if (hits != 0) {
        lane_contacts contacts;
        lanes_store(contacts.start_distance, path.reach);
        store_contacts(&contacts, path.base, &(lane_gap){.way = drop.way, .along_axis = negated(drop.depth)},
                       path.reach);
        offer_edge_hits(query, shapes, first, hits, over(drop.depth, span),
                        mul(drop.way.z, over(span, path.reach)), path.reach, &contacts);
    }
    return both(near_lanes, is_open);
}
