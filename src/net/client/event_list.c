#include "net/client/event_list.h"

#include "movement/saving/puppet.h"

void lope_event_list_add(event_list *list, const lope_event *event)
{
    if (list->count < MAX_LISTED_EVENTS - 1) {
        list->events[list->count++] = *event;
        return;
    }
    lope_event *overflow = &list->events[MAX_LISTED_EVENTS - 1];
    if (list->count < MAX_LISTED_EVENTS) {
        *overflow = (lope_event){.type = LOPE_EVENT_OVERFLOW};
        list->count++;
    }
    overflow->code += event->type == LOPE_EVENT_OVERFLOW ? event->code : 1;
}

void lope_event_list_collect(event_list *list, const lope_character *character)
{
    uint32_t count;
    const lope_event *events = lope_character_events(character, &count);
    for (uint32_t i = 0; i < count; i++) {
        lope_event_list_add(list, &events[i]);
    }
}

void lope_event_list_publish(event_list *list, lope_character *character)
{
    lope_character_set_events(character, list->events, list->count);
    list->count = 0;
}
