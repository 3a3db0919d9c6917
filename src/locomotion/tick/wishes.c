/* What the host asks of the layer, and how that travels in a command. */
#include "core/bytes.h"
#include "locomotion/tick/steering.h"
#include "movement/state/character.h"

/* Steps of the command's 16-bit numbers in a degree a second, a degree, a centimetre and a cm/s. */
#define YAW_SPEED_STEPS 16.0
#define PELVIS_YAW_STEPS 128.0
#define PELVIS_OFFSET_STEPS 16.0
#define PELVIS_SPEED_STEPS 4.0
#define MODE_SHIFT 4

enum wish_byte {
    WISH_FLAGS,
    WISH_GAIT_AND_MODE,
    WISH_OVERLAY,
    WISH_REQUESTS,
    WISH_NUMBERS
};

enum wish_flag {
    WISH_IS_WRITTEN = 1 << 0,
    WISH_HAS_YAW_CURVE = 1 << 1,
    WISH_BLOCKS_TRANSITION = 1 << 2,
    WISH_HAS_PELVIS = 1 << 3,
    WISH_IS_FACE_UP = 1 << 4
};

static void write_steps(byte_writer *writer, double steps)
{
    const int16_t whole = (int16_t)rounded(clamped(steps, -INT16_MAX, INT16_MAX));
    write_number(writer, &whole, sizeof whole);
}

static double read_steps(byte_reader *reader)
{
    int16_t whole;
    read_number(reader, &whole, sizeof whole);
    return whole;
}

static void write_vector_steps(byte_writer *writer, lope_vec3 vector, double steps_per_unit)
{
    const lope_vec3 steps = limited(scaled(vector, steps_per_unit), INT16_MAX);
    write_steps(writer, steps.x);
    write_steps(writer, steps.y);
    write_steps(writer, steps.z);
}

static lope_vec3 read_vector_steps(byte_reader *reader, double steps_per_unit)
{
    const double x = read_steps(reader);
    const double y = read_steps(reader);
    const double z = read_steps(reader);
    return scaled(vec3(x, y, z), 1 / steps_per_unit);
}

static void write_wished_states(const locomotion_wishes *wishes, uint8_t *bytes)
{
    const int pelvis = !wishes->has_pelvis  ? 0
                       : wishes->is_face_up ? WISH_HAS_PELVIS | WISH_IS_FACE_UP
                                            : WISH_HAS_PELVIS;
    bytes[WISH_FLAGS] = (uint8_t)(WISH_IS_WRITTEN | (wishes->has_yaw_curve ? WISH_HAS_YAW_CURVE : 0) |
                                  (wishes->enables_transition ? 0 : WISH_BLOCKS_TRANSITION) | pelvis);
    bytes[WISH_GAIT_AND_MODE] = (uint8_t)(wishes->gait | wishes->rotation_mode << MODE_SHIFT);
    bytes[WISH_OVERLAY] = (uint8_t)wishes->overlay;
    bytes[WISH_REQUESTS] = (uint8_t)wishes->requests;
}

void lope_wishes_write(void *layer, uint8_t *bytes)
{
    lope_locomotion *self = layer;
    locomotion_wishes *wishes = &self->wishes;
    if (wishes->has_pelvis && !(wishes->requests >> LOPE_REQUEST_RAGDOLL & 1)) {
        wishes->has_pelvis = steering_state_of(self)->seen.movement_state == LOPE_MOVEMENT_RAGDOLL;
    }
    write_wished_states(wishes, bytes);
    wishes->requests = 0;

    byte_writer writer = {bytes, WISH_BYTES, WISH_NUMBERS};
    write_steps(&writer, wishes->rotation_yaw_speed * YAW_SPEED_STEPS);
    if (wishes->has_pelvis) {
        const lope_vec3 offset = minus(self->pelvis, lope_character_position(self->character));

        write_steps(&writer, wishes->pelvis_yaw * PELVIS_YAW_STEPS);
        write_vector_steps(&writer, offset, PELVIS_OFFSET_STEPS / self->centimetre);
        write_vector_steps(&writer, wishes->pelvis_velocity, PELVIS_SPEED_STEPS / self->centimetre);
    }
    memcpy(self->last_wishes, bytes, WISH_BYTES);
}

