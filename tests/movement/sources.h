/* Root motion sources for the hero. */
#ifndef LOPE_TESTS_SOURCES_H
#define LOPE_TESTS_SOURCES_H

#include "support/stage.h"

static inline lope_source_def source_of(lope_source_type type, double duration)
{
    lope_source_def def;
    assert_ok(lope_source_def_init(&def, sizeof def));
    def.type = type;
    def.duration = duration;
    return def;
}

static inline lope_source_def constant_source(lope_vec3 velocity, double duration)
{
    lope_source_def def = source_of(LOPE_SOURCE_CONSTANT, duration);
    def.vector = velocity;
    return def;
}

static inline uint16_t add_source(const lope_source_def *def)
{
    uint16_t id = 0;
    assert_ok(lope_character_add_source(stage.hero, def, &id));
    return id;
}

#endif
