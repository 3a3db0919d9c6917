/* The bytes of a snapshot. docs/formats.md describes them. */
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

static void code_flagged_fields(codec *c, character_state *state, bool is_format_1)
{
    if (has_flag(state, STATE_HAS_BASE)) {
        if (!is_format_1) {
            CODE_FIELD(c, state, base);
        }
        code_vector(c, "base.position", &state->base_pose.position);
        code_quat(c, "base.rotation", &state->base_pose.rotation);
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
    if (has_flag(state, STATE_HAS_CARRY)) {
        code_vector(c, "carry", &state->carry);
        if (!is_format_1) {
            CODE_FIELD(c, state, carry_left);
        }
    }
    if (has_flag(state, STATE_IS_PINNED)) {
        CODE_FIELD(c, state, pin);
        code_vector(c, "pin", &state->pin_normal);
    }
    for (size_t i = 0; has_flag(state, STATE_HAS_HEADING) && i < COUNT_OF(state->heading); i++) {
        code_number(c, "heading", &state->heading[i], sizeof state->heading[i]);
    }
}

static LOPE_INLINE void code_state(codec *c, character_state *state, bool is_format_1)
{
    code_vector(c, "position", &state->position);
    code_vector(c, "velocity", &state->velocity);
    CODE_FIELD(c, state, yaw);
    CODE_FIELD(c, state, half_height);
    CODE_FIELD(c, state, mode);
    CODE_FIELD(c, state, sub_mode);
    if (is_format_1) {
        uint8_t flags = 0;
        code_number(c, "flags", &flags, sizeof flags);
        state->flags = flags;
    } else {
        CODE_FIELD(c, state, flags);
        CODE_FIELD(c, state, teleport_count);
    }
    CODE_FIELD(c, state, jump_count);
    CODE_FIELD(c, state, jump_hold_left);
    CODE_FIELD(c, state, coyote_left);
    CODE_FIELD(c, state, jump_buffer_left);
    code_floor(c, &state->floor);
    if (has_flag(state, ~(unsigned)STATE_CROUCHED)) {
        code_flagged_fields(c, state, is_format_1);
    }
    CODE_FIELD(c, state, last_source_id);
    CODE_FIELD(c, state, source_count);
    CODE_FIELD(c, state, trigger_count);
}

static bool code_optional_parts(codec *c, snapshot *parts, const lope_settings *base)
{
    if (parts->parts & PART_SETTINGS) {
        code_name(c, "settings");
        if (c->writer) {
            lope_settings_write_changes(base, &parts->settings, c->writer);
        } else {
            parts->settings = *base;
            if (!lope_settings_read_changes(c->reader, &parts->settings, c->watched, &c->watched_field)) {
                return false;
            }
        }
    }
    if (parts->parts & PART_AXES) {
        code_vector(c, "axes", &parts->axes.forward);
        code_vector(c, "axes", &parts->axes.right);
        code_vector(c, "axes", &parts->axes.up);
    }
    if (parts->parts & PART_LAGS) {
        CODE_FIELD(c, parts, step_lag);
        CODE_FIELD(c, parts, eye_lag);
    }
    return true;
}

static void code_event(codec *c, lope_event *event)
{
    *event = c->writer ? *event : (lope_event){.code = 0};
    uint8_t type = (uint8_t)event->type;
    uint8_t *bytes[] = {&type, &event->mode, &event->sub_mode, &event->old_mode, &event->old_sub_mode};
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        code_number(c, "events", bytes[i], 1);
    }
    event->type = (lope_event_type)type;
    code_number(c, "events", &event->code, sizeof event->code);
    code_number(c, "events", &event->speed, sizeof event->speed);
    code_number(c, "events", &event->surface.body, sizeof event->surface.body);
    code_number(c, "events", &event->surface.material, sizeof event->surface.material);
    code_number(c, "events", &event->surface.flags, sizeof event->surface.flags);
    code_vector(c, "events", &event->point);
    code_vector(c, "events", &event->vector);
}

static void code_extension(codec *c, saved_extension *saved, bool is_format_1)
{
    code_number(c, "extension.id", &saved->id, sizeof saved->id);
    if (is_format_1) {
        saved->version = 0;
    } else {
        code_number(c, "extension.version", &saved->version, sizeof saved->version);
    }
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
    const bool is_format_1 = !c->writer && parts->header.format == 1;
    if (!is_format_1) {
        CODE_FIELD(c, &parts->header, space_hash);
    }
    character_state *state = &parts->state;
    code_state(c, state, is_format_1);
    CODE_FIELD(c, parts, extension_count);
    code_number(c, "settings, axes or lags", &parts->parts, sizeof parts->parts);
    if (is_format_1) {
        parts->parts = parts->parts == 1 ? PART_SETTINGS | PART_AXES : parts->parts == 0 ? 0 : UINT8_MAX;
    } else {
        code_number(c, "events", &parts->event_count, sizeof parts->event_count);
    }
    if (state->source_count > MAX_SOURCES || state->trigger_count > MAX_TRIGGERS ||
        parts->extension_count > MAX_EXTENSIONS || parts->event_count > MAX_SAVED_EVENTS ||
        parts->parts > KNOWN_PARTS || !code_optional_parts(c, parts, base)) {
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
        code_extension(c, &parts->extensions[i], is_format_1);
    }
    for (uint32_t i = 0; i < parts->event_count; i++) {
        code_event(c, &parts->events[i]);
    }
    code_name(c, "checksum");
    return true;
}

