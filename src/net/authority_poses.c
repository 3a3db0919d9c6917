/* What an authority tells observers. */
#include "movement/state/character.h"
#include "net/authority.h"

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
                         .yaw = lope_character_yaw(character),
                         .half_height = length(minus(capsule.b, capsule.a)) / 2 + capsule.radius,
                         .mode = lope_character_mode(character),
                         .sub_mode = lope_character_sub_mode(character),
                         .is_crouched = lope_character_is_crouched(character)};
}

/* The pose is taken here, so that a teleport made before the write is not sent without its count. */
void lope_authority_watch_step(lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    pose_sender *sender = &authority->poses;
    const uint8_t teleports = endpoint->character->state.teleport_count;
    const bool has_teleported = teleports != sender->teleports;
    sender->body = puppet_pose_of(endpoint->character);
    sender->teleports = teleports;
    if (has_teleported || sender->body.mode != LOPE_MODE_FALLING ||
        authority->stepped_tick - sender->base_tick > endpoint_ticks(endpoint, FORMER_BASE_SECONDS)) {
        sender->base = base_of(endpoint->character);
        sender->base_tick = authority->stepped_tick;
    }
}

static net_pose current_net_pose(const lope_authority *authority)
{
    const net_endpoint *endpoint = &authority->endpoint;
    const lope_pawn *pawn = lope_character_pawn(endpoint->character);
    net_pose pose = {.server_tick = authority->server_tick,
                     .tick = authority->stepped_tick,
                     .body = authority->poses.body,
                     .view_yaw = lope_pawn_view_yaw(pawn),
                     .view_pitch = lope_pawn_view_pitch(pawn),
                     .teleports = authority->poses.teleports};
    lope_body_state base;
    if (lope_world_body(endpoint->world, pose.tick, authority->poses.base, &base)) {
        pose.base = authority->poses.base;
        pose.based_position = into_pose(&base.pose, pose.body.position);
        pose.based_yaw =
            pose.body.yaw - heading_of_body(lope_character_space(endpoint->character), &base.pose);
    }
    return pose;
}

/* The observed bytes if this pose should carry them, or else none. */
static observed_bytes observed_bytes_due(const net_endpoint *endpoint, pose_sender *sender)
{
    observed_bytes observed = {0};
    observed.size =
        (uint8_t)lope_character_observed_bytes(endpoint->character, observed.bytes, sizeof observed.bytes);
    if (memcmp(&observed, &sender->observed, sizeof observed) != 0) {
        sender->observed = observed;
        sender->repeats = OBSERVED_REPEATS;
    }
    if (sender->repeats > 0) {
        sender->repeats--;
    } else if (!is_packet_due(endpoint, sender->observed_tick, sender->server_tick,
                              OBSERVED_REFRESH_SECONDS)) {
        return (observed_bytes){0};
    }
    sender->observed_tick = sender->server_tick;
    return observed;
}

lope_result lope_authority_write_pose(lope_authority *authority, uint8_t *bytes, size_t capacity,
                                      size_t *size)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    const net_endpoint *endpoint = &authority->endpoint;
    pose_sender sender = authority->poses;
    byte_writer writer;
    lope_result result = lope_packet_prepare(endpoint, bytes, capacity, size, &writer);
    if (result != LOPE_OK ||
        !is_packet_due(endpoint, sender.posed_tick, authority->stepped_tick, endpoint->def.pose_interval)) {
        return result;
    }
    sender.posed_tick = authority->stepped_tick;
    sender.server_tick = authority->server_tick;
    net_pose pose = current_net_pose(authority);
    pose.observed = observed_bytes_due(endpoint, &sender);
    lope_packet_begin(endpoint, LOPE_ROLE_OBSERVER, pose.server_tick, &writer);
    lope_pose_write(&pose, endpoint->centimetre, &writer);
    result = lope_packet_seal(endpoint, &writer, size);
    if (result == LOPE_OK) {
        authority->poses = sender;
    }
    return result;
}
