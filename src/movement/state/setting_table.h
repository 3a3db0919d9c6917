/* Reading and writing any setting through its description. */
#ifndef LOPE_MOVEMENT_STATE_SETTING_TABLE_H
#define LOPE_MOVEMENT_STATE_SETTING_TABLE_H

#include "movement/state/tuning.h"

static inline size_t setting_parts(const lope_setting *setting)
{
    return setting->type == LOPE_SETTING_VECTOR ? 3 : 1;
}

static inline size_t setting_part_size(const lope_setting *setting)
{
    if (setting->type == LOPE_SETTING_SWITCH) {
        return sizeof(bool);
    }
    return setting->type == LOPE_SETTING_WHOLE ? sizeof(uint32_t) : sizeof(double);
}

static inline double setting_part(const lope_settings *settings, const lope_setting *setting, size_t part)
{
    const uint8_t *bytes = (const uint8_t *)settings + setting->offset;
    if (setting->type == LOPE_SETTING_SWITCH) {
        return *bytes;
    }
    if (setting->type == LOPE_SETTING_WHOLE) {
        uint32_t whole;
        memcpy(&whole, bytes, sizeof whole);
        return whole;
    }
    double number;
    memcpy(&number, bytes + part * sizeof number, sizeof number);
    return number;
}

static inline void set_setting_part(lope_settings *settings, const lope_setting *setting, size_t part,
                                    double value)
{
    uint8_t *bytes = (uint8_t *)settings + setting->offset;
    if (setting->type == LOPE_SETTING_SWITCH) {
        *bytes = value != 0;
    } else if (setting->type == LOPE_SETTING_WHOLE) {
        const uint32_t whole = (uint32_t)value;
        memcpy(bytes, &whole, sizeof whole);
    } else {
        memcpy(bytes + part * sizeof value, &value, sizeof value);
    }
}

#endif
