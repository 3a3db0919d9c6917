#include "movement/world/meetings.h"

#include "collision/rounds.h"
#include "movement/rules/pushing.h"
#include "movement/rules/slide.h"
#include "movement/state/look_ahead.h"

/* How many others one character is parted from in a tick. Overlaps that remain are pushed out in the next. */
#define MAX_MEETINGS 3

typedef struct meeting {
    uint32_t other; /* Its index in the world. */
    lope_hit hit;   /* Along the first one's axes. */
} meeting;

static lope_vec3 move_of(const lope_world *world, uint32_t index)
{
    const lope_character *character = world->characters[index];
    return minus(minus(character->state.position, world->crowd.members[index].feet), character->yielded);
}

static bool sweep_pair(const lope_world *world, uint32_t index, uint32_t other, lope_hit *hit)
{
    const lope_space *axes = &world->characters[index]->tuning->axes;
    const lope_capsule *own = &world->crowd.members[index].capsule;
    const crowd_member *member = &world->crowd.members[other];
    const upright capsule = {ZERO_VECTOR, length(minus(own->b, own->a)),
                             own->radius + SKIN * world->centimetre};
    const round_shape shape = {{into_space(axes, minus(member->capsule.a, own->a)),
                                into_space(axes, minus(member->capsule.b, own->a)), member->capsule.radius},
                               {member->id, 0, LOPE_SURFACE_CHARACTER}};
    const lope_vec3 relative = into_space(axes, minus(move_of(world, index), move_of(world, other)));
    return lope_round_sweep(&capsule, relative, &shape, world->centimetre, hit);
}

/* The one of a pair that moved farther finds the other, so nobody has to search as wide as the fastest. */
static bool find_meeting(const lope_world *world, uint32_t index, meeting *first)
{
    const crowd_member *own = &world->crowd.members[index];
    const lope_vec3 move = move_of(world, index);
    if (is_zero(move) || own->rule.mask == 0 || world->characters[index]->is_placed) {
        return false;
    }
    const lope_box box =
        box_widened(box_swept(box_of_capsule(&own->capsule), move), length(move) + SKIN * world->centimetre);
    crowd_search search;
    lope_crowd_search(&world->crowd, &box, &search);
    bool has_met = false;
    for (const crowd_member *member; (member = crowd_next_blocker(&search, own->id, own->rule)) != NULL;) {
        meeting found = {.other = (uint32_t)(member - world->crowd.members)};
        if (!world->characters[found.other]->is_placed &&
            length_squared(move_of(world, found.other)) <= length_squared(move) &&
            sweep_pair(world, index, found.other, &found.hit) &&
            (!has_met || lope_hit_precedes(&found.hit, &first->hit))) {
            *first = found;
            has_met = true;
        }
    }
    return has_met;
}

/* `away` is a unit vector in the world. */
static void take_back(lope_character *character, lope_vec3 away, double distance, uint64_t other)
{
    if (distance <= 0) {
        return;
    }
    mover m;
    wake(character);
    lope_mover_open(&m, character);
    m.meets_characters = false;
    const lope_vec3 normal = local_direction(&m, away);
    lope_slide(&m, scaled(normal, distance), NULL);

    const lope_vec3 point = advanced(centre_of(&m), normal, -m.settings->radius);
    character->report.shown = 0;
    lope_note_hit(
        &m, &(lope_hit){.point = point, .normal = normal, .surface = {other, 0, LOPE_SURFACE_CHARACTER}});
    character->report.shown = character->report.count;

    lope_vec3 *velocity = &m.state->velocity;
    if (!m.settings->shoves || !is_grounded(m.state)) {
        *velocity = advanced(*velocity, normal, -lesser(dot(*velocity, normal), 0));
    }
    velocity->z = is_grounded(m.state) ? 0 : velocity->z;
    lope_mover_close(&m);
}

/* How far a character has come toward another by itself. A manual one's place is not the world's to change,
 * and one on the ground does not give way to one on top. */
static double own_approach(const lope_world *world, uint32_t index, lope_vec3 away, bool counts_frame)
{
    const lope_character *character = world->characters[index];
    const bool bears = is_grounded(&character->state) &&
                       -dot(away, character->tuning->axes.up) >= character->tuning->walkable_normal_z;
    const lope_vec3 move = minus(move_of(world, index), counts_frame ? ZERO_VECTOR : character->carried);
    const double approach = -dot(move, away);
    return character->is_manual || bears || approach < LEAST_MOVE * world->centimetre ? 0 : approach;
}

/* Each gives way by its share of the approach. If neither made any, their frames did. */
static void part_pair(lope_world *world, uint32_t index, const meeting *met)
{
    lope_character *one = world->characters[index];
    lope_character *other = world->characters[met->other];
    const lope_vec3 away = out_of_space(&one->tuning->axes, met->hit.normal);
    const lope_vec3 toward = scaled(away, -1);
    const bool counts_frames =
        own_approach(world, index, away, false) + own_approach(world, met->other, toward, false) == 0;
    const double share = own_approach(world, index, away, counts_frames);
    const double other_share = own_approach(world, met->other, toward, counts_frames);
    if (share + other_share > 0) {
        const double approach = dot(minus(move_of(world, index), move_of(world, met->other)), toward);
        const double excess = approach * (1 - met->hit.fraction) / (share + other_share);
        take_back(one, away, excess * share, other->id);
        take_back(other, toward, excess * other_share, one->id);
    }
}

void lope_part_characters(lope_world *world)
{
    for (uint32_t i = 0; i < world->character_count; i++) {
        prefetch_ahead(world, i);
        if (world->characters[i]->is_apart || world->characters[i]->is_published) {
            continue;
        }
        meeting met;
        for (int count = 0; count < MAX_MEETINGS && find_meeting(world, i, &met); count++) {
            part_pair(world, i, &met);
        }
    }
}
