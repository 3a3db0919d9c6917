/* Random assets under random events and changes, some of them made by callbacks. */
#include "input/rig.h"

#define SEEDS 150
#define TICKS 400
#define ACTIONS 6
#define MAPPINGS 6

static const char *const action_names[ACTIONS] = {"a", "b", "c", "d", "e", "f"};
static const char *const context_names[] = {"main", "high", "low"};
static const lope_key keys[] = {
    LOPE_KEY_Q, LOPE_KEY_W, LOPE_KEY_E, LOPE_KEY_PAD_SOUTH, LOPE_KEY_PAD_LEFT_STICK, LOPE_KEY_MOUSE_DELTA};

static uint64_t seed;
static bool is_running[ACTIONS];
static bool may_meddle = true;
static size_t starts, callback_allocations;

static uint32_t pick(uint32_t count)
{
    return (uint32_t)random_between(&seed, 0, count) % count;
}

static lope_key any_key(void)
{
    return keys[pick(COUNT(keys))];
}

static const char *any_action(void)
{
    return action_names[pick(ACTIONS)];
}

typedef struct random_rules {
    lope_modifier modifiers[2];
    lope_trigger triggers[2];
    lope_combo_step steps[2];
} random_rules;

static lope_rules make_rules(random_rules *room)
{
    for (int i = 0; i < 2; i++) {
        room->modifiers[i] = modifier((lope_modifier_type)pick(LOPE_MODIFIER_CUSTOM));
        room->steps[i].action = any_action();
        room->steps[i].events = 1 + pick(LOPE_ON_ANY);
        room->steps[i].time_limit = 1;
        lope_trigger *made = &room->triggers[i];
        *made = trigger((lope_trigger_type)pick(LOPE_TRIGGER_CUSTOM));
        made->action = any_action();
        made->actions = (lope_names){action_names + pick(ACTIONS), 1};
        made->steps = room->steps;
        made->step_count = 1 + pick(2);
    }
    lope_rules rules = with_modifiers(room->modifiers, pick(5) / 2);
    rules.triggers = room->triggers;
    rules.trigger_count = pick(5) / 2;
    return rules;
}

static void replace_assets(void)
{
    static random_rules room[ACTIONS + 3 * MAPPINGS];
    lope_action_def actions[ACTIONS];
    lope_mapping_def mappings[3 * MAPPINGS];
    lope_context_def contexts[3];
    for (uint32_t i = 0; i < ACTIONS; i++) {
        actions[i] = action(action_names[i], (lope_value_type)pick(4));
        actions[i].rules = make_rules(&room[i]);
        actions[i].accumulation = (lope_accumulation)pick(3);
        actions[i].longest_wins = pick(2);
        actions[i].consume_input = pick(2);
    }
    for (uint32_t i = 0; i < COUNT(mappings); i++) {
        mappings[i] = mapping(any_key(), action_names[i % ACTIONS]);
        mappings[i].rules = make_rules(&room[ACTIONS + i]);
        mappings[i].label.name = mappings[i].action;
    }
    for (size_t i = 0; i < COUNT(contexts); i++) {
        lope_context_def_init(&contexts[i], sizeof *contexts, context_names[i]);
        contexts[i].mappings = mappings + i * MAPPINGS;
        contexts[i].mapping_count = MAPPINGS;
    }
    assert_ok(lope_assets_replace(assets, &(lope_content){actions, ACTIONS, contexts, 3}, NULL));
}

static lope_result change_something(void)
{
    random_rules room;
    const lope_rules rules = make_rules(&room);
    const char *name = any_action();
    const char *context = context_names[pick(3)];
    const uint32_t number = pick(3);
    switch (pick(15)) {
    case 0:
    case 1:
    case 2:
        return lope_input_add_context(input, context, (int32_t)number);
    case 3:
        return lope_input_remove_context(input, context);
    case 4:
        return lope_input_rebuild(input, pick(4));
    case 5:
        return lope_input_lose_focus(input);
    case 6:
        return lope_input_set_connected(input, LOPE_DEVICE_GAMEPAD, number > 0);
    case 7:
        return lope_input_set_paused(input, number == 0);
    case 8:
        return lope_input_remap(input, (lope_remap){name, number, LOPE_DEVICE_ANY, any_key()}, true);
    case 9:
        return (number ? lope_input_inject : lope_input_hold_injection)(input, name, xyz(1, 0, 0), &rules);
    case 10:
        return lope_input_stop_injection(input, name);
    case 11:
        return lope_input_set_triggers(input, name, number ? rules.triggers : NULL, number);
    case 12:
        return lope_input_set_unreal_order(input, number == 0);
    case 13:
        return lope_input_tune(
            input, &(lope_tuning){sizeof(lope_tuning), name, LOPE_DEVICE_ANY, number, 2, 0.3, number == 0});
    default:
        replace_assets();
        return LOPE_OK;
    }
}

static void watch_pairing(void *user, const lope_action_status *seen)
{
    bool *running = user;
    assert_int_equal(*running, seen->events != LOPE_ON_STARTED);
    assert_true(isfinite(seen->value.x + seen->value.y + seen->value.z));
    assert_between(seen->progress, 0, 1);
    *running = !(seen->events & (LOPE_ON_COMPLETED | LOPE_ON_CANCELED));
    starts += seen->events == LOPE_ON_STARTED;
    if (may_meddle && pick(50) == 0) {
        const size_t before = watcher.allocations;
        assert_ok(change_something());
        callback_allocations += watcher.allocations - before;
    }
}

static void run_random_tick(void)
{
    for (uint32_t i = pick(4); i > 0; i--) {
        const lope_key key = any_key();
        const double x = pick(2) ? random_between(&seed, -1, 1) : 0;
        assert_ok(lope_input_axis(input, key, xyz(x, x / 2, 0)));
    }
    if (pick(8) == 0) {
        assert_ok(change_something());
    }
    const size_t before = watcher.allocations;
    callback_allocations = 0;
    assert_ok(lope_input_tick(input, pick(4) * 0.05));
    assert_int_equal(watcher.allocations - before, callback_allocations);
}

TEST(every_start_has_exactly_one_ending_and_no_tick_allocates)
{
    for (uint64_t run = 1; run <= SEEDS; run++) {
        seed = run;
        assert_int_equal(tear_down_rig(NULL), 0);
        set_up_rig(NULL);
        replace_assets();
        lope_listener *listener;
        assert_ok(lope_listener_create(input, &listener));
        for (uint32_t i = 0; i < ACTIONS; i++) {
            assert_ok(
                lope_listener_bind(listener, action_names[i], LOPE_ON_ANY, watch_pairing, &is_running[i]));
        }
        for (int i = 0; i < TICKS; i++) {
            run_random_tick();
        }
        may_meddle = false;
        assert_ok(lope_assets_replace(assets, &(lope_content){0}, NULL));
        tick();
        tick();
        may_meddle = true;
        assert_memory_equal(is_running, (bool[ACTIONS]){0}, sizeof is_running);
    }
    assert_true(starts > (size_t)SEEDS * 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(every_start_has_exactly_one_ending_and_no_tick_allocates),
    };
    return RUN_TESTS(tests);
}
