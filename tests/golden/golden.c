/* Plays the scenario with each instruction set, and compares its hashes with those in hashes.h. Plain C, so
 * that it runs on every target. `golden --write FILE` writes a new hashes.h instead. */
#include "hashes.h"
#include "scenario.h"

#include <stdio.h>
#include <string.h>

#define CHECKPOINTS 6
#define TICKS_PER_CHECKPOINT (SCENARIO_TICKS / CHECKPOINTS)

/* Hashes that agree prove little about a feature that the crowd happened to miss. */
static bool has_used_everything(const scenario *s)
{
    const lope_event_type wanted[] = {LOPE_EVENT_JUMPED,     LOPE_EVENT_LANDED, LOPE_EVENT_WALKED_OFF_LEDGE,
                                      LOPE_EVENT_CROUCHED,   LOPE_EVENT_PUSHED, LOPE_EVENT_SOURCE_FINISHED,
                                      LOPE_EVENT_TELEPORTED, LOPE_EVENT_CUSTOM};
    const char *missed = !s->has_ridden     ? "riding"
                         : !s->has_collided ? "blocking"
                         : !s->has_mantled  ? "mantling"
                                            : NULL;
    for (int mode = LOPE_MODE_NONE; mode <= LOPE_MODE_CUSTOM; mode++) {
        missed = s->modes >> mode & 1 ? missed : lope_mode_name((lope_mode)mode);
    }
    for (size_t i = 0; i < sizeof wanted / sizeof wanted[0]; i++) {
        missed = s->events >> wanted[i] & 1 ? missed : lope_event_name(wanted[i]);
    }
    for (int move = LOPE_TRAVERSAL_HANG; move <= LOPE_TRAVERSAL_LADDER; move++) {
        missed = s->moves >> move & 1 ? missed : lope_traversal_move_name((lope_traversal_move)move);
    }
    if (missed) {
        printf("the scenario no longer has \"%s\"\n", missed);
    }
    return !missed;
}

static bool play(lope_simd simd, unsigned long long *hashes)
{
    scenario s;
    scenario_start(&s, simd);
    for (int tick = 0; tick < SCENARIO_TICKS; tick++) {
        scenario_prepare_tick(&s);
        must(lope_world_tick(s.world, SCENARIO_TICK));
        scenario_record_tick(&s);
        hashes[tick / TICKS_PER_CHECKPOINT] = s.hash;
    }
    scenario_end(&s);
    return has_used_everything(&s);
}

static bool matches(lope_simd simd)
{
    unsigned long long hashes[CHECKPOINTS];
    if (!play(simd, hashes)) {
        return false;
    }
    for (int i = 0; i < CHECKPOINTS; i++) {
        if (hashes[i] != golden_hashes[i]) {
            printf("%s: by tick %d the hash is %016llx, not %016llx\n", lope_simd_name(simd),
                   (i + 1) * TICKS_PER_CHECKPOINT, hashes[i], golden_hashes[i]);
            return false;
        }
    }
    printf("%s: %016llx, as it should be\n", lope_simd_name(simd), hashes[CHECKPOINTS - 1]);
    return true;
}

static bool write_hashes(const char *path)
{
    unsigned long long hashes[CHECKPOINTS];
    if (!play(LOPE_SIMD_NONE, hashes)) {
        return false;
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return false;
    }
    (void)fprintf(file, "/* Written by `ninja -C build rewrite-golden`, for simulation version %u. */\n",
                  (unsigned)lope_simulation_version());
    (void)fprintf(file, "static const unsigned long long golden_hashes[] = {\n");
    for (int i = 0; i < CHECKPOINTS; i++) {
        (void)fprintf(file, "    0x%016llx, /* Tick %d. */\n", hashes[i], (i + 1) * TICKS_PER_CHECKPOINT);
    }
    (void)fprintf(file, "};\n");
    return fclose(file) == 0;
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "--write") == 0) {
        return write_hashes(argv[2]) ? 0 : 1;
    }
    if (argc != 1) {
        (void)fprintf(stderr, "usage: %s [--write hashes.h]\n", argv[0]);
        return 2;
    }
    int failures = 0;
    for (int simd = LOPE_SIMD_BEST; simd <= LOPE_SIMD_NONE; simd++) {
        failures += !matches((lope_simd)simd);
    }
    if (failures > 0) {
        printf("If trajectories were meant to change, raise the simulation version and run "
               "`ninja -C build rewrite-golden`.\n");
    }
    return failures > 0;
}
