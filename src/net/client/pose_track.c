#include "net/client/pose_track.h"

#include "net/client/fading.h"

/* The weight of one arrival in the playhead's error. */
#define PLAYHEAD_SAMPLE_WEIGHT 0.2
/* Seconds in which the playhead would close its error. Jitter then changes its speed by a few percent. */
#define PLAYHEAD_EASING_SECONDS 1.0
#define MAX_PLAYHEAD_EASING 0.25
#define PLAYHEAD_JUMP_SECONDS 0.5

/* In centimetres. */
#define SLIDING_GAP 0.2

static double playhead_ticks(const net_endpoint *endpoint, double seconds)
{
    return seconds / endpoint->def.tick_seconds;
}

static void note_arrival(const net_endpoint *endpoint, uint64_t tick)
{
    peer_state *peer = &endpoint->world->peer;
    if (tick <= peer->newest_pose_tick) {
        return;
    }
    const double error = (double)tick - peer->arrival_tick;
    if (peer->newest_pose_tick == 0 || fabs(error) > playhead_ticks(endpoint, PLAYHEAD_JUMP_SECONDS)) {
        peer->arrival_tick = (double)tick;
        peer->arrival_error = 0;
    } else {
        peer->arrival_error = mixed(peer->arrival_error, error, PLAYHEAD_SAMPLE_WEIGHT);
    }
    peer->newest_pose_tick = tick;
}

static void place_playhead(pose_track *track, const net_endpoint *endpoint)
{
    const double end = (double)track->poses[track->count - 1].tick +
                       playhead_ticks(endpoint, endpoint->def.max_extrapolation);
    track->playhead = lesser(endpoint->world->peer.arrival_tick -
                                 playhead_ticks(endpoint, endpoint->def.interpolation_delay),
                             end);
}

void lope_pose_track_add(pose_track *track, const net_endpoint *endpoint, const net_pose *pose)
{
    note_arrival(endpoint, pose->tick);
    if (track->count == 0) {

        track->clock_runs = endpoint->world->peer.clock_runs;
    }
    /* A full track thins out its future, since the playhead needs the oldest poses first. */
    while (track->count == MAX_TRACK_POSES ||
           (track->count > 0 && track->poses[track->count - 1].tick >= pose->tick)) {
        track->count--;
    }
    track->poses[track->count++] = *pose;
    place_playhead(track, endpoint);
    lope_pose_track_trim(track);
}

void lope_pose_track_run(pose_track *track, const net_endpoint *endpoint)
{
    peer_state *peer = &endpoint->world->peer;
    /* The first of a tick's observers finds that it has seen the clock's last run. */
    if (track->clock_runs == peer->clock_runs) {
        const double easing = clamped(peer->arrival_error / playhead_ticks(endpoint, PLAYHEAD_EASING_SECONDS),
                                      -MAX_PLAYHEAD_EASING, MAX_PLAYHEAD_EASING);
        peer->arrival_error -= easing;
        peer->arrival_tick += 1 + easing;
        peer->clock_runs++;
    }
    track->clock_runs = peer->clock_runs;
    place_playhead(track, endpoint);
}

void lope_pose_track_trim(pose_track *track)
{
    uint32_t passed = 0;
    while (passed + 1 < track->count && (double)track->poses[passed + 1].tick <= track->playhead) {
        passed++;
    }
    if (passed > 0) {
        track->count -= passed;
        memmove(track->poses, track->poses + passed, track->count * sizeof *track->poses);
    }
}

/* A pose in the frame in which it is followed: on its base as that stands now, or else in the world. */
typedef struct placed_pose {
    net_placement placement;
    lope_vec3 velocity;
} placed_pose;

static placed_pose pose_placed_now(const net_endpoint *endpoint, const net_pose *pose)
{
    lope_body_state base;
    if (!lope_world_body(endpoint->world, endpoint_now(endpoint), pose->base, &base)) {
        return (placed_pose){{pose->body.position, pose->body.yaw}, pose->body.velocity};
    }
    const double heading = heading_of_body(lope_character_space(endpoint->character), &base.pose);
    /* In the air, a character's velocity includes that of the base that it left. */
    const bool is_aloft = pose->body.mode == LOPE_MODE_FALLING;
    return (placed_pose){{out_of_pose(&base.pose, pose->based_position), pose->based_yaw + heading},
                         is_aloft ? minus(pose->body.velocity, base.velocity) : pose->body.velocity};
}

