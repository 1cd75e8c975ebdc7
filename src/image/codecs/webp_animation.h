/* webp_animation.h: the frames of an animated WebP, through libwebpdemux. This
 * is the part of animation.h that depends on the format. */
#ifndef GF_IMAGE_CODECS_WEBP_ANIMATION_H
#define GF_IMAGE_CODECS_WEBP_ANIMATION_H

#include "image/encoded.h"

typedef struct gf_webp_animation gf_webp_animation;

typedef struct {
    uint32_t frame_count; /* at least 1 */
    uint32_t play_count;  /* zero is for ever */
} gf_webp_counts;

/* The file's bytes and name must outlive the result. On failure, adds an error
 * and returns NULL. */
gf_webp_animation *gf_webp_animation_open(const gf_encoded *file,
                                          gf_webp_counts *counts);

/* NULL is accepted. */
void gf_webp_animation_close(gf_webp_animation *animation);

/* Gives the delay of each frame in turn. */
int gf_webp_animation_next_delay_ms(gf_webp_animation *animation);

/* As gf_animation_frame. */
const gf_image *gf_webp_animation_frame(gf_webp_animation *animation,
                                        size_t index, gf_diags *diags);

#endif
