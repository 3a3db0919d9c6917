#include "bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void bench_stop(const char *format, ...)
{
    sim_log text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "lope-benchmark: %s\n", text.message);
    exit(SIM_BAD_INPUT);
}

void *bench_allocate(size_t count, size_t size)
{
    sim_problem problem = {0};
    void *memory = sim_allocate(count, size, &problem);
    if (!memory) {
        bench_stop("%s", problem.message);
    }
    return memory;
}
