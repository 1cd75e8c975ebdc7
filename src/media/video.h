/* video.h: the frames of a video, decoded as a stream. One frame is in memory
 * at a time, unless a short video repeats. One thread at a time. */
#ifndef GF_MEDIA_VIDEO_H
#define GF_MEDIA_VIDEO_H

#include "image/image.h"
#include "media/media.h"

typedef struct gf_video gf_video;

/* `media` must have frames, and outlive the result. Values that are `data` are
 * not tone mapped. Returns NULL with an error at `origin` on failure. */
gf_video *gf_video_open(const gf_media *media, bool data, gf_span origin,
                        gf_diags *diags);

/* NULL is accepted. */
void gf_video_close(gf_video *video);

/* Makes `image` a view of a frame in RGBA8 or RGBA16, whose pixels the caller
 * may change, and which lasts until the next call. Any order gives the same
 * pixels, and rising order is the quickest. */
bool gf_video_read(gf_video *video, size_t index, gf_image *image,
                   gf_diags *diags);

/* The same in two steps, for a frame that is taken a strip at a time. */
bool gf_video_seek(gf_video *video, size_t index, gf_diags *diags);
gf_image gf_video_rows(gf_video *video, int first, int count);

bool gf_video_is_opaque(const gf_video *video);

#endif
