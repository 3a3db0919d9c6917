/* The bodies' histories as bytes. docs/formats.md describes them. */
#include "core/bytes.h"
#include "scene/scene_state.h"

#define SCENE_MAGIC 0x4353504CU /* "LPSC" */
#define SCENE_FORMAT 1
#define RECORD_NUMBERS 13

enum record_flag {
    RECORD_ENABLED = 1 << 0,
    RECORD_TELEPORTED = 1 << 1
};

static void list_record_numbers(body_record *r, double *numbers[RECORD_NUMBERS])
{
    lope_vec3 *vectors[] = {&r->pose.position, &r->velocity, &r->angular_velocity};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        *numbers++ = &vectors[i]->x;
        *numbers++ = &vectors[i]->y;
        *numbers++ = &vectors[i]->z;
    }
    lope_quat *q = &r->pose.rotation;
    memcpy((void *)numbers, (const void *)(double *[]){&q->x, &q->y, &q->z, &q->w}, 4 * sizeof *numbers);
}

static void write_record(byte_writer *writer, body_record record)
{
    double *numbers[RECORD_NUMBERS];
    list_record_numbers(&record, numbers);
    const uint8_t flags =
        (uint8_t)((record.enabled ? RECORD_ENABLED : 0) | (record.teleported ? RECORD_TELEPORTED : 0));
    write_number(writer, &record.tick, sizeof record.tick);
    write_number(writer, &flags, sizeof flags);
    for (size_t i = 0; i < RECORD_NUMBERS; i++) {
        write_number(writer, numbers[i], sizeof *numbers[i]);
    }
}

/* False if no change could have left it so. */
static bool read_record(byte_reader *reader, body_record *record)
{
    double *numbers[RECORD_NUMBERS];
    list_record_numbers(record, numbers);
    uint8_t flags;
    read_number(reader, &record->tick, sizeof record->tick);
    read_number(reader, &flags, sizeof flags);
    record->enabled = flags & RECORD_ENABLED;
    record->teleported = flags & RECORD_TELEPORTED;
    for (size_t i = 0; i < RECORD_NUMBERS; i++) {
        read_number(reader, numbers[i], sizeof *numbers[i]);
    }
    return !reader->overran && is_within(record->pose.position, LOPE_MAX_COORDINATE) &&
           is_within(record->velocity, DBL_MAX) && is_within(record->angular_velocity, DBL_MAX) &&
           fabs(quat_dot(record->pose.rotation, record->pose.rotation) - 1) < 1e-9;
}

lope_result lope_scene_save(const lope_scene *scene, uint8_t *bytes, size_t capacity, size_t *size)
{
    if (!scene || !size) {
        return scene ? REFUSE_NULL(&scene->host, "size") : REFUSE_NULL(NULL, "scene");
    }
    byte_writer writer = {NULL, bytes ? capacity : 0, 0};
    writer.bytes = bytes;
    write_number(&writer, &(uint32_t){SCENE_MAGIC}, sizeof(uint32_t));
    write_number(&writer, &(uint16_t){SCENE_FORMAT}, sizeof(uint16_t));
    for (const scene_body *body = scene->bodies; body < scene->bodies + scene->body_count; body++) {
        if (body->history) {
            write_number(&writer, &body->surface.body, sizeof body->surface.body);
            write_number(&writer, &body->history->count, sizeof body->history->count);
            for (uint32_t rank = 0; rank < body->history->count; rank++) {
                write_record(&writer, *history_record(body->history, rank));
            }
        }
    }
    write_checksum(&writer);
    *size = writer.size;
    if (bytes && writer.size > capacity) {
        return REFUSE(&scene->host, LOPE_ERROR_FULL, "capacity is %lu, but the scene has %lu bytes",
                      (unsigned long)capacity, (unsigned long)writer.size);
    }
    return LOPE_OK;
}

