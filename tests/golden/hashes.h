/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0x2457ce5b75f57b3b, /* Tick 150. */
    0x1c12c76c14aeadd3, /* Tick 300. */
    0x1e22ad4f047c55d3, /* Tick 450. */
    0xd054713b73c59db8, /* Tick 600. */
    0x78ef1a1926fe7bbb, /* Tick 750. */
    0x65e85feba0ea4ea5, /* Tick 900. */
};
