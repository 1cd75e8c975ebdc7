/* convert.h: from pixels as a target stores them to pixels of an image.
 * Rounding happens once, here, so that it is the same on every driver. */
#ifndef GF_RENDER_CONVERT_H
#define GF_RENDER_CONVERT_H

#include "base/cpu.h"
#include "image/image.h"
#include "scene/passes/pass.h"

typedef enum {
    GF_ALPHA_OPAQUE, /* set to its maximum */
    GF_ALPHA_KEEP,
    GF_ALPHA_DIVIDE, /* kept, and divided out of the colour */
} gf_alpha_rule;

typedef struct {
    gf_format from; /* a widened one */
    gf_pixel_format to;
    gf_alpha_rule alpha;
    gf_cpu cpu; /* a subset of gf_cpu_detect() */
} gf_conversion;

/* Tells whether a pixel has the same size in both formats, so that a row can be
 * converted where it lies. */
bool gf_convert_works_in_place(const gf_conversion *conversion);

/* Integers are clamped and rounded to nearest, with NaN as zero. sRGB stays
 * encoded. A value of an integer format becomes that level, or that float. */
void gf_convert_row(const gf_conversion *conversion, const uint8_t *from,
                    uint8_t *to, size_t count);

/* Returns the first of `count` half or float pixels that has a NaN or an
 * infinity, or `count`. */
size_t gf_convert_find_bad(gf_format format, const uint8_t *pixels,
                           size_t count, bool *infinite);

/* Decodes the sRGB of a 16-bit or float image, in place. */
void gf_convert_to_linear(gf_image *image);

/* The format that holds an image's pixels as they are. */
gf_format gf_convert_format_of(const gf_image *image);

/* Creates `product`, with 16 bits or more, whose colour is multiplied by alpha.
 * With `srgb` it is first decoded to linear. */
bool gf_convert_premultiply(const gf_image *image, bool srgb, gf_image *product,
                            gf_span origin, gf_diags *diags);

#endif
