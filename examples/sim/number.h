#ifndef SIM_NUMBER_H
#define SIM_NUMBER_H

#include <stdint.h>

#define SIM_NUMBER_BYTES 48

/* These write digits that read back as exactly the value, and return their end. They write no final zero. */
char *sim_put_whole(char *text, uint64_t value);
char *sim_put_number(char *text, double value);

#endif
