#include "base/file.h"
#include "image/png_format.h"
#include "support/apng.h"
#include "support/bitmap.h"
#include "support/foreign_png.h"

#include <jpeglib.h>
#include <libdeflate.h>
#include <math.h>
#include <string.h>

/* The colourants of each space, adapted to D50, from their ICC profiles. */
static const double display_p3[9] = {0.51512, 0.24120, -0.00105,
                                     0.29198, 0.69225, 0.04189,
                                     0.15710, 0.06657, 0.78407};
static const double srgb[9] = {0.43607, 0.22249, 0.01392, 0.38515, 0.71687,
                               0.09708, 0.14307, 0.06061, 0.71410};
static const double srgb_curve[5] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92,
                                     0.04045};
static const double linear_curve[5] = {1, 1};

static uint8_t *put_numbers(uint8_t *at, const double *numbers, int count)
{
    for (int i = 0; i < count; i++, at += 4)
        gf_png_put32(at, (uint32_t)lround(numbers[i] * 65536));
    return at;
}

/* A version 4 display profile; grey if there are no colourants. */
static gf_blob make_profile(const double *colorants, const double curve[5])
{
    static const char tags[][5] = {"kTRC", "rTRC", "gTRC", "bTRC",
                                   "rXYZ", "gXYZ", "bXYZ"};
    enum { SIZE = 512, TABLE = 132, DATA = 256, TAG_BYTES = 32 };
    uint8_t *icc = gf_arena_alloc(test_arena(), SIZE, 1);
    gf_png_put32(icc, SIZE);
    icc[8] = 4;
    memcpy(icc + 12, colorants ? "mntrRGB XYZ " : "mntrGRAYXYZ ", 13);
    memcpy(icc + 36, "acsp", 5);
    const size_t count = colorants ? GF_COUNT(tags) : 1;
    gf_png_put32(icc + TABLE - 4, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t *entry = memcpy(icc + TABLE + 12 * i, tags[i], 4);
        uint8_t *data = icc + DATA + TAG_BYTES * i;
        gf_png_put32(entry + 4, data - icc);
        gf_png_put32(entry + 8, TAG_BYTES);
        if (i < 4)
            put_numbers(mempcpy(data, "para\0\0\0\0\0\3\0", 12), curve, 5);
        else
            put_numbers(mempcpy(data, "XYZ \0\0\0", 8), colorants + 3 * (i - 4),
                        3);
    }
    return (gf_blob){icc, SIZE};
}

static void add_iccp(gf_blob icc)
{
    uint8_t data[1024] = "p";
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    const size_t size = libdeflate_zlib_compress(deflater, icc.bytes, icc.size,
                                                 data + 3, sizeof data - 3);
    libdeflate_free_compressor(deflater);
    test_png_add_chunk("a", "iCCP", data, size + 3);
}

static void save_png(uint32_t color, int color_type, bool deep)
{
    const gf_image image = test_bitmap(2, 2, color);
    test_foreign_png("a", &image,
                     (test_png_kind){.color_type = color_type, .deep = deep});
}

/* Returns the last pixel of the file "a", and any message. */
static const char *converted(void)
{
    gf_diags diags = {0};
    gf_blob file;
    gf_image image;
    const char *text = "";
    ck_assert(gf_file_read("a", 1 << 20, GF_NOWHERE, &file, &diags));
    if (gf_image_decode_srgb(file.bytes, file.size, "a", GF_NOWHERE, &image,
                             &diags)) {
        gf_image_narrow(&image);
        const uint8_t *pixel = gf_image_row(&image, 1) + 4;
        text =
            test_format("%d %d %d %d", pixel[0], pixel[1], pixel[2], pixel[3]);
    }
    if (diags.count)
        text = test_format("%s; %s", text, diags.items[0].message);
    gf_image_clear(&image);
    gf_blob_clear(&file);
    gf_diags_clear(&diags);
    return text;
}

/* CSS Color 4 gives display-p3 0.9175 0.2003 0.1386 for sRGB's red. */
TEST_LOOP(display_p3_becomes_srgb_and_keeps_its_alpha, 4)
{
    save_png(0xEA332380, PNG_COLOR_TYPE_RGBA, _i & 1);
    ck_assert_str_eq(converted(), "234 51 35 128");
    if (_i & 2)
        test_png_add_chunk("a", "cICP", "\x0C\x0D\0\1", 4);
    else
        add_iccp(make_profile(display_p3, srgb_curve));
    ck_assert_str_eq(converted(), "255 0 0 128");
    gf_image stored;
    ck_assert(gf_image_read("a", &stored, NULL));
    gf_image_narrow(&stored);
    ck_assert_uint_eq(stored.top_row[0], 234);
    gf_image_clear(&stored);
}

TEST(a_jpeg_is_converted_too)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    FILE *file = fopen("a", "wb");
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = jpeg.image_height = 2;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, JCS_RGB);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    const gf_blob icc = make_profile(display_p3, srgb_curve);
    jpeg_write_icc_profile(&jpeg, icc.bytes, icc.size);
    uint8_t row[] = {234, 51, 35, 234, 51, 35};
    jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row, row}, 2);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
    ck_assert_str_eq(converted(), "255 0 0 255");
}

TEST(an_srgb_profile_changes_no_value)
{
    save_png(0x00FF01FF, PNG_COLOR_TYPE_RGB, false);
    add_iccp(make_profile(srgb, srgb_curve));
    ck_assert_str_eq(converted(), "0 255 1 255");
}

TEST(grey_and_linear_profiles_mark_data)
{
    static const double gamma_18[5] = {1.8, 1};
    save_png(0x808080FF, PNG_COLOR_TYPE_GRAY, false);
    add_iccp(make_profile(NULL, gamma_18));
    ck_assert_str_eq(converted(), "128 128 128 255");
    save_png(0x804020FF, PNG_COLOR_TYPE_RGB, false);
    add_iccp(make_profile(srgb, linear_curve));
    ck_assert_str_eq(converted(), "128 64 32 255");
    save_png(0x808080FF, PNG_COLOR_TYPE_RGB, false);
    add_iccp(make_profile(srgb, gamma_18));
    ck_assert_str_eq(converted(), "146 146 146 255");
}

TEST(what_cannot_be_converted_is_an_error)
{
    save_png(0x804020FF, PNG_COLOR_TYPE_RGB, false);
    test_png_add_chunk("a", "cICP", "\x09\x10\0\1", 4);
    ASSERT_CONTAINS(converted(), "; 'a' is in an HDR");
    add_iccp((gf_blob){make_profile(srgb, srgb_curve).bytes, 100});
    ck_assert_str_eq(converted(),
                     "; cannot decode 'a': its colour profile is damaged");
}
