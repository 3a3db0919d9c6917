#include "camera.h"

#include "sim/vectors.h"

void camera_init(camera *self, const lope_space *space)
{
    *self = (camera){0};
    lope_spring_arm_init(&self->arm, sizeof self->arm, space);
    self->usual_length = self->arm.max_length;
}

/* The view turns once a tick, and a display may be faster. */
static void turn_between_ticks(camera *self, const game *played, double fraction)
{
    const lope_pawn *pawn = lope_character_pawn(played->hero);
    const lope_space *axes = lope_character_space(played->hero);
    const double turn = remainder(lope_pawn_view_yaw(pawn) - played->old_view_yaw, 360);
    const double yaw = played->old_view_yaw + fraction * turn;
    const double pitch =
        played->old_view_pitch + fraction * (lope_pawn_view_pitch(pawn) - played->old_view_pitch);
    self->ahead = lope_space_direction(axes, yaw, pitch);
    self->right = lope_space_direction(axes, yaw + 90, 0);
    self->up = lope_space_direction(axes, yaw, pitch + 90);
}

void camera_follow(camera *self, const game *played, double zoom, double seconds, double fraction)
{
    const lope_drawn drawn = lope_character_drawn(played->hero, fraction);
    self->arm.max_length = zoom * self->usual_length;
    lope_spring_arm_update(&self->arm, played->hero, drawn.eye, seconds, &self->position);
    turn_between_ticks(self, played, fraction);
    self->position = sim_along(drawn.eye, self->ahead, -self->arm.length);
}
