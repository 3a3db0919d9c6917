/* Builds the tree from the top down. Each split is chosen from a sample of bounded size, so all but the
 * lowest levels cost only one pass through memory, in order. */
#include "scene/packed_tree.h"

#include "core/array.h"

enum {
    SPLIT_BINS = 8,
    SPLIT_SAMPLE = 64,
    PARTITION_BLOCK = 32
};

static const packed_item no_packed_box = {{INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX},
                                          0};

typedef struct item_range {
    uint32_t first, count;
} item_range;

typedef struct tree_builder {
    packed_tree *tree;
    const lope_host *host;
    packed_item *items;
    uint32_t node_count, node_capacity;
    float search_size[3];
} tree_builder;

/* Items whose doubled centre on `axis` is below `threshold` go first. */
typedef struct split_plane {
    size_t axis;
    int32_t threshold;
    float cost;
} split_plane;

typedef struct split_bin {
    packed_item box;
    uint32_t count;
} split_bin;

/* Taking the triangle's number along makes this one vector instruction. */
static LOPE_INLINE void widen_packed_box(packed_item *box, const packed_item *other)
{
    int16_t ours[sizeof *box / sizeof(int16_t)];
    int16_t theirs[COUNT_OF(ours)];
    memcpy(ours, box, sizeof ours);
    memcpy(theirs, other, sizeof theirs);
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        ours[i] = (int16_t)(theirs[i] < ours[i] ? theirs[i] : ours[i]);
    }
    memcpy(box, ours, sizeof ours);
}

static int32_t doubled_centre(const packed_item *item, size_t axis)
{
    return item->bounds[axis] - item->bounds[axis + 3];
}

/* A search meets a box as often as its centre falls into the box widened by the search's size. */
static LOPE_INLINE float bin_cost(const tree_builder *builder, const split_bin *bin)
{
    float cost = (float)bin->count;
    for (size_t axis = 0; axis < 3; axis++) {
        cost *= builder->search_size[axis] - (float)(bin->box.bounds[axis] + bin->box.bounds[axis + 3]);
    }
    return cost;
}

static LOPE_INLINE void merge_bins(split_bin *bin, const split_bin *other)
{
    widen_packed_box(&bin->box, &other->box);
    bin->count += other->count;
}

/* The first bin of the second group, for bins of which the first is not empty, or 0 if no parting of them
 * is cheaper than `cost`. */
static uint32_t cheapest_parting(const tree_builder *builder, const split_bin *bins, float *cost)
{
    float costs_from[SPLIT_BINS];
    split_bin after = {no_packed_box, 0};
    for (uint32_t bin = SPLIT_BINS - 1; bin > 0; bin--) {
        merge_bins(&after, &bins[bin]);
        costs_from[bin] = after.count > 0 ? bin_cost(builder, &after) : FLT_MAX;
    }
    uint32_t best = 0;
    split_bin before = {no_packed_box, 0};
    for (uint32_t bin = 1; bin < SPLIT_BINS && costs_from[bin] < FLT_MAX; bin++) {
        merge_bins(&before, &bins[bin - 1]);
        const float both = bin_cost(builder, &before) + costs_from[bin];
        if (both < *cost) {
            *cost = both;
            best = bin;
        }
    }
    return best;
}

static void try_split_axis(const tree_builder *builder, const packed_item *sample, uint32_t count,
                           size_t axis, split_plane *plane)
{
    int32_t low = INT32_MAX;
    int32_t high = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t centre = doubled_centre(&sample[i], axis);
        low = centre < low ? centre : low;
        high = centre > high ? centre : high;
    }
    const uint32_t width = (uint32_t)(high - low) / SPLIT_BINS + 1;
    /* Multiplying by this and shifting divides by the width, exactly for numbers this small. */
    const uint64_t reciprocal = (UINT64_C(1) << 32) / width + 1;
    split_bin bins[SPLIT_BINS];
    for (size_t bin = 0; bin < SPLIT_BINS; bin++) {
        bins[bin] = (split_bin){no_packed_box, 0};
    }
    uint8_t places[SPLIT_SAMPLE];
    for (uint32_t i = 0; i < count; i++) {
        places[i] = (uint8_t)(((uint64_t)(doubled_centre(&sample[i], axis) - low) * reciprocal) >> 32);
    }
    for (uint32_t i = 0; i < count; i++) {
        split_bin *bin = &bins[places[i]];
        widen_packed_box(&bin->box, &sample[i]);
        bin->count++;
    }
    const uint32_t parting = cheapest_parting(builder, bins, &plane->cost);
    if (parting > 0) {
        plane->axis = axis;
        plane->threshold = low + (int32_t)(parting * width);
    }
}

/* Even steps would fall in with the rows of a grid, so these go by the golden ratio. */
static void sample_items(const packed_item *items, uint32_t count, packed_item *sample)
{
    for (uint32_t i = 0; i < SPLIT_SAMPLE; i++) {
        const uint32_t share = i * UINT32_C(0x9E3779B9);
        sample[i] = items[((uint64_t)share * count) >> 32];
    }
}

static split_plane choose_split_plane(const tree_builder *builder, const packed_item *items, uint32_t count)
{
    packed_item sample[SPLIT_SAMPLE];
    if (count > SPLIT_SAMPLE) {
        sample_items(items, count, sample);
        items = sample;
        count = SPLIT_SAMPLE;
    }
    split_plane plane = {0, INT32_MIN, FLT_MAX};
    for (size_t axis = 0; axis < 3; axis++) {
        try_split_axis(builder, items, count, axis, &plane);
    }
    return plane;
}

/* As bytes, an item moves whole. A compiler would move it by its members, and the next swap, which reads it
 * whole, would then stall. */
