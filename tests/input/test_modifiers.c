#include "input/rig.h"

#define EXACT 1e-12

static lope_vec3 double_and_count(const lope_custom_call *call)
{
    double *ticks = call->state;
    return xyz(call->value.x * call->parameters[0], ++*ticks,
               call->game_seconds * *(const double *)call->user);
}

static lope_vec3 nonsense(const lope_custom_call *call)
{
    return xyz(NAN, INFINITY, call->value.x);
}

static int set_up_with_customs(void **state)
{
    (void)state;
    static double ten = 10;
    const lope_key_info key = {"test", NULL, LOPE_DEVICE_OTHER, LOPE_VALUE_AXIS3D, false};
    const lope_custom_type types[] = {
        {.name = "count", .modify = double_and_count, .state_size = 8, .user = &ten},
        {.name = "nonsense", .modify = nonsense}};
    return set_up_rig_with(
        (lope_assets_def){.keys = &key, .key_count = 1, .custom_types = types, .custom_type_count = 2});
}

#undef RIGGED
#define RIGGED(name) cmocka_unit_test_setup_teardown(name, set_up_with_customs, tear_down_rig)

/* Puts a modifier on one action, and on the mapping of another. */
static void use_as(lope_modifier def, lope_value_type type)
{
    lope_action_def actions[] = {action("on_action", type), action("on_mapping", type)};
    lope_mapping_def mappings[] = {mapping(LOPE_KEY_CUSTOM, "on_action"),
                                   mapping(LOPE_KEY_CUSTOM, "on_mapping")};
    actions[0].rules = mappings[1].rules = with_modifiers(&def, 1);
    const lope_context_def context = {
        .size = sizeof context, .name = "main", .mappings = mappings, .mapping_count = 2};
    assert_ok(lope_input_lose_focus(input));
    tick();
    assert_ok(lope_assets_replace(assets, &(lope_content){actions, 2, &context, 1}, NULL));
    assert_ok(lope_input_rebuild(input, 0));
}

static void use(lope_modifier def)
{
    use_as(def, LOPE_VALUE_AXIS3D);
}

static lope_vec3 feed(double x, double y, double z)
{
    assert_ok(lope_input_axis(input, LOPE_KEY_CUSTOM, xyz(x, y, z)));
    tick();
    assert_vector_near(status("on_action").value, status("on_mapping").value, 0);
    return status("on_action").value;
}

TEST(a_radial_dead_zone_rescales_and_keeps_direction)
{
    use(modifier(LOPE_MODIFIER_DEAD_ZONE));
    assert_vector_near(feed(0.12, 0.15, 0), xyz(0, 0, 0), 0);
    assert_vector_near(feed(0.36, -0.48, 0), xyz(0.3, -0.4, 0), EXACT);
    assert_vector_near(feed(3, 4, 0), xyz(0.6, 0.8, 0), EXACT);
    assert_vector_near(feed(0, 0, 0), xyz(0, 0, 0), 0);
}

TEST(an_axial_dead_zone_takes_each_axis_alone)
{
    lope_modifier zone = modifier(LOPE_MODIFIER_DEAD_ZONE);
    zone.shape = LOPE_DEAD_ZONE_AXIAL;
    use(zone);
    assert_vector_near(feed(0.1, -0.6, 2), xyz(0, -0.5, 1), EXACT);
}

TEST(an_unscaled_dead_zone_only_cuts_and_caps)
{
    lope_modifier zone = modifier(LOPE_MODIFIER_DEAD_ZONE);
    zone.shape = LOPE_DEAD_ZONE_UNSCALED_RADIAL;
    use(zone);
    assert_vector_near(feed(0.19, 0, 0), xyz(0, 0, 0), 0);
    assert_vector_near(feed(0.2, 0, 0), xyz(0.2, 0, 0), 0);
    assert_vector_near(feed(3, 4, 0), xyz(0.6, 0.8, 0), EXACT);
}

TEST(scalar_multiplies_each_axis)
{
    lope_modifier scalar = modifier(LOPE_MODIFIER_SCALAR);
    scalar.scale = xyz(2, 3, -1);
    use(scalar);
    assert_vector_near(feed(1, 2, 3), xyz(2, 6, -3), 0);
}

