/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0xf53a77d8fde108f1, /* Tick 150. */
    0x72cc933236ab1350, /* Tick 300. */
    0xccb163adc8d27efd, /* Tick 450. */
    0x7b5f20e32e8c9703, /* Tick 600. */
    0xb5ba0ddc79f417ec, /* Tick 750. */
    0xcf977c539eae2f5b, /* Tick 900. */
};
