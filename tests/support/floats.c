#include "support/floats.h"

#include "image/still.h"

#include <math.h>
#include <string.h>

gf_image *test_floats(int width, int height, const float rgba[4])
{
    const size_t count = (size_t)width * (size_t)height;
    float *samples = GF_NEW_ARRAY(test_arena(), float, 4 * count);
    for (size_t i = 0; i < count; i++)
        memcpy(samples + 4 * i, rgba, 4 * sizeof *rgba);
    gf_image *image = GF_NEW_ARRAY(test_arena(), gf_image, 1);
    *image = (gf_image){width,
                        height,
                        GF_PIXEL_RGBA32F,
                        .premultiplied = true,
                        .top_row = (uint8_t *)samples,
                        .stride_bytes = (ptrdiff_t)16 * width};
    return image;
}

const gf_image *test_floats_read(const char *path)
{
    gf_diags diags = {0};
    gf_image file;
    ck_assert_msg(gf_image_read(path, &file, &diags), "%s",
                  gf_diags_text(test_arena(), &diags));
    ck_assert_int_eq(file.format, GF_PIXEL_RGBA32F);
    gf_image *image = test_floats(file.width, file.height, (float[4]){0});
    memcpy(image->top_row, file.top_row,
           (size_t)(file.stride_bytes * file.height));
    image->opaque = file.opaque;
    image->premultiplied = file.premultiplied;
    gf_image_clear(&file);
    return image;
}

float *test_float_pixel(const gf_image *image, int x, int y)
{
    return (float *)gf_image_row(image, y) + (ptrdiff_t)4 * x;
}

void test_write_exr(const char *path, const gf_image *image)
{
    gf_diags diags = {0};
    gf_blob file;
    ck_assert(gf_still_encode(image, &(gf_still_desc){.format = GF_STILL_EXR},
                              &file, &diags));
    ck_assert(
        gf_file_write(path, file.bytes, file.size, GF_WRITE_FAST, &diags));
    gf_blob_clear(&file);
}

void test_floats_at(const char *file, int line, const float *pixel,
                    const double rgba[4], double tolerance)
{
    for (int c = 0; c < 4; c++) {
        if (!(fabs(pixel[c] - rgba[c]) <= tolerance))
            ck_abort_msg("%s:%d: channel %d is %.9g, not %.9g", file, line, c,
                         pixel[c], rgba[c]);
    }
}
