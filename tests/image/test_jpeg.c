#include "base/file.h"
#include "support/picture.h"

#include <jpeglib.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 32, HEIGHT = 16 };

typedef struct {
    J_COLOR_SPACE space;
    int channels;
    uint8_t quarters[4][4]; /* top left, top right, bottom left, bottom right */
} picture;

static const picture colors = {
    JCS_RGB, 3, {{250, 0, 0}, {0, 250, 0}, {0, 0, 250}, {250, 250, 250}}};

static void write_jpeg(const picture *source, const uint8_t *exif,
                       size_t exif_bytes)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    FILE *file = fopen("a.jpg", "wb");
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = source->channels;
    jpeg.in_color_space = source->space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&jpeg, TRUE);
    if (exif)
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, exif_bytes);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t row[4 * WIDTH];
        for (size_t x = 0; x < WIDTH; x++)
            memcpy(row + x * source->channels,
                   source->quarters[(y < HEIGHT / 2 ? 0 : 2) + 2 * x / WIDTH],
                   source->channels);
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

TEST_LOOP(exif_orientation_turns_the_picture, 16)
{
    /* Which stored quarter shows at the top left, and at the top right. */
    static const int shown[8][2] = {{0, 1}, {1, 0}, {3, 2}, {2, 3},
                                    {0, 2}, {2, 0}, {3, 1}, {1, 3}};
    uint8_t exif[2][29] = {
        "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01",
        "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"};
    exif[0][25] = exif[1][24] = _i / 2 + 1;
    write_jpeg(&colors, exif[_i % 2], sizeof exif[0]);
    const gf_image *image = test_picture("a.jpg");
    ck_assert_int_eq(image->width, _i / 2 < 4 ? WIDTH : HEIGHT);
    ck_assert(image->opaque);
    for (int side = 0; side < 2; side++) {
        const uint8_t *color = colors.quarters[shown[_i / 2][side]];
        ASSERT_PIXEL(image, side * (image->width - 1), 0, color[0], color[1],
                     color[2], 3);
    }
}

TEST(exif_that_points_outside_itself_is_passed_over)
{
    write_jpeg(&colors, (const uint8_t *)"Exif\0\0MM\0*\xFF\xFF\xFF\xFF", 14);
    ASSERT_PIXEL(test_picture("a.jpg"), 0, 0, 250, 0, 0, 3);
}

TEST(cmyk_and_grey_become_rgb)
{
    /* Inverted, as Adobe's marker implies: full cyan, then half black. */
    write_jpeg(
        &(picture){JCS_CMYK, 4, {{0, 255, 255, 255}, {255, 255, 255, 128}}},
        NULL, 0);
    const gf_image *image = test_picture("a.jpg");
    ASSERT_PIXEL(image, 0, 0, 0, 255, 255, 2);
    ASSERT_PIXEL(image, WIDTH - 1, 0, 128, 128, 128, 2);
    ck_assert_int_eq(test_pixel(image, WIDTH - 1, 0)[3], 255);
    write_jpeg(&(picture){JCS_GRAYSCALE, 1, {{77}}}, NULL, 0);
    ASSERT_PIXEL(test_picture("a.jpg"), 0, 0, 77, 77, 77, 1);
}

TEST(a_jpeg_that_is_cut_short_is_not_padded_with_grey)
{
    write_jpeg(&colors, NULL, 0);
    test_expect(0, "head -c -12 a.jpg >cut.jpg");
    gf_diags diags = {0};
    gf_image image;
    ck_assert(!gf_image_read("cut.jpg", &image, &diags));
    ASSERT_CONTAINS(diags.items[0].message, "'cut.jpg' is truncated");
    gf_diags_clear(&diags);
}
