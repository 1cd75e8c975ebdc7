/* still.h: encodes one picture in any of the formats that goldframe writes.
 * The bytes depend only on the pixels, the description and the library, and not
 * on the number of threads. Any thread may call. */
#ifndef GF_IMAGE_STILL_H
#define GF_IMAGE_STILL_H

#include "image/png_write.h"

typedef enum {
    GF_STILL_PNG,  /* RGBA8 or RGBA16 */
    GF_STILL_JPEG, /* RGBA8, which is laid over black */
    GF_STILL_WEBP, /* RGBA8 */
    GF_STILL_EXR,  /* RGBA32F; straight alpha is multiplied into the colour */
} gf_still_format;

typedef struct {
    gf_still_format format;
    int quality; /* 1 to 100, for JPEG and WebP; WebP loses nothing at 100 */
    gf_png_desc how; /* its effort, threads and notes serve every format */
} gf_still_desc;

/* Goes by the extension, in any letter case; false if it names none. */
bool gf_still_format_of(const char *path, gf_still_format *format);

/* Tells whether `quality` has any effect. */
static inline bool gf_still_has_quality(gf_still_format format)
{
    return format == GF_STILL_JPEG || format == GF_STILL_WEBP;
}

/* Fills `file`, which the caller clears. */
bool gf_still_encode(const gf_image *image, const gf_still_desc *desc,
                     gf_blob *file, gf_diags *diags);

#endif
