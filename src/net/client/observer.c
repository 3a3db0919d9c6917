/* Posing a character from the server's packets. */
#include "net/client/observer.h"

#include "net/client/tick_sync.h"

/* A spectator's world is wound to the poses that arrive when it is this far behind them, or ahead. A host
 * that keeps the server's tick by itself is ahead by the latency. */
#define SPECTATOR_BEHIND_SECONDS 0.1
#define SPECTATOR_AHEAD_SECONDS 0.5

lope_result lope_observer_create(lope_character *character, const lope_net_def *def, lope_observer **observer)
{
    net_endpoint endpoint;
    lope_result result = lope_endpoint_init(&endpoint, LOPE_ROLE_OBSERVER, character, def);
    if (result != LOPE_OK) {
        return result;
    }
    if (!observer) {
        return REFUSE_NULL(endpoint.host, "observer");
    }
    lope_observer *made = lope_host_allocate(endpoint.host, 1, sizeof *made);
    if (!made) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    lope_character_set_manual(character, true);
    made->endpoint = endpoint;
    lope_endpoint_join(&made->endpoint);
    *observer = made;
    return LOPE_OK;
}

static void destroy_observer(net_endpoint *endpoint)
{
    lope_character_set_manual(endpoint->character, false);
    lope_endpoint_part(endpoint);
    lope_host_release(endpoint->host, endpoint);
}

void lope_observer_destroy(lope_observer *observer)
{
    if (observer && !lope_endpoint_defers_destroy(&observer->endpoint)) {
        destroy_observer(&observer->endpoint);
    }
}

static net_placement observer_playhead_placement(const lope_observer *observer)
{
    const net_pose pose = lope_pose_track_sample(&observer->track, &observer->endpoint);
    return (net_placement){pose.body.position, pose.body.yaw};
}

/* Notes how far the sample at the playhead has moved from `before` with no time passing. */
static void note_observer_jump(lope_observer *observer, net_placement before)
{
    const net_placement jump = placement_jump(before, observer_playhead_placement(observer));
    observer->jump.position = plus(observer->jump.position, jump.position);
    observer->jump.yaw = wrapped_angle(observer->jump.yaw + jump.yaw);
}

static void take_observed_pose(lope_observer *observer, net_pose *pose)
{
    if (pose->observed.size > 0) {
        observer->observed = pose->observed;
    }
    pose->observed = observer->observed;
    if (!observer->is_showing) {
        lope_pose_track_add(&observer->track, &observer->endpoint, pose);
        return;
    }
    const net_placement before = observer_playhead_placement(observer);
    lope_pose_track_add(&observer->track, &observer->endpoint, pose);
    note_observer_jump(observer, before);
}

static lope_result check_observed_size(const net_endpoint *endpoint, const observed_bytes *observed)
{
    uint8_t own[LOPE_MAX_OBSERVED_BYTES];
    const size_t size = lope_character_observed_bytes(endpoint->character, own, sizeof own);
    if (observed->size > 0 && observed->size != size) {
        return REFUSE(endpoint->host, LOPE_ERROR_VERSION,
                      "packet: it has %u observed bytes, but this character's extensions have %u",
                      (unsigned)observed->size, (unsigned)size);
    }
    return LOPE_OK;
}

lope_result lope_observer_check(const lope_observer *observer, opened_packet packet, net_pose *pose)
{
    const net_endpoint *endpoint = &observer->endpoint;
    if (!lope_pose_read(packet, &endpoint->world->space, pose)) {
        return REFUSE_PACKET_BODY(endpoint, "pose is");
    }
    return check_observed_size(endpoint, &pose->observed);
}

static double spectators_lag(const lope_world *world)
{
    const bool follows = world->peer.tick_keeper_count == 0 && world->peer.newest_pose_tick != 0;
    return follows ? world->peer.arrival_tick - (double)world->tick : 0;
}

void lope_observer_take(lope_observer *observer, const opened_packet *packet, net_pose *pose)
{
    net_endpoint *endpoint = &observer->endpoint;
    if (!lope_packet_is_late(endpoint, packet)) {
        take_observed_pose(observer, pose);
    }
    lope_packet_accept(endpoint, packet);
    const double lag = spectators_lag(endpoint->world) * endpoint->def.tick_seconds;
    if ((lag > SPECTATOR_BEHIND_SECONDS + endpoint->def.tick_seconds || lag < -SPECTATOR_AHEAD_SECONDS) &&
        !endpoint->world->is_in_tick) {
        lope_world_set_tick_number(endpoint->world, (uint64_t)rounded(endpoint->world->peer.arrival_tick));
    }
}

