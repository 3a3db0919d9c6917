/* What each key is called, and what kind of value it gives. */
#include "input/assets.h"

#define KEYBOARD_BUTTON(name, display_name)                              \
    {                                                                    \
        name, display_name, LOPE_DEVICE_KEYBOARD, LOPE_VALUE_BOOL, false \
    }
#define MOUSE_BUTTON(name, display_name)                              \
    {                                                                 \
        name, display_name, LOPE_DEVICE_MOUSE, LOPE_VALUE_BOOL, false \
    }
#define GAMEPAD_BUTTON(name, display_name)                              \
    {                                                                   \
        name, display_name, LOPE_DEVICE_GAMEPAD, LOPE_VALUE_BOOL, false \
    }

static const lope_key_info built_in_keys[LOPE_KEY_CUSTOM] = {
    [LOPE_KEY_A] = KEYBOARD_BUTTON("a", "A"),
    [LOPE_KEY_B] = KEYBOARD_BUTTON("b", "B"),
    [LOPE_KEY_C] = KEYBOARD_BUTTON("c", "C"),
    [LOPE_KEY_D] = KEYBOARD_BUTTON("d", "D"),
    [LOPE_KEY_E] = KEYBOARD_BUTTON("e", "E"),
    [LOPE_KEY_F] = KEYBOARD_BUTTON("f", "F"),
    [LOPE_KEY_G] = KEYBOARD_BUTTON("g", "G"),
    [LOPE_KEY_H] = KEYBOARD_BUTTON("h", "H"),
    [LOPE_KEY_I] = KEYBOARD_BUTTON("i", "I"),
    [LOPE_KEY_J] = KEYBOARD_BUTTON("j", "J"),
    [LOPE_KEY_K] = KEYBOARD_BUTTON("k", "K"),
    [LOPE_KEY_L] = KEYBOARD_BUTTON("l", "L"),
    [LOPE_KEY_M] = KEYBOARD_BUTTON("m", "M"),
    [LOPE_KEY_N] = KEYBOARD_BUTTON("n", "N"),
    [LOPE_KEY_O] = KEYBOARD_BUTTON("o", "O"),
    [LOPE_KEY_P] = KEYBOARD_BUTTON("p", "P"),
    [LOPE_KEY_Q] = KEYBOARD_BUTTON("q", "Q"),
    [LOPE_KEY_R] = KEYBOARD_BUTTON("r", "R"),
    [LOPE_KEY_S] = KEYBOARD_BUTTON("s", "S"),
    [LOPE_KEY_T] = KEYBOARD_BUTTON("t", "T"),
    [LOPE_KEY_U] = KEYBOARD_BUTTON("u", "U"),
    [LOPE_KEY_V] = KEYBOARD_BUTTON("v", "V"),
    [LOPE_KEY_W] = KEYBOARD_BUTTON("w", "W"),
    [LOPE_KEY_X] = KEYBOARD_BUTTON("x", "X"),
    [LOPE_KEY_Y] = KEYBOARD_BUTTON("y", "Y"),
    [LOPE_KEY_Z] = KEYBOARD_BUTTON("z", "Z"),
    [LOPE_KEY_1] = KEYBOARD_BUTTON("1", "1"),
    [LOPE_KEY_2] = KEYBOARD_BUTTON("2", "2"),
    [LOPE_KEY_3] = KEYBOARD_BUTTON("3", "3"),
    [LOPE_KEY_4] = KEYBOARD_BUTTON("4", "4"),
    [LOPE_KEY_5] = KEYBOARD_BUTTON("5", "5"),
    [LOPE_KEY_6] = KEYBOARD_BUTTON("6", "6"),
    [LOPE_KEY_7] = KEYBOARD_BUTTON("7", "7"),
    [LOPE_KEY_8] = KEYBOARD_BUTTON("8", "8"),
    [LOPE_KEY_9] = KEYBOARD_BUTTON("9", "9"),
    [LOPE_KEY_0] = KEYBOARD_BUTTON("0", "0"),
    [LOPE_KEY_ENTER] = KEYBOARD_BUTTON("enter", "Enter"),
    [LOPE_KEY_ESCAPE] = KEYBOARD_BUTTON("escape", "Escape"),
    [LOPE_KEY_BACKSPACE] = KEYBOARD_BUTTON("backspace", "Backspace"),
    [LOPE_KEY_TAB] = KEYBOARD_BUTTON("tab", "Tab"),
    [LOPE_KEY_SPACE] = KEYBOARD_BUTTON("space", "Space"),
    [LOPE_KEY_MINUS] = KEYBOARD_BUTTON("minus", "-"),
    [LOPE_KEY_EQUALS] = KEYBOARD_BUTTON("equals", "="),
    [LOPE_KEY_LEFT_BRACKET] = KEYBOARD_BUTTON("left_bracket", "["),
    [LOPE_KEY_RIGHT_BRACKET] = KEYBOARD_BUTTON("right_bracket", "]"),
    [LOPE_KEY_BACKSLASH] = KEYBOARD_BUTTON("backslash", "\\"),
    [LOPE_KEY_NON_US_HASH] = KEYBOARD_BUTTON("non_us_hash", "#"),
    [LOPE_KEY_SEMICOLON] = KEYBOARD_BUTTON("semicolon", ";"),
    [LOPE_KEY_APOSTROPHE] = KEYBOARD_BUTTON("apostrophe", "'"),
    [LOPE_KEY_GRAVE] = KEYBOARD_BUTTON("grave", "`"),
    [LOPE_KEY_COMMA] = KEYBOARD_BUTTON("comma", ","),
    [LOPE_KEY_PERIOD] = KEYBOARD_BUTTON("period", "."),
    [LOPE_KEY_SLASH] = KEYBOARD_BUTTON("slash", "/"),
    [LOPE_KEY_CAPS_LOCK] = KEYBOARD_BUTTON("caps_lock", "Caps Lock"),
    [LOPE_KEY_F1] = KEYBOARD_BUTTON("f1", "F1"),
    [LOPE_KEY_F2] = KEYBOARD_BUTTON("f2", "F2"),
    [LOPE_KEY_F3] = KEYBOARD_BUTTON("f3", "F3"),
    [LOPE_KEY_F4] = KEYBOARD_BUTTON("f4", "F4"),
    [LOPE_KEY_F5] = KEYBOARD_BUTTON("f5", "F5"),
    [LOPE_KEY_F6] = KEYBOARD_BUTTON("f6", "F6"),
    [LOPE_KEY_F7] = KEYBOARD_BUTTON("f7", "F7"),
    [LOPE_KEY_F8] = KEYBOARD_BUTTON("f8", "F8"),
    [LOPE_KEY_F9] = KEYBOARD_BUTTON("f9", "F9"),
    [LOPE_KEY_F10] = KEYBOARD_BUTTON("f10", "F10"),
    [LOPE_KEY_F11] = KEYBOARD_BUTTON("f11", "F11"),
    [LOPE_KEY_F12] = KEYBOARD_BUTTON("f12", "F12"),
    [LOPE_KEY_PRINT_SCREEN] = KEYBOARD_BUTTON("print_screen", "Print Screen"),
    [LOPE_KEY_SCROLL_LOCK] = KEYBOARD_BUTTON("scroll_lock", "Scroll Lock"),
    [LOPE_KEY_PAUSE] = KEYBOARD_BUTTON("pause", "Pause"),
    [LOPE_KEY_INSERT] = KEYBOARD_BUTTON("insert", "Insert"),
    [LOPE_KEY_HOME] = KEYBOARD_BUTTON("home", "Home"),
    [LOPE_KEY_PAGE_UP] = KEYBOARD_BUTTON("page_up", "Page Up"),
    [LOPE_KEY_DELETE] = KEYBOARD_BUTTON("delete", "Delete"),
    [LOPE_KEY_END] = KEYBOARD_BUTTON("end", "End"),
    [LOPE_KEY_PAGE_DOWN] = KEYBOARD_BUTTON("page_down", "Page Down"),
    [LOPE_KEY_RIGHT] = KEYBOARD_BUTTON("right", "Right"),
    [LOPE_KEY_LEFT] = KEYBOARD_BUTTON("left", "Left"),
    [LOPE_KEY_DOWN] = KEYBOARD_BUTTON("down", "Down"),
    [LOPE_KEY_UP] = KEYBOARD_BUTTON("up", "Up"),
    [LOPE_KEY_NUM_LOCK] = KEYBOARD_BUTTON("num_lock", "Num Lock"),
    [LOPE_KEY_KEYPAD_DIVIDE] = KEYBOARD_BUTTON("keypad_divide", "Keypad /"),
    [LOPE_KEY_KEYPAD_MULTIPLY] = KEYBOARD_BUTTON("keypad_multiply", "Keypad *"),
    [LOPE_KEY_KEYPAD_MINUS] = KEYBOARD_BUTTON("keypad_minus", "Keypad -"),
    [LOPE_KEY_KEYPAD_PLUS] = KEYBOARD_BUTTON("keypad_plus", "Keypad +"),
    [LOPE_KEY_KEYPAD_ENTER] = KEYBOARD_BUTTON("keypad_enter", "Keypad Enter"),
    [LOPE_KEY_KEYPAD_1] = KEYBOARD_BUTTON("keypad_1", "Keypad 1"),
    [LOPE_KEY_KEYPAD_2] = KEYBOARD_BUTTON("keypad_2", "Keypad 2"),
    [LOPE_KEY_KEYPAD_3] = KEYBOARD_BUTTON("keypad_3", "Keypad 3"),
    [LOPE_KEY_KEYPAD_4] = KEYBOARD_BUTTON("keypad_4", "Keypad 4"),
    [LOPE_KEY_KEYPAD_5] = KEYBOARD_BUTTON("keypad_5", "Keypad 5"),
    [LOPE_KEY_KEYPAD_6] = KEYBOARD_BUTTON("keypad_6", "Keypad 6"),
    [LOPE_KEY_KEYPAD_7] = KEYBOARD_BUTTON("keypad_7", "Keypad 7"),
    [LOPE_KEY_KEYPAD_8] = KEYBOARD_BUTTON("keypad_8", "Keypad 8"),
    [LOPE_KEY_KEYPAD_9] = KEYBOARD_BUTTON("keypad_9", "Keypad 9"),
    [LOPE_KEY_KEYPAD_0] = KEYBOARD_BUTTON("keypad_0", "Keypad 0"),
    [LOPE_KEY_KEYPAD_PERIOD] = KEYBOARD_BUTTON("keypad_period", "Keypad ."),
    [LOPE_KEY_NON_US_BACKSLASH] = KEYBOARD_BUTTON("non_us_backslash", "<"),
    [LOPE_KEY_MENU] = KEYBOARD_BUTTON("menu", "Menu"),
    [LOPE_KEY_KEYPAD_EQUALS] = KEYBOARD_BUTTON("keypad_equals", "Keypad ="),
    [LOPE_KEY_F13] = KEYBOARD_BUTTON("f13", "F13"),
    [LOPE_KEY_F14] = KEYBOARD_BUTTON("f14", "F14"),
    [LOPE_KEY_F15] = KEYBOARD_BUTTON("f15", "F15"),
    [LOPE_KEY_F16] = KEYBOARD_BUTTON("f16", "F16"),
    [LOPE_KEY_F17] = KEYBOARD_BUTTON("f17", "F17"),
    [LOPE_KEY_F18] = KEYBOARD_BUTTON("f18", "F18"),
    [LOPE_KEY_F19] = KEYBOARD_BUTTON("f19", "F19"),
    [LOPE_KEY_F20] = KEYBOARD_BUTTON("f20", "F20"),
    [LOPE_KEY_F21] = KEYBOARD_BUTTON("f21", "F21"),
    [LOPE_KEY_F22] = KEYBOARD_BUTTON("f22", "F22"),
    [LOPE_KEY_F23] = KEYBOARD_BUTTON("f23", "F23"),
    [LOPE_KEY_F24] = KEYBOARD_BUTTON("f24", "F24"),
    [LOPE_KEY_INTERNATIONAL_1] = KEYBOARD_BUTTON("international_1", "International 1"),
    [LOPE_KEY_INTERNATIONAL_2] = KEYBOARD_BUTTON("international_2", "International 2"),
    [LOPE_KEY_INTERNATIONAL_3] = KEYBOARD_BUTTON("international_3", "International 3"),
    [LOPE_KEY_INTERNATIONAL_4] = KEYBOARD_BUTTON("international_4", "International 4"),
    [LOPE_KEY_INTERNATIONAL_5] = KEYBOARD_BUTTON("international_5", "International 5"),
    [LOPE_KEY_LEFT_CONTROL] = KEYBOARD_BUTTON("left_control", "Left Control"),
    [LOPE_KEY_LEFT_SHIFT] = KEYBOARD_BUTTON("left_shift", "Left Shift"),
    [LOPE_KEY_LEFT_ALT] = KEYBOARD_BUTTON("left_alt", "Left Alt"),
    [LOPE_KEY_LEFT_META] = KEYBOARD_BUTTON("left_meta", "Left Meta"),
    [LOPE_KEY_RIGHT_CONTROL] = KEYBOARD_BUTTON("right_control", "Right Control"),
    [LOPE_KEY_RIGHT_SHIFT] = KEYBOARD_BUTTON("right_shift", "Right Shift"),
    [LOPE_KEY_RIGHT_ALT] = KEYBOARD_BUTTON("right_alt", "Right Alt"),
    [LOPE_KEY_RIGHT_META] = KEYBOARD_BUTTON("right_meta", "Right Meta"),
    [LOPE_KEY_MOUSE_LEFT] = MOUSE_BUTTON("mouse_left", "Left Mouse Button"),
    [LOPE_KEY_MOUSE_MIDDLE] = MOUSE_BUTTON("mouse_middle", "Middle Mouse Button"),
    [LOPE_KEY_MOUSE_RIGHT] = MOUSE_BUTTON("mouse_right", "Right Mouse Button"),
    [LOPE_KEY_MOUSE_BACK] = MOUSE_BUTTON("mouse_back", "Back Mouse Button"),
    [LOPE_KEY_MOUSE_FORWARD] = MOUSE_BUTTON("mouse_forward", "Forward Mouse Button"),
    [LOPE_KEY_MOUSE_WHEEL_UP] = MOUSE_BUTTON("mouse_wheel_up", "Wheel Up"),
    [LOPE_KEY_MOUSE_WHEEL_DOWN] = MOUSE_BUTTON("mouse_wheel_down", "Wheel Down"),
    [LOPE_KEY_MOUSE_WHEEL] = {"mouse_wheel", "Wheel", LOPE_DEVICE_MOUSE, LOPE_VALUE_AXIS1D, true},
    [LOPE_KEY_MOUSE_DELTA] = {"mouse_delta", "Mouse", LOPE_DEVICE_MOUSE, LOPE_VALUE_AXIS2D, true},
    [LOPE_KEY_PAD_SOUTH] = GAMEPAD_BUTTON("pad_south", "South Button"),
    [LOPE_KEY_PAD_EAST] = GAMEPAD_BUTTON("pad_east", "East Button"),
    [LOPE_KEY_PAD_WEST] = GAMEPAD_BUTTON("pad_west", "West Button"),
    [LOPE_KEY_PAD_NORTH] = GAMEPAD_BUTTON("pad_north", "North Button"),
    [LOPE_KEY_PAD_BACK] = GAMEPAD_BUTTON("pad_back", "Back"),
    [LOPE_KEY_PAD_GUIDE] = GAMEPAD_BUTTON("pad_guide", "Guide"),
    [LOPE_KEY_PAD_START] = GAMEPAD_BUTTON("pad_start", "Start"),
    [LOPE_KEY_PAD_LEFT_STICK_BUTTON] = GAMEPAD_BUTTON("pad_left_stick_button", "Left Stick Button"),
    [LOPE_KEY_PAD_RIGHT_STICK_BUTTON] = GAMEPAD_BUTTON("pad_right_stick_button", "Right Stick Button"),
    [LOPE_KEY_PAD_LEFT_SHOULDER] = GAMEPAD_BUTTON("pad_left_shoulder", "Left Shoulder"),
    [LOPE_KEY_PAD_RIGHT_SHOULDER] = GAMEPAD_BUTTON("pad_right_shoulder", "Right Shoulder"),
    [LOPE_KEY_PAD_UP] = GAMEPAD_BUTTON("pad_up", "D-pad Up"),
    [LOPE_KEY_PAD_DOWN] = GAMEPAD_BUTTON("pad_down", "D-pad Down"),
    [LOPE_KEY_PAD_LEFT] = GAMEPAD_BUTTON("pad_left", "D-pad Left"),
    [LOPE_KEY_PAD_RIGHT] = GAMEPAD_BUTTON("pad_right", "D-pad Right"),
    [LOPE_KEY_PAD_MISC] = GAMEPAD_BUTTON("pad_misc", "Share"),
    [LOPE_KEY_PAD_PADDLE_1] = GAMEPAD_BUTTON("pad_paddle_1", "Paddle 1"),
    [LOPE_KEY_PAD_PADDLE_2] = GAMEPAD_BUTTON("pad_paddle_2", "Paddle 2"),
    [LOPE_KEY_PAD_PADDLE_3] = GAMEPAD_BUTTON("pad_paddle_3", "Paddle 3"),
    [LOPE_KEY_PAD_PADDLE_4] = GAMEPAD_BUTTON("pad_paddle_4", "Paddle 4"),
    [LOPE_KEY_PAD_TOUCHPAD] = GAMEPAD_BUTTON("pad_touchpad", "Touchpad"),
    [LOPE_KEY_PAD_LEFT_STICK_UP] = GAMEPAD_BUTTON("pad_left_stick_up", "Left Stick Up"),
    [LOPE_KEY_PAD_LEFT_STICK_DOWN] = GAMEPAD_BUTTON("pad_left_stick_down", "Left Stick Down"),
    [LOPE_KEY_PAD_LEFT_STICK_LEFT] = GAMEPAD_BUTTON("pad_left_stick_left", "Left Stick Left"),
    [LOPE_KEY_PAD_LEFT_STICK_RIGHT] = GAMEPAD_BUTTON("pad_left_stick_right", "Left Stick Right"),
    [LOPE_KEY_PAD_RIGHT_STICK_UP] = GAMEPAD_BUTTON("pad_right_stick_up", "Right Stick Up"),
    [LOPE_KEY_PAD_RIGHT_STICK_DOWN] = GAMEPAD_BUTTON("pad_right_stick_down", "Right Stick Down"),
    [LOPE_KEY_PAD_RIGHT_STICK_LEFT] = GAMEPAD_BUTTON("pad_right_stick_left", "Right Stick Left"),
    [LOPE_KEY_PAD_RIGHT_STICK_RIGHT] = GAMEPAD_BUTTON("pad_right_stick_right", "Right Stick Right"),
    [LOPE_KEY_PAD_MISC_2] = GAMEPAD_BUTTON("pad_misc_2", "Extra Button 2"),
    [LOPE_KEY_PAD_MISC_3] = GAMEPAD_BUTTON("pad_misc_3", "Extra Button 3"),
    [LOPE_KEY_PAD_MISC_4] = GAMEPAD_BUTTON("pad_misc_4", "Extra Button 4"),
    [LOPE_KEY_PAD_MISC_5] = GAMEPAD_BUTTON("pad_misc_5", "Extra Button 5"),
    [LOPE_KEY_PAD_MISC_6] = GAMEPAD_BUTTON("pad_misc_6", "Extra Button 6"),
    [LOPE_KEY_PAD_LEFT_TRIGGER] = {"pad_left_trigger", "Left Trigger", LOPE_DEVICE_GAMEPAD, LOPE_VALUE_AXIS1D,
                                   false},
    [LOPE_KEY_PAD_RIGHT_TRIGGER] = {"pad_right_trigger", "Right Trigger", LOPE_DEVICE_GAMEPAD,
                                    LOPE_VALUE_AXIS1D, false},
    [LOPE_KEY_PAD_LEFT_STICK] = {"pad_left_stick", "Left Stick", LOPE_DEVICE_GAMEPAD, LOPE_VALUE_AXIS2D,
                                 false},
    [LOPE_KEY_PAD_RIGHT_STICK] = {"pad_right_stick", "Right Stick", LOPE_DEVICE_GAMEPAD, LOPE_VALUE_AXIS2D,
                                  false},
};

const lope_key_info *lope_assets_key_info(const lope_assets *assets, lope_key key)
{
    if (key < LOPE_KEY_CUSTOM) {
        return built_in_keys[key].name ? &built_in_keys[key] : NULL;
    }
    return assets && key < key_limit(assets) ? &assets->def.keys[key - LOPE_KEY_CUSTOM] : NULL;
}

lope_key lope_assets_find_key(const lope_assets *assets, const char *name)
{
    for (lope_key key = 0; name && key < key_limit(assets); key++) {
        const lope_key_info *info = lope_assets_key_info(assets, key);
        if (info && lope_names_match_in_any_case(info->name, name)) {
            return key;
        }
    }
    return LOPE_KEY_NONE;
}

const char *lope_assets_nearest_key(const lope_assets *assets, const char *name)
{
    name_guess guess = {.wanted = name};
    for (lope_key key = 0; name && key < key_limit(assets); key++) {
        const lope_key_info *info = lope_assets_key_info(assets, key);
        lope_guess_name(&guess, info ? info->name : NULL);
    }
    return guess.nearest;
}
