/* The layer's settings: their names, ranges and defaults, in one table. */
#include "core/bytes.h"
#include "locomotion/layer.h"

#include <stdio.h>

#define MAX_LAYER_CURVE_KEYS 1024
#define LAYER_CURVES 7
/* Bounds in centimetres, and on plain factors. They keep every product and quotient finite. */
#define LEAST_LENGTH 1e-3
#define MOST_LENGTH 1e7
#define MOST_FACTOR 1e6

typedef struct layer_setting {
    lope_setting field;
    double standard; /* In centimetres where it is a length, and for a vector along up. */
} layer_setting;

/* clang-format off */
#define DEF_FIELD(name, member, type, low, high, is_length, standard) \
    {{name, type, offsetof(lope_locomotion_def, member), low, high, is_length}, standard}
#define DEF_SWITCH(member, standard) DEF_FIELD(#member, member, LOPE_SETTING_SWITCH, 0, 1, false, standard)
#define DEF_NUMBER(member, low, high, standard) DEF_FIELD(#member, member, LOPE_SETTING_NUMBER, low, high, false, standard)
#define DEF_LENGTH_FROM(member, low, standard) DEF_FIELD(#member, member, LOPE_SETTING_NUMBER, low, MOST_LENGTH, true, standard)
#define DEF_LENGTH(member, standard) DEF_LENGTH_FROM(member, 0, standard)
#define DEF_DIVISOR(member, standard) DEF_LENGTH_FROM(member, LEAST_LENGTH, standard)
#define DEF_FACTOR(member, standard) DEF_NUMBER(member, 0, MOST_FACTOR, standard)
#define DEF_ANGLE(member, standard) DEF_NUMBER(member, 0, 180, standard)
#define DEF_TIME(member, standard) DEF_NUMBER(member, 0, 1e3, standard)
#define DEF_DURATION(member, standard) DEF_NUMBER(member, 1e-3, 1e3, standard)
#define DEF_RATE(member, standard) DEF_NUMBER(member, 1 / FASTEST_CLIP, FASTEST_CLIP, standard)
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses. */
#define DEF_RAMP(member, INPUT, from, to, OUTPUT, at_from, at_to) \
    INPUT(member.low, from), INPUT(member.high, to), OUTPUT(member.at_low, at_from), OUTPUT(member.at_high, at_to)
#define DEF_PLAYBACK(member, from, pace, in, out) \
    DEF_TIME(member.start, from), DEF_RATE(member.rate, pace), DEF_TIME(member.blend_in, in), DEF_TIME(member.blend_out, out)
#define DEF_MANTLE(member, least, most, farthest) \
    DEF_LENGTH(member.min_height, least), DEF_LENGTH(member.max_height, most), DEF_LENGTH(member.reach, farthest)
