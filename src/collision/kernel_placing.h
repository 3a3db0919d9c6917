/* Lays a host's triangles out, one to a lane. */

KERNEL lanes3 placed_corners(const lane_placement *p, lanes3 corners)
{
    const lanes3 parts = lanes3_minus(corners, lanes3_of(p->centre));
    const lanes3 along_x = lanes3_advanced(lanes3_of(p->offset), lanes3_of(p->axes[0]), parts.x);
    return lanes3_advanced(lanes3_advanced(along_x, lanes3_of(p->axes[1]), parts.y), lanes3_of(p->axes[2]),
                           parts.z);
}

/* Lanes before the first new one keep what they have, and new ones that are not kept become empty. */
KERNEL void store_new_lanes(float parts[3][BATCH_SIZE], uint32_t lane, uint32_t first_lane, lane_mask is_new,
                            lane_mask is_kept, lanes3 v, float empty_x)
{
    v = lanes3_where(is_kept, v, (lanes3){lanes_of(empty_x), lanes_of(0), lanes_of(0)});
    if (lane < first_lane) {
        v = lanes3_where(
            is_new, v,
            (lanes3){lanes_at(&parts[0][lane]), lanes_at(&parts[1][lane]), lanes_at(&parts[2][lane])});
    }
    lanes3_store(parts, lane, v);
}

/* The two shortest edges meet at the widest corner, where their product loses least. Returns whether floats
 * are good enough for it, which they are not for NaN. */
KERNEL lane_mask find_normals(const lane_placement *p, lane_triangles *t)
{
    const lanes3 ab = lanes3_minus(t->b, t->a);
    const lanes3 ac = lanes3_minus(t->c, t->a);
    const lanes3 bc = lanes3_minus(t->c, t->b);
    const lanes ab_square = lanes3_dot(ab, ab);
    const lanes ac_square = lanes3_dot(ac, ac);
    const lanes bc_square = lanes3_dot(bc, bc);
    const lanes longer = lanes_max(ab_square, ac_square);
    const lane_mask spares_bc = at_least(bc_square, longer);
    const lane_mask spares_ab = both(above(ab_square, ac_square), below(bc_square, longer));
    const lanes3 area = lanes3_cross(lanes3_where(spares_ab, ac, ab), lanes3_where(spares_bc, ac, bc));
    const lanes square = lanes3_dot(area, area);
    t->normal = lanes3_scaled(area, over(lanes_of(1), lanes_root(square)));
    const lanes one = lanes_min(ab_square, ac_square);
    const lanes other = lanes_min(longer, bc_square);
    return both(above(square, lanes_of(TINY_SQUARE)),
                above(mul(square, lanes_of(p->fineness)), mul(mul(one, other), add(one, other))));
}

KERNEL_APART placed_lanes place_triangles(const lane_placement *p, const float *corners, uint32_t count,
                                          uint32_t first_lane, triangle_batch *batch)
{
    static const float numbers[BATCH_SIZE] = {0, 1, 2, 3, 4, 5, 6, 7};
    placed_lanes placed = {0, 0};
    for (uint32_t lane = first_lane - first_lane % WIDTH; lane < BATCH_SIZE; lane += WIDTH) {
        const float *rows[WIDTH];
        for (uint32_t i = 0; i < WIDTH; i++) {
            const size_t triangle = lane + i - first_lane;
            rows[i] = corners + 9 * (triangle < count ? triangle : 0);
        }
        lane_triangles t;
        t.a = placed_corners(p, lanes3_from(rows, 0));
        t.b = placed_corners(p, lanes3_from(rows, p->second_corner));
        t.c = placed_corners(p, lanes3_from(rows, 9 - p->second_corner));
        const lane_mask is_fine = find_normals(p, &t);
        const lane_mask is_new = at_least(lanes_at(&numbers[lane]), lanes_of(numbers[first_lane]));
        const lane_mask is_given =
            both(is_new, at_most(lanes_at(&numbers[lane]), lanes_of(numbers[first_lane + count - 1])));

        const lane_mask is_kept =
            both(both(is_given, is_fine),
                 at_most(square_gap_to_box(box_of_triangles(&t),
                                           (lane_box){lanes3_of(p->low), lanes3_of(p->high)}),
                         lanes_of(0)));

        store_new_lanes(batch->corners[0], lane, first_lane, is_new, is_kept, t.a, FAR_AWAY);
        store_new_lanes(batch->corners[1], lane, first_lane, is_new, is_kept, t.b, FAR_AWAY);
        store_new_lanes(batch->corners[2], lane, first_lane, is_new, is_kept, t.c, FAR_AWAY);
        store_new_lanes(batch->normal, lane, first_lane, is_new, is_kept, t.normal, 0);
        placed.kept |= bits_of(is_kept) << lane;
        placed.awkward |= (bits_of(is_given) & ~bits_of(is_fine)) << lane;
    }
    return placed;
}
