/* Moving, teleporting and enabling bodies, as records in their histories. */
#include "scene/scene_state.h"

/* A body's reach runs this many ticks ahead of it, so that it seldom has to be filed anew. */
#define REACH_LEAD_TICKS 16
#define REACH_MARGIN_METRES 0.05
/* A shorter tick counts as none, since its velocities could overflow. */
#define MIN_MOVE_SECONDS 1e-9
#define MAX_MOVE_SECONDS 1e6

static body_record body_as_of(const scene_body *body, uint64_t tick)
{
    if (!body->history) {
        return (body_record){.tick = tick, .pose = body->pose, .enabled = true};
    }
    const body_record *record = history_find(body->history, tick);
    return record->tick == tick
               ? *record
               : (body_record){.tick = tick, .pose = record->pose, .enabled = record->enabled};
}

static bool is_same_body_pose(const lope_pose *a, const lope_pose *b)
{
    return is_same_vector(a->position, b->position) && is_same_rotation(a->rotation, b->rotation);
}

static bool is_same_record(const body_record *a, const body_record *b)
{
    return is_same_body_pose(&a->pose, &b->pose) && is_same_vector(a->velocity, b->velocity) &&
           is_same_vector(a->angular_velocity, b->angular_velocity) && a->enabled == b->enabled &&
           a->teleported == b->teleported;
}

/* Starting afresh from the records lets the reach give up the places that the ring has forgotten. */
void lope_scene_renew_reach(lope_scene *scene, uint32_t index, lope_vec3 step)
{
    body_history *history = scene->bodies[index].history;
    const lope_box latest = history_record(history, history->count - 1)->passage;
    lope_box reach = box_widened(box_swept(latest, scaled(step, REACH_LEAD_TICKS)),
                                 REACH_MARGIN_METRES * scene->space.units_per_metre);
    for (uint32_t rank = 0; rank < history->count; rank++) {
        reach = box_joined(reach, history_record(history, rank)->passage);
    }
    history->reach = reach;
    lope_box_tree_move(&scene->changing, index, &reach);
}

/* A corner that turns leaves its chord by its arm times 1 less the cosine of half the angle. */
void lope_scene_complete_record(lope_scene *scene, const scene_body *body, const lope_pose *from,
                                body_record *record)
{
    const lope_box *bounds = &body->shape.bounds;
    record->serial = ++scene->last_serial;
    record->passage = box_out_of_pose(&record->pose, bounds);
    if (!record->teleported && !is_same_body_pose(from, &record->pose)) {
        const double arm = length(greater_parts(absolute_parts(bounds->min), absolute_parts(bounds->max)));
        const double bulge = arm * greater(1 - fabs(quat_dot(from->rotation, record->pose.rotation)), 0);
        record->passage = box_widened(box_joined(record->passage, box_out_of_pose(from, bounds)), bulge);
    }
}

static uint64_t tick_before(uint64_t tick)
{
    return tick > 0 ? tick - 1 : 0;
}

static lope_result record_body_change(lope_scene *scene, uint32_t index, body_record *record, lope_vec3 step)
{
    const scene_body *body = &scene->bodies[index];
    const body_record old = body_as_of(body, record->tick);
    if (is_same_record(&old, record)) {
        return LOPE_OK;
    }
    if ((!body->history && lope_scene_start_history(scene, index) != LOPE_OK) ||
        lope_scene_reserve_records(scene, index, body->history->count + 1) != LOPE_OK) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    const body_record before = body_as_of(body, tick_before(record->tick));
    lope_scene_complete_record(scene, body, &before.pose, record);
    lope_history_write(body->history, record);
    if (!box_contains(&body->history->reach, &record->passage)) {
        lope_scene_renew_reach(scene, index, step);
    }
    return LOPE_OK;
}

static lope_result check_tick_is_known(const lope_scene *scene, const scene_body *body, uint64_t tick)
{
    if (!body->history || history_record(body->history, 0)->tick <= tick) {
        return LOPE_OK;
    }
    return REFUSE(&scene->host, LOPE_ERROR_STATE,
                  "tick %llu is older than the history of body %llu; raise history_ticks",
                  (unsigned long long)tick, (unsigned long long)body->surface.body);
}

static lope_result find_body_to_change(const lope_scene *scene, uint64_t id, uint64_t tick, uint32_t *index)
{
    const lope_result result = lope_scene_find_body(scene, id, index);
    return result == LOPE_OK ? check_tick_is_known(scene, &scene->bodies[*index], tick_before(tick)) : result;
}

