/* A third-person camera on lope's spring arm. */
#ifndef PLAYGROUND_CAMERA_H
#define PLAYGROUND_CAMERA_H

#include "game.h"

/* The tangent of half the field of view, from bottom to top. */
#define CAMERA_SPREAD 0.6

typedef struct camera {
    lope_spring_arm arm;
    double usual_length;
    lope_vec3 position, ahead, right, up;
} camera;

void camera_init(camera *self, const lope_space *space);
/* Lets a frame of `seconds` pass, which ends a `fraction` of the way through the game's last tick. */
void camera_follow(camera *self, const game *played, double zoom, double seconds, double fraction);

#endif