TEST(scale_by_delta_time_takes_game_time)
{
    use(modifier(LOPE_MODIFIER_SCALE_BY_DELTA_TIME));
    assert_ok(lope_input_set_time_dilation(input, 0.5));
    assert_vector_near(feed(1, 2, 3), xyz(0.05, 0.1, 0.15), EXACT);
}

TEST(a_bool_passes_through_scaling_and_dead_zones)
{
    const lope_modifier_type types[] = {LOPE_MODIFIER_SCALAR, LOPE_MODIFIER_DEAD_ZONE,
                                        LOPE_MODIFIER_FOV_SCALING, LOPE_MODIFIER_SCALE_BY_DELTA_TIME,
                                        LOPE_MODIFIER_SMOOTH_DELTA};
    for (uint32_t i = 0; i < COUNT(types); i++) {
        lope_modifier def = modifier(types[i]);
        def.scale.x = def.fov_scale = 5;
        use_as(def, LOPE_VALUE_BOOL);
        assert_vector_near(feed(0.1, 1, 1), xyz(0.1, 0, 0), 0);
    }
}

TEST(negate_takes_all_axes_or_the_chosen)
{
    lope_modifier negate = modifier(LOPE_MODIFIER_NEGATE);
    use(negate);
    assert_vector_near(feed(1, -2, 3), xyz(-1, 2, -3), 0);
    negate.axes = LOPE_AXIS_Y;
    use(negate);
    assert_vector_near(feed(1, -2, 3), xyz(1, 2, 3), 0);
}

TEST(a_swizzles_letters_name_the_sources)
{
    const lope_vec3 wanted[] = {{2, 1, 3}, {3, 2, 1}, {1, 3, 2}, {2, 3, 1}, {3, 1, 2}};
    lope_modifier swizzle = modifier(LOPE_MODIFIER_SWIZZLE);
    for (uint32_t i = 0; i < COUNT(wanted); i++) {
        swizzle.order = (lope_swizzle)i;
        use(swizzle);
        assert_vector_near(feed(1, 2, 3), wanted[i], 0);
    }
}

TEST(surplus_axes_are_zeroed_before_and_after)
{
    use_as(modifier(LOPE_MODIFIER_SWIZZLE), LOPE_VALUE_AXIS1D);
    assert_vector_near(feed(1, 2, 3), xyz(0, 0, 0), 0);
}

TEST(smooth_averages_over_its_window_until_zero_clears_it)
{
    lope_modifier smooth = modifier(LOPE_MODIFIER_SMOOTH);
    use(smooth);
    feed(9, 0, 0);
    assert_near(feed(1, 0, 0).x, 1, 0);
    smooth.window = 0.25;
    use(smooth);
    assert_near(feed(10, 0, 0).x, 10, EXACT);
    assert_near(feed(20, 0, 0).x, 15, EXACT);
    assert_near(feed(30, 0, 0).x, 22, EXACT);
    assert_near(feed(0, 0, 0).x, 0, 0);
    assert_near(feed(4, 0, 0).x, 4, EXACT);
}

TEST(smooth_covers_a_window_of_many_ticks)
{
    lope_modifier smooth = modifier(LOPE_MODIFIER_SMOOTH);
    smooth.window = 10;
    use(smooth);
    for (int i = 1; i < 300; i++) {
        feed(i, 0, 0);
    }
    assert_near(feed(300, 0, 0).x, 250.5, 0.1);
}

TEST(smooth_delta_follows_the_direction_of_change_and_comes_to_rest)
{
    use(modifier(LOPE_MODIFIER_SMOOTH_DELTA));
    assert_vector_near(feed(3, 4, 0), xyz(0.3, 0.4, 0), EXACT);
    assert_vector_near(feed(3, 4, 0), xyz(0.15, 0.2, 0), EXACT);
    assert_vector_near(feed(0, 0, 0), xyz(-0.225, -0.3, 0), EXACT);
    play("on_action", LOPE_KEY_CUSTOM, "...............");
    assert_int_equal(step("on_action"), '.');
}

