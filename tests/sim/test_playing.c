/* Each key of a scenario does what docs/scenarios.md says. */
#include "harness.h"

#include <string.h>

#define FORWARD "'timeline': [{'tick': 0, 'move': [1, 0, 0]}]"
#define WALK_AMONG(top, bodies)                            \
    "{'format': 1, 'ticks': 60, " top "'bodies': [" bodies \
    "], 'characters': [{'position': [0, 0, 0], " FORWARD "}]}"
#define KERB "'box': {'min': [200, -500, 0], 'max': [900, 500, 20]}"
#define SHEET \
    "'mesh': {'vertices': [[200, -900, -9], [200, 900, -9], [200, 0, 900]], 'triangles': [[0, 1, 2]]}"

static const double FIRST_SECOND = 517.04;

static lope_vec3 end_of(const char *scenario)
{
    return vector_in(row_at(play(scenario), -1), "position");
}

TEST(a_key_shows_in_the_row_of_its_tick)
{
    const json_t *rows = play(ON_A_FLOOR(8, "'timeline': [{'tick': 5, 'key': 'space', 'value': 1}]"));
    assert_int_equal(json_array_size(rows), 8);
    assert_int_equal(first_tick_with(rows, "jumped"), 5);
    assert_string_equal(text_in(row_at(rows, 4), "mode"), "walking");
    assert_string_equal(text_in(row_at(rows, 5), "mode"), "falling");
    const json_t *action = row_at(json_object_get(row_at(rows, 5), "actions"), 0);
    assert_string_equal(text_in(action, "name"), "jump");
    assert_string_equal(text_in(action, "event"), "started");
    assert_vector_near(vector_in(action, "value"), xyz(1, 0, 0), 0);
}

TEST(a_move_adds_to_what_keys_give)
{
    const lope_vec3 end =
        end_of(ON_A_FLOOR(60, "'timeline': [{'tick': 0, 'key': 'w', 'value': 1, 'move': [0, 1, 0]}]"));
    assert_near(end.x, FIRST_SECOND / sqrt(2), 0.05);
    assert_near(end.y, FIRST_SECOND / sqrt(2), 0.05);
}

TEST(a_move_that_is_replaced_in_its_tick_never_counts)
{
    assert_near(
        end_of(ON_A_FLOOR(9, "'timeline': [{'tick': 2, 'move': [1, 0, 0]}, {'tick': 2, 'move': [0, 0, 0]}]"))
            .x,
        0, 0);
}

TEST(a_pause_stops_characters_and_bodies)
{
    const json_t *rows =
        play("{'format': 1, 'ticks': 40, 'bodies': [{" KERB ", 'velocity': [60, 0, 0]}], 'characters': "
             "[{'position': [500, 0, 20], 'timeline': [{'tick': 10, 'paused': true}, "
             "{'tick': 30, 'paused': false}]}, {'position': [0, 0, 0]}]}");
    assert_vector_near(vector_in(row_at(rows, 2 * 29 + 1), "position"),
                       vector_in(row_at(rows, 2 * 9 + 1), "position"), 0);
    assert_near(vector_in(row_at(rows, -2), "position").x, 520, 1e-3);
}

TEST(a_fallen_character_starts_over_at_rest)
{
    const char *scenario =
        "{'format': 1, 'ticks': 28, 'respawn_below': -100, 'characters': [{'position': [5, 0, 0]}]}";
    const json_t *rows = play(scenario);
    assert_int_equal(first_tick_with(rows, "respawned"), 27);
    assert_vector_near(vector_in(row_at(rows, 27), "position"), xyz(5, 0, 0), 0);
    assert_vector_near(vector_in(row_at(rows, 27), "velocity"), xyz(0, 0, 0), 0);

    json_t *stats = json_loads(run_text(scenario, OPTIONS("--stats")).output, 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(stats, "character_ticks")), 28);
    assert_near(json_number_value(json_object_get(stats, "mean_distance")), 490 * pow(28 / 60.0, 2), 0.01);
    assert_true(json_number_value(json_object_get(stats, "ns_per_character_tick")) > 0);
    assert_int_equal(strlen(text_in(stats, "state_hash")), 16);
    json_decref(stats);
}

