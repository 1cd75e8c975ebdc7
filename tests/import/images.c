#include "images.h"

#include "image/png_write.h"

void write_image(const char *path, int width, int height,
                 const uint32_t *colors)
{
    gf_diags diags = {0};
    gf_image image;
    ck_assert(gf_image_create(&image, width, height, GF_PIXEL_RGBA8, GF_NOWHERE,
                              &diags));
    for (int y = 0; y < height; y++) {
        for (int i = 0; i < width * 4; i++)
            gf_image_row(&image, y)[i] =
                (uint8_t)(colors[y * width + i / 4] >> (24 - i % 4 * 8));
    }
    test_write(path, "");
    ck_assert(
        gf_png_write(path, &image, &(gf_png_desc){0}, GF_WRITE_FAST, &diags));
    gf_image_clear(&image);
}

void write_plain_image(const char *path, uint32_t color)
{
    write_image(path, 1, 1, &color);
}

void write_quarters(const char *path)
{
    static const uint32_t colors[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff,
                                      0xffffffff};
    write_image(path, 2, 2, colors);
}