#define DEF_GAIT(name, mode, stance, member, standard) \
    DEF_FIELD(name "." #member, gaits[mode][stance].member, LOPE_SETTING_NUMBER, 0, MOST_LENGTH, true, standard)
/* NOLINTEND(bugprone-macro-parentheses) */
#define DEF_STANCE(name, mode, stance, walk, run, sprint) \
    DEF_GAIT(name, mode, stance, walk_speed, walk), DEF_GAIT(name, mode, stance, run_speed, run), \
    DEF_GAIT(name, mode, stance, sprint_speed, sprint)
#define DEF_GAITS(name, mode, walk) \
    DEF_STANCE(name ".standing", mode, LOPE_STANCE_STANDING, walk, 375, 650), \
    DEF_STANCE(name ".crouching", mode, LOPE_STANCE_CROUCHING, 150, 200, 300)
/* clang-format on */

/* A stored snapshot's hash names settings by their place here, so new ones go at the end. */
static const layer_setting layer_settings[] = {
    DEF_SWITCH(mantle_in_air, 1),
    DEF_SWITCH(roll_on_landing, 1),
    DEF_SWITCH(ragdoll_on_landing, 0),
    DEF_SWITCH(ragdoll_off_ledges, 1),
    DEF_SWITCH(follows_pelvis, 0),
    DEF_SWITCH(wants_slide_mesh_offset, 1),
    DEF_SWITCH(step_after_quick_stop, 0),

    DEF_LENGTH(moving_speed, 1),
    DEF_LENGTH(coasting_speed, 150),
    DEF_LENGTH(gait_margin, 10),
    DEF_NUMBER(sprint_input, 0, 1, 0.9),
    DEF_ANGLE(sprint_angle, 50),
    DEF_ANGLE(forward_angle, 70),
    DEF_ANGLE(backward_angle, 110),
    DEF_ANGLE(direction_margin, 5),
    DEF_TIME(direction_time, 0.5),
    DEF_FACTOR(velocity_yaw_rate, 800),
    DEF_FACTOR(looking_yaw_rate, 500),
    DEF_FACTOR(aiming_yaw_rate, 1000),
    DEF_FACTOR(aiming_smoothing, 20),
    DEF_RAMP(view_boost, DEF_FACTOR, 0, 300, DEF_FACTOR, 1, 3),
    DEF_FACTOR(air_smoothing, 5),
    DEF_FACTOR(air_aiming_smoothing, 15),
    DEF_LENGTH(jump_facing_speed, 100),

    DEF_ANGLE(rotate_angle, 50),
    DEF_ANGLE(rotate_limit, 100),
    DEF_FACTOR(rotate_yaw_speed, 120),
    DEF_RAMP(rotate_rate, DEF_FACTOR, 90, 270, DEF_RATE, 1.15, 3),
    DEF_ANGLE(turn_angle, 45),
    DEF_FACTOR(turn_view_rate, 50),
    DEF_TIME(turn_delay, 0.75),
    DEF_ANGLE(turn_180_angle, 130),
    DEF_DURATION(turn_time, 1),
    DEF_PLAYBACK(turn, 0, 1.2, 0.2, 0.2),

    DEF_LENGTH(min_slide_speed, 200),
    DEF_LENGTH(max_slide_speed, 1100),
    DEF_LENGTH(slide_velocity_reduction, 400),
    DEF_LENGTH(slide_height, 60),
    DEF_FIELD("slide_mesh_offset", slide_mesh_offset, LOPE_SETTING_VECTOR, -MOST_LENGTH, MOST_LENGTH, true,
              30),

    DEF_MANTLE(ground_mantle, 50, 225, 75),
    DEF_MANTLE(air_mantle, 50, 150, 70),
    DEF_ANGLE(mantle_angle, 50),
    DEF_ANGLE(mantle_refusal_angle, 110),
    DEF_LENGTH(mantle_depth, 15),
    DEF_NUMBER(mantle_slope, 0, 80, 35),
    DEF_LENGTH(high_mantle_height, 125),
    DEF_DURATION(low_mantle_time, 1),
    DEF_DURATION(high_mantle_time, 2.1),
    DEF_NUMBER(mantle_rise_share, 0.01, 0.99, 0.6),

    DEF_LENGTH(roll_distance, 350),
    DEF_DURATION(roll_time, 1),
    DEF_TIME(roll_half_life, 0.1),
    DEF_PLAYBACK(roll, 0, 1.15, 0.1, 0.2),
    DEF_LENGTH(roll_landing_speed, 700),
    DEF_RATE(roll_landing_rate, 1.35),
    DEF_LENGTH(ragdoll_landing_speed, 1000),
    DEF_FACTOR(landing_friction, 0.5),
    DEF_FACTOR(idle_landing_friction, 3),
    DEF_TIME(landing_time, 0.5),
    DEF_LENGTH(max_ragdoll_speed, 4000),
    DEF_TIME(ragdoll_rest_time, 1),
    DEF_DURATION(get_up_time, 1.5),

    DEF_FACTOR(velocity_blend_smoothing, 12),
    DEF_FACTOR(lean_smoothing, 4),
    DEF_FACTOR(aim_smoothing, 10),
    DEF_FACTOR(input_yaw_smoothing, 8),
    DEF_NUMBER(spine_bones, 1, MOST_FACTOR, 4),
    DEF_DIVISOR(animated_walk_speed, 150),
    DEF_DIVISOR(animated_run_speed, 350),
    DEF_DIVISOR(animated_sprint_speed, 600),
    DEF_DIVISOR(animated_crouch_speed, 150),
    DEF_RATE(max_standing_play_rate, 3),
    DEF_RATE(max_crouching_play_rate, 2),
    DEF_LENGTH(pivot_speed, 200),
    DEF_TIME(pulse_time, 0.1),

    DEF_TIME(start_time, 0.3),
    DEF_TIME(stop_time, 0.2),
    DEF_NUMBER(planted_position, 0, 1, 0.5),
    DEF_TIME(plant_time, 0.1),
    DEF_PLAYBACK(stop_step, 0.3, 1.75, 0.1, 0.2),
    DEF_PLAYBACK(corrective_step, 0, 1.5, 0.2, 0.2),
    DEF_LENGTH(corrective_distance, 8),
    DEF_FACTOR(moving_unlock_rate, 5),
    DEF_FACTOR(air_unlock_rate, 0.6),

    DEF_LENGTH(ankle_height, 13.5),
    DEF_LENGTH(foot_trace_above, 50),
    DEF_LENGTH(foot_trace_below, 45),
    DEF_FACTOR(foot_rise_smoothing, 15),
    DEF_FACTOR(foot_fall_smoothing, 30),
    DEF_FACTOR(foot_rotation_smoothing, 30),
    DEF_FACTOR(pelvis_rise_smoothing, 10),
    DEF_FACTOR(pelvis_fall_smoothing, 15),

    DEF_RAMP(jump_play_rate, DEF_LENGTH, 0, 600, DEF_RATE, 1.2, 1.5),
    DEF_LENGTH(land_prediction_speed, 200),
    DEF_RAMP(land_sweep, DEF_LENGTH, 0, 4000, DEF_LENGTH, 50, 2000),
    DEF_RAMP(land_heaviness, DEF_LENGTH, 500, 1000, DEF_FACTOR, 0, 1),
    DEF_DIVISOR(air_lean_speed, 350),
    DEF_DIVISOR(air_lean_fall_speed, 4000),
    DEF_DIVISOR(flail_speed, 1000),
    DEF_NUMBER(motor_stiffness, 0, 1e12, 25000),

    DEF_GAITS("velocity_direction", LOPE_ROTATION_VELOCITY_DIRECTION, 175),
    DEF_GAITS("looking_direction", LOPE_ROTATION_LOOKING_DIRECTION, 175),
    DEF_GAITS("aiming", LOPE_ROTATION_AIMING, 165),
};

static const char *const layer_curve_names[LAYER_CURVES] = {
    "walk_stride",    "run_stride",     "air_lean",      "yaw_offsets[0]",
    "yaw_offsets[1]", "yaw_offsets[2]", "yaw_offsets[3]"};

static lope_curve *layer_curve_at(lope_locomotion_def *def, size_t index)
{
    lope_curve *const named[] = {&def->walk_stride, &def->run_stride, &def->air_lean};
    return index < COUNT_OF(named) ? named[index] : &def->yaw_offsets[index - COUNT_OF(named)];
}

static lope_gait_settings *gait_cell_at(lope_locomotion_def *def, size_t index)
{
    return &def->gaits[index / 2][index % 2];
}

#define GAIT_CELLS 6

const lope_setting *lope_locomotion_setting_at(uint32_t index)
{
    return index < COUNT_OF(layer_settings) ? &layer_settings[index].field : NULL;
}

static void set_default_curves(lope_locomotion_def *def)
{
    static const lope_curve_key walk[] = {{0, 0.2}, {58.0 / 150, 0.55}, {1, 1}};
    static const lope_curve_key run[] = {{0, 0.2}, {167.0 / 350, 0.45}, {1, 1}};
    static const lope_curve_key lean[] = {{-1, 0}, {-2250.0 / 4000, -0.9}, {-1250.0 / 4000, -0.8}, {0, 1}};
    static const lope_curve_key along[] = {{-180, 0}, {-120, 60}, {-60, -60}, {60, 60}, {120, -60}, {180, 0}};
    static const lope_curve_key left[] = {{-180, 0}, {-135, -45}, {-90, 0}, {0, 0},
                                          {45, -45}, {135, 45},   {180, 0}};
    static const lope_curve_key right[] = {{-180, 0}, {-135, -45}, {-45, 45}, {0, 0},
                                           {90, 0},   {135, 45},   {180, 0}};
    def->walk_stride = (lope_curve){walk, COUNT_OF(walk)};
    def->run_stride = (lope_curve){run, COUNT_OF(run)};
    def->air_lean = (lope_curve){lean, COUNT_OF(lean)};
    def->yaw_offsets[LOPE_DIRECTION_FORWARD] = (lope_curve){along, COUNT_OF(along)};
    def->yaw_offsets[LOPE_DIRECTION_BACKWARD] = (lope_curve){along, COUNT_OF(along)};
    def->yaw_offsets[LOPE_DIRECTION_LEFT] = (lope_curve){left, COUNT_OF(left)};
    def->yaw_offsets[LOPE_DIRECTION_RIGHT] = (lope_curve){right, COUNT_OF(right)};
}

static void set_default_gait_keys(lope_gait_settings *gaits, double centimetre)
{
    static const lope_gait_key keys[] = {{0, 2000, 1500, 5, 0.5},
                                         {1, 2000, 1500, 5, 4},
                                         {2, 2000, 1250, 4, 5},
                                         {2.1, 750, 1175, 3.65, 6.5},
                                         {3, 750, 500, 0.5, 20}};
    gaits->key_count = COUNT_OF(keys);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        gaits->keys[i] = keys[i];
        gaits->keys[i].max_acceleration *= centimetre;
        gaits->keys[i].braking_deceleration *= centimetre;
    }
}

