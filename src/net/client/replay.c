/* Running the saved moves again from the server's state, and telling the host each event once. */
#include "movement/saving/change_bytes.h"
#include "net/client/predictor.h"

/* A correction may push an event from just before its tick to just after, where it is still the same one. */
#define EVENT_SHIFT_SECONDS 0.1

static uint32_t event_identity(const lope_event *event)
{
    const uint64_t kind = (uint64_t)event->type << 16 | (uint64_t)event->mode << 8 | event->sub_mode;
    /* A landing that a correction moved onto another body is still that landing. */
    const uint64_t body = event->type == LOPE_EVENT_LANDED ? 0 : event->surface.body;
    return (uint32_t)hash_mixed(hash_mixed(hash_mixed(1, kind), event->code), body);
}

static told_event *note_told_event(lope_predictor *predictor, const lope_event *event, uint64_t tick)
{
    told_event *told = &predictor->told[predictor->told_count++ % MAX_TOLD_EVENTS];
    *told = (told_event){.tick = tick, .identity = event_identity(event)};
    return told;
}

void lope_predictor_tell_events(lope_predictor *predictor)
{
    lope_character *character = predictor->endpoint.character;
    uint32_t count;
    const lope_event *events = lope_character_events(character, &count);
    for (uint32_t i = 0; i < count; i++) {
        note_told_event(predictor, &events[i], predictor->tick);
    }
    if (predictor->is_corrected) {
        const lope_event corrected = {.type = LOPE_EVENT_CORRECTED, .vector = predictor->correction};
        lope_event_list_add(&predictor->replay_events, &corrected);
        predictor->is_corrected = false;
        predictor->correction = ZERO_VECTOR;
    }
    if (predictor->replay_events.count > 0) {
        lope_event_list_collect(&predictor->replay_events, character);
        lope_event_list_publish(&predictor->replay_events, character);
    }
}

/* The told event after tick `since` that this one repeats, if any: the like one nearest in time. */
static told_event *find_told_event(lope_predictor *predictor, const lope_event *event, uint64_t tick,
                                   uint64_t since)
{
    const uint32_t identity = event_identity(event);
    told_event *nearest = NULL;
    uint64_t least_gap = UINT64_MAX;
    for (told_event *told = predictor->told; told < predictor->told + MAX_TOLD_EVENTS; told++) {
        const uint64_t gap = told->tick > tick ? told->tick - tick : tick - told->tick;
        if (told->identity == identity && told->tick > since && !told->is_repeated && gap < least_gap) {
            nearest = told;
            least_gap = gap;
        }
    }
    return nearest;
}

static void sift_replayed_events(lope_predictor *predictor, uint64_t tick, uint64_t start)
{
    const uint32_t shift = endpoint_ticks(&predictor->endpoint, EVENT_SHIFT_SECONDS);
    const uint64_t since = start > shift ? start - shift : 0;
    uint32_t count;
    const lope_event *events = lope_character_events(predictor->endpoint.character, &count);
    for (uint32_t i = 0; i < count; i++) {
        told_event *told = find_told_event(predictor, &events[i], tick, since);
        if (!told) {
            lope_event_list_add(&predictor->replay_events, &events[i]);
            told = note_told_event(predictor, &events[i], tick);
        }
        told->tick = tick;
        told->is_repeated = true;
    }
}

static void replay_changes(lope_character *character, const uint8_t *bytes, size_t size, uint64_t tick)
{
    byte_reader reader = {.bytes = bytes, .size = size};
    stored_change stored;
    while (reader.position < size && lope_change_read(character, &reader, &stored)) {
        stored.change.tick = tick;
        lope_character_apply(character, &stored.change);
    }
}

static void replay_step(lope_predictor *predictor, const packed_command *packed, uint64_t tick,
                        uint64_t start)
{
    const net_endpoint *endpoint = &predictor->endpoint;
    const lope_command command = lope_command_unpacked(packed, endpoint->centimetre);
    lope_predictor_heed_changes(predictor, tick);
    lope_company_step(&predictor->others, tick, &command);
    sift_replayed_events(predictor, tick, start);
}

/* Ticks that have no saved move, after joining or a stall, run much as the server runs them. */
static void replay_missing_moves(lope_predictor *predictor, uint64_t start)
{
    const uint64_t end = predictor->tick - predictor->moves.count;
    const uint32_t most = predictor->endpoint.def.max_moves;
    const uint32_t patience = endpoint_ticks(&predictor->endpoint, predictor->endpoint.def.max_silence);
    for (uint64_t tick = end > start + most ? end - most : start; tick < end; tick++) {
        const packed_command guess = lope_command_stand_in(&predictor->last_command, tick - start < patience);
        replay_step(predictor, &guess, tick + 1, start);
    }
}

static void replay_saved_moves(lope_predictor *predictor, const net_answer *answer)
{
    lope_character *character = predictor->endpoint.character;
    const uint8_t *changes = predictor->moves.changes;
    for (uint32_t i = 0; i < predictor->moves.count; i++) {
        saved_move *move = queued_move(&predictor->moves, i);
        if (move->tick > answer->server_tick) {
            replay_changes(character, changes, move->change_size, move->tick);
            replay_step(predictor, &move->command, move->tick, answer->server_tick);
        }
        move->hash = short_hash_of(character);
        changes += move->change_size;
    }
}

bool lope_predictor_is_wrong(const lope_predictor *predictor, const net_answer *answer)
{
    const uint64_t age = predictor->tick - answer->server_tick;
    const move_queue *moves = &predictor->moves;
    return age >= moves->count ||
           queued_move(moves, moves->count - 1 - (uint32_t)age)->hash != hash_in_answer(answer);
}

/* A snapshot holds where the server had the base. So the first step carries a rider from there to wherever
 * this client has it, and the rider keeps its place on it. */
void lope_predictor_replay(lope_predictor *predictor, const net_answer *answer)
{
    lope_character *character = predictor->endpoint.character;
    for (size_t i = 0; i < MAX_TOLD_EVENTS; i++) {
        predictor->told[i].is_repeated = false;
    }
    predictor->is_replaying = true;
    lope_company_gather(&predictor->others, answer->server_tick, predictor->tick);
    replay_missing_moves(predictor, answer->server_tick);
    replay_saved_moves(predictor, answer);
    replay_changes(character, predictor->next.changes, predictor->next.change_size, predictor->tick + 1);
    predictor->is_replaying = false;
}
