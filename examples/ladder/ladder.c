#include "ladder/ladder.h"

#include <math.h>
#include <string.h>

/* Lengths are metres, and scale to the character's space. */
#define HALF_WIDTH 0.4
#define REACH 0.15     /* From the capsule's side to the rungs. */
#define CLEARANCE 0.02 /* Between a climber and the rungs, and over the top. */
#define TOP_MARGIN 0.3 /* So near the top, a character has arrived and takes no hold. */
#define PUSH_OFF_SPEED 3.0
#define PUSH_OFF_SECONDS 0.3F /* Without this wait, a held stick would take hold again at once. */
#define CENTRING_RATE 8.0     /* The share of the way to the ladder's middle, each second. */
#define LEAST_INTENT 0.5

/* All that the ladder remembers. Snapshots and corrections carry it. */
typedef struct climb {
    uint32_t index; /* Of the ladder in hand. */
    float wait_seconds;
} climb;

/* How a character stands to a ladder. */
typedef struct stance {
    lope_vec3 forward, right, up;
    double gap, side, height; /* From the capsule's side to the rungs; from their middle; from their foot. */
    double metre;
} stance;

static double dot(lope_vec3 a, lope_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static lope_vec3 along(lope_vec3 from, lope_vec3 way, double share)
{
    return (lope_vec3){from.x + way.x * share, from.y + way.y * share, from.z + way.z * share};
}

static lope_vec3 scaled(lope_vec3 way, double share)
{
    return along((lope_vec3){0, 0, 0}, way, share);
}

static stance stance_at(const ladder *l, const lope_character *character)
{
    const lope_space *space = lope_character_space(character);
    const lope_vec3 offset = along(lope_character_position(character), l->foot, -1);
    stance s = {.forward = lope_space_direction(space, l->yaw, 0),
                .right = lope_space_direction(space, l->yaw + 90, 0),
                .up = space->up,
                .metre = space->units_per_metre};
    s.gap = -dot(offset, s.forward) - lope_character_settings(character)->radius;
    s.side = dot(offset, s.right);
    s.height = dot(offset, s.up);
    return s;
}

static climb load(const uint8_t *state)
{
    climb c;
    memcpy(&c, state, sizeof c);
    return c;
}

static void store(const lope_step *step, climb c)
{
    memcpy(step->state, &c, sizeof c);
}

static bool is_within_reach(const ladder *l, const stance *s)
{
    return fabs(s->gap) < REACH * s->metre && fabs(s->side) < HALF_WIDTH * s->metre &&
           s->height > -REACH * s->metre && s->height < l->height + TOP_MARGIN * s->metre;
}

static bool wants(const ladder *l, const lope_step *step)
{
    const stance s = stance_at(l, step->character);
    return is_within_reach(l, &s) && s.height < l->height - TOP_MARGIN * s.metre &&
           dot(step->command->move, s.forward) > LEAST_INTENT;
}

static void take_hold(const ladder_list *list, const lope_step *step)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (wants(&list->ladders[i], step)) {
            store(step, (climb){.index = i});
            lope_character_set_mode(step->character, LOPE_MODE_CUSTOM, LADDER_EXTENSION);
            lope_character_set_base(step->character, 0);
            lope_character_set_velocity(step->character, (lope_vec3){0, 0, 0});
            lope_character_set_yaw(step->character, list->ladders[i].yaw);
            return;
        }
    }
}

static void before_tick(void *user, const lope_step *step)
{
    const lope_mode mode = lope_character_mode(step->character);
    climb c = load(step->state);
    if (c.wait_seconds > 0) {
        c.wait_seconds = fmaxf(c.wait_seconds - (float)step->seconds, 0);
        store(step, c);
    } else if (mode == LOPE_MODE_WALKING || mode == LOPE_MODE_FALLING || mode == LOPE_MODE_SWIMMING) {
        take_hold(user, step);
    }
    if (lope_character_sub_mode(step->character) == LADDER_EXTENSION) {
        step->pace->rotates = false;
        step->command->flags &= ~(uint32_t)LOPE_COMMAND_CROUCH;
    }
}

