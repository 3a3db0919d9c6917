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
