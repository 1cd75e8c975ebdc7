/* formats.h: recognises the formats of images and videos that are not read. */
#ifndef GF_IMAGE_FORMATS_H
#define GF_IMAGE_FORMATS_H

#include "image/encoded.h"

/* Returns a name such as "a GIF" for the first bytes of a file, or NULL. */
const char *gf_other_format_name(const gf_encoded *file);

/* Tells whether the extension, in any letter case, is an image's or a video's.
 */
bool gf_has_picture_extension(const char *path);

#endif
