/* Input assets from any text. A refusal comes with a message, and leaves the old assets. */
#include "fuzz.h"
#include "json_play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_host watcher = {0};
    lope_player *player = make_default_player(&watcher);
    lope_assets *assets = lope_input_assets(lope_player_input(player));
    const lope_action_def *before = lope_assets_content(assets).actions;
    if (lope_json_parse_assets(assets, (const char *)data, size, "fuzz") == LOPE_OK) {
        play_every_key(lope_player_input(player));
    } else {
        insist(watcher.messages == 1 && lope_assets_content(assets).actions == before);
    }
    lope_player_destroy(player);
    insist(watcher.live_blocks == 0);
    return 0;
}
