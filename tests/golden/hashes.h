/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0xb1245392db7f6051, /* Tick 150. */
    0x76d0f31f76ebf3d8, /* Tick 300. */
    0x0c50a24810845dd6, /* Tick 450. */
    0x9e78c2861ea21a8b, /* Tick 600. */
    0xa1722ed28b19ea3d, /* Tick 750. */
    0x9f33d255573dc259, /* Tick 900. */
};
