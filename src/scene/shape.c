/* Handing shapes over, and freeing them. */
#include "scene/shape.h"

#include "scene/frames.h"

static void release_own_memory(const lope_host *host, const scene_shape *shape)
{
    if (shape->kind == SCENE_SHAPE_MESH) {
        lope_mesh_destroy(shape->as.mesh, host);
    } else if (shape->kind == SCENE_SHAPE_HEIGHT_FIELD) {
        lope_host_release(host, shape->as.field);
    } else if (shape->kind == SCENE_SHAPE_HULL) {
        lope_host_release(host, shape->as.hull);
    }
}

void lope_shape_drop_user(const lope_host *host, lope_shape *shape)
{
    if (--shape->users > 0) {
        return;
    }
    *shape->link = shape->next;
    if (shape->next) {
        shape->next->link = shape->link;
    }
    release_own_memory(host, &shape->own);
    lope_host_release(host, shape);
}

void lope_shape_release(const lope_host *host, scene_shape *shape)
{
    if (shape->kind == SCENE_SHAPE_COPY) {
        lope_shape_drop_user(host, shape->as.copy.shape);
    } else if (shape->kind == SCENE_SHAPE_PARTS) {
        for (uint32_t i = 0; i < shape->as.parts.count; i++) {
            lope_shape_drop_user(host, shape->as.parts.list[i].copy.shape);
        }
        lope_host_release(host, shape->as.parts.list);
        lope_box_tree_release(&shape->as.parts.tree, host);
    } else {
        release_own_memory(host, shape);
    }
}

/* Where one shape stands, and who takes it. */
typedef struct placed_shape {
    lope_gatherer *gatherer;
    const lope_surface *surface;
    const lope_pose *pose;
    lope_vec3 scale;
} placed_shape;

typedef struct gathering_sink {
    triangle_sink sink;
    const placed_shape *placed;
} gathering_sink;

static lope_pose pose_moved_to(const lope_pose *pose, lope_vec3 local)
{
    const lope_vec3 position =
        is_unturned(pose->rotation) ? plus(pose->position, local) : out_of_pose(pose, local);
    return (lope_pose){position, pose->rotation};
}

static void hand_sink_to_gatherer(triangle_sink *sink)
{
    const placed_shape *p = ((const gathering_sink *)sink)->placed;
    const lope_surface surface = {p->surface->body, sink->material, p->surface->flags};
    const lope_pose pose = pose_moved_to(p->pose, stretched(sink->origin, p->scale));
    lope_gatherer_add_scaled_triangles(p->gatherer, &surface, &pose, p->scale, (const float *)sink->triangles,
                                       sink->count);
}

static void gather_shape_triangles(const scene_shape *shape, const placed_shape *p, const lope_box *box)
{
    lope_box local = box_into_pose(p->pose, box);
    if (!is_same_vector(p->scale, vec3(1, 1, 1))) {
        local = box_stretched(&local, vec3(1 / p->scale.x, 1 / p->scale.y, 1 / p->scale.z));
    }
    /* An initialiser would clear the whole buffer. */
    gathering_sink gathering;
    gathering.sink.take = hand_sink_to_gatherer;
    gathering.sink.material = p->surface->material;
    gathering.sink.count = 0;
    gathering.placed = p;
    if (shape->kind == SCENE_SHAPE_MESH) {
        lope_mesh_search(shape->as.mesh, &local, &gathering.sink);
    } else {
        lope_height_field_search(shape->as.field, &local, &gathering.sink);
    }
}

static void gather_one_shape(const scene_shape *shape, const placed_shape *p, const lope_box *box)
{
    if (shape->kind == SCENE_SHAPE_BOX) {
        const lope_box own = box_stretched(&shape->bounds, p->scale);
        const lope_pose centre = pose_moved_to(p->pose, scaled(plus(own.min, own.max), 0.5));
        lope_gatherer_add_box(p->gatherer, p->surface, &centre, scaled(minus(own.max, own.min), 0.5));
    } else if (shape->kind == SCENE_SHAPE_CAPSULE) {
        const lope_capsule *own = &shape->as.capsule;
        const lope_capsule capsule = {out_of_pose(p->pose, stretched(own->a, p->scale)),
                                      out_of_pose(p->pose, stretched(own->b, p->scale)),
                                      own->radius * fabs(p->scale.x)};
        lope_gatherer_add_capsule(p->gatherer, p->surface, &capsule);
    } else if (shape->kind == SCENE_SHAPE_HULL) {
        const lope_pose centre = pose_moved_to(p->pose, stretched(shape->as.hull->origin, p->scale));
        lope_gatherer_add_hull(p->gatherer, p->surface, &centre, p->scale, &shape->as.hull->faces);
    } else {
        gather_shape_triangles(shape, p, box);
    }
}

static void gather_copy(const shape_copy *copy, const placed_shape *body, const lope_pose *pose,
                        const lope_box *box)
{
    const lope_surface surface = {body->surface->body, copy->material, body->surface->flags};
    gather_one_shape(&copy->shape->own, &(placed_shape){body->gatherer, &surface, pose, copy->scale}, box);
}

static void gather_part(const body_part *part, const placed_shape *body, const lope_box *box)
{
    lope_pose pose = pose_moved_to(body->pose, part->pose.position);
    pose.rotation = quat_product(pose.rotation, part->pose.rotation);
    gather_copy(&part->copy, body, &pose, box);
}

static void gather_parts(const scene_shape *shape, const placed_shape *body, const lope_box *box)
{
    const lope_box local = box_into_pose(body->pose, box);
    box_search search;
    box_search_begin(&search, &shape->as.parts.tree, &local);
    for (uint32_t index; box_search_next(&search, &index);) {
        gather_part(&shape->as.parts.list[index], body, box);
    }
}

void lope_shape_gather(const scene_shape *shape, const lope_surface *surface, const lope_pose *pose,
                       const lope_box *box, lope_gatherer *gatherer)
{
    const placed_shape body = {gatherer, surface, pose, {1, 1, 1}};
    if (shape->kind == SCENE_SHAPE_COPY) {
        gather_copy(&shape->as.copy, &body, pose, box);
    } else if (shape->kind != SCENE_SHAPE_PARTS) {
        gather_one_shape(shape, &body, box);
    } else if (shape->as.parts.count == 1) {
        gather_part(shape->as.parts.list, &body, box);
    } else {
        gather_parts(shape, &body, box);
    }
}
