/* Fuzzes lope_character_restore and lope_snapshot_difference. The input is a snapshot, whose simulation
 * version and checksum are put right first. */
#include "fuzz.h"
#include "movement/laden.h"

#include <stdlib.h>
#include <string.h>

#define TICKS_AFTER 4

static void require(bool promise)
{
    if (!promise) {
        abort();
    }
}

/* Whatever is accepted must run, and must lead to states that are accepted too. */
static void run_restored(void)
{
    hold(xyz(1, 1, 0));
    for (int tick = 0; tick < TICKS_AFTER; tick++) {
        const saved now = save_hero();
        require(restore_hero(&now) == LOPE_OK);
        set_jump(tick == 1);
        set_crouch(tick == 2);
        run_ticks(1);
        require(isfinite(size_of(feet()) + size_of(velocity()) + yaw()));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > LOPE_MAX_SNAPSHOT_BYTES) {
        return 0;
    }
    stage_reset();
    set_laden_stage();
    const saved before = save_hero();
    require(lope_snapshot_difference(data, size, data, size) == NULL);
    require(lope_snapshot_difference(data, size, before.bytes, before.size) ||
            (size == before.size && memcmp(data, before.bytes, size) == 0));

    saved forged = {.size = size};
    memcpy(forged.bytes, data, size);
    bring_up_to_date(&forged);
    const size_t allocations = stage.watcher.allocations;
    if (restore_hero(&forged) == LOPE_OK) {
        run_restored();
    } else {
        const saved after = save_hero();
        require(stage.watcher.messages > 0 && memcmp(after.bytes, before.bytes, sizeof after.bytes) == 0);
    }
    require(stage.watcher.allocations == allocations);
    return stage_tear_down(NULL);
}
