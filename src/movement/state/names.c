/* The words for the layer's enumerations. */
#include "core/compiler.h"
#include "lope/movement.h"

const char *lope_event_name(lope_event_type type)
{
    static const char *const names[] = {
        [LOPE_EVENT_JUMPED] = "jumped",
        [LOPE_EVENT_APEX] = "apex",
        [LOPE_EVENT_LANDED] = "landed",
        [LOPE_EVENT_WALKED_OFF_LEDGE] = "walked_off_ledge",
        [LOPE_EVENT_MODE_CHANGED] = "mode_changed",
        [LOPE_EVENT_HIT] = "hit",
        [LOPE_EVENT_CRUSHED] = "crushed",
        [LOPE_EVENT_CROUCHED] = "crouched",
        [LOPE_EVENT_STOOD] = "stood",
        [LOPE_EVENT_TELEPORTED] = "teleported",
        [LOPE_EVENT_ENTERED] = "entered",
        [LOPE_EVENT_LEFT] = "left",
        [LOPE_EVENT_PUSHED] = "pushed",
        [LOPE_EVENT_SOURCE_FINISHED] = "source_finished",
        [LOPE_EVENT_CORRECTED] = "corrected",
        [LOPE_EVENT_CUSTOM] = "custom",
        [LOPE_EVENT_OVERFLOW] = "overflow",
    };
    return (size_t)type < COUNT_OF(names) ? names[type] : NULL;
}

const char *lope_refusal_name(lope_refusal refusal)
{
    static const char *const names[] = {
        [LOPE_REFUSAL_NONE] = "none",           [LOPE_REFUSAL_FORBIDDEN] = "forbidden",
        [LOPE_REFUSAL_TOO_HIGH] = "too high",   [LOPE_REFUSAL_NO_ROOM] = "no room",
        [LOPE_REFUSAL_TOO_STEEP] = "too steep", [LOPE_REFUSAL_ON_THE_RIM] = "on the rim",
    };
    return (size_t)refusal < COUNT_OF(names) ? names[refusal] : NULL;
}

const char *lope_denial_name(lope_denial denial)
{
    static const char *const names[] = {"none",      "busy",        "not_grounded", "not_ragdoll",
                                        "too_slow",  "facing_away", "no_wall",      "too_low",
                                        "too_high",  "too_steep",   "no_room",      "forbidden",
                                        "too_thick", "too_far",     "not_in_air",   "off"};
    return (size_t)denial < COUNT_OF(names) ? names[denial] : NULL;
}
