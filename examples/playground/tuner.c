#include "tuner.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FINEST_STEP 0.01 /* In metres, for a length. */
#define DIRECTION_STEP 0.1
#define ROUNDING 1e-6 /* Of a step: a value this near to a multiple of it is one. */

static uint32_t part_count(const lope_setting *setting)
{
    return setting->type == LOPE_SETTING_VECTOR ? 3 : 1;
}

uint32_t tuner_find(const char *name)
{
    uint32_t row = 0;
    for (uint32_t i = 0; lope_setting_at(i) && strcmp(lope_setting_at(i)->name, name) != 0; i++) {
        row += part_count(lope_setting_at(i));
    }
    return row;
}

uint32_t tuner_row_count(void)
{
    return tuner_find("");
}

tuner_row tuner_row_at(uint32_t index)
{
    tuner_row row = {lope_setting_at(0), index};
    for (uint32_t i = 1; row.part >= part_count(row.setting); i++) {
        row = (tuner_row){lope_setting_at(i), row.part - part_count(row.setting)};
    }
    return row;
}

static double value_in(const lope_settings *settings, tuner_row row)
{
    const unsigned char *field = (const unsigned char *)settings + row.setting->offset;
    if (row.setting->type == LOPE_SETTING_SWITCH) {
        return *field != 0;
    }
    if (row.setting->type == LOPE_SETTING_WHOLE) {
        uint32_t whole = 0;
        memcpy(&whole, field, sizeof whole);
        return whole;
    }
    double number = 0;
    memcpy(&number, field + row.part * sizeof number, sizeof number);
    return number;
}

static double value_now(const game *played, tuner_row row)
{
    return value_in(lope_character_settings(played->hero), row);
}

static double value_at_first(const game *played, tuner_row row)
{
    return value_in(&played->scenario->characters[0].settings, row);
}

tuner_view tuner_describe(const game *played, tuner_row row)
{
    static const char *const parts[] = {".x", ".y", ".z"};
    const double value = value_now(played, row);
    tuner_view view = {.is_changed = value != value_at_first(played, row)};
    snprintf(view.name, sizeof view.name, "%s%s", row.setting->name,
             row.setting->type == LOPE_SETTING_VECTOR ? parts[row.part] : "");
    if (row.setting->type == LOPE_SETTING_SWITCH) {
        snprintf(view.value, sizeof view.value, "%s", value != 0 ? "on" : "off");
    } else {
        /* Adding 0 takes the sign off a negative zero. */
        snprintf(view.value, sizeof view.value, "%.*g", row.setting->type == LOPE_SETTING_WHOLE ? 10 : 5,
                 value + 0);
    }

    return view;
}

static json_t *written(const game *played, tuner_row row, double value)
{
    if (row.setting->type == LOPE_SETTING_SWITCH) {
        return json_boolean(value != 0);
    }
    if (row.setting->type != LOPE_SETTING_VECTOR) {
        return json_real(value);
    }
    json_t *vector = json_array();
    for (uint32_t i = 0; i < 3; i++) {
        json_array_append_new(
            vector, json_real(i == row.part ? value : value_now(played, (tuner_row){row.setting, i})));
    }
    return vector;
}

static void set(game *played, tuner_row row, double value)
{
    game_feed(played, json_pack("{s:{s:o}}", "settings", row.setting->name, written(played, row, value)));
}

/* A number moves by its second digit, so that one key suits 0.05 and 2048 alike. */
static double step_at(const lope_setting *setting, double value, double metre)
{
    if (setting->type != LOPE_SETTING_NUMBER) {
        return setting->type == LOPE_SETTING_VECTOR ? DIRECTION_STEP : 1;
    }
    const double finest = FINEST_STEP * (setting->is_length ? metre : 1);
    return pow(10, floor(log10(fmax(fabs(value), 10 * finest)) + ROUNDING) - 1);
}

void tuner_nudge(game *played, tuner_row row, bool is_upward)
{
    const lope_setting *setting = row.setting;
    const double value = value_now(played, row);
    if (setting->type == LOPE_SETTING_SWITCH) {
        set(played, row, value == 0);
        return;
    }
    /* The step is the one just beyond the value, so that 10 goes down to 9.9, which goes up to 10. */
    const double metre = played->scenario->space.units_per_metre;
    const double way = is_upward ? 1 : -1;
    const double step = step_at(setting, value + way * fabs(value) / 1000, metre);
    const double steps = way * (floor(way * value / step + ROUNDING) + 1);
    const double wanted = step < 1 ? steps / round(1 / step) : steps * step;
    const double unit = setting->is_length ? metre / 100 : 1;
    set(played, row, fmin(fmax(wanted, setting->low * unit), setting->high * unit));
}

void tuner_reset(game *played, tuner_row row)
{
    set(played, row, value_at_first(played, row));
}
