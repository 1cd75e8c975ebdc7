/* still.h: tells which files are ffmpeg's to read, and reads one image so. */
#ifndef GF_MEDIA_STILL_H
#define GF_MEDIA_STILL_H

#include "image/image.h"
#include "media/media.h"

/* Tells whether a file exists and is not for the decoders of image/, by its
 * first bytes or else by its name. */
bool gf_media_takes(const char *path);

/* Decodes a file of one frame into an image that the caller clears. */
bool gf_media_read_still(gf_inputs *inputs, const char *path, bool data,
                         gf_span origin, gf_image *image, gf_diags *diags);

#endif
