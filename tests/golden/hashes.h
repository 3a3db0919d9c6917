/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0xcc6d62c0872f03f9, /* Tick 150. */
    0x41c7d6a68361e1a7, /* Tick 300. */
    0x5602c10bee1fae74, /* Tick 450. */
    0xd01da93cc915dc5e, /* Tick 600. */
    0x4f529bdcf0cadf8d, /* Tick 750. */
    0x3eda225d82a5c2d3, /* Tick 900. */
};
