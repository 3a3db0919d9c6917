/* Settings, with what follows from them, and the definitions that characters share. */
#ifndef LOPE_MOVEMENT_STATE_TUNING_H
#define LOPE_MOVEMENT_STATE_TUNING_H

#include "core/bytes.h"
#include "core/check.h"
#include "movement/state/sharing.h"

typedef struct tuning {
    lope_space axes; /* The world's, tilted to the gravity. */
    double gravity, walkable_normal_z;
    lope_pace pace;
    lope_settings settings;
} tuning;

/* The tuning that characters were created with. */
typedef struct definition {
    shared_block block;
    tuning tuning;
} definition;

/* settings.c */
/* Copies and checks a caller's settings. */
lope_result lope_settings_read(const lope_host *host, const lope_space *space, const lope_settings *theirs,
                               lope_settings *ours);
bool lope_check_settings(const lope_host *host, const lope_space *space, const lope_settings *settings);

/* setting_changes.c */
/* Leaves out the settings that have their defaults, so that a later release can add more. */
uint64_t lope_settings_hash(const lope_settings *settings, const lope_space *space);
uint64_t lope_space_hash(const lope_space *space);
bool lope_settings_are_equal(const lope_settings *a, const lope_settings *b);
void lope_settings_write_changes(const lope_settings *from, const lope_settings *to, byte_writer *writer);
/* Lays changes over `settings`, unchecked. `field`, unless NULL, gets the name of the one that holds the byte
 * at `watched`. */
bool lope_settings_read_changes(byte_reader *reader, lope_settings *settings, size_t watched,
                                const char **field);

/* tuning.c */
double lope_walkable_normal_z(double degrees);
/* The axes turned the shortest way to a gravity. */
lope_space lope_axes_tilted(const lope_space *axes, lope_vec3 gravity_direction);
bool lope_axes_are_equal(const lope_space *a, const lope_space *b);
tuning lope_tuning_of(const lope_settings *settings, const lope_space *axes);
/* The tuning of a new character. `settings` is the caller's, or NULL. */
lope_result lope_tuning_read(const lope_world *world, const lope_settings *settings, tuning *result);
/* NULL if memory runs out. */
definition *lope_definition_share(lope_world *world, const tuning *wanted);
void lope_character_adopt_tuning(lope_character *character, const lope_settings *settings,
                                 const lope_space *axes);

#endif
