#include "remapper.h"

#include "lope/json.h"
#include "lope/sdl.h"

#include <string.h>

enum {
    MOST_SLOTS = 4 * REMAPPER_MOST_ROWS
};

static const lope_device COLUMN_DEVICES[REMAPPER_COLUMNS] = {LOPE_DEVICE_KEYBOARD, LOPE_DEVICE_GAMEPAD};

static uint32_t list_slots(const remapper *self, lope_key key, lope_key_slot *slots)
{
    const uint32_t count = lope_input_slots(self->input, key, slots, MOST_SLOTS);
    return count < MOST_SLOTS ? count : MOST_SLOTS;
}

static bool has_failed(const remapper *self, lope_result result)
{
    if (result != LOPE_OK) {
        game_tell(self->played, "%s", self->played->scenario->log->message);
    }
    return result != LOPE_OK;
}

void remapper_init(remapper *self, lope_input *input, game *played, const char *path)
{
    *self = (remapper){.input = input, .played = played, .path = path};
    const lope_content content = lope_assets_content(lope_input_assets(input));
    for (uint32_t i = 0; i < content.action_count && self->row_count < REMAPPER_MOST_ROWS; i++) {
        if (content.actions[i].label.name) {
            self->rows[self->row_count++] = content.actions[i].label.name;
        }
    }
    /* A profile that cannot be read is not written over. */
    const lope_result result = path ? lope_json_load_profile(input, path) : LOPE_OK;
    if (result != LOPE_ERROR_NOT_FOUND && has_failed(self, result)) {
        self->path = NULL;
    }
    lope_input_rebuild(input, 0);
}

lope_key remapper_key(const remapper *self, uint32_t row, uint32_t column)
{
    lope_key_slot slots[MOST_SLOTS];
    for (uint32_t i = 0, count = list_slots(self, LOPE_KEY_ANY, slots); i < count; i++) {
        const lope_remap *slot = &slots[i].remap;
        const lope_key_info *usual =
            lope_assets_key_info(lope_input_assets(self->input), slots[i].default_key);
        if (strcmp(slot->name, self->rows[row]) == 0 && usual &&
            (usual->device == LOPE_DEVICE_GAMEPAD) == (column == 1)) {
            return slot->key;
        }
    }
    return LOPE_KEY_NONE;
}

bool remapper_has_taken(const remapper *self, lope_key key)
{
    lope_key_slot slots[MOST_SLOTS];
    return list_slots(self, key, slots) > 0 && slots[0].default_key != key;
}

static void keep(const remapper *self, lope_result result)
{
    result = result ? result : lope_input_rebuild(self->input, 0);
    has_failed(self, result || !self->path ? result : lope_json_save_profile(self->input, self->path));
}

/* A row that has the key gives it up. The playground's fixed keys do not, or the screen could lock itself. */
static void bind(const remapper *self, lope_key key)
{
    const char *name = self->rows[self->row];
    const lope_content content = lope_assets_content(lope_input_assets(self->input));
    for (uint32_t i = 0; i < content.contexts[0].mapping_count; i++) {
        const lope_mapping_def *mapping = &content.contexts[0].mappings[i];
        bool is_fixed = mapping->key == key;
        for (uint32_t row = 0; row < self->row_count; row++) {
            is_fixed &= strcmp(self->rows[row], mapping->action) != 0;
        }
        if (is_fixed) {
            game_tell(self->played, "%s is kept for %s", lope_sdl_key_label(key), mapping->action);
            return;
        }
    }
    const lope_device device = COLUMN_DEVICES[self->column];
    lope_result result = LOPE_OK;
    for (uint32_t row = 0; row < self->row_count && result == LOPE_OK; row++) {
        if (row != self->row && remapper_key(self, row, self->column) == key) {
            game_tell(self->played, "%s has no key now", self->rows[row]);
            result =
                lope_input_remap(self->input, (lope_remap){self->rows[row], 0, device, LOPE_KEY_NONE}, false);
        }
    }
    keep(self, result ? result : lope_input_remap(self->input, (lope_remap){name, 0, device, key}, false));
}

static uint32_t moved_by(const remapper *self, uint32_t place, uint32_t count, const char *action)
{
    const double way = lope_input_value(self->input, action).x;
    return (place + (way > 0 ? 1 : way < 0 ? count - 1 : 0)) % count;
}

void remapper_tick(remapper *self)
{
    lope_key key;
    const lope_capture_state capture = lope_input_poll_capture(self->input, &key);
    self->is_waiting = capture == LOPE_CAPTURE_WAITING;
    if (capture == LOPE_CAPTURE_DONE) {
        bind(self, key);
    }
    self->row = moved_by(self, self->row, self->row_count, "choose");
    self->column = moved_by(self, self->column, REMAPPER_COLUMNS, "change");
    if (lope_input_events(self->input, "confirm") & LOPE_ON_STARTED) {
        self->is_waiting =
            lope_input_start_capture(self->input, COLUMN_DEVICES[self->column], LOPE_KEY_ESCAPE) == LOPE_OK;
    } else if (lope_input_events(self->input, "reset") & LOPE_ON_STARTED) {
        keep(self, lope_input_reset_remaps(self->input, self->rows[self->row]));
    }
}
