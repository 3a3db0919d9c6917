#include "shapes.h"

#include "gl.h"

#include "sim/vectors.h"

enum {
    BODY_SIDES = 32
};

void shapes_box(lope_box box, lope_vec3 origin)
{
    /* Each bit of a corner's number chooses the far side on one axis. */
    static const uint8_t corners[] = {0, 1, 3, 2, 4, 5, 7, 6, 0, 1, 5, 4, 2, 3, 7, 6, 0, 2, 6, 4, 1, 3, 7, 5};
    glBegin(GL_QUADS);
    for (size_t i = 0; i < sizeof corners; i++) {
        const lope_vec3 corner = {corners[i] & 1 ? box.max.x : box.min.x,
                                  corners[i] & 2 ? box.max.y : box.min.y,
                                  corners[i] & 4 ? box.max.z : box.min.z};
        gl_vertex(sim_minus(corner, origin));
    }
    glEnd();
}

static lope_vec3 unit(lope_vec3 v)
{
    return sim_scaled(v, 1 / sim_length(v));
}

static lope_space axes_along(lope_vec3 axis)
{
    lope_space axes = {.units_per_metre = 1, .up = sim_length(axis) > 0 ? unit(axis) : (lope_vec3){0, 1, 0}};
    axes.forward =
        unit(sim_cross(axes.up, fabs(axes.up.x) < 0.5 ? (lope_vec3){1, 0, 0} : (lope_vec3){0, 1, 0}));
    axes.right = sim_cross(axes.up, axes.forward);
    return axes;
}

void shapes_capsule(lope_capsule capsule, int sides, lope_vec3 origin)
{
    const lope_space axes = axes_along(sim_minus(capsule.b, capsule.a));
    const lope_vec3 ends[] = {sim_minus(capsule.a, origin), sim_minus(capsule.b, origin)};
    const int cap_rings = sides / 4;
    for (int band = 0; band <= 2 * cap_rings; band++) {
        glBegin(GL_TRIANGLE_STRIP);
        for (int i = 0; i < 2 * (sides + 1); i++) {
            const int ring = band + i % 2;
            const int side = i / 2;
            const int end = ring > cap_rings;
            const double pitch = 90.0 * (ring - end - cap_rings) / cap_rings;
            const lope_vec3 spoke = lope_space_direction(&axes, 360.0 * side / sides, pitch);
            gl_vertex(sim_along(ends[end], spoke, capsule.radius));
        }
        glEnd();
    }
}

void shapes_body(const sim_body *body, lope_vec3 origin)
{
    if (body->shape == SIM_SHAPE_BOX) {
        shapes_box(body->bounds, origin);
    } else if (body->shape == SIM_SHAPE_CAPSULE) {
        shapes_capsule(body->capsule, BODY_SIDES, origin);
    } else {
        glBegin(GL_TRIANGLES);
        for (uint32_t i = 0, count = sim_body_triangle_count(body); i < count; i++) {
            lope_vec3 corners[3];
            sim_body_triangle(body, i, corners);
            for (size_t k = 0; k < 3; k++) {
                gl_vertex(sim_minus(corners[k], origin));
            }
        }
        glEnd();
    }
}
