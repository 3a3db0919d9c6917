/* What a character's tick has to tell. */
#ifndef LOPE_MOVEMENT_STATE_EVENTS_H
#define LOPE_MOVEMENT_STATE_EVENTS_H

#include "core/compiler.h"
#include "lope/movement.h"

typedef struct tick_report {
    lope_event *events;
    uint8_t capacity, count;
    uint8_t shown; /* Those of the last tick. The rest were raised since, and wait for the next. */
    uint8_t step_refusal, landing_refusal;
} tick_report;

/* `to` may be NULL. */
void lope_report_add(tick_report *to, const lope_event *event);
/* Drops the last tick's events. */
void lope_report_start_tick(tick_report *report);
bool lope_report_has(const tick_report *report, lope_event_type type, const lope_surface *surface);

static inline void raise_event(tick_report *to, lope_event_type type)
{
    lope_report_add(to, &(lope_event){.type = type});
}

#endif
