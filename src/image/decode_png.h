/* decode_png.h: reads every kind of PNG. Of an APNG it gives the default image.
 */
#ifndef GF_IMAGE_DECODE_PNG_H
#define GF_IMAGE_DECODE_PNG_H

#include "image/encoded.h"

/* Tries the stream decoder first. May leave an image to clear when it fails. */
bool gf_decode_png(const gf_encoded *file, gf_image *image);

/* The same through libpng alone, with the values as stored. */
bool gf_decode_png_with_libpng(const gf_encoded *file, gf_image *image);

#endif
