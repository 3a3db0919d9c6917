/* Written by `ninja -C build rewrite-golden`, for simulation version 2. */
static const unsigned long long golden_hashes[] = {
    0x8565c9def11bdc98, /* Tick 150. */
    0x8bf86ec1d59afa09, /* Tick 300. */
    0x58a66b057467c223, /* Tick 450. */
    0x0fc17d9a55ae1b98, /* Tick 600. */
    0xba7de8efd03ddf4d, /* Tick 750. */
    0xfbc3239390355ebe, /* Tick 900. */
};
