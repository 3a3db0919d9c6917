#include "net/client/company.h"

#include "net/client/observer.h"

/* A guess goes on for no longer than this. */
#define MAX_GUESSED_SECONDS 1.0

bool lope_company_init(company *others, const net_endpoint *endpoint)
{
    others->endpoint = endpoint;
    if (!endpoint->world->characters_collide) {
        return true;
    }
    others->trail = lope_host_allocate(endpoint->host, endpoint->def.max_moves, sizeof *others->trail);
    return others->trail && lope_crowd_reserve(&others->crowd, endpoint->host, MAX_COMPANY);
}

void lope_company_release(company *others)
{
    lope_host_release(others->endpoint->host, others->trail);
    lope_host_release(others->endpoint->host, others->crowd.members);
}

/* From the newest pose that is not after `start`, or else the oldest. */
static ghost ghost_of(const lope_observer *observer, uint64_t start)
{
    const pose_track *track = &observer->track;
    const net_pose *pose = &track->poses[track->count - 1];
    while (pose > track->poses && pose->tick > start) {
        pose--;
    }
    const lope_character *character = observer->endpoint.character;
    const lope_space *axes = &character->tuning->axes;
    const lope_settings *settings = &character->tuning->settings;
    ghost guess = {character,
                   {.position = pose->body.position,
                    .velocity = into_space(axes, pose->body.velocity),
                    .yaw = pose->body.yaw,
                    .half_height = clamped(pose->body.half_height, settings->radius, settings->half_height),
                    .flags = pose->body.is_crouched ? STATE_CROUCHED : 0,
                    .mode = (uint8_t)(pose->body.mode == LOPE_MODE_CUSTOM ? LOPE_MODE_NONE : pose->body.mode),
                    .floor.normal = {0, 0, 1}},
                   pose->tick,
                   pose->input,
                   pose->top_speed};
    character_state *state = &guess.state;
    lope_body_state base;
    if (lope_world_body(character->world, pose->tick, pose->base, &base)) {
        state->position = out_of_pose(&base.pose, pose->based_position);
        if (character->world->modes[state->mode].has_base) {
            state->base = pose->base;
            state->base_pose = base.pose;
            set_flag(state, STATE_HAS_BASE, true);
        } else if (state->mode == LOPE_MODE_FALLING) {
            state->carry = into_space(axes, base.velocity);
            state->carry_left = MAX_GUESSED_SECONDS;
            state->velocity = minus(state->velocity, state->carry);
            set_flag(state, STATE_HAS_CARRY, true);
        }
    }
    state->velocity.z = is_grounded(state) ? 0 : state->velocity.z;
    return guess;
}

static double pace_of(const lope_character *character, const character_state *state, double top_speed)
{
    return greater(length(state->velocity), top_speed) +
           (is_grounded(state) ? 0 : fabs(character->tuning->gravity) * MAX_GUESSED_SECONDS / 4);
}

/* How far they stay apart at least, if each goes as fast as it may toward the other. */
static double spare_distance(const net_endpoint *endpoint, const ghost *guess, uint64_t start, uint64_t end)
{
    const lope_character *own = endpoint->character;
    const double seconds =
        lesser(((double)end - (double)guess->tick) * endpoint->def.tick_seconds, MAX_GUESSED_SECONDS);
    lope_vec3 position =
        advanced(guess->state.position, out_of_space(&guess->original->tuning->axes, guess->state.carry),
                 ((double)start - (double)guess->tick) * endpoint->def.tick_seconds);
    lope_body_state base;
    if (lope_world_body(own->world, start, guess->state.base, &base)) {
        position = out_of_pose(&base.pose, into_pose(&guess->state.base_pose, position));
    }
    const lope_settings *settings = &own->tuning->settings;
    const lope_vec3 offset = into_space(&own->tuning->axes, minus(position, own->state.position));
    const double height =
        greater(fabs(offset.z) - 2 * greater(settings->half_height, guess->state.half_height), 0);
    return length(vec3(offset.x, offset.y, height)) - 2 * settings->radius -
           guess->original->tuning->settings.radius -
           pace_of(guess->original, &guess->state, guess->top_speed) * greater(seconds, 0) -
           pace_of(own, &own->state, settings->max_walk_speed) * (double)(end - start) *
               endpoint->def.tick_seconds;
}

static void invite_ghost(company *others, double *spares, const ghost *guess, double spare)
{
    uint32_t farthest = 0;
    for (uint32_t i = 1; i < others->ghost_count; i++) {
        farthest = spares[i] > spares[farthest] ? i : farthest;
    }
    if (spare > 0 || (others->ghost_count == MAX_GHOSTS && spare >= spares[farthest])) {
        return;
    }
    const uint32_t at = others->ghost_count < MAX_GHOSTS ? others->ghost_count++ : farthest;
    others->ghosts[at] = *guess;
    spares[at] = spare;
}

