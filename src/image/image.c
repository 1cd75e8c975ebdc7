#include "image/image.h"

#include <stdlib.h>
#include <sys/mman.h>

size_t gf_pixel_bytes(gf_pixel_format format)
{
    return format == GF_PIXEL_RGBA8 ? 4 : format == GF_PIXEL_RGBA16 ? 8 : 16;
}

bool gf_image_size_fits(int64_t width, int64_t height)
{
    return width >= 1 && height >= 1 && width <= GF_IMAGE_MAX_SIDE &&
           height <= GF_IMAGE_MAX_SIDE && width * height <= GF_IMAGE_MAX_PIXELS;
}

/* Faulting a large image in by small pages takes longer than filling it. */
static uint8_t *allocate(size_t size)
{
    const size_t huge_page = (size_t)2 << 20;
    uint8_t *pixels = malloc(size);
    const size_t skipped = -(uintptr_t)pixels % huge_page;
    if (pixels && size >= skipped + huge_page)
        madvise(pixels + skipped, (size - skipped) / huge_page * huge_page,
                MADV_HUGEPAGE);
    return pixels;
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
    uint8_t *pixels = allocate(row_bytes * (size_t)height);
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

void gf_image_narrow(gf_image *image)
{
    if (image->format != GF_PIXEL_RGBA16)
        return;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = gf_image_row(image, y);
        for (int i = 0; i < 4 * image->width; i++)
            row[i] = gf_sample_narrow(((const uint16_t *)row)[i]);
    }
    image->format = GF_PIXEL_RGBA8;
}
