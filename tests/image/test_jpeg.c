#include "base/file.h"
#include "support/bitmap.h"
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

/* Returns a.jpg, with room to grow. */
static gf_blob write_photo(bool progressive)
{
    const gf_image image = test_bitmap_clouds(96, 64, 5, 1);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    unsigned long size = 1 << 16;
    uint8_t *bytes = gf_arena_alloc(test_arena(), size, 1);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = image.width;
    jpeg.image_height = image.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < image.height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){gf_image_row(&image, y)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    ck_assert(gf_file_write("a.jpg", bytes, size, GF_WRITE_FAST, NULL));
    return (gf_blob){bytes, size};
}

/* Returns the error, or "" if the file gives the pixels of a.jpg. */
static const char *outcome(gf_blob file)
{
    gf_diags diags = {0};
    gf_image image;
    const char *text = "other pixels";
    if (!gf_image_decode(file.bytes, file.size, "b.jpg", GF_NOWHERE, &image,
                         &diags))
        text = test_format("%s", diags.items[0].message);
    else if (test_bitmap_equal(&image, test_picture("a.jpg")))
        text = "";
    gf_image_clear(&image);
    gf_diags_clear(&diags);
    return text;
}

static gf_blob insert(gf_blob file, size_t at, int byte, size_t count)
{
    memmove(file.bytes + at + count, file.bytes + at, file.size - at);
    memset(file.bytes + at, byte, count);
    return (gf_blob){file.bytes, file.size + count};
}

TEST_LOOP(oddities_that_lose_nothing_are_accepted, 2)
{
    enum { AFTER_JFIF = 20 };
    gf_blob file = write_photo(_i);
    ck_assert_str_eq(outcome((gf_blob){file.bytes, file.size - 2}), "");
    file = insert(file, AFTER_JFIF, 'x', 3);
    ck_assert_str_eq(outcome(file), "");
    file = insert(file, file.size - 2, 0, 40);
    ck_assert_str_eq(outcome(file), "");
    file = insert(file, file.size - 2, 0xFF, 5);
    ck_assert_str_eq(outcome(file), "");
    ck_assert_str_eq(outcome(insert(file, file.size, 'x', 100)), "");
}

TEST_LOOP(no_cut_before_the_last_marker_is_accepted, 2)
{
    const gf_blob file = write_photo(_i);
    for (size_t size = 3; size < file.size - 2; size++) {
        if (size % 41 == 0 || file.bytes[size] == 0xFF || size > file.size - 9)
            ASSERT_CONTAINS(outcome((gf_blob){file.bytes, size}), "truncated");
    }
}

static void stay_quiet(j_common_ptr common)
{
    (void)common;
}

static bool libjpeg_warns(gf_blob file)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors)};
    errors.output_message = stay_quiet;
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, file.bytes, file.size);
    jpeg_read_header(&jpeg, TRUE);
    jpeg_read_coefficients(&jpeg);
    jpeg_destroy_decompress(&jpeg);
    return errors.num_warnings > 0;
}

/* JPEG has no checksum, so some damage shows in no way; and zeros in the last
 * block cannot be told from padding. */
TEST(scan_data_that_libjpeg_finds_damaged_is_an_error)
{
    const gf_blob file = write_photo(false);
    const gf_blob copy = {gf_arena_alloc(test_arena(), file.size, 1),
                          file.size};
    int extraneous = 0;
    for (size_t at = 700; at < file.size - 100; at += 7) {
        memcpy(copy.bytes, file.bytes, file.size);
        memset(copy.bytes + at, 0, at % 2 ? 4 : file.size - 2 - at);
        if (!libjpeg_warns(copy))
            continue;
        const char *message = outcome(copy);
        ASSERT_CONTAINS(message, "cannot decode 'b.jpg': Corrupt JPEG data");
        extraneous += strstr(message, "extraneous") != NULL;
    }
    ck_assert_int_gt(extraneous, 0);
}
