#include "options.h"

#include <stdlib.h>
#include <string.h>

const char sim_help[] =
    "Usage: lope-sim SCENARIO.json [OPTION...]\n"
    "Plays a scenario without a window, and prints a line of JSON for each character after each tick.\n"
    "\n"
    "  --stats            Print one object of timings and totals instead.\n"
    "  --summary          Print a few lines for a person instead.\n"
    "  --plot OUT.svg     Also draw the level, the paths and the speed.\n"
    "  --threads N        Step characters on N threads, from 1 to 256.\n"
    "  --scalar           Turn the SIMD kernels off.\n"
    "  --simd WIDTH       best (the default), narrow or none.\n"
    "  --rollback N       After each tick, restore the state of N ticks ago and replay; N is at most 1000.\n"
    "  --collision NAME   builtin (the default), jolt, jolt-queries or bullet.\n"
    "  --help, --version\n"
    "\n"
    "Threads, SIMD and rollback leave the trace the same, byte for byte.\n"
    "Exit status: 0 done, 1 the system failed, 2 bad input, 3 this build lacks something.\n"
    "docs/scenarios.md describes scenarios and the trace.\n";

typedef struct parser {
    const char *const *next, *const *end;
    const char *argument;
    const char *value; /* Of the last option that was matched with one. */
    sim_problem *problem;
} parser;

static bool is(const parser *p, const char *name)
{
    return strcmp(p->argument, name) == 0;
}

/* Matches "--name VALUE" and "--name=VALUE". */
static bool is_with_value(parser *p, const char *name)
{
    const size_t length = strlen(name);
    if (strncmp(p->argument, name, length) == 0 && p->argument[length] == '=') {
        p->value = p->argument + length + 1;
    } else if (!is(p, name)) {
        return false;
    } else {
        p->value = p->next < p->end && strncmp(*p->next, "--", 2) != 0 ? *p->next++ : "";
    }
    if (!p->value[0]) {
        sim_fail(p->problem, SIM_BAD_INPUT, "%s needs a value", name);
    }
    return true;
}

static uint32_t read_count(const parser *p, const char *name, long low, long high)
{
    char *end = NULL;
    const long count = strtol(p->value, &end, 10);
    if (*end || count < low || count > high) {
        sim_fail(p->problem, SIM_BAD_INPUT, "%s must be a whole number from %ld to %ld, not \"%s\"", name,
                 low, high, p->value);
    }
    return (uint32_t)count;
}

static lope_simd read_simd(const parser *p)
{
    static const char *const names[] = {"best", "narrow", "none"};
    for (uint32_t simd = LOPE_SIMD_BEST; simd <= LOPE_SIMD_NONE; simd++) {
        if (strcmp(p->value, names[simd]) == 0) {
            return (lope_simd)simd;
        }
    }
    sim_fail(p->problem, SIM_BAD_INPUT, "--simd must be best, narrow or none, not \"%s\"", p->value);
    return LOPE_SIMD_BEST;
}

static const sim_backend *read_backend(const parser *p)
{
    const sim_backend *backend = NULL;
    const lope_result result = sim_backend_find(p->value, &backend);
    if (result == LOPE_ERROR_UNSUPPORTED) {
        sim_fail(p->problem, SIM_UNSUPPORTED,
                 "--collision %s: this build lacks that engine; see docs/building.md", p->value);
    } else if (result != LOPE_OK) {
        sim_fail(p->problem, SIM_BAD_INPUT,
                 "--collision must be builtin, jolt, jolt-queries or bullet, not \"%s\"", p->value);
    }
    return backend;
}

static void parse_argument(parser *p, sim_options *options)
{
    if (is(p, "--help") || is(p, "-h")) {
        options->report = SIM_REPORT_HELP;
    } else if (is(p, "--version")) {
        options->report = SIM_REPORT_VERSION;
    } else if (is(p, "--stats")) {
        options->report = SIM_REPORT_STATS;
    } else if (is(p, "--summary")) {
        options->report = SIM_REPORT_SUMMARY;
    } else if (is(p, "--scalar")) {
        options->run.simd = LOPE_SIMD_NONE;
    } else if (is_with_value(p, "--simd")) {
        options->run.simd = read_simd(p);
    } else if (is_with_value(p, "--plot")) {
        options->plot = p->value;
    } else if (is_with_value(p, "--threads")) {
        options->run.threads = read_count(p, "--threads", 1, SIM_MAX_THREADS);
    } else if (is_with_value(p, "--rollback")) {
        options->run.rollback = read_count(p, "--rollback", 0, SIM_MAX_ROLLBACK);
    } else if (is_with_value(p, "--collision")) {
        options->run.backend = read_backend(p);
    } else if (p->argument[0] == '-') {
        sim_fail(p->problem, SIM_BAD_INPUT, "unknown option %s; --help lists them", p->argument);
    } else if (options->scenario) {
        sim_fail(p->problem, SIM_BAD_INPUT, "two scenarios were given, %s and %s", options->scenario,
                 p->argument);
    } else {
        options->scenario = p->argument;
    }
}

bool sim_options_parse(int count, const char *const *arguments, sim_options *options, sim_problem *problem)
{
    *options = (sim_options){0};
    parser p = {.next = arguments + 1, .end = arguments + count, .problem = problem};
    while (p.next < p.end && options->report < SIM_REPORT_HELP) {
        p.argument = *p.next++;
        parse_argument(&p, options);
    }
    if (!options->scenario && options->report < SIM_REPORT_HELP) {
        sim_fail(problem, SIM_BAD_INPUT, "no scenario was given; try --help");
    }
    return problem->status == SIM_DONE;
}
