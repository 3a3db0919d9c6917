/* A change is a byte for its type, and then settings, a source, or two bytes of option and perhaps a vector.
 */
#include "movement/saving/change_bytes.h"

#include "movement/saving/codec.h"
#include "movement/state/character.h"

static void code_plain_change(codec *c, lope_change *change)
{
    uint16_t option = (uint16_t)change->option;
    code_number(c, "option", &option, sizeof option);
    change->option = option;
    if (change->type != LOPE_CHANGE_MODE && change->type != LOPE_CHANGE_REMOVE_SOURCE) {
        code_vector(c, "vector", &change->vector);
    }
}

void lope_change_write(const lope_character *character, const lope_change *change, byte_writer *writer)
{
    codec c = {.writer = writer};
    write_number(writer, &(uint8_t){(uint8_t)change->type}, 1);
    if (change->type == LOPE_CHANGE_SETTINGS) {
        lope_settings_write_changes(&character->tuning->settings, change->settings, writer);
    } else if (change->type == LOPE_CHANGE_ADD_SOURCE) {
        lope_source_def source = *change->source;
        code_source_def(&c, &source);
    } else {
        lope_change copy = *change;
        code_plain_change(&c, &copy);
    }
}

bool lope_change_read(const lope_character *character, byte_reader *reader, stored_change *stored)
{
    codec c = {.reader = reader};
    uint8_t type;
    read_number(reader, &type, sizeof type);
    if (type > LOPE_CHANGE_ORDER) {
        return false;
    }
    stored->change = (lope_change){.type = (lope_change_type)type};
    if (type == LOPE_CHANGE_SETTINGS) {
        lope_character_copy_settings(character, &stored->settings, sizeof stored->settings);
        stored->change.settings = &stored->settings;
        return lope_settings_read_changes(reader, &stored->settings, 0, NULL) && !reader->overran;
    }
    if (type == LOPE_CHANGE_ADD_SOURCE) {
        stored->source = (lope_source_def){0};
        stored->change.source = &stored->source;
        code_source_def(&c, &stored->source);
    } else {
        code_plain_change(&c, &stored->change);
    }
    return !reader->overran;
}
