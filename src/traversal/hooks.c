#include "traversal/hooks.h"

#include "core/check.h"
#include "traversal/holding.h"
#include "traversal/moves.h"
#include "traversal/requests.h"

#define IN_THE_AIR (1U << LOPE_MODE_FALLING)
#define ON_FOOT (1U << LOPE_MODE_WALKING)
#define ON_A_WALL (1U << LOPE_TRAVERSAL_WALL_RUN | 1U << LOPE_TRAVERSAL_WALL_SLIDE)

typedef struct move_row {
    lope_denial (*plan)(const traverser *t, move_plan *plan);
    void (*start)(const traverser *t, const move_plan *plan); /* Or NULL. */
    double (*move)(const traverser *t, const handhold *hold, const lope_pose *pose, double seconds);
    uint32_t modes; /* A bit for each that it starts from, */
    uint32_t moves; /* and for each move that it takes over from. */
} move_row;

static void come_to_a_stop(const traverser *t, const move_plan *plan)
{
    t->state->ladder = plan->ladder;
    lope_character_set_velocity(t->character, ZERO_VECTOR);
}

static const move_row move_rows[] = {
    [LOPE_TRAVERSAL_HANG] = {lope_hang_plan, come_to_a_stop, lope_hang_move, IN_THE_AIR, ON_A_WALL},
    [LOPE_TRAVERSAL_WALL_RUN] = {lope_wall_run_plan, NULL, lope_wall_move, IN_THE_AIR, 0},
    [LOPE_TRAVERSAL_WALL_SLIDE] = {lope_wall_slide_plan, NULL, lope_wall_move, IN_THE_AIR, 0},
    [LOPE_TRAVERSAL_VAULT] = {lope_vault_plan, lope_vault_start, lope_vault_move, ON_FOOT | IN_THE_AIR, 0},
    [LOPE_TRAVERSAL_ROPE] = {lope_rope_plan, lope_rope_start, lope_rope_move, ON_FOOT | IN_THE_AIR,
                             UINT32_MAX},
    [LOPE_TRAVERSAL_LADDER] = {lope_ladder_plan, come_to_a_stop, lope_ladder_move,
                               ON_FOOT | IN_THE_AIR | 1U << LOPE_MODE_SWIMMING, ON_A_WALL},
};

static traverser traverser_of(const lope_traversal *layer, lope_character *character, traversal_state *state,
                              lope_vec3 input)
{
    const lope_space *axes = lope_character_space(character);
    return (traverser){.shared = layer->shared,
                       .def = &layer->shared->def,
                       .character = character,
                       .settings = lope_character_settings(character),
                       .state = state,
                       .now = &state->now,
                       .up = axes->up,
                       .input = limited(in_plane(input, axes->up), 1),
                       .centimetre = axes->units_per_metre / 100};
}

static traverser traverser_in(const lope_traversal *layer, const lope_step *step)
{
    traverser t = traverser_of(layer, step->character, (traversal_state *)step->state, step->command->move);
    t.step = step;
    t.tick = step->tick;
    return t;
}

static bool has_move(const lope_traversal_def *def, lope_traversal_move move)
{
    const bool has[] = {false,       def->hangs,  def->wall_runs,       def->wall_slides,
                        def->vaults, def->swings, def->ladder_count > 0};
    return has[move];
}

static lope_denial plan_move(const traverser *t, lope_traversal_move move, move_plan *plan)
{
    if (!has_move(t->def, move)) {
        return LOPE_DENIAL_OFF;
    }
    const move_row *row = &move_rows[move];
    const uint8_t present = t->state->shown.move;
    const lope_mode mode = lope_character_mode(t->character);
    if (present != LOPE_TRAVERSAL_NONE ? !(row->moves >> present & 1) : !(row->modes >> mode & 1)) {
        return present == LOPE_TRAVERSAL_NONE && mode == LOPE_MODE_WALKING ? LOPE_DENIAL_NOT_IN_AIR
                                                                           : LOPE_DENIAL_BUSY;
    }
    return row->plan(t, plan);
}