TEST(a_body_turns_about_its_pivot_as_that_travels)
{
    const lope_vec3 end =
        end_of("{'format': 1, 'ticks': 60, 'bodies': [{" KERB ", 'pivot': [400, 0, 0], 'turn_rate': 90, "
               "'velocity': [50, 0, 0]}], 'characters': [{'position': [700, 0, 20]}]}");
    assert_near(end.x, 450, 0.1);
    assert_near(end.y, 300, 0.1);
}

TEST(a_timeline_with_a_period_starts_over)
{
    const json_t *rows =
        play("{'format': 1, 'ticks': 100, 'characters': [{'position': [0, 0, 0]}], 'bodies': [{"
             "'box': {'min': [-99, -99, -9], 'max': [99, 99, 0]}, 'period': 20, 'timeline': ["
             "{'tick': 5, 'velocity': [60, 0, 0]}, {'tick': 10, 'velocity': [0, 0, 0]}]}]}");
    assert_near(vector_in(row_at(rows, 24), "position").x, 5, 1e-3);
    assert_near(vector_in(row_at(rows, -1), "position").x, 25, 1e-3);
    check_refusal(run_text(WALK_AMONG("", "{" KERB ", 'period': 9}"), NULL), SIM_BAD_INPUT,
                  "needs a timeline");
    check_refusal(
        run_text(WALK_AMONG("", "{" KERB ", 'period': 9, 'timeline': [{'tick': 9, 'enabled': true}]}"), NULL),
        SIM_BAD_INPUT, "never comes");
}

TEST(a_ladder_is_climbed)
{
    const json_t *rows = play(WALK_AMONG("'ladders': [{'foot': [100, 0, 0], 'height': 900}], ", FLOOR));
    assert_string_equal(text_in(row_at(rows, -1), "mode"), "custom");
    assert_between(vector_in(row_at(rows, -1), "position").z, 100, 240);
    check_refusal(run_text(WALK_AMONG("'ladders': [{'foot': [0, 0, 0]}], ", FLOOR), NULL), SIM_BAD_INPUT,
                  "ladders[0].height");
}

TEST(a_body_can_come_late)
{
    assert_near(end_of(WALK_AMONG("", FLOOR ", {" SHEET ", 'enabled': false}")).x, FIRST_SECOND, 0.05);
    assert_between(
        end_of(WALK_AMONG("", FLOOR ", {" SHEET
                                    ", 'enabled': false, 'timeline': [{'tick': 5, 'enabled': true}]}"))
            .x,
        163, 166);
}

TEST(surfaces_can_forbid_steps_or_block_from_one_side)
{
    assert_between(end_of(WALK_AMONG("", FLOOR ", {" KERB "}")).z, 20, 23);
    assert_between(end_of(WALK_AMONG("", FLOOR ", {" KERB ", 'no_step': true}")).x, 160, 200);
    assert_near(end_of(WALK_AMONG("", FLOOR ", {" SHEET ", 'one_sided': true}")).x, FIRST_SECOND, 0.05);
}

TEST(a_material_slows_those_who_walk_on_it)
{
    const json_t *rows = play(WALK_AMONG("'materials': [{'number': 3, 'speed_scale': 0.5}], ",
                                         FLOOR ", {" KERB ", 'material': 3}"));
    assert_near(vector_in(row_at(rows, -1), "velocity").x, 300, 0.5);
}

TEST(a_trigger_raises_events_and_blocks_nothing)
{
    const json_t *rows =
        play(WALK_AMONG("", FLOOR ", {'sphere': {'center': [200, 0, 90], 'radius': 30}, 'trigger': true}"));
    assert_between(first_tick_with(rows, "entered"), 20, 23);
    assert_between(first_tick_with(rows, "left"), 33, 36);
    assert_near(vector_in(row_at(rows, -1), "position").x, FIRST_SECOND, 0.05);
}

