/* What an animation is told, all from the bytes that observers get too. */
#include "core/compiler.h"
#include "traversal/layer.h"

/* Shares of the capsule: half the way between the hands by its radius, and their height by its own. */
#define HAND_SPREAD 0.6
#define HAND_HEIGHT 0.8
/* Centimetres between two rungs. */
#define RUNG_PITCH 30.0

static void place_hands(const lope_character *character, const shown_move *shown,
                        lope_traversal_status *status)
{
    const lope_space *axes = lope_character_space(character);
    const lope_settings *settings = lope_character_settings(character);
    const lope_vec3 feet = lope_character_position(character);
    const double reach = 2 * HAND_HEIGHT * settings->half_height;
    const lope_vec3 spread = scaled(along_wall(axes, status->normal), HAND_SPREAD * settings->radius);
    if (status->move == LOPE_TRAVERSAL_ROPE) {
        const lope_vec3 centre = advanced(feet, axes->up, settings->half_height);
        status->normal = normalized(minus(status->point, centre));
        status->hands[0] = advanced(centre, status->normal, HAND_HEIGHT * settings->half_height);
        status->hands[1] = advanced(status->hands[0], status->normal, HAND_SPREAD * settings->radius);
        return;
    }
    const lope_vec3 foot = status->point;
    if (status->move != LOPE_TRAVERSAL_HANG && status->move != LOPE_TRAVERSAL_VAULT) {
        status->point = advanced(foot, axes->up, dot(minus(feet, foot), axes->up) + reach);
    }
    for (int hand = 0; hand < 2; hand++) {
        /* Each hand has every other rung. */
        const double pitch = RUNG_PITCH * axes->units_per_metre / 100;
        const double rung = 2 * rounded(((shown->rung_height + reach) / pitch - hand) / 2) + hand;
        const lope_vec3 middle =
            status->move == LOPE_TRAVERSAL_LADDER ? advanced(foot, axes->up, rung * pitch) : status->point;
        status->hands[hand] = advanced(middle, spread, 2 * hand - 1);
    }
}

lope_traversal_status lope_traversal_get_status(const lope_traversal *traversal)
{
    lope_traversal_status status = {.move = LOPE_TRAVERSAL_NONE};
    const shown_move *shown = traversal ? &state_of_traversal(traversal)->shown : NULL;
    if (shown && shown->move != LOPE_TRAVERSAL_NONE) {
        status.move = (lope_traversal_move)shown->move;
        status.progress = shown->progress / (double)UINT8_MAX;
        status.normal = vec3(shown->normal[0], shown->normal[1], shown->normal[2]);
        status.point = plus(lope_character_position(traversal->character),
                            vec3(shown->point[0], shown->point[1], shown->point[2]));
        place_hands(traversal->character, shown, &status);
        const traversal_state *state = state_of_traversal(traversal);
        lope_body_state body;
        lope_world_body(lope_character_world(traversal->character),
                        lope_character_query(traversal->character).tick, state->body, &body);
        status.goal = out_of_pose(&body.pose, state->now.goal);
    }
    return status;
}

const char *lope_traversal_move_name(lope_traversal_move move)
{
    static const char *const names[] = {"none", "hang", "wall_run", "wall_slide", "vault", "rope", "ladder"};
    return (size_t)move < COUNT_OF(names) ? names[move] : NULL;
}

const char *lope_traversal_event_name(lope_traversal_event event)
{
    static const char *const names[] = {"traversal_started", "traversal_climbing", "traversal_ended",
                                        "traversal_denied"};
    return (size_t)event < COUNT_OF(names) ? names[event] : NULL;
}
