/* srgb.h: the sRGB transfer function, on values from 0 to 1. */
#ifndef GF_IMAGE_SRGB_H
#define GF_IMAGE_SRGB_H

#include <math.h>

static inline double gf_srgb_to_linear(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static inline double gf_srgb_from_linear(double value)
{
    return value <= 0.0031308 ? value * 12.92
                              : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

#endif
