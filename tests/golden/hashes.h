/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0x46a7f4a85c0d88af, /* Tick 150. */
    0x63b91475740bc028, /* Tick 300. */
    0x9abbe8cd61c4e789, /* Tick 450. */
    0x35508a7222448e1c, /* Tick 600. */
    0x931f5c7a6917167c, /* Tick 750. */
    0xcce1dcc00c2de70e, /* Tick 900. */
};
