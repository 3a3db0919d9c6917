/* Keeping a camera behind the view, and out of walls. */
#include "movement/state/character.h"

lope_result lope_spring_arm_init(lope_spring_arm *arm, size_t size, const lope_space *space)
{
    if (!space) {
        return REFUSE_NULL(NULL, "space");
    }
    if (!lope_check_space(NULL, space)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const double metre = space->units_per_metre;
    const lope_spring_arm defaults = {
        .max_length = 4 * metre, .probe_radius = 0.12 * metre, .return_half_life = 0.1, .length = 4 * metre};
    return lope_sized_write(arm, size, &defaults, sizeof defaults);
}

static double free_share(const lope_character *character, const lope_spring_arm *arm, lope_vec3 from,
                         lope_vec3 move)
{
    const lope_query query = lope_character_query(character);
    const lope_capsule probe = {from, from, arm->probe_radius};
    lope_hit hit;
    return lope_collision_sweep(&character->world->collision, &query, &probe, move, &hit) ? hit.fraction : 1;
}

lope_result lope_spring_arm_update(lope_spring_arm *arm, const lope_character *character, lope_vec3 eye,
                                   double seconds, lope_vec3 *camera)
{
    const lope_host *host = host_of(character);
    if (!arm || !character || !camera) {
        return REFUSE_NULL(host, !arm ? "arm" : !character ? "character" : "camera");
    }
    const double most = LOPE_MAX_COORDINATE;
    if (!lope_check_range(host, "arm.max_length", arm->max_length, 0, most) ||
        !lope_check_range(host, "arm.probe_radius", arm->probe_radius, DBL_MIN, most) ||
        !lope_check_range(host, "arm.return_half_life", arm->return_half_life, 0, most) ||
        !lope_check_range(host, "arm.length", arm->length, 0, most) ||
        !lope_check_vector(host, "arm.offset", arm->offset) || !lope_check_vector(host, "eye", eye) ||
        !lope_check_range(host, "seconds", seconds, 0, most)) {
        return LOPE_ERROR_ARGUMENT;
    }
    const lope_space *axes = &character->tuning->axes;
    const lope_pawn *pawn = &character->pawn;
    const lope_vec3 offset = out_of_space(axes, yawed(arm->offset, pawn->view_yaw));
    const lope_vec3 root =
        is_zero(offset) ? eye : advanced(eye, offset, free_share(character, arm, eye, offset));
    const lope_vec3 ahead = lope_space_direction(axes, pawn->view_yaw, pawn->view_pitch);
    const double room = arm->max_length * free_share(character, arm, root, scaled(ahead, -arm->max_length));

    const double lag = arm->return_half_life > 0 ? lope_power(0.5, seconds / arm->return_half_life) : 0;
    arm->length = lesser(room, mixed(room, arm->length, lag));
    *camera = advanced(root, ahead, -arm->length);
    return LOPE_OK;
}
