/* What the server decides over the owner's head, now or ahead of time. */
#include "net/server/authority.h"

#define MAX_ANNOUNCED_SECONDS 10.0

static lope_result announce_letter(lope_authority *authority, const byte_writer *written)
{
    server_rules *rules = &authority->owner->rules;
    if (written->size > written->capacity || is_mailbox_full(&rules->announcements)) {
        return REFUSE(authority->endpoint.host, LOPE_ERROR_FULL,
                      "change: at most %d can be announced at once, of %d bytes each", MAILBOX_LETTERS,
                      MAX_LETTER_BYTES);
    }
    const uint64_t tick = authority->endpoint.link.defer ? rules->announced_tick : authority->server_tick + 1;
    lope_mailbox_post(&rules->announcements, tick, written->bytes, written->size);
    return LOPE_OK;
}

static lope_result announce_change(character_role *role, const lope_change *change)
{
    lope_authority *authority = (lope_authority *)role;
    uint8_t bytes[MAX_LETTER_BYTES];
    byte_writer writer = {bytes, sizeof bytes, 0};
    lope_change_write(authority->endpoint.character, change, &writer);
    return announce_letter(authority, &writer);
}

void lope_authority_settle_rules(lope_authority *authority)
{
    server_rules *rules = &authority->owner->rules;
    lope_character *character = authority->endpoint.character;
    const lope_pawn *pawn = &character->pawn;
    if (pawn->view_yaw != rules->view_yaw || pawn->view_pitch != rules->view_pitch) {
        uint8_t bytes[MAX_LETTER_BYTES];
        byte_writer writer = {bytes, sizeof bytes, 0};
        write_view_letter(&writer, (packed_view){wire_angle(pawn->view_yaw), wire_angle(pawn->view_pitch)});
        (void)announce_letter(authority, &writer);
        rules->view_yaw = pawn->view_yaw;
        rules->view_pitch = pawn->view_pitch;
    }
    const lope_change ignoring = {.type = LOPE_CHANGE_IGNORE_INPUT, .option = pawn->ignore_requests > 0};
    if (ignoring.option != rules->ignores_input && lope_character_apply(character, &ignoring) == LOPE_OK) {
        rules->ignores_input = ignoring.option;
    }
    authority->endpoint.link.defer = NULL;
}

lope_result lope_authority_announce(lope_authority *authority, double seconds)
{
    if (!authority) {
        return REFUSE_NULL(NULL, "authority");
    }
    net_endpoint *endpoint = &authority->endpoint;
    if (!authority->owner) {
        return REFUSE(endpoint->host, LOPE_ERROR_STATE,
                      "has_owner is off, so there is nobody to announce to");
    }
    if (!lope_check_range(endpoint->host, "seconds", seconds, 0, MAX_ANNOUNCED_SECONDS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    lope_authority_settle_rules(authority);
    authority->owner->rules.announced_tick = authority->server_tick + 1 + endpoint_ticks(endpoint, seconds);
    endpoint->link.defer = seconds > 0 ? announce_change : NULL;
    return LOPE_OK;
}

void lope_authority_keep_word(lope_authority *authority, packed_command *command)
{
    server_rules *rules = &authority->owner->rules;
    mailbox *box = &rules->announcements;
    const uint64_t now = authority->server_tick;
    rules->holds_view &= box->acknowledged <= rules->view_letter || now < rules->acknowledged_tick;
    for (uint64_t number = box->first; number < box->end; number++) {
        letter *due = letter_at(box, number);
        if (due->is_done || due->tick > now) {
            continue;
        }
        due->is_done = true;
        packed_view view;
        if (read_view_letter(due, &view)) {
            rules->holds_view = true;
            rules->held_view = view;
            rules->view_letter = number;
        } else {
            make_announced_change(authority->endpoint.character, due, now);
        }
    }
    while (box->first < box->acknowledged && letter_at(box, box->first)->is_done) {
        drop_first_letter(box);
    }
    if (rules->holds_view) {
        impose_view(command, rules->held_view);
    }
}
