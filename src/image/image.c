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
    if (!gf_image_size_fits(width, 1) || !gf_image_size_fits(1, height) ||
        (int64_t)width * height > GF_IMAGE_MAX_MADE_PIXELS)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "an image cannot be %dx%d; the limits are %d pixels a "
                       "side and %d in all",
                       width, height, GF_IMAGE_MAX_SIDE,
                       GF_IMAGE_MAX_MADE_PIXELS);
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
    gf_image_unpremultiply(image);
    for (int y = 0; y < image->height; y++) {
        uint8_t *row = gf_image_row(image, y);
        const int count = 4 * image->width;
        for (int i = 0; image->format == GF_PIXEL_RGBA16 && i < count; i++)
            row[i] = gf_sample_narrow(((const uint16_t *)row)[i]);
        for (int i = 0; image->format == GF_PIXEL_RGBA32F && i < count; i++)
            row[i] = gf_sample_from_float(((const float *)row)[i]);
    }
    image->format = GF_PIXEL_RGBA8;
}

void gf_image_unpremultiply(gf_image *image)
{
    for (int y = 0; image->premultiplied && y < image->height; y++) {
        float *pixel = (float *)gf_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4) {
            const float alpha = pixel[3] > 0 ? pixel[3] : 1;
            for (int c = 0; alpha != 1 && c < 3; c++)
                pixel[c] /= alpha;
        }
    }
    image->premultiplied = false;
}

bool gf_image_is_translucent(const gf_image *image)
{
    for (int y = 0; !image->opaque && y < image->height; y++) {
        const uint8_t *row = gf_image_row(image, y);
        for (int i = 3; i < 4 * image->width; i += 4) {
            if (image->format == GF_PIXEL_RGBA8 ? row[i] < UINT8_MAX
                : image->format == GF_PIXEL_RGBA16
                    ? ((const uint16_t *)row)[i] < UINT16_MAX
                    : ((const float *)row)[i] < 1)
                return true;
        }
    }
    return false;
}
