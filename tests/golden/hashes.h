/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0xcc6d62c0872f03f9, /* Tick 150. */
    0x41c7d6a68361e1a7, /* Tick 300. */
    0x0b053fd2dab3c222, /* Tick 450. */
    0x2544405d9a29176f, /* Tick 600. */
    0x1f79b0752a1cfb92, /* Tick 750. */
    0x946ba45bc94135d2, /* Tick 900. */
};
