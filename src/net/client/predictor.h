/* The state of a predictor. */
#ifndef LOPE_NET_CLIENT_PREDICTOR_H
#define LOPE_NET_CLIENT_PREDICTOR_H

#include "movement/saving/restore.h"
#include "net/client/company.h"
#include "net/client/event_list.h"
#include "net/client/fading.h"
#include "net/client/tick_sync.h"
#include "net/wire/letters.h"
#include "net/wire/move_queue.h"

/* Enough for a hit in every saved move, and as many other events. */
#define MAX_TOLD_EVENTS 256

/* What rides with the move that the next tick makes. Its changes are made already. */
typedef struct next_move {
    uint8_t changes[MAX_MOVE_CHANGE_BYTES];
    uint8_t attachment[LOPE_MAX_ATTACHMENT_BYTES];
    uint16_t change_size, change_count, attachment_size;
    sight seen;
} next_move;

/* An event that the host has had. */
typedef struct told_event {
    uint64_t tick;
    uint32_t identity; /* A hash of what a replay would leave the same. */
    bool is_repeated;  /* By the running replay. */
} told_event;

struct lope_predictor {
    net_endpoint endpoint;
    uint64_t tick; /* That the character has reached. */

    move_queue moves; /* Of consecutive ticks, up to `tick`. */
    next_move next;
    packed_command last_command;
    uint64_t received_tick; /* The server needs no move up to this one. */
    uint64_t sent_count;    /* The sync's count at the last packet. */
    uint64_t heard_tick;    /* Of the newest answer. */
    tick_sync sync;
    company others;
    mailbox attachments, announcements;

    bool is_replaying;
    bool is_corrected;        /* Since the last tick, */
    lope_vec3 correction;     /* and by this much. */
    event_list replay_events; /* That await the next tick. */
    told_event told[MAX_TOLD_EVENTS];
    uint64_t told_count;
    lope_fading fading;
    uint8_t shown_teleports;

    /* An answer that comes in pieces. */
    uint64_t pieces_tick;
    uint32_t pieces_here; /* A bit for each. */
    uint8_t pieces[LOPE_MAX_PACKET_BYTES];
};

/* predictor.c: the two halves of receiving. */
lope_result lope_predictor_check(const lope_predictor *predictor, opened_packet packet, net_answer *answer,
                                 checked_snapshot *saved);
lope_result lope_predictor_take(lope_predictor *predictor, const opened_packet *packet,
                                const net_answer *answer, const checked_snapshot *saved);

/* attachments.c. Posts what was attached for the move of this tick. */
void lope_predictor_post_attachment(lope_predictor *predictor, uint64_t tick);

/* heeding.c */

/* Turns the view as the server has, up to this tick, also in the saved moves. */
void lope_predictor_heed_views(lope_predictor *predictor, uint64_t tick);
/* Makes the changes that the server has announced for this tick. */
void lope_predictor_heed_changes(lope_predictor *predictor, uint64_t tick);

/* replay.c */

/* Whether the character was, or may have been, other than the answer's snapshot in its tick. */
bool lope_predictor_is_wrong(const lope_predictor *predictor, const net_answer *answer);
/* With the character restored to the answer's snapshot, runs it forward again to the predictor's tick. */
void lope_predictor_replay(lope_predictor *predictor, const net_answer *answer);
/* Notes the events of a new step, and puts those that a replay added before them. */
void lope_predictor_tell_events(lope_predictor *predictor);

#endif
