#include "movement/state/tuning.h"

#include "movement/state/character.h"

/* Two ups whose cosine is this near -1 have no shortest way between them. */
#define OPPOSITE_UPS 1e-9
/* A floor at exactly the walkable angle is walkable, however its normal was rounded. */
#define ANGLE_SLACK 1e-6

double lope_walkable_normal_z(double degrees)
{
    return greater(lope_cosine(degrees) - ANGLE_SLACK, LEAST_FLOOR_NORMAL_Z);
}

lope_space lope_axes_tilted(const lope_space *axes, lope_vec3 gravity_direction)
{
    const lope_vec3 up = normalized(minus(ZERO_VECTOR, gravity_direction));
    if (is_same_vector(up, axes->up)) {
        return *axes;
    }
    lope_vec3 forward = axes->forward;
    const double agreement = 1 + dot(up, axes->up);
    if (agreement > OPPOSITE_UPS) {
        forward = advanced(forward, plus(up, axes->up), -dot(forward, up) / agreement);
    }
    forward = normalized(in_plane(forward, up));
    const double handedness = dot(cross(axes->up, axes->forward), axes->right) < 0 ? -1 : 1;
    return (lope_space){axes->units_per_metre, forward, scaled(cross(up, forward), handedness), up};
}

tuning lope_tuning_of(const lope_settings *settings, const lope_space *axes)
{
    const lope_settings *s = settings;
    const lope_pace pace = {s->max_walk_speed,
                            s->max_crouch_speed,
                            s->max_acceleration,
                            s->ground_friction,
                            s->braking_friction_factor,
                            s->braking_deceleration_walking,
                            s->crouched_half_height,
                            s->can_walk_off_ledges_crouched,
                            true};
    tuning tuned = {*axes, STANDARD_GRAVITY * axes->units_per_metre / 100 * s->gravity_scale,
                    lope_walkable_normal_z(s->walkable_floor_angle), pace, *s};
    tuned.settings.size = sizeof *s;
    return tuned;
}

lope_result lope_tuning_read(const lope_world *world, const lope_settings *settings, tuning *result)
{
    lope_settings whole;
    lope_settings_init(&whole, sizeof whole, &world->space, LOPE_PRESET_DEFAULT);
    if (settings && lope_settings_read(&world->host, &world->space, settings, &whole) != LOPE_OK) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_space axes = lope_axes_tilted(&world->space, whole.gravity_direction);
    *result = lope_tuning_of(&whole, &axes);
    return LOPE_OK;
}

definition *lope_definition_share(lope_world *world, const tuning *wanted)
{
    const uint64_t hash = lope_settings_hash(&wanted->settings, &world->space);
    definition *shared = (definition *)lope_world_share(world, 0, hash, sizeof *shared);
    if (shared && shared->block.users == 1) {
        shared->tuning = *wanted;
    }
    return shared;
}

bool lope_axes_are_equal(const lope_space *a, const lope_space *b)
{
    return is_same_vector(a->forward, b->forward) && is_same_vector(a->right, b->right) &&
           is_same_vector(a->up, b->up);
}

void lope_character_adopt_tuning(lope_character *character, const lope_settings *settings,
                                 const lope_space *axes)
{
    const tuning *shared = &character->definition->tuning;
    if (!lope_axes_are_equal(axes, &character->tuning->axes) ||
        settings->collision_mask != character->tuning->settings.collision_mask) {
        forget_surroundings(character);
    }
    if (lope_axes_are_equal(axes, &shared->axes) &&
        (settings == &shared->settings || lope_settings_are_equal(settings, &shared->settings))) {
        character->tuning = shared;
    } else {
        character->own_tuning = lope_tuning_of(settings, axes);
        character->tuning = &character->own_tuning;
    }
    character->pawn.space = &character->tuning->axes;
}
