#include "scenario.h"

#include <stdlib.h>

#define DRIFTER 9
#define SWELL 1
/* Each character has the part of its index modulo this. */
#define PARTS 8
#define TICKS_BETWEEN_DECISIONS 30

typedef enum part {
    PART_PLAIN,
    PART_THIRD_PERSON,
    PART_TUNED,
    PART_ROOT_MOTION,
    PART_MODES,
    PART_THROWN,
    PART_LOCOMOTION,
    PART_ANIMATED
} part;

void must(lope_result result)
{
    if (result != LOPE_OK) {
        exit(EXIT_FAILURE);
    }
}

static int roll(scenario *s, int low, int high)
{
    s->random = s->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return low + (int)((s->random >> 33) % (uint64_t)(high - low + 1));
}

static lope_vec3 roll_vector(scenario *s, int reach, int lowest, int highest)
{
    const int x = roll(s, -reach, reach);
    const int y = roll(s, -reach, reach);
    return (lope_vec3){x, y, roll(s, lowest, highest)};
}

static double drift(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)user;
    (void)iteration;
    step->state[0]++;
    must(lope_character_accelerate(step->character, step->command->move, 400, 2, 100, seconds));
    const lope_vec3 velocity = lope_character_velocity(step->character);
    const lope_vec3 move = {velocity.x * seconds, velocity.y * seconds, lope_sine(step->state[0] * 5)};
    must(lope_character_move(step->character, move, LOPE_MOVE_STEP, NULL));
    return 0;
}

static lope_settings settings_for(const scenario *s, part role)
{
    lope_settings settings;
    must(lope_settings_init(&settings, sizeof settings, lope_world_space(s->world),
                            role == PART_THIRD_PERSON ? LOPE_PRESET_THIRD_PERSON : LOPE_PRESET_DEFAULT));
    if (role == PART_TUNED) {
        settings.rate_independent = true;
        settings.use_controller_desired_rotation = true;
        settings.jump_max_count = 2;
        settings.jump_max_hold_time = 0.2;
        settings.perch_radius_threshold = 12;
        settings.shoves = true;
        settings.gravity_direction = (lope_vec3){0.1, 0.05, -1};
    }
    return settings;
}

static void add_traversal(scenario *s, lope_character *character, int index)
{
    const lope_ladder ladders[] = {{{-400, 500, 0}, 110, 180, 0},
                                   {{1100, -500, 0}, 600, 0, 0},
                                   {{0, 0, 40}, 300, 45, 1},
                                   {{0, -1100, 0}, 500, -90, 0}};
    lope_traversal_def def;
    must(lope_traversal_def_init(&def, sizeof def, lope_world_space(s->world)));
    def.hangs = def.wall_runs = def.wall_slides = def.vaults = def.swings = true;
    def.hang_low = def.hang_depth = 60;
    def.vault_thickness = def.vault_high = 150;
    def.ladders = ladders;
    def.ladder_count = 4;
    must(lope_traversal_create(character, &def, &s->traversal[index]));
}

static void add_character(scenario *s, int index)
{
    const part role = (part)(index % PARTS);
    const lope_settings settings = settings_for(s, role);
    const int row = index / 5;
    lope_character_def def;
    must(lope_character_def_init(&def, sizeof def));
    def.position = (lope_vec3){index % 5 * 400 - 800, row * 400 - 800, 300};
    def.settings = &settings;
    def.max_events = 16;
    lope_character *character;
    must(lope_character_create(s->world, &def, &character));
    if (role == PART_MODES) {
        lope_extension_def drifter;
        must(lope_extension_def_init(&drifter, sizeof drifter));
        drifter.id = DRIFTER;
        drifter.state_size = 1;
        drifter.move = drift;
        must(lope_character_add_extension(character, &drifter));
    } else if (role == PART_LOCOMOTION) {
        must(lope_locomotion_create(character, NULL, &s->locomotion[index]));
    }
    if (index % 3 != 0) {
        add_traversal(s, character, index);
    }
    if (index % 5 == 0) {
        must(lope_steering_create(character, NULL, &s->steering[index]));
    }
}

