/* Overlaps against plain geometry in doubles. */
#include "encounters.h"

enum {
    CASES = 2000,
    MAX_HITS = 8
};

static void check_overlap(const test_shape *shape, const lope_capsule *capsule, const lope_hit *hit)
{
    const double gap = shape_gap(shape, capsule);
    const bool is_axis_inside = gap < ALLOWED_GRAZE - capsule->radius;
    assert_between(hit->depth, -gap - ROUNDING, is_axis_inside ? INFINITY : -gap + ROUNDING);
    assert_near(size_of(hit->normal), 1, 1e-5);
    const lope_capsule freed = capsule_moved(capsule, times(hit->normal, hit->depth));
    assert_between(shape_gap(shape, &freed), -ALLOWED_GRAZE, INFINITY);
}

static void check_family(void **state)
{
    const encounter_family *family = *state;
    uint64_t seed = 2;
    uint32_t overlaps = 0;
    for (uint32_t i = 0; i < CASES; i++) {
        encounter e = family->make(&seed);
        const lope_capsule capsule = capsule_moved(&e.capsule, times(e.move, 2.0 / 3));
        const lope_collision collision = list_collision(&(shape_list){&e.shape, 1});
        lope_hit hits[MAX_HITS];
        if (lope_collision_overlap(&collision, &any_body, &capsule, hits, MAX_HITS) > 0) {
            check_overlap(&e.shape, &capsule, &hits[0]);
            overlaps++;
        } else {
            assert_between(shape_gap(&e.shape, &capsule), -ALLOWED_GRAZE, INFINITY);
        }
    }
    assert_in_range(overlaps, CASES / 20, CASES - CASES / 20);
}

int main(void)
{
    return run_for_each_family("overlaps_give_the_way_out", check_family);
}
