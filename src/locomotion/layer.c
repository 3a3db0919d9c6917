/* Attaching the layer to a character, and taking it off. */
#include "locomotion/steering.h"

lope_result lope_locomotion_create(lope_character *character, const lope_locomotion_def *def,
                                   lope_locomotion **locomotion)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    const lope_world *world = lope_character_world(character);
    const lope_host *host = lope_world_host(world);
    if (!locomotion) {
        return REFUSE_NULL(host, "locomotion");
    }
    lope_locomotion_def ours;
    lope_result result = lope_locomotion_def_read(host, lope_world_space(world), def, &ours);
    if (result != LOPE_OK) {
        return result;
    }
    lope_locomotion *layer = lope_host_allocate(host, 1, sizeof *layer);
    shared_definition *shared = layer ? lope_locomotion_def_share(character, &ours) : NULL;
    if (!shared) {
        lope_host_release(host, layer);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    layer->character = character;
    layer->host = host;
    layer->centimetre = units_per_centimetre(lope_world_space(world));
    layer->shared = shared;
    layer->wishes.gait = LOPE_GAIT_RUNNING;
    layer->wishes.enables_transition = true;

    lope_extension_def hooks;
    lope_steering_describe(layer, &hooks);
    result = lope_character_add_extension(character, &hooks);
    if (result != LOPE_OK) {
        lope_locomotion_release(layer);
        return result;
    }
    lope_steering_start(layer);
    lope_outputs_start(layer);
    *locomotion = layer;
    return LOPE_OK;
}

void lope_locomotion_release(void *layer)
{
    const lope_locomotion *self = layer;
    lope_locomotion_def_release(self->host, self->shared);
    lope_host_release(self->host, layer);
}

void lope_locomotion_destroy(lope_locomotion *locomotion)
{
    if (locomotion) {
        (void)lope_character_remove_extension(locomotion->character, LOPE_LOCOMOTION_EXTENSION);
    }
}

bool lope_locomotion_body(const lope_character *character, uint64_t body, uint64_t tick,
                          lope_body_state *state)
{
    const double rotation_tolerance = 1e-3;
    const lope_collision *collision = collision_around(character);
    *state = (lope_body_state){.pose.rotation = NO_ROTATION};
    if (body == 0 || !collision->body) {
        return true;
    }
    return collision->body(collision->user, tick, body, state) &&
           is_within(state->pose.position, LOPE_MAX_COORDINATE) &&
           is_within(state->velocity, LOPE_MAX_COORDINATE) &&
           fabs(quat_dot(state->pose.rotation, state->pose.rotation) - 1) <= rotation_tolerance;
}
