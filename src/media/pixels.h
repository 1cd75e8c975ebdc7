/* pixels.h: in what form ffmpeg is to send a video's frames, and how they then
 * become RGBA. */
#ifndef GF_MEDIA_PIXELS_H
#define GF_MEDIA_PIXELS_H

#include "media/media.h"
#include "media/ycbcr.h"

typedef struct {
    const char *filters; /* ffmpeg's, which end in the format that it sends */
    size_t frame_bytes;
    int height;
    bool
        planar; /* as `coding` says; otherwise they are the image's own bytes */
    gf_ycbcr coding;
    gf_pixel_format format;
    bool opaque;
} gf_pixel_route;

/* HDR is mapped down to the usual range, unless the values are `data`. Fails
 * for a colour matrix that cannot be undone. */
bool gf_pixel_route_choose(gf_arena *arena, const gf_media *media, bool data,
                           gf_pixel_route *route, gf_span origin,
                           gf_diags *diags);

/* Fills a packed image of the route's format from `first_row` on of a frame as
 * ffmpeg sent it. */
void gf_pixel_route_finish(const gf_pixel_route *route, const void *bytes,
                           int first_row, const gf_image *image);

#endif
