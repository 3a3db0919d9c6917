/* Bots with every feature on, in rooms of random rubble. Usage: lope-soak FIRST_YARD COUNT */
#include "lope/locomotion.h"
#include "lope/steering.h"
#include "lope/traversal.h"
#include "movement/rubble.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BOTS = 8,
    SOAK_TICKS = 2000
};

typedef struct bot {
    lope_character *character;
    lope_locomotion *locomotion;
    lope_traversal *traversal;
    lope_steering *steering;
    lope_capsule checked;
    double clearance; /* How far it may go from there before it could touch any rubble. */
    bool has_left;
} bot;

typedef struct findings {
    uint64_t ticks, inside, passes, traps;
} findings;

static uint32_t first_yard, yard_count;

static lope_vec3 random_place(yard *y)
{
    return in_world(y, plus(xyz(0, 0, y->half_width / 2),
                            random_vector(&y->seed, -y->half_width / 2, y->half_width / 2)));
}

static bot add_bot(yard *y, uint32_t index)
{
    const lope_ladder ladder = {in_world(y, xyz(y->half_width, 0, 0)), 500 / y->unit, 0, 0};
    stage.settings.shoves = index % 2;
    stage.settings.bears_others = index % 3;
    bot b = {.character =
                 spawn_other(in_world(y, xyz(250 * lope_cosine(45.0 * index), 250 * lope_sine(45.0 * index),
                                             2 * (y->half_width - y->half_height) - 10)))};
    lope_traversal_def moves;
    assert_ok(lope_traversal_def_init(&moves, sizeof moves, &stage.space));
    moves.hangs = moves.wall_runs = moves.wall_slides = moves.vaults = moves.swings = true;
    moves.ladders = &ladder;
    moves.ladder_count = 1;
    assert_ok(lope_traversal_create(b.character, &moves, &b.traversal));
    assert_ok(lope_locomotion_create(b.character, NULL, &b.locomotion));
    assert_ok(lope_steering_create(b.character, NULL, &b.steering));
    return b;
}

static void use_a_feature(yard *y, const bot *b)
{
    const lope_vec3 place = random_place(y);
    const lope_vec3 shove = times(random_direction(&y->seed), random_between(&y->seed, 0, 4000) / y->unit);
    const double share = random_between(&y->seed, 0, 1);
    lope_source_def source = {sizeof source, .duration = 0.3, .point = place, .vector = shove};
    switch ((int)random_between(&y->seed, 0, 12)) {
    case 0:
        assert_ok(lope_character_launch(b->character, shove, 0));
        break;
    case 1:
        source.type = share < 0.4   ? LOPE_SOURCE_CONSTANT
                      : share < 0.7 ? LOPE_SOURCE_MOVE_TO
                                    : LOPE_SOURCE_WARP;
        (void)lope_character_add_source(b->character, &source, NULL);
        break;
    case 2:
        assert_ok(lope_steering_follow(b->steering, &place, 1, 0));
        break;
    case 3:
        assert_ok(lope_steering_stop(b->steering));
        break;
    case 4:
        assert_ok(lope_traversal_grapple(b->traversal, place, share < 0.3));
        assert_ok(lope_traversal_reel(b->traversal, 2 * share - 1));
        break;
    case 5:
    case 6:
        assert_ok(lope_traversal_let_go(b->traversal));
        break;
    case 7:
    case 8:
        assert_ok(lope_traversal_vault(b->traversal));
        break;
    case 9:
        assert_ok(lope_locomotion_set_gait(b->locomotion, (lope_gait)(3 * share)));
        break;
    default:
        assert_ok(lope_locomotion_request(b->locomotion, (lope_request)(5 * share * share)));
    }
}

static void steer_bot(yard *y, const bot *b)
{
    lope_pawn *pawn = lope_character_pawn(b->character);
    if (random_between(&y->seed, 0, 1) < 2 * y->tick_seconds) {
        assert_ok(lope_pawn_hold_input(pawn, random_vector(&y->seed, -1.5, 1.5)));
        assert_ok(lope_pawn_set_jump(pawn, random_between(&y->seed, 0, 1) < 0.3));
        assert_ok(lope_pawn_set_crouch(pawn, random_between(&y->seed, 0, 1) < 0.1));
        use_a_feature(y, b);
    }
}

