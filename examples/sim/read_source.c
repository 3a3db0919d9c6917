/* Root motion sources. */
#include "read.h"

#define COMMON_KEYS                                                                                         \
    "type", "duration", "priority", "mode", "finish", "finish_velocity", "finish_speed", "ignore_vertical", \
        "sensitive_liftoff", "full_last_tick"

static uint32_t flag_if(const sim_node *node, const char *key, lope_source_flag flag)
{
    return sim_switch_or(node, key, false) ? flag : 0;
}

static double read_length(const sim_node *node, const char *key)
{
    return sim_read_number(sim_member(node, key), -SIM_LARGE, SIM_LARGE);
}

static void read_constant(const sim_node *node, lope_source_def *source)
{
    sim_read_object(*node, SIM_NAMES(COMMON_KEYS, "force"));
    source->vector = sim_read_vector(sim_member(node, "force"));
}

static void read_radial(const sim_node *node, lope_source_def *source)
{
    sim_read_object(*node, SIM_NAMES(COMMON_KEYS, "center", "radius", "strength", "push", "no_vertical",
                                     "direction", "face"));
    source->point = sim_read_vector(sim_member(node, "center"));
    source->distance = sim_read_number(sim_member(node, "radius"), 0, SIM_LARGE);
    source->strength = read_length(node, "strength");
    source->vector = sim_vector_or_zero(node, "direction");
    source->flags |= sim_switch_or(node, "push", true) ? 0 : LOPE_SOURCE_FLAG_PULL;
    source->flags |= flag_if(node, "no_vertical", LOPE_SOURCE_FLAG_LEVEL);
    source->flags |= flag_if(node, "face", LOPE_SOURCE_FLAG_FACE);
}

static void read_move_to(const sim_node *node, lope_source_def *source)
{
    sim_read_object(*node, SIM_NAMES(COMMON_KEYS, "target", "restrict_speed"));
    source->point = sim_read_vector(sim_member(node, "target"));
    source->flags |= flag_if(node, "restrict_speed", LOPE_SOURCE_FLAG_RESTRICT_SPEED);
}

static void read_move_to_dynamic(const sim_node *node, lope_source_def *source)
{
    const double last = (double)node->reader->scenario->character_count - 1;
    sim_read_object(*node,
                    SIM_NAMES(COMMON_KEYS, "target", "target_character", "distance", "restrict_speed"));
    source->distance = sim_number_or(node, "distance", 0, SIM_LARGE, 0);
    source->point = sim_vector_or_zero(node, "target");
    if (sim_has(node, "target_character") || !sim_has(node, "target")) {
        source->target = (uint64_t)sim_read_whole(sim_member(node, "target_character"), 0, last) + 1;
    }
    source->flags |= flag_if(node, "restrict_speed", LOPE_SOURCE_FLAG_RESTRICT_SPEED);
}

static void read_jump(const sim_node *node, lope_source_def *source)
{
    sim_read_object(*node, SIM_NAMES(COMMON_KEYS, "distance", "height", "direction", "no_timeout"));
    source->distance = sim_number_or(node, "distance", -SIM_LARGE, SIM_LARGE, 0);
    source->height = sim_number_or(node, "height", -SIM_LARGE, SIM_LARGE, 0);
    source->vector = sim_vector_or_zero(node, "direction");
    source->flags |= flag_if(node, "no_timeout", LOPE_SOURCE_FLAG_NO_TIMEOUT);
}

static void read_common(const sim_node *node, lope_source_def *source)
{
    source->duration = read_length(node, "duration");
    source->priority = (int32_t)sim_whole_or(node, "priority", INT32_MIN, INT32_MAX, 0);
    source->flags |=
        sim_choice_or_first(node, "mode", SIM_NAMES("override", "additive")) ? LOPE_SOURCE_FLAG_ADDITIVE : 0;
    source->flags |= flag_if(node, "ignore_vertical", LOPE_SOURCE_FLAG_IGNORE_VERTICAL);
    source->flags |= flag_if(node, "sensitive_liftoff", LOPE_SOURCE_FLAG_SENSITIVE_LIFTOFF);
    source->flags |= flag_if(node, "full_last_tick", LOPE_SOURCE_FLAG_FULL_LAST_TICK);
    source->finish = (lope_finish)sim_choice_or_first(node, "finish", SIM_NAMES("keep", "set", "clamp"));
    source->finish_velocity = sim_vector_or_zero(node, "finish_velocity");
    source->finish_speed = sim_number_or(node, "finish_speed", 0, SIM_LARGE, 0);
}

const lope_source_def *sim_read_source(sim_node node)
{
    /* Both in the order of lope_source_type. */
    static const char *const types[] = {"constant", "radial", "move_to", "move_to_dynamic", "jump", NULL};
    static void (*const readers[])(const sim_node *, lope_source_def *) = {
        read_constant, read_radial, read_move_to, read_move_to_dynamic, read_jump};
    lope_source_def *source = sim_read_object(node, NULL) ? sim_keep(&node, 1, sizeof *source) : NULL;
    if (source) {
        lope_source_def_init(source, sizeof *source);
        source->type = (lope_source_type)sim_read_choice(sim_member(&node, "type"), types);
        readers[source->type](&node, source);
        read_common(&node, source);
    }
    return source;
}
