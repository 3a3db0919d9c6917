#include "input/rig.h"

#include <stdio.h>

test_host watcher;
lope_assets *assets;
lope_input *input;
char heard[4096];

int set_up_rig_with(lope_assets_def def)
{
    watcher = (test_host){0};
    heard[0] = '\0';
    def.size = sizeof def;
    def.host = test_host_callbacks(&watcher);
    assert_ok(lope_assets_create(&def, &assets));
    const char *const names[] = {"main", "high", "low"};
    for (uint32_t i = 0; i < COUNT(names); i++) {
        lope_context_def context;
        lope_context_def_init(&context, sizeof context, names[i]);
        assert_ok(lope_assets_add_context(assets, &context));
    }
    assert_ok(lope_input_create(assets, &input));
    add_context("main", 0);
    return 0;
}

int set_up_rig(void **state)
{
    (void)state;
    return set_up_rig_with((lope_assets_def){0});
}

int tear_down_rig(void **state)
{
    (void)state;
    lope_input_destroy(input);
    lope_assets_destroy(assets);
    return watcher.live_blocks != 0;
}

lope_trigger trigger(lope_trigger_type type)
{
    lope_trigger made;
    assert_ok(lope_trigger_init(&made, sizeof made, type));
    return made;
}

lope_modifier modifier(lope_modifier_type type)
{
    lope_modifier made;
    assert_ok(lope_modifier_init(&made, sizeof made, type));
    return made;
}

lope_trigger chord(const char *action)
{
    lope_trigger made = trigger(LOPE_TRIGGER_CHORD);
    made.action = action;
    return made;
}

lope_rules with_triggers(const lope_trigger *triggers, uint32_t count)
{
    return (lope_rules){.triggers = triggers, .trigger_count = count};
}

lope_rules with_modifiers(const lope_modifier *modifiers, uint32_t count)
{
    return (lope_rules){.modifiers = modifiers, .modifier_count = count};
}

lope_action_def action(const char *name, lope_value_type type)
{
    lope_action_def made;
    assert_ok(lope_action_def_init(&made, sizeof made, name));
    made.value_type = type;
    return made;
}

lope_mapping_def mapping(lope_key key, const char *action)
{
    lope_mapping_def made;
    assert_ok(lope_mapping_def_init(&made, sizeof made, key, action));
    return made;
}

void define(lope_action_def def)
{
    assert_ok(lope_assets_add_action(assets, &def));
    assert_ok(lope_input_rebuild(input, 0));
}

void map(const char *context, lope_mapping_def def)
{
    assert_ok(lope_assets_map_key(assets, context, &def));
    assert_ok(lope_input_rebuild(input, 0));
}

void map_with(lope_key key, const char *action, lope_rules rules)
{
    lope_mapping_def def = mapping(key, action);
    def.rules = rules;
    map("main", def);
}

void define_button(const char *name, lope_key key, const lope_trigger *triggers, uint32_t count)
{
    lope_action_def def = action(name, LOPE_VALUE_BOOL);
    def.rules = with_triggers(triggers, count);
    def.label.name = name;
    define(def);
    map("main", mapping(key, name));
}

void add_context(const char *name, int32_t priority)
{
    assert_ok(lope_input_add_context(input, name, priority));
    assert_ok(lope_input_rebuild(input, 0));
}

void press(lope_key key)
{
    assert_ok(lope_input_key(input, key, 1));
}

void release(lope_key key)
{
    assert_ok(lope_input_key(input, key, 0));
}

void tick(void)
{
    assert_ok(lope_input_tick(input, TICK));
}

lope_action_status status(const char *name)
{
    lope_action_status seen;
    assert_ok(lope_input_status(input, name, &seen, sizeof seen));
    return seen;
}

char step(const char *name)
{
    tick();
    return ".oT"[status(name).state];
}

static void feed_pattern(lope_key key, char symbol)
{
    assert_ok(lope_input_key(input, key, symbol == '#' ? 1 : symbol == '.' ? 0 : (symbol - '0') / 10.0));
}

const char *play_two(const char *name, lope_key first, const char *first_pattern, lope_key second,
                     const char *second_pattern)
{
    static char states[128];
    const size_t ticks = strlen(first_pattern);
    assert_int_equal(strlen(second_pattern), ticks);
    for (size_t i = 0; i < ticks; i++) {
        feed_pattern(first, first_pattern[i]);
        feed_pattern(second, second_pattern[i]);
        states[i] = step(name);
    }
    states[ticks] = '\0';
    return states;
}

const char *play(const char *name, lope_key key, const char *pattern)
{
    return play_two(name, key, pattern, key, pattern);
}

void hear(const char *word)
{
    const size_t used = strlen(heard);
    (void)snprintf(heard + used, sizeof heard - used, "%s%s", used > 0 ? " " : "", word);
}

void hear_action(void *user, const lope_action_status *seen)
{
    static const char *const events[] = {[LOPE_ON_TRIGGERED] = "triggered",
                                         [LOPE_ON_STARTED] = "started",
                                         [LOPE_ON_ONGOING] = "ongoing",
                                         [LOPE_ON_CANCELED] = "canceled",
                                         [LOPE_ON_COMPLETED] = "completed"};
    (void)user;
    char word[64];
    (void)snprintf(word, sizeof word, "%s:%s", seen->action, events[seen->events]);
    hear(word);
}

lope_listener *listen_to_all(uint32_t events)
{
    lope_listener *listener;
    assert_ok(lope_listener_create(input, &listener));
    const lope_content content = lope_assets_content(assets);
    for (uint32_t i = 0; i < content.action_count; i++) {
        assert_ok(lope_listener_bind(listener, content.actions[i].name, events, hear_action, NULL));
    }
    return listener;
}
