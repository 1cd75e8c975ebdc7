/* The files come from OpenEXR's C++ library. Most are 13 by 35, with red 8 x,
 * green y / 4 - 2 and blue 1000. */
#include "image/codecs/exr_file.h"
#include "support/floats.h"

static const char *path_of(const char *name)
{
    return test_source_path(test_format("tests/image/files/%s.exr", name));
}

static const char *const layouts[] = {
    "half_none",   "half_rle",  "half_piz", "float_zip", "float_zips_upwards",
    "float_pxr24", "float_b44", "tiled",    "layer",     "depth",
    "ripmap"};

TEST_LOOP(every_layout_gives_the_same_floats, GF_COUNT(layouts))
{
    const gf_image *image = test_floats_read(path_of(layouts[_i]));
    ck_assert(image->width == 13 && image->height == 35 && image->opaque);
    for (int y = 0; y < 35; y++) {
        for (int x = 0; x < 13; x++)
            ASSERT_FLOATS(image, x, y, 8 * x, y / 4.0 - 2, 1000, 1, 0);
    }
}

/* The data start 3 pixels left of the display window, and 2 below its top. */
TEST(the_picture_is_the_display_window)
{
    const gf_image *image = test_floats_read(path_of("window"));
    ck_assert(image->width == 8 && image->height == 40);
    ASSERT_FLOATS(image, 0, 1, 0, 0, 0, 1, 0);
    ASSERT_FLOATS(image, 0, 2, 24, -2, 1000, 1, 0);
    ASSERT_FLOATS(image, 7, 36, 80, 6.5, 1000, 1, 0);
    ASSERT_FLOATS(image, 7, 37, 0, 0, 0, 1, 0);
}

/* Five rows are neither a chunk nor a tile. */
TEST_LOOP(any_rows_can_be_decoded_alone, GF_COUNT(layouts) + 1)
{
    const char *path = path_of(_i ? layouts[_i - 1] : "window");
    const gf_image *whole = test_floats_read(path);
    gf_diags diags = {0};
    gf_blob blob;
    ck_assert(gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &diags));
    const gf_encoded encoded = {blob.bytes, blob.size, path, .diags = &diags};
    gf_exr_file file;
    gf_image shape;
    ck_assert(gf_exr_file_open(&file, &encoded, -1, NULL) &&
              gf_exr_file_shape(&file, &shape));
    const gf_image *rows = test_floats(shape.width, 5, (const float[4]){0});
    for (int top = 0; top < shape.height; top += 5) {
        ck_assert(gf_exr_decode_rows(&file, top, rows, 1));
        ck_assert_mem_eq(rows->top_row, gf_image_row(whole, top),
                         5 * (size_t)rows->stride_bytes);
    }
    gf_exr_file_close(&file);
    gf_blob_clear(&blob);
}

/* Both kinds lose some precision. The first is `window` in floats, and the
 * second is 32 by 32, with red 4, green 2 and blue 1. */
TEST(dwa_and_subsampled_chroma_are_read)
{
    const gf_image *image = test_floats_read(path_of("dwab_window"));
    ck_assert(image->width == 8 && image->height == 40 && image->opaque);
    ASSERT_FLOATS(image, 0, 1, 0, 0, 0, 1, 0);
    ASSERT_FLOATS(image, 0, 2, 24, -2, 1000, 1, 2);
    ASSERT_FLOATS(image, 7, 36, 80, 6.5, 1000, 1, 2);
    ASSERT_FLOATS(image, 7, 37, 0, 0, 0, 1, 0);
    ASSERT_FLOATS(test_floats_read(path_of("chroma")), 9, 20, 4, 2, 1, 1, 0.05);
}

TEST(one_channel_is_grey)
{
    ASSERT_FLOATS(test_floats_read(path_of("one_channel")), 5, 9, 40, 40, 40, 1,
                  0);
}

TEST(colour_is_premultiplied_until_it_is_made_straight)
{
    gf_image image = *test_floats_read(path_of("alpha"));
    ASSERT_FLOATS(&image, 1, 0, 8, -2, 1000, 0.5, 0);
    gf_image_unpremultiply(&image);
    ASSERT_FLOATS(&image, 1, 0, 16, -4, 2000, 0.5, 0);
    ASSERT_FLOATS(&image, 2, 0, 16, -2, 1000, 0, 0);
}

static const char *const refusals[][2] = {
    {"dwaa_depth", "save it with ZIP or PIZ compression"},
    {"parts", "it has several parts"},
    {"two_layers", "diffuse.R, gloss.B"},
};

TEST_LOOP(what_cannot_be_decoded_is_named, GF_COUNT(refusals))
{
    gf_diags diags = {0};
    gf_image image;
    ck_assert(!gf_image_read(path_of(refusals[_i][0]), &image, &diags));
    ASSERT_CONTAINS(gf_diags_text(test_arena(), &diags), refusals[_i][1]);
    gf_diags_clear(&diags);
}