static uint32_t tell(const yard *y, const bot *b, bool is_found, const char *what)
{
    if (is_found) {
        const lope_vec3 at = in_room(y, lope_character_position(b->character));
        printf("yard %u, tick %u, bot %u: %s at (%.2f, %.2f, %.2f), %s %u\n", y->number,
               (unsigned)lope_world_tick_number(stage.world), (unsigned)lope_character_id(b->character), what,
               at.x, at.y, at.z, lope_mode_name(lope_character_mode(b->character)),
               lope_character_sub_mode(b->character));
    }
    return is_found;
}

/* By the tests' own geometry. The room is made of sheets, so whatever passes through one is outside for good.
 */
static void judge_bot(const yard *y, bot *b, findings *found)
{
    const lope_capsule capsule = capsule_in_room(y);
    const double wall =
        y->half_width - fmax(fmax(fabs(capsule.a.x), fabs(capsule.a.y)),
                             fmax(fabs(capsule.a.z - y->half_width), fabs(capsule.b.z - y->half_width)));
    found->ticks++;
    found->passes += tell(y, b, wall < 0 && !b->has_left, "passed through");
    b->has_left |= wall < 0;
    if (fmax(apart(capsule.a, b->checked.a), apart(capsule.b, b->checked.b)) > b->clearance) {
        b->checked = capsule;
        b->clearance = gap_to_rubble(y, &capsule);
    }
    found->inside +=
        tell(y, b, !b->has_left && fmin(b->clearance, wall - capsule.radius) < -ALLOWED_DEPTH, "inside");
}

static void make_hero(const bot *b)
{
    stage.hero = b->character;
    stage.pawn = lope_character_pawn(b->character);
}

/* Each is then left alone in the rubble. A blade that stops may pen a bot in, which is the level's doing. */
static void search_for_traps(yard *y, const bot *bots, findings *found)
{
    stage.settings.character_mask = 0;
    for (uint32_t i = 0; i < BOTS; i++) {
        make_hero(&bots[i]);
        apply_settings();
        hold(NOTHING);
        assert_ok(lope_steering_stop(bots[i].steering));
        assert_ok(lope_traversal_let_go(bots[i].traversal));
    }
    assert_ok(lope_scene_enable_body(stage.scene, 1, lope_world_tick_number(stage.world) + 1, false));
    stage.tick_seconds = 0.05;
    run_seconds(5);
    for (uint32_t i = 0; i < BOTS; i++) {
        make_hero(&bots[i]);
        found->traps += tell(y, &bots[i], is_trapped(y), "trapped");
        lope_character_destroy(bots[i].character);
    }
}

static void soak_yard(uint32_t number, findings *found)
{
    yard y = make_yard(number);
    y.characters_collide = true;
    enter(&y);
    lope_character_destroy(stage.hero);
    add_water(in_world(&y, xyz(-y.half_width, -y.half_width, 0)), in_world(&y, xyz(-200, 0, 300)));
    lope_body_def blade = body_def(1, LOPE_SURFACE_MOVING);
    blade.pose.position = in_world(&y, NOTHING);
    add_body(&blade, times(xyz(100, -20, 10), 1 / y.unit), times(xyz(350, 20, 70), 1 / y.unit));
    stage_mover *mover = start_mover(1);
    mover->position = blade.pose.position;
    mover->spin = random_between(&y.seed, -200, 200);
    bot bots[BOTS];
    for (uint32_t i = 0; i < BOTS; i++) {
        bots[i] = add_bot(&y, i);
    }
    make_hero(&bots[0]);
    for (uint32_t count = 0; count < SOAK_TICKS; count++) {
        for (uint32_t i = 0; i < BOTS; i++) {
            steer_bot(&y, &bots[i]);
        }
        tick(&y);
        for (uint32_t i = 0; i < BOTS; i++) {
            make_hero(&bots[i]);
            judge_bot(&y, &bots[i], found);
        }
    }
    search_for_traps(&y, bots, found);
}

TEST(no_bot_gets_inside_or_through_or_trapped)
{
    findings found = {0};
    for (uint32_t i = 0; i < yard_count; i++) {
        soak_yard(first_yard + i, &found);
    }
    printf("%" PRIu64 " character ticks: %" PRIu64 " inside, %" PRIu64 " passes, %" PRIu64 " traps\n",
           found.ticks, found.inside, found.passes, found.traps);
    assert_int_equal(found.inside + found.passes + found.traps, 0);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        (void)fputs("Usage: lope-soak FIRST_YARD COUNT\n", stderr);
        return 2;
    }
    first_yard = (uint32_t)strtoul(argv[1], NULL, 10);
    yard_count = (uint32_t)strtoul(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {STAGED(no_bot_gets_inside_or_through_or_trapped)};
    return RUN_TESTS(tests);
}
