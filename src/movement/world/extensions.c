#include "movement/world/extensions.h"

#include "movement/state/lookup.h"
#include "movement/state/mover.h"
#include "movement/world/mode_change.h"

lope_result lope_extension_def_init(lope_extension_def *def, size_t size)
{
    const lope_extension_def defaults = {0};
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

bool lope_extensions_accept(lope_character *character, const extension_bytes *state)
{
    const extension_list *list = character->extensions;
    bool is_accepted = true;
    character->calls++;
    for (const extension *e = list->items; e < list->items + list->count && is_accepted; e++) {
        is_accepted = !e->def.accepts || e->def.accepts(e->def.user, state->bytes + e->state_offset);
    }
    character->calls--;
    return is_accepted;
}

static void append_extension(extension_list *list, const lope_extension_def *def)
{
    const extension *last = list->count > 0 ? &list->items[list->count - 1] : NULL;
    list->items[list->count++] =
        (extension){*def, list->state_size, last ? last->input_offset + last->def.input_size : 0};
    list->state_size += (def->state_size + 7) / 8 * 8;
    list->definition_hash = hash_mixed(hash_mixed(list->definition_hash, def->id), def->definition_hash);
}

static lope_result check_extension_room(const lope_host *host, const extension_list *list)
{
    const extension *last = &list->items[list->count - 1];
    uint32_t observed = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        observed += list->items[i].def.observed_size;
    }
    const char *field = list->state_size > LOPE_MAX_EXTENSION_BYTES ? "state_size"
                        : last->input_offset + last->def.input_size > LOPE_COMMAND_EXTENSION_BYTES
                            ? "input_size"
                        : observed > LOPE_MAX_OBSERVED_BYTES ? "observed_size"
                                                             : NULL;
    return field ? REFUSE(host, LOPE_ERROR_FULL,
                          "extension.%s: the character's extensions together have too many bytes", field)
                 : LOPE_OK;
}

/* Lays the states out anew for a list, in the room that the character already has or in `room`. */
static uint32_t event_room_with(const extension_list *list)
{
    uint32_t room = list->event_room;
    for (uint32_t i = 0; i < list->count; i++) {
        room += list->items[i].def.max_events;
    }
    return room < UINT8_MAX ? room : UINT8_MAX;
}

/* The extensions' block holds their list, their states, and the events if they need more room. */
static size_t block_size_for(const extension_list *list)
{
    const uint32_t events = event_room_with(list);
    return sizeof *list + list->state_size + (events > list->event_room ? events * sizeof(lope_event) : 0);
}

/* If the new room is too small, the last tick's events give way to those that wait. */
static void move_events(tick_report *report, lope_event *room, uint32_t capacity)
{
    const tick_report old = *report;
    const uint8_t lost = (uint8_t)(old.count > capacity ? old.count - capacity : 0);
    report->events = memmove(room, old.events + lost, (size_t)(old.count - lost) * sizeof *room);
    report->capacity = (uint8_t)capacity;
    report->count = (uint8_t)(old.count - lost);
    report->shown = (uint8_t)(old.shown > lost ? old.shown - lost : 0);
}

/* Lays the states out anew for a list, in the block that the character already has or in `block`. */
static void adopt_extensions(lope_character *character, const extension_list *wanted, extension_list *block)
{
    extension_bytes state = {.bytes = {0}};
    for (const extension *e = wanted->items; e < wanted->items + wanted->count; e++) {
        const uint8_t *old = lope_character_extension_state(character, e->def.id);
        if (old) {
            memcpy(state.bytes + e->state_offset, old, e->def.state_size);
        }
    }
    character->extension_state = block ? (uint8_t *)(block + 1) : NULL;
    const uint32_t events = event_room_with(wanted);
    move_events(&character->report,
                block && events > wanted->event_room
                    ? (lope_event *)(character->extension_state + wanted->state_size)
                    : own_event_room(character),
                events);
    if (block != character->extensions) {
        lope_host_release(host_of(character), character->extensions);
    }
    character->extensions = block;
    if (block) {
        *block = *wanted;
        memcpy(character->extension_state, state.bytes, wanted->state_size);
    }
    wake(character);
}

