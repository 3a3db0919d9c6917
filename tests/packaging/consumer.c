/* A host's program, built outside the checkout. Its argument is the version that its package claims. */
#include <lope/core.h>

#include <stdio.h>
#include <string.h>

/* With both defined, it also links a function from an adapter. */
#ifdef ADAPTER_HEADER
#include ADAPTER_HEADER
void (*volatile adapter_function)(void) = (void (*)(void))ADAPTER_FUNCTION;
#endif

int main(int argc, char **argv)
{
    if (argc != 2 || strcmp(argv[1], lope_version()) != 0) {
        (void)fprintf(stderr, "lope_version() is %s, which its package does not say\n", lope_version());
        return 1;
    }
    return lope_sine(90) == 1 ? 0 : 1;
}
