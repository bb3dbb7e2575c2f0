#pragma once

// Include this before Highway in a file that it compiles once for each instruction set. These sets run our loops no
// faster than their neighbours do, or have vectors of no fixed size, so they are not worth their compile time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE)
