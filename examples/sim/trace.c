#include "trace.h"

#include "number.h"
#include "run_state.h"

#include <string.h>

typedef struct writer {
    FILE *file;
    char *at;
    char buffer[1 << 14];
} writer;

static void flush(writer *w)
{
    fwrite(w->buffer, 1, (size_t)(w->at - w->buffer), w->file);
    w->at = w->buffer;
}

static char *room_for(writer *w, size_t length)
{
    if ((size_t)(w->buffer + sizeof w->buffer - w->at) < length) {
        flush(w);
    }
    return w->at;
}

/* For lope's own names and the trace's, which are short and plain. */
static inline void put_part(writer *w, const char *text, size_t length)
{
    memcpy(room_for(w, length), text, length);
    w->at += length;
}

static inline void put(writer *w, const char *text)
{
    put_part(w, text, strlen(text));
}

static void put_quoted(writer *w, const char *text)
{
    put(w, "\"");
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", (unsigned char)*text);
            put(w, escape);
        } else {
            put_part(w, text, 1);
        }
    }
    put(w, "\"");
}

static void put_whole(writer *w, uint32_t value)
{
    w->at = sim_put_whole(room_for(w, SIM_NUMBER_BYTES), value);
}

static void put_number(writer *w, double value)
{
    w->at = sim_put_number(room_for(w, SIM_NUMBER_BYTES), value);
}

static void put_vector(writer *w, lope_vec3 v)
{
    put(w, "[");
    put_number(w, v.x);
    put(w, ", ");
    put_number(w, v.y);
    put(w, ", ");
    put_number(w, v.z);
    put(w, "]");
}

static const char *event_name(const lope_event *event)
{
    switch (event->type == LOPE_EVENT_CUSTOM ? event->sub_mode : 0) {
    case LOPE_LOCOMOTION_EXTENSION:
        return lope_locomotion_event_name((lope_locomotion_event)event->code);
    case LOPE_TRAVERSAL_EXTENSION:
        return lope_traversal_event_name((lope_traversal_event)event->code);
    case LOPE_STEERING_EXTENSION:
        return lope_progress_name((lope_progress)event->code);
    default:
        return lope_event_name(event->type);
    }
}

static void put_events(writer *w, const lope_character *character, bool has_respawned)
{
    uint32_t count = 0;
    const lope_event *events = lope_character_events(character, &count);
    put(w, ", \"events\": [");
    for (uint32_t i = 0; i < count + has_respawned; i++) {
        put(w, i ? ", " : "");
        put_quoted(w, i < count ? event_name(&events[i]) : "respawned");
    }
    put(w, "]");
}

static const char *action_event_name(uint32_t event)
{
    switch (event) {
    case LOPE_ON_STARTED:
        return "started";
    case LOPE_ON_ONGOING:
        return "ongoing";
    case LOPE_ON_CANCELED:
        return "canceled";
    case LOPE_ON_COMPLETED:
        return "completed";
    default:
        return "triggered";
    }
}

static void put_actions(writer *w, const sim_actor *actor)
{
    put(w, ", \"actions\": [");
    for (uint32_t i = 0; i < actor->action_count; i++) {
        put(w, i ? ", {\"name\": " : "{\"name\": ");
        put_quoted(w, actor->actions[i].action);
        put(w, ", \"event\": ");
        put_quoted(w, action_event_name(actor->actions[i].event));
        put(w, ", \"value\": ");
        put_vector(w, actor->actions[i].value);
        put(w, "}");
    }
    put(w, "]");
}

static void put_output(writer *w, const lope_output *output, const lope_outputs *outputs)
{
    const void *field = (const char *)outputs + output->offset;
    switch (output->type) {
    case LOPE_SETTING_NUMBER:
        put_number(w, *(const double *)field);
        break;
    case LOPE_SETTING_WHOLE:
        put_quoted(w, output->value_names[*(const uint32_t *)field]);
        break;
    case LOPE_SETTING_SWITCH:
        put(w, *(const bool *)field ? "true" : "false");
        break;
    case LOPE_SETTING_VECTOR:
        put_vector(w, *(const lope_vec3 *)field);
        break;
    }
}

/* Writes, as one object, the outputs from `index` on whose names share their first `skip` bytes. Each dot
 * after those opens an object of its own. Returns the index of the next output. */
static uint32_t put_outputs(writer *w, const lope_outputs *outputs, uint32_t index, size_t skip)
{
    const char *first = lope_output_at(index)->name;
    const char *separator = "{\"";
    for (const lope_output *output = NULL;
         (output = lope_output_at(index)) && !strncmp(output->name, first, skip);) {
        const size_t length = strcspn(output->name + skip, ".");
        put(w, separator);
        put_part(w, output->name + skip, length);
        put(w, "\": ");
        if (output->name[skip + length]) {
            index = put_outputs(w, outputs, index, skip + length + 1);
        } else {
            put_output(w, output, outputs);
            index++;
        }
        separator = ", \"";
    }
    put(w, "}");
    return index;
}

static void put_state(writer *w, const lope_character *character, lope_vec3 position, double yaw)
{
    put(w, ", \"position\": ");
    put_vector(w, position);
    put(w, ", \"velocity\": ");
    put_vector(w, lope_character_velocity(character));
    put(w, ", \"yaw\": ");
    put_number(w, yaw);
    put(w, ", \"mode\": ");
    put_quoted(w, lope_mode_name(lope_character_mode(character)));
    put(w, lope_character_is_crouched(character) ? ", \"crouched\": true" : ", \"crouched\": false");
}

static void put_row(writer *w, const sim_run *run, sim_role role, uint32_t index)
{
    static const char *const roles[] = {"server", "client", "observer"};
    const sim_actor *actor = &run->peers[role].actors[index];
    put(w, "{\"tick\": ");
    put_whole(w, run->tick - 1);
    put(w, ", \"character\": ");
    put_whole(w, index);
    if (run->network) {
        put(w, ", \"role\": ");
        put_quoted(w, roles[role]);
    }
    if (role == SIM_OBSERVER) {
        const lope_drawn drawn = sim_network_observed(run, index);
        put_state(w, actor->character, drawn.position, drawn.yaw);
    } else {
        put_state(w, actor->character, lope_character_position(actor->character),
                  lope_character_yaw(actor->character));
    }
    put_events(w, actor->character, role == SIM_SERVER && sim_run_has_respawned(run, index));
    put_actions(w, actor);
    if (actor->traversal) {
        put(w, ", \"traversal\": ");
        put_quoted(w, lope_traversal_move_name(lope_traversal_get_status(actor->traversal).move));
    }
    if (actor->locomotion) {
        put(w, ", \"locomotion\": ");
        put_outputs(w, lope_locomotion_outputs(actor->locomotion), 0, 0);
    }
    put(w, "}\n");
}

void sim_trace_write(const sim_run *run, FILE *file)
{
    writer w;
    w.file = file;
    w.at = w.buffer;
    for (uint32_t i = 0; i < run->scenario->character_count; i++) {
        for (uint32_t role = 0; role < run->peer_count; role++) {
            put_row(&w, run, (sim_role)role, i);
        }
    }
    flush(&w);
}
