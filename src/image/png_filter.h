/* png_filter.h: turns rows of pixels into the residuals that PNG compresses. */
#ifndef GF_IMAGE_PNG_FILTER_H
#define GF_IMAGE_PNG_FILTER_H

#include "base/cpu.h"
#include "image/image.h"
#include "image/png_format.h"

/* The bytes of a filtered row: its filter, then big-endian samples, without
 * alpha if the image is opaque. */
size_t gf_png_row_bytes(const gf_image *image);

/* Filters the rows of one image; fastest from the top down. */
typedef struct {
    const gf_image *image;
    gf_cpu cpu;
    uint8_t *row, *above; /* as the file orders their bytes */
    int y;                /* of `row` */
} gf_png_filterer;

/* `scratch` has gf_png_filterer_bytes(), and is in use from then on. */
size_t gf_png_filterer_bytes(const gf_image *image);
gf_png_filterer gf_png_filterer_start(const gf_image *image, gf_cpu cpu,
                                      uint8_t *scratch);

void gf_png_filter_row(gf_png_filterer *rows, int y, gf_png_filter filter,
                       uint8_t *filtered);

#endif
