/* decode_jpeg.h: reads JPEG through libjpeg-turbo, and turns it the way viewers
 * show it. */
#ifndef GF_IMAGE_DECODE_JPEG_H
#define GF_IMAGE_DECODE_JPEG_H

#include "image/color_profile.h"

#define GF_JPEG_SIGNATURE "\xFF\xD8\xFF"

/* May leave an image to clear when it fails. */
bool gf_decode_jpeg(const gf_encoded *file, gf_image *image);

/* Reads no pixels. Clear the profile whatever the result. */
bool gf_color_profile_read_jpeg(const gf_encoded *file,
                                gf_color_profile *profile);

#endif
