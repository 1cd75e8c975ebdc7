/* frame.h: a caller's pixels as an image. */
#ifndef GF_LIBRARY_FRAME_H
#define GF_LIBRARY_FRAME_H

#include "image/image.h"
#include "library/goldframe.h"

/* Checks the frame, and makes a view of it, or a copy if it needs converting.
 * Clear the image afterwards. */
bool gf_frame_to_image(const goldframe_frame *frame, bool ignore_alpha,
                       gf_image *image, gf_diags *diags);

#endif
