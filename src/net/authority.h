/* The state of an authority. Its parts each have a file. */
#ifndef LOPE_NET_AUTHORITY_H
#define LOPE_NET_AUTHORITY_H

#include "net/event_list.h"
#include "net/move_queue.h"
#include "net/pose_packet.h"

/* Decides how many steps a tick runs. All of these count ticks. */
typedef struct step_pacer {
    uint32_t silence;     /* Since the client's last new move. */
    uint32_t wait;        /* Left, for the jitter buffer to fill. */
    uint32_t credit;      /* Of the client's time that may run now. */
    uint32_t watched;     /* Of the span over which the next is taken: */
    uint64_t least_spare; /* the fewest moves left in hand. */
    uint64_t surplus;     /* Moves in hand that the link has not needed. */
} step_pacer;

typedef struct pose_sender {
    puppet_pose body;                 /* After the last step. */
    uint64_t posed_tick, server_tick; /* Of the last pose. */
    uint64_t base, base_tick;         /* The last moving floor, and when the character last stood on it. */
    uint8_t teleports;
    observed_bytes observed; /* As last sent, */
    uint64_t observed_tick;  /* in this tick, */
    uint32_t repeats;        /* and to be sent in this many more poses. */
} pose_sender;

typedef struct past_capsule {
    lope_capsule capsule;
    uint8_t teleports;
} past_capsule;

typedef struct capsule_history {
    past_capsule *ring; /* By the world's tick, modulo the capacity. */
    uint32_t capacity;
    uint64_t oldest_tick, newest_tick;
} capsule_history;

struct lope_authority {
    net_endpoint endpoint;
    uint64_t server_tick;  /* Of the last lope_authority_tick. */
    uint64_t stepped_tick; /* Of the character's last step. */

    move_queue moves;
    packed_command last_command;
    step_pacer pacer;
    event_list events;
    uint64_t claimed_tick; /* Of the newest move in the client's newest packet, */
    uint64_t heard_tick;   /* which came in this tick. */
    uint64_t answered_tick;
    bool owes_snapshot;

    pose_sender poses;
    capsule_history history;

    uint64_t forced_steps, ignored_changes;
    double excess_seconds;
};

/* Runs the steps that are due in this tick. */
void lope_authority_run_steps(lope_authority *authority);
/* Notes what observers must learn of the character's last step. */
void lope_authority_watch_step(lope_authority *authority);
/* Adds the character's capsule to the history, under this tick. */
void lope_authority_remember(lope_authority *authority);

/* The newest tick for which the authority has a move, or needs none. */
static inline uint64_t authority_received_tick(const lope_authority *authority)
{
    const move_queue *moves = &authority->moves;
    return moves->count > 0 ? queued_move(moves, moves->count - 1)->tick : authority->stepped_tick;
}

#endif
