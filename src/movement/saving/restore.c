/* Checking a snapshot, and only then adopting it. */
#include "movement/rules/sources.h"
#include "movement/saving/snapshot.h"
#include "movement/state/lookup.h"
#include "movement/world/extensions.h"

static lope_result check_snapshot_header(const lope_character *character, const snapshot_header *header,
                                         bool is_whole)
{
    const lope_host *host = host_of(character);
    if (header->magic == SNAPSHOT_MAGIC && header->format != SNAPSHOT_FORMAT && is_whole) {
        return REFUSE(host, LOPE_ERROR_VERSION, "the snapshot has format %u, but this library reads %u",
                      (unsigned)header->format, (unsigned)SNAPSHOT_FORMAT);
    }
    if (header->magic != SNAPSHOT_MAGIC || !is_whole) {
        return REFUSE(host, LOPE_ERROR_CORRUPT,
                      "the snapshot is cut short or damaged: its checksum or its mark is wrong");
    }
    /* An earlier version's state is as good as any, and goes on under this one's rules. */
    if (header->simulation_version > lope_simulation_version()) {
        return REFUSE(host, LOPE_ERROR_VERSION, "the snapshot is of simulation version %u, but this is %u",
                      (unsigned)header->simulation_version, (unsigned)lope_simulation_version());
    }
    if (header->id != character->id) {
        return REFUSE(host, LOPE_ERROR_ARGUMENT, "the snapshot is of the character with id %.0f, not %.0f",
                      (double)header->id, (double)character->id);
    }
    if (header->definition_hash != character->definition->block.hash) {
        return REFUSE(
            host, LOPE_ERROR_VERSION,
            "the snapshot is of a character with another definition: its settings or its space differ");
    }
    return LOPE_OK;
}

static bool is_duration(double seconds)
{
    return seconds >= 0 && seconds <= LOPE_MAX_COORDINATE;
}

static bool has_length_one(double square)
{
    return fabs(square - 1) < 1e-4;
}

/* The name of the first field that no tick could have left as it is, or NULL. */
static const char *find_impossible_field(const character_state *state, const lope_settings *settings)
{
    const double most = LOPE_MAX_COORDINATE;
    const floor_state *floor = &state->floor;
    const lope_quat rotation = state->base_pose.rotation;
    if (!is_within(state->position, most)) {
        return "position";
    }
    if (!is_within(state->velocity, most) || !is_within(state->excess, most) ||
        !is_within(state->former_base_velocity, most)) {
        return "velocity";
    }
    if (!(fabs(state->yaw) <= 180)) {
        return "yaw";
    }
    if (!(state->half_height >= settings->radius && state->half_height <= settings->half_height)) {
        return "half_height";
    }
    if (state->mode > LOPE_MODE_CUSTOM || (state->mode != LOPE_MODE_CUSTOM && state->sub_mode != 0)) {
        return "mode";
    }
    if (!is_duration(state->jump_hold_left) || !is_duration(state->coyote_left) ||
        !is_duration(state->jump_buffer_left)) {
        return "jump timer";
    }
    if (floor->kind > FLOOR_STEEP || !has_length_one(length_squared(floor->normal)) ||
        floor->normal.z < LEAST_FLOOR_NORMAL_Z || !(fabs(floor->height) <= most)) {
        return "floor";
    }
    if (has_flag(state, STATE_HAS_BASE) &&
        !(is_within(state->base_pose.position, most) && has_length_one(quat_dot(rotation, rotation)))) {
        return "base";
    }
    return is_within(state->velocity_change, most) && is_within(state->force, most) &&
                   is_within(state->launch, most)
               ? NULL
               : "force or launch";
}

static bool check_saved_sources(const lope_character *character, const snapshot *parts)
{
    const lope_host *host = host_of(character);
    if (!lope_check_range(host, "the snapshot's count of sources, for max_sources", parts->state.source_count,
                          0, character->max_sources)) {
        return false;
    }
    for (uint32_t i = 0; i < parts->state.source_count; i++) {
        if (!lope_check_range(host, "source.elapsed", parts->sources[i].elapsed, 0, LOPE_MAX_COORDINATE) ||
            !lope_check_source(character->world, &parts->sources[i].def)) {
            return false;
        }
    }
    return true;
}