static void set_layer_defaults(lope_locomotion_def *def, const lope_space *space)
{
    const double centimetre = units_per_centimetre(space);
    memset(def, 0, sizeof *def);
    def->size = sizeof *def;
    for (size_t i = 0; i < COUNT_OF(layer_settings); i++) {
        const lope_setting *field = &layer_settings[i].field;
        const double value = layer_settings[i].standard * (field->is_length ? centimetre : 1);
        uint8_t *place = (uint8_t *)def + field->offset;
        if (field->type == LOPE_SETTING_SWITCH) {
            *(bool *)place = value != 0;
        } else if (field->type == LOPE_SETTING_VECTOR) {
            *(lope_vec3 *)place = scaled(space->up, value);
        } else {
            *(double *)place = value;
        }
    }
    set_default_curves(def);
    for (size_t i = 0; i < GAIT_CELLS; i++) {
        set_default_gait_keys(gait_cell_at(def, i), centimetre);
    }
}

lope_result lope_locomotion_def_init(lope_locomotion_def *def, size_t size, const lope_space *space)
{
    const lope_space chosen = space ? *space : lope_space_unreal();
    if (!lope_check_space(NULL, &chosen)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_locomotion_def defaults;
    set_layer_defaults(&defaults, &chosen);
    return lope_sized_write(def, size, &defaults, sizeof defaults);
}

/* Reads a field as up to three numbers, and returns how many. */
static size_t read_layer_setting(const lope_locomotion_def *def, const lope_setting *field, double numbers[3])
{
    const uint8_t *place = (const uint8_t *)def + field->offset;
    if (field->type == LOPE_SETTING_SWITCH) {
        numbers[0] = *place;
        return 1;
    }
    const size_t count = field->type == LOPE_SETTING_VECTOR ? 3 : 1;
    memcpy(numbers, place, count * sizeof(double));
    return count;
}

static bool check_layer_fields(const lope_host *host, const lope_locomotion_def *def, double centimetre)
{
    for (size_t i = 0; i < COUNT_OF(layer_settings); i++) {
        const lope_setting *field = &layer_settings[i].field;
        const double unit = field->is_length ? centimetre : 1;
        double numbers[3];
        for (size_t part = read_layer_setting(def, field, numbers); part-- > 0;) {
            if (!lope_check_range(host, field->name, numbers[part], field->low * unit, field->high * unit)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_not_under(const lope_host *host, const char *field, double value, double least)
{
    return lope_check_range(host, field, value, least, DBL_MAX);
}

#define CHECK_ORDER(first, second) check_not_under(host, #second, def->second, def->first)

static bool check_layer_order(const lope_host *host, const lope_locomotion_def *def)
{
    return CHECK_ORDER(forward_angle, backward_angle) && CHECK_ORDER(min_slide_speed, max_slide_speed) &&
           CHECK_ORDER(ground_mantle.min_height, ground_mantle.max_height) &&
           CHECK_ORDER(air_mantle.min_height, air_mantle.max_height) &&
           CHECK_ORDER(view_boost.low, view_boost.high) && CHECK_ORDER(rotate_rate.low, rotate_rate.high) &&
           CHECK_ORDER(jump_play_rate.low, jump_play_rate.high) &&
           CHECK_ORDER(land_sweep.low, land_sweep.high) &&
           CHECK_ORDER(land_heaviness.low, land_heaviness.high);
}

static bool check_gait_key(const lope_host *host, const char *list, const lope_gait_key *keys, uint32_t i,
                           double longest)
{
    if (i > 0 && keys[i].mapped_speed <= keys[i - 1].mapped_speed) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "%s[%u] is unsorted; mapped_speed must rise", list, (unsigned)i);
        return false;
    }
    return check_item_range(host, list, i, ".mapped_speed", keys[i].mapped_speed, 0, 3) &&
           check_item_range(host, list, i, ".max_acceleration", keys[i].max_acceleration, 0, longest) &&
           check_item_range(host, list, i, ".braking_deceleration", keys[i].braking_deceleration, 0,
                            longest) &&
           check_item_range(host, list, i, ".ground_friction", keys[i].ground_friction, 0, MOST_FACTOR) &&
           check_item_range(host, list, i, ".rotation_rate", keys[i].rotation_rate, 0, MOST_FACTOR);
}

static bool check_gait_cell(const lope_host *host, const lope_gait_settings *gaits, uint32_t cell,
                            double longest)
{
    char row[16];
    char keys[32];
    const uint32_t stance = cell % 2;
    (void)snprintf(row, sizeof row, "gaits[%u]", (unsigned)cell / 2 % 3);
    (void)snprintf(keys, sizeof keys, "%s[%u].keys", row, (unsigned)stance);
    bool is_good =
        check_item_range(host, row, stance, ".run_speed", gaits->run_speed, gaits->walk_speed, longest) &&
        check_item_range(host, row, stance, ".sprint_speed", gaits->sprint_speed, gaits->run_speed,
                         longest) &&
        check_item_range(host, row, stance, ".key_count", gaits->key_count, 1, LOPE_MAX_GAIT_KEYS);
    for (uint32_t i = 0; is_good && i < gaits->key_count; i++) {
        is_good = check_gait_key(host, keys, gaits->keys, i, longest);
    }
    return is_good;
}

static bool check_layer_curve(const lope_host *host, lope_locomotion_def *def, size_t index)
{
    const char *name = layer_curve_names[index];
    const lope_curve *curve = layer_curve_at(def, index);
    /* Play rates divide by the strides. */
    const bool is_stride = curve == &def->walk_stride || curve == &def->run_stride;
    if (curve->count > MAX_LAYER_CURVE_KEYS || (is_stride && curve->count == 0)) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "%s has %u keys, but must have from %d to %d", name,
                 (unsigned)curve->count, is_stride, MAX_LAYER_CURVE_KEYS);
        return false;
    }
    bool is_good = lope_check_curve(host, name, curve);
    for (uint32_t i = 0; is_good && i < curve->count; i++) {
        is_good = check_item_range(host, name, i, ".y", curve->keys[i].y,
                                   is_stride ? 1 / MOST_FACTOR : -MOST_FACTOR, MOST_FACTOR);
    }
    return is_good;
}

lope_result lope_locomotion_def_read(const lope_host *host, const lope_space *space,
                                     const lope_locomotion_def *theirs, lope_locomotion_def *def)
{
    const double centimetre = units_per_centimetre(space);
    set_layer_defaults(def, space);
    bool is_good = (!theirs || lope_sized_read(host, "def", theirs, def, sizeof *def) == LOPE_OK) &&
                   check_layer_fields(host, def, centimetre) && check_layer_order(host, def);
    for (uint32_t i = 0; is_good && i < GAIT_CELLS; i++) {
        is_good = check_gait_cell(host, gait_cell_at(def, i), i, MOST_LENGTH * centimetre);
    }
    for (size_t i = 0; is_good && i < LAYER_CURVES; i++) {
        is_good = check_layer_curve(host, def, i);
    }
    return is_good ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

uint32_t lope_locomotion_def_key_count(lope_locomotion_def *def)
{
    uint32_t count = 0;
    for (size_t i = 0; i < LAYER_CURVES; i++) {
        count += layer_curve_at(def, i)->count;
    }
    return count;
}

void lope_locomotion_def_keep_keys(lope_locomotion_def *def, lope_curve_key *keys)
{
    for (size_t i = 0; i < LAYER_CURVES; i++) {
        lope_curve *curve = layer_curve_at(def, i);
        if (curve->count > 0) {
            memcpy(keys, curve->keys, curve->count * sizeof *keys);
        }
        curve->keys = keys;
        keys += curve->count;
    }
}

static uint64_t hash_with_doubles(uint64_t hash, const void *doubles, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t bits;
        memcpy(&bits, (const uint8_t *)doubles + at, sizeof bits);
        hash = hash_mixed(hash, bits);
    }
    return hash_mixed(hash, size);
}

uint64_t lope_locomotion_def_hash(lope_locomotion_def *def, const lope_space *space)
{
    lope_locomotion_def defaults;
    set_layer_defaults(&defaults, space);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(layer_settings); i++) {
        const lope_setting *field = &layer_settings[i].field;
        double numbers[3];
        double standard[3];
        const size_t size = read_layer_setting(def, field, numbers) * sizeof(double);
        read_layer_setting(&defaults, field, standard);
        if (memcmp(numbers, standard, size) != 0) {
            hash = hash_with_doubles(hash_mixed(hash, i), numbers, size);
        }
    }
    for (size_t i = 0; i < GAIT_CELLS; i++) {
        const lope_gait_settings *gaits = gait_cell_at(def, i);
        hash = hash_with_doubles(hash, gaits->keys, gaits->key_count * sizeof(lope_gait_key));
    }
    for (size_t i = 0; i < LAYER_CURVES; i++) {
        const lope_curve *curve = layer_curve_at(def, i);
        hash = hash_with_doubles(hash, curve->keys, curve->count * sizeof(lope_curve_key));
    }
    return hash;
}