bool lope_wishes_stand(const lope_locomotion *layer)
{
    uint8_t bytes[WISH_NUMBERS + sizeof(int16_t)];
    write_wished_states(&layer->wishes, bytes);
    write_steps(&(byte_writer){bytes, sizeof bytes, WISH_NUMBERS},
                layer->wishes.rotation_yaw_speed * YAW_SPEED_STEPS);
    return bytes[WISH_REQUESTS] == 0 && !layer->wishes.has_pelvis &&
           memcmp(bytes, layer->last_wishes, sizeof bytes) == 0;
}

static void read_wished_states(locomotion_wishes *wishes, const observed_state *seen,
                               const lope_locomotion_def *def, const uint8_t *bytes)
{
    const unsigned flags = bytes[WISH_FLAGS];
    const unsigned gait = bytes[WISH_GAIT_AND_MODE] % (1U << MODE_SHIFT);
    const unsigned mode = bytes[WISH_GAIT_AND_MODE] >> MODE_SHIFT;
    const bool is_valid =
        (flags & WISH_IS_WRITTEN) && gait <= LOPE_GAIT_SPRINTING && mode <= LOPE_ROTATION_AIMING;
    wishes->is_written = is_valid;
    wishes->gait = (lope_gait)(is_valid ? gait : seen->allowed_gait);
    wishes->rotation_mode = (lope_rotation_mode)(is_valid ? mode : seen->rotation_mode);
    wishes->overlay = (lope_overlay)(is_valid ? bytes[WISH_OVERLAY] : seen->overlay);
    wishes->requests = is_valid ? bytes[WISH_REQUESTS] : 0;
    wishes->has_yaw_curve = flags & WISH_HAS_YAW_CURVE;
    wishes->enables_transition = !(flags & WISH_BLOCKS_TRANSITION);
    wishes->has_pelvis = (flags & WISH_HAS_PELVIS) && def->follows_pelvis;
    wishes->is_face_up = flags & WISH_IS_FACE_UP;
}

void lope_wishes_read(steerer *s, const uint8_t *bytes)
{
    locomotion_wishes *wishes = &s->wishes;
    read_wished_states(wishes, s->seen, s->def, bytes);

    byte_reader reader = {bytes, WISH_BYTES, WISH_NUMBERS, false};
    wishes->rotation_yaw_speed = read_steps(&reader) / YAW_SPEED_STEPS;
    if (wishes->has_pelvis) {
        wishes->pelvis_yaw = read_steps(&reader) / PELVIS_YAW_STEPS;
        wishes->pelvis_offset = read_vector_steps(&reader, PELVIS_OFFSET_STEPS / s->layer->centimetre);
        wishes->pelvis_velocity = read_vector_steps(&reader, PELVIS_SPEED_STEPS / s->layer->centimetre);
    }
}

#define STANDING_NUMBERS(self)                                                             \
    {                                                                                      \
        &(self)->wishes.rotation_yaw_speed, &(self)->wishes.pelvis_yaw, &(self)->pelvis.x, \
            &(self)->pelvis.y, &(self)->pelvis.z, &(self)->wishes.pelvis_velocity.x,       \
            &(self)->wishes.pelvis_velocity.y, &(self)->wishes.pelvis_velocity.z           \
    }

void lope_wishes_save(void *layer, uint8_t *bytes)
{
    const lope_locomotion *self = layer;
    write_wished_states(&self->wishes, bytes);
    const double *numbers[] = STANDING_NUMBERS(self);
    byte_writer writer = {bytes, STANDING_WISH_BYTES, WISH_NUMBERS};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        write_number(&writer, numbers[i], sizeof *numbers[i]);
    }
}

void lope_wishes_restore(void *layer, const uint8_t *bytes)
{
    lope_locomotion *self = layer;
    read_wished_states(&self->wishes, &steering_state_of(self)->seen, &self->shared->def, bytes);
    double *numbers[] = STANDING_NUMBERS(self);
    byte_reader reader = {bytes, STANDING_WISH_BYTES, WISH_NUMBERS, false};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        read_number(&reader, numbers[i], sizeof *numbers[i]);
        *numbers[i] = fabs(*numbers[i]) <= LOPE_MAX_COORDINATE ? *numbers[i] : 0;
    }
    self->last_tick.was_teleported = true;
}

static lope_result check_wish(const lope_locomotion *locomotion, const char *field, double value, double low,
                              double high)
{
    if (!locomotion) {
        return REFUSE_NULL(NULL, "locomotion");
    }
    return lope_check_range(locomotion->host, field, value, low, high) ? LOPE_OK : LOPE_ERROR_ARGUMENT;
}

