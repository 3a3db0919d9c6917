/* Reads values out of a JSON document, and names the place of each mistake.
 *
 * The first mistake sticks in the reader's problem. Reading goes on harmlessly after it, with values that are
 * in range, so a caller checks only before it relies on them. */
#ifndef SIM_NODE_H
#define SIM_NODE_H

#include "scenario.h"

typedef struct sim_reader {
    sim_scenario *scenario;
    sim_problem *problem;
    bool may_open_files;
} sim_reader;

typedef struct sim_node {
    sim_reader *reader;
    json_t *json; /* NULL where the key is absent. */
    const struct sim_node *parent;
    const char *key; /* NULL for an item of a list. */
    size_t index;
} sim_node;

/* A list of names that ends with NULL. */
#define SIM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

bool sim_is_among(const char *name, const char *const *names);

bool sim_is_fine(const sim_node *node);
/* These three return false. */
bool sim_refuse(sim_node node, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool sim_refuse_name(sim_node node, const char *what, const char *name, const char *const *names);
/* Refuses with lope's last message, unless the result is LOPE_OK. */
bool sim_check(sim_node node, lope_result result);

/* Zeroed memory that lasts as long as the scenario, or NULL and a problem. */
void *sim_keep(const sim_node *node, size_t count, size_t size);
void sim_release_kept(sim_scenario *scenario);

sim_node sim_member(const sim_node *object, const char *key);
sim_node sim_item(const sim_node *list, size_t index);
bool sim_has(const sim_node *object, const char *key);

/* Whether it is an object with none but these keys. With NULL, any key will do. */
bool sim_read_object(sim_node node, const char *const *keys);
/* The length of a list of at most `limit` items; 0 if it is absent. */
uint32_t sim_read_list(sim_node node, uint32_t limit);
double sim_read_number(sim_node node, double low, double high);
double sim_read_whole(sim_node node, double low, double high);
bool sim_read_switch(sim_node node);
const char *sim_read_text(sim_node node);
/* The index of a name, in any letter case. */
uint32_t sim_read_choice(sim_node node, const char *const *names);
/* Three numbers, each within LOPE_MAX_COORDINATE. */
lope_vec3 sim_read_vector(sim_node node);

/* The same for a member that may be absent. */
double sim_number_or(const sim_node *object, const char *key, double low, double high, double otherwise);
double sim_whole_or(const sim_node *object, const char *key, double low, double high, double otherwise);
bool sim_switch_or(const sim_node *object, const char *key, bool otherwise);
uint32_t sim_choice_or_first(const sim_node *object, const char *key, const char *const *names);
lope_vec3 sim_vector_or_zero(const sim_node *object, const char *key);

#endif
