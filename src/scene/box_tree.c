#include "scene/box_tree.h"

#include "core/array.h"

enum {
    CROWDED_COUNT = BOX_LANES + 1,
    LEAST_AFTER_SPLIT = 3
};

typedef struct box_entry {
    float bounds[BOX_BOUNDS];
    uint32_t target;
} box_entry;

static box_entry entry_for_item(uint32_t item, const lope_box *box)
{
    return (box_entry){{(float)box->min.x, (float)box->min.y, (float)box->min.z, -(float)box->max.x,
                        -(float)box->max.y, -(float)box->max.z},
                       item};
}

static box_entry entry_joined(box_entry a, const box_entry *b)
{
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        a.bounds[row] = b->bounds[row] < a.bounds[row] ? b->bounds[row] : a.bounds[row];
    }
    return a;
}

/* Half the surface, which measures how often a box is met even if it is flat. */
static double entry_area(const box_entry *entry)
{
    const double x = (double)entry->bounds[0] + entry->bounds[3];
    const double y = (double)entry->bounds[1] + entry->bounds[4];
    const double z = (double)entry->bounds[2] + entry->bounds[5];
    return x * y + y * z + z * x;
}

static box_entry entry_at(const box_node *node, uint32_t lane)
{
    box_entry entry = {.target = node->entries[lane]};
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        entry.bounds[row] = node->bounds[row * BOX_LANES + lane];
    }
    return entry;
}

static box_entry entry_for_node(const box_tree *tree, uint32_t index)
{
    const box_node *node = &tree->nodes[index];
    box_entry all = entry_at(node, 0);
    for (uint32_t lane = 1; lane < node->count; lane++) {
        const box_entry entry = entry_at(node, lane);
        all = entry_joined(all, &entry);
    }
    all.target = index;
    return all;
}

static void put_entry(box_tree *tree, uint32_t index, uint32_t lane, box_entry entry)
{
    box_node *node = &tree->nodes[index];
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        node->bounds[row * BOX_LANES + lane] = entry.bounds[row];
    }
    node->entries[lane] = entry.target;
    if (node->level == 0) {
        tree->leaves[entry.target] = index;
    } else {
        tree->nodes[entry.target].parent = index;
    }
}

static void append_entry(box_tree *tree, uint32_t index, box_entry entry)
{
    put_entry(tree, index, tree->nodes[index].count++, entry);
}

static uint32_t lane_of_target(const box_node *node, uint32_t target)
{
    uint32_t lane = 0;
    while (node->entries[lane] != target) {
        lane++;
    }
    return lane;
}

static void replace_entry(box_tree *tree, uint32_t index, box_entry entry)
{
    put_entry(tree, index, lane_of_target(&tree->nodes[index], entry.target), entry);
}

static void refit_ancestors(box_tree *tree, uint32_t index)
{
    for (; index != tree->root; index = tree->nodes[index].parent) {
        replace_entry(tree, tree->nodes[index].parent, entry_for_node(tree, index));
    }
}

static void spare_node(box_tree *tree, uint32_t index)
{
    tree->nodes[index].parent = tree->first_spare;
    tree->first_spare = index;
    tree->spare_count++;
}

static uint32_t take_spare_node(box_tree *tree, uint32_t level)
{
    const uint32_t index = tree->first_spare;
    tree->first_spare = tree->nodes[index].parent;
    tree->spare_count--;
    tree->nodes[index] = (box_node){.level = (uint16_t)level};
    return index;
}

/* An insertion may split a node on every level, and add a root. */
static uint32_t nodes_for_insertion(const box_tree *tree)
{
    return tree->item_count > 0 ? tree->nodes[tree->root].level + 2U : 1;
}

bool lope_box_tree_reserve(box_tree *tree, const lope_host *host, uint32_t item)
{
    uint32_t *leaves = array_reserve(host, tree->leaves, sizeof *leaves, &tree->leaf_capacity, item + 1);
    if (!leaves) {
        return false;
    }
    tree->leaves = leaves;
    /* Twice what is needed now, which leaves moves the room to sort themselves in anew. */
    const uint32_t wanted = 2 * nodes_for_insertion(tree);
    if (tree->spare_count >= wanted) {
        return true;
    }
    const uint32_t old_capacity = tree->node_capacity;
    box_node *nodes =
        array_reserve(host, tree->nodes, sizeof *nodes, &tree->node_capacity, old_capacity + wanted);
    if (!nodes) {
        return false;
    }
    tree->nodes = nodes;
    for (uint32_t index = tree->node_capacity; index > old_capacity; index--) {
        spare_node(tree, index - 1);
    }
    return true;
}

void lope_box_tree_release(box_tree *tree, const lope_host *host)
{
    lope_host_release(host, tree->nodes);
    lope_host_release(host, tree->leaves);
}

