/* noise.h: generated noise, in RGBA8 or RGBA16. A channel depends on its own
 * seed alone. The values are the same on every processor, and users' goldens
 * depend on them: they must not change. */
#ifndef GF_IMAGE_NOISE_H
#define GF_IMAGE_NOISE_H

#include "image/image.h"

typedef struct {
    /* Each octave has twice the cells of the one before. Those whose cells
     * would be smaller than a pixel are left out. */
    int octaves;
    int cells;          /* across the width, in the first octave */
    double persistence; /* an octave's strength, relative to the one before */
    uint64_t seeds[4];
} gf_noise_desc;

/* Fills a created image with Perlin noise that tiles, and in which each channel
 * spans the full range. If `slices` is above 1, the image is that many slices
 * of a volume that tiles, one below the other. */
bool gf_noise_perlin(gf_image *image, int slices, const gf_noise_desc *desc,
                     gf_diags *diags);

/* Fills a created image with independent, uniform values. */
void gf_noise_white(gf_image *image, const uint64_t seeds[4]);

#endif
