/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0xd62d72d394adc9a0, /* Tick 150. */
    0x8107202f3f977184, /* Tick 300. */
    0x0efc86d208a9f381, /* Tick 450. */
    0x6b31251b3195ccec, /* Tick 600. */
    0xdaf4e6e22c3a4013, /* Tick 750. */
    0x2a0b22e13700dfb8, /* Tick 900. */
};
