/* formats.h: recognises the formats of images and videos. */
#ifndef GF_IMAGE_FORMATS_H
#define GF_IMAGE_FORMATS_H

#include "image/encoded.h"

#define GF_IMAGE_FORMATS "PNG, JPEG, WebP, BMP, TGA, OpenEXR and Radiance"

/* May leave an image to clear when it fails. */
typedef bool gf_decoder(const gf_encoded *file, gf_image *image);

/* Goes by the first bytes of a file and its name; NULL if no decoder reads it.
 */
gf_decoder *gf_decoder_for(const gf_encoded *file);

/* For the first bytes of a file that no decoder reads, returns a name such as
 * "a GIF", or NULL. */
const char *gf_other_format_name(const gf_encoded *file);

/* Tells whether the extension, in any letter case, is an image's or a video's,
 * whether or not a decoder reads it. */
bool gf_has_picture_extension(const char *path);

#endif
