/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0x0ae59365a765e58b, /* Tick 150. */
    0x7461378c7cb1d0fd, /* Tick 300. */
    0xeb2f51204aaa1db7, /* Tick 450. */
    0x1ec7d5a4cc29ff83, /* Tick 600. */
    0x39ee8674446ce857, /* Tick 750. */
    0x0afdeef1a9a54835, /* Tick 900. */
};
