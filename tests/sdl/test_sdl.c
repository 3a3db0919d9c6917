#include "input/rig.h"
#include "sdl/fake_devices.h"

#include <stdio.h>

/* SDL's numbers, which both versions share. */
enum {
    SCANCODE_W = 26,
    SCANCODE_MEDIA = 258,
    BUTTON_SOUTH = 0,
    BUTTON_DPAD_RIGHT = 14,
    AXIS_RIGHT_X = 2,
    AXIS_RIGHT_Y = 3,
    AXIS_RIGHT_TRIGGER = 5
};

static lope_sdl *sdl;
/* `input` has the keyboard and the mouse. */
static lope_input *guest;

static void hear_key(void *user, lope_key key, lope_vec3 value)
{
    char word[64];
    (void)snprintf(word, sizeof word, "%s%s=%.2g,%.2g", user == guest ? "guest." : "",
                   lope_assets_key_info(assets, key)->name, value.x, value.y);
    hear(word);
}

static void join(lope_input *who, bool has_keyboard)
{
    lope_listener *listener;
    assert_ok(lope_listener_create(who, &listener));
    assert_ok(lope_listener_bind_key(listener, LOPE_KEY_ANY, hear_key, who));
    assert_ok(lope_sdl_add_player(sdl, who, has_keyboard));
}

static int start(void **state)
{
    set_up_rig(state);
    start_sdl();
    assert_ok(lope_sdl_create(&lope_assets_definition(assets)->host, &sdl));
    assert_ok(lope_input_create(assets, &guest));
    join(input, true);
    join(guest, false);
    return 0;
}

static int stop(void **state)
{
    lope_sdl_destroy(sdl);
    stop_sdl();
    lope_input_destroy(guest);
    return tear_down_rig(state);
}

#undef RIGGED
#define RIGGED(name) cmocka_unit_test_setup_teardown(name, start, stop)

static void frame(void)
{
    pump_sdl(sdl);
    tick();
    assert_ok(lope_input_tick(guest, TICK));
}

static int64_t plug_in_model(gamepad_model model)
{
    const int64_t id = plug_in_gamepad(model);
    frame();
    frame();
    return id;
}

static int64_t plug_in(void)
{
    return plug_in_model(PLAIN_PAD);
}

TEST(a_key_is_its_position_whatever_the_layout_prints_on_it)
{
    push_key(SCANCODE_W, 'z', true, false);
    push_key(SCANCODE_MEDIA, 0, true, false);
    frame();
    push_key(SCANCODE_W, 'z', false, false);
    frame();
    assert_heard("w=1,0 w=0,0");
    assert_int_equal(watcher.messages, 0);
}

TEST(losing_focus_lets_go_and_a_repeat_does_not_press_again)
{
    push_key(SCANCODE_W, 'w', true, false);
    frame();
    push_focus(false);
    push_key(SCANCODE_W, 'w', true, true);
    frame();
    frame();
    assert_heard("w=1,0 w=0,0");
}

TEST(the_mouse_has_buttons_and_counts_up_as_positive)
{
    push_mouse_button(3, true);
    push_mouse_button(9, true);
    push_mouse_motion(3, 4);
    push_mouse_motion(1, 1);
    frame();
    assert_heard("mouse_right=1,0 mouse_delta=4,-5");
}

TEST(the_wheel_is_an_axis_and_taps_once_for_each_whole_notch)
{
    push_wheel(0.5F, false);
    frame();
    push_wheel(0.5F, false);
    frame();
    assert_heard("mouse_wheel=0.5,0 mouse_wheel=0.5,0 mouse_wheel_up=1,0");
    push_wheel(1, true);
    frame();
    assert_heard("mouse_wheel=-1,0 mouse_wheel_up=0,0 mouse_wheel_down=1,0");
}

TEST(a_spin_of_the_wheel_taps_eight_times_and_leaves_nothing_for_later)
{
    const lope_trigger pressed = trigger(LOPE_TRIGGER_PRESSED);
    define_button("next", LOPE_KEY_MOUSE_WHEEL_UP, &pressed, 1);
    push_wheel(50, false);
    int taps = 0;
    for (int i = 0; i < 40; i++) {
        if (i == 30) {
            push_wheel(0.5F, false);
        }
        frame();
        taps += status("next").state == LOPE_ACTION_TRIGGERED;
    }
    assert_int_equal(taps, 8);
}

