/* The bytes of a snapshot. docs/determinism.md describes them. */
#include "movement/saving/snapshot.h"

#include "movement/saving/codec.h"

static LOPE_INLINE void code_floor(codec *c, floor_state *floor)
{
    code_number(c, "floor.kind", &floor->kind, sizeof floor->kind);
    if (floor->kind == FLOOR_NONE) {
        return;
    }
    code_vector(c, "floor.normal", &floor->normal);
    code_number(c, "floor.height", &floor->height, sizeof floor->height);
    code_number(c, "floor.body", &floor->surface.body, sizeof floor->surface.body);
    code_number(c, "floor.material", &floor->surface.material, sizeof floor->surface.material);
    code_number(c, "floor.flags", &floor->surface.flags, sizeof floor->surface.flags);
}

static void code_flagged_fields(codec *c, character_state *state)
{
    if (has_flag(state, STATE_HAS_BASE)) {
        lope_quat *q = &state->base_pose.rotation;
        double *parts[] = {&q->x, &q->y, &q->z, &q->w};
        code_vector(c, "base.position", &state->base_pose.position);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            code_number(c, "base.rotation", parts[i], sizeof *parts[i]);
        }
    }
    if (has_flag(state, STATE_HAS_FORCES)) {
        code_vector(c, "impulse", &state->velocity_change);
        code_vector(c, "force", &state->force);
    }
    if (has_flag(state, STATE_HAS_LAUNCH)) {
        code_vector(c, "launch", &state->launch);
        CODE_FIELD(c, state, launch_flags);
    }
    if (has_flag(state, STATE_HAS_EXCESS)) {
        code_vector(c, "additive_velocity", &state->excess);
    }
    if (has_flag(state, STATE_HAS_FORMER_BASE)) {
        code_vector(c, "former_base_velocity", &state->former_base_velocity);
    }
}

static LOPE_INLINE void code_state(codec *c, character_state *state)
{
    code_vector(c, "position", &state->position);
    code_vector(c, "velocity", &state->velocity);
    CODE_FIELD(c, state, yaw);
    CODE_FIELD(c, state, half_height);
    CODE_FIELD(c, state, mode);
    CODE_FIELD(c, state, sub_mode);
    CODE_FIELD(c, state, flags);
    CODE_FIELD(c, state, jump_count);
    CODE_FIELD(c, state, jump_hold_left);
    CODE_FIELD(c, state, coyote_left);
    CODE_FIELD(c, state, jump_buffer_left);
    code_floor(c, &state->floor);
    if (has_flag(state, ~(unsigned)STATE_CROUCHED)) {
        code_flagged_fields(c, state);
    }
    CODE_FIELD(c, state, last_source_id);
    CODE_FIELD(c, state, source_count);
    CODE_FIELD(c, state, trigger_count);
}

static bool code_tuning(codec *c, snapshot *parts, const lope_settings *base)
{
    code_name(c, "settings");
    if (c->writer) {
        lope_settings_write_changes(base, &parts->settings, c->writer);
    } else {
        parts->settings = *base;
        if (!lope_settings_read_changes(c->reader, &parts->settings, c->watched, &c->watched_field)) {
            return false;
        }
    }
    code_vector(c, "axes", &parts->axes.forward);
    code_vector(c, "axes", &parts->axes.right);
    code_vector(c, "axes", &parts->axes.up);
    return true;
}

static void code_extension(codec *c, saved_extension *saved)
{
    code_number(c, "extension.id", &saved->id, sizeof saved->id);
    code_number(c, "extension.size", &saved->size, sizeof saved->size);
    code_name(c, "extension.state");
    if (c->writer) {
        write_bytes(c->writer, saved->bytes, saved->size);
    } else {
        saved->bytes = read_bytes(c->reader, saved->size);
    }
}

static LOPE_INLINE bool code_snapshot(codec *c, snapshot *parts, const lope_settings *base)
{
    CODE_FIELD(c, &parts->header, magic);
    CODE_FIELD(c, &parts->header, format);
    CODE_FIELD(c, &parts->header, simulation_version);
    CODE_FIELD(c, &parts->header, id);
    CODE_FIELD(c, &parts->header, definition_hash);
    character_state *state = &parts->state;
    code_state(c, state);
    CODE_FIELD(c, parts, extension_count);
    code_number(c, "settings", &parts->has_own_tuning, sizeof parts->has_own_tuning);
    if (state->source_count > MAX_SOURCES || state->trigger_count > MAX_TRIGGERS ||
        parts->extension_count > MAX_EXTENSIONS || parts->has_own_tuning > 1 ||
        (parts->has_own_tuning && !code_tuning(c, parts, base))) {
        return false;
    }
    for (uint32_t i = 0; i < state->trigger_count; i++) {
        code_number(c, "triggers", &state->triggers[i], sizeof state->triggers[i]);
    }
    for (uint32_t i = 0; i < state->source_count; i++) {
        active_source *source = &parts->sources[i];
        *source = c->writer ? *source : (active_source){.id = 0};
        code_number(c, "source.id", &source->id, sizeof source->id);
        code_number(c, "source.elapsed", &source->elapsed, sizeof source->elapsed);
        code_source_def(c, &source->def);
    }
    for (uint32_t i = 0; i < parts->extension_count; i++) {
        code_extension(c, &parts->extensions[i]);
    }
    code_name(c, "checksum");
    return true;
}

