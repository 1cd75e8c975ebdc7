#include "image/row_reader.h"

#include "base/builtin.h"
#include "base/file.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

static gf_image shape_of(const gf_image *image)
{
    return (gf_image){.width = image->width,
                      .height = image->height,
                      .format = image->format,
                      .opaque = image->opaque,
                      .premultiplied = image->premultiplied};
}

static bool streams(const gf_row_reader *reader)
{
    return reader->png || reader->exr;
}

static void close_stream(gf_row_reader *reader)
{
    gf_png_stream_close(reader->png);
    gf_exr_stream_close(reader->exr);
    reader->png = NULL;
    reader->exr = NULL;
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
        reader->png = gf_png_stream_open((gf_png_source){.fd = reader->fd},
                                         gf_cpu_detect(), &reader->shape);
        if (!reader->png)
            reader->exr = gf_exr_stream_open(reader->fd, size, &reader->shape);
    }
    if (streams(reader))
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

/* Reads the file whole. If the stream has declined, its decoder explains why.
 */
static bool start_over(gf_row_reader *reader, gf_diags *diags)
{
    close_stream(reader);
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
    return !streams(reader) || start_over(reader, diags);
}

bool gf_row_reader_next(gf_row_reader *reader, const gf_image *rows,
                        gf_diags *diags)
{
    const bool declined =
        reader->png
            ? !gf_png_stream_read(reader->png, rows)
            : reader->exr && !gf_exr_stream_read(reader->exr, reader->next_row,
                                                 rows, reader->threads);
    if (declined && !start_over(reader, diags))
        return false;
    const size_t row_bytes = (size_t)rows->width * gf_pixel_bytes(rows->format);
    for (int y = 0; !streams(reader) && y < rows->height; y++)
        memcpy(gf_image_row(rows, y),
               gf_image_row(&reader->whole, reader->next_row + y), row_bytes);
    reader->next_row += rows->height;
    return true;
}

bool gf_row_reader_equals(gf_row_reader *a, gf_row_reader *b, gf_diags *diags)
{
    const gf_image *shape = &a->shape;
    gf_image pair = {0};
    bool same = shape->width == b->shape.width &&
                shape->height == b->shape.height &&
                shape->format == b->shape.format &&
                gf_image_create(&pair, shape->width, 2, shape->format,
                                GF_NOWHERE, diags);
    gf_image first = pair, second = pair;
    first.height = second.height = 1;
    second.top_row = same ? gf_image_row(&pair, 1) : NULL;
    for (int y = 0; same && y < shape->height; y++)
        same = gf_row_reader_next(a, &first, diags) &&
               gf_row_reader_next(b, &second, diags) &&
               memcmp(first.top_row, second.top_row,
                      (size_t)pair.stride_bytes) == 0;
    gf_image_clear(&pair);
    return same;
}

void gf_row_reader_rewind(gf_row_reader *reader)
{
    assert(!reader->png);
    reader->next_row = 0;
}

void gf_row_reader_close(gf_row_reader *reader)
{
    close_stream(reader);
    if (reader->fd >= 0)
        close(reader->fd);
    gf_image_clear(&reader->whole);
    *reader = (gf_row_reader){.fd = -1};
}