void scenario_start(scenario *s, lope_simd simd)
{
    *s = (scenario){.scene = yard_create(), .random = 1};
    lope_world_def def;
    must(lope_world_def_init(&def, sizeof def));
    def.collision = lope_scene_collision(s->scene);
    def.simd = simd;
    def.characters_collide = true;
    must(lope_world_create(&def, &s->world));
    lope_material ice;
    must(lope_material_init(&ice, sizeof ice));
    ice.friction_scale = 0.1;
    ice.surface_velocity = (lope_vec3){0, 40, 0};
    must(lope_world_set_material(s->world, ICE, &ice));
    const lope_curve_key keys[] = {{0, 0.2}, {0.4, 0.9}, {1, 1}};
    must(lope_world_set_curve(s->world, SWELL, &(lope_curve){keys, 3}));
    for (int i = 0; i < SCENARIO_CHARACTERS; i++) {
        add_character(s, i);
    }
}

void scenario_end(scenario *s)
{
    lope_world_destroy(s->world);
    lope_scene_destroy(s->scene);
}

static void add_source(scenario *s, lope_character *character)
{
    lope_source_def def;
    must(lope_source_def_init(&def, sizeof def));
    def.type = (lope_source_type)roll(s, LOPE_SOURCE_CONSTANT, LOPE_SOURCE_JUMP);
    def.flags = (uint32_t)roll(s, 0, LOPE_SOURCE_FLAG_ADDITIVE | LOPE_SOURCE_FLAG_IGNORE_VERTICAL);
    def.finish = (lope_finish)roll(s, LOPE_FINISH_KEEP, LOPE_FINISH_CLAMP);
    def.time_curve = (uint16_t)roll(s, 0, SWELL);
    def.duration = roll(s, 20, 90) / 100.0;
    def.vector = roll_vector(s, 700, 0, 100);
    def.point = roll_vector(s, 500, 50, 200);
    def.target = def.type == LOPE_SOURCE_MOVE_TO_DYNAMIC ? 1 : 0;
    def.strength = def.distance = 600;
    def.height = def.finish_speed = 150;
    must(lope_character_add_source(character, &def, NULL));
}

static void change_mode(lope_character *character, uint64_t turn)
{
    const lope_mode modes[] = {LOPE_MODE_WALKING, LOPE_MODE_NAV_WALKING, LOPE_MODE_FLYING,
                               LOPE_MODE_CUSTOM,  LOPE_MODE_FLOATING,    LOPE_MODE_NONE};
    const lope_mode mode = modes[turn / 2 % (sizeof modes / sizeof modes[0])];
    must(lope_character_set_mode(character, mode, mode == LOPE_MODE_CUSTOM ? DRIFTER : 0));
}

static void throw_about(scenario *s, lope_character *character)
{
    const int how = roll(s, 0, 5);
    if (how == 0) {
        must(lope_character_teleport(character, roll_vector(s, 1000, 300, 500)));
    } else if (how == 1) {
        must(lope_character_launch(character, roll_vector(s, 900, 200, 900), LOPE_LAUNCH_ADD_HORIZONTAL));
    } else if (how == 2) {
        must(lope_character_add_impulse(character, roll_vector(s, 50000, 0, 0), false));
    }
}

static void act(scenario *s, lope_locomotion *locomotion)
{
    must(lope_locomotion_set_gait(locomotion, (lope_gait)roll(s, LOPE_GAIT_WALKING, LOPE_GAIT_SPRINTING)));
    must(lope_locomotion_set_rotation_mode(locomotion, (lope_rotation_mode)roll(s, 0, LOPE_ROTATION_AIMING)));
    const int request = roll(s, 0, 3 * LOPE_REQUEST_GET_UP);
    if (request <= LOPE_REQUEST_GET_UP) {
        must(lope_locomotion_request(locomotion, (lope_request)request));
    }
}

