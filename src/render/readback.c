#include "render/readback.h"

#include <assert.h>
#include <stdlib.h>

/* Rows are read and converted a strip at a time, while they are in the cache.
 * A strip is at least one row. */
enum { STRIP_BYTES = 256 << 10, MAX_ROW_BYTES = GF_MAX_SIDE * 16 };

void gf_readback_clear(gf_readback *readback)
{
    for (size_t i = 0; i < GF_COUNT(readback->pending); i++)
        gf_gl_transfer_clear(readback->gl, &readback->pending[i].transfer);
    gf_gl_transfer_clear(readback->gl, &readback->immediate.transfer);
    free(readback->strip);
}

static uint8_t *strip_of(gf_readback *readback)
{
    if (!readback->strip)
        readback->strip = gf_memory_require(malloc(MAX_ROW_BYTES));
    return readback->strip;
}

/* How many rows of a strip there are, of the `left` that are still to read. */
static int strip_rows(size_t row_bytes, int left)
{
    assert(row_bytes <= MAX_ROW_BYTES);
    const int rows =
        row_bytes < STRIP_BYTES ? (int)(STRIP_BYTES / row_bytes) : 1;
    return rows < left ? rows : left;
}

static gf_alpha_rule alpha_rule(const gf_readback *readback,
                                const gf_pass *pass)
{
    if (gf_format_channels(pass->targets[0].format) < 4)
        return GF_ALPHA_OPAQUE;
    if (readback->picture && pass != readback->picture)
        return GF_ALPHA_KEEP;
    if (!readback->alpha)
        return GF_ALPHA_OPAQUE;
    return pass->premultiplied ? GF_ALPHA_DIVIDE : GF_ALPHA_KEEP;
}

static gf_conversion prepare(const gf_readback *readback, const gf_pass *pass,
                             gf_image *image)
{
    assert(image->width == pass->size.width &&
           image->height == pass->size.height);
    gf_alpha_rule alpha = alpha_rule(readback, pass);
    image->premultiplied = readback->float_output &&
                           image->format == GF_PIXEL_RGBA32F &&
                           (alpha == GF_ALPHA_DIVIDE ||
                            (readback->picture && pass != readback->picture));
    if (image->premultiplied && alpha == GF_ALPHA_DIVIDE)
        alpha = GF_ALPHA_KEEP;
    image->opaque = alpha == GF_ALPHA_OPAQUE;
    return (gf_conversion){
        .from = gf_format_widened(pass->targets[0].format),
        .to = image->format,
        .alpha = alpha,
        .cpu = gf_cpu_detect(),
    };
}

/* `first` counts from the bottom, as the driver does. */
static void convert_rows(const gf_conversion *conversion, const uint8_t *rows,
                         size_t stride_bytes, int first, int count,
                         const gf_image *image)
{
    for (int y = first; y < first + count; y++, rows += stride_bytes)
        gf_convert_row(conversion, rows,
                       gf_image_row(image, image->height - 1 - y),
                       (size_t)image->width);
}

static size_t row_bytes_of(const gf_conversion *conversion,
                           const gf_image *image)
{
    return (size_t)image->width * gf_format_bytes(conversion->from);
}

static bool check_read(gf_gl *gl, gf_diags *diags)
{
    return gf_gl_check(gl, "reading a frame back", GF_NOWHERE, diags);
}

static void read_in_strips(gf_readback *readback,
                           const gf_render_target *render_target,
                           gf_image *image)
{
    const gf_conversion conversion =
        prepare(readback, render_target->pass, image);
    const size_t row_bytes = row_bytes_of(&conversion, image);
    const bool in_place = gf_convert_works_in_place(&conversion);
    if (in_place && image->stride_bytes > 0)
        gf_image_flip(image);
    const size_t stride = in_place ? (size_t)-image->stride_bytes : row_bytes;
    for (int y = 0, count; y < image->height; y += count) {
        count = strip_rows(row_bytes, image->height - y);
        uint8_t *rows = in_place ? gf_image_row(image, image->height - 1 - y)
                                 : strip_of(readback);
        gf_gl_read_rows(readback->gl, render_target->current.faces, 0, y, count,
                        rows, stride);
        convert_rows(&conversion, rows, stride, y, count, image);
    }
}

