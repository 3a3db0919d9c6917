/* lope-sim's command line. */
#ifndef SIM_OPTIONS_H
#define SIM_OPTIONS_H

#include "run.h"

typedef enum sim_report {
    SIM_REPORT_TRACE,
    SIM_REPORT_STATS,
    SIM_REPORT_SUMMARY,
    SIM_REPORT_HELP,
    SIM_REPORT_VERSION
} sim_report;

typedef struct sim_options {
    const char *scenario;
    const char *plot; /* NULL for none. */
    sim_report report;
    sim_run_options run;
} sim_options;

extern const char sim_help[];

bool sim_options_parse(int count, const char *const *arguments, sim_options *options, sim_problem *problem);

#endif
