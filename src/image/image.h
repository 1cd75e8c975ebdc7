/* image.h: pixels in memory.
 * Always four channels in R, G, B, A order and native byte order, with straight
 * alpha unless `premultiplied` is set. Row 0 is the top. Values are stored as
 * given: no gamma is applied. */
#ifndef GF_IMAGE_IMAGE_H
#define GF_IMAGE_IMAGE_H

#include "base/diag.h"

#include <stdint.h>

typedef enum {
    GF_PIXEL_RGBA8,
    GF_PIXEL_RGBA16,
    GF_PIXEL_RGBA32F,
} gf_pixel_format;

/* Above GF_MAX_SIDE, since screenshots of whole pages are taller than any
 * texture. */
enum { GF_IMAGE_MAX_SIDE = 1 << 18, GF_IMAGE_MAX_PIXELS = 1 << 28 };
/* A poster that we draw may be larger than any file that we would read. */
enum { GF_IMAGE_MAX_MADE_PIXELS = 1 << 30 };

/* Zero is no image. */
typedef struct {
    int width, height;
    gf_pixel_format format;
    bool opaque;        /* promises that every alpha is at its maximum */
    bool premultiplied; /* floats only: alpha is in the colour, as in an EXR */
    uint8_t *top_row;   /* row 0 */
    ptrdiff_t stride_bytes; /* to the next row down; negative if bottom-up */
    void *storage;          /* what to free; NULL for a view */
} gf_image;

size_t gf_pixel_bytes(gf_pixel_format format);

/* Tells whether a size is positive and within the limits. */
bool gf_image_size_fits(int64_t width, int64_t height);

/* Allocates packed rows, whose contents are undefined. On failure, adds an
 * error at `origin`. */
bool gf_image_create(gf_image *image, int width, int height,
                     gf_pixel_format format, gf_span origin, gf_diags *diags);

/* Releases the pixels, and leaves no image. */
void gf_image_clear(gf_image *image);

static inline uint8_t *gf_image_row(const gf_image *image, int y)
{
    return image->top_row + y * image->stride_bytes;
}

/* Turns the image upside down by negating its stride; no pixel moves. */
void gf_image_flip(gf_image *image);

/* Rounds a 16-bit sample to 8 bits. */
static inline uint8_t gf_sample_narrow(uint16_t sample)
{
    return (uint8_t)((sample + 128) / 257);
}

/* Clamps a float to 0 to 1, with NaN as zero, and rounds it to 8 bits. */
static inline uint8_t gf_sample_from_float(float sample)
{
    return (uint8_t)((sample > 0 ? (sample < 1 ? sample : 1) : 0) * 255 + 0.5F);
}

/* Turns any format into RGBA8 in place, keeping the stride. */
void gf_image_narrow(gf_image *image);

/* Makes alpha straight, in place. Colour stays where alpha is not above zero.
 */
void gf_image_unpremultiply(gf_image *image);

/* Tells whether any alpha is below its maximum. */
bool gf_image_is_translucent(const gf_image *image);

/* Decodes a PNG, JPEG, WebP, BMP, TGA, OpenEXR or Radiance file, told apart by
 * content. Gives RGBA32F for
 * the last two, RGBA16 for a 16-bit PNG, and else RGBA8. A JPEG is turned as
 * its EXIF orientation says. `opaque` is set if the file cannot hold
 * transparency. `name` and `origin` are for errors. */
bool gf_image_decode(const uint8_t *bytes, size_t size, const char *name,
                     gf_span origin, gf_image *image, gf_diags *diags);

/* The same, converted to sRGB by the file's ICC profile or cICP. Values stay as
 * stored with neither, with sRGB's own, and with a grey or a linear profile,
 * which mark masks and other data. PNG's gAMA and cHRM are ignored. Floats stay
 * linear, and their alpha is made straight. */
bool gf_image_decode_srgb(const uint8_t *bytes, size_t size, const char *name,
                          gf_span origin, gf_image *image, gf_diags *diags);

/* Reads and decodes a file, with its values as stored. */
bool gf_image_read(const char *path, gf_image *image, gf_diags *diags);

/* Tells whether a file decodes, and has not lost even its last bytes. */
bool gf_image_is_intact(const char *path);

#endif