static void take_waiting_events(const tick_report *report, snapshot *parts)
{
    tick_report saved = {.events = parts->events, .capacity = MAX_SAVED_EVENTS};
    for (uint32_t i = report->shown; i < report->count; i++) {
        lope_report_add(&saved, &report->events[i]);
    }
    parts->event_count = saved.count;
}

static void take_apart(const lope_character *character, snapshot *parts)
{
    const lope_world *world = character->world;
    const tuning *tuned = character->tuning;
    const tuning *shared = &character->definition->tuning;
    parts->header = (snapshot_header){SNAPSHOT_MAGIC,
                                      SNAPSHOT_FORMAT,
                                      (uint16_t)lope_simulation_version(),
                                      character->id,
                                      definition_hash_of(character),
                                      world->space_hash};
    parts->state = character->state;
    parts->axes = tuned->axes;
    parts->step_lag = character->drawn.step_lag;
    parts->eye_lag = character->drawn.eye_lag;
    parts->parts = (uint8_t)((lope_axes_are_equal(&tuned->axes, &world->space) ? 0 : PART_AXES) |
                             (parts->step_lag != 0 || parts->eye_lag != 0 ? PART_LAGS : 0));
    if (tuned != shared) {
        parts->parts |= PART_SETTINGS;
        parts->settings = tuned->settings;
    }
    for (uint32_t i = 0; i < character->state.source_count; i++) {
        parts->sources[i] = character->sources[i];
    }
    parts->extension_count = (uint8_t)(character->extensions ? character->extensions->count : 0);
    for (uint32_t i = 0; i < parts->extension_count; i++) {
        const extension *e = &character->extensions->items[i];
        parts->extensions[i] = (saved_extension){e->def.id, e->def.state_version, (uint16_t)e->def.state_size,
                                                 character->extension_state + e->state_offset};
    }
    take_waiting_events(&character->report, parts);
}

uint64_t lope_snapshot_write(const lope_character *character, byte_writer *writer)
{
    snapshot parts;
    take_apart(character, &parts);
    uint8_t bytes[LOPE_MAX_SNAPSHOT_BYTES];
    byte_writer own = {bytes, sizeof bytes, 0};
    code_snapshot(&(codec){.writer = &own}, &parts, &character->definition->tuning.settings);
    const uint64_t checksum = hash_of_bytes(bytes, own.size);
    write_number(&own, &checksum, sizeof checksum);
    write_bytes(writer, bytes, own.size);
    return checksum;
}

lope_result lope_character_save(const lope_character *character, uint8_t *bytes, size_t capacity,
                                size_t *size)
{
    if (!character || !size || (!bytes && capacity > 0)) {
        return REFUSE_NULL(host_of(character), !character ? "character" : !size ? "size" : "bytes");
    }
    byte_writer writer = {NULL, capacity, 0};
    writer.bytes = bytes;
    lope_snapshot_write(character, &writer);
    *size = writer.size;
    if (!bytes || writer.size > capacity) {
        return REFUSE(host_of(character), LOPE_ERROR_FULL, "capacity is %u, but the snapshot has %u bytes",
                      (unsigned)capacity, (unsigned)writer.size);
    }

    return LOPE_OK;
}

uint64_t lope_character_hash(const lope_character *character)
{
    return character ? lope_snapshot_write(character, &(byte_writer){0}) : 0;
}

static LOPE_INLINE bool read_snapshot(codec *c, const lope_settings *base, snapshot *parts)
{
    parts->state = (character_state){.floor.normal = {0, 0, 1}};
    parts->event_count = 0;
    parts->step_lag = parts->eye_lag = 0;
    return code_snapshot(c, parts, base) && !c->reader->overran &&
           c->reader->size - c->reader->position == sizeof(uint64_t);
}

/* Format 1 named the base by the floor, and kept the velocity of a former one within the character's own. */
static void migrate_format_1(character_state *state)
{
    state->base = state->floor.surface.body;
    state->velocity = minus(state->velocity, state->carry);
    state->carry_left = CARRY_SECONDS;
}

bool lope_snapshot_read(const uint8_t *bytes, size_t size, const lope_settings *base, snapshot *parts)
{
    const bool is_read =
        read_snapshot(&(codec){.reader = &(byte_reader){bytes, size, 0, false}}, base, parts);
    if (parts->header.format == 1) {
        migrate_format_1(&parts->state);
    }
    return is_read;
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
