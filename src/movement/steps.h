/* The parts of a tick, by the file that holds each. */
#ifndef LOPE_MOVEMENT_STEPS_H
#define LOPE_MOVEMENT_STEPS_H

#include "movement/mover.h"

/* modes.c */
void lope_enter_mode(mover *m, lope_mode mode, uint8_t sub_mode);
void lope_run_modes(mover *m);
/* The length of the next substep of walking or falling. */
double lope_substep(const mover *m, double seconds_left);

/* One file for each mode. Each uses some of the time that is left, and returns the rest. */
double lope_walk(mover *m, double seconds_left);
double lope_nav_walk(mover *m, double seconds_left);
double lope_fall(mover *m, double seconds_left);
double lope_fly(mover *m, double seconds_left);
double lope_swim(mover *m, double seconds_left);
double lope_float(mover *m, double seconds_left);

/* walking.c */
/* Finds a floor within `reach` and hovers over it, or else starts to fall. */
void lope_take_footing(mover *m, double reach);

/* falling.c */
void lope_land(mover *m, const lope_hit *contact, const floor_state *floor, double seconds_left);

/* flying.c */
/* Moves without a floor, stepping over or sliding along what is in the way. True if anything was. */
bool lope_move_freely(mover *m, lope_vec3 move, lope_hit *first);
/* Makes that move at a velocity, and keeps the velocity that came of it. */
bool lope_drift(mover *m, lope_vec3 velocity, double seconds, lope_hit *first);

/* swimming.c */
/* Starts to swim if the centre is in water. */
void lope_check_water(mover *m);

/* step_up.c */
/* Tries to get over an obstacle with a level move. Returns the share of the move that it made, or 0. */
double lope_step_up(mover *m, const lope_hit *obstacle, lope_vec3 move, double ground);

/* push_out.c */
void lope_push_out(mover *m);

/* base.c */
void lope_follow_base(mover *m);
/* Makes the floor's body the base, if it moves. */
void lope_take_base(mover *m);
/* Notes the ground's velocity, which lope_impart_velocity adds when this tick's moves are over. */
void lope_leave_ground(mover *m);
void lope_impart_velocity(mover *m);
/* Makes the velocity relative to a new floor, and lets it carry the character for the rest of the tick. */
void lope_join_ground(mover *m, double seconds_left);
bool lope_read_body(const mover *m, const lope_surface *surface, lope_body_state *body);
lope_vec3 lope_body_velocity_at(const mover *m, const lope_body_state *body, lope_vec3 point);

/* jump.c */
void lope_process_jump(mover *m);

/* stance.c */
void lope_update_stance(mover *m);

/* forces.c */
void lope_apply_forces(mover *m);
void lope_apply_launch(mover *m);

/* root_motion.c */
void lope_finish_sources(mover *m);
void lope_evaluate_root_motion(mover *m);
/* Remembers what the next tick must know of this one's root motion. */
void lope_close_root_motion(mover *m);

/* source_motion.c */
/* What a source wants for the next `seconds` of its life: a local velocity, and perhaps a turn. */
lope_source_step lope_evaluate_source(mover *m, active_source *source, double seconds);

/* rotation.c */
void lope_rotate(mover *m);

/* triggers.c */
void lope_update_triggers(mover *m);

/* pushing.c */
void lope_push_body(mover *m, const lope_hit *hit);
void lope_repel_body(mover *m, const lope_hit *overlap);
void lope_weigh_on_floor(mover *m);

/* others.c */
/* Replaces the hit, or makes one, if a character is in the way sooner. Returns whether there is one. */
bool lope_sweep_characters(mover *m, const upright *capsule, lope_vec3 move, bool has_hit, lope_hit *hit);
void lope_overlap_characters(mover *m, const upright *capsule, overlap_list *list);

/* hooks.c */
void lope_run_before_hooks(mover *m);
double lope_run_custom_mode(mover *m, double seconds_left);
void lope_run_after_hooks(mover *m);

/* debug_lines.c */
void lope_draw_sweep(const mover *m, const upright *capsule, lope_vec3 move, const lope_hit *hit);
void lope_draw_character(const mover *m);

#endif