TEST(each_smooth_delta_method_has_its_own_share)
{
    const double pi = 3.141592653589793;
    const double shares[] = {0.25,
                             0.025,
                             0.025,
                             1 - sqrt(0.9375),
                             sqrt(0.4375),
                             (1 - sqrt(0.75)) / 2,
                             0.0625,
                             0.4375,
                             0.125,
                             pow(2, -7.5),
                             1 - pow(2, -2.5),
                             pow(2, -6),
                             1 - cos(pi / 8),
                             cos(3 * pi / 8),
                             (1 - cos(pi / 4)) / 2};
    lope_modifier delta = modifier(LOPE_MODIFIER_SMOOTH_DELTA);
    delta.speed = 0.25;
    for (uint32_t i = 0; i < COUNT(shares); i++) {
        delta.method = (lope_smoothing)i;
        use(delta);
        assert_near(feed(5, 0, 0).x, shares[i], EXACT);
    }
    delta.method = LOPE_SMOOTHING_EASE_IN_OUT;
    delta.speed = 0.75;
    use(delta);
    assert_near(feed(5, 0, 0).x, 0.875, EXACT);
    delta.speed = 0;
    use(delta);
    assert_near(feed(5, 0, 0).x, 1, EXACT);
}

TEST(an_exponential_curve_keeps_signs)
{
    lope_modifier curve = modifier(LOPE_MODIFIER_CURVE_EXPONENTIAL);
    curve.exponent = xyz(2, 0.5, 0);
    use(curve);
    assert_vector_near(feed(-3, 0.25, 0), xyz(-9, 0.5, 0), EXACT);
}

TEST(a_user_curve_is_linear_with_flat_ends)
{
    const lope_curve_key keys[] = {{0, 0}, {0.5, 0.1}, {1, 1}};
    lope_modifier curve = modifier(LOPE_MODIFIER_CURVE_USER);
    curve.curves[0] = curve.curves[1] = (lope_curve){keys, COUNT(keys)};
    use(curve);
    assert_vector_near(feed(0.75, 7, 7), xyz(0.55, 1, 7), EXACT);
}

TEST(fov_scaling_is_neutral_at_eighty_degrees)
{
    lope_modifier fov = modifier(LOPE_MODIFIER_FOV_SCALING);
    fov.fov_scale = 2;
    use(fov);
    assert_near(feed(1, 0, 0).x, 2, EXACT);
    assert_ok(lope_input_set_camera(input, 0, 90));
    assert_near(feed(1, 0, 0).x, 2 * 1.19175359259421, EXACT);
}

TEST(to_world_space_gives_forward_right_up)
{
    use(modifier(LOPE_MODIFIER_TO_WORLD_SPACE));
    assert_vector_near(feed(1, 2, 3), xyz(3, 1, 2), 0);
    use_as(modifier(LOPE_MODIFIER_TO_WORLD_SPACE), LOPE_VALUE_AXIS2D);
    assert_vector_near(feed(1, 2, 3), xyz(2, 1, 0), 0);
}

TEST(rotate_by_yaw_turns_forward_toward_right)
{
    use(modifier(LOPE_MODIFIER_ROTATE_BY_YAW));
    assert_ok(lope_input_set_camera(input, 90, 80));
    assert_vector_near(feed(1, 2, 3), xyz(-2, 1, 3), EXACT);
}

TEST(clamp_selects_half_an_axis)
{
    lope_modifier clamp = modifier(LOPE_MODIFIER_CLAMP);
    clamp.min.x = 0;
    use(clamp);
    assert_vector_near(feed(-0.5, -0.5, 2), xyz(0, -0.5, 1), 0);
}

TEST(map_range_maps_idle_keys_too)
{
    lope_modifier range = modifier(LOPE_MODIFIER_MAP_RANGE);
    range.out_min = 10;
    range.out_max = 20;
    use(range);
    assert_vector_near(feed(0, 0, 0), xyz(10, 10, 10), 0);
    assert_vector_near(feed(0.5, 2, -1), xyz(15, 20, 10), 0);
    range.clamp = false;
    use(range);
    assert_vector_near(feed(0.5, 2, -1), xyz(15, 30, 0), 0);
}

