/* decode.h: what the decoders of this folder share. */
#ifndef GF_IMAGE_DECODE_H
#define GF_IMAGE_DECODE_H

#include "image/image.h"

/* The bytes of an image file, and whom to blame for them. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *name;
    gf_span origin;
    gf_diags *diags;
} gf_encoded;

/* Each adds its error and returns false. `detail` is the library's words. */
bool gf_decode_truncated(const gf_encoded *file);
bool gf_decode_bad_checksum(const gf_encoded *file, const char *detail);
bool gf_decode_malformed(const gf_encoded *file, const char *detail);

/* gf_image_create, with an error that names the file. */
bool gf_decode_create(const gf_encoded *file, uint32_t width, uint32_t height,
                      gf_pixel_format format, gf_image *image);

/* These may leave an image to clear when they fail. */
bool gf_decode_png(const gf_encoded *file, gf_image *image);
bool gf_decode_jpeg(const gf_encoded *file, gf_image *image);

#endif
