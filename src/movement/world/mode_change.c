#include "movement/world/mode_change.h"

#include "movement/rules/footing.h"
#include "movement/rules/push_out.h"
#include "movement/rules/transition.h"

void lope_character_change_mode(lope_character *character, lope_mode mode, uint8_t sub_mode)
{
    mover m;
    lope_mover_open(&m, character);
    lope_enter_mode(&m, mode, sub_mode);
    if (mode == LOPE_MODE_WALKING && character->state.floor.kind == FLOOR_NONE) {
        lope_push_out(&m);
        lope_take_footing(&m, step_down_reach(&m));
    }

    lope_mover_close(&m);
}
