#include "bot.h"

static uint64_t own_tick(const arena *a, const lope_character *character)
{
    return lope_world_tick_number(a->world) + 37 * lope_character_id(character);
}

static bool is_playing(const arena *a)
{
    return lope_world_tick_number(a->world) < a->last_tick_of_play;
}

void steer_bot(const arena *a, lope_character *character)
{
    lope_pawn *pawn = lope_character_pawn(character);
    const lope_vec3 feet = lope_character_position(character);
    const uint64_t tick = own_tick(a, character);
    const double yaw = lope_arctangent(-feet.y, -feet.x) + 50 * lope_sine(2.0 * (double)tick);
    lope_pawn_set_view(pawn, yaw, 0);
    lope_pawn_add_input(pawn, lope_space_direction(lope_world_space(a->world), yaw, 0), is_playing(a), false);
    lope_pawn_set_jump(pawn, is_playing(a) && tick % 100 > 90);
}

bool does_bot_fire(const arena *a, const lope_character *character)
{
    return is_playing(a) && own_tick(a, character) % 45 == 0;
}
