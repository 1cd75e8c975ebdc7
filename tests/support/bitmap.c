#include "support/bitmap.h"

#include "base/path.h"
#include "image/noise.h"
#include "image/png_write.h"

#include <string.h>

static gf_image blank(int width, int height, gf_pixel_format format)
{
    const size_t row_bytes = width * gf_pixel_bytes(format);
    return (gf_image){.width = width,
                      .height = height,
                      .format = format,
                      .top_row =
                          gf_arena_alloc(test_arena(), height, row_bytes),
                      .stride_bytes = (ptrdiff_t)row_bytes};
}

gf_image test_bitmap(int width, int height, uint32_t color)
{
    const gf_image image = blank(width, height, GF_PIXEL_RGBA8);
    test_bitmap_fill(&image, 0, 0, width, height, color);
    return image;
}

void test_bitmap_fill(const gf_image *image, int x, int y, int width,
                      int height, uint32_t color)
{
    for (int row = y; row < y + height; row++) {
        for (int i = 4 * x; i < 4 * (x + width); i++)
            gf_image_row(image, row)[i] = color >> (24 - i % 4 * 8);
    }
}

gf_image test_bitmap_clouds(int width, int height, int cell_pixels,
                            uint64_t seed)
{
    gf_image image = blank(width, height, GF_PIXEL_RGBA8);
    const gf_noise_desc desc = {
        2, width / cell_pixels, 0.5, {seed, seed + 100, seed + 200}};
    ck_assert(gf_noise_perlin(&image, 1, &desc, &(gf_diags){0}));
    for (int i = 3; i < 4 * width * height; i += 4)
        image.top_row[i] = 255;
    return image;
}

gf_image test_bitmap_static(int width, int height, gf_pixel_format format,
                            uint64_t seed)
{
    gf_image image = blank(width, height, format);
    gf_noise_white(
        &image, (const uint64_t[]){seed, seed + 100, seed + 200, seed + 300});
    return image;
}

gf_image test_bitmap_copy(const gf_image *image)
{
    gf_image copy = blank(image->width, image->height, image->format);
    for (int y = 0; y < image->height; y++)
        memcpy(gf_image_row(&copy, y), gf_image_row(image, y),
               copy.stride_bytes);
    copy.opaque = image->opaque;
    return copy;
}

void test_bitmap_save(const char *path, const gf_image *image)
{
    gf_diags diags = {0};
    ck_assert(gf_file_make_folders(gf_path_folder(test_arena(), path), &diags));
    ck_assert(
        gf_png_write(path, image, &(gf_png_desc){0}, GF_WRITE_FAST, &diags));
}

bool test_bitmap_equal(const gf_image *a, const gf_image *b)
{
    bool equal = a->width == b->width && a->height == b->height &&
                 a->format == b->format;
    for (int y = 0; equal && y < a->height; y++)
        equal = memcmp(gf_image_row(a, y), gf_image_row(b, y),
                       a->width * gf_pixel_bytes(a->format)) == 0;
    return equal;
}
