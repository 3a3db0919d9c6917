/* The layer's life. */
#include "core/check.h"
#include "movement/world/extensions.h"
#include "traversal/definition.h"
#include "traversal/hooks.h"
#include "traversal/requests.h"

#include <string.h>

/* A move may end and another start, on a request and again by input, and two requests may be denied. */
#define MAX_TRAVERSAL_EVENTS 8

_Static_assert(sizeof(shown_move) == 32 && sizeof(traversal_state) == 88 + sizeof(hold_numbers),
               "the saved state must have no padding");

static bool is_traversal_idle(void *user, const uint8_t *bytes)
{
    const traversal_state *state = (const traversal_state *)bytes;
    return state->shown.move == LOPE_TRAVERSAL_NONE && state->now.wait_seconds == 0 &&
           is_zero(state->now.spent_normal) && state->orders.flags == 0 &&
           ((const lope_traversal *)user)->wishes.flags == 0;
}

static bool accepts_traversal(void *user, const uint8_t *bytes)
{
    const traversal_state *state = (const traversal_state *)bytes;
    const shown_move *shown = &state->shown;
    const double most = 4 * LOPE_MAX_COORDINATE;
    double numbers[sizeof state->now / sizeof(double)];
    memcpy(numbers, &state->now, sizeof numbers);
    bool is_sound = shown->move <= LOPE_TRAVERSAL_LADDER &&
                    is_within(vec3(shown->normal[0], shown->normal[1], shown->normal[2]), 2) &&
                    is_within(vec3(shown->point[0], shown->point[1], shown->point[2]), most) &&
                    fabsf(shown->rung_height) <= most &&
                    (shown->move != LOPE_TRAVERSAL_LADDER ||
                     state->ladder < ((const lope_traversal *)user)->shared->def.ladder_count) &&
                    is_within(state->orders.point, most) && fabs((double)state->orders.reel) <= REEL_STEPS &&
                    state->now.length >= 0 && state->now.speed >= 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        is_sound = is_sound && fabs(numbers[i]) <= most;
    }
    return is_sound;
}

static void release_traversal(void *user)
{
    lope_traversal *traversal = user;
    lope_world *world = lope_character_world(traversal->character);
    lope_world_unshare(world, &traversal->shared->block);
    lope_host_release(lope_world_host(world), traversal);
}

static lope_result attach_traversal(lope_traversal *traversal)
{
    const lope_extension_def def = {.size = sizeof def,
                                    .id = LOPE_TRAVERSAL_EXTENSION,
                                    .state_size = sizeof(traversal_state),
                                    .observed_size = sizeof(shown_move),
                                    .input_size = TRAVERSAL_WISH_BYTES,
                                    .request_size = TRAVERSAL_WISH_BYTES,
                                    .max_events = MAX_TRAVERSAL_EVENTS,
                                    .definition_hash = traversal->shared->block.hash,
                                    .user = traversal,
                                    .write_input = lope_traversal_write_wishes,
                                    .rests = is_traversal_idle,
                                    .before = lope_traversal_before,
                                    .move = lope_traversal_run,
                                    .after = lope_traversal_after,
                                    .obey = lope_traversal_obey,
                                    .accepts = accepts_traversal,
                                    .save_requests = lope_traversal_save_wishes,
                                    .restore_requests = lope_traversal_restore_wishes,
                                    .release = release_traversal};
    return lope_character_attach_layer(traversal->character, &def);
}

lope_result lope_traversal_create(lope_character *character, const lope_traversal_def *def,
                                  lope_traversal **traversal)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    lope_world *world = lope_character_world(character);
    const lope_host *host = lope_world_host(world);
    shared_moves *shared = NULL;
    if (!traversal) {
        return REFUSE_NULL(host, "traversal");
    }
    lope_result result = lope_traversal_def_share(world, def, &shared);
    if (result != LOPE_OK) {
        return result;
    }
    lope_traversal *made = lope_host_allocate(host, 1, sizeof *made);
    if (!made) {
        lope_world_unshare(world, &shared->block);
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    *made = (lope_traversal){.character = character, .shared = shared};
    result = attach_traversal(made);
    if (result != LOPE_OK) {
        release_traversal(made);
        return result;
    }
    *traversal = made;
    return LOPE_OK;
}

void lope_traversal_destroy(lope_traversal *traversal)
{
    if (traversal) {
        lope_character_remove_extension(traversal->character, LOPE_TRAVERSAL_EXTENSION);
    }
}