TEST(a_gamepad_has_buttons_whole_sticks_and_triggers)
{
    const int64_t pad = plug_in();
    set_gamepad_button(pad, BUTTON_DPAD_RIGHT, true);
    frame();
    set_gamepad_axis(pad, AXIS_RIGHT_X, 16384);
    frame();
    set_gamepad_axis(pad, AXIS_RIGHT_Y, INT16_MIN);
    frame();
    set_gamepad_axis(pad, AXIS_RIGHT_TRIGGER, INT16_MAX);
    frame();
    assert_heard("pad_right=1,0 pad_right_stick=0.5,0 pad_right_stick_right=1,0 pad_right_stick=0.5,1 "
                 "pad_right_stick_up=1,0 pad_right_trigger=1,0");
}

TEST(each_new_gamepad_goes_to_the_first_player_without_one)
{
    const int64_t first = plug_in();
    const int64_t second = plug_in();
    set_gamepad_button(second, BUTTON_SOUTH, true);
    frame();
    assert_heard("guest.pad_south=1,0");
    unplug_gamepad(first);
    frame();
    assert_int_equal(lope_sdl_gamepad(sdl, input), LOPE_SDL_NO_GAMEPAD);
    assert_int_equal(lope_sdl_gamepad(sdl, guest), second);
    set_gamepad_button(plug_in(), BUTTON_SOUTH, true);
    frame();
    assert_heard("pad_south=1,0");
}

TEST(unplugging_fires_no_release_though_sdl_lets_go_first)
{
    const lope_trigger released = trigger(LOPE_TRIGGER_RELEASED);
    define_button("shoot", LOPE_KEY_PAD_SOUTH, &released, 1);
    const int64_t pad = plug_in();
    set_gamepad_button(pad, BUTTON_SOUTH, true);
    frame();
    unplug_gamepad(pad);
    frame();
    assert_int_equal(lope_input_events(input, "shoot"), LOPE_ON_CANCELED);
}

TEST(a_gamepad_can_change_hands)
{
    const int64_t pad = plug_in();
    set_gamepad_button(pad, BUTTON_SOUTH, true);
    frame();
    assert_ok(lope_sdl_assign_gamepad(sdl, guest, pad));
    set_gamepad_button(pad, BUTTON_DPAD_RIGHT, true);
    frame();
    assert_ok(lope_sdl_remove_player(sdl, guest));
    frame();
    assert_heard("pad_south=1,0 pad_south=0,0 guest.pad_right=1,0 guest.pad_right=0,0");
    assert_ok(lope_sdl_add_player(sdl, guest, false));
    assert_int_equal(lope_sdl_gamepad(sdl, guest), pad);
}

TEST(a_gamepad_that_nobody_has_reaches_nobody)
{
    const int64_t pad = plug_in();
    assert_ok(lope_sdl_assign_gamepad(sdl, input, LOPE_SDL_NO_GAMEPAD));
    set_gamepad_button(pad, BUTTON_SOUTH, true);
    frame();
    assert_heard("");
    assert_int_equal(lope_sdl_gamepad(sdl, input), LOPE_SDL_NO_GAMEPAD);
    assert_int_equal(lope_sdl_gamepad(sdl, guest), LOPE_SDL_NO_GAMEPAD);
}

TEST(a_seventeenth_player_is_refused_until_one_leaves)
{
    lope_input *more[15];
    for (uint32_t i = 0; i < COUNT(more); i++) {
        assert_ok(lope_input_create(assets, &more[i]));
        assert_int_equal(lope_sdl_add_player(sdl, more[i], false), i < 14 ? LOPE_OK : LOPE_ERROR_FULL);
    }
    assert_ok(lope_sdl_remove_player(sdl, guest));
    assert_ok(lope_sdl_add_player(sdl, more[14], false));
    for (uint32_t i = 0; i < COUNT(more); i++) {
        assert_ok(lope_sdl_remove_player(sdl, more[i]));
        lope_input_destroy(more[i]);
    }
}

TEST(half_an_allocator_or_a_failed_allocation_makes_no_adapter)
{
    lope_host host = test_host_callbacks(&watcher);
    lope_sdl *other = NULL;
    watcher.fail_at = watcher.allocations + 1;
    assert_int_equal(lope_sdl_create(&host, &other), LOPE_ERROR_OUT_OF_MEMORY);
    host.release = NULL;
    assert_refused(&watcher, lope_sdl_create(&host, &other), LOPE_ERROR_ARGUMENT, "release");
    assert_null(other);
}

TEST(a_gamepad_from_before_the_adapter_is_found)
{
    lope_sdl_destroy(sdl);
    const int64_t pad = plug_in_gamepad(PLAIN_PAD);
    pump_sdl(NULL);
    assert_ok(lope_sdl_create(NULL, &sdl));
    assert_ok(lope_sdl_add_player(sdl, guest, false));
    assert_int_equal(lope_sdl_gamepad(sdl, guest), pad);
}

