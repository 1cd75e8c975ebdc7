/* png_stream.h: the fast way to read the usual PNG (8-bit RGB or RGBA, not
 * interlaced), some rows at a time, in memory that does not grow with it.
 * Every checksum is verified. It has no messages: whatever is unusual or wrong
 * it declines, and libpng then has the last word. */
#ifndef GF_IMAGE_PNG_STREAM_H
#define GF_IMAGE_PNG_STREAM_H

#include "base/cpu.h"
#include "image/image.h"

typedef struct gf_png_stream gf_png_stream;

/* A whole file in memory, or if `bytes` is NULL, an open file at its start.
 * Either must outlive the stream. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    int fd;
} gf_png_source;

/* Describes the image in `shape`, without pixels. Returns NULL to decline. */
gf_png_stream *gf_png_stream_open(gf_png_source source, gf_cpu cpu,
                                  gf_image *shape);

/* Fills the RGBA8 image `rows` with the next rows. The call that takes the last
 * row also checks the rest of the file. Returns false to decline. */
bool gf_png_stream_read(gf_png_stream *png, const gf_image *rows);

/* NULL is accepted. */
void gf_png_stream_close(gf_png_stream *png);

#endif
