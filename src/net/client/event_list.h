/* The events of several steps, gathered to stand as those of one tick. */
#ifndef LOPE_NET_CLIENT_EVENT_LIST_H
#define LOPE_NET_CLIENT_EVENT_LIST_H

#include "core/compiler.h"
#include "lope/movement.h"

#define MAX_LISTED_EVENTS 32

typedef struct event_list {
    lope_event events[MAX_LISTED_EVENTS];
    uint32_t count;
} event_list;

/* Events beyond its room are counted in a last one, an overflow. */
void lope_event_list_add(event_list *list, const lope_event *event);
/* Adds the events of a character's last step. */
void lope_event_list_collect(event_list *list, const lope_character *character);
/* Makes these the character's events, and empties the list. */
void lope_event_list_publish(event_list *list, lope_character *character);

#endif
