/* ycbcr.h: 8-bit 4:2:0 planes, which nearly all video has, to RGBA8. Chroma is
 * interpolated, and each result is the nearest level or next to it. */
#ifndef GF_MEDIA_YCBCR_H
#define GF_MEDIA_YCBCR_H

#include "base/cpu.h"
#include "image/image.h"

typedef struct {
    double red_weight, blue_weight; /* Kr and Kb of the matrix */
    bool full_range;
    bool centred; /* chroma lies between two columns, not on the left one */
} gf_ycbcr;

size_t gf_ycbcr_bytes(int width, int height);

/* `planes` are packed, and `image` gives their size. `cpu` is a subset of
 * gf_cpu_detect(). */
void gf_ycbcr_convert(gf_cpu cpu, const gf_ycbcr *coding, const uint8_t *planes,
                      const gf_image *image);

#endif
