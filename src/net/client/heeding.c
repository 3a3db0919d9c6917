/* Doing what the server has announced, in the tick that it named. */
#include "net/client/predictor.h"

void lope_predictor_heed_views(lope_predictor *predictor, uint64_t tick)
{
    mailbox *box = &predictor->announcements;
    for (uint64_t number = box->first; number < box->end; number++) {
        letter *due = letter_at(box, number);
        packed_view view;
        if (due->is_done || due->tick > tick || !read_view_letter(due, &view)) {
            continue;
        }
        due->is_done = true;
        lope_pawn_set_view(&predictor->endpoint.character->pawn, angle_from_wire(view.yaw),
                           angle_from_wire(view.pitch));
        for (uint32_t i = 0; i < predictor->moves.count; i++) {
            saved_move *move = queued_move(&predictor->moves, i);
            if (move->tick >= due->tick) {
                impose_view(&move->command, view);
            }
        }
    }
}

void lope_predictor_heed_changes(lope_predictor *predictor, uint64_t tick)
{
    mailbox *box = &predictor->announcements;
    const bool was_replaying = predictor->is_replaying;
    predictor->is_replaying = true;
    for (uint64_t number = box->first; number < box->end; number++) {
        if (letter_at(box, number)->tick == tick) {
            make_announced_change(predictor->endpoint.character, letter_at(box, number), tick);
        }
    }
    predictor->is_replaying = was_replaying;
}