/* How far the playhead is from the first pose to the second. */
static double track_share(const pose_track *track)
{
    const double from = (double)track->poses[0].tick;
    return track->count > 1 ? greater(track->playhead - from, 0) / ((double)track->poses[1].tick - from) : 0;
}

static void interpolate_pose(const net_endpoint *endpoint, const net_pose *to, double share, net_pose *pose)
{
    const net_placement start = pose_placed_now(endpoint, pose).placement;
    /* Two frames have only the world in common. */
    const net_placement way = to->base == pose->base
                                  ? placement_jump(start, pose_placed_now(endpoint, to).placement)
                                  : placement_jump((net_placement){pose->body.position, pose->body.yaw},
                                                   (net_placement){to->body.position, to->body.yaw});
    pose->body.position = advanced(start.position, way.position, share);
    pose->body.yaw = wrapped_angle(start.yaw + way.yaw * share);
    pose->body.velocity = between(pose->body.velocity, to->body.velocity, lesser(share, 1));
    pose->view_yaw = angle_between(pose->view_yaw, to->view_yaw, share);
    pose->view_pitch = mixed(pose->view_pitch, to->view_pitch, share);
    const lope_space *from = &pose->body.axes;
    lope_space axes = {from->units_per_metre, between(from->forward, to->body.axes.forward, share),
                       between(from->right, to->body.axes.right, share),
                       between(from->up, to->body.axes.up, share)};
    if (!lope_axes_are_equal(from, &to->body.axes) && lope_pose_mend_axes(&axes)) {
        pose->body.axes = axes;
    }
}

lope_vec3 lope_free_move(const net_endpoint *endpoint, const puppet_pose *body, lope_vec3 move)
{
    const lope_settings *settings = &endpoint->character->tuning->settings;
    lope_query query = query_of(endpoint->character);
    query.tick = endpoint_now(endpoint);
    lope_vec3 made = ZERO_VECTOR;
    for (int slide = 0;
         slide < 2 && !is_zero(move) && is_within(plus(body->position, move), LOPE_MAX_COORDINATE); slide++) {
        /* Narrower than the character, so that steps and rounding do not hold it up, but as low. */
        const lope_vec3 foot = advanced(plus(body->position, made), body->axes.up, settings->radius / 2);
        const lope_capsule capsule = {
            foot, advanced(foot, body->axes.up, greater(2 * body->half_height - settings->radius, 0)),
            settings->radius / 2};
        lope_hit hit;
        if (!lope_collision_sweep(&endpoint->world->collision, &query, &capsule, move, &hit) ||
            hit.depth > 0) {
            return plus(made, move);
        }
        made = advanced(made, move, hit.fraction);
        made = advanced(made, hit.normal, SLIDING_GAP * endpoint->centimetre);
        move = in_plane(scaled(move, 1 - hit.fraction), hit.normal);
    }
    return made;
}

static void extrapolate_pose(const net_endpoint *endpoint, double playhead, net_pose *pose)
{
    const placed_pose start = pose_placed_now(endpoint, pose);
    const double seconds = clamped((playhead - (double)pose->tick) * endpoint->def.tick_seconds, 0,
                                   endpoint->def.max_extrapolation);
    pose->body.position = start.placement.position;
    pose->body.position =
        plus(pose->body.position, lope_free_move(endpoint, &pose->body, scaled(start.velocity, seconds)));
    pose->body.yaw = wrapped_angle(start.placement.yaw);
}

net_pose lope_pose_track_sample(const pose_track *track, const net_endpoint *endpoint)
{
    net_pose pose = track->poses[0];
    if (track->count > 1 && track->poses[1].teleports == pose.teleports) {
        interpolate_pose(endpoint, &track->poses[1], track_share(track), &pose);
    } else {
        extrapolate_pose(endpoint, track->playhead, &pose);
    }
    const lope_vec3 edge = vec3(LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
    pose.body.position = lesser_parts(greater_parts(pose.body.position, scaled(edge, -1)), edge);
    return pose;
}
