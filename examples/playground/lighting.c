#include "lighting.h"

#include "sim/vectors.h"

/* In metres. */
#define NEAR_PLANE 0.08
#define FAR_PLANE 1000.0
#define SHADOW_REACH 24.0 /* From the middle of the map, which lies ahead of the camera, to its edge. */
#define SHADOW_DEPTH 60.0

#define SUN_YAW 50.0
#define SUN_PITCH (-48.0)
#define HAZE 0xdfe8ef
#define ZENITH 0x6fa3d8

enum {
    SHADOW_TEXELS = 2048
};

static const char VERTEX_SHADER[] = "#version 120\n"
                                    "uniform float metre;\n"
                                    "varying vec3 place, own;\n"
                                    "void main() {\n"
                                    "    place = (gl_ModelViewMatrix * gl_Vertex).xyz;\n"
                                    "    own = gl_Vertex.xyz / metre;\n"
                                    "    gl_FrontColor = gl_Color;\n"
                                    "    gl_Position = ftransform();\n"
                                    "}\n";

static const char FRAGMENT_SHADER[] =
    "#version 120\n"
    "uniform float metre, grid, texel;\n"
    "uniform vec3 up, sunlight, haze;\n"
    "uniform mat4 to_shadow_map;\n"
    "uniform sampler2DShadow shadow_map;\n"
    "varying vec3 place, own;\n"
    "float unshaded(vec3 normal) {\n"
    "    vec3 p = (to_shadow_map * vec4(place + normal * 0.05 * metre, 1.0)).xyz * 0.5 + 0.5;\n"
    "    float sum = 0.0;\n"
    "    for (float i = 0.0; i < 4.0; i++) {\n"
    "        vec2 offset = vec2(mod(i, 2.0), floor(i / 2.0)) - 0.5;\n"
    "        sum += shadow2D(shadow_map, p + vec3(offset * texel, 0.0)).r;\n"
    "    }\n"
    "    vec3 edge = abs(p - 0.5);\n"
    "    return mix(sum / 4.0, 1.0, smoothstep(0.45, 0.5, max(edge.x, max(edge.y, edge.z))));\n"
    "}\n"
    "float grid_line() {\n"
    "    vec3 pixel = fwidth(own) + 1e-6;\n"
    "    vec3 across = step(abs(normalize(cross(dFdx(own), dFdy(own)))), vec3(0.99));\n"
    "    vec3 near = 1.0 - smoothstep(0.0, 1.0, (abs(fract(own + 0.5) - 0.5) - 0.006) / pixel);\n"
    "    vec3 line = near * across * (1.0 - smoothstep(0.02, 0.25, pixel));\n"
    "    return max(line.x, max(line.y, line.z));\n"
    "}\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));\n"
    "    normal = faceforward(normal, place, normal);\n"
    "    float sun = max(-dot(normal, sunlight), 0.0) * unshaded(normal);\n"
    "    vec3 sky = mix(vec3(0.50, 0.49, 0.52), vec3(0.62, 0.67, 0.76), dot(normal, up) * 0.5 + 0.5);\n"
    "    vec3 lit = gl_Color.rgb * (1.0 - grid * grid_line()) * (sky + sun * vec3(0.56, 0.49, 0.36));\n"
    "    gl_FragColor = vec4(mix(haze, lit, exp(-length(place) / (300.0 * metre))), gl_Color.a);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum kind, const char *source)
{
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static bool create_program(lighting *self, sim_problem *problem)
{
    self->program = glCreateProgram();
    attach_shader(self->program, GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(self->program, GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(self->program);
    GLint is_linked = GL_FALSE;
    char log[512] = "";
    glGetProgramiv(self->program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(self->program, sizeof log, NULL, log);
    return is_linked || sim_fail(problem, SIM_UNSUPPORTED, "the display's OpenGL lacks GLSL 1.20: %s", log);
}

static bool create_shadow_map(lighting *self, sim_problem *problem)
{
    glGenTextures(1, &self->shadow_map);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &self->shadow_buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_buffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, self->shadow_map, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           sim_fail(problem, SIM_UNSUPPORTED, "the display's OpenGL cannot draw into a depth texture");
}

static void set_vector(const lighting *self, const char *name, lope_vec3 v)
{
    glUniform3f(glGetUniformLocation(self->program, name), (GLfloat)v.x, (GLfloat)v.y, (GLfloat)v.z);
}

bool lighting_init(lighting *self, const lope_space *space, sim_problem *problem)
{
    *self = (lighting){.space = *space,
                       .sun = {.forward = lope_space_direction(space, SUN_YAW, SUN_PITCH),
                               .right = lope_space_direction(space, SUN_YAW + 90, 0),
                               .up = lope_space_direction(space, SUN_YAW, SUN_PITCH + 90)}};
    if (!create_program(self, problem) || !create_shadow_map(self, problem)) {
        return false;
    }
    glUseProgram(self->program);
    glUniform1f(glGetUniformLocation(self->program, "metre"), (GLfloat)space->units_per_metre);
    glUniform1f(glGetUniformLocation(self->program, "texel"), 1.0F / SHADOW_TEXELS);
    set_vector(self, "up", space->up);
    set_vector(self, "sunlight", self->sun.forward);
    set_vector(self, "haze", sim_scaled((lope_vec3){HAZE >> 16, HAZE >> 8 & 255, HAZE & 255}, 1.0 / 255));
    return true;
}

/* Ends a projection with the turn into these axes, of either handedness, and starts on the model. */
static void look_along(lope_vec3 ahead, lope_vec3 right, lope_vec3 up)
{
    const GLdouble turn[16] = {right.x, up.x, -ahead.x, 0, right.y, up.y, -ahead.y, 0,
                               right.z, up.z, -ahead.z, 0, 0,       0,    0,        1};
    glMultMatrixd(turn);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
}

/* The map moves by whole texels, so that the edges of shadows hold still. */
static double middle_of_map(const camera *view, lope_vec3 axis, double reach)
{
    const double texel = 2 * reach / SHADOW_TEXELS;
    const double middle = sim_dot(sim_along(view->position, view->ahead, reach / 2), axis);
    return texel * round(middle / texel) - sim_dot(view->position, axis);
}

void lighting_begin_shadows(lighting *self, const camera *view)
{
    const double reach = SHADOW_REACH * self->space.units_per_metre;
    const double depth = SHADOW_DEPTH * self->space.units_per_metre;
    const double x = middle_of_map(view, self->sun.right, reach);
    const double y = middle_of_map(view, self->sun.up, reach);
    glUseProgram(0);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_buffer);
    glViewport(0, 0, SHADOW_TEXELS, SHADOW_TEXELS);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(x - reach, x + reach, y - reach, y + reach, -depth, depth);
    look_along(self->sun.forward, self->sun.right, self->sun.up);
    glGetFloatv(GL_PROJECTION_MATRIX, self->to_shadow_map);
}

/* A cone around the camera, from the horizon up. */
static void draw_sky(const lope_space *space)
{
    glDisable(GL_DEPTH_TEST);
    glBegin(GL_TRIANGLE_FAN);
    gl_colour(ZENITH, 1);
    gl_vertex(sim_scaled(space->up, space->units_per_metre / 2));
    gl_colour(HAZE, 1);
    for (int yaw = 0; yaw <= 360; yaw += 15) {
        gl_vertex(sim_scaled(lope_space_direction(space, yaw, 0), space->units_per_metre));
    }
    glEnd();
    glEnable(GL_DEPTH_TEST);
}

void lighting_begin_view(const lighting *self, const camera *view, screen size)
{
    const double metre = self->space.units_per_metre;
    const double top = CAMERA_SPREAD * NEAR_PLANE * metre;
    const double side = top * size.width / size.height;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.width, size.height);
    glClearColor((HAZE >> 16) / 255.0F, (HAZE >> 8 & 255) / 255.0F, (HAZE & 255) / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-side, side, -top, top, NEAR_PLANE * metre, FAR_PLANE * metre);
    look_along(view->ahead, view->right, view->up);
    draw_sky(&self->space);

    glUseProgram(self->program);
    glBindTexture(GL_TEXTURE_2D, self->shadow_map);
    glUniformMatrix4fv(glGetUniformLocation(self->program, "to_shadow_map"), 1, GL_FALSE,
                       self->to_shadow_map);
}

void lighting_set_grid(const lighting *self, float strength)
{
    glUniform1f(glGetUniformLocation(self->program, "grid"), strength);
}
