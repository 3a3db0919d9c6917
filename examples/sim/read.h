/* The parts of the scenario format. Each reports through its node's reader. */
#ifndef SIM_READ_H
#define SIM_READ_H

#include "node.h"

/* Bounds every angle, rate and length that is not a coordinate. */
#define SIM_LARGE LOPE_MAX_COORDINATE

void sim_read_body(const sim_node *node, uint32_t index);
/* An object's `space`, which is Unreal's unless it says otherwise. */
lope_space sim_read_space(const sim_node *node);
lope_box sim_read_box(sim_node node);
/* A file that the scenario names, as a path that lasts as long as the scenario. NULL on a problem. */
const char *sim_read_path(sim_node node);

void sim_read_character(const sim_node *node, uint32_t index);
lope_mode sim_read_mode(sim_node node);
/* `table` is lope_setting_at or its like. Members named in `others`, which may be NULL, are passed over. */
const sim_patch *sim_read_patch(sim_node node, const lope_setting *(*table)(uint32_t),
                                const char *const *others);
const lope_source_def *sim_read_source(sim_node node);

/* These append to the scenario's entries. */
void sim_append_entry(const sim_node *node, const sim_entry *entry);
void sim_read_body_timeline(sim_node node, uint32_t body);
void sim_read_character_timeline(sim_node node, uint32_t character);
/* Reads the one effect that `node`, a member of an entry, stands for. */
void sim_read_character_effect(sim_node node, sim_entry stamp);
/* `stamp` has the tick, the owner and the place. */
void sim_read_character_entry(sim_node node, sim_entry stamp);
/* Puts the scenario's entries in the order in which they apply. */
void sim_sort_entries(sim_scenario *scenario);

#endif