/* A still body that the save has moved gets a history here. That changes no answer. */
static lope_result prepare_saved_body(lope_scene *scene, byte_reader *reader)
{
    uint64_t id;
    uint32_t count;
    read_number(reader, &id, sizeof id);
    read_number(reader, &count, sizeof count);
    body_record record = {0};
    bool is_sound = count > 0;
    for (uint32_t i = 0; i < count && is_sound; i++) {
        const uint64_t last_tick = record.tick;
        is_sound = read_record(reader, &record) && (i == 0 || record.tick > last_tick);
    }
    if (!is_sound) {
        return REFUSE(&scene->host, LOPE_ERROR_CORRUPT, "the saved scene is damaged: a record is impossible");
    }
    uint32_t index;
    lope_result result = lope_scene_find_body(scene, id, &index);
    result =
        result == LOPE_OK && !scene->bodies[index].history ? lope_scene_start_history(scene, index) : result;
    return result == LOPE_OK ? lope_scene_reserve_records(scene, index, count) : result;
}

static void begin_history_with(lope_scene *scene, const scene_body *body, body_record record)
{
    lope_scene_complete_record(scene, body, &record.pose, &record);
    body->history->first = 0;
    body->history->count = 1;
    body->history->records[0] = record;
}

static void adopt_saved_body(lope_scene *scene, byte_reader *reader)
{
    uint64_t id;
    uint32_t count;
    read_number(reader, &id, sizeof id);
    read_number(reader, &count, sizeof count);
    const uint32_t index = lope_id_map_find(&scene->ids, id);
    const scene_body *body = &scene->bodies[index];
    body_record record = {0};
    read_record(reader, &record);
    begin_history_with(scene, body, record);
    for (uint32_t i = 1; i < count; i++) {
        const lope_pose from = record.pose;
        read_record(reader, &record);
        lope_scene_complete_record(scene, body, &from, &record);
        lope_history_write(body->history, &record);
    }
    lope_scene_renew_reach(scene, index, ZERO_VECTOR);
}

static lope_result open_saved_scene(const lope_scene *scene, const uint8_t *bytes, size_t size,
                                    byte_reader *reader)
{
    *reader = (byte_reader){bytes, has_its_checksum(bytes, size) ? size - sizeof(uint64_t) : 0, 0, false};
    uint32_t magic;
    uint16_t format;
    read_number(reader, &magic, sizeof magic);
    read_number(reader, &format, sizeof format);
    if (magic != SCENE_MAGIC || reader->overran) {
        return REFUSE(&scene->host, LOPE_ERROR_CORRUPT,
                      "the saved scene is cut short or damaged: its checksum or its mark is wrong");
    }
    return format == SCENE_FORMAT ? LOPE_OK
                                  : REFUSE(&scene->host, LOPE_ERROR_VERSION,
                                           "the saved scene has format %u, but this library reads %u",
                                           (unsigned)format, (unsigned)SCENE_FORMAT);
}

lope_result lope_scene_restore(lope_scene *scene, const uint8_t *bytes, size_t size)
{
    if (!scene || !bytes) {
        return scene ? REFUSE_NULL(&scene->host, "bytes") : REFUSE_NULL(NULL, "scene");
    }
    byte_reader reader;
    lope_result result = open_saved_scene(scene, bytes, size, &reader);
    for (byte_reader trial = reader; result == LOPE_OK && trial.position < trial.size;) {
        result = prepare_saved_body(scene, &trial);
    }
    if (result != LOPE_OK) {
        return result;
    }
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const scene_body *body = &scene->bodies[i];
        if (body->history) {
            begin_history_with(scene, body,
                               (body_record){.pose = body->pose, .enabled = body->starts_enabled});
            lope_scene_renew_reach(scene, i, ZERO_VECTOR);
        }
    }
    while (reader.position < reader.size) {
        adopt_saved_body(scene, &reader);
    }
    return LOPE_OK;
}
