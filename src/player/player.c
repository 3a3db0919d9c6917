/* The glue from four actions to a pawn. */
#include "lope/player.h"

#include "input/input_state.h"
#include "pawn/pawn_state.h"

/* Far beyond full effort or a whole turn, and far within what a pawn accepts. */
#define MAX_ACTION_LENGTH 1e9

enum player_action {
    PLAYER_MOVE,
    PLAYER_LOOK,
    PLAYER_JUMP,
    PLAYER_CROUCH,
    PLAYER_ACTION_COUNT
};

struct lope_player {
    lope_input *input;
    lope_pawn *pawn;
    uint32_t actions[PLAYER_ACTION_COUNT]; /* Their numbers, or NO_ENTRY. */
    uint32_t names_searched;
    bool is_moving, is_crouching, is_jumping; /* What it holds on the pawn. */
    bool is_ticking;
    double yaw; /* That `heading` is for. */
    sine_cosine heading;
};

static lope_result make_default_input(const lope_host *host, lope_input **input)
{
    lope_assets *assets = NULL;
    lope_result result =
        lope_assets_create(&(lope_assets_def){.size = sizeof(lope_assets_def), .host = *host}, &assets);
    if (result == LOPE_OK) {
        result = lope_assets_add_defaults(assets);
    }
    if (result == LOPE_OK) {
        result = lope_input_create(assets, input);
    }
    lope_assets_destroy(assets);
    if (result == LOPE_OK) {
        result = lope_input_add_context(*input, LOPE_DEFAULT_CONTEXT, 0);
    }
    return result == LOPE_OK ? lope_input_rebuild(*input, 0) : result;
}

lope_result lope_player_create(lope_pawn *pawn, lope_assets *assets, lope_player **player)
{
    const lope_host host = assets ? assets->def.host : pawn ? *pawn->host : (lope_host){0};
    if (!player) {
        return REFUSE_NULL(&host, "player");
    }
    lope_player *made = lope_host_allocate(&host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    *made = (lope_player){.actions = {NO_ENTRY, NO_ENTRY, NO_ENTRY, NO_ENTRY}, .heading = {.cosine = 1}};
    const lope_result result =
        assets ? lope_input_create(assets, &made->input) : make_default_input(&host, &made->input);
    if (result != LOPE_OK) {
        lope_input_destroy(made->input);
        lope_host_release(&host, made);
        return result;
    }
    made->input->belongs_to_player = true;
    *player = made;
    return lope_player_possess(made, pawn);
}

void lope_player_destroy(lope_player *player)
{
    if (!player) {
        return;
    }
    lope_input *input = player->input;
    lope_player_possess(player, NULL);
    input->belongs_to_player = false;
    if (!player->is_ticking) {
        lope_host_release(input->host, player);
    }
    lope_input_destroy(input);
}

lope_input *lope_player_input(const lope_player *player)
{
    return player ? player->input : NULL;
}

lope_pawn *lope_player_pawn(const lope_player *player)
{
    return player ? player->pawn : NULL;
}

lope_result lope_player_possess(lope_player *player, lope_pawn *pawn)
{
    if (!player) {
        return REFUSE_NULL(NULL, "player");
    }
    if (pawn == player->pawn) {
        return LOPE_OK;
    }
    if (player->pawn) {
        lope_pawn_unpossess(player->pawn);
    }
    if (pawn) {
        lope_pawn_possess(pawn, &player->pawn);
    }
    player->is_moving = player->is_crouching = player->is_jumping = false;
    return LOPE_OK;
}

/* A name keeps its number, so only new names call for another search. */
static void find_player_actions(lope_player *player)
{
    static const char *const names[PLAYER_ACTION_COUNT] = {"move", "look", "jump", "crouch"};
    const name_table *table = &player->input->assets->action_names;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        player->actions[i] = lope_name_number(table, names[i]);
    }
    player->names_searched = table->count;
}

static const action_instance *player_action(const lope_player *player, enum player_action which)
{
    static const action_instance idle = {0};
    return player->actions[which] != NO_ENTRY ? &player->input->actions[player->actions[which]] : &idle;
}

static void drive_view(const lope_player *player, double seconds)
{
    lope_pawn *pawn = player->pawn;
    const action_instance *look = player_action(player, PLAYER_LOOK);
    if (look->state == LOPE_ACTION_TRIGGERED) {
        const lope_vec3 turn = limited(look->value, MAX_ACTION_LENGTH);
        lope_pawn_turn_view(pawn, turn.x, turn.y);
    }
    if (pawn->recoil_yaw != 0 || pawn->recoil_pitch != 0) {
        lope_pawn_recover_view(pawn, seconds);
    }
}

static void drive_movement(lope_player *player)
{
    lope_pawn *pawn = player->pawn;
    const action_instance *move = player_action(player, PLAYER_MOVE);
    if (move->state != LOPE_ACTION_TRIGGERED) {
        if (player->is_moving) {
            lope_pawn_hold_input(pawn, ZERO_VECTOR);
        }
        player->is_moving = false;
        return;
    }
    if (player->yaw != pawn->view_yaw) {
        player->yaw = pawn->view_yaw;
        player->heading = lope_sine_cosine(player->yaw);
    }
    const lope_vec3 wish = limited(move->value, MAX_ACTION_LENGTH);
    const sine_cosine heading = player->heading;
    const lope_vec3 parts = vec3(wish.y * heading.cosine - wish.x * heading.sine,
                                 wish.y * heading.sine + wish.x * heading.cosine, wish.z);
    lope_pawn_hold_input(pawn, out_of_space(pawn->space, parts));
    player->is_moving = true;
}

/* A crouch carries over to a newly possessed pawn, but a jump needs a press of its own. */
static void drive_buttons(lope_player *player)
{
    const action_instance *jump = player_action(player, PLAYER_JUMP);
    const bool jumps =
        jump->state != LOPE_ACTION_NONE && (player->is_jumping || (jump->events & LOPE_ON_STARTED));
    const bool crouches = player_action(player, PLAYER_CROUCH)->state != LOPE_ACTION_NONE;
    if (jumps != player->is_jumping) {
        lope_pawn_set_jump(player->pawn, jumps);
        player->is_jumping = jumps;
    }
    if (crouches != player->is_crouching) {
        lope_pawn_set_crouch(player->pawn, crouches);
        player->is_crouching = crouches;
    }
}

static void drive_pawn(lope_player *player, double seconds)
{
    if (player->names_searched != player->input->assets->action_names.count) {
        find_player_actions(player);
    }
    drive_view(player, seconds);
    drive_movement(player);
    drive_buttons(player);
}

lope_result lope_player_tick(lope_player *player, double seconds)
{
    if (!player) {
        return REFUSE_NULL(NULL, "player");
    }
    lope_input *input = player->input;
    const bool was_ticking = player->is_ticking;
    if (player->pawn) {
        input->yaw = player->pawn->view_yaw;
    }
    player->is_ticking = true;
    const lope_result result = lope_run_input_tick(input, seconds);
    player->is_ticking = was_ticking;
    if (result == LOPE_OK && input->is_destroyed) {
        lope_host_release(input->host, player);
        lope_input_free(input);
    } else if (result == LOPE_OK && player->pawn) {
        drive_pawn(player, seconds);
    }
    return result;
}
