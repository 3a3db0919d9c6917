/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0x7af56816c6442d24, /* Tick 150. */
    0xca61eae6dc42d0da, /* Tick 300. */
    0x973aeb0b8e3fb3e7, /* Tick 450. */
    0x5a6ce40882e8481f, /* Tick 600. */
    0xffcd372f44863ec6, /* Tick 750. */
    0x9b46c4428dc9f646, /* Tick 900. */
};