#define SLOPE                                                                                                \
    "'height_field': {'origin': [-400, -200, 0], 'spacing': 400, 'heights': [[0, 0, 100, 100], [0, 0, 100, " \
    "100]]}"

TEST(a_height_field_rises_along_its_rows_whether_or_not_it_may_move)
{
    assert_between(end_of(WALK_AMONG("", "{" SLOPE ", 'one_sided': true}")).z, 100, 103);
    assert_between(end_of(WALK_AMONG("", "{" SLOPE ", 'one_sided': true, 'velocity': [0, 0, 0]}")).z, 100,
                   103);
}

TEST(navigation_data_carries_a_nav_walker)
{
    const json_t *end =
        row_at(play("{'format': 1, 'ticks': 60, 'bodies': [{" SLOPE ", 'navigation': true}], 'characters': "
                    "[{'position': [0, 0, 0], 'mode': 'nav_walking', " FORWARD "}]}"),
               -1);
    assert_string_equal(text_in(end, "mode"), "nav_walking");
    assert_between(vector_in(end, "position").z, 99, 103);
}

TEST(settings_change_a_preset)
{
    const json_t *end =
        row_at(play(ON_A_FLOOR(60, "'preset': 'third_person', 'settings': {'max_walk_speed': 250}, "
                                   "'timeline': [{'tick': 0, 'move': [0, 1, 0]}]")),
               -1);
    assert_near(vector_in(end, "velocity").y, 250, 0.01);
    assert_near(json_number_value(json_object_get(end, "yaw")), 90, 0.01);
    assert_string_equal(text_in(row_at(play(ON_A_FLOOR(1, "'preset': 'spectator'")), 0), "mode"), "floating");
}

TEST(animation_lasts_until_null)
{
    const json_t *rows =
        play(ON_A_FLOOR(60, "'yaw': 90, 'timeline': [{'tick': 0, 'animation_velocity': [120, 0, 0]}, "
                            "{'tick': 30, 'animation_velocity': null}]"));
    assert_near(vector_in(row_at(rows, 29), "position").y, 60, 0.01);
    assert_vector_near(vector_in(row_at(rows, -1), "velocity"), xyz(0, 0, 0), 0);
}

TEST(locomotion_takes_settings_and_reports_by_name)
{
    const json_t *end = row_at(play(ON_A_FLOOR(120, "'locomotion': {'gait': 'walking', 'velocity_direction': "
                                                    "{'standing.walk_speed': 100}}, " FORWARD)),
                               -1);
    const json_t *outputs = json_object_get(end, "locomotion");
    assert_near(vector_in(end, "velocity").x, 100, 0.01);
    assert_string_equal(text_in(outputs, "gait"), "walking");
    assert_near(json_number_value(json_object_get(json_object_get(outputs, "velocity_blend"), "f")), 1, 0.01);
}

#define OVER_A_NETWORK(link, entries)                                                              \
    "{'format': 1, 'ticks': 240, 'network': {'latency': 0.1, " link "}, 'bodies': [" FLOOR "], "   \
    "'characters': [{'position': [0, 0, 0], 'timeline': [{'tick': 0, 'move': [1, 0, 0]}, " entries \
    "{'tick': 100, 'move': [0, 0, 0]}]}]}"

static void check_peers_end_together(const json_t *rows)
{
    static const char *const roles[] = {"server", "client", "observer"};
    for (int i = 0; i < 3; i++) {
        assert_string_equal(text_in(row_at(rows, i - 3), "role"), roles[i]);
        assert_vector_near(vector_in(row_at(rows, i - 3), "position"),
                           vector_in(row_at(rows, -3), "position"), 0.1);
    }
}

TEST(a_client_runs_ahead_of_its_server_by_the_latency)
{
    const json_t *rows = play(OVER_A_NETWORK("'jitter': 0.02, 'seed': 7", ""));
    assert_near(vector_in(row_at(rows, 3 * 59 + 1), "position").x, FIRST_SECOND, 0.1);
    assert_between(vector_in(row_at(rows, 3 * 59), "position").x, FIRST_SECOND - 150, FIRST_SECOND - 50);
    assert_int_equal(first_tick_with(rows, "corrected"), -1);
    check_peers_end_together(rows);
}

