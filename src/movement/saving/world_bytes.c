#include "movement/saving/world_bytes.h"

#include "movement/saving/snapshot.h"
#include "movement/state/lookup.h"

static void code_world_header(codec *c, world_header *header)
{
    CODE_FIELD(c, header, magic);
    CODE_FIELD(c, header, format);
    CODE_FIELD(c, header, tick);
    CODE_FIELD(c, header, highest_id);
    CODE_FIELD(c, header, dilation);
    CODE_FIELD(c, header, character_count);
}

/* Returns whether its numbers are in range. */
static bool code_pawn(codec *c, lope_pawn *pawn)
{
    lope_vec3 *vectors[] = {&pawn->held, &pawn->last, &pawn->added, &pawn->requested_velocity,
                            &pawn->animation_translation};
    double *numbers[] = {&pawn->view_yaw,   &pawn->view_pitch,   &pawn->animation_yaw,
                         &pawn->recoil_yaw, &pawn->recoil_pitch, &pawn->recoil_half_life};
    bool *switches[] = {&pawn->has_added_input, &pawn->held_is_unseen, &pawn->held_is_let_go};
    bool is_sound = true;
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        code_vector(c, "pawn", vectors[i]);
        is_sound = is_sound && is_within(*vectors[i], 2 * LOPE_MAX_COORDINATE);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        code_number(c, "pawn", numbers[i], sizeof *numbers[i]);
        is_sound = is_sound && fabs(*numbers[i]) <= 1e3 * LOPE_MAX_COORDINATE;
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        uint8_t is_on = *switches[i];
        code_number(c, "pawn", &is_on, sizeof is_on);
        *switches[i] = is_on != 0;
    }
    CODE_FIELD(c, pawn, pending_flags);
    CODE_FIELD(c, pawn, held_flags);
    CODE_FIELD(c, pawn, jump_presses);
    CODE_FIELD(c, pawn, ignore_requests);
    const bool has_recoil = pawn->recoil_yaw != 0 || pawn->recoil_pitch != 0;
    return is_sound && fabs(pawn->view_yaw) <= 180 && fabs(pawn->view_pitch) <= 90 &&
           (!has_recoil || pawn->recoil_half_life > 0) &&
           (pawn->pending_flags | pawn->held_flags) < LOPE_COMMAND_TIME_DILATION;
}

void lope_world_header_read(byte_reader *reader, world_header *header)
{
    code_world_header(&(codec){.reader = reader}, header);
}

bool lope_saved_character_read(byte_reader *reader, saved_character *saved)
{
    codec c = {.reader = reader};
    *saved = (saved_character){.id = 0};
    CODE_FIELD(&c, saved, id);
    CODE_FIELD(&c, saved, snapshot_size);
    saved->snapshot = read_bytes(reader, saved->snapshot_size);
    const bool has_sound_pawn = code_pawn(&c, &saved->pawn);
    CODE_FIELD(&c, saved, base_turn);
    CODE_FIELD(&c, saved, request_count);
    for (uint32_t i = 0; i < saved->request_count && i < MAX_EXTENSIONS; i++) {
        CODE_FIELD(&c, &saved->requests[i], id);
        CODE_FIELD(&c, &saved->requests[i], size);
        saved->requests[i].bytes = read_bytes(reader, saved->requests[i].size);
    }
    return !reader->overran && has_sound_pawn && fabsf(saved->base_turn) <= 180 &&
           saved->request_count <= MAX_EXTENSIONS;
}

static void write_requests(lope_character *character, byte_writer *writer)
{
    const extension_list *list = character->extensions;
    const uint8_t count = (uint8_t)(list ? list->count : 0);
    write_number(writer, &count, sizeof count);
    character->calls++;
    for (uint32_t i = 0; i < count; i++) {
        const lope_extension_def *def = &list->items[i].def;
        const uint16_t size = (uint16_t)(def->save_requests ? def->request_size : 0);
        extension_bytes requests;
        memset(requests.bytes, 0, size);
        if (def->save_requests) {
            def->save_requests(def->user, requests.bytes);
        }
        write_number(writer, &def->id, sizeof def->id);
        write_number(writer, &size, sizeof size);
        write_bytes(writer, requests.bytes, size);
    }
    character->calls--;
}

static void write_saved_character(lope_character *character, byte_writer *writer)
{
    uint8_t bytes[LOPE_MAX_SNAPSHOT_BYTES];
    byte_writer snapshot_writer = {bytes, sizeof bytes, 0};
    lope_snapshot_write(character, &snapshot_writer);
    const uint16_t size = (uint16_t)snapshot_writer.size;
    write_number(writer, &character->id, sizeof character->id);
    write_number(writer, &size, sizeof size);
    write_bytes(writer, bytes, size);
    lope_pawn pawn = character->pawn;
    code_pawn(&(codec){.writer = writer}, &pawn);
    write_number(writer, &character->drawn.base_turn, sizeof character->drawn.base_turn);
    write_requests(character, writer);
}

lope_result lope_world_save(const lope_world *world, uint8_t *bytes, size_t capacity, size_t *size)
{
    const lope_result result = lope_refuse_in_tick(world, NULL, "saving a world");
    if (result != LOPE_OK) {
        return result;
    }
    if (!size) {
        return REFUSE_NULL(&world->host, "size");
    }
    byte_writer writer = {NULL, bytes ? capacity : 0, 0};
    writer.bytes = bytes;
    world_header header = {WORLD_MAGIC,       WORLD_FORMAT,    world->tick,
                           world->highest_id, world->dilation, world->character_count};
    code_world_header(&(codec){.writer = &writer}, &header);
    for (uint32_t i = 0; i < world->character_count; i++) {
        write_saved_character(world->characters[i], &writer);
    }
    write_checksum(&writer);
    *size = writer.size;
    if (bytes && writer.size > capacity) {
        return REFUSE(&world->host, LOPE_ERROR_FULL, "capacity is %lu, but the world has %lu bytes",
                      (unsigned long)capacity, (unsigned long)writer.size);
    }
    return LOPE_OK;
}

uint64_t lope_world_hash(const lope_world *world)
{
    if (!world) {
        return 0;
    }
    uint64_t dilation;
    memcpy(&dilation, &world->dilation, sizeof dilation);
    uint64_t hash = hash_mixed(hash_mixed(hash_mixed(1, world->tick), world->highest_id), dilation);
    for (uint32_t i = 0; i < world->character_count; i++) {
        hash = hash_mixed(hash, lope_character_hash(world->characters[i]));
    }
    return hash;
}
