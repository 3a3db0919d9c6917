/* A tick, drawn as lines. */
#include "movement/state/mover.h"

#define ARC_SEGMENTS 16
/* In centimetres. */
#define NORMAL_LENGTH 25.0

static void draw_line(const mover *m, lope_line_kind kind, lope_vec3 from, lope_vec3 to)
{
    m->character->draw(m->character->draw_user, kind, nearby_to_world(&m->nearby, from),
                       nearby_to_world(&m->nearby, to));
}

static void draw_sweep(const mover *m, const upright *capsule, lope_vec3 move, const lope_hit *hit)
{
    draw_line(m, LOPE_LINE_SWEEP, capsule->base, advanced(capsule->base, move, hit ? hit->fraction : 1));
    if (hit) {
        draw_line(m, LOPE_LINE_CONTACT, hit->point,
                  advanced(hit->point, hit->normal, centimetres(m, NORMAL_LENGTH)));
    }
}

/* From `centre + from`, turning toward `toward`. */
static void draw_arc(const mover *m, lope_vec3 centre, lope_vec3 from, lope_vec3 toward, double degrees)
{
    lope_vec3 last = plus(centre, from);
    for (int i = 1; i <= ARC_SEGMENTS; i++) {
        const sine_cosine turn = lope_sine_cosine(degrees * i / ARC_SEGMENTS);
        const lope_vec3 next = advanced(advanced(centre, from, turn.cosine), toward, turn.sine);
        draw_line(m, LOPE_LINE_CAPSULE, last, next);
        last = next;
    }
}

static void draw_character(const mover *m)
{
    const upright capsule = capsule_at(m, m->feet, 0);
    const lope_vec3 top = upright_top(&capsule);
    const lope_vec3 spokes[] = {yawed(vec3(capsule.radius, 0, 0), m->state->yaw),
                                yawed(vec3(0, capsule.radius, 0), m->state->yaw)};
    draw_arc(m, capsule.base, spokes[0], spokes[1], 360);
    draw_arc(m, top, spokes[0], spokes[1], 360);
    for (size_t i = 0; i < COUNT_OF(spokes); i++) {
        draw_arc(m, capsule.base, spokes[i], vec3(0, 0, -capsule.radius), 180);
        draw_arc(m, top, spokes[i], vec3(0, 0, capsule.radius), 180);
        draw_line(m, LOPE_LINE_CAPSULE, plus(capsule.base, spokes[i]), plus(top, spokes[i]));
        draw_line(m, LOPE_LINE_CAPSULE, minus(capsule.base, spokes[i]), minus(top, spokes[i]));
    }
    const floor_state *floor = &m->state->floor;
    if (floor->kind != FLOOR_NONE) {
        const lope_vec3 ground = raised(m->feet, floor->height);
        draw_line(m, LOPE_LINE_FLOOR, ground, advanced(ground, floor->normal, centimetres(m, NORMAL_LENGTH)));
    }
}

static const tracer line_tracer = {draw_sweep, draw_character};

lope_result lope_character_set_debug_draw(lope_character *character, lope_line_function *draw, void *user)
{
    if (!character) {
        return REFUSE_NULL(NULL, "character");
    }
    character->tracer = draw ? &line_tracer : NULL;
    character->draw = draw;
    character->draw_user = user;
    wake(character);
    return LOPE_OK;
}
