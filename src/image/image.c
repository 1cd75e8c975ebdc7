#include "image/image.h"

#include <stdlib.h>

size_t gf_pixel_bytes(gf_pixel_format format)
{
    return format == GF_PIXEL_RGBA8 ? 4 : format == GF_PIXEL_RGBA16 ? 8 : 16;
}

bool gf_image_size_fits(int64_t width, int64_t height)
{
    return width >= 1 && height >= 1 && width <= GF_IMAGE_MAX_SIDE &&
           height <= GF_IMAGE_MAX_SIDE && width * height <= GF_IMAGE_MAX_PIXELS;
}

bool gf_image_create(gf_image *image, int width, int height,
                     gf_pixel_format format, gf_span origin, gf_diags *diags)
{
    *image = (gf_image){0};
    if (!gf_image_size_fits(width, height))
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "an image cannot be %dx%d; the limits are %d pixels a "
                       "side and %d in all",
                       width, height, GF_IMAGE_MAX_SIDE, GF_IMAGE_MAX_PIXELS);
    const size_t row_bytes = (size_t)width * gf_pixel_bytes(format);
    uint8_t *pixels = malloc(row_bytes * (size_t)height);
    if (!pixels)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "out of memory for an image of %dx%d", width, height);
    *image = (gf_image){.width = width,
                        .height = height,
                        .format = format,
                        .top_row = pixels,
                        .stride_bytes = (ptrdiff_t)row_bytes,
                        .storage = pixels};
    return true;
}

void gf_image_clear(gf_image *image)
{
    free(image->storage);
    *image = (gf_image){0};
}

void gf_image_flip(gf_image *image)
{
    image->top_row = gf_image_row(image, image->height - 1);
    image->stride_bytes = -image->stride_bytes;
}
