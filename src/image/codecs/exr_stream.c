#include "image/codecs/exr_stream.h"

#include "image/codecs/exr_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

struct gf_exr_stream {
    gf_diags ignored;
    gf_encoded encoded; /* without its bytes */
    gf_exr_file file;
    gf_image shape, window;
    int top, bottom; /* the rows that are in the window */
};

gf_exr_stream *gf_exr_stream_open(int fd, size_t size_bytes, gf_image *shape)
{
    uint8_t start[sizeof GF_EXR_SIGNATURE - 1];
    if (pread(fd, start, sizeof start, 0) != sizeof start ||
        !gf_is_exr(&(gf_encoded){.bytes = start, .size = sizeof start}))
        return NULL;
    gf_exr_stream *self = gf_memory_require(calloc(1, sizeof *self));
    self->encoded =
        (gf_encoded){.size = size_bytes, .name = "", .diags = &self->ignored};
    if (!gf_exr_file_open(&self->file, &self->encoded, fd, NULL) ||
        self->file.as_halves || !gf_exr_file_shape(&self->file, &self->shape)) {
        gf_exr_stream_close(self);
        return NULL;
    }
    *shape = self->shape;
    return self;
}

static bool move_window(gf_exr_stream *self, int top, int threads)
{
    const gf_image *shape = &self->shape;
    const int64_t wanted = (int64_t)threads * gf_exr_band_rows(&self->file);
    if (!self->window.storage &&
        !gf_image_create(&self->window, shape->width,
                         (int)MIN(wanted, shape->height), shape->format,
                         GF_NOWHERE, &self->ignored))
        return false;
    gf_image rows = self->window;
    rows.height = MIN(rows.height, shape->height - top);
    self->top = top;
    self->bottom = top + rows.height;
    return gf_exr_decode_rows(&self->file, top, &rows, threads);
}

bool gf_exr_stream_read(gf_exr_stream *stream, int top, const gf_image *rows,
                        int threads)
{
    for (int y = top; y < top + rows->height; y++) {
        if ((y < stream->top || y >= stream->bottom) &&
            !move_window(stream, y, MAX(threads, 1)))
            return false;
        memcpy(gf_image_row(rows, y - top),
               gf_image_row(&stream->window, y - stream->top),
               (size_t)stream->window.stride_bytes);
    }
    return true;
}

void gf_exr_stream_close(gf_exr_stream *stream)
{
    if (!stream)
        return;
    gf_exr_file_close(&stream->file);
    gf_image_clear(&stream->window);
    gf_diags_clear(&stream->ignored);
    free(stream);
}
