/* The files come from OpenEXR's C++ library. Most are 13 by 35, with red 8 x,
 * green y / 4 - 2 and blue 1000. */
#include "support/floats.h"

static const char *path_of(const char *name)
{
    return test_source_path(test_format("tests/image/files/%s.exr", name));
}

static const char *const layouts[] = {
    "half_none",   "half_rle",  "half_piz", "float_zip", "float_zips_upwards",
    "float_pxr24", "float_b44", "tiled",    "layer",     "depth"};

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
    {"dwaa", "save it with ZIP or PIZ compression"},
    {"parts", "it has several parts"},
    {"chroma", "it has subsampled channels"},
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
