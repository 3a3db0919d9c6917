#include "movement/rules/others.h"

#include "collision/rounds.h"

/* The others are where the tick began. Those who matter share the character's frame, so it sees them from
 * where it would be had that stood still. */
static lope_vec3 viewpoint(const mover *m)
{
    return m->character->is_in_tick ? minus(m->nearby.anchor, m->character->carried) : m->nearby.anchor;
}

static void search_others(const mover *m, const lope_box *box, crowd_search *search)
{
    const lope_box wider = box_widened(*box, centimetres(m, GATHER_SLACK));
    const lope_box in_world = lope_box_in_world(&m->tuning->axes, viewpoint(m), &wider);
    lope_crowd_search(&m->world->crowd, &in_world, search);
}

static bool next_other(const mover *m, crowd_search *search, round_shape *shape)
{
    const crowd_member *other = lope_crowd_next(search);
    while (other && other->id == m->character->id) {
        other = lope_crowd_next(search);
    }
    if (other) {
        const lope_capsule *capsule = &other->capsule;
        const lope_vec3 origin = viewpoint(m);
        *shape = (round_shape){{local_direction(m, minus(capsule->a, origin)),
                                local_direction(m, minus(capsule->b, origin)), capsule->radius},
                               {other->id, 0, LOPE_SURFACE_CHARACTER}};
    }
    return other != NULL;
}

/* Lists the others near a box and near this tick's likely moves, if there are few enough. */
static bool has_neighbours_for(mover *m, const lope_box *box)
{
    neighbours *list = &m->neighbours;
    if (!box_contains(&list->covered, box)) {
        const lope_box expected = nearby_expected_box(&m->nearby, ZERO_VECTOR);
        const lope_box likely = box_swept(expected, scaled(m->state->velocity, m->seconds));
        list->covered = box_widened(boxes_overlap(&likely, box) ? box_joined(likely, *box) : *box,
                                    centimetres(m, HIGHEST_HOVER));
        list->count = 0;
        crowd_search search;
        search_others(m, &list->covered, &search);
        for (round_shape shape; list->count <= MAX_NEIGHBOURS && next_other(m, &search, &shape);
             list->count++) {
            list->shapes[list->count % MAX_NEIGHBOURS] = shape;
        }
    }
    return list->count <= MAX_NEIGHBOURS;
}

/* Hands out the shapes of the others near a box, from the mover's own list or else from the crowd. */
typedef struct other_shapes {
    bool is_listed;
    uint32_t index;
    crowd_search search;
} other_shapes;

static void list_others(mover *m, lope_box box, other_shapes *others)
{
    others->index = 0;
    others->is_listed = has_neighbours_for(m, &box);
    if (!others->is_listed) {
        search_others(m, &box, &others->search);
    }
}

static bool next_shape(const mover *m, other_shapes *others, round_shape *shape)
{
    if (!others->is_listed) {
        return next_other(m, &others->search, shape);
    }
    if (others->index == m->neighbours.count) {
        return false;
    }
    *shape = m->neighbours.shapes[others->index++];
    return true;
}

bool lope_sweep_characters(mover *m, const upright *capsule, lope_vec3 move, bool has_hit, lope_hit *hit)
{
    other_shapes others;
    list_others(m, box_swept(upright_box(capsule), move), &others);
    for (round_shape shape; next_shape(m, &others, &shape);) {
        lope_hit found;
        if (lope_round_sweep(capsule, move, &shape, m->centimetre, &found) &&
            (!has_hit || lope_hit_precedes(&found, hit))) {
            *hit = found;
            has_hit = true;
        }
    }
    return has_hit;
}

void lope_overlap_characters(mover *m, const upright *capsule, overlap_list *list)
{
    other_shapes others;
    list_others(m, upright_box(capsule), &others);
    for (round_shape shape; next_shape(m, &others, &shape);) {
        lope_hit found;
        if (!lope_round_overlap(capsule, &shape, &found)) {
            continue;
        }
        /* Two on the same spot would both leave the same way. */
        if (found.depth >= capsule->radius + shape.capsule.radius - centimetres(m, LEAST_MOVE)) {
            found.normal = found.face_normal = vec3(m->character->id < shape.surface.body ? -1 : 1, 0, 0);
        }
        lope_overlap_list_add(list, &found);
    }
}
