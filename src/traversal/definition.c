#include "traversal/definition.h"

#include "core/bytes.h"
#include "core/check.h"

#include <stdlib.h>

#define LONGEST_MOVE 1e6
#define ROW(name, type, usual, low, high, is_length)                                   \
    {                                                                                  \
        {#name, type, offsetof(lope_traversal_def, name), low, high, is_length}, usual \
    }
#define SWITCH(name) ROW(name, LOPE_SETTING_SWITCH, 0, 0, 1, false)
#define LENGTH(name, usual, low) ROW(name, LOPE_SETTING_NUMBER, usual, low, LONGEST_MOVE, true)
#define NUMBER(name, usual, low) ROW(name, LOPE_SETTING_NUMBER, usual, low, 1000, false)

static const struct {
    lope_setting setting;
    double usual;
} traversal_rows[] = {
    SWITCH(hangs),
    SWITCH(wall_runs),
    SWITCH(wall_slides),
    SWITCH(vaults),
    SWITCH(swings),
    LENGTH(hang_low, 150, 1),
    LENGTH(hang_high, 200, 1),
    LENGTH(hang_reach, 35, 3),
    LENGTH(hang_depth, 175, 0),
    LENGTH(shimmy_speed, 120, 0),
    LENGTH(climb_speed, 360, 1),
    LENGTH(wall_reach, 15, 3),
    LENGTH(wall_run_speed, 300, 1),
    NUMBER(wall_run_gravity, 0.2, 0),
    NUMBER(wall_run_seconds, 1.5, 0.01),
    LENGTH(wall_slide_speed, 150, 0),
    LENGTH(wall_jump_speed, 400, 0),
    LENGTH(vault_reach, 100, 3),
    LENGTH(vault_low, 50, 10),
    LENGTH(vault_high, 120, 10),
    LENGTH(vault_thickness, 60, 0),
    LENGTH(vault_speed, 300, 1),
    LENGTH(rope_shortest, 100, 0),
    LENGTH(rope_longest, 10000, 0),
    LENGTH(reel_speed, 300, 0),
    LENGTH(swing_acceleration, 250, 0),
    NUMBER(ladder_pace, 0.4, 0),
    LENGTH(ladder_jump_speed, 300, 0),
};

#undef ROW
#undef SWITCH
#undef LENGTH
#undef NUMBER

const lope_setting *lope_traversal_setting_at(uint32_t index)
{
    return index < COUNT_OF(traversal_rows) ? &traversal_rows[index].setting : NULL;
}

static double in_units_of(const lope_setting *setting, const lope_space *space, double value)
{
    return setting->is_length ? value * space->units_per_metre / 100 : value;
}

lope_result lope_traversal_def_init(lope_traversal_def *def, size_t size, const lope_space *space)
{
    if (!space) {
        return REFUSE_NULL(NULL, "space");
    }
    lope_traversal_def defaults = {0};
    for (size_t i = 0; i < COUNT_OF(traversal_rows); i++) {
        const lope_setting *setting = &traversal_rows[i].setting;
        const double usual = in_units_of(setting, space, traversal_rows[i].usual);
        if (setting->type == LOPE_SETTING_NUMBER) {
            memcpy((uint8_t *)&defaults + setting->offset, &usual, sizeof usual);
        }
    }
    return lope_check_space(NULL, space) ? lope_sized_write(def, size, &defaults, sizeof defaults)
                                         : LOPE_ERROR_ARGUMENT;
}

static uint64_t with_number(uint64_t hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_mixed(hash, bits);
}

static bool check_and_hash_numbers(const lope_host *host, const lope_space *space,
                                   const lope_traversal_def *def, uint64_t *hash)
{
    for (size_t i = 0; i < COUNT_OF(traversal_rows); i++) {
        const lope_setting *setting = &traversal_rows[i].setting;
        const uint8_t *field = (const uint8_t *)def + setting->offset;
        double value = *field;
        if (setting->type == LOPE_SETTING_NUMBER) {
            memcpy(&value, field, sizeof value);
        }
        if (!lope_check_range(host, setting->name, value, in_units_of(setting, space, setting->low),
                              in_units_of(setting, space, setting->high))) {
            return false;
        }
        *hash = with_number(*hash, value);
    }
    return lope_check_range(host, "hang_low", def->hang_low, 0, def->hang_high) &&
           lope_check_range(host, "vault_low", def->vault_low, 0, def->vault_high) &&
           lope_check_range(host, "rope_shortest", def->rope_shortest, 0, def->rope_longest);
}

static bool check_and_hash_ladders(const lope_host *host, const lope_traversal_def *def, uint64_t *hash)
{
    if (def->ladder_count > 0 && !def->ladders) {
        (void)REFUSE_NULL(host, "ladders");
        return false;
    }
    bool is_sound = lope_check_range(host, "ladder_count", def->ladder_count, 0, LOPE_MAX_LADDERS);
    for (uint32_t i = 0; is_sound && i < def->ladder_count; i++) {
        const lope_ladder *ladder = &def->ladders[i];
        is_sound =
            lope_check_vector(host, "a ladder's foot", ladder->foot) &&
            lope_check_range(host, "a ladder's height", ladder->height, 0, LOPE_MAX_COORDINATE) &&
            lope_check_range(host, "a ladder's yaw", ladder->yaw, -LOPE_MAX_COORDINATE, LOPE_MAX_COORDINATE);
        const double numbers[] = {ladder->foot.x, ladder->foot.y, ladder->foot.z, ladder->height,
                                  ladder->yaw};
        for (size_t k = 0; k < COUNT_OF(numbers); k++) {
            *hash = with_number(*hash, numbers[k]);
        }
        *hash = hash_mixed(*hash, ladder->body);
    }
    return is_sound;
}

static int compare_ladders(const void *left, const void *right)
{
    const listed_ladder *a = left;
    const listed_ladder *b = right;
    if (a->place != b->place) {
        return a->place < b->place ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static void list_ladders(shared_moves *shared, const lope_traversal_def *def, const lope_space *space)
{
    for (uint32_t i = 0; i < def->ladder_count; i++) {
        const lope_ladder *ladder = &def->ladders[i];
        shared->ladders[i] =
            (listed_ladder){*ladder, ladder->body == 0 ? dot(ladder->foot, space->forward) : DBL_MAX, i};
        shared->still_ladder_count += ladder->body == 0;
        shared->tallest_ladder = greater(shared->tallest_ladder, ladder->height);
    }
    qsort(shared->ladders, def->ladder_count, sizeof *shared->ladders, compare_ladders);
}

lope_result lope_traversal_def_share(lope_world *world, const lope_traversal_def *theirs,
                                     shared_moves **shared)
{
    const lope_host *host = lope_world_host(world);
    const lope_space *space = lope_world_space(world);
    lope_traversal_def def = {0};
    lope_traversal_def_init(&def, sizeof def, space);
    uint64_t hash = LOPE_TRAVERSAL_EXTENSION;
    if ((theirs && lope_sized_read(host, "def", theirs, &def, sizeof def) != LOPE_OK) ||
        !check_and_hash_numbers(host, space, &def, &hash) || !check_and_hash_ladders(host, &def, &hash)) {
        return LOPE_ERROR_ARGUMENT;
    }
    shared_moves *block = (shared_moves *)lope_world_share(
        world, LOPE_TRAVERSAL_EXTENSION, hash, sizeof *block + def.ladder_count * sizeof(listed_ladder));
    if (block && block->block.users == 1) {
        block->def = def;
        block->def.ladders = NULL;
        list_ladders(block, &def, space);
    }
    *shared = block;
    return block ? LOPE_OK : LOPE_ERROR_OUT_OF_MEMORY;
}