static lope_denial try_move(const traverser *t, lope_traversal_move move, move_plan *plan)
{
    const lope_denial denial = plan_move(t, move, plan);
    if (denial == LOPE_DENIAL_NONE) {
        lope_take_hold(t, move, &plan->hold);
        if (move_rows[move].start) {
            move_rows[move].start(t, plan);
        }
    }
    return denial;
}

static void grant_or_deny(const traverser *t, lope_traversal_move move, move_plan *plan)
{
    const lope_denial denial = try_move(t, move, plan);
    if (denial != LOPE_DENIAL_NONE) {
        lope_raise_traversal_event(t, LOPE_TRAVERSAL_DENIED, move, denial);
    }
}

static void grapple_as_wished(const traverser *t, const traversal_wishes *wishes)
{
    lope_body_state body;
    if (!lope_world_body(lope_character_world(t->character), t->tick, wishes->body, &body) &&
        wishes->body != 0) {
        lope_raise_traversal_event(t, LOPE_TRAVERSAL_DENIED, LOPE_TRAVERSAL_ROPE, LOPE_DENIAL_NO_WALL);
        return;
    }
    grant_or_deny(
        t, LOPE_TRAVERSAL_ROPE,
        &(move_plan){.hold = {.point = out_of_pose(&body.pose, wishes->point), .body = wishes->body}});
}

/* Ends a move that the host, another extension or the world has taken away. */
static void end_if_interrupted(const traverser *t, handhold *hold)
{
    const shown_move *shown = &t->state->shown;
    lope_pose pose;
    if (shown->move != LOPE_TRAVERSAL_NONE &&
        (!lope_find_hold(t, hold, &pose) || shown->teleport_count != t->step->teleport_count ||
         (shown->move != LOPE_TRAVERSAL_ROPE &&
          lope_character_sub_mode(t->character) != LOPE_TRAVERSAL_EXTENSION))) {
        lope_let_go(t);
    }
}

static bool gives_up(const traverser *t, const traversal_wishes *wishes)
{
    const shown_move *shown = &t->state->shown;
    const bool holds_by_hand = shown->move == LOPE_TRAVERSAL_HANG || shown->move == LOPE_TRAVERSAL_LADDER;
    return (wishes->flags & WISH_TO_LET_GO) || (holds_by_hand && t->step->is_stunned) ||
           (shown->move == LOPE_TRAVERSAL_HANG && !shown->is_climbing &&
            is_pressed_now(t, LOPE_COMMAND_CROUCH));
}

void lope_traversal_before(void *user, const lope_step *step)
{
    const traversal_state *state = (const traversal_state *)step->state;
    if (state->shown.move == LOPE_TRAVERSAL_NONE && !has_traversal_wishes(step)) {
        return;
    }
    const traverser t = traverser_in(user, step);
    const traversal_wishes wishes = lope_traversal_wishes_of(step);
    handhold hold;
    end_if_interrupted(&t, &hold);
    if (gives_up(&t, &wishes)) {
        lope_let_go(&t);
    }
    if (wishes.flags & WISH_TO_GRAPPLE) {
        grapple_as_wished(&t, &wishes);
    }
    if (state->shown.move == LOPE_TRAVERSAL_ROPE) {
        lope_rope_reel(&t, wishes.reel / REEL_STEPS);
    } else if (state->shown.move != LOPE_TRAVERSAL_NONE) {
        step->pace->rotates = false;
        step->command->flags &= ~(uint32_t)LOPE_COMMAND_CROUCH;
    }
}

