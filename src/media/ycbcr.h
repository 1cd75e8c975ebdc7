/* ycbcr.h: a video's planes to RGBA. */
#ifndef GF_MEDIA_YCBCR_H
#define GF_MEDIA_YCBCR_H

#include "base/cpu.h"
#include "image/image.h"

typedef struct {
    double red_weight, blue_weight; /* Kr and Kb of the matrix */
    bool full_range;
    bool centred; /* chroma lies between two columns, not on the left one */
} gf_ycbcr;

/* Of 8-bit 4:2:0 planes, which nearly all video has. */
size_t gf_ycbcr_bytes(int width, int height);

/* Fills an RGBA8 image from `first_row` on of such planes, which are packed, as
 * wide as it and `height` high. Chroma is interpolated. `cpu` is a subset of
 * gf_cpu_detect(). */
void gf_ycbcr_convert(gf_cpu cpu, const gf_ycbcr *coding, const uint8_t *planes,
                      int height, int first_row, const gf_image *image);

/* The same from four whole planes of 16 bits, the last alpha, to RGBA16. */
void gf_ycbcr_convert_deep(const gf_ycbcr *coding, const uint16_t *planes,
                           int height, int first_row, const gf_image *image);

#endif
