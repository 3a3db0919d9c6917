/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0xf6225e044c3dd5e4, /* Tick 150. */
    0xac2d1436af68f0ff, /* Tick 300. */
    0x354b309475fbb1cc, /* Tick 450. */
    0x31f09cc6d73e99f4, /* Tick 600. */
    0xc644b8bf72dffb3a, /* Tick 750. */
    0x2d63405123a15602, /* Tick 900. */
};
