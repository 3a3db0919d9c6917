/* A player's profile, when the game changes under it. */
#include "input/rig.h"

#include <stdio.h>

static void put(const lope_remap *remaps, uint32_t remap_count, const lope_tuning *tunings,
                uint32_t tuning_count)
{
    lope_profile profile;
    assert_ok(lope_profile_init(&profile, sizeof profile, "mine"));
    profile.remaps = remaps;
    profile.remap_count = remap_count;
    profile.tunings = tunings;
    profile.tuning_count = tuning_count;
    assert_ok(lope_input_put_profile(input, &profile, "mine.json"));
    assert_ok(lope_input_rebuild(input, 0));
}

static void assert_told(const char *words)
{
    assert_int_equal(watcher.messages, 1);
    assert_non_null(strstr(watcher.message, words));
    watcher.messages = 0;
}

TEST(a_new_default_gives_way_to_the_players_choice)
{
    define_button("jump", LOPE_KEY_SPACE, NULL, 0);
    define_button("grenade", LOPE_KEY_G, NULL, 0);
    put(&(lope_remap){"jump", 0, LOPE_DEVICE_KEYBOARD, LOPE_KEY_G}, 1, NULL, 0);
    assert_told("mine.json: \"grenade\" is left unbound");
    assert_string_equal(play("jump", LOPE_KEY_G, "#"), "T");
    assert_int_equal(step("grenade"), '.');
    lope_key_slot slots[2];
    assert_int_equal(lope_input_slots(input, LOPE_KEY_ANY, slots, 2), 2);
    assert_true(slots[1].is_displaced && slots[1].remap.key == LOPE_KEY_NONE);

    assert_ok(lope_input_reset_remaps(input, "jump"));
    assert_ok(lope_input_rebuild(input, 0));
    assert_string_equal(play("grenade", LOPE_KEY_G, ".#"), ".T");
}

TEST(a_key_that_the_player_shared_on_purpose_stays_shared)
{
    define_button("jump", LOPE_KEY_SPACE, NULL, 0);
    define_button("vault", LOPE_KEY_V, NULL, 0);
    assert_ok(lope_input_remap(input, (lope_remap){"jump", 0, LOPE_DEVICE_KEYBOARD, LOPE_KEY_V}, false));
    lope_input *first = input;
    assert_ok(lope_input_create(assets, &input));
    add_context("main", 0);
    assert_ok(lope_input_put_profile(input, lope_input_profile(first, 0), NULL));
    lope_input_destroy(first);
    assert_int_equal(lope_input_slots(input, LOPE_KEY_V, NULL, 0), 2);
    assert_int_equal(watcher.messages, 0);
}

TEST(a_renamed_action_keeps_its_keys_and_its_tuning)
{
    lope_action_def def = action("throttle", LOPE_VALUE_AXIS1D);
    def.label.name = "throttle";
    def.former_names = (lope_names){(const char *const[]){"pedal", "gas"}, 2};
    define(def);
    map("main", mapping(LOPE_KEY_W, "throttle"));
    lope_tuning tuning;
    assert_ok(lope_tuning_init(&tuning, sizeof tuning, "gas"));
    tuning.sensitivity = 3;
    put(&(lope_remap){"gas", 0, LOPE_DEVICE_KEYBOARD, LOPE_KEY_UP}, 1, &tuning, 1);
    play("throttle", LOPE_KEY_UP, "#");
    assert_vector_near(lope_input_value(input, "throttle"), xyz(3, 0, 0), 0);
    assert_string_equal(lope_input_profile(input, 0)->tunings[0].action, "throttle");
    assert_int_equal(watcher.messages, 0);
}

TEST(an_entry_that_does_not_fit_is_named_and_the_others_hold)
{
    define_button("jump", LOPE_KEY_SPACE, NULL, 0);
    lope_remap remaps[] = {{"jump", 99, LOPE_DEVICE_KEYBOARD, LOPE_KEY_K},
                           {"jump", 0, LOPE_DEVICE_KEYBOARD, LOPE_KEY_J}};
    put(remaps, 2, NULL, 0);
    assert_told("mine.json: remaps[0].slot");
    assert_string_equal(play("jump", LOPE_KEY_J, "#."), "T.");
    remaps[0] = (lope_remap){"glide", 0, LOPE_DEVICE_KEYBOARD, LOPE_KEY_K};
    put(remaps, 2, NULL, 0);
    assert_told("\"glide\"");
    assert_int_equal(lope_input_profile(input, 0)->remap_count, 2);
}

/* Copying everything at each call, as a simple design would, shows in the allocations. */
static size_t allocations_to_add_and_remap(uint32_t first, uint32_t count)
{
    const size_t before = watcher.allocations;
    for (uint32_t i = first; i < first + count; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "a%u", i);
        lope_action_def def = action(name, LOPE_VALUE_BOOL);
        def.label.name = name;
        const lope_mapping_def mapped = mapping(LOPE_KEY_A + i % 13, name);
        assert_ok(lope_assets_add_action(assets, &def));
        assert_ok(lope_assets_map_key(assets, "main", &mapped));
        assert_ok(
            lope_input_remap(input, (lope_remap){name, 0, LOPE_DEVICE_ANY, LOPE_KEY_N + i % 13}, false));
    }
    return watcher.allocations - before;
}

TEST(adding_and_remapping_one_at_a_time_copies_little)
{
    const size_t few = allocations_to_add_and_remap(0, 90);
    assert_true(allocations_to_add_and_remap(90, 900) <= 12 * few);
    assert_ok(lope_input_rebuild(input, 0));
    assert_int_equal(lope_input_profile(input, 0)->remap_count, 990);
    assert_string_equal(play("a0", LOPE_KEY_N, "#"), "T");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_new_default_gives_way_to_the_players_choice),
        RIGGED(a_key_that_the_player_shared_on_purpose_stays_shared),
        RIGGED(a_renamed_action_keeps_its_keys_and_its_tuning),
        RIGGED(an_entry_that_does_not_fit_is_named_and_the_others_hold),
        RIGGED(adding_and_remapping_one_at_a_time_copies_little),
    };
    return RUN_TESTS(tests);
}
