/* What an authority tells observers. */
#include "movement/state/character.h"
#include "net/server/authority.h"

/* A fall stays relative to the base that it left, so that a jump on a deck is seen to land where it began. */
#define FORMER_BASE_SECONDS 2.0
/* Observed bytes that changed go out in this many poses, against loss, */
#define OBSERVED_REPEATS 4
/* and this often anyway, for observers that join late. */
#define OBSERVED_REFRESH_SECONDS 1.0

static uint64_t base_of(const lope_character *character)
{
    return has_flag(&character->state, STATE_HAS_BASE) ? character->state.base : 0;
}

static puppet_pose puppet_pose_of(const lope_character *character)
{
    const lope_capsule capsule = lope_character_capsule(character);
    return (puppet_pose){.position = lope_character_position(character),
                         .velocity = lope_character_velocity(character),
                         .axes = character->tuning->axes,
                         .yaw = lope_character_yaw(character),
                         .half_height = length(minus(capsule.b, capsule.a)) / 2 + capsule.radius,
                         .mode = lope_character_mode(character),
                         .sub_mode = lope_character_sub_mode(character),
                         .is_crouched = lope_character_is_crouched(character)};
}

/* The pose is taken here, so that a teleport made before the write is not sent without its count. */
static void watch_input(const lope_character *character, const lope_command *command, net_pose *pose)
{
    const lope_pace *pace =
        character->extensions ? &character->extensions->last_pace : &character->tuning->pace;
    pose->top_speed = pose->body.is_crouched ? pace->max_crouch_speed : pace->max_walk_speed;
    pose->input = command->move;
    if (is_zero(command->move) && (command->flags & LOPE_COMMAND_REQUESTED_VELOCITY) && pose->top_speed > 0) {
        pose->input = scaled(command->requested_velocity, 1 / pose->top_speed);
    }
    if (has_flag(&character->state, STATE_IS_STUNNED | STATE_IGNORES_INPUT)) {
        pose->input = ZERO_VECTOR;
    }
}

/* The pose is taken here, so that a teleport made before the write is not sent without its count. */
void lope_authority_watch_step(lope_authority *authority, const lope_command *command)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const lope_character *character = endpoint->character;
    told_pose *told = &authority->told;
    net_pose *pose = &told->pose;
    pose->tick = authority->server_tick;
    pose->body = puppet_pose_of(character);
    pose->view_yaw = lope_pawn_view_yaw(&character->pawn);
    pose->view_pitch = lope_pawn_view_pitch(&character->pawn);
    watch_input(character, command, pose);
    if (pose->teleports != character->state.teleport_count || pose->body.mode != LOPE_MODE_FALLING ||
        pose->tick - told->base_tick > endpoint_ticks(endpoint, FORMER_BASE_SECONDS)) {
        pose->base = base_of(character);
        told->base_tick = pose->tick;
    }
    pose->teleports = character->state.teleport_count;
    told->size = 0;
}

static void encode_told_pose(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    told_pose *told = &authority->told;
    net_pose *pose = &told->pose;
    lope_body_state base;
    if (lope_world_body(endpoint->world, pose->tick, pose->base, &base)) {
        pose->based_position = into_pose(&base.pose, pose->body.position);
        pose->based_yaw = pose->body.yaw - heading_of_body(&pose->body.axes, &base.pose);
    } else {
        pose->base = 0;
    }
    byte_writer writer = {told->bytes, sizeof told->bytes, 0};
    lope_pose_write(pose, &endpoint->world->space, &writer);
    told->size = writer.size;
    observed_bytes observed = {0};
    observed.size =
        (uint8_t)lope_character_observed_bytes(endpoint->character, observed.bytes, sizeof observed.bytes);
    if (memcmp(&observed, &pose->observed, sizeof observed) != 0) {
        pose->observed = observed;
        told->observed_changes++;
    }
}

void lope_authority_put_pose(lope_authority *authority, pose_audience *audience, byte_writer *writer)
{
    const told_pose *told = &authority->told;
    if (told->size == 0) {
        encode_told_pose(authority);
    }
    write_bytes(writer, told->bytes, told->size);
    if (audience->observed_changes != told->observed_changes) {
        audience->observed_changes = told->observed_changes;
        audience->repeats = OBSERVED_REPEATS;
    }
    if (audience->repeats > 0 ||
        (told->pose.observed.size > 0 && is_packet_due(&authority->endpoint, audience->observed_tick,
                                                       told->pose.tick, OBSERVED_REFRESH_SECONDS))) {
        audience->repeats -= audience->repeats > 0;
        audience->observed_tick = told->pose.tick;
        put_varint(writer, told->pose.observed.size);
        write_bytes(writer, told->pose.observed.bytes, told->pose.observed.size);
    } else {
        put_varint(writer, 0);
    }
}

lope_result lope_authority_write_pose(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                      size_t *size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    const net_endpoint *endpoint = &authority->endpoint;
    byte_writer writer;
    lope_result result = lope_packet_prepare(endpoint->host, bytes, capacity, size, &writer);
    if (result != LOPE_OK || !is_packet_due(endpoint, authority->posed_tick, authority->server_tick,
                                            endpoint->def.pose_interval)) {
        return result;
    }
    pose_audience audience = authority->audience;
    lope_packet_begin(endpoint, LOPE_ROLE_OBSERVER, authority->server_tick, &writer);
    lope_authority_put_pose(authority, &audience, &writer);
    result = lope_packet_seal(endpoint->host, &writer, size);
    if (result == LOPE_OK) {
        authority->audience = audience;
        authority->posed_tick = authority->server_tick;
    }
    return result;
}
