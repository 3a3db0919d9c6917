/* Written by `ninja -C build rewrite-golden`, for simulation version 1. */
static const unsigned long long golden_hashes[] = {
    0x701fee8b75149db3, /* Tick 150. */
    0xe8f950295efec8ed, /* Tick 300. */
    0xa091370366681833, /* Tick 450. */
    0xa57ccd795709b30b, /* Tick 600. */
    0x7e325ef8fb47fc37, /* Tick 750. */
    0xc2b3cc9bd1104385, /* Tick 900. */
};
