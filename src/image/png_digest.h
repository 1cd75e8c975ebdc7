/* png_digest.h: a note that proves which pixels a PNG holds, in a small part of
 * the time that decoding takes. It has a hash of the pixels, and one of the
 * rest of the file, so any edit or damage voids it. Any thread may call. */
#ifndef GF_IMAGE_PNG_DIGEST_H
#define GF_IMAGE_PNG_DIGEST_H

#include "image/png_write.h"

/* As gf_png_write, with that note. */
bool gf_png_write_with_digest(const char *path, const gf_image *image,
                              const gf_png_desc *desc, gf_write_mode mode,
                              gf_diags *diags);

/* Tells whether the file's note proves that it holds exactly this image. */
bool gf_png_digest_matches(const char *path, const gf_image *image);

#endif
