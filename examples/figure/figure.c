/* The figure's animation graph. Each frame goes: update the layer, advance the clips, blend a
 * pose, have the layer place its feet, follow the cues, and solve the limbs. */
#include "figure/skeleton.h"

#define BLEND_SECONDS 0.15
#define GAIT_BLEND_SECONDS 0.25
#define GET_UP_SECONDS 1.0

typedef enum posture {
    ON_FOOT,
    IN_AIR,
    SLIDING,
    ROLLING,
    MANTLING,
    LYING,
    POSTURE_COUNT
} posture;

struct figure {
    const lope_character *character;
    lope_locomotion *locomotion;
    const lope_outputs *out;
    lope_frame frame; /* Keeps the last pose's curves for the next update. */

    lope_crossfade *postures, *gaits, *stances;
    lope_marker markers[3][2];
    lope_sync_player players[3];
    lope_montage *slot;
    const footwork *slot_clip;
    lope_side slot_side;
    pose mantle; /* As last seen, to blend out from. */

    pose shown;
    skeleton skeleton;
};

/* The three cycles, blended by the gaits' weights. */
typedef struct gait_blend {
    cycle clip;
    double phase, loops_per_second;
    lope_vec3 heading;
} gait_blend;

static const lope_host *host_of(const figure *self)
{
    return lope_world_host(lope_character_world(self->character));
}

static lope_result create_graph(figure *self)
{
    for (int gait = 0; gait < 3; gait++) {
        self->markers[gait][0] = (lope_marker){"left", 0};
        self->markers[gait][1] = (lope_marker){"right", cycles[gait].length / 2};
        self->players[gait] = (lope_sync_player){.group = "legs",
                                                 .markers = self->markers[gait],
                                                 .marker_count = 2,
                                                 .length = cycles[gait].length};
    }
    self->slot_clip = &single_step;
    const lope_host *host = host_of(self);
    lope_montage_def slot;
    lope_result result = lope_montage_def_init(&slot, sizeof slot);
    slot.host = *host;
    result = result ? result : lope_montage_create(&slot, &self->slot);
    result = result ? result : lope_crossfade_create(host, POSTURE_COUNT, ON_FOOT, &self->postures);
    result = result ? result : lope_crossfade_create(host, 3, LOPE_GAIT_WALKING, &self->gaits);
    result = result ? result : lope_crossfade_create(host, 2, LOPE_STANCE_STANDING, &self->stances);
    return result ? result : lope_frame_init(&self->frame, sizeof self->frame);
}

lope_result figure_create(const lope_character *character, lope_locomotion *locomotion, figure **made)
{
    const lope_world *world = lope_character_world(character);
    figure *self = lope_host_allocate(lope_world_host(world), 1, sizeof *self);
    if (!self) {
        return LOPE_ERROR_OUT_OF_MEMORY;
    }
    self->character = character;
    self->locomotion = locomotion;
    self->out = lope_locomotion_outputs(locomotion);
    const lope_result result = create_graph(self);
    if (result != LOPE_OK) {
        figure_destroy(self);
        return result;
    }
    self->skeleton.unit = lope_character_settings(character)->half_height / FIGURE_HALF_HEIGHT;
    self->frame.scale = self->skeleton.unit * 100 / lope_world_space(world)->units_per_metre;
    *made = self;
    return LOPE_OK;
}

void figure_destroy(figure *self)
{
    if (self) {
        lope_montage_destroy(self->slot);
        lope_crossfade_destroy(self->postures);
        lope_crossfade_destroy(self->gaits);
        lope_crossfade_destroy(self->stances);
        lope_host_release(host_of(self), self);
    }
}

static bool is_stepping(const figure *self)
{
    const footwork *clip = self->slot_clip;
    return lope_montage_weight(self->slot) > 0 &&
           lope_montage_time(self->slot) < clip->start + clip->step_count * clip->step_time;
}

static void play(figure *self, const footwork *clip, lope_side side, const lope_playback *playback)
{
    if (lope_montage_play(self->slot, clip->length, playback) == LOPE_OK) {
        self->slot_clip = clip;
        self->slot_side = side;
    }
}

static void follow_cue(figure *self, const lope_cue *cue)
{
    switch (cue->type) {
    case LOPE_CUE_TURN_90:
    case LOPE_CUE_TURN_180:
        play(self, &turn_steps, cue->side, &cue->playback);
        break;
    case LOPE_CUE_STOP_STEP:
    case LOPE_CUE_CORRECTIVE_STEP:
        if (!is_stepping(self)) {
            play(self, &single_step, cue->side, &cue->playback);
        }
        break;
    case LOPE_CUE_STOP_TRANSITION:
    case LOPE_CUE_STOP_SLOTS:
        lope_montage_stop(self->slot, cue->playback.blend_out);
        break;
    default:
        break; /* The poses of actions follow `action_progress` instead of playing clips. */
    }
}

