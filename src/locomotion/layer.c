/* Attaching the layer to a character, and taking it off. */
#include "locomotion/tick/steering.h"
#include "movement/world/extensions.h"

/* NULL if memory runs out. */
static shared_definition *share_layer_definition(lope_world *world, lope_locomotion_def *def)
{
    const uint64_t hash = lope_locomotion_def_hash(def, lope_world_space(world));
    const size_t size =
        sizeof(shared_definition) + lope_locomotion_def_key_count(def) * sizeof(lope_curve_key);
    shared_definition *shared =
        (shared_definition *)lope_world_share(world, LOPE_LOCOMOTION_EXTENSION, hash, size);
    if (shared && shared->block.users == 1) {
        shared->sprint_cosine = lope_cosine(def->sprint_angle);
        shared->def = *def;
        lope_locomotion_def_keep_keys(&shared->def, shared->keys);
    }
    return shared;
}

static void release_layer(void *layer)
{
    const lope_locomotion *self = layer;
    lope_world_unshare(lope_character_world(self->character), &self->shared->block);
    lope_host_release(self->host, layer);
}

lope_result lope_locomotion_create(lope_character *character, const lope_locomotion_def *def,
                                   lope_locomotion **locomotion)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    lope_world *world = lope_character_world(character);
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
    shared_definition *shared = layer ? share_layer_definition(world, &ours) : NULL;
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
    hooks.release = release_layer;
    result = lope_character_attach_layer(character, &hooks);
    if (result != LOPE_OK) {
        release_layer(layer);
        return result;
    }
    lope_steering_start(layer);
    lope_outputs_start(layer);
    *locomotion = layer;
    return LOPE_OK;
}

void lope_locomotion_destroy(lope_locomotion *locomotion)
{
    if (locomotion) {
        (void)lope_character_remove_extension(locomotion->character, LOPE_LOCOMOTION_EXTENSION);
    }
}