static void decide(scenario *s, int index, uint64_t turn)
{
    lope_character *character = lope_world_character_at(s->world, (uint32_t)index);
    lope_pawn *pawn = lope_character_pawn(character);
    if (roll(s, 0, 1) == 0) {
        const int yaw = roll(s, -180, 180);
        const lope_vec3 way = lope_space_direction(lope_world_space(s->world), yaw, roll(s, -25, 25));
        must(lope_pawn_set_view(pawn, yaw, 0));
        must(lope_pawn_hold_input(pawn, roll(s, 0, 5) == 0 ? (lope_vec3){0, 0, 0} : way));
    }
    if (s->steering[index]) {
        must(lope_steering_follow(s->steering[index], (lope_vec3[]){{0, 0, 0}, {roll(s, -600, 600), 300, 0}},
                                  2, 0));
    }
    if (s->traversal[index]) {
        must(roll(s, 0, 9) == 0
                 ? lope_traversal_grapple(s->traversal[index], roll_vector(s, 900, 600, 800), 0)
                 : lope_traversal_let_go(s->traversal[index]));
        must(lope_traversal_reel(s->traversal[index], roll(s, -1, 1)));
    }
    must(lope_pawn_set_jump(pawn, roll(s, 0, 3) == 0));
    must(lope_pawn_set_crouch(pawn, roll(s, 0, 7) == 0));
    if (index % PARTS == PART_ROOT_MOTION) {
        add_source(s, character);
    } else if (index % PARTS == PART_MODES) {
        change_mode(character, turn);
    } else if (index % PARTS == PART_THROWN) {
        throw_about(s, character);
    } else if (index % PARTS == PART_LOCOMOTION) {
        act(s, s->locomotion[index]);
    }
}

static void animate(lope_pawn *pawn, uint64_t tick)
{
    if (tick / 90 % 2 == 0) {
        must(lope_pawn_add_animation_motion(pawn, (lope_vec3){5, lope_sine((double)(tick * 9)), 0}, 1.5));
    } else {
        must(lope_pawn_request_velocity(pawn, (lope_vec3){300 * lope_sine((double)tick), 200, 0}));
    }
}

void scenario_prepare_tick(scenario *s)
{
    const uint64_t tick = lope_world_tick_number(s->world) + 1;
    yard_move(s->scene, tick);
    for (int i = 0; i < SCENARIO_CHARACTERS; i++) {
        if ((tick + (uint64_t)i) % TICKS_BETWEEN_DECISIONS == 0) {
            decide(s, i, tick / TICKS_BETWEEN_DECISIONS);
        }
        if (i % PARTS == PART_ANIMATED) {
            animate(lope_character_pawn(lope_world_character_at(s->world, (uint32_t)i)), tick);
        }
        if (lope_traversal_check(s->traversal[i], LOPE_TRAVERSAL_VAULT, (lope_vec3){0, 0, 0}) ==
            LOPE_DENIAL_NONE) {
            must(lope_traversal_vault(s->traversal[i]));
        }
        if (s->locomotion[i] &&
            lope_locomotion_check(s->locomotion[i], LOPE_REQUEST_MANTLE) == LOPE_DENIAL_NONE) {
            must(lope_locomotion_request(s->locomotion[i], LOPE_REQUEST_MANTLE));
            s->has_mantled = true;
        }
    }
}

static void fold(scenario *s, uint64_t word)
{
    s->hash = (s->hash ^ word) * UINT64_C(0x100000001B3);
    s->hash ^= s->hash >> 32;
}

void scenario_record_tick(scenario *s)
{
    for (uint32_t i = 0; i < SCENARIO_CHARACTERS; i++) {
        const lope_character *character = lope_world_character_at(s->world, i);
        lope_floor floor;
        fold(s, lope_character_hash(character));
        s->modes |= 1U << lope_character_mode(character);
        s->moves |= 1U << lope_traversal_get_status(s->traversal[i]).move;
        s->has_ridden |=
            lope_character_floor(character, &floor) && (floor.surface.flags & LOPE_SURFACE_MOVING);
        uint32_t count;
        const lope_event *events = lope_character_events(character, &count);
        for (uint32_t e = 0; e < count; e++) {
            fold(s, events[e].type);
            fold(s, events[e].surface.body);
            s->events |= 1U << events[e].type;
            s->has_collided |= (events[e].surface.flags & LOPE_SURFACE_CHARACTER) != 0;
        }
    }
}
