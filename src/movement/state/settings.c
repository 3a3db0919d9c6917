/* Every setting's default and range, and the presets. */
#include "core/vector.h"
#include "movement/state/margins.h"
#include "movement/state/setting_table.h"

#define MAX_SIZE 1e4
#define MAX_RATE 1e9
#define MAX_FACTOR 1e6

#define ROW(name, type, usual, low, high, is_length)                              \
    {                                                                             \
        {#name, type, offsetof(lope_settings, name), low, high, is_length}, usual \
    }
#define LENGTH(name, usual, low, high) ROW(name, LOPE_SETTING_NUMBER, usual, low, high, true)
#define NUMBER(name, usual, low, high) ROW(name, LOPE_SETTING_NUMBER, usual, low, high, false)
#define WHOLE(name, usual, low, high) ROW(name, LOPE_SETTING_WHOLE, usual, low, high, false)
#define SWITCH(name, usual) ROW(name, LOPE_SETTING_SWITCH, usual, 0, 1, false)
#define DIRECTION(name) ROW(name, LOPE_SETTING_VECTOR, 0, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE, false)

/* Snapshots and packets name a setting by its place here, so new ones go at the end. */
static const struct {
    lope_setting setting;
    double usual;
} setting_rows[] = {
    WHOLE(collision_mask, 0x00FFFFFF, 0, UINT32_MAX),
    WHOLE(trigger_mask, 0, 0, UINT32_MAX),
    LENGTH(radius, 34, 1, MAX_SIZE),
    LENGTH(half_height, 88, 1, MAX_SIZE),
    LENGTH(crouched_half_height, 40, 0, MAX_SIZE),
    LENGTH(eye_depth, 24, -MAX_SIZE, MAX_SIZE),
    LENGTH(max_walk_speed, 600, 0, MAX_SPEED),
    LENGTH(max_crouch_speed, 300, 0, MAX_SPEED),
    LENGTH(max_swim_speed, 300, 0, MAX_SPEED),
    LENGTH(max_fly_speed, 600, 0, MAX_SPEED),
    LENGTH(max_custom_speed, 600, 0, MAX_SPEED),
    LENGTH(min_analog_speed, 0, 0, MAX_SPEED),
    LENGTH(max_acceleration, 2048, 0, MAX_RATE),
    NUMBER(ground_friction, 8, 0, MAX_FACTOR),
    NUMBER(braking_friction_factor, 2, 0, MAX_FACTOR),
    NUMBER(braking_friction, 0, 0, MAX_FACTOR),
    LENGTH(braking_deceleration_walking, 2048, 0, MAX_RATE),
    LENGTH(braking_deceleration_falling, 0, 0, MAX_RATE),
    LENGTH(braking_deceleration_flying, 0, 0, MAX_RATE),
    LENGTH(braking_deceleration_swimming, 0, 0, MAX_RATE),
    NUMBER(braking_substep, 1.0 / 33, 1e-4, MAX_TICK_SECONDS),
    NUMBER(max_substep, 0.05, 1e-4, MAX_TICK_SECONDS),
    WHOLE(max_iterations, 8, 1, 64),
    WHOLE(jump_max_count, 1, 0, UINT8_MAX),
    LENGTH(jump_velocity, 420, 0, MAX_SPEED),
    NUMBER(jump_max_hold_time, 0, 0, MAX_FACTOR),
    NUMBER(coyote_time, 0, 0, MAX_FACTOR),
    NUMBER(jump_buffer_time, 0, 0, MAX_FACTOR),
    LENGTH(max_step_height, 45, 0, MAX_SIZE),
    NUMBER(walkable_floor_angle, 44.765, 0, 90),
    LENGTH(perch_radius_threshold, 0, 0, MAX_SIZE),
    LENGTH(perch_additional_height, 40, 0, MAX_SIZE),
    NUMBER(air_control, 0.05, 0, MAX_FACTOR),
    NUMBER(air_boost_multiplier, 2, 0, MAX_FACTOR),
    LENGTH(air_boost_threshold, 25, 0, MAX_SPEED),
    NUMBER(falling_lateral_friction, 0, 0, MAX_FACTOR),
    NUMBER(gravity_scale, 1, -MAX_FACTOR, MAX_FACTOR),
    DIRECTION(gravity_direction),
    LENGTH(terminal_velocity, 4000, 0, MAX_SPEED),
    NUMBER(fluid_friction, 0.3, 0, MAX_FACTOR),
    NUMBER(buoyancy, 1, 0, MAX_FACTOR),
    NUMBER(mass, 100, 1e-3, MAX_RATE),
    NUMBER(rotation_rate, 360, -MAX_RATE, MAX_RATE),
    DIRECTION(plane_normal),
    LENGTH(plane_offset, 0, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE),
    LENGTH(max_float_speed, 1200, 0, MAX_SPEED),
    LENGTH(float_acceleration, 4000, 0, MAX_RATE),
    LENGTH(float_deceleration, 8000, 0, MAX_RATE),
    NUMBER(turning_boost, 8, 0, MAX_FACTOR),
    LENGTH(push_impulse, 500, 0, MAX_RATE),
    LENGTH(push_force, 750000, 0, MAX_RATE),
    LENGTH(max_touch_impulse, 250, 0, MAX_RATE),
    NUMBER(standing_force_scale, 1, 0, MAX_FACTOR),
    LENGTH(repulsion, 2.5, 0, MAX_RATE),
    NUMBER(former_base_half_life, -1, -1, MAX_FACTOR),
    SWITCH(use_separate_braking_friction, false),
    SWITCH(maintain_horizontal_velocity, true),
    SWITCH(can_walk_off_ledges, true),
    SWITCH(can_walk_off_ledges_crouched, false),
    SWITCH(can_crouch, true),
    SWITCH(gravity_while_jumping, true),
    SWITCH(orient_to_movement, false),
    SWITCH(use_controller_desired_rotation, false),
    SWITCH(use_controller_yaw, false),
    SWITCH(rotate_during_animation, false),
    SWITCH(follow_view_pitch, false),
    SWITCH(impart_base_velocity_x, true),
    SWITCH(impart_base_velocity_y, true),
    SWITCH(impart_base_velocity_z, true),
    SWITCH(impart_base_velocity_angular, true),
    SWITCH(ignore_base_rotation, false),
    SWITCH(turn_view_with_base, false),
    SWITCH(constrain_to_plane, false),
    SWITCH(snap_to_plane, false),
    SWITCH(rate_independent, false),
    SWITCH(scale_push_to_velocity, true),
    SWITCH(nav_sweeps, false),
    SWITCH(nav_follows_geometry, false),
    SWITCH(ignore_time_dilation, false),
    NUMBER(time_scale, 1, 0, MAX_DILATION),
    WHOLE(character_layers, 1, 0, UINT32_MAX),
    WHOLE(character_mask, UINT32_MAX, 0, UINT32_MAX),
    SWITCH(shoves, false),
    SWITCH(bears_others, true),
    LENGTH(air_strafe_speed, 0, 0, MAX_SPEED),
};

#undef ROW
#undef LENGTH
#undef NUMBER
#undef WHOLE
#undef SWITCH
#undef DIRECTION

const lope_setting *lope_setting_at(uint32_t index)
{
    return index < COUNT_OF(setting_rows) ? &setting_rows[index].setting : NULL;
}

static double in_units(const lope_setting *setting, const lope_space *space, double value)
{
    return setting->is_length ? value * space->units_per_metre / 100 : value;
}

static lope_settings default_settings(const lope_space *space)
{
    lope_settings settings;
    memset(&settings, 0, sizeof settings);
    for (size_t i = 0; i < COUNT_OF(setting_rows); i++) {
        const lope_setting *setting = &setting_rows[i].setting;
        set_setting_part(&settings, setting, 0, in_units(setting, space, setting_rows[i].usual));
    }
    settings.gravity_direction = minus(ZERO_VECTOR, space->up);
    return settings;
}

static void apply_third_person(lope_settings *s, double units_per_metre)
{
    s->radius = 42 * units_per_metre / 100;
    s->half_height = 96 * units_per_metre / 100;
    s->max_walk_speed = 5 * units_per_metre;
    s->min_analog_speed = 20 * units_per_metre / 100;
    s->braking_deceleration_walking = 20 * units_per_metre;
    s->braking_deceleration_falling = 15 * units_per_metre;
    s->jump_velocity = 7 * units_per_metre;
    s->air_control = 0.35;
    s->orient_to_movement = true;
    s->rotation_rate = 500;
    s->coyote_time = s->jump_buffer_time = 0.1;
}

/* A tap jumps 1.2 m, and a hold 2.8 m. */
static void apply_platformer(lope_settings *s, double units_per_metre)
{
    s->max_walk_speed = 7 * units_per_metre;
    s->max_acceleration = s->braking_deceleration_walking = 70 * units_per_metre;
    s->braking_deceleration_falling = 30 * units_per_metre;
    s->ground_friction = 14;
    s->gravity_scale = 3.5;
    s->jump_velocity = 9 * units_per_metre;
    s->jump_max_hold_time = 0.18;
    s->gravity_while_jumping = false;
    s->jump_max_count = 2;
    s->air_control = 0.7;
    s->air_boost_multiplier = 0;
    s->terminal_velocity = 22 * units_per_metre;
    s->coyote_time = s->jump_buffer_time = 0.12;
    s->orient_to_movement = s->rate_independent = true;
    s->rotation_rate = 1080;
}

/* Quake's figures, with an inch for its unit. */
static void apply_arena(lope_settings *s, double units_per_metre)
{
    const double inch = 0.0254 * units_per_metre;
    s->max_walk_speed = 320 * inch;
    s->max_acceleration = 3200 * inch;
    s->ground_friction = 4;
    s->braking_friction_factor = 1;
    s->braking_deceleration_walking = 100 * inch;
    s->gravity_scale = 800 * 2.54 / STANDARD_GRAVITY;
    s->jump_velocity = 270 * inch;
    s->jump_buffer_time = 0.15;
    s->air_control = 1;
    s->air_boost_multiplier = 0;
    s->air_strafe_speed = 30 * inch;
    s->use_controller_yaw = true;
}

lope_result lope_settings_init(lope_settings *settings, size_t size, const lope_space *space,
                               lope_preset preset)
{
    if (!space) {
        return REFUSE_NULL(NULL, "space");
    }
    if (!lope_check_space(NULL, space) || !lope_check_range(NULL, "preset", preset, 0, LOPE_PRESET_ARENA)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_settings whole = default_settings(space);
    if (preset == LOPE_PRESET_THIRD_PERSON) {
        apply_third_person(&whole, space->units_per_metre);
    } else if (preset == LOPE_PRESET_PLATFORMER) {
        apply_platformer(&whole, space->units_per_metre);
    } else if (preset == LOPE_PRESET_ARENA) {
        apply_arena(&whole, space->units_per_metre);
    } else if (preset != LOPE_PRESET_DEFAULT) {
        whole.half_height = whole.eye_depth = whole.radius;
        whole.follow_view_pitch = whole.use_controller_yaw = preset == LOPE_PRESET_SPECTATOR;
        whole.character_layers = preset == LOPE_PRESET_SPECTATOR ? 0 : whole.character_layers;
    }
    return lope_sized_write(settings, size, &whole, sizeof whole);
}

lope_result lope_settings_shape_jump(lope_settings *settings, const lope_space *space, double height,
                                     double seconds)
{
    if (!settings || !space) {
        return REFUSE_NULL(NULL, settings ? "space" : "settings");
    }
    const double centimetre = space->units_per_metre / 100;
    if (!lope_check_space(NULL, space) ||
        !lope_check_range(NULL, "height", height, centimetre, MAX_SIZE * centimetre) ||
        !lope_check_range(NULL, "seconds", seconds, 0.02, MAX_FACTOR)) {
        return LOPE_ERROR_ARGUMENT;
    }
    settings->jump_velocity = 2 * height / seconds;
    settings->gravity_scale = settings->jump_velocity / seconds / (STANDARD_GRAVITY * centimetre);
    return LOPE_OK;
}

static bool check_direction(const lope_host *host, const char *field, lope_vec3 direction)
{
    if (is_zero(normalized(direction))) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "%s must not be zero", field);
        return false;
    }
    return true;
}

bool lope_check_settings(const lope_host *host, const lope_space *space, const lope_settings *settings)
{
    for (size_t i = 0; i < COUNT_OF(setting_rows); i++) {
        const lope_setting *setting = &setting_rows[i].setting;
        for (size_t part = 0; part < setting_parts(setting); part++) {
            if (!lope_check_range(host, setting->name, setting_part(settings, setting, part),
                                  in_units(setting, space, setting->low),
                                  in_units(setting, space, setting->high))) {
                return false;
            }
        }
    }
    if (settings->half_height < settings->radius) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "half_height is %g, but must be at least the radius, %g",
                 settings->half_height, settings->radius);
        return false;
    }
    return check_direction(host, "gravity_direction", settings->gravity_direction) &&
           (!settings->constrain_to_plane || check_direction(host, "plane_normal", settings->plane_normal));
}

lope_result lope_settings_read(const lope_host *host, const lope_space *space, const lope_settings *theirs,
                               lope_settings *ours)
{
    const bool is_good = lope_sized_read(host, "settings", theirs, ours, sizeof *ours) == LOPE_OK &&
                         lope_check_settings(host, space, ours);
    return is_good ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}
