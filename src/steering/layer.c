/* The layer's life, and the host's requests. */
#include "steering/layer.h"

#include "movement/state/lookup.h"
#include "movement/world/extensions.h"

#include <string.h>

#define MAX_LOOK_AHEAD_METRES 100
#define MAX_STUCK_SECONDS 1e6

lope_result lope_steering_def_init(lope_steering_def *def, size_t size, const lope_space *space)
{
    if (!space) {
        return REFUSE_NULL(NULL, "space");
    }
    const double metre = space->units_per_metre;
    const lope_steering_def defaults = {
        .look_ahead = 2 * metre, .personal_space = 0.14 * metre, .stuck_seconds = 3};
    return lope_check_space(NULL, space) ? lope_sized_write(def, size, &defaults, sizeof defaults)
                                         : LOPE_ERROR_ARGUMENT;
}

static bool has_nothing_to_do(void *user, const uint8_t *bytes)
{
    const lope_steering *steering = user;
    const journey *state = (const journey *)bytes;
    return state->serial == (uint16_t)steering->path.serial && !is_under_way(state->progress);
}

static void code_path(byte_writer *writer, byte_reader *reader, steering_path *path)
{
    const struct {
        void *numbers;
        size_t size, count;
    } fields[] = {{&path->body, sizeof(uint64_t), 1},
                  {&path->origin, sizeof(double), 3},
                  {path->points, sizeof(float), sizeof path->points / sizeof(float)},
                  {&path->count, sizeof(uint32_t), 1},
                  {&path->serial, sizeof(uint32_t), 1}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        for (size_t k = 0; k < fields[i].count; k++) {
            uint8_t *number = (uint8_t *)fields[i].numbers + k * fields[i].size;
            if (writer) {
                write_number(writer, number, fields[i].size);
            } else {
                read_number(reader, number, fields[i].size);
            }
        }
    }
}

static void save_path(void *user, uint8_t *bytes)
{
    byte_writer writer = {NULL, sizeof(steering_path), 0};
    writer.bytes = bytes;
    code_path(&writer, NULL, &((lope_steering *)user)->path);
}

static void restore_path(void *user, const uint8_t *bytes)
{
    steering_path *path = &((lope_steering *)user)->path;
    code_path(NULL, &(byte_reader){bytes, sizeof *path, 0, false}, path);
    bool is_sound = path->count <= LOPE_MAX_PATH_POINTS && is_within(path->origin, 4 * LOPE_MAX_COORDINATE);
    for (uint32_t i = 0; is_sound && i < path->count; i++) {
        is_sound = is_within(vec3(path->points[i][0], path->points[i][1], path->points[i][2]),
                             4 * LOPE_MAX_COORDINATE);
    }
    path->count = is_sound ? path->count : 0;
}

static void release_steering(void *user)
{
    lope_steering *steering = user;
    set_flag(&steering->character->state, STATE_HAS_HEADING | STATE_IS_CROWDED_OUT, false);
    lope_host_release(host_of(steering->character), steering);
}

static lope_result attach_steering(lope_steering *steering)
{
    const lope_extension_def def = {.size = sizeof def,
                                    .id = LOPE_STEERING_EXTENSION,
                                    .state_size = sizeof(journey),
                                    .input_size = sizeof(steering_orders),
                                    .request_size = sizeof(steering_path),
                                    .max_events = 1,
                                    .user = steering,
                                    .write_input = lope_steering_write_orders,
                                    .rests = has_nothing_to_do,
                                    .before = lope_steering_take_orders,
                                    .after = lope_steering_watch_progress,
                                    .accepts = lope_steering_accepts,
                                    .save_requests = save_path,
                                    .restore_requests = restore_path,
                                    .release = release_steering};
    return lope_character_attach_layer(steering->character, &def);
}

lope_result lope_steering_create(lope_character *character, const lope_steering_def *def,
                                 lope_steering **steering)
{
    const lope_host *host = host_of(character);
    if (!character || !steering) {
        return REFUSE_NULL(host, character ? "steering" : "character");
    }
    const lope_space *space = &character->world->space;
    const double farthest = MAX_LOOK_AHEAD_METRES * space->units_per_metre;
    lope_steering_def own = {0};
    lope_steering_def_init(&own, sizeof own, space);
    if ((def && lope_sized_read(host, "def", def, &own, sizeof own) != LOPE_OK) ||
        !lope_check_range(host, "look_ahead", own.look_ahead, 0, farthest) ||
        !lope_check_range(host, "personal_space", own.personal_space, 0, farthest) ||
        !lope_check_range(host, "stuck_seconds", own.stuck_seconds, 0, MAX_STUCK_SECONDS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_steering *made = lope_host_allocate(host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    made->character = character;
    made->def = own;
    const lope_result result = attach_steering(made);
    if (result != LOPE_OK) {
        lope_host_release(host, made);
        return result;
    }
    character->world->has_followers = true;
    *steering = made;
    return LOPE_OK;
}

void lope_steering_destroy(lope_steering *steering)
{
    if (steering) {
        lope_character_remove_extension(steering->character, LOPE_STEERING_EXTENSION);
    }
}

/* It differs from the state's too, which a restore may have brought from elsewhere. */
static uint32_t next_serial(const lope_steering *steering)
{
    const uint32_t serial = steering->path.serial + 1;
    return serial + ((uint16_t)serial == state_of_steering(steering)->serial);
}

lope_result lope_steering_follow(lope_steering *steering, const lope_vec3 *points, uint32_t count,
                                 uint64_t body)
{
    if (!steering || !points) {
        return steering ? REFUSE_NULL(host_of(steering->character), "points") : REFUSE_NULL(NULL, "steering");
    }
    const lope_character *character = steering->character;
    const lope_host *host = host_of(character);
    bool is_sound = lope_check_range(host, "count", count, 1, LOPE_MAX_PATH_POINTS);
    for (uint32_t i = 0; is_sound && i < count; i++) {
        is_sound = lope_check_vector(host, "a point of the path", points[i]);
    }
    if (!is_sound) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_body_state carrier = {.pose.rotation.w = 1};
    if (body != 0 && !lope_world_body(character->world, character->tick, body, &carrier)) {
        return REFUSE(host, LOPE_ERROR_NOT_FOUND, "body: the collision has no body %llu",
                      (unsigned long long)body);
    }
    steering->path = (steering_path){.body = body,
                                     .origin = into_pose(&carrier.pose, character->state.position),
                                     .count = count,
                                     .serial = next_serial(steering)};
    for (uint32_t i = 0; i < count; i++) {
        put_floats(steering->path.points[i],
                   minus(into_pose(&carrier.pose, points[i]), steering->path.origin));
    }
    return LOPE_OK;
}

lope_result lope_steering_stop(lope_steering *steering)
{
    if (!steering) {
        return REFUSE_NULL(NULL, "steering");
    }
    steering->path = (steering_path){.serial = next_serial(steering)};
    return LOPE_OK;
}

const char *lope_progress_name(lope_progress progress)
{
    static const char *const names[] = {"idle", "moving", "stuck", "arrived"};
    return (size_t)progress < COUNT_OF(names) ? names[progress] : NULL;
}

lope_progress lope_steering_progress(const lope_steering *steering, uint32_t *point)
{
    journey state = {0};
    if (steering) {
        state = *state_of_steering(steering);
        /* A peer that was never given a path has only the commands to go by. */
        state = steering->path.serial != 0 ? state_on_path(&steering->path, state) : state;
    }
    if (point) {
        *point = state.point;
    }
    return (lope_progress)state.progress;
}
