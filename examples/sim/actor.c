#include "actor.h"
#include "vectors.h"

enum {
    EVENTS_OF_AN_ACTION = 5,
    MOST_SOURCES = 16,
    MANY_EVENTS = 32, /* Locomotion adds its own, and so does a client's replay. */
};

static void note_action(void *user, const lope_action_status *status)
{
    sim_actor *actor = user;
    if (actor->action_count < actor->action_capacity) {
        actor->actions[actor->action_count++] =
            (sim_action_event){status->action, status->events, status->value};
    }
}

static lope_result listen_to_every_action(sim_actor *actor, const sim_scenario *scenario)
{
    const lope_content content = lope_assets_content(scenario->assets);
    actor->action_capacity = EVENTS_OF_AN_ACTION * content.action_count + 1;
    actor->actions = lope_host_allocate(NULL, actor->action_capacity, sizeof *actor->actions);
    if (!actor->actions) {
        return lope_host_report(&scenario->host, LOPE_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    lope_listener *listener = NULL;
    lope_result result = lope_listener_create(lope_player_input(actor->player), &listener);
    for (uint32_t i = 0; i < content.action_count && result == LOPE_OK; i++) {
        result = lope_listener_bind(listener, content.actions[i].name, LOPE_ON_ANY, note_action, actor);
    }
    return result;
}

static lope_result add_player(sim_actor *actor, const sim_scenario *scenario)
{
    lope_result result = lope_player_create(actor->pawn, scenario->assets, &actor->player);
    if (result == LOPE_OK && !scenario->has_custom_input) {
        lope_input *input = lope_player_input(actor->player);
        result = lope_input_add_context(input, LOPE_DEFAULT_CONTEXT, 0);
        result = result == LOPE_OK ? lope_input_rebuild(input, 0) : result;
    }
    return result == LOPE_OK ? listen_to_every_action(actor, scenario) : result;
}

static lope_result add_character(sim_actor *actor, lope_world *world, const sim_actor_def *def)
{
    const sim_character *described = &def->scenario->characters[def->index];
    lope_character_def character;
    lope_character_def_init(&character, sizeof character);
    character.id = def->index + 1;
    character.position = described->position;
    character.velocity = described->velocity;
    character.yaw = described->yaw;
    character.mode = described->mode;
    character.settings = &described->settings;
    if (def->is_live || described->source_count > character.max_sources) {
        character.max_sources = MOST_SOURCES;
    }
    if (described->has_locomotion || def->scenario->network) {
        character.max_events = MANY_EVENTS;
    }
    const lope_result result = lope_character_create(world, &character, &actor->character);
    actor->pawn = lope_character_pawn(actor->character);
    return result;
}

static lope_result add_traversal(sim_actor *actor, const sim_scenario *scenario,
                                 const lope_traversal_def *given)
{
    lope_traversal_def def;
    lope_traversal_def_init(&def, sizeof def, &scenario->space);
    def = given ? *given : def;
    def.ladders = scenario->ladders;
    def.ladder_count = scenario->ladder_count;
    return lope_traversal_create(actor->character, &def, &actor->traversal);
}

lope_result sim_actor_create(sim_actor *actor, lope_world *world, const sim_actor_def *def, const char **key)
{
    const sim_character *described = &def->scenario->characters[def->index];
    *key = "";
    lope_result result = add_character(actor, world, def);
    if (result == LOPE_OK && (described->traversal || def->scenario->ladder_count > 0)) {
        *key = ".traversal";
        result = add_traversal(actor, def->scenario, described->traversal);
    }
    if (result == LOPE_OK && described->has_locomotion) {
        *key = ".locomotion";
        result = lope_locomotion_create(actor->character, described->locomotion, &actor->locomotion);
    }
    if (result == LOPE_OK && described->has_steering) {
        *key = ".timeline";
        result = lope_steering_create(actor->character, NULL, &actor->steering);
    }
    if (result == LOPE_OK && def->is_steered && (described->has_player || def->is_live)) {
        *key = ".timeline";
        result = add_player(actor, def->scenario);
    }
    return result;
}

void sim_actor_release(sim_actor *actor)
{
    lope_player_destroy(actor->player);
    lope_host_release(NULL, actor->actions);
    *actor = (sim_actor){0};
}

static lope_result feed_input(lope_input *input, const sim_entry *entry)
{
    switch (entry->type) {
    case SIM_ENTRY_KEY:
        return lope_input_axis(input, (lope_key)entry->number, entry->vector);
    case SIM_ENTRY_ADD_CONTEXT:
        return lope_input_add_context(input, entry->name, entry->number);
    case SIM_ENTRY_REMOVE_CONTEXT:
        return lope_input_remove_context(input, entry->name);
    case SIM_ENTRY_INJECT:
        return lope_input_inject(input, entry->name, entry->vector, NULL);
    case SIM_ENTRY_REMAP:
        return lope_input_remap(input, (lope_remap){.name = entry->name, .key = (lope_key)entry->number},
                                false);
    case SIM_ENTRY_LOSE_FOCUS:
        return entry->is_on ? lope_input_lose_focus(input) : LOPE_OK;
    default:
        return lope_input_set_connected(input, (lope_device)entry->number, entry->type == SIM_ENTRY_PLUG);
    }
}

static lope_result change_settings(lope_character *character, const sim_patch *patch)
{
    lope_settings settings;
    lope_character_copy_settings(character, &settings, sizeof settings);
    sim_patch_apply(patch, (unsigned char *)&settings);
    return lope_character_set_settings(character, &settings);
}

static lope_result change_character(lope_character *character, const sim_entry *entry)
{
    switch (entry->type) {
    case SIM_ENTRY_LAUNCH:
        return lope_character_launch(character, entry->vector, 0);
    case SIM_ENTRY_IMPULSE:
        return lope_character_add_impulse(character, entry->vector, true);
    case SIM_ENTRY_TELEPORT:
        return lope_character_teleport(character, entry->vector);
    case SIM_ENTRY_MODE:
        return lope_character_set_mode(character, (lope_mode)entry->number, 0);
    case SIM_ENTRY_STUN:
        return lope_character_set_stunned(character, entry->is_on);
    case SIM_ENTRY_SETTINGS:
        return change_settings(character, entry->patch);
    default:
        return lope_character_add_source(character, entry->source, NULL);
    }
}

static lope_result change_command(sim_actor *actor, const sim_entry *entry)
{
    switch (entry->type) {
    case SIM_ENTRY_MOVE:
        /* A pawn holds one input, and where there is a player, that is the player's. */
        actor->move = entry->vector;
        return actor->player ? LOPE_OK : lope_pawn_hold_input(actor->pawn, entry->vector);
    case SIM_ENTRY_JUMP:
        return lope_pawn_set_jump(actor->pawn, entry->is_on);
    case SIM_ENTRY_CROUCH:
        return lope_pawn_set_crouch(actor->pawn, entry->is_on);
    case SIM_ENTRY_VIEW_YAW:
        return lope_pawn_set_view(actor->pawn, entry->vector.x, lope_pawn_view_pitch(actor->pawn));
    case SIM_ENTRY_VIEW_PITCH:
        return lope_pawn_set_view(actor->pawn, lope_pawn_view_yaw(actor->pawn), entry->vector.x);
    case SIM_ENTRY_ANIMATION_VELOCITY:
        actor->is_animated = entry->is_on;
        actor->animation_velocity = entry->vector;
        return LOPE_OK;
    case SIM_ENTRY_REQUESTED_VELOCITY:
        actor->has_requested_velocity = entry->is_on;
        actor->requested_velocity = entry->vector;
        return LOPE_OK;
    case SIM_ENTRY_GO_TO:
        return entry->number > 0
                   ? lope_steering_follow(actor->steering, entry->points, (uint32_t)entry->number, 0)
                   : lope_steering_stop(actor->steering);
    case SIM_ENTRY_DROP_THROUGH:
        return entry->is_on ? lope_character_drop_through(actor->character) : LOPE_OK;
    case SIM_ENTRY_VAULT:
        return entry->is_on ? lope_traversal_vault(actor->traversal) : LOPE_OK;
    case SIM_ENTRY_GRAPPLE:
        return entry->is_on ? lope_traversal_grapple(actor->traversal, entry->vector, 0)
                            : lope_traversal_let_go(actor->traversal);
    case SIM_ENTRY_REEL:
        return lope_traversal_reel(actor->traversal, entry->vector.x);
    case SIM_ENTRY_GAIT:
        return lope_locomotion_set_gait(actor->locomotion, (lope_gait)entry->number);
    case SIM_ENTRY_ROTATION_MODE:
        return lope_locomotion_set_rotation_mode(actor->locomotion, (lope_rotation_mode)entry->number);
    case SIM_ENTRY_OVERLAY:
        return lope_locomotion_set_overlay(actor->locomotion, (lope_overlay)entry->number);
    case SIM_ENTRY_ACTION:
        return lope_locomotion_request(actor->locomotion, (lope_request)entry->number);
    default:
        return LOPE_OK;
    }
}

lope_result sim_actor_apply(sim_actor *actor, const sim_entry *entry)
{
    if (sim_entry_needs_player(entry)) {
        return feed_input(lope_player_input(actor->player), entry);
    }
    return sim_entry_changes_character(entry) ? change_character(actor->character, entry)
                                              : change_command(actor, entry);
}

lope_result sim_actor_steer(sim_actor *actor, double real_seconds, double game_seconds)
{
    lope_result result = LOPE_OK;
    if (actor->player) {
        actor->action_count = 0;
        result = lope_player_tick(actor->player, real_seconds);
        result = result == LOPE_OK ? lope_pawn_add_input(actor->pawn, actor->move, 1, false) : result;
    }
    if (actor->is_animated && result == LOPE_OK) {
        result = lope_pawn_add_animation_motion(actor->pawn,
                                                sim_scaled(actor->animation_velocity, game_seconds), 0);
    }
    if (actor->has_requested_velocity && result == LOPE_OK) {
        result = lope_pawn_request_velocity(actor->pawn, actor->requested_velocity);
    }
    return result;
}

void sim_actor_animate(const sim_actor *actor, double seconds)
{
    /* With no clips to read curves from, the pose is taken to show the gait and the stance at once. */
    const lope_locomotion_states *states = &lope_locomotion_outputs(actor->locomotion)->states;
    lope_frame frame;
    lope_frame_init(&frame, sizeof frame);
    frame.seconds = seconds;
    frame.gait_weight = states->gait + 1;
    frame.crouch_weight = states->stance == LOPE_STANCE_CROUCHING;
    lope_locomotion_update(actor->locomotion, &frame);
}
