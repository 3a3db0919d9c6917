#include "movement/laden.h"

#include "support/seal.h"

#define TRIGGER_LAYER (UINT32_C(1) << 31)

static void count_ticks(void *user, const lope_step *step)
{
    (void)user;
    step->state[0]++;
}

static bool accepts_count(void *user, const uint8_t *state)
{
    (void)user;
    return state[1] == 0;
}

void set_laden_stage(void)
{
    add_box(xyz(-9000, -9000, -200), xyz(9000, 9000, -60));
    for (int step = 0; step < 6; step++) {
        add_step(700 + 40 * step, -40 + 20 * step);
    }
    stage_mover *deck = add_mover(1, xyz(-400, -400, -20), xyz(400, 400, 0));
    deck->velocity = xyz(30, 0, 0);
    deck->spin = 20;
    lope_body_def trigger = body_def(2, 0);
    trigger.layers = TRIGGER_LAYER;
    add_body(&trigger, xyz(-300, -300, 0), xyz(300, 300, 100));
    spawn(xyz(0, 0, HOVER));
    lope_extension_def counter;
    assert_ok(lope_extension_def_init(&counter, sizeof counter));
    counter.id = COUNTER;
    counter.state_size = 2;
    counter.after = count_ticks;
    counter.accepts = accepts_count;
    assert_ok(lope_character_add_extension(stage.hero, &counter));
}

void load_the_hero(void)
{
    lope_settings settings = stage.settings;
    settings.max_walk_speed = 450;
    settings.trigger_mask = TRIGGER_LAYER;
    settings.can_walk_off_ledges_crouched = true;
    assert_ok(lope_character_set_settings(stage.hero, &settings));
    lope_source_def source;
    assert_ok(lope_source_def_init(&source, sizeof source));
    source.flags = LOPE_SOURCE_FLAG_ADDITIVE;
    source.vector = xyz(0, 50, 0);
    source.duration = 2;
    assert_ok(lope_character_add_source(stage.hero, &source, NULL));
    hold(FORWARD);
    run_ticks(10);
    source.type = LOPE_SOURCE_MOVE_TO;
    source.flags = 0;
    source.point = xyz(300, 100, 50);
    source.duration = 0.25;
    assert_ok(lope_character_add_source(stage.hero, &source, NULL));
    assert_ok(lope_character_add_force(stage.hero, xyz(0, 9000, 0)));
    assert_ok(lope_character_launch(stage.hero, xyz(0, 0, 300), LOPE_LAUNCH_ADD_HORIZONTAL));
}

saved save_hero(void)
{
    saved snapshot = {0};
    assert_ok(lope_character_save(stage.hero, snapshot.bytes, sizeof snapshot.bytes, &snapshot.size));
    return snapshot;
}

lope_result restore_hero(const saved *snapshot)
{
    return lope_character_restore(stage.hero, snapshot->bytes, snapshot->size);
}

void bring_up_to_date(saved *snapshot)
{
    snapshot->bytes[SIMULATION_VERSION_AT] = (uint8_t)lope_simulation_version();
    snapshot->bytes[SIMULATION_VERSION_AT + 1] = (uint8_t)(lope_simulation_version() >> 8);
    seal(snapshot->bytes, snapshot->size, SNAPSHOT_CHECKSUM_BYTES);
}
