
#include "movement/saving/restore.h"
#include "movement/rules/sources.h"
#include "movement/saving/snapshot.h"
#include "movement/state/lookup.h"
#include "movement/world/extensions.h"
#include "movement/world/placing.h"

static lope_result check_snapshot_header(const lope_character *character, const snapshot_header *header,
                                         bool is_whole)
{
    const lope_host *host = host_of(character);
    if (header->magic == SNAPSHOT_MAGIC && (header->format == 0 || header->format > SNAPSHOT_FORMAT) &&
        is_whole) {
        return REFUSE(host, LOPE_ERROR_VERSION, "the snapshot has format %u, but this library reads 1 to %u",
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
        !is_within(state->carry, most) || !(fabs(state->carry_left) <= most)) {
        return "velocity";
    }
    if (state->flags > STATE_KNOWN_FLAGS ||
        (has_flag(state, STATE_HAS_BASE) && has_flag(state, STATE_HAS_CARRY))) {
        return "flags";
    }
    if (!is_within(state->pin_normal, 2)) {
        return "pin";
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

static bool has_sound_events(const snapshot *parts)
{
    for (uint32_t i = 0; i < parts->event_count; i++) {
        if (!lope_event_name(parts->events[i].type)) {
            return false;
        }
    }
    return true;
}

/* Fills in what the snapshot leaves to the definition, and fits its capsule to one that has changed. */
static void complete_tuning(const lope_character *character, snapshot *parts)
{
    const tuning *shared = &character->definition->tuning;
    lope_settings *settings = &parts->settings;
    if (!(parts->parts & PART_SETTINGS)) {
        *settings = shared->settings;
    }
    if (!(parts->parts & PART_AXES)) {
        parts->axes = parts->header.format == 1 ? shared->axes : character->world->space;
    }
    parts->axes.units_per_metre = shared->axes.units_per_metre;
    if (parts->header.definition_hash != definition_hash_of(character) && parts->state.half_height > 0) {
        settings->half_height =
            settings->half_height < settings->radius ? settings->radius : settings->half_height;
        fit_height(&parts->state, settings);
    }
}

static lope_result check_saved_values(const lope_character *character, snapshot *parts)
{
    const lope_host *host = host_of(character);
    complete_tuning(character, parts);
    if (((parts->parts & PART_SETTINGS) &&
         !lope_check_settings(host, &character->world->space, &parts->settings)) ||
        ((parts->parts & PART_AXES) && !lope_check_space(host, &parts->axes)) ||
        !check_saved_sources(character, parts)) {
        return LOPE_ERROR_CORRUPT;
    }
    const char *field = find_impossible_field(&parts->state, &parts->settings);
    const extension *mode = lope_find_extension(character, parts->state.sub_mode);
    if (!field && parts->state.mode == LOPE_MODE_CUSTOM && !(mode && mode->def.move)) {
        field = "sub_mode";
    }
    if (!field && !(is_within(vec3(parts->step_lag, parts->eye_lag, 0), LOPE_MAX_COORDINATE) &&
                    has_sound_events(parts))) {
        field = "lag or event";
    }
    return field ? REFUSE(host, LOPE_ERROR_CORRUPT, "the snapshot's %s is impossible", field) : LOPE_OK;
}

static bool take_extension_state(lope_character *character, const lope_extension_def *def,
                                 const saved_extension *saved, uint8_t *state)
{
    const bool is_same_version = saved->size == 0 || saved->version == def->state_version;
    if (def->upgrade && !(is_same_version && saved->size == def->state_size)) {
        extension_bytes old;
        write_bytes(&(byte_writer){old.bytes, sizeof old.bytes, 0}, saved->bytes, saved->size);
        character->calls++;
        const bool is_upgraded = saved->size <= sizeof old.bytes &&
                                 def->upgrade(def->user, state, old.bytes, saved->size, saved->version);
        character->calls--;
        return is_upgraded;
    }
    write_bytes(&(byte_writer){state, def->state_size, 0}, saved->bytes, saved->size);
    return is_same_version && saved->size <= def->state_size;
}

static lope_result check_saved_extensions(lope_character *character, const snapshot *parts,
                                          extension_bytes *state)
{
    const lope_host *host = host_of(character);
    const extension_list *list = character->extensions;
    const saved_extension none = {0};
    const saved_extension *next = parts->extensions;
    const saved_extension *end = next + parts->extension_count;
    memset(state->bytes, 0, list ? list->state_size : 0);
    for (uint32_t i = 0; list && i < list->count; i++) {
        const extension *e = &list->items[i];
        const saved_extension *saved = next < end && next->id == e->def.id ? next++ : &none;
        if (!take_extension_state(character, &e->def, saved, state->bytes + e->state_offset)) {
            return REFUSE(host, LOPE_ERROR_VERSION,
                          "extension %u cannot upgrade its state from the snapshot's version %u, of %u bytes",
                          (unsigned)e->def.id, (unsigned)saved->version, (unsigned)saved->size);
        }
    }
    if (next < end) {
        return REFUSE(host, LOPE_ERROR_VERSION, "the snapshot has extension %u, which the character lacks",
                      (unsigned)next->id);
    }
    if (list && !lope_extensions_accept(character, state)) {
        return REFUSE(host, LOPE_ERROR_CORRUPT, "an extension does not accept its state in the snapshot");
    }
    return LOPE_OK;
}

void lope_snapshot_adopt(lope_character *character, const checked_snapshot *checked)
{
    const snapshot *parts = &checked->parts;
    const tuning *shared = &character->definition->tuning;
    lope_character_adopt_tuning(
        character, parts->parts & PART_SETTINGS ? &parts->settings : &shared->settings, &parts->axes);
    /* What was drawn last keeps its place relative to the character, so the next frame shows no streak. */
    drawn_state *drawn = &character->drawn;
    drawn->previous_position =
        plus(drawn->previous_position, minus(parts->state.position, character->state.position));
    drawn->step_lag = drawn->previous_step_lag = parts->step_lag;
    drawn->eye_lag = drawn->previous_eye_lag = parts->eye_lag;
    character->state = parts->state;
    for (uint32_t i = 0; i < parts->state.source_count; i++) {
        character->sources[i] = parts->sources[i];
        if (parts->sources[i].def.target != 0 && !character->world->has_followers) {
            character->world->has_followers = true;
        }
    }
    if (character->extensions) {
        memcpy(character->extension_state, checked->extension_state.bytes, character->extensions->state_size);
    }
    character->report.count = character->report.shown;
    for (uint32_t i = 0; i < parts->event_count; i++) {
        lope_report_add(&character->report, &parts->events[i]);
    }
    character->is_placed = true;
    forget_surroundings(character);
    lope_character_follow_gravity(character);
}

lope_result lope_snapshot_check(lope_character *character, const uint8_t *bytes, size_t size,
                                checked_snapshot *checked)
{
    const lope_host *host = host_of(character);
    if (!character || !bytes) {
        return REFUSE_NULL(host, character ? "bytes" : "character");
    }
    if (is_in_use(character)) {
        return REFUSE(host, LOPE_ERROR_STATE,
                      "a character cannot be restored from within its own tick or callback");
    }
    snapshot *parts = &checked->parts;
    const bool is_readable = lope_snapshot_read(bytes, size, &character->definition->tuning.settings, parts);
    lope_result result = check_snapshot_header(
        character, &parts->header, size <= LOPE_MAX_SNAPSHOT_BYTES && has_its_checksum(bytes, size));
    if (result == LOPE_OK && !is_readable) {
        result =
            REFUSE(host, LOPE_ERROR_CORRUPT, "the snapshot is damaged: its fields do not add up to its size");
    }
    if (result == LOPE_OK && parts->header.format > 1 &&
        parts->header.space_hash != character->world->space_hash) {
        result = REFUSE(host, LOPE_ERROR_VERSION,
                        "the snapshot is of a world with another space: its units or its axes differ");
    }
    result = result == LOPE_OK ? check_saved_extensions(character, parts, &checked->extension_state) : result;
    return result == LOPE_OK ? check_saved_values(character, parts) : result;
}

lope_result lope_character_restore(lope_character *character, const uint8_t *bytes, size_t size)
{
    checked_snapshot checked;
    const lope_result result = lope_snapshot_check(character, bytes, size, &checked);
    if (result == LOPE_OK) {
        lope_snapshot_adopt(character, &checked);
    }
    return result;
}

lope_result lope_snapshot_check_from_peer(lope_character *character, const uint8_t *bytes, size_t size,
                                          checked_snapshot *checked)
{
    const lope_result result = lope_snapshot_check(character, bytes, size, checked);
    if (result == LOPE_OK && checked->parts.header.definition_hash != definition_hash_of(character)) {
        return REFUSE(host_of(character), LOPE_ERROR_VERSION,
                      "the peer's character has another definition: its settings or its extensions differ");
    }
    return result;
}