static void follow_cues(figure *self)
{
    uint32_t count;
    const lope_cue *cues = lope_locomotion_cues(self->locomotion, &count);
    for (uint32_t i = 0; i < count; i++) {
        follow_cue(self, &cues[i]);
    }
    const lope_outputs *out = self->out;
    if ((out->rotate_l || out->rotate_r) && !is_stepping(self)) {
        const lope_playback playback = {turn_steps.start, out->rotate_rate, 0.05, BLEND_SECONDS};
        play(self, &turn_steps, out->rotate_l ? LOPE_SIDE_LEFT : LOPE_SIDE_RIGHT, &playback);
    }
}

static posture posture_of(const lope_outputs *out)
{
    switch (out->states.movement_state) {
    case LOPE_MOVEMENT_GROUNDED:
        if (out->states.movement_action == LOPE_DOING_ROLL) {
            return ROLLING;
        }
        return out->sliding ? SLIDING : ON_FOOT;
    case LOPE_MOVEMENT_MANTLING:
        return MANTLING;
    case LOPE_MOVEMENT_RAGDOLL:
        return LYING;
    default:
        return IN_AIR;
    }
}

static void advance_states(figure *self, double seconds)
{
    const lope_outputs *out = self->out;
    const bool gets_up = out->states.movement_action == LOPE_DOING_GET_UP;
    lope_crossfade_enter(self->postures, posture_of(out), gets_up ? GET_UP_SECONDS : BLEND_SECONDS);
    lope_crossfade_enter(self->gaits, out->states.gait, GAIT_BLEND_SECONDS);
    lope_crossfade_enter(self->stances, out->states.stance, BLEND_SECONDS);
    lope_crossfade_advance(self->postures, seconds);
    lope_crossfade_advance(self->stances, seconds);
    lope_montage_advance(self->slot, seconds, self->gaits);
    self->frame.gait_weight = lope_crossfade_curve(self->gaits, (const double[]){1, 2, 3});
    self->frame.crouch_weight = lope_crossfade_weight(self->stances, LOPE_STANCE_CROUCHING);
}

static gait_blend advance_cycles(figure *self, double seconds)
{
    const lope_outputs *out = self->out;
    const double crouch = self->frame.crouch_weight;
    for (uint32_t gait = 0; gait < 3; gait++) {
        self->players[gait].weight =
            mix(lope_crossfade_weight(self->gaits, gait), gait == LOPE_GAIT_WALKING, crouch);
        self->players[gait].rate = mix(out->standing_play_rate, out->crouching_play_rate, crouch);
    }
    lope_sync_advance(host_of(self), self->players, 3, seconds);

    const double *blend = out->velocity_blend;
    gait_blend mixed = {.heading = unit(vec(blend[LOPE_DIRECTION_FORWARD] - blend[LOPE_DIRECTION_BACKWARD],
                                            blend[LOPE_DIRECTION_RIGHT] - blend[LOPE_DIRECTION_LEFT], 0))};
    for (int gait = 0; gait < 3; gait++) {
        const lope_sync_player *player = &self->players[gait];
        mixed.clip.travel += player->weight * cycles[gait].travel;
        mixed.clip.stance += player->weight * cycles[gait].stance;
        mixed.clip.lift += player->weight * cycles[gait].lift;
        mixed.clip.lean += player->weight * cycles[gait].lean;
        mixed.clip.sink += player->weight * cycles[gait].sink;
        if (player->leads) {
            mixed.phase = fmod(player->time / player->length, 1);
            mixed.loops_per_second = player->rate / player->length;
        }
    }
    return mixed;
}

static footwork_curves slot_curves(const figure *self, int side)
{
    return footwork_at(self->slot_clip, lope_montage_time(self->slot), side == (int)self->slot_side);
}

static pose pose_on_foot(const figure *self, const gait_blend *gait)
{
    const lope_outputs *out = self->out;
    const pose idle = idle_pose();
    pose moving = cycle_pose(&gait->clip, gait->phase, out->stride_blend, gait->heading);
    moving.lifts[out->stop_foot] *= 1 - out->plant_weight;
    pose result = pose_mix(&idle, &moving, out->moving_weight);
    for (int side = 0; side < 2; side++) {
        result.lifts[side] += lope_montage_weight(self->slot) * slot_curves(self, side).lift;
    }
    return crouched(result, self->frame.crouch_weight);
}

