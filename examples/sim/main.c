#include "program.h"

int main(int count, char **arguments)
{
    return (int)sim_program(count, (const char *const *)arguments, stdout, stderr);
}
