#include "combinations/medley.h"

#define HOOKS 3

static const lope_box still_parts[STILL_PARTS] = {
    {{-700, -700, -100}, {700, 700, 0}}, {{-800, -700, 0}, {-700, 700, 900}},
    {{700, -700, 0}, {800, 700, 900}},   {{-700, -800, 0}, {700, -700, 900}},
    {{-700, 700, 0}, {700, 800, 900}},   {{-700, -700, 900}, {700, 700, 1000}},
    {{400, -700, 0}, {700, 700, 110}},   {{-700, 400, 0}, {400, 700, 30}},
    {{-700, -700, 130}, {-450, 0, 160}}};

static bool has(const medley *m, feature wanted)
{
    return (m->features >> wanted & 1) != 0;
}

static void hasten_and_blink(void *user, const lope_step *step)
{
    (void)user;
    step->pace->max_walk_speed *= 1.25;
    step->state[0] = (uint8_t)(step->state[0] + 1 + step->has_jumped + (step->landing_speed > 300));
    if (step->state[0] == 200) {
        lope_character_teleport(step->character, xyz(0, 0, 400));
    } else if (step->state[0] == 100) {
        lope_character_set_mode(step->character, LOPE_MODE_CUSTOM, HOOKS);
    }
}

static double skate(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user, (void)iteration;
    if (step->state[0] > 130 || step->state[0] < 100) {
        lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0);
        return seconds;
    }
    lope_character_accelerate(step->character, step->command->move, 500, 1, 100, seconds);
    lope_character_move(step->character, times(lope_character_velocity(step->character), seconds),
                        LOPE_MOVE_STEP, NULL);
    return 0;
}

static void add_player(medley *m, uint32_t index)
{
    stage.def.max_events = has(m, FEATURE_FULL_EVENTS) ? 2 : 16;
    stage.settings.turn_view_with_base = index % 2;
    stage.settings.shoves = has(m, FEATURE_SHOVING) && index < 2;
    stage.settings.bears_others = !has(m, FEATURE_SHOVING) || index % 2;
    lope_character *player = m->players[index] = spawn_other(xyz(-300 + 120.0 * index, 0, 60));
    if (has(m, FEATURE_HOOKS)) {
        const lope_extension_def def = {sizeof def,      .id = HOOKS,
                                        .state_size = 1, .before = index % 2 ? hasten_and_blink : NULL,
                                        .move = skate,   .after = index % 2 ? NULL : hasten_and_blink};
        assert_ok(lope_character_add_extension(player, &def));
    }
    if (has(m, FEATURE_STEERING)) {
        assert_ok(lope_steering_create(player, NULL, &m->steerings[index]));
    }
    if (has(m, FEATURE_TRAVERSAL)) {
        const lope_ladder ladders[] = {{{400, 0, 0}, 110, 0, 0}, {{0, 0, 25}, 300, 90, 1}};
        lope_traversal_def def;
        assert_ok(lope_traversal_def_init(&def, sizeof def, &stage.space));
        def.hangs = def.wall_runs = def.wall_slides = def.vaults = def.swings = true;
        def.hang_low = def.hang_depth = 60;
        def.ladders = ladders;
        def.ladder_count = COUNT_OF(ladders);
        assert_ok(lope_traversal_create(player, &def, &m->moves[index]));
    }
    if (has(m, FEATURE_LOCOMOTION) && index > 0) {
        assert_ok(lope_locomotion_create(player, NULL, &m->layers[index]));
    }
}

medley start_medley(uint32_t number)
{
    medley m = {.number = number};
    uint64_t seed = number;
    for (int i = 0; i < 8; i++) {
        m.features |= 1U << (int)random_between(&seed, 0, FEATURE_COUNT);
    }
    stage_reset();
    m.features |= has(&m, FEATURE_SHOVING) ? 1U << FEATURE_BLOCKING : 0;
    if (has(&m, FEATURE_BLOCKING)) {
        let_characters_collide();
    }
    for (uint32_t i = 0; i < STILL_PARTS; i++) {
        add_box(still_parts[i].min, still_parts[i].max);
    }
    add_water(xyz(0, -700, 0), xyz(400, -400, 300));
    if (has(&m, FEATURE_BASES)) {
        add_mover(1, xyz(-350, -200, 0), xyz(350, 200, 25));
        add_mover(2, xyz(250, -3, 30), xyz(600, 3, 90));
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        add_player(&m, i);
    }
    return m;
}

static void move_bodies(uint64_t tick)
{
    const double t = (double)tick;
    const lope_pose deck = {{100 * lope_sine(2 * t), 0, 60 - 60 * lope_cosine(3 * t)}, turn_about(UP, t)};
    const lope_pose blade = {NOTHING, turn_about(UP, -7 * t)};
    assert_ok(lope_scene_move_body(stage.scene, 1, tick, stage.tick_seconds, &deck));
    assert_ok(lope_scene_move_body(stage.scene, 2, tick, stage.tick_seconds, &blade));
}

static bool happens(const medley *m, feature wanted, uint64_t *seed, double chance)
{
    return random_between(seed, 0, 1) < chance && has(m, wanted);
}

