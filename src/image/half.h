/* half.h: IEEE 754's 16-bit floats. */
#ifndef GF_IMAGE_HALF_H
#define GF_IMAGE_HALF_H

#include <stdint.h>
#include <string.h>

/* Exact. It has no branch, so that loops over it are vectorised. */
static inline float gf_half_to_float(uint16_t half)
{
    const uint32_t magnitude = half & 0x7FFFU;
    const uint32_t bits = (half & 0x8000U) << 16 | magnitude << 13 |
                          (magnitude >= 0x7C00 ? 0x7F800000U : 0);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value * 0x1p112F; /* the difference between the exponents' biases */
}

#endif
