#include "movement/views/ghost.h"

#include "movement/world/tick.h"

void lope_ghost_step(ghost *guess, double seconds)
{
    lope_character copy = *guess->original;
    lope_event events[2];
    copy.own_tuning = *guess->original->tuning;
    copy.own_tuning.pace.max_walk_speed = copy.own_tuning.pace.max_crouch_speed = guess->top_speed;
    copy.tuning = &copy.own_tuning;
    copy.state = guess->state;
    copy.report = (tick_report){.events = events, .capacity = COUNT_OF(events)};
    copy.extensions = NULL;
    copy.tracer = NULL;
    give_up_large_cache(&copy.cache);
    forget_surroundings(&copy);
    lope_command command = {.size = sizeof command,
                            .flags = has_flag(&copy.state, STATE_CROUCHED) ? LOPE_COMMAND_CROUCH : 0,
                            .move = guess->input,
                            .view_yaw = copy.state.yaw};
    lope_character_run_tick(&copy, ++guess->tick, seconds, 1, &command);
    guess->state = copy.state;
}
