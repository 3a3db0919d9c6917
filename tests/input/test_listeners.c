#include "input/rig.h"

static lope_listener *listener;
static char first_word[] = "first", top_word[] = "top", new_word[] = "new";

static void hear_word(void *user, const lope_action_status *seen)
{
    (void)seen;
    hear(user);
}

static void hear_key(void *user, lope_key key, lope_vec3 value)
{
    (void)user;
    hear(lope_assets_key_info(assets, key)->name);
    hear(value.x != 0 ? "on" : "off");
}

/* "a" and "b" are both on E. The callback goes first for "a", and then the listener hears both. */
static void bind_before_hearing(lope_action_callback *callback)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    define_button("b", LOPE_KEY_E, NULL, 0);
    assert_ok(lope_listener_create(input, &listener));
    assert_ok(lope_listener_bind(listener, "a", LOPE_ON_STARTED, callback, first_word));
    assert_ok(lope_listener_bind(listener, "a", LOPE_ON_TRIGGERED, hear_action, NULL));
    assert_ok(lope_listener_bind(listener, "b", LOPE_ON_TRIGGERED, hear_action, NULL));
}

TEST(started_goes_first_and_each_group_in_binding_order)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    define_button("b", LOPE_KEY_E, NULL, 0);
    listen_to_all(LOPE_ON_STARTED | LOPE_ON_TRIGGERED);
    play("a", LOPE_KEY_E, "#.");
    assert_heard("a:started b:started a:triggered b:triggered");
    assert_ok(lope_input_set_unreal_order(input, true));
    play("a", LOPE_KEY_E, "#.");
    assert_heard("b:started a:started a:triggered b:triggered");
}

TEST(the_top_listener_is_served_whole_before_the_next)
{
    bind_before_hearing(hear_word);
    lope_listener *top;
    assert_ok(lope_listener_create(input, &top));
    assert_ok(lope_listener_bind(top, "b", LOPE_ON_TRIGGERED, hear_word, top_word));
    play("a", LOPE_KEY_E, "#");
    assert_heard("top first a:triggered b:triggered");
    lope_listener_destroy(listener);
    tick();
    assert_heard("top");
}

TEST(unbinding_takes_only_the_given_events)
{
    define_button("a", LOPE_KEY_E, NULL, 0);
    assert_ok(lope_listener_unbind(listen_to_all(LOPE_ON_ANY), "a", LOPE_ON_TRIGGERED));
    play("a", LOPE_KEY_E, "##.");
    assert_heard("a:started a:completed");
}

TEST(key_bindings_hear_changes_and_motion)
{
    assert_ok(lope_listener_create(input, &listener));
    assert_ok(lope_listener_bind_key(listener, LOPE_KEY_ANY, hear_key, NULL));
    define(action("a", LOPE_VALUE_BOOL));
    play("a", LOPE_KEY_E, ".##..");
    play("a", LOPE_KEY_MOUSE_WHEEL, "##..");
    assert_heard("e on e off mouse_wheel on mouse_wheel on mouse_wheel off");
    assert_ok(lope_listener_unbind_key(listener, LOPE_KEY_ANY));
    assert_ok(lope_listener_bind_key(listener, LOPE_KEY_Q, hear_key, NULL));
    play_two("a", LOPE_KEY_E, "#", LOPE_KEY_Q, "#");
    assert_ok(lope_input_lose_focus(input));
    tick();
    assert_heard("q on q off");
}

TEST(keys_that_were_long_held_are_heard_in_the_order_of_their_events)
{
    assert_ok(lope_listener_create(input, &listener));
    assert_ok(lope_listener_bind_key(listener, LOPE_KEY_ANY, hear_key, NULL));
    define(action("a", LOPE_VALUE_BOOL));
    play_two("a", LOPE_KEY_E, "###", LOPE_KEY_PAD_LEFT_STICK, "###");
    assert_heard("e on pad_left_stick on pad_left_stick_right on");
    play_two("a", LOPE_KEY_Q, "###", LOPE_KEY_E, "...");
    assert_heard("q on e off");
    assert_ok(lope_input_lose_focus(input));
    tick();
    assert_heard("q off pad_left_stick off pad_left_stick_right off");
}

TEST(unbinding_an_action_spares_the_key_with_its_number)
{
    assert_ok(lope_listener_create(input, &listener));
    assert_ok(lope_listener_bind_key(listener, LOPE_KEY_A, hear_key, NULL));
    for (uint32_t i = 0; i <= LOPE_KEY_A; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        define(action(name, LOPE_VALUE_BOOL));
        assert_ok(lope_listener_unbind(listener, name, LOPE_ON_ANY));
    }
    play("a", LOPE_KEY_A, "#");
    assert_heard("a on");
}

