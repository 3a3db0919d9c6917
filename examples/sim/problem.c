#include "problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool sim_fail(sim_problem *problem, sim_status status, const char *format, ...)
{
    if (problem->status == SIM_DONE) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(problem->message, sizeof problem->message, format, arguments);
        va_end(arguments);
        problem->status = status;
    }
    return false;
}

void *sim_allocate(size_t count, size_t size, sim_problem *problem)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        sim_fail(problem, SIM_BAD_INPUT, "out of memory: no room for %zu items of %zu bytes", count, size);
    }
    return memory;
}

static void keep_message(void *user, lope_result result, const char *message)
{
    (void)result;
    sim_log *log = user;
    snprintf(log->message, sizeof log->message, "%s", message);
}

lope_host sim_log_host(sim_log *log)
{
    return (lope_host){.log = keep_message, .user = log};
}

sim_status sim_status_of(lope_result result)
{
    return result == LOPE_ERROR_UNSUPPORTED ? SIM_UNSUPPORTED : SIM_BAD_INPUT;
}