TEST(normalize_and_magnitude_split_a_vector)
{
    use(modifier(LOPE_MODIFIER_NORMALIZE));
    assert_vector_near(feed(3, 0, -4), xyz(0.6, 0, -0.8), EXACT);
    assert_vector_near(feed(0, 0, 0), xyz(0, 0, 0), 0);
    use(modifier(LOPE_MODIFIER_MAGNITUDE));
    assert_vector_near(feed(3, 0, -4), xyz(5, 0, 0), 0);
}

TEST(a_nudge_approaches_and_then_snaps)
{
    use(modifier(LOPE_MODIFIER_SMOOTH_NUDGE));
    assert_near(feed(1, 0, 0).x, 1 - exp(-0.8), EXACT);
    assert_near(feed(1, 0, 0).x, 1 - exp(-1.6), EXACT);
    assert_string_equal(play("on_mapping", LOPE_KEY_CUSTOM, "......."), "TTTTT..");
}

TEST(a_custom_modifier_gets_its_parameters_state_and_user)
{
    lope_modifier custom = modifier(LOPE_MODIFIER_CUSTOM);
    custom.custom = "count";
    custom.parameters[0] = 2;
    use(custom);
    feed(0, 0, 0);
    assert_vector_near(feed(3, 0, 0), xyz(6, 2, 1), EXACT);
}

TEST(values_stay_finite_whatever_a_modifier_returns)
{
    lope_modifier custom = modifier(LOPE_MODIFIER_CUSTOM);
    custom.custom = "nonsense";
    use(custom);
    assert_vector_near(feed(3, 0, 0), xyz(0, LOPE_MAX_COORDINATE, 3), 0);
}

TEST(a_mappings_modifiers_run_in_order_and_then_the_actions)
{
    lope_modifier first[] = {modifier(LOPE_MODIFIER_CLAMP), modifier(LOPE_MODIFIER_SCALAR)};
    lope_modifier square = modifier(LOPE_MODIFIER_CURVE_EXPONENTIAL);
    first[1].scale.x = 3;
    square.exponent.x = 2;
    lope_action_def def = action("a", LOPE_VALUE_AXIS1D);
    def.rules = with_modifiers(&square, 1);
    define(def);
    map_with(LOPE_KEY_E, "a", with_modifiers(first, 2));
    play("a", LOPE_KEY_E, "#");
    assert_near(lope_input_value(input, "a").x, 9, EXACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_radial_dead_zone_rescales_and_keeps_direction),
        RIGGED(an_axial_dead_zone_takes_each_axis_alone),
        RIGGED(an_unscaled_dead_zone_only_cuts_and_caps),
        RIGGED(scalar_multiplies_each_axis),
        RIGGED(scale_by_delta_time_takes_game_time),
        RIGGED(a_bool_passes_through_scaling_and_dead_zones),
        RIGGED(negate_takes_all_axes_or_the_chosen),
        RIGGED(a_swizzles_letters_name_the_sources),
        RIGGED(surplus_axes_are_zeroed_before_and_after),
        RIGGED(smooth_averages_over_its_window_until_zero_clears_it),
        RIGGED(smooth_covers_a_window_of_many_ticks),
        RIGGED(smooth_delta_follows_the_direction_of_change_and_comes_to_rest),
        RIGGED(each_smooth_delta_method_has_its_own_share),
        RIGGED(an_exponential_curve_keeps_signs),
        RIGGED(a_user_curve_is_linear_with_flat_ends),
        RIGGED(fov_scaling_is_neutral_at_eighty_degrees),
        RIGGED(to_world_space_gives_forward_right_up),
        RIGGED(rotate_by_yaw_turns_forward_toward_right),
        RIGGED(clamp_selects_half_an_axis),
        RIGGED(map_range_maps_idle_keys_too),
        RIGGED(normalize_and_magnitude_split_a_vector),
        RIGGED(a_nudge_approaches_and_then_snaps),
        RIGGED(a_custom_modifier_gets_its_parameters_state_and_user),
        RIGGED(values_stay_finite_whatever_a_modifier_returns),
        RIGGED(a_mappings_modifiers_run_in_order_and_then_the_actions),
    };
    return RUN_TESTS(tests);
}
