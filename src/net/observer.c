/* Posing a character from the server's packets. */
#include "net/fading.h"
#include "net/pose_track.h"

struct lope_observer {
    net_endpoint endpoint;
    pose_track track;
    observed_bytes observed; /* The newest that have come. */
    net_placement jump;      /* That new poses have made at the playhead since the last tick. */
    net_fading fading;
    bool is_showing;
    uint8_t shown_teleports;
    double shown_tick;
};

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
    *observer = made;
    return LOPE_OK;
}

static void destroy_observer(net_endpoint *endpoint)
{
    lope_character_set_manual(endpoint->character, false);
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

lope_result lope_observer_receive(lope_observer *observer, const uint8_t *bytes, size_t size)
{
    if (!observer) {
        return REFUSE_NULL(NULL, "observer");
    }
    net_endpoint *endpoint = &observer->endpoint;
    opened_packet packet;
    lope_result result = lope_packet_open(endpoint, bytes, size, &packet);
    if (result != LOPE_OK) {
        return result;
    }
    net_pose pose;
    if (!lope_pose_read(packet, endpoint->centimetre, &pose)) {
        return REFUSE_PACKET_BODY(endpoint, "pose is");
    }
    result = check_observed_size(endpoint, &pose.observed);
    if (result != LOPE_OK) {
        return result;
    }
    if (!lope_packet_is_late(endpoint, &packet)) {
        take_observed_pose(observer, &pose);
    }
    lope_packet_accept(endpoint, &packet);
    return LOPE_OK;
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
    observer->fading.previous = observer->fading.current;
    lope_fading_hide(&observer->fading, &endpoint->def, observer->jump);
    lope_fading_fade(&observer->fading, &endpoint->def);
    if (is_teleport) {
        observer->fading = (net_fading){0};
    }
    observer->jump = (net_placement){0};
    observer->is_showing = true;
    observer->shown_teleports = pose.teleports;
    observer->shown_tick = lope_pose_track_server_tick(&observer->track);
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
