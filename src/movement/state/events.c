#include "movement/state/events.h"

#include "movement/state/character.h"

#include <string.h>

void lope_report_start_tick(tick_report *report)
{
    report->count = (uint8_t)(report->count - report->shown);
    if (report->count > 0) {
        memmove(report->events, report->events + report->shown, report->count * sizeof(lope_event));
    }
    report->shown = 0;
}

void lope_report_add(tick_report *to, const lope_event *event)
{
    if (!to) {
        return;
    }
    /* The host has had its chance to read the last tick's events, so they give way to the next one's. */
    if (to->count == to->capacity && to->shown > 0) {
        memmove(to->events + to->shown - 1, to->events + to->shown,
                (size_t)(to->count - to->shown) * sizeof *event);
        to->shown--;
        to->count--;
    }
    if (to->count < to->capacity) {
        to->events[to->count++] = *event;
        return;
    }
    /* The last place goes to the count of what was lost, which includes the event that stood there. */
    lope_event *last = &to->events[to->count - 1];
    if (last->type != LOPE_EVENT_OVERFLOW) {
        *last = (lope_event){.type = LOPE_EVENT_OVERFLOW, .code = 1};
    }
    last->code++;
}

bool lope_report_has(const tick_report *report, lope_event_type type, const lope_surface *surface)
{
    for (uint32_t i = report->shown; i < report->count; i++) {
        const lope_event *event = &report->events[i];
        if (event->type == type && event->surface.body == surface->body &&
            !((event->surface.flags ^ surface->flags) & LOPE_SURFACE_CHARACTER)) {
            return true;
        }
    }
    return false;
}

const lope_event *lope_character_events(const lope_character *character, uint32_t *count)
{
    if (count) {
        *count = character ? character->report.shown : 0;
    }
    return character ? character->report.events : NULL;
}

lope_result lope_character_raise(lope_character *character, const lope_event *event)
{
    if (!character || !event) {
        return REFUSE_NULL(host_of(character), character ? "event" : "character");
    }
    if (!lope_event_name(event->type)) {
        return REFUSE(host_of(character), LOPE_ERROR_ARGUMENT, "event.type is no event type");
    }
    wake(character);
    lope_report_add(&character->report, event);
    return LOPE_OK;
}

lope_refusal lope_character_step_refusal(const lope_character *character)
{
    return character ? (lope_refusal)character->report.step_refusal : LOPE_REFUSAL_NONE;
}

lope_refusal lope_character_landing_refusal(const lope_character *character)
{
    return character ? (lope_refusal)character->report.landing_refusal : LOPE_REFUSAL_NONE;
}
