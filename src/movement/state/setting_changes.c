/* Settings as differences from others: for each, its place in the table and its value, and then an end mark.
 */
#include "movement/state/setting_table.h"

#define END_OF_CHANGES UINT8_MAX
/* Every setting, with its place before it. */
#define MAX_CHANGE_BYTES (2 * sizeof(lope_settings))

static bool is_changed(const lope_settings *a, const lope_settings *b, const lope_setting *setting)
{
    return memcmp((const uint8_t *)a + setting->offset, (const uint8_t *)b + setting->offset,
                  setting_parts(setting) * setting_part_size(setting)) != 0;
}

bool lope_settings_are_equal(const lope_settings *a, const lope_settings *b)
{
    const lope_setting *setting;
    for (uint32_t i = 0; (setting = lope_setting_at(i)) != NULL; i++) {
        if (is_changed(a, b, setting)) {
            return false;
        }
    }
    return true;
}

void lope_settings_write_changes(const lope_settings *from, const lope_settings *to, byte_writer *writer)
{
    const lope_setting *setting;
    for (uint8_t i = 0; (setting = lope_setting_at(i)) != NULL; i++) {
        if (is_changed(from, to, setting)) {
            const size_t size = setting_part_size(setting);
            write_number(writer, &i, sizeof i);
            for (size_t part = 0; part < setting_parts(setting); part++) {
                write_number(writer, (const uint8_t *)to + setting->offset + part * size, size);
            }
        }
    }
    write_number(writer, &(uint8_t){END_OF_CHANGES}, 1);
}

bool lope_settings_read_changes(byte_reader *reader, lope_settings *settings, size_t watched,
                                const char **field)
{
    for (uint32_t least = 0;;) {
        const size_t start = reader->position;
        uint8_t index;
        read_number(reader, &index, sizeof index);
        const lope_setting *setting = lope_setting_at(index);
        if (!setting || index < least || reader->overran) {
            return index == END_OF_CHANGES;
        }
        least = index + 1U;
        const size_t size = setting_part_size(setting);
        for (size_t part = 0; part < setting_parts(setting); part++) {
            read_number(reader, (uint8_t *)settings + setting->offset + part * size, size);
        }
        if (field && watched >= start && watched < reader->position) {
            *field = setting->name;
        }
        if (setting->type == LOPE_SETTING_SWITCH && setting_part(settings, setting, 0) > 1) {
            set_setting_part(settings, setting, 0, 1);
            return false;
        }
    }
}

uint64_t lope_space_hash(const lope_space *space)
{
    const lope_vec3 rows[] = {{space->units_per_metre, 0, 0}, space->forward, space->right, space->up};
    uint8_t bytes[sizeof rows];
    byte_writer writer = {bytes, sizeof bytes, 0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        /* Adding 0 takes the sign off a zero. */
        const double parts[] = {rows[i].x + 0.0, rows[i].y + 0.0, rows[i].z + 0.0};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            write_number(&writer, &parts[part], sizeof parts[part]);
        }
    }
    return hash_of_bytes(bytes, writer.size);
}

uint64_t lope_settings_hash(const lope_settings *settings, const lope_space *space)
{
    lope_settings defaults;
    lope_settings_init(&defaults, sizeof defaults, space, LOPE_PRESET_DEFAULT);
    uint8_t bytes[MAX_CHANGE_BYTES];
    byte_writer writer = {bytes, sizeof bytes, 0};
    lope_settings_write_changes(&defaults, settings, &writer);
    return hash_of_bytes(bytes, writer.size);
}
