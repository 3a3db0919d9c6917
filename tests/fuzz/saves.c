/* Fuzzes lope_world_restore and lope_scene_restore. The input is a save, whose checksum is put right first.
 */
#include "fuzz.h"
#include "movement/laden.h"
#include "support/seal.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t forged[16384];
    if (size > sizeof forged) {
        return 0;
    }
    stage_reset();
    set_laden_stage();
    memcpy(forged, data, size);
    seal(forged, size, SNAPSHOT_CHECKSUM_BYTES);
    const uint64_t before = lope_world_hash(stage.world);
    (void)lope_scene_restore(stage.scene, forged, size);
    if (lope_world_restore(stage.world, forged, size, NULL) != LOPE_OK &&
        lope_world_hash(stage.world) != before) {
        abort();
    }
    for (int tick = 0; tick < 4; tick++) {
        if (lope_world_tick(stage.world, stage.tick_seconds) != LOPE_OK ||
            !isfinite(size_of(feet()) + speed() + yaw())) {
            abort();
        }
    }
    return stage_tear_down(NULL);
}
