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
    lane_mask near_lanes = both(group->near_lanes, below(plane_gap, path.reach));
    if (bits_of(near_lanes) == 0 ||
        (query->limit < 1 &&
         bits_of(near_lanes = both(near_lanes, triangles_come_near(box_of_path(&path), path.reach, shapes,
                                                                   group->first))) == 0)) {
        return;
    }
    const lane_triangles t = triangles_at(shapes, group->first);
    near_lanes = both(near_lanes, comes_inside_edges(&path, &t, plane_gap));
    if (bits_of(near_lanes) != 0 && is_a_drop(query)) {
        near_lanes = drop_onto_edges(query, shapes, group->first, near_lanes);
    }
    if (bits_of(near_lanes) != 0) {
        hit_edges(query, shapes, group->first, near_lanes);
    }
}

/* Narrows a group that its boxes have left down by its planes, and returns whether any of it is left. */
KERNEL bool sweep_faces(lane_query *query, const shape_list *shapes, near_group *group, sweep_pass passes)
{
    lane_path whole = path_of(query, reach_of(query));
    whole.limit = lanes_of(1);
    const lane_triangles t = triangles_at(shapes, group->first);
    group->sides = sides_of(&whole, &t);
    group->near_lanes = both(group->near_lanes, below(gap_to_planes(&whole, &group->sides), whole.reach));
    if (bits_of(group->near_lanes) == 0) {
        return false;
    }
    if (passes & SWEEP_FACES) {
        hit_faces(query, shapes, group->first, &whole, &t, &group->sides, group->near_lanes);
    }
    return true;
}

KERNEL void sweep_groups(lane_query *query, const shape_list *shapes, near_group *groups, uint32_t count,
                         sweep_pass passes)
{
    bool is_any_left = false;
    for (uint32_t i = 0; i < count; i++) {
        is_any_left |= sweep_faces(query, shapes, &groups[i], passes);
    }
    if (passes == SWEEP_BOTH) {
        limit_to_hit(query);
    }
    for (uint32_t i = 0; is_any_left && i < count && (passes & SWEEP_EDGES) && query->limit > 0; i++) {
        sweep_edges(query, shapes, &groups[i]);
    }
}

/* Adds the groups from `first` to `end` whose boxes come near, and returns the new count. */
KERNEL uint32_t list_groups(const lane_path *path, const shape_list *shapes, uint32_t first, uint32_t end,
                            near_group *groups, uint32_t count)
{
    const lane_box swept = box_of_path(path);
    for (; first < end; first += WIDTH) {
        const lane_mask near_lanes = triangles_come_near(swept, path->reach, shapes, first);
        groups[count].near_lanes = near_lanes;
        groups[count].first = first;
        count += bits_of(near_lanes) != 0;
    }
    return count;
}

KERNEL_APART void sweep_bounded(lane_query *query, const shape_list *shapes, sweep_pass pass)
{
    const lane_path path = path_of(query, reach_of(query));
    const lane_box swept = box_of_path(&path);
    const uint32_t batches = batches_for(shapes->triangle_count);
    for (uint32_t first = 0; first < batches && query->limit > 0; first += WIDTH) {
        near_group groups[BATCH_SIZE];
        uint32_t count = 0;
        for (uint32_t bits = bits_of(
                 boxes_come_near(swept, path.reach, &shapes->bounds[first / BATCH_SIZE], first % BATCH_SIZE));
             bits != 0; bits &= bits - 1) {
            const uint32_t start = (first + lowest_bit(bits)) * BATCH_SIZE;
            count = list_groups(&path, shapes, start, start + BATCH_SIZE, groups, count);
        }
        if (count > 0) {
            sweep_groups(query, shapes, groups, count, pass);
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
    const uint32_t count = list_groups(&whole, shapes, 0, shapes->triangle_count, groups, 0);
    if (count > 0) {
        sweep_groups(query, shapes, groups, count, passes);
    } else if (passes == SWEEP_BOTH) {
        limit_to_hit(query);
    }
}

KERNEL_APART void overlap_triangles(lane_query *query, const shape_list *shapes)
{
    const lane_path path = path_of(query, query->radius);
    const lane_box swept = box_of_path(&path);
    for (uint32_t first = 0; first < shapes->triangle_count; first += WIDTH) {
        lane_mask near_lanes = triangles_come_near(swept, path.reach, shapes, first);
        if (bits_of(near_lanes) == 0) {
            continue;
        }
        const lane_triangles t = triangles_at(shapes, first);
        const lane_sides sides = sides_of(&path, &t);
        const lanes plane_gap = gap_to_planes(&path, &sides);
        if (bits_of(near_lanes = both(near_lanes, below(plane_gap, path.reach))) == 0 ||
            bits_of(near_lanes = both(near_lanes, comes_inside_edges(&path, &t, plane_gap))) == 0) {
            continue;
        }
        const lane_gap gap = gap_to_triangles(path.base, path.height, &t);
        const uint32_t hits = bits_of(both(near_lanes, below(gap.square, mul(path.reach, path.reach))));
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
