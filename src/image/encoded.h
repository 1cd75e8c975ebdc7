/* encoded.h: the bytes of an image file, and the errors that every decoder
 * reports about them. */
#ifndef GF_IMAGE_ENCODED_H
#define GF_IMAGE_ENCODED_H

#include "image/image.h"

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *name; /* this and `origin` are for errors */
    gf_span origin;
    gf_diags *diags;
    bool to_srgb; /* apply its colour profile; see gf_image_decode_srgb */
} gf_encoded;

/* Tells whether `magic`, without its terminator, lies at `offset`. */
bool gf_encoded_has(const gf_encoded *file, size_t offset, const char *magic);

/* Each adds its error and returns false. `detail` is the library's words. */
bool gf_decode_truncated(const gf_encoded *file);
bool gf_decode_bad_checksum(const gf_encoded *file, const char *detail);
bool gf_decode_malformed(const gf_encoded *file, const char *detail);

/* Fails with an error that names the file unless gf_image_size_fits. */
bool gf_decode_check_size(const gf_encoded *file, uint32_t width,
                          uint32_t height);

/* gf_image_create, with an error that names the file. */
bool gf_decode_create(const gf_encoded *file, uint32_t width, uint32_t height,
                      gf_pixel_format format, gf_image *image);

#endif
