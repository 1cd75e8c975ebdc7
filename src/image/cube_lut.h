/* cube_lut.h: colour look-up tables in the .cube format of Adobe and Resolve.
 */
#ifndef GF_IMAGE_CUBE_LUT_H
#define GF_IMAGE_CUBE_LUT_H

#include "image/image.h"

/* Gives opaque floats in the file's order. A 3D table of size N is N by N * N:
 * red grows along a row, green from row to row, and blue every N rows. A 1D
 * table is N by 1. On failure, adds an error at the line of the file `path`
 * that is to blame, and leaves no image. */
bool gf_cube_lut_decode(const uint8_t *bytes, size_t size, const char *path,
                        gf_image *table, gf_diags *diags);

#endif