static void push_off(const lope_step *step, const stance *s)
{
    const double speed = PUSH_OFF_SPEED * s->metre;
    store(step, (climb){.wait_seconds = PUSH_OFF_SECONDS});
    lope_character_set_velocity(step->character, along(scaled(s->up, speed), s->forward, -speed));
    lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0);
}

static void climb_rungs(const lope_step *step, const ladder *l, const stance *s, double seconds)
{
    const lope_settings *settings = lope_character_settings(step->character);
    const lope_vec3 input = scaled(s->up, dot(step->command->move, s->forward));
    lope_character_accelerate(step->character, input, LADDER_PACE * settings->max_custom_speed,
                              settings->ground_friction, settings->braking_deceleration_walking, seconds);

    const double wanted = dot(lope_character_velocity(step->character), s->up) * seconds;
    const double rise = fmin(wanted, l->height + CLEARANCE * s->metre - s->height);
    const double pull = fmin(CENTRING_RATE * seconds, 1);
    lope_vec3 move = along(scaled(s->up, rise), s->right, -s->side * pull);
    move = along(move, s->forward, (s->gap - CLEARANCE * s->metre) * pull);
    lope_character_move(step->character, move, LOPE_MOVE_SLIDE, NULL);

    const double risen = stance_at(l, step->character).height - s->height;
    lope_character_set_velocity(step->character, scaled(s->up, risen / seconds));
}

/* Lets go if there is a floor at the end of `move`, and goes there. */
static bool step_off(const lope_step *step, const stance *s, lope_vec3 move)
{
    const lope_vec3 there = along(lope_character_position(step->character), move, 1);
    double drop = 0;
    if (!lope_character_find_floor(step->character, there, REACH * s->metre, NULL, &drop)) {
        return false;
    }
    lope_character_move(step->character, move, LOPE_MOVE_STOP, NULL);
    lope_character_move(step->character, scaled(s->up, -drop), LOPE_MOVE_STOP, NULL);
    lope_character_set_mode(step->character, LOPE_MODE_WALKING, 0);
    return true;
}

static bool leaves_at_an_end(const lope_step *step, const ladder *l, const stance *s)
{
    const double intent = dot(step->command->move, s->forward);
    if (intent > 0 && s->height >= l->height) {
        const double radius = lope_character_settings(step->character)->radius;
        return step_off(step, s, scaled(s->forward, s->gap + radius / 2));
    }
    return intent < 0 && s->height < REACH * s->metre && step_off(step, s, (lope_vec3){0, 0, 0});
}

static double move_on_ladder(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)iteration;
    const ladder_list *list = user;
    const ladder *l = &list->ladders[load(step->state).index];
    const stance s = stance_at(l, step->character);
    if (!is_within_reach(l, &s)) {
        lope_character_set_mode(step->character, LOPE_MODE_FALLING, 0);
        return seconds;
    }
    if (step->command->flags & LOPE_COMMAND_JUMP_PRESSED) {
        push_off(step, &s);
        return seconds;
    }
    if (!leaves_at_an_end(step, l, &s)) {
        climb_rungs(step, l, &s, seconds);
    }
    return 0;
}

static bool accepts_state(void *user, const uint8_t *state)
{
    const ladder_list *list = user;
    const climb c = load(state);
    return c.index < list->count && c.wait_seconds >= 0 && c.wait_seconds <= PUSH_OFF_SECONDS;
}

lope_result ladder_attach(lope_character *character, ladder_list *list)
{
    if (!list || !list->ladders || list->count == 0) {
        return lope_host_report(lope_world_host(lope_character_world(character)), LOPE_ERROR_ARGUMENT,
                                "the list has no ladders");
    }
    lope_extension_def def;
    lope_extension_def_init(&def, sizeof def);
    def.id = LADDER_EXTENSION;
    def.state_size = sizeof(climb);
    def.user = list;
    def.before = before_tick;
    def.move = move_on_ladder;
    def.accepts = accepts_state;
    return lope_character_add_extension(character, &def);
}