lope_result lope_observer_receive(lope_observer *observer, const uint8_t *bytes, size_t size)
{
    if (!observer) {
        return REFUSE_NULL(NULL, "observer");
    }
    opened_packet packet;
    net_pose pose;
    lope_result result = lope_packet_open(&observer->endpoint, bytes, size, &packet);
    result = result == LOPE_OK ? lope_observer_check(observer, packet, &pose) : result;
    if (result == LOPE_OK) {
        lope_observer_take(observer, &packet, &pose);
    }
    return result;
}

double lope_observer_clock_scale(const lope_observer *observer)
{
    return observer
               ? lope_clock_scale_for(spectators_lag(observer->endpoint.world), 0, &observer->endpoint.def)
               : 0;
}

/* A base is shown as it is now, and its rider as it was. So getting on or off is a jump too. */
static void run_observer_playhead(lope_observer *observer)
{
    pose_track *track = &observer->track;
    lope_pose_track_run(track, &observer->endpoint);
    const uint64_t base = track->poses[0].base;
    const net_placement before = observer_playhead_placement(observer);
    lope_pose_track_trim(track);
    if (track->poses[0].base != base) {
        note_observer_jump(observer, before);
    }
}

static void show_observed_pose(const net_endpoint *endpoint, const net_pose *pose, bool is_teleport)
{
    lope_character *character = endpoint->character;
    lope_event events[2];
    uint32_t count = 0;
    const lope_event change = {.type = LOPE_EVENT_MODE_CHANGED,
                               .mode = (uint8_t)pose->body.mode,
                               .sub_mode = pose->body.sub_mode,
                               .old_mode = (uint8_t)lope_character_mode(character),
                               .old_sub_mode = lope_character_sub_mode(character)};
    if (change.mode != change.old_mode || change.sub_mode != change.old_sub_mode) {
        events[count++] = change;
    }
    if (is_teleport) {
        events[count++] = (lope_event){.type = LOPE_EVENT_TELEPORTED};
        /* As the tick before too, or it would be drawn sweeping across. */
        lope_character_set_pose(character, &pose->body);
    }
    lope_character_set_pose(character, &pose->body);
    lope_character_set_events(character, events, count);
    lope_pawn_set_view(lope_character_pawn(character), pose->view_yaw, pose->view_pitch);
    if (pose->observed.size > 0) {
        lope_character_set_observed_bytes(character, pose->observed.bytes, pose->observed.size);
    }
}

/* The last tick was drawn before the jump, so it keeps its offset. */
static void fade_observer(lope_observer *observer, const net_pose *pose, bool is_teleport)
{
    lope_fading *fading = &observer->fading;
    const lope_fading old = *fading;
    lope_fading_hide(fading, &observer->endpoint.def, observer->jump.position, observer->jump.yaw);
    lope_fading_tick(fading, &observer->endpoint.def);
    fading->previous_offset = old.offset;
    fading->previous_yaw = old.yaw;
    if (is_teleport) {
        *fading = (lope_fading){.age = 0};
    } else if (!is_within(fading->offset, observer->endpoint.centimetre)) {
        fading->offset = lope_free_move(&observer->endpoint, &pose->body, fading->offset);
    }
}

lope_result lope_observer_tick(lope_observer *observer)
{
    if (!observer) {
        return REFUSE_NULL(NULL, "observer");
    }
    if (observer->track.count == 0) {
        return LOPE_OK;
    }
    net_endpoint *endpoint = &observer->endpoint;
    if (lope_endpoint_enter(endpoint) != LOPE_OK) {
        return LOPE_ERROR_STATE;
    }
    run_observer_playhead(observer);
    net_pose pose = lope_pose_track_sample(&observer->track, endpoint);
    const bool is_teleport = !observer->is_showing || pose.teleports != observer->shown_teleports ||
                             length(observer->jump.position) > endpoint->def.snap_distance;
    show_observed_pose(endpoint, &pose, is_teleport);
    fade_observer(observer, &pose, is_teleport);
    observer->jump = (net_placement){0};
    observer->is_showing = true;
    observer->shown_teleports = pose.teleports;
    observer->shown_tick = greater(observer->track.playhead, (double)observer->track.poses[0].tick);
    lope_endpoint_leave(endpoint, destroy_observer);
    return LOPE_OK;
}

double lope_observer_shown_tick(const lope_observer *observer)
{
    return observer ? observer->shown_tick : 0;
}

lope_drawn lope_observer_drawn(const lope_observer *observer, double fraction)
{
    return observer ? lope_fading_drawn(&observer->fading, observer->endpoint.character, fraction)
                    : (lope_drawn){0};
}
