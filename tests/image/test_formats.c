/* TGA, BMP, WebP and Radiance. The files in files/ are 13 by 5, and come from
 * Pillow or were put together byte by byte. */
#include "base/file.h"
#include "support/floats.h"
#include "support/picture.h"

#include <string.h>

static const char *path_of(const char *name)
{
    return test_source_path(test_format("tests/image/files/%s", name));
}

/* Returns the error, or "". */
static const char *decode(const char *name, const void *bytes, size_t size)
{
    gf_diags diags = {0};
    gf_image image;
    const bool decoded =
        gf_image_decode(bytes, size, name, GF_NOWHERE, &image, &diags);
    const char *error = decoded ? "" : gf_diags_text(test_arena(), &diags);
    gf_image_clear(&image);
    gf_diags_clear(&diags);
    return error;
}

static gf_blob read_file(const char *name)
{
    gf_diags diags = {0};
    gf_blob blob;
    ck_assert(gf_file_read(path_of(name), GF_FILE_MAX_BYTES, GF_NOWHERE, &blob,
                           &diags));
    return blob;
}

static const char *const names[] = {
    "rgb.tga",       "runs_top_down.tga", "palette.tga",  "right_to_left.tga",
    "padded.tga",    "alpha.tga",         "rgb.bmp",      "palette.bmp",
    "os2.bmp",       "runs8.bmp",         "runs4.bmp",    "alpha.bmp",
    "rgb.webp",      "alpha.webp",        "flat.hdr",     "runs.hdr",
    "tiled.exr",     "float_zip.exr",     "half_piz.exr", "half_none.exr",
    "animated.webp", "dwab_window.exr"};
enum { INTEGER_FILES = 14 };

TEST_LOOP(every_layout_gives_the_same_pixels, INTEGER_FILES)
{
    const gf_image *image = test_picture(path_of(names[_i]));
    const bool has_alpha = strstr(names[_i], "alpha");
    ck_assert(image->width == 13 && image->height == 5);
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 13; x++) {
            ASSERT_PIXEL(image, x, y, x / 4 % 2 ? 255 : 0, 51 * y,
                         200 * (x == 12), 0);
            ck_assert_int_eq(test_pixel(image, x, y)[3],
                             has_alpha ? 100 + x : 255);
        }
    }
}

TEST_LOOP(radiance_keeps_its_range, 2)
{
    const gf_image *image =
        test_floats_read(path_of(names[INTEGER_FILES + _i]));
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 13; x++)
            ASSERT_FLOATS(image, x, y, 8 * x, 16 * y, 128, 1, 0);
    }
}

TEST_LOOP(a_file_that_is_cut_anywhere_is_an_error, GF_COUNT(names))
{
    enum { TGA_FOOTER_BYTES = 26, SIGNATURE_BYTES = 12 };
    gf_blob file = read_file(names[_i]);
    const size_t end =
        file.size - (strstr(names[_i], ".tga") ? TGA_FOOTER_BYTES : 0);
    for (size_t size = 1; size < end; size += size < 500 ? 1 : 37) {
        const char *error = decode(names[_i], file.bytes, size);
        if (!strstr(error, names[_i]) ||
            (size >= SIGNATURE_BYTES && !strstr(error, "truncated")))
            ck_abort_msg("%s cut at %zu: %s", names[_i], size, error);
    }
    ck_assert_str_ne(decode(names[_i], file.bytes, end - 1), "");
    ck_assert_str_eq(decode(names[_i], file.bytes, end), "");
    gf_blob_clear(&file);
}

static const struct {
    const char *name;
    int offset; /* negative counts from the end */
    uint8_t byte;
    const char *error;
} damages[] = {
    {"runs.hdr", -2, 0, "a run of pixels is damaged"},
    {"runs.hdr", -2, 142, "a run of pixels is damaged"},
    {"runs.hdr", -24, 7, "the start of a row is damaged"},
    {"runs.hdr", 35, '+', "'-Y HEIGHT +X WIDTH'"},
    {"runs.hdr", 10, '\r', "its line ends were converted"},
    {"palette.tga", -27, 200, "a colour is not in its map"},
    {"runs_top_down.tga", -30, 0xFF, "a run of pixels is damaged"},
    {"rgb.tga", 16, 1, "bits a pixel"},
    {"runs8.bmp", -16, 99, "a run of pixels is damaged"},
    {"rgb.bmp", 30, 5, "with compression 5"},
    {"rgb.bmp", 21, 0x70, "the limits for an image"},
    {"rgb.webp", 20, 0, "is damaged"},
    {"float_zip.exr", -9, 0x55, "damaged"},
};

TEST_LOOP(damage_is_named, GF_COUNT(damages))
{
    gf_blob file = read_file(damages[_i].name);
    const int offset = damages[_i].offset;
    file.bytes[offset < 0 ? (int)file.size + offset : offset] =
        damages[_i].byte;
    ASSERT_CONTAINS(decode(damages[_i].name, file.bytes, file.size),
                    damages[_i].error);
    gf_blob_clear(&file);
}