/* The axis of the shorter turn from one rotation to another, times its angle in radians. */
static lope_vec3 turn_between_rotations(lope_quat from, lope_quat to)
{
    const lope_quat turn = quat_product(to, quat_inverse(from));
    const lope_vec3 axis = scaled(quat_axis_part(turn), turn.w < 0 ? -1 : 1);
    if (is_zero(axis)) {
        return ZERO_VECTOR;
    }
    return scaled(normalized(axis), 2 * RADIANS_PER_DEGREE * lope_arctangent(length(axis), fabs(turn.w)));
}

lope_result lope_scene_move_body(lope_scene *scene, uint64_t id, uint64_t tick, double seconds,
                                 const lope_pose *pose)
{
    uint32_t index;
    const lope_result result = find_body_to_change(scene, id, tick, &index);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_range(&scene->host, "seconds", seconds, 0, MAX_MOVE_SECONDS) ||
        !lope_check_pose(&scene->host, "pose", pose)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const scene_body *body = &scene->bodies[index];
    if (!(body->surface.flags & MOVABLE_BODY_FLAGS)) {
        return REFUSE(&scene->host, LOPE_ERROR_STATE,
                      "body %llu was added without LOPE_SURFACE_MOVING, so it can only be teleported",
                      (unsigned long long)id);
    }
    const lope_pose from = body_as_of(body, tick_before(tick)).pose;
    body_record record = {
        .tick = tick, .pose = pose_of_unit_rotation(pose), .enabled = body_as_of(body, tick).enabled};
    const lope_vec3 step = minus(record.pose.position, from.position);
    if (seconds >= MIN_MOVE_SECONDS && !is_same_body_pose(&from, &record.pose)) {
        record.velocity = scaled(step, 1 / seconds);
        record.angular_velocity =
            scaled(turn_between_rotations(from.rotation, record.pose.rotation), 1 / seconds);
    }
    return record_body_change(scene, index, &record, step);
}

lope_result lope_scene_teleport_body(lope_scene *scene, uint64_t id, uint64_t tick, const lope_pose *pose)
{
    uint32_t index;
    const lope_result result = find_body_to_change(scene, id, tick, &index);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_check_pose(&scene->host, "pose", pose)) {
        return LOPE_ERROR_ARGUMENT;
    }
    body_record record = {.tick = tick,
                          .pose = pose_of_unit_rotation(pose),
                          .enabled = body_as_of(&scene->bodies[index], tick).enabled,
                          .teleported = true};
    return record_body_change(scene, index, &record, ZERO_VECTOR);
}

lope_result lope_scene_enable_body(lope_scene *scene, uint64_t id, uint64_t tick, bool enabled)
{
    uint32_t index;
    const lope_result result = find_body_to_change(scene, id, tick, &index);
    if (result != LOPE_OK) {
        return result;
    }
    body_record record = body_as_of(&scene->bodies[index], tick);
    record.enabled = enabled;
    return record_body_change(scene, index, &record, ZERO_VECTOR);
}

lope_result lope_scene_rewind(lope_scene *scene, uint64_t tick)
{
    if (!scene) {
        return REFUSE_NULL(NULL, "scene");
    }
    static const lope_box everywhere = {{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};
    box_search search;
    box_search_begin(&search, &scene->changing, &everywhere);
    for (uint32_t index; box_search_next(&search, &index);) {
        if (check_tick_is_known(scene, &scene->bodies[index], tick) != LOPE_OK) {
            return LOPE_ERROR_STATE;
        }
    }
    box_search_begin(&search, &scene->changing, &everywhere);
    for (uint32_t index; box_search_next(&search, &index);) {
        lope_history_drop_after(scene->bodies[index].history, tick);
    }
    return LOPE_OK;
}

bool lope_scene_describe_body(const lope_scene *scene, uint64_t id, uint64_t tick, bool even_disabled,
                              lope_body_state *state)
{
    const uint32_t index = lope_id_map_find(&scene->ids, id);
    if (index == NO_INDEX) {
        return false;
    }
    const body_record record = body_as_of(&scene->bodies[index], tick);
    *state = (lope_body_state){record.pose, record.velocity, record.angular_velocity,
                               scene->bodies[index].mass, record.teleported};
    return record.enabled || even_disabled;
}

bool lope_scene_body_state(const lope_scene *scene, uint64_t id, uint64_t tick, lope_body_state *state)
{
    return scene && state && lope_scene_describe_body(scene, id, tick, true, state);
}
