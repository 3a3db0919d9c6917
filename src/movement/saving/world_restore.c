/* Adopting a saved world. Each step walks the saved characters anew, and only the last changes one. */
#include "movement/saving/restore.h"
#include "movement/saving/world_bytes.h"
#include "movement/state/lookup.h"

typedef struct world_restore {
    lope_world *world;
    const lope_roster *roster;
    world_header header;
    byte_reader characters; /* At the first. */
} world_restore;

typedef lope_result character_visit(const world_restore *restore, const saved_character *saved);

static lope_result visit_saved(const world_restore *restore, character_visit *visit)
{
    byte_reader reader = restore->characters;
    saved_character saved;
    lope_result result = LOPE_OK;
    for (uint32_t i = 0; i < restore->header.character_count && result == LOPE_OK; i++) {
        lope_saved_character_read(&reader, &saved);
        result = visit(restore, &saved);
    }
    return result;
}

static bool has_sound_characters(const world_restore *restore)
{
    byte_reader reader = restore->characters;
    saved_character saved;
    uint64_t last_id = 0;
    for (uint32_t i = 0; i < restore->header.character_count; i++) {
        if (!lope_saved_character_read(&reader, &saved) || saved.id <= last_id) {
            return false;
        }
        last_id = saved.id;
    }
    return !reader.overran && reader.position == reader.size && last_id <= restore->header.highest_id;
}

static lope_result open_saved_world(world_restore *restore, const uint8_t *bytes, size_t size)
{
    const lope_host *host = &restore->world->host;
    const bool is_whole = has_its_checksum(bytes, size);
    restore->characters = (byte_reader){bytes, is_whole ? size - sizeof(uint64_t) : 0, 0, false};
    lope_world_header_read(&restore->characters, &restore->header);
    const world_header *header = &restore->header;
    if (header->magic != WORLD_MAGIC || restore->characters.overran) {
        return REFUSE(host, LOPE_ERROR_CORRUPT,
                      "the saved world is cut short or damaged: its checksum or its mark is wrong");
    }
    if (header->format != WORLD_FORMAT) {
        return REFUSE(host, LOPE_ERROR_VERSION, "the saved world has format %u, but this library reads %u",
                      (unsigned)header->format, (unsigned)WORLD_FORMAT);
    }
    if (!(header->dilation >= 0 && header->dilation <= MAX_DILATION) || !has_sound_characters(restore)) {
        return REFUSE(host, LOPE_ERROR_CORRUPT, "the saved world is damaged: a field is impossible");
    }
    return LOPE_OK;
}

static lope_result make_if_missing(const world_restore *restore, const saved_character *saved)
{
    lope_world *world = restore->world;
    const lope_roster *roster = restore->roster;
    if (lope_world_find_character(world, saved->id)) {
        return LOPE_OK;
    }
    const lope_result result =
        roster && roster->make ? roster->make(roster->user, world, saved->id) : LOPE_OK;
    lope_character *made = lope_world_find_character(world, saved->id);
    if (made) {
        made->is_on_trial = true;
    } else if (result == LOPE_OK) {
        return REFUSE(&world->host, LOPE_ERROR_NOT_FOUND,
                      "the save has character %llu, which the world lacks and no roster made",
                      (unsigned long long)saved->id);
    }
    return result;
}

static lope_result check_saved_character(const world_restore *restore, const saved_character *saved)
{
    checked_snapshot checked;
    return lope_snapshot_check(lope_world_find_character(restore->world, saved->id), saved->snapshot,
                               saved->snapshot_size, &checked);
}

static void adopt_pawn(lope_pawn *pawn, const lope_pawn *saved)
{
    const lope_pawn own = *pawn;
    *pawn = *saved;
    pawn->host = own.host;
    pawn->space = own.space;
    pawn->possessor = own.possessor;
}