TEST(a_label_comes_from_the_layout_or_the_display_name)
{
    assert_string_equal(lope_sdl_key_label(LOPE_KEY_W), "W");
    assert_string_equal(lope_sdl_key_label(LOPE_KEY_PAD_SOUTH), "South Button");
    assert_null(lope_sdl_key_label(LOPE_KEY_CUSTOM));
}

TEST(mistakes_are_refused_by_name)
{
    assert_refused(&watcher, lope_sdl_add_player(sdl, guest, true), LOPE_ERROR_EXISTS, "input");
    assert_refused(&watcher, lope_sdl_assign_gamepad(sdl, guest, 12345), LOPE_ERROR_NOT_FOUND, "gamepad");
    assert_refused(&watcher, lope_sdl_handle_event(sdl, NULL), LOPE_ERROR_ARGUMENT, "event");
    assert_ok(lope_sdl_remove_player(sdl, guest));
    assert_refused(&watcher, lope_sdl_remove_player(sdl, guest), LOPE_ERROR_NOT_FOUND, "input");
}

TEST(a_gamepad_that_drops_out_returns_to_its_player)
{
    const int64_t first = plug_in();
    unplug_gamepad(plug_in_model(OTHER_PAD));
    unplug_gamepad(first);
    frame();
    const int64_t other = plug_in_model(OTHER_PAD);
    assert_int_equal(lope_sdl_gamepad(sdl, guest), other);

    assert_ok(lope_sdl_assign_gamepad(sdl, input, LOPE_SDL_NO_GAMEPAD));
    unplug_gamepad(other);
    frame();
    const int64_t spare = plug_in();
    assert_int_equal(lope_sdl_gamepad(sdl, guest), spare);
}

TEST(a_held_trigger_is_read_when_focus_returns_and_when_the_pad_changes_hands)
{
    const int64_t pad = plug_in();
    set_gamepad_axis(pad, AXIS_RIGHT_TRIGGER, INT16_MAX);
    frame();
    push_focus(false);
    frame();
    push_focus(true);
    frame();
    assert_heard("pad_right_trigger=1,0 pad_right_trigger=0,0 pad_right_trigger=1,0");
    assert_ok(lope_sdl_assign_gamepad(sdl, guest, pad));
    frame();
    assert_heard("pad_right_trigger=0,0 guest.pad_right_trigger=1,0");
}

TEST(the_bottom_button_of_a_nintendo_pad_is_south)
{
    set_gamepad_button(plug_in_model(NINTENDO_PAD), NINTENDO_BOTTOM_BUTTON, true);
    frame();
    assert_heard("pad_south=1,0");
}

TEST(a_touch_is_not_the_mouse)
{
    push_touch();
    frame();
    assert_heard("");
}

TEST(every_button_that_sdl_knows_has_a_key)
{
    const int64_t pad = plug_in();
    for (int button = 0; button < GAMEPAD_BUTTON_COUNT; button++) {
        heard[0] = '\0';
        set_gamepad_button(pad, button, true);
        frame();
        assert_non_null(strstr(heard, "=1,0"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_key_is_its_position_whatever_the_layout_prints_on_it),
        RIGGED(losing_focus_lets_go_and_a_repeat_does_not_press_again),
        RIGGED(the_mouse_has_buttons_and_counts_up_as_positive),
        RIGGED(the_wheel_is_an_axis_and_taps_once_for_each_whole_notch),
        RIGGED(a_spin_of_the_wheel_taps_eight_times_and_leaves_nothing_for_later),
        RIGGED(a_gamepad_has_buttons_whole_sticks_and_triggers),
        RIGGED(each_new_gamepad_goes_to_the_first_player_without_one),
        RIGGED(unplugging_fires_no_release_though_sdl_lets_go_first),
        RIGGED(a_gamepad_can_change_hands),
        RIGGED(a_gamepad_that_nobody_has_reaches_nobody),
        RIGGED(a_seventeenth_player_is_refused_until_one_leaves),
        RIGGED(half_an_allocator_or_a_failed_allocation_makes_no_adapter),
        RIGGED(a_gamepad_from_before_the_adapter_is_found),
        RIGGED(a_label_comes_from_the_layout_or_the_display_name),
        RIGGED(mistakes_are_refused_by_name),
        RIGGED(a_gamepad_that_drops_out_returns_to_its_player),
        RIGGED(a_held_trigger_is_read_when_focus_returns_and_when_the_pad_changes_hands),
        RIGGED(the_bottom_button_of_a_nintendo_pad_is_south),
        RIGGED(a_touch_is_not_the_mouse),
        RIGGED(every_button_that_sdl_knows_has_a_key),
    };
    return RUN_TESTS(tests);
}
