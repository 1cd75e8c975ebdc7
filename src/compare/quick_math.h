/* quick_math.h: powers, good to a few parts in a million, that loops can be
 * vectorised around and that round alike on every processor. */
#ifndef GF_COMPARE_QUICK_MATH_H
#define GF_COMPARE_QUICK_MATH_H

#include "image/vector.h"

#include <stdint.h>

typedef union {
    float value;
    int32_t bits;
} gf_float_bits;

/* For x above 1e-3. Newton's method on 1 / cbrt(x), which needs no division,
 * from a third of the exponent. */
GF_INLINE float gf_quick_cbrt(float x)
{
    const int32_t third =
        (int32_t)((float)(gf_float_bits){x}.bits * (1.0F / 3));
    float y = (gf_float_bits){.bits = 0x54A21D2A - third}.value;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        y *= 4.0F / 3 - x * (1.0F / 3) * y * (y * y);
    return x * y * y;
}

/* The series for artanh, on a mantissa between sqrt(1/2) and sqrt(2). */
GF_INLINE float gf_quick_log2(float x)
{
    const int32_t bits = (gf_float_bits){x}.bits,
                  exponent = (bits - 0x3F3504F3) >> 23;
    const float mantissa =
        (gf_float_bits){.bits = bits - exponent * (1 << 23)}.value;
    const float s = (mantissa - 1) / (mantissa + 1), q = s * s;
    return (float)exponent +
           2.88539008F * s *
               (1 + q * (1.0F / 3 + q * (1.0F / 5 + q * (1.0F / 7))));
}

/* For x within 126 of zero. Taylor's series, around the nearest integer. */
GF_INLINE float gf_quick_exp2(float x)
{
    const int32_t biased = (int32_t)(x + 127.5F);
    const float t = (x - (float)(biased - 127)) * 0.693147181F;
    const float tail = 1.0F / 24 + t * (1.0F / 120 + t * (1.0F / 720));
    return (gf_float_bits){.bits = biased << 23}.value *
           (1 + t * (1 + t * (0.5F + t * (1.0F / 6 + t * tail))));
}

/* For x from 0, and a power within 1 of zero. */
GF_INLINE float gf_quick_pow(float x, float power)
{
    const float result =
        gf_quick_exp2(power * gf_quick_log2(GF_MAX(x, 1e-30F)));
    return x > 0 ? result : 0;
}

#endif