static LOPE_INLINE void swap_packed_items(packed_item *a, packed_item *b)
{
    uint8_t first[sizeof *a];
    uint8_t second[sizeof *b];
    memcpy(first, a, sizeof first);
    memcpy(second, b, sizeof second);
    memcpy(a, second, sizeof second);
    memcpy(b, first, sizeof first);
}

/* Swapping whichever side an item is on costs less than the branch that would spare it. Sides are found for
 * a block at a time, so that they need not wait for the swaps. */
static uint32_t partition_items(packed_item *items, uint32_t count, split_plane plane)
{
    uint32_t below = 0;
    for (uint32_t first = 0; first < count; first += PARTITION_BLOCK) {
        const uint32_t end = first + PARTITION_BLOCK < count ? first + PARTITION_BLOCK : count;
        uint32_t sides = 0;
        for (uint32_t i = end; i > first; i--) {
            sides = 2 * sides + (doubled_centre(&items[i - 1], plane.axis) < plane.threshold);
        }
        for (uint32_t i = first; i < end; i++, sides >>= 1) {
            swap_packed_items(&items[i], &items[below]);
            below += sides & 1;
        }
    }
    return below;
}

/* Shortens a range, and returns the rest. */
static item_range split_item_range(const tree_builder *builder, item_range *range, uint32_t depth)
{
    packed_item *items = builder->items + range->first;
    const uint32_t count = range->count;
    const uint32_t below = depth < PACKED_FREE_DEPTH
                               ? partition_items(items, count, choose_split_plane(builder, items, count))
                               : 0;
    range->count = below > 0 && below < count ? below : count / 2;
    return (item_range){range->first + range->count, count - range->count};
}

static uint32_t split_into_children(const tree_builder *builder, item_range range, uint32_t depth,
                                    item_range *children)
{
    children[0] = range;
    uint32_t count = 1;
    for (; count < BOX_LANES; count++) {
        item_range *largest = &children[0];
        for (uint32_t i = 1; i < count; i++) {
            largest = children[i].count > largest->count ? &children[i] : largest;
        }
        if (largest->count <= LEAF_CAPACITY) {
            break;
        }
        children[count] = split_item_range(builder, largest, depth);
    }
    return count;
}

static uint32_t pack_leaf(const tree_builder *builder, item_range range, packed_item *box)
{
    int16_t *bounds = builder->tree->leaf_bounds + (size_t)range.first * BOX_BOUNDS;
    for (size_t i = 0; i < range.count; i++) {
        const packed_item *item = &builder->items[range.first + i];
        for (size_t row = 0; row < BOX_BOUNDS; row++) {
            bounds[row * range.count + i] = item->bounds[row];
        }
        widen_packed_box(box, item);
    }
    return LEAF_LINK | range.first << LEAF_COUNT_BITS | (range.count - 1);
}

static bool add_packed_node(tree_builder *builder, uint32_t *index)
{
    packed_node *nodes = array_reserve(builder->host, builder->tree->nodes, sizeof *nodes,
                                       &builder->node_capacity, builder->node_count + 1);
    if (!nodes) {
        return false;
    }
    builder->tree->nodes = nodes;
    *index = builder->node_count++;
    return true;
}

/* Builds the subtree for a range, and widens `box` around it. */
static bool pack_range(tree_builder *builder, item_range range, uint32_t depth, uint32_t *link,
                       packed_item *box)
{
    if (range.count <= LEAF_CAPACITY) {
        *link = pack_leaf(builder, range, box);
        return true;
    }
    if (!add_packed_node(builder, link)) {
        return false;
    }
    item_range children[BOX_LANES];
    const uint32_t count = split_into_children(builder, range, depth, children);
    packed_node node = {0};
    for (size_t lane = 0; lane < BOX_LANES; lane++) {
        packed_item child = no_packed_box;
        if (lane < count && !pack_range(builder, children[lane], depth + 1, &node.links[lane], &child)) {
            return false;
        }
        for (size_t row = 0; row < BOX_BOUNDS; row++) {
            node.bounds[row * BOX_LANES + lane] = child.bounds[row];
        }
        widen_packed_box(box, &child);
    }
    builder->tree->nodes[*link] = node;
    return true;
}

static bool trim_packed_nodes(const tree_builder *builder)
{
    if (builder->node_count == builder->node_capacity) {
        return true;
    }
    packed_node *nodes = lope_host_allocate(builder->host, builder->node_count, sizeof *nodes);
    if (!nodes) {
        return false;
    }
    memcpy(nodes, builder->tree->nodes, builder->node_count * sizeof *nodes);
    lope_host_release(builder->host, builder->tree->nodes);
    builder->tree->nodes = nodes;
    return true;
}

bool lope_packed_tree_build(packed_tree *tree, const lope_host *host, packed_item *items, uint32_t count,
                            lope_vec3 search_size)
{
    /* A search reads rows of LEAF_CAPACITY, however short the last leaf is. */
    tree->leaf_bounds = lope_host_allocate(host, (size_t)count * BOX_BOUNDS + LEAF_CAPACITY, sizeof(int16_t));
    tree_builder builder = {
        .tree = tree,
        .host = host,
        .items = items,
        .search_size = {(float)search_size.x + 1, (float)search_size.y + 1, (float)search_size.z + 1}};
    packed_item box = no_packed_box;
    return tree->leaf_bounds && pack_range(&builder, (item_range){0, count}, 0, &tree->root, &box) &&
           trim_packed_nodes(&builder);
}

void lope_packed_tree_release(packed_tree *tree, const lope_host *host)
{
    lope_host_release(host, tree->nodes);
    lope_host_release(host, tree->leaf_bounds);
}
