/* The steps of the layer's part in a tick. */
#ifndef LOPE_LOCOMOTION_TICK_STEERING_H
#define LOPE_LOCOMOTION_TICK_STEERING_H

#include "locomotion/layer.h"

#define STANDING_WISH_BYTES 72
#define MAX_CURVE_YAW_SPEED 2000

/* One hook's view of a character. It may be a copy that looks ahead, so nothing here uses the layer's own. */
typedef struct steerer {
    const lope_locomotion *layer;
    const lope_locomotion_def *def;
    lope_character *character;
    const lope_space *space;
    steering_state *state;
    observed_state *seen;
    steering_numbers *now;
    const lope_step *step;
    double seconds;
    locomotion_wishes wishes;
    lope_vec3 velocity;             /* Forward, right and up. */
    double speed;                   /* Horizontal. */
    double velocity_yaw, view_rate; /* Only after the move. */
} steerer;

static inline bool has_steering_input(const steerer *s)
{
    return s->now->input[0] != 0 || s->now->input[1] != 0;
}

static inline bool is_requested(const steerer *s, lope_request request)
{
    return (s->wishes.requests >> request & 1) != 0;
}

static inline bool is_busy_acting(const steerer *s)
{
    return s->seen->action != LOPE_DOING_NOTHING || s->seen->is_sliding ||
           s->seen->movement_state == LOPE_MOVEMENT_RAGDOLL;
}

static inline bool is_animated_tick(const steerer *s)
{
    return (s->step->command->flags & LOPE_COMMAND_ANIMATION) != 0;
}

static inline void set_observed_flag(observed_state *seen, observed_flag flag, bool is_set)
{
    seen->flags = (uint8_t)(is_set ? seen->flags | flag : seen->flags & ~(unsigned)flag);
}

static inline const lope_gait_settings *present_gaits(const steerer *s)
{
    return &s->def->gaits[s->seen->rotation_mode][s->seen->stance];
}

/* From the facing to the input, or 0 without any. */
static inline double input_angle_from_body(const steerer *s)
{
    const double yaw = lope_character_yaw(s->character);
    return has_steering_input(s) ? wrapped_angle(lope_arctangent(s->now->input[1], s->now->input[0]) - yaw)
                                 : 0;
}

/* Where the feet are when the capsule stands over a point of a slope. */
static inline lope_vec3 feet_above(const steerer *s, lope_vec3 point, lope_vec3 normal)
{
    const double radius = lope_character_settings(s->character)->radius;
    const double lift = radius / dot(normal, s->space->up) - radius;
    return advanced(point, s->space->up, lift + LOPE_HOVER_CENTIMETRES * s->layer->centimetre);
}

/* announcing.c */
void lope_steering_raise(const steerer *s, lope_locomotion_event code, uint8_t value, uint8_t old,
                         double angle);
void lope_actions_begin(steerer *s, lope_movement_action action, double duration);

/* wishes.c */
void lope_wishes_write(void *layer, uint8_t *bytes);
/* Whether the next command would have the same bytes as the last. */
bool lope_wishes_stand(const lope_locomotion *layer);
void lope_wishes_save(void *layer, uint8_t *bytes);
void lope_wishes_restore(void *layer, const uint8_t *bytes);
/* Any bytes give valid wishes. Where they are zero or wrong, the wish is for things to stay as they are. */
void lope_wishes_read(steerer *s, const uint8_t *bytes);

/* orders.c */

void lope_orders_obey(void *layer, uint8_t *bytes, uint8_t order, lope_vec3 vector);
/* Lays them over the wishes. */
void lope_orders_apply(steerer *s);
bool lope_orders_are_valid(const standing_orders *orders);

/* steering.c */
void lope_steering_describe(lope_locomotion *layer, lope_extension_def *hooks);
void lope_steering_start(const lope_locomotion *layer);

/* gaits.c */
void lope_gaits_set_pace(steerer *s);
void lope_gaits_follow_speed(steerer *s);

/* rotation.c */
void lope_rotation_turn_by(const steerer *s, double degrees);
void lope_rotation_update(steerer *s, bool has_jumped);

/* actions.c */
lope_denial lope_actions_check(const steerer *s, lope_request request);
void lope_actions_before_move(steerer *s);
void lope_actions_after_move(steerer *s);

/* mantle.c */
typedef struct mantle_plan {
    lope_vec3 target, facing;
    double height;
    uint64_t body;
} mantle_plan;

lope_denial lope_mantle_plan(const steerer *s, mantle_plan *plan);
lope_denial lope_mantle_start(steerer *s);
/* Returns the time that it leaves to the next mode. */
double lope_mantle_move(steerer *s);

/* ragdoll.c */
void lope_ragdoll_start(steerer *s);
void lope_ragdoll_end(steerer *s);
void lope_ragdoll_move(steerer *s);

#endif
