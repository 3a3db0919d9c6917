#include "program.h"

#include "options.h"
#include "plot.h"
#include "stopwatch.h"
#include "summary.h"
#include "text_file.h"
#include "trace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const double PROGRESS_DELAY = 1;
static const double PROGRESS_INTERVAL = 0.25;

typedef struct session {
    sim_options options;
    FILE *output, *errors;
    sim_problem problem;
    sim_scenario *scenario;
    sim_run *run;
    sim_plot *plot;
    sim_output plot_file;
    sim_summary summary;
    double loop_seconds;
} session;

typedef struct progress {
    FILE *terminal; /* NULL where nobody would see it, or a trace scrolls past anyway. */
    double start, due;
    bool is_showing;
} progress;

static progress start_progress(const session *s)
{
    const bool is_tracing_there = s->options.report == SIM_REPORT_TRACE && isatty(fileno(s->output));
    const double now = sim_now();
    return (progress){isatty(fileno(s->errors)) && !is_tracing_there ? s->errors : NULL, now,
                      now + PROGRESS_DELAY, false};
}

static void show_progress(progress *p, uint32_t done, uint32_t total)
{
    const double now = p->terminal ? sim_now() : p->start;
    if (now >= p->due) {
        fprintf(p->terminal, "\rTick %u of %u (%.0f%%), about %.0f s left\033[K", done, total,
                100.0 * done / total, (now - p->start) * (total - done) / done);
        p->due = now + PROGRESS_INTERVAL;
        p->is_showing = true;
    }
}

static bool check_output(session *s)
{
    return !ferror(s->output) ||
           sim_fail(&s->problem, SIM_FAILED, "cannot write the output: %s", strerror(errno));
}

static bool report_tick(session *s)
{
    if (s->plot) {
        sim_plot_add(s->plot, s->run);
    }
    if (s->options.report == SIM_REPORT_SUMMARY) {
        sim_summary_add(&s->summary, s->run);
    } else if (s->options.report == SIM_REPORT_TRACE) {
        sim_trace_write(s->run, s->output);
        return check_output(s);
    }
    return true;
}

static bool play(session *s)
{
    progress p = start_progress(s);
    while (sim_run_ticks(s->run) < s->scenario->ticks && sim_run_tick(s->run, &s->problem) &&
           report_tick(s)) {
        show_progress(&p, sim_run_ticks(s->run), s->scenario->ticks);
    }
    s->loop_seconds = sim_now() - p.start;
    if (p.is_showing) {
        fputs("\r\033[K", p.terminal);
    }
    return s->problem.status == SIM_DONE;
}

static void write_stats(const session *s)
{
    const uint64_t ticks = (uint64_t)s->scenario->ticks * s->scenario->character_count;
    const sim_totals totals = sim_run_totals(s->run);
    fprintf(s->output,
            "{\"character_ticks\": %" PRIu64 ", \"ns_per_character_tick\": %.3f, \"build_seconds\": %.6f, "
            "\"mean_distance\": %.17g, \"state_hash\": \"%016" PRIx64 "\"}\n",
            ticks, ticks ? 1e9 * s->loop_seconds / (double)ticks : 0, totals.build_seconds,
            totals.mean_distance, totals.state_hash);
}

/* The plot's file opens before the run, so that a wrong path does not cost a long wait. */
static bool prepare(session *s)
{
    s->scenario = sim_scenario_load(s->options.scenario, &s->problem);
    s->run = s->scenario ? sim_run_create(s->scenario, &s->options.run, &s->problem) : NULL;
    if (s->run && s->options.plot && sim_output_open(&s->plot_file, s->options.plot, &s->problem)) {
        s->plot = sim_plot_create(s->run, &s->problem);
    }
    return s->problem.status == SIM_DONE;
}

static void conclude(session *s)
{
    if (s->options.report == SIM_REPORT_STATS) {
        write_stats(s);
    } else if (s->options.report == SIM_REPORT_SUMMARY) {
        sim_summary_write(&s->summary, s->run, s->output);
    }
    if (s->plot) {
        sim_plot_write(s->plot, s->plot_file.file, &s->problem);
    }
}

static void serve(session *s)
{
    if (s->options.report == SIM_REPORT_HELP) {
        fputs(sim_help, s->output);
    } else if (s->options.report == SIM_REPORT_VERSION) {
        fprintf(s->output, "lope-sim %s, simulation version %u, %s kernels\n", lope_version(),
                lope_simulation_version(), lope_simd_name(LOPE_SIMD_BEST));
    } else if (prepare(s) && play(s)) {
        conclude(s);
    }
    fflush(s->output);
    check_output(s);
    if (s->plot_file.file) {
        sim_output_close(&s->plot_file, &s->problem);
    }
    sim_plot_destroy(s->plot);
    sim_run_destroy(s->run);
    sim_scenario_destroy(s->scenario);
}

sim_status sim_program(int count, const char *const *arguments, FILE *output, FILE *errors)
{
    session s = {.output = output, .errors = errors};
    if (sim_options_parse(count, arguments, &s.options, &s.problem)) {
        serve(&s);
    }
    if (s.problem.status != SIM_DONE) {
        fprintf(errors, "lope-sim: %s\n", s.problem.message);
    }
    return s.problem.status;
}
