/* A sweep and an overlap, over all of a list's triangles. */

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
    if (bits_of(near_lanes) != 0 && is_a_drop(query)) {
        near_lanes = drop_onto_edges(query, shapes, group->first, near_lanes);
    }
    if (bits_of(near_lanes) != 0) {
        hit_edges(query, shapes, group->first, near_lanes);
    }
}

/* A bit for each of eight batches whose box the capsule comes near. */
KERNEL uint32_t batches_near(const lane_path *path, const batch_bounds *bounds)
{
    uint32_t bits = 0;
    for (uint32_t lane = 0; lane < BATCH_SIZE; lane += WIDTH) {
        const lanes3 low = lanes3_at(bounds->low, lane);
        const lanes3 high = lanes3_at(bounds->high, lane);
        const lane_triangles box = {low, high, high, low};
        bits |= bits_of((low.x <= high.x) & boxes_come_near(path, &box)) << lane;
    }
    return bits;
}

KERNEL void sweep_batch(lane_query *query, const shape_list *shapes, uint32_t batch, const lane_path *whole,
                        sweep_pass pass)
{
    for (uint32_t first = batch * BATCH_SIZE; first < (batch + 1) * BATCH_SIZE; first += WIDTH) {
        const lane_triangles t = triangles_at(shapes, first);
        near_group group = {.sides = sides_of(whole, &t), .first = first};
        group.near_lanes = comes_near(whole, &t, &group.sides);
        if (bits_of(group.near_lanes) != 0 && pass == SWEEP_FACES) {
            hit_faces(query, shapes, first, whole, &t, &group.sides, group.near_lanes);
        } else if (bits_of(group.near_lanes) != 0) {
            sweep_edges(query, shapes, &group);
        }
    }
}

KERNEL_APART void sweep_bounded(lane_query *query, const shape_list *shapes, sweep_pass pass)
{
    const lane_path path = path_of(query, reach_of(query));
    lane_path whole = path;
    whole.limit = lanes_of(1);
    for (uint32_t i = 0; i < batches_for(batches_for(shapes->triangle_count)) && query->limit > 0; i++) {
        for (uint32_t bits = batches_near(&path, &shapes->bounds[i]); bits != 0; bits &= bits - 1) {
            sweep_batch(query, shapes, i * BATCH_SIZE + lowest_bit(bits), &whole, pass);
        }
    }
}

KERNEL_APART void sweep_triangles(lane_query *query, const shape_list *shapes, sweep_pass passes)
{
    if (shapes->bounds) {
        sweep_bounded(query, shapes, SWEEP_FACES);
        limit_to_hit(query);
        sweep_bounded(query, shapes, SWEEP_EDGES);
        return;
    }
    lane_path whole = path_of(query, reach_of(query));
    whole.limit = lanes_of(1);
    near_group groups[MAX_BATCHES * BATCH_SIZE / WIDTH];
    uint32_t count = 0;
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        const lane_triangles t = triangles_at(shapes, first);
        const lane_sides sides = sides_of(&whole, &t);
        const lane_mask near_lanes = comes_near(&whole, &t, &sides);
        groups[count] = (near_group){sides, near_lanes, first};
        count += bits_of(near_lanes) != 0;
    }
    for (uint32_t i = 0; i < count && (passes & SWEEP_FACES); i++) {
        const lane_triangles t = triangles_at(shapes, groups[i].first);
        hit_faces(query, shapes, groups[i].first, &whole, &t, &groups[i].sides, groups[i].near_lanes);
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