/* One that this machine moves is met as the world's tick began. */
static void invite_local(company *others, const lope_character *character, uint64_t start, uint64_t end)
{
    const crowd_member *member = lope_crowd_find(&character->world->crowd, character->id);
    const ghost standing = {.original = character, .state = character->state, .tick = start};
    if (member && others->local_count < COUNT_OF(others->locals) &&
        spare_distance(others->endpoint, &standing, start, end) <= 0) {
        others->locals[others->local_count++] = *member;
    }
}

void lope_company_gather(company *others, uint64_t start, uint64_t end)
{
    const net_endpoint *endpoint = others->endpoint;
    const lope_world *world = endpoint->world;
    const blocking_rule rule = blocking_rule_of(&endpoint->character->tuning->settings);
    double spares[MAX_GHOSTS];
    others->is_needed = others->trail && world->peer.observer_count > 0;
    others->ghost_count = others->local_count = 0;
    for (uint32_t i = 0; others->is_needed && i < world->character_count; i++) {
        const lope_character *character = world->characters[i];
        const lope_observer *observer = (lope_observer *)endpoint_of(character, LOPE_ROLE_OBSERVER);
        if (character == endpoint->character ||
            !block_each_other(rule, blocking_rule_of(&character->tuning->settings))) {
            continue;
        }
        if (observer && observer->track.count > 0) {
            ghost guess = ghost_of(observer, start);
            invite_ghost(others, spares, &guess, spare_distance(endpoint, &guess, start, end));
        } else {
            invite_local(others, character, start, end);
        }
    }
}

static void add_in_order(crowd *all, crowd_member member)
{
    uint32_t at = all->count++;
    for (; at > 0 && all->members[at - 1].id > member.id; at--) {
        all->members[at] = all->members[at - 1];
    }
    all->members[at] = member;
}

/* Puts the crowd together as this tick began. */
static void assemble_company(company *others, uint64_t tick, crowd *all)
{
    const net_endpoint *endpoint = others->endpoint;
    all->count = 0;
    if (tick < others->trail_end && others->trail_end - tick <= others->trail_count) {
        add_in_order(all, others->trail[tick % endpoint->def.max_moves]);
    }
    for (uint32_t i = 0; i < others->ghost_count; i++) {
        add_in_order(all, lope_crowd_describe(others->ghosts[i].original, &others->ghosts[i].state));
    }
    for (uint32_t i = 0; i < others->local_count; i++) {
        add_in_order(all, others->locals[i]);
    }
    lope_crowd_arrange(all, endpoint->def.tick_seconds, endpoint->centimetre);
}

static void run_ghosts_until(company *others, uint64_t tick, crowd *all)
{
    const net_endpoint *endpoint = others->endpoint;
    const uint32_t longest = endpoint_ticks(endpoint, MAX_GUESSED_SECONDS);
    uint64_t first = tick;
    for (ghost *guess = others->ghosts; guess < others->ghosts + others->ghost_count; guess++) {
        guess->tick = guess->tick + longest < tick ? tick : guess->tick;
        first = guess->tick < first ? guess->tick + 1 : first;
    }
    for (uint64_t now = first; now < tick; now++) {
        assemble_company(others, now, all);
        for (ghost *guess = others->ghosts; guess < others->ghosts + others->ghost_count; guess++) {
            if (guess->tick < now) {
                lope_ghost_step(guess, endpoint->def.tick_seconds);
            }
        }
    }
}

static void extend_trail(company *others, uint64_t tick)
{
    const lope_character *character = others->endpoint->character;
    const uint32_t capacity = others->endpoint->def.max_moves;
    const bool joins = tick <= others->trail_end && others->trail_end - tick <= others->trail_count;
    const uint32_t kept = joins ? others->trail_count - (uint32_t)(others->trail_end - tick) : 0;
    others->trail_count = kept < capacity ? kept + 1 : capacity;
    others->trail_end = tick + 1;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the definition's check refuses a max_moves of 0. */
    others->trail[tick % capacity] = lope_crowd_describe(character, &character->state);
}

lope_result lope_company_step(company *others, uint64_t tick, const lope_command *command)
{
    const net_endpoint *endpoint = others->endpoint;
    if (!others->is_needed) {
        return lope_character_step(endpoint->character, tick, endpoint->def.tick_seconds, command);
    }
    crowd *all = &endpoint->world->crowd;
    const crowd drawn = *all;
    *all = others->crowd;
    extend_trail(others, tick);
    run_ghosts_until(others, tick, all);
    assemble_company(others, tick, all);
    const lope_result result =
        lope_character_step(endpoint->character, tick, endpoint->def.tick_seconds, command);
    *all = drawn;
    return result;
}
