/* Describes a byte format once, for writing it, for reading it, and for naming the field at an offset. */
#ifndef LOPE_MOVEMENT_SAVING_CODEC_H
#define LOPE_MOVEMENT_SAVING_CODEC_H

#include "core/bytes.h"
#include "movement/state/state.h"

typedef struct codec {
    byte_writer *writer; /* NULL while reading. */
    byte_reader *reader;
    size_t watched;
    const char *watched_field; /* The last one read that starts at or before `watched`. */
} codec;

static LOPE_INLINE void code_name(codec *c, const char *name)
{
    if (!c->writer && c->reader->position <= c->watched) {
        c->watched_field = name;
    }
}

static LOPE_INLINE void code_number(codec *c, const char *name, void *number, size_t size)
{
    code_name(c, name);
    if (c->writer) {
        write_number(c->writer, number, size);
    } else {
        read_number(c->reader, number, size);
    }
}

#define CODE_FIELD(c, owner, field) code_number(c, #field, &(owner)->field, sizeof(owner)->field)

static LOPE_INLINE void code_vector(codec *c, const char *name, lope_vec3 *v)
{
    code_number(c, name, &v->x, sizeof v->x);
    code_number(c, name, &v->y, sizeof v->y);
    code_number(c, name, &v->z, sizeof v->z);
}

static inline void code_quat(codec *c, const char *name, lope_quat *q)
{
    double *parts[] = {&q->x, &q->y, &q->z, &q->w};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        code_number(c, name, parts[i], sizeof *parts[i]);
    }
}

static inline void code_source_def(codec *c, lope_source_def *def)
{
    uint8_t type = (uint8_t)def->type;
    uint8_t finish = (uint8_t)def->finish;
    code_number(c, "source.type", &type, sizeof type);
    code_number(c, "source.finish", &finish, sizeof finish);
    def->size = sizeof *def;
    def->type = (lope_source_type)type;
    def->finish = (lope_finish)finish;
    code_number(c, "source.flags", &def->flags, sizeof def->flags);
    code_number(c, "source.priority", &def->priority, sizeof def->priority);
    code_number(c, "source.function", &def->function, sizeof def->function);
    uint16_t *curves[] = {&def->time_curve, &def->distance_curve, &def->path_curves[0], &def->path_curves[1],
                          &def->path_curves[2]};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        code_number(c, "source.curves", curves[i], sizeof *curves[i]);
    }
    code_number(c, "source.target", &def->target, sizeof def->target);
    code_number(c, "source.duration", &def->duration, sizeof def->duration);
    code_vector(c, "source.vector", &def->vector);
    code_vector(c, "source.point", &def->point);
    code_number(c, "source.strength", &def->strength, sizeof def->strength);
    code_number(c, "source.distance", &def->distance, sizeof def->distance);
    code_number(c, "source.height", &def->height, sizeof def->height);
    code_vector(c, "source.finish_velocity", &def->finish_velocity);
    code_number(c, "source.finish_speed", &def->finish_speed, sizeof def->finish_speed);
    if (def->type == LOPE_SOURCE_WARP) {
        code_number(c, "source.yaw", &def->yaw, sizeof def->yaw);
        code_number(c, "source.turn", &def->turn, sizeof def->turn);
    }
}

#endif
