/* From a pose and the layer's feet to lines in the world. */
#ifndef FIGURE_SKELETON_H
#define FIGURE_SKELETON_H

#include "figure/clips.h"
#include "figure/figure.h"

#define MAX_SKELETON_LINES 32

typedef struct skeleton {
    lope_space space;
    double unit; /* The world's length of one of a clip's centimetres. */
    lope_vec3 root;
    double yaw;
    double somersault; /* Of the whole figure, forward. */
    figure_line lines[MAX_SKELETON_LINES];
    uint32_t line_count;
    lope_vec3 soles[2];
} skeleton;

/* A clip's point in lope's body space. */
lope_vec3 skeleton_body_point(const skeleton *self, lope_vec3 point);
/* A point of the world as a clip's. */
lope_vec3 skeleton_clip_point(const skeleton *self, lope_vec3 world);
/* `foot_ik` is how far the layer's offsets apply. */
void skeleton_solve(skeleton *self, const pose *shown, const lope_outputs *out, double foot_ik);

#endif
