/* png_filter.h: turns rows of pixels into the residuals that PNG compresses. */
#ifndef GF_IMAGE_PNG_FILTER_H
#define GF_IMAGE_PNG_FILTER_H

#include "base/cpu.h"
#include "image/image.h"
#include "image/png_format.h"

/* Vector code may touch this many bytes on either side of a packed row. */
enum { GF_PNG_ROW_MARGIN = 32 };

/* The bytes of one pixel in the file. */
size_t gf_png_pixel_bytes(const gf_image *image);

/* Writes row `y` as the file orders it: big-endian, and without alpha if the
 * image is opaque. */
void gf_png_pack_row(gf_cpu cpu, const gf_image *image, int y, uint8_t *packed);

/* Subtracts the filter's prediction from each of `size` bytes. The pixel before
 * `row` and before `above` must be zeros. */
void gf_png_filter_row(gf_cpu cpu, gf_png_filter filter, const uint8_t *row,
                       const uint8_t *above, size_t size, size_t pixel_bytes,
                       uint8_t *residuals);

#endif
