#include "support/picture.h"

#include <math.h>
#include <string.h>

const gf_image *test_picture(const char *path)
{
    gf_diags diags = {0};
    gf_image decoded;
    ck_assert_msg(gf_image_read(path, &decoded, &diags), "cannot read %s",
                  path);
    ck_assert_int_eq(decoded.format, GF_PIXEL_RGBA8);

    gf_image *image = GF_NEW(test_arena(), gf_image);
    const size_t row_bytes = (size_t)decoded.width * 4;
    *image = decoded;
    image->storage = NULL;
    image->stride_bytes = (ptrdiff_t)row_bytes;
    image->top_row = gf_arena_alloc(test_arena(), decoded.height, row_bytes);
    for (int y = 0; y < decoded.height; y++)
        memcpy(gf_image_row(image, y), gf_image_row(&decoded, y), row_bytes);
    gf_image_clear(&decoded);
    return image;
}

const gf_image *test_render(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = gf_arena_vformat(test_arena(), format, arguments);
    va_end(arguments);
    test_expect(0, "goldframe render --device software -o rendered.png %s",
                line);
    return test_picture("rendered.png");
}

const uint8_t *test_pixel(const gf_image *image, int x, int y)
{
    if (x < 0 || x >= image->width || y < 0 || y >= image->height)
        ck_abort_msg("(%d, %d) is outside the picture", x, y);
    return gf_image_row(image, y) + (size_t)x * 4;
}

void test_pixel_at(const char *file, int line, const gf_image *image, int x,
                   int y, const double rgb[3], double tolerance)
{
    const uint8_t *pixel = test_pixel(image, x, y);
    for (int c = 0; c < 3; c++) {
        if (!(fabs(pixel[c] - rgb[c]) <= tolerance))
            ck_abort_msg("%s:%d: (%d, %d) is %d %d %d, not %.1f %.1f %.1f",
                         file, line, x, y, pixel[0], pixel[1], pixel[2], rgb[0],
                         rgb[1], rgb[2]);
    }
}
