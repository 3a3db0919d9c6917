/* What a server asks of the layer. It is saved, so that the owner predicts it. */
#include "locomotion/tick/steering.h"

void lope_orders_obey(void *layer, uint8_t *bytes, uint8_t order, lope_vec3 vector)
{
    (void)layer;
    steering_state *state = (steering_state *)bytes;
    standing_orders *orders = &state->orders;
    const uint8_t value = (uint8_t)clamped(vector.x, 0, UINT8_MAX);
    if (order == ORDER_ROTATION_MODE && value <= LOPE_ROTATION_AIMING) {
        orders->rotation_mode = (ruling){RULING_NEW, value, 0};
    } else if (order == ORDER_OVERLAY) {
        orders->overlay = (ruling){RULING_NEW, value, 0};
    } else if (order == ORDER_GAIT && value <= LOPE_GAIT_SPRINTING) {
        orders->barred_gaits = (uint8_t)(LOPE_GAIT_SPRINTING - value);
    } else if (order == ORDER_REQUEST && value <= LOPE_REQUEST_GET_UP) {
        orders->requests |= (uint8_t)(1U << value);
    }
}

static uint8_t ruled(ruling *rule, uint8_t wish, bool is_wished)
{
    if (is_wished && rule->phase == RULING_NEW) {
        *rule = (ruling){RULING_HELD, rule->value, wish};
    } else if (is_wished && wish != rule->overruled) {
        *rule = (ruling){RULING_NONE, 0, 0};
    }
    return rule->phase == RULING_NONE ? wish : rule->value;
}

void lope_orders_apply(steerer *s)
{
    standing_orders *orders = &s->state->orders;
    locomotion_wishes *wishes = &s->wishes;
    const lope_gait fastest = (lope_gait)(LOPE_GAIT_SPRINTING - orders->barred_gaits);
    wishes->gait = wishes->gait < fastest ? wishes->gait : fastest;
    wishes->rotation_mode =
        (lope_rotation_mode)ruled(&orders->rotation_mode, (uint8_t)wishes->rotation_mode, wishes->is_written);
    wishes->overlay = (lope_overlay)ruled(&orders->overlay, (uint8_t)wishes->overlay, wishes->is_written);
    wishes->requests = (s->step->is_stunned ? 0 : wishes->requests) | orders->requests;
}

bool lope_orders_are_valid(const standing_orders *orders)
{
    return orders->rotation_mode.value <= LOPE_ROTATION_AIMING && orders->barred_gaits <= LOPE_GAIT_SPRINTING;
}
