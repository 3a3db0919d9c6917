/* A key profile from any text. A refusal comes with a message, after any for bad entries, and leaves the
 * active profile. */
#include "fuzz.h"
#include "json_play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_host watcher = {0};
    lope_player *player = make_default_player(&watcher);
    lope_input *input = lope_player_input(player);
    const lope_profile *before = lope_input_profile(input, 0);
    if (lope_json_parse_profile(input, (const char *)data, size, "fuzz") == LOPE_OK) {
        play_every_key(input);
        insist(lope_input_remap(input, (lope_remap){"jump", 0, LOPE_DEVICE_ANY, LOPE_KEY_SPACE}, false) ==
               LOPE_OK);
    } else {
        insist(watcher.messages > 0 && lope_input_profile(input, 0) == before);
    }
    lope_player_destroy(player);
    insist(watcher.live_blocks == 0);
    return 0;
}