static void take_apart(const lope_character *character, snapshot *parts)
{
    parts->header = (snapshot_header){SNAPSHOT_MAGIC, SNAPSHOT_FORMAT, (uint16_t)lope_simulation_version(),
                                      character->id, character->definition->block.hash};
    parts->state = character->state;
    parts->has_own_tuning = character->tuning != &character->definition->tuning;
    if (parts->has_own_tuning) {
        parts->axes = character->tuning->axes;
        parts->settings = character->tuning->settings;
    }
    for (uint32_t i = 0; i < character->state.source_count; i++) {
        parts->sources[i] = character->sources[i];
    }
    parts->extension_count = (uint8_t)(character->extensions ? character->extensions->count : 0);
    for (uint32_t i = 0; i < parts->extension_count; i++) {
        const extension *e = &character->extensions->items[i];
        parts->extensions[i] = (saved_extension){e->def.id, (uint16_t)e->def.state_size,
                                                 character->extension_state + e->state_offset};
    }
}

/* Returns the checksum. */
static uint64_t write_snapshot(const lope_character *character, byte_writer *writer)
{
    snapshot parts;
    take_apart(character, &parts);
    byte_writer own = *writer;
    code_snapshot(&(codec){.writer = &own}, &parts, &character->definition->tuning.settings);
    const uint64_t checksum = hash_of_bytes(own.bytes, own.size);
    write_number(&own, &checksum, sizeof checksum);
    *writer = own;
    return checksum;
}

lope_result lope_character_save(const lope_character *character, uint8_t *bytes, size_t capacity,
                                size_t *size)
{
    if (!character || !size || (!bytes && capacity > 0)) {
        return REFUSE_NULL(host_of(character), !character ? "character" : !size ? "size" : "bytes");
    }
    uint8_t whole[LOPE_MAX_SNAPSHOT_BYTES];
    byte_writer writer = {whole, sizeof whole, 0};
    write_snapshot(character, &writer);
    *size = writer.size;
    if (!bytes || writer.size > capacity) {
        return REFUSE(host_of(character), LOPE_ERROR_FULL, "capacity is %u, but the snapshot has %u bytes",
                      (unsigned)capacity, (unsigned)writer.size);
    }
    memcpy(bytes, whole, writer.size);
    return LOPE_OK;
}

uint64_t lope_character_hash(const lope_character *character)
{
    uint8_t whole[LOPE_MAX_SNAPSHOT_BYTES];
    return character ? write_snapshot(character, &(byte_writer){whole, sizeof whole, 0}) : 0;
}

static LOPE_INLINE bool read_snapshot(codec *c, const lope_settings *base, snapshot *parts)
{
    parts->state = (character_state){.floor.normal = {0, 0, 1}};
    return code_snapshot(c, parts, base) && !c->reader->overran &&
           c->reader->size - c->reader->position == sizeof(uint64_t);
}

bool lope_snapshot_read(const uint8_t *bytes, size_t size, const lope_settings *base, snapshot *parts)
{
    return read_snapshot(&(codec){.reader = &(byte_reader){bytes, size, 0, false}}, base, parts);
}

static const char *field_at(const uint8_t *bytes, size_t size, size_t offset)
{
    codec c = {.reader = &(byte_reader){bytes, size, 0, false}, .watched = offset};
    snapshot parts;
    read_snapshot(&c, &(lope_settings){0}, &parts);
    return c.watched_field;
}

const char *lope_snapshot_difference(const uint8_t *a, size_t a_size, const uint8_t *b, size_t b_size)
{
    if (!a || !b) {
        return a == b ? NULL : "size";
    }
    size_t at = 0;
    while (at < a_size && at < b_size && a[at] == b[at]) {
        at++;
    }
    if (at == a_size || at == b_size) {
        return a_size == b_size ? NULL : "size";
    }
    /* Where one lists a changed setting that the other does not, that one's name says more. */
    return a[at] < b[at] ? field_at(a, a_size, at) : field_at(b, b_size, at);
}