static lope_result order_of_layer(const lope_locomotion *locomotion, locomotion_order order, double value)
{
    const lope_change change = {
        .type = LOPE_CHANGE_ORDER, .option = LOPE_LOCOMOTION_EXTENSION + 256U * order, .vector.x = value};
    return lope_character_apply(locomotion->character, &change);
}

lope_result lope_locomotion_set_gait(lope_locomotion *locomotion, lope_gait gait)
{
    const lope_result result = check_wish(locomotion, "gait", gait, 0, LOPE_GAIT_SPRINTING);
    if (result == LOPE_OK && is_owned_elsewhere(locomotion->character)) {
        return order_of_layer(locomotion, ORDER_GAIT, gait);
    }
    if (result == LOPE_OK) {
        locomotion->wishes.gait = gait;
    }
    return result;
}

lope_result lope_locomotion_set_rotation_mode(lope_locomotion *locomotion, lope_rotation_mode mode)
{
    const lope_result result = check_wish(locomotion, "mode", mode, 0, LOPE_ROTATION_AIMING);
    if (result == LOPE_OK && is_owned_elsewhere(locomotion->character)) {
        return order_of_layer(locomotion, ORDER_ROTATION_MODE, mode);
    }
    if (result == LOPE_OK) {
        locomotion->wishes.rotation_mode = mode;
    }
    return result;
}

lope_result lope_locomotion_set_overlay(lope_locomotion *locomotion, lope_overlay overlay)
{
    const lope_result result = check_wish(locomotion, "overlay", overlay, 0, LOPE_OVERLAY_LAST_CUSTOM);
    if (result == LOPE_OK && is_owned_elsewhere(locomotion->character)) {
        return order_of_layer(locomotion, ORDER_OVERLAY, overlay);
    }
    if (result == LOPE_OK) {
        locomotion->wishes.overlay = overlay;
    }
    return result;
}

lope_result lope_locomotion_set_rotation_yaw_speed(lope_locomotion *locomotion, double speed)
{
    const lope_result result =
        check_wish(locomotion, "rotation_yaw_speed", speed, -MAX_CURVE_YAW_SPEED, MAX_CURVE_YAW_SPEED);
    if (result == LOPE_OK) {
        locomotion->wishes.has_yaw_curve = true;
        locomotion->wishes.rotation_yaw_speed = speed;
    }
    return result;
}

lope_result lope_locomotion_set_enable_transition(lope_locomotion *locomotion, double value)
{
    const lope_result result = check_wish(locomotion, "enable_transition", value, -DBL_MAX, DBL_MAX);
    if (result == LOPE_OK) {
        locomotion->wishes.enables_transition = value >= FULL_CURVE;
    }
    return result;
}

lope_result lope_locomotion_request(lope_locomotion *locomotion, lope_request request)
{
    const lope_result result = check_wish(locomotion, "request", request, 0, LOPE_REQUEST_GET_UP);
    if (result == LOPE_OK && is_owned_elsewhere(locomotion->character)) {
        return order_of_layer(locomotion, ORDER_REQUEST, request);
    }
    if (result == LOPE_OK) {
        locomotion->wishes.requests |= 1U << request;
    }
    return result;
}

lope_result lope_locomotion_set_pelvis(lope_locomotion *locomotion, lope_vec3 position, double yaw,
                                       lope_vec3 velocity, bool face_up)
{
    if (check_wish(locomotion, "yaw", yaw, -LARGEST_ANGLE, LARGEST_ANGLE) != LOPE_OK ||
        !lope_check_vector(locomotion->host, "position", position) ||
        !lope_check_vector(locomotion->host, "velocity", velocity)) {
        return LOPE_ERROR_ARGUMENT;
    }
    if (!locomotion->shared->def.follows_pelvis) {
        return REFUSE(locomotion->host, LOPE_ERROR_STATE, "a pelvis needs follows_pelvis in the definition");
    }
    locomotion->pelvis = position;
    locomotion->wishes.has_pelvis = true;
    locomotion->wishes.is_face_up = face_up;
    locomotion->wishes.pelvis_yaw = wrapped_angle(yaw);
    locomotion->wishes.pelvis_velocity = velocity;
    return LOPE_OK;
}
