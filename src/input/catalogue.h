/* The shared definitions, checked and linked. Nothing in a catalogue ever changes or goes away, and a list
 * that outgrows its room leaves its old copy in the arena. So an input can go on using what it has until it
 * next rebuilds. Adding appends to the newest catalogue, and any other edit makes a new one. */
#ifndef LOPE_INPUT_CATALOGUE_H
#define LOPE_INPUT_CATALOGUE_H

#include "input/rules.h"

/* A mapping's place: its context's number, and its index there. */
typedef struct mapping_place {
    uint32_t context, index;
} mapping_place;

#define NO_PLACE ((mapping_place){NO_ENTRY, NO_ENTRY})

/* The mappings with one name in one context. */
typedef struct namesakes {
    uint32_t context, first, last;
    struct namesakes *elsewhere;
} namesakes;

/* How many routes some mappings make, and how many doubles of state those need. */
typedef struct route_need {
    uint64_t routes, state;
} route_need;

typedef struct linked_label {
    namesakes *groups; /* NULL if no mapping has this name. */
    route_need need;
} linked_label;

typedef struct linked_action {
    const lope_action_def *def; /* NULL if this catalogue has no action with the number. */
    linked_rules rules;
    mapping_place last_in_profile; /* Of its mappings that exist in one profile alone. */
} linked_action;

typedef struct linked_mapping {
    const lope_mapping_def *def;
    linked_rules rules;
    uint32_t action;
    lope_device device;       /* Of its default key. */
    lope_mapping_label label; /* Its own, or its action's. */
    uint32_t label_number;    /* Or NO_ENTRY. */
    namesakes *group;         /* Or NULL. */
    uint32_t next_namesake;
    mapping_place earlier_with_key, earlier_in_profile;
} linked_mapping;

typedef struct linked_context {
    lope_context_def *def; /* NULL if this catalogue has no context with the number. */
    lope_mapping_def *mapping_defs;
    linked_mapping *mappings;
    uint32_t mapping_room;
} linked_context;

typedef struct input_catalogue {
    lope_action_def *action_defs;
    lope_context_def *context_defs;
    uint32_t action_count, context_count, action_def_room, context_def_room;

    linked_action *actions; /* By number, as the contexts and the labels are. */
    linked_context *contexts;
    linked_label *labels;
    uint32_t action_numbers, context_numbers, label_numbers; /* Each is also the room of its list. */
    mapping_place *last_with_key;                            /* By default key. */
    route_need need;

    input_arena *arena; /* It holds this struct too. */
    struct input_catalogue *older;
} input_catalogue;

static inline const linked_action *catalogue_action(const input_catalogue *catalogue, uint32_t number)
{
    return number < catalogue->action_numbers && catalogue->actions[number].def ? &catalogue->actions[number]
                                                                                : NULL;
}

static inline const linked_context *catalogue_context(const input_catalogue *catalogue, uint32_t number)
{
    return number < catalogue->context_numbers && catalogue->contexts[number].def
               ? &catalogue->contexts[number]
               : NULL;
}

static inline const linked_label *catalogue_label(const input_catalogue *catalogue, uint32_t number)
{
    return number < catalogue->label_numbers && catalogue->labels[number].groups ? &catalogue->labels[number]
                                                                                 : NULL;
}

/* NULL for NO_PLACE. */
static inline const linked_mapping *mapping_at(const input_catalogue *catalogue, mapping_place place)
{
    return place.context != NO_ENTRY ? &catalogue->contexts[place.context].mappings[place.index] : NULL;
}

static inline route_need need_with(route_need need, route_need more, uint64_t times)
{
    return (route_need){need.routes + more.routes * times, need.state + more.state * times};
}

/* Numbers the new names in `assets`, whether or not it succeeds. Returns NULL if the copier failed. */
input_catalogue *lope_make_catalogue(def_copier *copier, lope_assets *assets, const lope_content *content);

/* Adding goes in two steps. The first checks and copies, makes room in a copy of the catalogue's struct, and
 * leaves the catalogue as it was. The second, on that copy, cannot fail. Each first step returns a number. */
uint32_t lope_prepare_action(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                             const lope_action_def *def, linked_action *linked);
uint32_t lope_prepare_context(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                              const lope_context_def *def, linked_context *linked);
void lope_prepare_mapping(def_copier *copier, lope_assets *assets, input_catalogue *draft,
                          const lope_mapping_def *def, linked_context *context);
void lope_enter_action(input_catalogue *draft, uint32_t number, const linked_action *linked);
void lope_enter_context(input_catalogue *draft, uint32_t number, const linked_context *linked);
/* Enters the mapping that follows the context's last. */
void lope_enter_mapping(input_catalogue *draft, uint32_t context);

#endif
