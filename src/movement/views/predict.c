/* Looking ahead, on copies. */
#include "movement/rules/velocity.h"
#include "movement/world/commands.h"
#include "movement/world/tick.h"

/* Without braking, a character never stops. */
#define LONGEST_STOP 60.0

lope_result lope_character_predict_stop(const lope_character *character, double seconds, lope_vec3 *position)
{
    const lope_host *host = host_of(character);
    if (!character || !position) {
        return REFUSE_NULL(host, character ? "position" : "character");
    }
    if (!lope_check_range(host, "seconds", seconds, 1e-4, MAX_TICK_SECONDS)) {
        return LOPE_ERROR_ARGUMENT;
    }
    character_state copy = character->state;
    mover m;
    lope_mover_open_copy(&m, character, &copy);
    m.command = &(lope_command){0};
    m.pace = character->extensions ? character->extensions->last_pace : m.tuning->pace;
    m.input = intent_of(ZERO_VECTOR);
    const drive braking = lope_ground_drive(&m);
    lope_vec3 velocity = level(copy.velocity);
    for (double time = 0; !is_zero(velocity);) {
        if (time > LONGEST_STOP) {
            return REFUSE(host, LOPE_ERROR_NOT_FOUND, "the character does not stop within a minute");
        }
        m.iterations = 0;
        for (double left = seconds; left >= LEAST_SECONDS;) {
            m.iterations++;
            const double substep = next_substep(&m, left);
            m.feet = advanced(m.feet, lope_apply_drive(&m, &braking, substep, &velocity), substep);
            left -= substep;
        }
        time += seconds;
    }
    *position = nearby_to_world(&m.nearby, m.feet);
    return LOPE_OK;
}

/* A character that owns nothing, and that nobody hears from. */
typedef struct phantom {
    lope_character character;
    active_source sources[MAX_SOURCES];
    lope_event events[16];
    extension_list extensions;
    extension_bytes extension_state;
} phantom;

static lope_character *summon(phantom *p, const lope_character *original)
{
    lope_character *copy = &p->character;
    *copy = *original;
    copy->tuning = original->tuning == &original->own_tuning ? &copy->own_tuning : original->tuning;
    copy->report = (tick_report){.events = p->events, .capacity = COUNT_OF(p->events)};
    copy->sources =
        memcpy(p->sources, original->sources, original->state.source_count * sizeof(active_source));
    if (original->extensions) {
        p->extensions = *original->extensions;
        copy->extensions = &p->extensions;
        copy->extension_state =
            memcpy(p->extension_state.bytes, original->extension_state, p->extensions.state_size);
    }
    copy->pawn.possessor = NULL;
    copy->tracer = NULL;
    give_up_large_cache(&copy->cache);
    copy->is_prediction = true;
    return copy;
}

static lope_command lasting_command(const lope_character *character)
{
    const lope_pawn *pawn = &character->pawn;
    lope_command command = {.size = sizeof command,
                            .flags = pawn->held_flags,
                            .move = pawn->last,
                            .view_yaw = pawn->view_yaw,
                            .view_pitch = pawn->view_pitch};
    if (character->extensions) {
        memcpy(command.extension_bytes, character->extensions->last_input, sizeof command.extension_bytes);
    }
    return command;
}

lope_result lope_character_predict_path(const lope_character *character, const lope_command *command,
                                        double seconds, lope_vec3 *positions, uint32_t count)
{
    const lope_host *host = host_of(character);
    if (!character || !positions) {
        return REFUSE_NULL(host, character ? "positions" : "character");
    }
    lope_command whole = lasting_command(character);
    if (!lope_check_range(host, "seconds", seconds, 0, MAX_TICK_SECONDS) ||
        (command && !lope_command_read(host, command, &whole))) {
        return LOPE_ERROR_ARGUMENT;
    }
    phantom p;
    lope_character *copy = summon(&p, character);
    for (uint32_t i = 0; i < count; i++) {
        lope_command own = whole;
        lope_character_run_tick(copy, character->tick, seconds, 1, &own);
        positions[i] = copy->state.position;
        whole.flags &= ~COMMAND_PRESSES;
    }
    return LOPE_OK;
}
