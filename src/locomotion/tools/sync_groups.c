/* Keeping clips of different lengths in step, by their markers. */
#include "locomotion/shares.h"

#include <string.h>

/* A longer chain of parents is taken for a loop. */
#define MAX_SYNC_PARENTS 256

typedef struct sync_set {
    lope_sync_player *players;
    uint32_t count;
} sync_set;

/* The stretch of a loop from one common marker to the next. */
typedef struct marker_span {
    const lope_marker *from, *to;
    double seconds;
} marker_span;

/* The nearest of a player and its parents that names a group, or else the last one looked at. */
static const lope_sync_player *group_giver(const lope_sync_player *player)
{
    for (int depth = 0; !player->group && player->parent && depth < MAX_SYNC_PARENTS; depth++) {
        player = player->parent;
    }
    return player;
}

static bool plays_with(const lope_sync_player *a, const lope_sync_player *b)
{
    if (a == b || a->role == LOPE_SYNC_SLOT || b->role == LOPE_SYNC_SLOT) {
        return a == b;
    }
    const char *first = group_giver(a)->group;
    const char *second = group_giver(b)->group;
    return first && second && strcmp(first, second) == 0;
}

static bool check_markers(const lope_host *host, uint32_t index, const lope_sync_player *player)
{
    for (uint32_t i = 0; i < player->marker_count; i++) {
        const char *fault = NULL;
        if (!player->markers || !player->markers[i].name) {
            fault = "has no name";
        } else if (!(player->markers[i].time >= 0 && player->markers[i].time <= player->length)) {
            fault = "lies outside the clip";
        } else if (i > 0 && player->markers[i].time <= player->markers[i - 1].time) {
            fault = "is unsorted; time must rise";
        }
        if (fault) {
            lope_log(host, LOPE_ERROR_ARGUMENT, "players[%u].markers[%u] %s", (unsigned)index, (unsigned)i,
                     fault);
            return false;
        }
    }
    return true;
}

static bool check_sync_player(const lope_host *host, uint32_t index, const lope_sync_player *player)
{
    const lope_sync_player *giver = group_giver(player);
    if (!giver->group && giver->parent) {
        lope_log(host, LOPE_ERROR_ARGUMENT, "players[%u].parent leads round in a loop", (unsigned)index);
        return false;
    }
    return check_item_range(host, "players", index, ".role", player->role, 0, LOPE_SYNC_FADING_SLOT) &&
           check_item_range(host, "players", index, ".length", player->length, SHORTEST_CLIP, LONGEST_CLIP) &&
           check_item_range(host, "players", index, ".weight", player->weight, 0, DBL_MAX) &&
           check_item_range(host, "players", index, ".rate", player->rate, -FASTEST_CLIP, FASTEST_CLIP) &&
           check_item_range(host, "players", index, ".time", player->time, 0, player->length) &&
           check_markers(host, index, player);
}

static bool outranks_in_group(const lope_sync_player *a, const lope_sync_player *b)
{
    if (a->role != b->role) {
        return a->role == LOPE_SYNC_FADING_SLOT;
    }
    return a->weight != b->weight ? a->weight > b->weight : a < b;
}

static bool leads_its_group(sync_set set, const lope_sync_player *player)
{
    for (uint32_t i = 0; i < set.count; i++) {
        if (outranks_in_group(&set.players[i], player) && plays_with(&set.players[i], player)) {
            return false;
        }
    }
    return true;
}

static bool has_marker_named(const lope_sync_player *player, const char *name)
{
    for (uint32_t i = 0; i < player->marker_count; i++) {
        if (strcmp(player->markers[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_common_marker(sync_set set, const lope_sync_player *player, const lope_marker *marker)
{
    for (uint32_t i = 0; i < set.count; i++) {
        if (!has_marker_named(&set.players[i], marker->name) && plays_with(&set.players[i], player)) {
            return false;
        }
    }
    return true;
}

static double looped_time(double time, double length)
{
    return clamped(time - length * floor(time / length), 0, length);
}

/* The span that starts at a marker, if that marker is common. */
static bool find_span_from(sync_set set, const lope_sync_player *player, uint32_t index, marker_span *span)
{
    span->from = &player->markers[index];
    if (!is_common_marker(set, player, span->from)) {
        return false;
    }
    do {
        index = (index + 1) % player->marker_count;
        span->to = &player->markers[index];
    } while (!is_common_marker(set, player, span->to));
    span->seconds = span->to->time - span->from->time + (span->to > span->from ? 0 : player->length);
    return true;
}

/* Before its first marker, a loop is still in the span that its last one starts. */
static bool find_present_span(sync_set set, const lope_sync_player *player, marker_span *present)
{
    bool is_found = false;
    for (uint32_t i = 0; i < player->marker_count; i++) {
        marker_span span;
        if (find_span_from(set, player, i, &span)) {
            *present = span;
            is_found = true;
            if (span.from->time <= player->time && player->time < span.to->time) {
                break;
            }
        }
    }
    return is_found;
}

/* A clip of several strides has several such spans. The nearest keeps it playing through all of them. */
static double time_in_like_span(sync_set set, const lope_sync_player *player, const marker_span *wanted,
                                double share)
{
    double best_time = player->time;
    double best_cost = DBL_MAX;
    for (uint32_t i = 0; i < player->marker_count; i++) {
        marker_span span;
        if (strcmp(player->markers[i].name, wanted->from->name) != 0 ||
            !find_span_from(set, player, i, &span)) {
            continue;
        }
        const double time = looped_time(span.from->time + share * span.seconds, player->length);
        const double apart = fabs(time - player->time);
        const bool ends_alike = strcmp(span.to->name, wanted->to->name) == 0;
        const double cost = lesser(apart, player->length - apart) + (ends_alike ? 0 : player->length);
        if (cost < best_cost) {
            best_cost = cost;
            best_time = time;
        }
    }
    return best_time;
}

static void lead_group(sync_set set, lope_sync_player *leader, double seconds)
{
    const double time = leader->time + leader->rate * seconds;
    leader->time =
        leader->role == LOPE_SYNC_LOOP ? looped_time(time, leader->length) : clamped(time, 0, leader->length);

    marker_span span = {0};
    const bool has_span = find_present_span(set, leader, &span);
    double share = leader->time / leader->length;
    if (has_span) {
        const double passed = looped_time(leader->time - span.from->time, leader->length);
        share = share_of_time(passed, span.seconds);
    }
    for (uint32_t i = 0; i < set.count; i++) {
        lope_sync_player *follower = &set.players[i];
        if (follower != leader && plays_with(follower, leader)) {
            follower->time =
                has_span ? time_in_like_span(set, follower, &span, share) : share * follower->length;
        }
    }
}

lope_result lope_sync_advance(const lope_host *host, lope_sync_player *players, uint32_t count,
                              double seconds)
{
    if (!players && count > 0) {
        return REFUSE_NULL(host, "players");
    }
    if (!lope_check_range(host, "seconds", seconds, 0, LONGEST_FRAME)) {
        return LOPE_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!check_sync_player(host, i, &players[i])) {
            return LOPE_ERROR_ARGUMENT;
        }
    }
    const sync_set set = {players, count};
    for (uint32_t i = 0; i < count; i++) {
        players[i].leads = leads_its_group(set, &players[i]);
        if (players[i].leads) {
            lead_group(set, &players[i], seconds);
        }
    }
    return LOPE_OK;
}
