/* animation.h: the frames of an APNG or a WebP, composited as a viewer shows
 * them. One frame is in memory at a time. One thread at a time. */
#ifndef GF_IMAGE_ANIMATION_H
#define GF_IMAGE_ANIMATION_H

#include "image/encoded.h"

typedef struct gf_animation gf_animation;

/* Seconds, in lowest terms. The numerator may be zero. */
typedef struct {
    int numerator, denominator;
} gf_delay;

/* Tells whether a file is an APNG or a WebP that shows more than its default
 * image, which is all that gf_image_decode gives. */
bool gf_image_is_animated(const uint8_t *bytes, size_t size);

/* Checks the structure, and the CRCs of an APNG. Its bytes and name must
 * outlive the result, but not its `diags`. On failure, adds an error and
 * returns NULL.
 */
gf_animation *gf_animation_open(const gf_encoded *file);

/* NULL is accepted. */
void gf_animation_close(gf_animation *animation);

/* At least 1. */
size_t gf_animation_frame_count(const gf_animation *animation);

/* How often it plays; zero is for ever. */
uint32_t gf_animation_play_count(const gf_animation *animation);

/* Tells whether the default image is frame 0, and not just a stand-in for
 * programs that cannot animate. */
bool gf_animation_starts_with_default(const gf_animation *animation);

/* How long a frame is shown. */
gf_delay gf_animation_delay(const gf_animation *animation, size_t index);

/* Returns a frame, in RGBA8 or RGBA16, that lasts until the next call; or NULL
 * with an error. Any order works, and rising order is the quickest. */
const gf_image *gf_animation_frame(gf_animation *animation, size_t index,
                                   gf_diags *diags);

#endif
