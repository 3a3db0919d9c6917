/* What the net layer does to a character beyond the public calls. None of it is recorded. */
#ifndef LOPE_MOVEMENT_SAVING_PUPPET_H
#define LOPE_MOVEMENT_SAVING_PUPPET_H

#include "core/compiler.h"
#include "lope/movement.h"

/* All that an observer knows of a character. */
typedef struct puppet_pose {
    lope_vec3 position, velocity;
    lope_space axes;
    double yaw, half_height;
    lope_mode mode;
    uint8_t sub_mode;
    bool is_crouched;
} puppet_pose;

/* Stands in for a tick of a manual character: it takes the pose as it is, with no query and no event. */
void lope_character_set_pose(lope_character *character, const puppet_pose *pose);
/* Replaces the last tick's events. Those beyond the character's room are reported as an overflow. */
void lope_character_set_events(lope_character *character, const lope_event *events, uint32_t count);
/* Writes the bytes of its extensions that observers get, if they fit, and returns their size. */
size_t lope_character_observed_bytes(const lope_character *character, uint8_t *bytes, size_t capacity);
/* False, with nothing changed, if the size is wrong or an extension does not accept them. */
bool lope_character_set_observed_bytes(lope_character *character, const uint8_t *bytes, size_t size);

#endif