static lope_result read_extension_def(const lope_character *character, const lope_extension_def *theirs,
                                      uint8_t last_id, lope_extension_def *def)
{
    const lope_host *host = host_of(character);
    *def = (lope_extension_def){0};
    if (lope_sized_read(host, "extension", theirs, def, sizeof *def) != LOPE_OK ||
        !lope_check_range(host, "extension.id", def->id, 1, last_id) ||
        !lope_check_range(host, "extension.request_size", def->request_size, 0, LOPE_MAX_REQUEST_BYTES) ||
        !lope_check_range(host, "extension.max_events", def->max_events, 0, UINT8_MAX) ||
        !lope_check_range(host, "extension.state_size", def->state_size, 0, LOPE_MAX_EXTENSION_BYTES) ||
        !lope_check_range(host, "extension.observed_size", def->observed_size, 0, def->state_size) ||
        !lope_check_range(host, "extension.input_size", def->input_size, 0, LOPE_COMMAND_EXTENSION_BYTES)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (lope_find_extension(character, def->id)) {
        return REFUSE(host, LOPE_ERROR_EXISTS, "extension.id: the character already has %u",
                      (unsigned)def->id);
    }
    if (character->extensions && character->extensions->count == MAX_EXTENSIONS) {
        return REFUSE(host, LOPE_ERROR_FULL, "the character already has %u extensions",
                      (unsigned)MAX_EXTENSIONS);
    }
    return LOPE_OK;
}

/* The character's extensions in order, with one more or with one left out. */
static extension_list changed_list(const lope_character *character, const lope_extension_def *added,
                                   uint8_t removed)
{
    extension_list list = {.last_pace = character->tuning->pace,
                           .event_room = character->extensions ? character->extensions->event_room
                                                               : character->report.capacity};
    for (uint32_t id = 1; id <= UINT8_MAX; id++) {
        const extension *e = id != removed ? lope_find_extension(character, (uint8_t)id) : NULL;
        if (e || (added && added->id == id)) {
            append_extension(&list, e ? &e->def : added);
        }
    }
    return list;
}

static lope_result add_extension(lope_character *character, const lope_extension_def *def, uint8_t last_id)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    lope_extension_def whole;
    lope_result result = lope_refuse_in_tick(character->world, character, "adding an extension");
    result = result == LOPE_OK ? read_extension_def(character, def, last_id, &whole) : result;
    if (result != LOPE_OK) {
        return result;
    }
    const extension_list wanted = changed_list(character, &whole, 0);
    result = check_extension_room(host_of(character), &wanted);
    if (result != LOPE_OK) {
        return result;
    }
    extension_list *room = lope_host_allocate(host_of(character), 1, block_size_for(&wanted));
    if (!room) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    adopt_extensions(character, &wanted, room);
    /* Locomotion and traversal never ask about other characters. */
    character->world->has_followers |= last_id == LOPE_LAST_HOST_EXTENSION;
    return LOPE_OK;
}

lope_result lope_character_add_extension(lope_character *character, const lope_extension_def *def)
{
    return add_extension(character, def, LOPE_LAST_HOST_EXTENSION);
}

lope_result lope_character_attach_layer(lope_character *character, const lope_extension_def *def)
{
    return add_extension(character, def, UINT8_MAX);
}

lope_result lope_character_remove_extension(lope_character *character, uint8_t id)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    const lope_result result = lope_refuse_in_tick(character->world, character, "removing an extension");
    if (result != LOPE_OK) {
        return result;
    }
    const extension *e = lope_find_extension(character, id);
    if (!e) {
        return REFUSE(host_of(character), LOPE_ERROR_NOT_FOUND, "id: the character has no extension %u",
                      (unsigned)id);
    }
    const lope_extension_def removed = e->def;
    if (character->state.sub_mode == id) {
        lope_character_change_mode(character, LOPE_MODE_FALLING, 0);
    }
    const extension_list wanted = changed_list(character, NULL, id);
    adopt_extensions(character, &wanted, wanted.count > 0 ? character->extensions : NULL);
    if (removed.release) {
        character->calls++;
        removed.release(removed.user);
        character->calls--;
    }
    return LOPE_OK;
}

void lope_release_extensions(lope_character *character)
{
    extension_list *list = character->extensions;
    character->extensions = NULL;
    for (uint32_t i = 0; list && i < list->count; i++) {
        if (list->items[i].def.release) {
            list->items[i].def.release(list->items[i].def.user);
        }
    }
    lope_host_release(host_of(character), list);
}
