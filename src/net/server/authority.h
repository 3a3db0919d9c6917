/* The state of an authority. Its parts each have a file. */
#ifndef LOPE_NET_SERVER_AUTHORITY_H
#define LOPE_NET_SERVER_AUTHORITY_H

#include "net/wire/letters.h"
#include "net/wire/move_queue.h"
#include "net/wire/pose_packet.h"

/* The character as observers are told of it. */
typedef struct told_pose {
    net_pose pose;      /* After the last step. */
    uint64_t base_tick; /* When it last stood on `pose.base`, which outlasts a jump. */
    uint32_t observed_changes;
    size_t size; /* Of the bytes, or 0 until someone needs them. */
    uint8_t bytes[MAX_POSE_BYTES];
} told_pose;

/* What one stream of poses has said of the observed bytes. */
typedef struct pose_audience {
    uint64_t observed_tick;
    uint32_t observed_changes;
    uint32_t repeats;
} pose_audience;

typedef struct past_capsule {
    lope_capsule capsule;
    uint64_t base;
    uint8_t teleports;
} past_capsule;

typedef struct capsule_history {
    past_capsule *ring; /* By the world's tick, modulo the capacity. */
    uint32_t capacity;
    uint64_t oldest_tick, newest_tick;
} capsule_history;

/* What the server has decided over the owner's head. */
typedef struct server_rules {
    uint64_t announced_tick;     /* For which changes are being put off. */
    double view_yaw, view_pitch; /* The pawn's, unless the host has turned it since. */
    bool ignores_input;          /* Likewise. */
    bool holds_view; /* At this, until moves come that were made after the owner had this letter. */
    packed_view held_view;
    uint64_t view_letter;
    uint64_t acknowledged_tick; /* Of the newest move that came with the last news of letters. */
    mailbox announcements;
} server_rules;

/* All that only an authority with an owner has. */
typedef struct owner_link {
    uint64_t received_tick; /* Of the newest move that it has taken. */
    move_queue moves;
    packed_command last_command;
    bool is_steady;   /* The last two had the same extension bytes, which are then no single request. */
    uint32_t silence; /* Ticks since the last. */
    uint64_t heard_tick, answered_tick, snapshot_tick;
    bool owes_snapshot;
    double delay; /* In ticks, from an answer to the move that the client makes on getting it. */
    bool is_taking_attachment;
    sight seen; /* By the client, when it made that. */
    uint32_t source_count;
    uint16_t sources[MAX_SOURCES]; /* That the client has added. */
    uint64_t forced_steps, ignored_changes;
    double excess_seconds;
    server_rules rules;
    mailbox attachments;
} owner_link;

struct lope_authority {
    net_endpoint endpoint;
    owner_link *owner;
    uint64_t server_tick; /* Of the last lope_authority_tick. */
    told_pose told;
    pose_audience audience; /* Of lope_authority_write_pose, */
    uint64_t posed_tick;    /* which last wrote in this tick. */
    capsule_history history;
};

/* answers.c. Writes the body of an answer, or returns false if none is due. It stays due until it is marked
 * as sent. */
bool lope_authority_put_answer(lope_authority *authority, byte_writer *writer);
void lope_authority_mark_answered(lope_authority *authority);

/* steps.c. Runs this tick's step, and hands over the attachments that are due. */
void lope_authority_step(lope_authority *authority);

/* rules.c */

/* Turns what the host has done to the pawn into changes, and ends an announcement. */
void lope_authority_settle_rules(lope_authority *authority);
/* Makes the changes that were announced for this tick. */
void lope_authority_keep_word(lope_authority *authority, packed_command *command);

/* poses.c */

/* Notes what observers must learn of the character's last step. */
void lope_authority_watch_step(lope_authority *authority, const lope_command *command);
void lope_authority_put_pose(lope_authority *authority, pose_audience *audience, byte_writer *writer);

/* shots.c. Adds the character's capsule to the history, under this tick. */
void lope_authority_remember(lope_authority *authority);

#endif
