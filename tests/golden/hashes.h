/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0x0ae59365a765e58b, /* Tick 150. */
    0x7461378c7cb1d0fd, /* Tick 300. */
    0x5b5a377179d48547, /* Tick 450. */
    0xf49c139c7463d524, /* Tick 600. */
    0xfc1c82847e6b18d1, /* Tick 750. */
    0xc3dbc1f9c5913c6b, /* Tick 900. */
};