static void start_transfer(gf_readback *readback, gf_pending_read *read,
                           const gf_render_target *render_target,
                           gf_image *image)
{
    read->image = image;
    read->conversion = prepare(readback, render_target->pass, image);
    gf_gl_transfer_start(readback->gl, &read->transfer,
                         render_target->current.faces);
}

static bool finish_transfer(gf_gl *gl, const gf_pending_read *read,
                            gf_diags *diags)
{
    const uint8_t *rows = gf_gl_transfer_wait(gl, &read->transfer);
    if (rows)
        convert_rows(&read->conversion, rows,
                     row_bytes_of(&read->conversion, read->image), 0,
                     read->image->height, read->image);
    const bool intact = rows && gf_gl_transfer_end(gl);
    return check_read(gl, diags) &&
           (intact || GF_FAIL(diags, GF_DIAG_DEVICE, GF_NOWHERE,
                              "the driver lost a frame while reading it back"));
}

bool gf_readback_now(gf_readback *readback,
                     const gf_render_target *render_target, gf_image *image,
                     gf_diags *diags)
{
    if (!readback->asynchronous) {
        read_in_strips(readback, render_target, image);
        return check_read(readback->gl, diags);
    }
    /* On a GPU each strip would be a round trip. */
    start_transfer(readback, &readback->immediate, render_target, image);
    return finish_transfer(readback->gl, &readback->immediate, diags);
}

bool gf_readback_start(gf_readback *readback,
                       const gf_render_target *render_target, gf_image *image,
                       gf_diags *diags)
{
    if (!readback->asynchronous)
        return gf_readback_now(readback, render_target, image, diags);
    assert(readback->started - readback->finished <
           GF_COUNT(readback->pending));
    start_transfer(readback, &readback->pending[readback->started % 2],
                   render_target, image);
    if (!check_read(readback->gl, diags))
        return false;
    readback->started++;
    return true;
}

bool gf_readback_finish(gf_readback *readback, gf_diags *diags)
{
    if (!readback->asynchronous)
        return true;
    assert(readback->finished < readback->started);
    return finish_transfer(readback->gl,
                           &readback->pending[readback->finished++ % 2], diags);
}

/* From the top down, so that the first one found is the first one seen. */
static void find_bad_in(gf_readback *readback, const gf_gl_framebuffer *face,
                        size_t target, gf_bad_pixel *pixel)
{
    const gf_format format = gf_format_widened(face->formats[target]);
    const size_t width = (size_t)face->size.width;
    const size_t row_bytes = width * gf_format_bytes(format);
    uint8_t *rows = strip_of(readback);
    for (int end = face->size.height, count; end > 0; end -= count) {
        count = strip_rows(row_bytes, end);
        gf_gl_read_rows(readback->gl, face, target, end - count, count, rows,
                        row_bytes);
        for (int row = count - 1; row >= 0; row--) {
            const size_t x =
                gf_convert_find_bad(format, rows + (size_t)row * row_bytes,
                                    width, &pixel->infinite);
            if (x == width)
                continue;
            pixel->found = true;
            pixel->x = (int)x;
            pixel->y = face->size.height - 1 - (end - count + row);
            return;
        }
    }
}

void gf_readback_find_bad(gf_readback *readback,
                          const gf_render_target *render_target,
                          gf_bad_pixel *pixel)
{
    for (size_t i = 0; i < render_target->pass->target_count; i++) {
        if (!gf_format_is_float(render_target->pass->targets[i].format))
            continue;
        for (int face = 0;
             !pixel->found && face < gf_render_target_face_count(render_target);
             face++)
            find_bad_in(readback, &render_target->current.faces[face], i,
                        pixel);
    }
}
