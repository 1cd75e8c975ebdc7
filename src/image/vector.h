/* vector.h: for routines that exist twice, once for any processor and once for
 * AVX2. Plain loops in GF_INLINE functions are compiled anew for each caller,
 * so a GF_AVX2 wrapper around them is a twin with the same results. */
#ifndef GF_IMAGE_VECTOR_H
#define GF_IMAGE_VECTOR_H

#include "base/cpu.h"

#define GF_INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#define GF_AVX2 __attribute__((target("avx2,bmi2,popcnt")))
#else
#define GF_AVX2
#endif

#define GF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GF_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
