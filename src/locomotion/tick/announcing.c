/* Telling of what the layer does: to the host in events, and to observers in their bytes. */
#include "locomotion/tick/steering.h"

void lope_steering_raise(const steerer *s, lope_locomotion_event code, uint8_t value, uint8_t old,
                         double angle)
{
    const lope_event event = {.type = LOPE_EVENT_CUSTOM,
                              .code = code,
                              .speed = (float)angle,
                              .mode = value,
                              .sub_mode = LOPE_LOCOMOTION_EXTENSION,
                              .old_mode = old};
    (void)lope_character_raise(s->character, &event);
}

void lope_actions_begin(steerer *s, lope_movement_action action, double duration)
{
    s->seen->action = (uint8_t)action;
    s->seen->action_count = (uint8_t)(s->seen->action_count + (action != LOPE_DOING_NOTHING));
    s->seen->is_sliding = false;
    s->seen->progress = 0;
    s->now->action_time = 0;
    s->now->action_duration = duration;
    set_observed_flag(s->seen, OBSERVED_TURNING, false);
}