TEST(a_surprise_or_a_stall_is_corrected)
{
    const json_t *rows =
        play(OVER_A_NETWORK("'loss': 0.1", "{'tick': 40, 'impulse': [0, 900, 0], 'server_only': true}, "));
    assert_between(first_tick_with(rows, "corrected"), 46, 55);
    check_peers_end_together(rows);
    rows = play(OVER_A_NETWORK("'stall': [30, 90]", ""));
    assert_between(first_tick_with(rows, "corrected"), 120, 160);
    check_peers_end_together(rows);
}

TEST(drops_vaults_and_ropes_are_predicted_and_observed)
{
    const json_t *rows = play("{'format': 1, 'ticks': 400, 'network': {'latency': 0.08, 'jitter': 0.02, "
                              "'loss': 0, 'seed': 1}, 'bodies': [" FLOOR ", "
                              "{'one_sided': true, 'mesh': {'vertices': [[-99, -99, 200], [99, -99, 200], "
                              "[0, 99, 200]], 'triangles': [[0, 1, 2]]}}, "
                              "{'box': {'min': [500, -500, 0], 'max': [510, 500, 100]}}], 'characters': "
                              "[{'position': [0, 0, 200], 'traversal': {'vault': {}, 'rope': {}}, "
                              "'timeline': [{'tick': 40, 'drop_through': true}, {'tick': 100, 'move': [1, 0, "
                              "0]}, {'tick': 150, 'vault': true}, "
                              "{'tick': 170, 'grapple': [900, 0, 900], 'reel': 0.5}, {'tick': 300, "
                              "'server_only': true, 'delay': 0.4, 'grapple': null}]}]}");
    assert_int_equal(first_tick_with(rows, "corrected"), -1);
    uint32_t vaulting = 0, swinging = 0;
    for (int i = 2; i < (int)json_array_size(rows); i += 3) {
        assert_string_equal(text_in(row_at(rows, i), "role"), "observer");
        vaulting += strcmp(text_in(row_at(rows, i), "traversal"), "vault") == 0;
        swinging += strcmp(text_in(row_at(rows, i), "traversal"), "rope") == 0;
    }
    assert_in_range(vaulting, 5, 20);
    assert_in_range(swinging, 130, 170);
    assert_string_equal(text_in(row_at(rows, -2), "traversal"), "none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_shows_in_the_row_of_its_tick),
        cmocka_unit_test(a_move_adds_to_what_keys_give),
        cmocka_unit_test(a_move_that_is_replaced_in_its_tick_never_counts),
        cmocka_unit_test(a_pause_stops_characters_and_bodies),
        cmocka_unit_test(a_fallen_character_starts_over_at_rest),
        cmocka_unit_test(a_body_turns_about_its_pivot_as_that_travels),
        cmocka_unit_test(a_timeline_with_a_period_starts_over),
        cmocka_unit_test(a_ladder_is_climbed),
        cmocka_unit_test(a_body_can_come_late),
        cmocka_unit_test(surfaces_can_forbid_steps_or_block_from_one_side),
        cmocka_unit_test(a_material_slows_those_who_walk_on_it),
        cmocka_unit_test(a_trigger_raises_events_and_blocks_nothing),
        cmocka_unit_test(a_height_field_rises_along_its_rows_whether_or_not_it_may_move),
        cmocka_unit_test(navigation_data_carries_a_nav_walker),
        cmocka_unit_test(settings_change_a_preset),
        cmocka_unit_test(animation_lasts_until_null),
        cmocka_unit_test(locomotion_takes_settings_and_reports_by_name),
        cmocka_unit_test(a_client_runs_ahead_of_its_server_by_the_latency),
        cmocka_unit_test(a_surprise_or_a_stall_is_corrected),
        cmocka_unit_test(drops_vaults_and_ropes_are_predicted_and_observed),
    };
    return RUN_SIM_TESTS(tests);
}
