#include "library/frame.h"

#include <string.h>

static const size_t pixel_bytes[] = {[GOLDFRAME_RGBA8] = 4,
                                     [GOLDFRAME_BGRA8] = 4,
                                     [GOLDFRAME_RGB8] = 3,
                                     [GOLDFRAME_RGBA16] = 8};

static const char *find_fault(const goldframe_frame *frame)
{
    if (!frame || !frame->pixels)
        return "has no pixels";
    if ((unsigned)frame->format >= GF_COUNT(pixel_bytes))
        return "has an unknown format";
    if (!gf_image_size_fits(frame->width, frame->height))
        return "is empty, or too large";
    const ptrdiff_t row_bytes =
                        frame->width * (ptrdiff_t)pixel_bytes[frame->format],
                    stride = frame->stride_bytes;
    if (stride && stride > -row_bytes && stride < row_bytes)
        return "has a stride that is shorter than a row; it counts bytes";
    return NULL;
}

static void convert_row(goldframe_format format, bool opaque,
                        const uint8_t *restrict from, size_t count,
                        uint8_t *restrict to)
{
    if (format == GOLDFRAME_RGBA16) {
        memcpy(to, from, 8 * count);
        for (size_t x = 0; opaque && x < count; x++)
            to[8 * x + 6] = to[8 * x + 7] = UINT8_MAX;
        return;
    }
    const size_t step = pixel_bytes[format],
                 red = format == GOLDFRAME_BGRA8 ? 2 : 0;
    for (size_t x = 0; x < count; x++, from += step, to += 4) {
        to[0] = from[red];
        to[1] = from[1];
        to[2] = from[2 - red];
        to[3] = opaque ? UINT8_MAX : from[3];
    }
}

bool gf_frame_to_image(const goldframe_frame *frame, bool ignore_alpha,
                       gf_image *image, gf_diags *diags)
{
    *image = (gf_image){0};
    const char *fault = find_fault(frame);
    if (fault)
        return GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE, "the frame %s", fault);
    const goldframe_format format = frame->format;
    gf_image view = {
        .width = frame->width,
        .height = frame->height,
        .format = format == GOLDFRAME_RGBA16 ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8,
        .opaque = ignore_alpha || format == GOLDFRAME_RGB8,
        .top_row = (uint8_t *)frame->pixels, /* only read */
        .stride_bytes = frame->stride_bytes
                            ? frame->stride_bytes
                            : frame->width * (ptrdiff_t)pixel_bytes[format],
    };
    if (frame->bottom_up)
        gf_image_flip(&view);
    const bool aligned =
        ((uintptr_t)view.top_row | (uintptr_t)view.stride_bytes) % 4 == 0;
    if (aligned && !view.opaque && format != GOLDFRAME_BGRA8) {
        *image = view;
        return true;
    }
    if (!gf_image_create(image, view.width, view.height, view.format,
                         GF_NOWHERE, diags))
        return false;
    image->opaque = view.opaque;
    for (int y = 0; y < view.height; y++)
        convert_row(format, view.opaque, gf_image_row(&view, y),
                    (size_t)view.width, gf_image_row(image, y));
    return true;
}
