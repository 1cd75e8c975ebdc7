#include "image/row_reader.h"

#include "base/builtin.h"
#include "base/file.h"

#include <string.h>
#include <unistd.h>

static gf_image shape_of(const gf_image *image)
{
    return (gf_image){.width = image->width,
                      .height = image->height,
                      .format = image->format,
                      .opaque = image->opaque};
}

bool gf_row_reader_open(gf_row_reader *reader, const char *path,
                        gf_diags *diags)
{
    *reader = (gf_row_reader){.path = path, .fd = -1};
    if (!gf_builtin_is_path(path)) {
        size_t size = 0;
        reader->fd = gf_file_open(path, GF_NOWHERE, &size, diags);
        if (reader->fd < 0)
            return false;
        reader->stream = gf_png_stream_open((gf_png_source){.fd = reader->fd},
                                            gf_cpu_detect(), &reader->shape);
    }
    if (reader->stream)
        return true;
    const bool done = gf_image_read(path, &reader->whole, diags);
    reader->shape = shape_of(&reader->whole);
    return done;
}

void gf_row_reader_view(gf_row_reader *reader, const gf_image *image)
{
    *reader =
        (gf_row_reader){.shape = shape_of(image), .fd = -1, .whole = *image};
    reader->whole.storage = NULL;
}

/* Reads the file whole. If the stream has declined, libpng explains why. */
static bool start_over(gf_row_reader *reader, gf_diags *diags)
{
    gf_png_stream_close(reader->stream);
    reader->stream = NULL;
    const gf_image *whole = &reader->whole, *shape = &reader->shape;
    if (!gf_image_read(reader->path, &reader->whole, diags))
        return false;
    if (whole->width != shape->width || whole->height != shape->height ||
        whole->format != shape->format)
        return GF_FAIL(diags, GF_DIAG_IO, GF_NOWHERE,
                       "'%s' changed while it was being read", reader->path);
    return true;
}

bool gf_row_reader_load(gf_row_reader *reader, gf_diags *diags)
{
    return !reader->stream || start_over(reader, diags);
}

bool gf_row_reader_next(gf_row_reader *reader, const gf_image *rows,
                        gf_diags *diags)
{
    if (reader->stream && !gf_png_stream_read(reader->stream, rows) &&
        !start_over(reader, diags))
        return false;
    const size_t row_bytes = (size_t)rows->width * gf_pixel_bytes(rows->format);
    for (int y = 0; !reader->stream && y < rows->height; y++)
        memcpy(gf_image_row(rows, y),
               gf_image_row(&reader->whole, reader->next_row + y), row_bytes);
    reader->next_row += rows->height;
    return true;
}

void gf_row_reader_close(gf_row_reader *reader)
{
    gf_png_stream_close(reader->stream);
    if (reader->fd >= 0)
        close(reader->fd);
    gf_image_clear(&reader->whole);
    *reader = (gf_row_reader){.fd = -1};
}