static void steer_player(const medley *m, uint32_t index, uint64_t *seed)
{
    lope_pawn *pawn = lope_character_pawn(m->players[index]);
    if (random_between(seed, 0, 1) < 0.08) {
        assert_ok(lope_pawn_hold_input(pawn, random_vector(seed, -1, 1)));
        assert_ok(lope_pawn_set_jump(pawn, random_between(seed, 0, 1) < 0.4));
        assert_ok(lope_pawn_set_crouch(pawn, random_between(seed, 0, 1) < 0.2));
        assert_ok(lope_pawn_turn_view(pawn, random_between(seed, -90, 90), 0));
    }
    if (happens(m, FEATURE_ROOT_MOTION, seed, 0.03)) {
        assert_ok(lope_pawn_add_animation_motion(pawn, random_vector(seed, -9, 9), 3));
    }
    if (happens(m, FEATURE_STEERING, seed, 0.02)) {
        const lope_vec3 path[] = {xyz(random_between(seed, -300, 300), 0, 0), xyz(0, 100, 0)};
        assert_ok(lope_steering_follow(m->steerings[index], path, 2, has(m, FEATURE_BASES) ? index % 2 : 0));
    }
    if (happens(m, FEATURE_TRAVERSAL, seed, 0.1)) {
        const double roll = random_between(seed, 0, 1);
        lope_traversal *moves = m->moves[index];
        assert_ok(roll < 0.1
                      ? lope_traversal_grapple(moves, xyz(0, 0, 500), has(m, FEATURE_BASES) ? index % 2 : 0)
                  : roll < 0.3 ? lope_traversal_let_go(moves)
                  : roll < 0.4 ? lope_traversal_reel(moves, 2 * roll)
                               : lope_traversal_vault(moves));
    }
    lope_locomotion *layer = m->layers[index];
    if (layer && happens(m, FEATURE_LOCOMOTION, seed, 0.05)) {
        assert_ok(
            lope_locomotion_request(layer, (lope_request)random_between(seed, 0, LOPE_REQUEST_GET_UP + 0.9)));
        assert_ok(lope_locomotion_set_gait(layer, (lope_gait)random_between(seed, 0, 2.9)));
        assert_ok(lope_locomotion_set_rotation_mode(layer, (lope_rotation_mode)random_between(seed, 0, 2.9)));
    }
}

static void change_player(const medley *m, lope_character *player, uint64_t *seed)
{
    static const lope_mode modes[] = {LOPE_MODE_WALKING,  LOPE_MODE_FALLING, LOPE_MODE_FLYING,
                                      LOPE_MODE_FLOATING, LOPE_MODE_NONE,    LOPE_MODE_WALKING};
    if (happens(m, FEATURE_MODES, seed, 0.03)) {
        assert_ok(lope_character_set_mode(player, modes[(int)random_between(seed, 0, 5.9)], 0));
    }
    if (happens(m, FEATURE_TELEPORTS, seed, 0.02)) {
        lope_vec3 place = random_vector(seed, -300, 300);
        place.z = random_between(seed, 2, 200);
        assert_ok(lope_character_teleport(player, place));
    }
    if (happens(m, FEATURE_FORCES, seed, 0.02)) {
        assert_ok(lope_character_launch(player, random_vector(seed, -900, 900),
                                        (uint32_t)random_between(seed, 0, 3.9)));
        assert_ok(lope_character_add_impulse(player, random_vector(seed, -500, 500), true));
    }
    if (happens(m, FEATURE_ROOT_MOTION, seed, 0.02)) {
        lope_source_def dash = {sizeof dash, .flags = (uint32_t)random_between(seed, 0, 3.9),
                                .duration = 0.2};
        dash.vector = times(random_direction(seed), 800);
        dash.type = random_between(seed, 0, 1) < 0.3 ? LOPE_SOURCE_WARP : dash.type;
        (void)lope_character_add_source(player, &dash, NULL);
    }
    if (happens(m, FEATURE_PAUSES, seed, 0.03)) {
        lope_settings settings = *lope_character_settings(player);
        settings.time_scale = floor(random_between(seed, 0, 3.9)) / 2;
        assert_ok(lope_character_set_settings(player, &settings));
    }
}

double direct_medley(const medley *m)
{
    const uint64_t tick = lope_world_tick_number(stage.world) + 1;
    uint64_t seed = m->number * UINT64_C(1000003) + tick * UINT64_C(0x51ED27);
    if (has(m, FEATURE_BASES)) {
        move_bodies(tick);
    }
    for (uint32_t i = 0; i < PLAYERS; i++) {
        steer_player(m, i, &seed);
        change_player(m, m->players[i], &seed);
    }
    if (happens(m, FEATURE_PAUSES, &seed, 0.05)) {
        assert_ok(lope_world_set_time_dilation(stage.world, floor(random_between(&seed, 0, 4.9)) / 2));
    }
    return happens(m, FEATURE_PAUSES, &seed, 0.1) ? 0 : stage.tick_seconds;
}

void check_medley_is_clear(const medley *m)
{
    for (uint32_t i = 0; i < PLAYERS * STILL_PARTS; i++) {
        const lope_box *box = &still_parts[i % STILL_PARTS];
        const test_shape part = box_shape(times(plus(box->min, box->max), 0.5), NO_ROTATION,
                                          times(minus(box->max, box->min), 0.5));
        const lope_capsule capsule = lope_character_capsule(m->players[i / STILL_PARTS]);
        const double gap = shape_gap(&part, &capsule);
        if (gap < -0.05 || fabs(capsule.a.x) > 700 || fabs(capsule.a.y) > 700 ||
            fabs(capsule.a.z - 450) > 450) {
            fail_msg("medley %u, tick %u: player %u is %g deep in part %u, or outside", m->number,
                     (unsigned)lope_world_tick_number(stage.world), i / STILL_PARTS, -gap, i % STILL_PARTS);
        }
    }
}
