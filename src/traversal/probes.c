#include "traversal/probes.h"

/* These are centimetres. The probe is thin, but does not slip through cracks as a ray does. */
#define FEELER_WIDTH 3.0
/* A lip that is built at a limit's height counts as within it. */
#define LIP_TOLERANCE 0.3
/* The wall is looked for this far under the lowest lip, so that the probe meets it squarely. */
#define UNDER_THE_LIP 10.0
/* A leaning wall's top begins behind its foot, so the probe for it goes in by this, up to so many times. */
#define LIP_STRIDE 2.0
#define LIP_TRIES 8
/* A wall's normal rises or sinks by less than this. */
#define WALL_NORMAL_RISE 0.35

bool lope_is_way_blocked(const traverser *t, lope_vec3 from, lope_vec3 move, lope_hit *hit)
{
    const lope_capsule capsule = lope_character_capsule(t->character);
    return lope_character_probe(t->character, from, capsule.radius,
                                length(minus(capsule.b, capsule.a)) / 2 + capsule.radius, move, hit);
}

bool lope_feel(const traverser *t, lope_vec3 from, double low, double high, lope_vec3 move, lope_hit *hit)
{
    const double radius = FEELER_WIDTH * t->centimetre;
    return lope_character_probe(t->character, advanced(from, t->up, low - radius), radius,
                                (high - low) / 2 + radius, move, hit);
}

static bool gives_no_grip(const lope_hit *hit)
{
    return (hit->surface.flags & (LOPE_SURFACE_NO_GRIP | LOPE_SURFACE_CHARACTER)) != 0;
}

static handhold handhold_at(const traverser *t, const lope_hit *hit)
{
    const bool moves = hit->surface.flags & (LOPE_SURFACE_MOVING | LOPE_SURFACE_DYNAMIC);
    return (handhold){hit->point, normalized(level_part(t, hit->normal)), moves ? hit->surface.body : 0};
}

lope_denial lope_find_wall(const traverser *t, lope_vec3 direction, handhold *wall)
{
    lope_hit hit;
    if (!lope_is_way_blocked(t, feet_of(t), scaled(direction, t->def->wall_reach), &hit) ||
        fabs(dot(hit.normal, t->up)) > WALL_NORMAL_RISE) {
        return LOPE_DENIAL_NO_WALL;
    }
    *wall = handhold_at(t, &hit);
    return gives_no_grip(&hit) ? LOPE_DENIAL_FORBIDDEN : LOPE_DENIAL_NONE;
}

/* The probe gets over the top by sweeps alone, since it could not tell that it starts inside a wall. */
static lope_denial find_top(const traverser *t, const lip_search *search, double high, const handhold *wall,
                            double depth, lope_hit *top)
{
    const double radius = FEELER_WIDTH * t->centimetre;
    const lope_vec3 across = level_part(t, minus(advanced(wall->point, wall->normal, -depth), search->from));
    if (lope_feel(t, search->from, high + radius, high + radius, across, top)) {
        return LOPE_DENIAL_TOO_HIGH;
    }
    const double drop = high - search->low + LIP_TOLERANCE * t->centimetre;
    if (!lope_feel(t, plus(search->from, across), high + radius, high + radius, scaled(t->up, -drop), top)) {
        return LOPE_DENIAL_TOO_LOW;
    }
    return lope_character_can_walk_on(t->character, top->normal, &top->surface) ? LOPE_DENIAL_NONE
                                                                                : LOPE_DENIAL_TOO_STEEP;
}

lope_denial lope_find_lip(const traverser *t, const lip_search *search, handhold *lip)
{
    const double radius = FEELER_WIDTH * t->centimetre;
    const double tolerance = LIP_TOLERANCE * t->centimetre;
    const double bottom = search->low - lesser(UNDER_THE_LIP * t->centimetre, fabs(search->low) / 2);
    lope_hit hit;
    if (!lope_feel(t, search->from, bottom, search->high, scaled(search->facing, search->reach - radius),
                   &hit) ||
        dot(hit.normal, search->facing) > -LEAST_INTENT) {
        return LOPE_DENIAL_NO_WALL;
    }
    if (gives_no_grip(&hit)) {
        return LOPE_DENIAL_FORBIDDEN;
    }
    const handhold wall = handhold_at(t, &hit);
    double high = search->high + tolerance;
    if (lope_feel(t, search->from, bottom, bottom, scaled(t->up, high + radius - bottom), &hit)) {
        high = mixed(bottom, high + radius, hit.fraction) - radius - tolerance;
    }
    lope_denial denial = high < search->low ? LOPE_DENIAL_NO_ROOM : LOPE_DENIAL_TOO_STEEP;
    double depth = 0;
    for (int tries = 0; tries < LIP_TRIES && denial == LOPE_DENIAL_TOO_STEEP; tries++) {
        depth += LIP_STRIDE * t->centimetre;
        denial = find_top(t, search, high, &wall, depth, &hit);
    }
    if (denial != LOPE_DENIAL_NONE) {
        return denial;
    }
    *lip = handhold_at(t, &hit);
    lip->normal = wall.normal;
    lip->point = advanced(advanced(wall.point, t->up, dot(minus(hit.point, wall.point), t->up)), wall.normal,
                          LIP_STRIDE * t->centimetre - depth);
    return gives_no_grip(&hit) ? LOPE_DENIAL_FORBIDDEN : LOPE_DENIAL_NONE;
}
