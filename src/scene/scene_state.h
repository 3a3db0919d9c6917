/* A scene's bodies, and the trees that find them. */
#ifndef LOPE_SCENE_SCENE_STATE_H
#define LOPE_SCENE_SCENE_STATE_H

#include "scene/box_tree.h"
#include "scene/frames.h"
#include "scene/height_field.h"
#include "scene/history.h"
#include "scene/id_map.h"
#include "scene/mesh.h"
#include "scene/shape.h"

#define MOVABLE_BODY_FLAGS (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC)

typedef struct scene_body {
    lope_surface surface;
    uint32_t layers;
    body_history *history; /* NULL while it is as it was added, and enabled. */
    lope_pose pose;        /* As it was added. */
    scene_shape shape;
    double mass;
    bool starts_enabled;
} scene_body;

struct lope_scene {
    lope_collision collision;
    lope_host host;
    lope_space space;
    uint32_t history_ticks;
    scene_body *bodies;
    uint32_t body_count, body_capacity, first_vacant;
    id_map ids;
    lope_shape *shared_shapes;
    box_tree still[BODY_ROLE_COUNT]; /* The bodies without a history. */
    box_tree changing;               /* The others, by their reach. */
    uint32_t water_count;            /* In all the trees. */
    uint64_t still_serial;           /* Renewed when the still trees change. */
    uint64_t last_serial;
};

/* Reads and checks a caller's definition, which may be NULL, for a body that is about to be added. */
lope_result lope_scene_read_body(const lope_scene *scene, const lope_body_def *theirs, lope_body_def *def);
/* Owns the shape from here on, also if it fails. */
lope_result lope_scene_add_shape(lope_scene *scene, const lope_body_def *def, const scene_shape *shape);
void lope_scene_release_body(const lope_scene *scene, scene_body *body);
/* Refuses a NULL scene and an unknown id. */
lope_result lope_scene_find_body(const lope_scene *scene, uint64_t id, uint32_t *index);
/* Gives a still body a history, and moves it to the tree of those that change. */
lope_result lope_scene_start_history(lope_scene *scene, uint32_t index);

/* Makes room in a body's history for this many records, or for as many as the scene keeps. */
lope_result lope_scene_reserve_records(lope_scene *scene, uint32_t index, uint32_t count);
/* Files a body anew, by the places in its history and by where it is heading. */
void lope_scene_renew_reach(lope_scene *scene, uint32_t index, lope_vec3 step);
/* Gives a record its serial and its passage, for a body that comes from a pose. */
void lope_scene_complete_record(lope_scene *scene, const scene_body *body, const lope_pose *from,
                                body_record *record);
bool lope_scene_describe_body(const lope_scene *scene, uint64_t id, uint64_t tick, bool even_disabled,
                              lope_body_state *state);

/* Sets the callbacks. */
void lope_scene_serve(lope_scene *scene);
bool lope_scene_navigation(void *user, uint64_t tick, lope_vec3 point, lope_vec3 up, double reach,
                           lope_hit *ground);

/* Finds the enabled bodies of one role near a box, as of a tick. */
typedef struct body_search {
    const lope_scene *scene;
    const lope_box *box;
    uint64_t tick;
    body_role role;
    bool is_past_still, ends_with_still;
    box_search boxes;
} body_search;

static LOPE_INLINE void body_search_among(body_search *search, const lope_scene *scene, body_role role,
                                          uint64_t tick, const lope_box *box, lope_bodies bodies)
{
    search->scene = scene;
    search->box = box;
    search->tick = tick;
    search->role = role;
    search->is_past_still = bodies == LOPE_BODIES_CHANGING;
    search->ends_with_still = bodies == LOPE_BODIES_STILL;
    box_search_begin(&search->boxes, search->is_past_still ? &scene->changing : &scene->still[role], box);
}

static LOPE_INLINE void body_search_begin(body_search *search, const lope_scene *scene, body_role role,
                                          uint64_t tick, const lope_box *box)
{
    body_search_among(search, scene, role, tick, box, LOPE_BODIES_ALL);
}

/* The body's record for a tick, or NULL if it was disabled or away from the box all through that. */
static inline const body_record *record_near_box(const scene_body *body, uint64_t tick, const lope_box *box)
{
    const body_record *record = history_find(body->history, tick);
    if (!record->enabled || !boxes_overlap(&record->passage, box)) {
        return NULL;
    }
    if (record->tick == tick) {
        return record;
    }
    const lope_box bounds = box_out_of_pose(&record->pose, &body->shape.bounds);
    return boxes_overlap(&bounds, box) ? record : NULL;
}

/* NULL after the last. */
static LOPE_INLINE const scene_body *body_search_next(body_search *search, const lope_pose **pose)
{
    const lope_scene *scene = search->scene;
    uint32_t index;
    if (!search->is_past_still) {
        if (box_search_next(&search->boxes, &index)) {
            *pose = &scene->bodies[index].pose;
            return &scene->bodies[index];
        }
        if (search->ends_with_still) {
            return NULL;
        }
        search->is_past_still = true;
        box_search_begin(&search->boxes, &scene->changing, search->box);
    }
    while (box_search_next(&search->boxes, &index)) {
        const scene_body *body = &scene->bodies[index];
        const body_record *record =
            body->shape.role == search->role ? record_near_box(body, search->tick, search->box) : NULL;
        if (record) {
            *pose = &record->pose;
            return body;
        }
    }
    return NULL;
}

#endif
