/* The kernels, written once. kernels.c includes this for each value of WIDTH. No lane's result depends on
 * another lane, which is why every width gives the same bits. */

// clang-format off
#include "collision/lanes.h"
#include "collision/lane_vectors.h"
#include "collision/kernel_gaps.h"
#include "collision/kernel_contacts.h"
#include "collision/kernel_queries.h"
#include "collision/kernel_placing.h"
// clang-format on

static const kernel_set kernels_of_width = {WIDTH_NAME, place_triangles, sweep_triangles, overlap_triangles};

#undef lanes_of
#undef lanes_at
#undef lanes_from
#undef lanes_root
#undef lanes_where
#undef lanes_min
#undef lanes_max
#undef lanes_store
#undef add
#undef sub
#undef mul
#undef over
#undef negated
#undef below
#undef above
#undef at_most
#undef at_least
#undef both
#undef either
#undef bits_of
#undef WIDTH
#undef WIDTH_NAME
#undef WIDTH_TARGET
