#include "backend.h"

#include <string.h>

static const struct {
    const char *name;
    const sim_backend *backend;
} BACKENDS[] = {
    {"builtin", &sim_backend_builtin},
#ifdef SIM_HAS_JOLT
    {"jolt", &sim_backend_jolt},
    {"jolt-queries", &sim_backend_jolt_queries},
#else
    {"jolt", NULL},
    {"jolt-queries", NULL},
#endif
#ifdef SIM_HAS_BULLET
    {"bullet", &sim_backend_bullet},
#else
    {"bullet", NULL},
#endif
};

lope_result sim_backend_find(const char *name, const sim_backend **backend)
{
    for (size_t i = 0; i < sizeof BACKENDS / sizeof *BACKENDS; i++) {
        if (strcmp(name, BACKENDS[i].name) == 0) {
            *backend = BACKENDS[i].backend;
            return *backend ? LOPE_OK : LOPE_ERROR_UNSUPPORTED;
        }
    }
    return LOPE_ERROR_NOT_FOUND;
}