/* The child that grows least, and of those that need not grow the smallest. */
static uint32_t child_for_entry(const box_node *node, const box_entry *entry)
{
    uint32_t best = 0;
    double least_growth = DBL_MAX;
    double least_area = DBL_MAX;
    for (uint32_t lane = 0; lane < node->count; lane++) {
        const box_entry child = entry_at(node, lane);
        const box_entry grown = entry_joined(child, entry);
        const double area = entry_area(&child);
        const double growth = entry_area(&grown) - area;
        if (growth < least_growth || (growth == least_growth && area < least_area)) {
            best = child.target;
            least_growth = growth;
            least_area = area;
        }
    }
    return best;
}

static void sort_crowded_entries(box_entry *entries, size_t row)
{
    for (size_t i = 1; i < CROWDED_COUNT; i++) {
        const box_entry entry = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1].bounds[row] > entry.bounds[row]; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = entry;
    }
}

static double area_around_entries(const box_entry *entries, uint32_t count)
{
    box_entry all = entries[0];
    for (uint32_t i = 1; i < count; i++) {
        all = entry_joined(all, &entries[i]);
    }
    return entry_area(&all);
}

/* Orders the entries into the two groups of least area, and returns the size of the first. */
static uint32_t part_crowded_entries(box_entry *entries)
{
    box_entry sorted[CROWDED_COUNT];
    memcpy(sorted, entries, sizeof sorted);
    uint32_t best = LEAST_AFTER_SPLIT;
    double least_area = DBL_MAX;
    for (size_t row = 0; row < BOX_BOUNDS; row++) {
        sort_crowded_entries(sorted, row);
        for (uint32_t first = LEAST_AFTER_SPLIT; first <= CROWDED_COUNT - LEAST_AFTER_SPLIT; first++) {
            const double area = area_around_entries(sorted, first) +
                                area_around_entries(sorted + first, CROWDED_COUNT - first);
            if (area < least_area) {
                memcpy(entries, sorted, sizeof sorted);
                best = first;
                least_area = area;
            }
        }
    }
    return best;
}

/* Shares a full node's entries, and one more, with a new node, which it returns. */
static uint32_t split_box_node(box_tree *tree, uint32_t index, box_entry extra)
{
    box_entry entries[CROWDED_COUNT];
    for (uint32_t lane = 0; lane < BOX_LANES; lane++) {
        entries[lane] = entry_at(&tree->nodes[index], lane);
    }
    entries[BOX_LANES] = extra;
    const uint32_t kept = part_crowded_entries(entries);
    const uint32_t sibling = take_spare_node(tree, tree->nodes[index].level);
    tree->nodes[index].count = 0;
    for (uint32_t i = 0; i < CROWDED_COUNT; i++) {
        append_entry(tree, i < kept ? index : sibling, entries[i]);
    }
    return sibling;
}

static void add_box_root(box_tree *tree)
{
    const uint32_t old_root = tree->root;
    tree->root = take_spare_node(tree, tree->nodes[old_root].level + 1U);
    append_entry(tree, tree->root, entry_for_node(tree, old_root));
}

void lope_box_tree_insert(box_tree *tree, uint32_t item, const lope_box *box)
{
    if (tree->item_count++ == 0) {
        tree->root = take_spare_node(tree, 0);
    }
    box_entry entry = entry_for_item(item, box);
    uint32_t index = tree->root;
    while (tree->nodes[index].level > 0) {
        index = child_for_entry(&tree->nodes[index], &entry);
    }
    while (tree->nodes[index].count == BOX_LANES) {
        if (index == tree->root) {
            add_box_root(tree);
        }
        entry = entry_for_node(tree, split_box_node(tree, index, entry));
        replace_entry(tree, tree->nodes[index].parent, entry_for_node(tree, index));
        index = tree->nodes[index].parent;
    }
    append_entry(tree, index, entry);
    refit_ancestors(tree, index);
}

static void drop_lone_roots(box_tree *tree)
{
    while (tree->nodes[tree->root].level > 0 && tree->nodes[tree->root].count == 1) {
        const uint32_t old_root = tree->root;
        tree->root = tree->nodes[old_root].entries[0];
        spare_node(tree, old_root);
    }
}

void lope_box_tree_remove(box_tree *tree, uint32_t item)
{
    tree->item_count--;
    uint32_t target = item;
    uint32_t index = tree->leaves[item];
    while (tree->nodes[index].count == 1) {
        target = index;
        index = tree->nodes[target].parent;
        spare_node(tree, target);
        if (target == tree->root) {
            return;
        }
    }
    box_node *node = &tree->nodes[index];
    const uint32_t lane = lane_of_target(node, target);
    if (lane != --node->count) {
        put_entry(tree, index, lane, entry_at(node, node->count));
    }
    refit_ancestors(tree, index);
    drop_lone_roots(tree);
}

void lope_box_tree_move(box_tree *tree, uint32_t item, const lope_box *box)
{
    if (tree->spare_count >= nodes_for_insertion(tree)) {
        lope_box_tree_remove(tree, item);
        lope_box_tree_insert(tree, item, box);
    } else {
        replace_entry(tree, tree->leaves[item], entry_for_item(item, box));
        refit_ancestors(tree, tree->leaves[item]);
    }
}