TEST(a_bound_event_can_hide_its_keys_from_key_bindings)
{
    lope_action_def def = action("a", LOPE_VALUE_BOOL);
    def.consume_on_events = LOPE_ON_STARTED;
    define(def);
    map("main", mapping(LOPE_KEY_E, "a"));
    assert_ok(lope_listener_create(input, &listener));
    assert_ok(lope_listener_bind_key(listener, LOPE_KEY_E, hear_key, NULL));
    play("a", LOPE_KEY_E, "#.");
    assert_heard("e on e off");
    listen_to_all(LOPE_ON_STARTED);
    play("a", LOPE_KEY_E, "#.");
    assert_heard("a:started e off");
}

#define CALLBACK(name)                                   \
    static void name(void *user __attribute__((unused)), \
                     const lope_action_status *seen __attribute__((unused)))

CALLBACK(bind_many)
{
    for (int i = 0; i < 40; i++) {
        assert_ok(lope_listener_bind(listener, "a", LOPE_ON_CANCELED, hear_action, NULL));
    }
    assert_ok(lope_listener_bind(listener, "a", LOPE_ON_TRIGGERED, hear_word, new_word));
}

TEST(a_binding_made_by_a_callback_waits_a_tick)
{
    bind_before_hearing(bind_many);
    play("a", LOPE_KEY_E, "##");
    assert_heard("a:triggered b:triggered a:triggered b:triggered new");
}

CALLBACK(unbind_a)
{
    assert_ok(lope_listener_unbind(listener, "a", LOPE_ON_ANY));
}

TEST(a_binding_removed_by_a_callback_is_not_called)
{
    bind_before_hearing(unbind_a);
    play("a", LOPE_KEY_E, "#");
    assert_heard("b:triggered");
}

CALLBACK(destroy_listener)
{
    lope_listener_destroy(listener);
}

TEST(a_callback_may_destroy_its_own_listener)
{
    bind_before_hearing(destroy_listener);
    play("a", LOPE_KEY_E, "#.#");
    assert_heard("");
}

CALLBACK(destroy_input)
{
    lope_input_destroy(input);
    lope_assets_destroy(assets);
}

TEST(a_callback_may_destroy_its_input_and_the_assets)
{
    bind_before_hearing(destroy_input);
    press(LOPE_KEY_E);
    tick();
    input = NULL;
    assets = NULL;
    assert_heard("");
    assert_int_equal(watcher.live_blocks, 0);
}

CALLBACK(swap_contexts_now)
{
    assert_ok(lope_input_remove_context(input, "main"));
    add_context("high", 0);
    assert_int_equal(lope_input_action_keys(input, "a", LOPE_DEVICE_ANY, NULL, 0), 1);
}

TEST(a_rebuild_from_a_callback_runs_after_the_last_one)
{
    bind_before_hearing(swap_contexts_now);
    play("a", LOPE_KEY_E, "##");
    assert_heard("a:triggered b:triggered");
}

CALLBACK(grow_and_then_empty_the_assets)
{
    for (char name[] = "c"; name[0] <= 'z'; name[0]++) {
        define_button(name, LOPE_KEY_F, NULL, 0);
    }
    assert_ok(lope_assets_replace(assets, &(lope_content){0}, NULL));
}

TEST(a_callback_may_replace_the_assets)
{
    bind_before_hearing(grow_and_then_empty_the_assets);
    play("a", LOPE_KEY_E, "##");
    assert_heard("a:triggered b:triggered");
}

CALLBACK(tick_again)
{
    assert_refused(&watcher, lope_input_tick(input, TICK), LOPE_ERROR_STATE, "tick");
}

TEST(a_callback_may_not_tick)
{
    bind_before_hearing(tick_again);
    play("a", LOPE_KEY_E, "#");
    assert_int_equal(watcher.messages, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(started_goes_first_and_each_group_in_binding_order),
        RIGGED(the_top_listener_is_served_whole_before_the_next),
        RIGGED(unbinding_takes_only_the_given_events),
        RIGGED(key_bindings_hear_changes_and_motion),
        RIGGED(keys_that_were_long_held_are_heard_in_the_order_of_their_events),
        RIGGED(unbinding_an_action_spares_the_key_with_its_number),
        RIGGED(a_bound_event_can_hide_its_keys_from_key_bindings),
        RIGGED(a_binding_made_by_a_callback_waits_a_tick),
        RIGGED(a_binding_removed_by_a_callback_is_not_called),
        RIGGED(a_callback_may_destroy_its_own_listener),
        RIGGED(a_callback_may_destroy_its_input_and_the_assets),
        RIGGED(a_rebuild_from_a_callback_runs_after_the_last_one),
        RIGGED(a_callback_may_replace_the_assets),
        RIGGED(a_callback_may_not_tick),
    };
    return RUN_TESTS(tests);
}
