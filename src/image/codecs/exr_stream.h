/* exr_stream.h: decodes an OpenEXR file from the top down, and holds only a few
 * of its chunks at a time. It gives no reason for a failure: gf_decode_exr
 * does. */
#ifndef GF_IMAGE_CODECS_EXR_STREAM_H
#define GF_IMAGE_CODECS_EXR_STREAM_H

#include "image/image.h"

typedef struct gf_exr_stream gf_exr_stream;

/* Returns NULL for anything but an EXR that it can read. `fd` must stay open.
 * `shape` gets all but the pixels. */
gf_exr_stream *gf_exr_stream_open(int fd, size_t size_bytes, gf_image *shape);

/* Fills `rows` with those from `top` down. A damaged file may only fail with
 * its last rows. */
bool gf_exr_stream_read(gf_exr_stream *stream, int top, const gf_image *rows,
                        int threads);

/* NULL is accepted. */
void gf_exr_stream_close(gf_exr_stream *stream);

#endif
