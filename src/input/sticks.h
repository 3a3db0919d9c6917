/* The four buttons that follow from each stick: up, down, left and right. */
#ifndef LOPE_INPUT_STICKS_H
#define LOPE_INPUT_STICKS_H

#include "core/vector.h"
#include "lope/input.h"

enum {
    STICK_DIRECTIONS = 4
};

static inline bool is_stick(lope_key key)
{
    return key == LOPE_KEY_PAD_LEFT_STICK || key == LOPE_KEY_PAD_RIGHT_STICK;
}

static inline lope_key direction_key(lope_key stick, uint32_t direction)
{
    return LOPE_KEY_PAD_LEFT_STICK_UP + STICK_DIRECTIONS * (stick - LOPE_KEY_PAD_LEFT_STICK) + direction;
}

/* The stick of a direction. Any other key is its own. */
static inline lope_key whole_key(lope_key key)
{
    const uint32_t index = key - LOPE_KEY_PAD_LEFT_STICK_UP;
    return index < 2 * STICK_DIRECTIONS ? LOPE_KEY_PAD_LEFT_STICK + index / STICK_DIRECTIONS : key;
}

static inline double push_toward(lope_vec3 value, uint32_t direction)
{
    const double pushes[STICK_DIRECTIONS] = {value.y, -value.y, -value.x, value.x};
    return pushes[direction];
}

#endif
