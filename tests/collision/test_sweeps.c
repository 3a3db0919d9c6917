/* Sweeps against plain geometry in doubles. A grazing hit's fraction is ill-conditioned, so the checks are
 * on distances: nothing is passed through, and what stops the capsule touches it. */
#include "encounters.h"

enum {
    CASES = 600
};

/* Whether the move keeps to a nearly level gap for a while. */
static bool runs_along(const encounter *e)
{
    uint32_t near_places = 0;
    for (int place = 0; place <= 20; place++) {
        const lope_capsule there = capsule_moved(&e->capsule, times(e->move, place / 20.0));
        near_places += fabs(shape_gap(&e->shape, &there)) < 0.05;
    }
    return near_places > 1;
}

/* A capsule that an earlier sweep left touching starts no overlap, and is as deep as it was. A move that
 * closes on a surface by less than LEAST_APPROACH of its length runs along it. */
static double allowed_depth(const encounter *e)
{
    const double start_gap = shape_gap(&e->shape, &e->capsule);
    const double drift = runs_along(e) ? LEAST_APPROACH * size_of(e->move) : 0;
    return fmax(fmin(-start_gap, 2 * GRAZE), GRAZE) + drift + ROUNDING;
}

static void check_contact(const encounter *e, const lope_hit *hit)
{
    const lope_capsule there = capsule_moved(&e->capsule, times(e->move, hit->fraction));
    /* Backing off from a grazed corner along a straight line leaves the corner's curve. */
    const double shortfall = ALLOWED_SHORTFALL + MAX_BACK_OFF * MAX_BACK_OFF / (2 * there.radius);
    assert_between(shape_gap(&e->shape, &there), -allowed_depth(e), shortfall);
    const lope_capsule point = {hit->point, hit->point, 0};
    assert_between(shape_gap(&e->shape, &point), -ALLOWED_GRAZE, ALLOWED_GRAZE);

    const lope_capsule backed_off = capsule_moved(&there, hit->normal);
    assert_near(shape_gap(&e->shape, &backed_off) - shape_gap(&e->shape, &there), 1, 0.001);
    /* A graze goes on a little before it counts, and takes its point from there. */
    const test_shape spot = capsule_shape(hit->point, hit->point, 0);
    assert_between(shape_least_gap(&spot, &there, times(e->move, 1 - hit->fraction)), -INFINITY, ROUNDING);
    assert_near(size_of(hit->normal), 1, 1e-5);
    assert_near(size_of(hit->face_normal), 1, 1e-5);
    assert_between(inner(hit->normal, e->move), -INFINITY, 0);
    assert_between(inner(hit->normal, hit->face_normal), -0.01, 1.01);
}

static bool check_sweep(encounter e)
{
    const lope_collision collision = list_collision(&(shape_list){&e.shape, 1});
    lope_hit hit;
    const bool is_hit = lope_collision_sweep(&collision, &any_body, &e.capsule, e.move, &hit);
    const double start_gap = shape_gap(&e.shape, &e.capsule);
    if (is_hit && hit.depth > 0) {
        assert_between(start_gap, -INFINITY, ROUNDING);
        assert_true(hit.fraction == 0);
        return false;
    }
    const double free_share = is_hit ? hit.fraction : 1;
    assert_between(free_share, 0, 1);
    assert_between(shape_least_gap(&e.shape, &e.capsule, times(e.move, free_share)), -allowed_depth(&e),
                   INFINITY);
    if (is_hit) {
        check_contact(&e, &hit);
    }
    return is_hit;
}

static void check_family(void **state)
{
    const encounter_family *family = *state;
    uint64_t seed = 1;
    uint32_t hits = 0;
    for (uint32_t i = 0; i < CASES; i++) {
        hits += check_sweep(family->make(&seed));
    }
    assert_in_range(hits, CASES / 20, CASES - CASES / 20);
}

int main(void)
{
    return run_for_each_family("sweeps_stop_at_the_first_contact", check_family);
}
