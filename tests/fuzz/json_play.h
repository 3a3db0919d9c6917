/* What the asset and profile fuzzers share: whatever loads must play, and must let go. */
#ifndef LOPE_TESTS_FUZZ_JSON_PLAY_H
#define LOPE_TESTS_FUZZ_JSON_PLAY_H

#include "lope/json.h"
#include "lope/player.h"
#include "support/test.h"

#include <stdlib.h>

static inline void insist(bool promise)
{
    if (!promise) {
        abort();
    }
}

static inline lope_player *make_default_player(test_host *watcher)
{
    const lope_assets_def def = {.size = sizeof def, .host = test_host_callbacks(watcher)};
    lope_assets *assets = NULL;
    lope_player *player = NULL;
    insist(lope_assets_create(&def, &assets) == LOPE_OK && lope_assets_add_defaults(assets) == LOPE_OK &&
           lope_player_create(NULL, assets, &player) == LOPE_OK);
    lope_assets_destroy(assets);
    return player;
}

static inline void play_every_key(lope_input *input)
{
    const lope_content content = lope_assets_content(lope_input_assets(input));
    for (uint32_t i = 0; i < content.context_count; i++) {
        insist(lope_input_add_context(input, content.contexts[i].name, (int32_t)(i % 2)) == LOPE_OK);
    }
    for (uint32_t tick = 0; tick < 8; tick++) {
        for (lope_key key = tick % 2; key < LOPE_KEY_CUSTOM; key += 2) {
            const lope_vec3 value = {tick % 4 < 2 ? 0.8 : 0, tick % 3 * -0.4, 0};
            insist(!lope_assets_key_info(NULL, key) || lope_input_axis(input, key, value) == LOPE_OK);
        }
        insist(lope_input_tick(input, tick % 3 * 0.1) == LOPE_OK);
        for (uint32_t i = 0; i < content.action_count; i++) {
            const lope_vec3 value = lope_input_value(input, content.actions[i].name);
            insist(isfinite(value.x + value.y + value.z));
        }
    }
    char text[64];
    insist(content.action_count == 0 ||
           lope_input_explain(input, content.actions[0].name, text, sizeof text) > 0);
    lope_input_slots(input, LOPE_KEY_ANY, &(lope_key_slot){0}, 1);
}

#endif
