/* One input on assets of its own, and short ways to define, press and watch things.
 *
 * A pattern has a character for each tick. For keys, `#` is down, `.` is up and a digit is that many tenths.
 * For states, `.` is none, `o` is ongoing and `T` is triggered. */
#ifndef LOPE_TESTS_INPUT_RIG_H
#define LOPE_TESTS_INPUT_RIG_H

#include "lope/input.h"
#include "support/test.h"

#include <string.h>

#define TICK 0.1
#define RIGGED(name) cmocka_unit_test_setup_teardown(name, set_up_rig, tear_down_rig)
#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

extern test_host watcher;
extern lope_assets *assets;
extern lope_input *input;
/* What listeners have heard since it was last checked, as "jump:started jump:triggered". */
extern char heard[4096];

/* The contexts "main" (added), "high" and "low" exist and are empty. */
int set_up_rig(void **state);
int set_up_rig_with(lope_assets_def def);
/* Fails if anything leaked. */
int tear_down_rig(void **state);

lope_trigger trigger(lope_trigger_type type);
lope_modifier modifier(lope_modifier_type type);
lope_trigger chord(const char *action);
lope_rules with_triggers(const lope_trigger *triggers, uint32_t count);
lope_rules with_modifiers(const lope_modifier *modifiers, uint32_t count);
lope_action_def action(const char *name, lope_value_type type);
lope_mapping_def mapping(lope_key key, const char *action);

/* Each of these rebuilds at once. */
void define(lope_action_def def);
void map(const char *context, lope_mapping_def def);
void map_with(lope_key key, const char *action, lope_rules rules);
/* A bool action with these triggers, on a key in "main". */
void define_button(const char *name, lope_key key, const lope_trigger *triggers, uint32_t count);
void add_context(const char *name, int32_t priority);

void press(lope_key key);
void release(lope_key key);
void tick(void);
lope_action_status status(const char *name);
/* Ticks, and gives the action's state. */
char step(const char *name);
/* Feeds a pattern to a key, and gives the action's states. The text lasts until the next call. */
const char *play(const char *name, lope_key key, const char *pattern);
const char *play_two(const char *name, lope_key first, const char *first_pattern, lope_key second,
                     const char *second_pattern);

void hear(const char *word);
void hear_action(void *user, const lope_action_status *seen);
/* A listener for these events of every action, in the order of their definitions. */
lope_listener *listen_to_all(uint32_t events);

#define assert_heard(wanted)                \
    do {                                    \
        assert_string_equal(heard, wanted); \
        heard[0] = '\0';                    \
    } while (0)

#endif
