/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0x72e7ce66744f5c47, /* Tick 150. */
    0xcb3fee6cd20637ba, /* Tick 300. */
    0x2ecc0edb022932e4, /* Tick 450. */
    0x7169bb0c06e81f70, /* Tick 600. */
    0xda935dfbee64e21e, /* Tick 750. */
    0x9a01d6ef7d152acc, /* Tick 900. */
};