static lope_result check_saved_values(const lope_character *character, snapshot *parts)
{
    const lope_host *host = host_of(character);
    const lope_space *space = &character->world->space;
    parts->axes.units_per_metre = space->units_per_metre;
    if ((parts->has_own_tuning &&
         !(lope_check_settings(host, space, &parts->settings) && lope_check_space(host, &parts->axes))) ||
        !check_saved_sources(character, parts)) {
        return LOPE_ERROR_CORRUPT;
    }
    const char *field = find_impossible_field(
        &parts->state, parts->has_own_tuning ? &parts->settings : &character->definition->tuning.settings);
    const extension *mode = lope_find_extension(character, parts->state.sub_mode);
    if (!field && parts->state.mode == LOPE_MODE_CUSTOM && !(mode && mode->def.move)) {
        field = "sub_mode";
    }
    return field ? REFUSE(host, LOPE_ERROR_CORRUPT, "the snapshot's %s is impossible", field) : LOPE_OK;
}

static lope_result check_saved_extensions(const lope_character *character, const snapshot *parts,
                                          extension_bytes *state)
{
    const extension_list *list = character->extensions;
    bool are_the_same = parts->extension_count == (list ? list->count : 0);
    for (uint32_t i = 0; list && are_the_same && i < list->count; i++) {
        const saved_extension *saved = &parts->extensions[i];
        are_the_same = saved->id == list->items[i].def.id && saved->size == list->items[i].def.state_size;
        if (are_the_same) {
            memcpy(state->bytes + list->items[i].state_offset, saved->bytes, saved->size);
        }
    }
    if (!are_the_same) {
        return REFUSE(host_of(character), LOPE_ERROR_VERSION,
                      "the snapshot is of a character with other extensions");
    }
    if (list && !lope_extensions_accept(character, state)) {
        return REFUSE(host_of(character), LOPE_ERROR_CORRUPT,
                      "an extension does not accept its state in the snapshot");
    }
    return LOPE_OK;
}

static void adopt_snapshot(lope_character *character, const snapshot *parts,
                           const extension_bytes *extension_state)
{
    const tuning *shared = &character->definition->tuning;
    lope_character_adopt_tuning(character, parts->has_own_tuning ? &parts->settings : &shared->settings,
                                parts->has_own_tuning ? &parts->axes : &shared->axes);
    /* What was drawn last keeps its place relative to the character, so the next frame shows no streak. */
    drawn_state *drawn = &character->drawn;
    drawn->previous_position =
        plus(drawn->previous_position, minus(parts->state.position, character->state.position));
    character->state = parts->state;
    for (uint32_t i = 0; i < parts->state.source_count; i++) {
        character->sources[i] = parts->sources[i];
        if (parts->sources[i].def.target != 0 && !character->world->has_followers) {
            character->world->has_followers = true;
        }
    }
    if (character->extensions) {
        memcpy(character->extension_state, extension_state->bytes, character->extensions->state_size);
    }
    character->report.count = character->report.shown;
    forget_surroundings(character);
}

static bool has_its_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t checksum;
    if (size < sizeof checksum) {
        return false;
    }
    copy_little_endian(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    return checksum == hash_of_bytes(bytes, size - sizeof checksum);
}

lope_result lope_character_restore(lope_character *character, const uint8_t *bytes, size_t size)
{
    const lope_host *host = host_of(character);
    if (!character || !bytes) {
        return REFUSE_NULL(host, character ? "bytes" : "character");
    }
    if (character->is_in_tick) {
        return REFUSE(host, LOPE_ERROR_STATE, "a character cannot be restored from within its own tick");
    }
    snapshot parts;
    extension_bytes extension_state;
    const bool is_readable = lope_snapshot_read(bytes, size, &character->definition->tuning.settings, &parts);
    lope_result result = check_snapshot_header(
        character, &parts.header, size <= LOPE_MAX_SNAPSHOT_BYTES && has_its_checksum(bytes, size));
    if (result == LOPE_OK && !is_readable) {
        result =
            REFUSE(host, LOPE_ERROR_CORRUPT, "the snapshot is damaged: its fields do not add up to its size");
    }
    result = result == LOPE_OK ? check_saved_extensions(character, &parts, &extension_state) : result;
    result = result == LOPE_OK ? check_saved_values(character, &parts) : result;
    if (result == LOPE_OK) {
        adopt_snapshot(character, &parts, &extension_state);
    }
    return result;
}