static void adopt_requests(lope_character *character, const saved_character *saved)
{
    character->calls++;
    for (uint32_t i = 0; i < saved->request_count; i++) {
        const extension *e = lope_find_extension(character, saved->requests[i].id);
        if (e && e->def.restore_requests) {
            extension_bytes requests = {.bytes = {0}};
            const size_t size = saved->requests[i].size;
            memcpy(requests.bytes, saved->requests[i].bytes,
                   size < e->def.request_size ? size : e->def.request_size);
            e->def.restore_requests(e->def.user, requests.bytes);
        }
    }
    character->calls--;
}

static lope_result adopt_saved_character(const world_restore *restore, const saved_character *saved)
{
    lope_character *character = lope_world_find_character(restore->world, saved->id);
    checked_snapshot checked;
    const lope_result result =
        lope_snapshot_check(character, saved->snapshot, saved->snapshot_size, &checked);
    if (result == LOPE_OK) {
        character->tick = restore->header.tick;
        character->report.count = character->report.shown = 0;
        character->is_on_trial = false;
        lope_snapshot_adopt(character, &checked);
        character->drawn.previous_position = character->state.position;
        character->drawn.previous_yaw = (float)character->state.yaw;
        character->drawn.base_turn = saved->base_turn;
        adopt_pawn(&character->pawn, &saved->pawn);
        adopt_requests(character, saved);
    }
    return result;
}

/* From the last, so that few pointers have to move. A callback may destroy others too. */
static void destroy_those_on_trial(const world_restore *restore)
{
    lope_world *world = restore->world;
    for (uint32_t i = world->character_count; i-- > 0;) {
        lope_character *character = lope_world_character_at(world, i);
        if (character && character->is_on_trial) {
            const uint64_t id = character->id;
            character->is_on_trial = false;
            if (restore->roster && restore->roster->forget) {
                restore->roster->forget(restore->roster->user, character);
            }
            lope_character_destroy(lope_world_find_character(world, id));
        }
    }
}

static lope_result check_roster(const world_restore *restore)
{
    const lope_world *world = restore->world;
    if (!restore->roster && world->character_count > restore->header.character_count) {
        return REFUSE(&world->host, LOPE_ERROR_EXISTS,
                      "the world has characters that the save lacks, and there is no roster");
    }
    return LOPE_OK;
}

static lope_result restore_characters(const world_restore *restore)
{
    lope_world *world = restore->world;
    const uint64_t highest_id = world->highest_id;
    lope_result result = visit_saved(restore, make_if_missing);
    result = result == LOPE_OK ? check_roster(restore) : result;
    result = result == LOPE_OK ? visit_saved(restore, check_saved_character) : result;
    if (result != LOPE_OK) {
        destroy_those_on_trial(restore);
        world->highest_id = highest_id;
        return result;
    }
    for (uint32_t i = 0; i < world->character_count; i++) {
        world->characters[i]->is_on_trial = true;
    }
    result = visit_saved(restore, adopt_saved_character);
    if (result == LOPE_OK) {
        destroy_those_on_trial(restore);
    }
    return result;
}

lope_result lope_world_restore(lope_world *world, const uint8_t *bytes, size_t size,
                               const lope_roster *roster)
{
    lope_result result = lope_refuse_in_tick(world, NULL, "restoring a world");
    if (result != LOPE_OK) {
        return result;
    }
    if (!bytes) {
        return REFUSE_NULL(&world->host, "bytes");
    }
    if (lope_world_is_calling(world)) {
        return REFUSE(&world->host, LOPE_ERROR_STATE,
                      "restoring a world is not possible in one of its callbacks");
    }
    world_restore restore = {.world = world, .roster = roster};
    result = open_saved_world(&restore, bytes, size);
    world->calls++;
    result = result == LOPE_OK ? restore_characters(&restore) : result;
    world->calls--;
    if (result == LOPE_OK) {
        world->tick = restore.header.tick;
        world->highest_id = restore.header.highest_id;
        world->dilation = restore.header.dilation;
        lope_crowd_publish(&world->crowd, world, 0, world->characters_collide);
    }
    return result;
}