double lope_traversal_run(void *user, const lope_step *step, double seconds, uint32_t iteration)
{
    (void)iteration;
    const traverser t = traverser_in(user, step);
    const shown_move *shown = &t.state->shown;
    handhold hold;
    lope_pose pose;
    if (shown->move == LOPE_TRAVERSAL_NONE || !lope_find_hold(&t, &hold, &pose)) {
        lope_let_go(&t);
        return seconds;
    }
    return shown->is_climbing ? lope_climb_move(&t, &pose, seconds)
                              : move_rows[shown->move].move(&t, &hold, &pose, seconds);
}

/* Of those that could start, the first wins. */
static void start_by_input(const traverser *t)
{
    static const lope_traversal_move order[] = {LOPE_TRAVERSAL_LADDER, LOPE_TRAVERSAL_HANG,
                                                LOPE_TRAVERSAL_WALL_RUN, LOPE_TRAVERSAL_WALL_SLIDE};
    if (length_squared(t->input) <= squared(LEAST_INTENT) || t->now->wait_seconds > 0) {
        return;
    }
    const size_t count = is_pressed_now(t, LOPE_COMMAND_CROUCH) ? 1 : COUNT_OF(order);
    move_plan plan = {.ladder = 0};
    for (size_t i = 0; i < count && try_move(t, order[i], &plan) != LOPE_DENIAL_NONE; i++) {
    }
}

/* Moves start here, where the character and every body stand as of the same tick. */
void lope_traversal_after(void *user, const lope_step *step)
{
    const lope_traversal *layer = user;
    traversal_state *state = (traversal_state *)step->state;
    if (state->now.wait_seconds > 0) {
        state->now.wait_seconds = greater(state->now.wait_seconds - step->seconds, 0);
    }
    const bool walks = lope_character_mode(step->character) == LOPE_MODE_WALKING;
    if (walks) {
        state->now.spent_normal = ZERO_VECTOR;
    }
    const bool has_wishes = has_traversal_wishes(step);
    if (state->shown.move == LOPE_TRAVERSAL_NONE && !has_wishes &&
        (is_zero(step->command->move) || (walks && layer->shared->def.ladder_count == 0))) {
        return;
    }
    const traverser t = traverser_in(layer, step);
    handhold hold;
    end_if_interrupted(&t, &hold);
    if (state->shown.move == LOPE_TRAVERSAL_ROPE) {
        lope_rope_hold_back(&t, &hold);
    }
    if (has_wishes && (lope_traversal_wishes_of(step).flags & WISH_TO_VAULT)) {
        grant_or_deny(&t, LOPE_TRAVERSAL_VAULT, &(move_plan){.ladder = 0});
    }
    state->orders = (traversal_wishes){.reel = state->orders.reel};
    start_by_input(&t);
    if (state->shown.move != LOPE_TRAVERSAL_NONE) {
        lope_show_hold(&t);
    }
}

lope_denial lope_traversal_check(const lope_traversal *traversal, lope_traversal_move move, lope_vec3 point)
{
    if (!traversal) {
        return LOPE_DENIAL_OFF;
    }
    lope_character *character = traversal->character;
    const lope_host *host = lope_world_host(lope_character_world(character));
    if (!lope_check_range(host, "move", move, LOPE_TRAVERSAL_HANG, LOPE_TRAVERSAL_LADDER) ||
        !lope_check_vector(host, "point", point)) {
        return LOPE_DENIAL_OFF;
    }
    traversal_state copy = *state_of_traversal(traversal);
    traverser t =
        traverser_of(traversal, character, &copy, lope_pawn_pending_input(lope_character_pawn(character)));
    t.tick = lope_character_query(character).tick;
    t.input = is_zero(t.input)
                  ? lope_space_direction(lope_character_space(character), lope_character_yaw(character), 0)
                  : normalized(t.input);
    move_plan plan = {.hold.point = point};
    lope_pose pose;
    if (move == LOPE_TRAVERSAL_HANG && copy.shown.move == move && !copy.shown.is_climbing &&
        lope_find_hold(&t, &plan.hold, &pose)) {
        return lope_climb_plan(&t, &plan.hold, &plan.goal);
    }
    return plan_move(&t, move, &plan);
}
