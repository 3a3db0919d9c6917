#include "movement/saving/puppet.h"

#include "movement/state/drawn.h"
#include "movement/state/lookup.h"
#include "movement/world/extensions.h"

void lope_character_set_pose(lope_character *character, const puppet_pose *pose)
{
    if (!lope_axes_are_equal(&pose->axes, &character->tuning->axes)) {
        lope_settings tilted = character->tuning->settings;
        tilted.gravity_direction = scaled(pose->axes.up, -1);
        lope_character_adopt_tuning(character, &tilted, &pose->axes);
    }
    const lope_settings *settings = &character->tuning->settings;
    character_state *state = &character->state;
    lope_drawn_start_tick(character, 0);
    character->tick = character->world->tick;
    state->position = pose->position;
    state->velocity = into_space(&character->tuning->axes, pose->velocity);
    state->yaw = wrapped_angle(pose->yaw);
    state->half_height = clamped(pose->half_height, settings->radius, settings->half_height);
    set_flag(state, STATE_CROUCHED, pose->is_crouched);

    /* It may be stepped again one day, so it takes no mode that it could not run. */
    const extension *e = lope_find_extension(character, pose->sub_mode);
    const bool is_custom = pose->mode == LOPE_MODE_CUSTOM;
    state->mode = (uint8_t)(is_custom && !(e && e->def.move) ? LOPE_MODE_NONE : pose->mode);
    state->sub_mode = state->mode == LOPE_MODE_CUSTOM ? pose->sub_mode : 0;
    if (!is_grounded(state)) {
        forget_floor(state);
    }
    state->carry = ZERO_VECTOR;
    set_flag(state, STATE_HAS_BASE | STATE_HAS_CARRY, false);
    character->is_placed = true;
    forget_surroundings(character);
}

void lope_character_set_events(lope_character *character, const lope_event *events, uint32_t count)
{
    tick_report *report = &character->report;
    lope_event waiting[UINT8_MAX];
    const uint32_t waiting_count = (uint32_t)(report->count - report->shown);
    memcpy(waiting, report->events + report->shown, waiting_count * sizeof *waiting);
    report->count = report->shown = 0;
    for (uint32_t i = 0; i < count; i++) {
        lope_report_add(report, &events[i]);
    }
    report->shown = report->count;
    for (uint32_t i = 0; i < waiting_count; i++) {
        lope_report_add(report, &waiting[i]);
    }
    wake(character);
}

size_t lope_character_observed_bytes(const lope_character *character, uint8_t *bytes, size_t capacity)
{
    const extension_list *list = character->extensions;
    byte_writer writer = {NULL, capacity, 0};
    writer.bytes = bytes;
    for (uint32_t i = 0; list && i < list->count; i++) {
        write_bytes(&writer, character->extension_state + list->items[i].state_offset,
                    list->items[i].def.observed_size);
    }
    return writer.size;
}

bool lope_character_set_observed_bytes(lope_character *character, const uint8_t *bytes, size_t size)
{
    const extension_list *list = character->extensions;
    uint8_t present[LOPE_MAX_OBSERVED_BYTES];
    const size_t wanted = lope_character_observed_bytes(character, present, sizeof present);
    if (!list || size == 0 || size != wanted) {
        return size == wanted;
    }
    extension_bytes state;
    memcpy(state.bytes, character->extension_state, list->state_size);
    for (const extension *e = list->items; e < list->items + list->count; e++) {
        memcpy(state.bytes + e->state_offset, bytes, e->def.observed_size);
        bytes += e->def.observed_size;
    }
    if (!lope_extensions_accept(character, &state)) {
        return false;
    }
    memcpy(character->extension_state, state.bytes, list->state_size);
    return true;
}