/* An observer is not told where the ledge is, and makes do with a typical one. */
static lope_vec3 mantled_ledge(const figure *self)
{
    const lope_outputs *out = self->out;
    if (out->mantle_height == 0) {
        return vec(40, 0, 120 * (1 - ease(ramp(out->action_progress, 0, 0.6))));
    }
    return along(skeleton_clip_point(&self->skeleton, out->mantle_target.position), vec(15, 0, 2), -1);
}

static void blend_pose(figure *self, const gait_blend *gait)
{
    const lope_outputs *out = self->out;
    if (posture_of(out) == MANTLING) {
        self->mantle = mantle_pose(out->action_progress, mantled_ledge(self));
    }
    const pose poses[POSTURE_COUNT] = {pose_on_foot(self, gait),
                                       air_pose(out->land_prediction),
                                       slide_pose(),
                                       tucked_pose(),
                                       self->mantle,
                                       lying_pose()};
    self->shown = (pose){0};
    for (uint32_t i = 0; i < POSTURE_COUNT; i++) {
        pose_add(&self->shown, &poses[i], lope_crossfade_weight(self->postures, i));
    }
    self->skeleton.somersault =
        posture_of(out) == ROLLING ? 360 * ease(ramp(out->action_progress, 0.1, 0.9)) : 0;
    self->frame.foot_position = cycle_foot_position(&gait->clip, gait->phase);
}

/* A foot that is down reports a contact of now, and one that swings where and when it will land. */
static void describe_footfall(const figure *self, const gait_blend *gait, int side, lope_animated_foot *foot)
{
    const double seconds_per_loop = 1 / fmax(gait->loops_per_second, 0.1);
    const bool is_down = self->shown.lifts[side] == 0;
    const bool strides = self->out->should_move && self->out->moving_weight == 1;
    foot->descent_time = is_down || strides ? seconds_per_loop * (1 - gait->clip.stance) / 2 : 0;
    foot->time_to_contact =
        is_down ? 0 : seconds_per_loop * cycle_share_to_contact(&gait->clip, gait->phase, side);
    foot->contact_offset = skeleton_body_point(
        &self->skeleton, cycle_contact(&gait->clip, side, self->out->stride_blend, gait->heading));
}

static void describe_feet(figure *self, const gait_blend *gait)
{
    const double on_foot = lope_crossfade_weight(self->postures, ON_FOOT);
    const double slot_weight = lope_montage_weight(self->slot);
    for (int side = 0; side < 2; side++) {
        lope_animated_foot *foot = &self->frame.feet[side];
        foot->pose.position = skeleton_body_point(&self->skeleton, self->shown.ankles[side]);
        foot->enable_foot_ik = on_foot;
        foot->foot_lock =
            on_foot * mix(self->out->stop_lock[side], slot_curves(self, side).foot_lock, slot_weight);
        describe_footfall(self, gait, side, foot);
    }
}

lope_result figure_update(figure *self, double seconds, double fraction, const lope_drawn *drawn)
{
    self->frame.seconds = seconds;
    self->frame.fraction = fraction;
    self->frame.position = self->skeleton.root = drawn->smoothed;
    self->frame.yaw = self->skeleton.yaw = drawn->yaw;
    self->skeleton.space = *lope_character_space(self->character);

    lope_result result = lope_locomotion_update(self->locomotion, &self->frame);
    if (result != LOPE_OK) {
        return result;
    }
    advance_states(self, seconds);
    const gait_blend gait = advance_cycles(self, seconds);
    blend_pose(self, &gait);
    describe_feet(self, &gait);
    result = lope_locomotion_place_feet(self->locomotion, &self->frame);
    follow_cues(self);
    skeleton_solve(&self->skeleton, &self->shown, self->out, self->frame.feet[0].enable_foot_ik);
    return result;
}

const figure_line *figure_lines(const figure *self, uint32_t *count)
{
    *count = self->skeleton.line_count;
    return self->skeleton.lines;
}

figure_foot figure_foot_at(const figure *self, lope_side side)
{
    return (figure_foot){.sole = self->skeleton.soles[side],
                         .is_planted =
                             self->shown.lifts[side] == 0 && self->frame.feet[side].enable_foot_ik == 1,
                         .is_locked = self->out->feet[side].lock_alpha == 1};
}
