/* `diff` on pictures of floats. */
#include "image/metric.h"
#include "support/floats.h"
#include "support/picture.h"

#include <math.h>

static gf_image *grey(float value)
{
    return test_floats(40, 40, (const float[]){value, value, value, 1});
}

static const char *diff(int status, const gf_image *expected,
                        const gf_image *actual, const char *options)
{
    test_write_exr("a.exr", expected);
    test_write_exr("b.exr", actual);
    return test_expect(status, "goldframe diff a.exr b.exr %s", options).out;
}

TEST_LOOP(a_change_outside_0_to_1_fails_every_metric, GF_METRIC_SSIM + 1)
{
    const char *metric = test_format("--metric %s", gf_metric_names[_i]);
    ASSERT_CONTAINS(diff(1, grey(2), grey(4), metric), "(red is 4, not 2)");
    diff(1, grey(2e30F), grey(1e30F), metric);
    diff(1, grey(-2), grey(-4), metric);
    diff(0, grey(7), grey(7), metric);
}

/* 255 * 1.055 / 2.4 * ln(1.1) is 10.7, and sRGB has 0.001 and 0.002 3.295
 * apart.
 */
TEST(levels_follow_the_documented_curve)
{
    ASSERT_CONTAINS(diff(1, grey(500), grey(550), ""), "by up to 10.7 levels");
    ASSERT_CONTAINS(diff(1, grey(0.001F), grey(0.002F), ""),
                    "by up to 3.3 levels");
}

TEST(drift_forgives_the_last_bit_and_exact_does_not)
{
    gf_image *actual = grey(300);
    test_float_pixel(actual, 3, 35)[1] = nextafterf(300, 400);
    diff(0, grey(300), actual, "");
    ASSERT_CONTAINS(diff(1, grey(300), actual, "--metric exact"),
                    "at 3,35 (green is 300.000031, not 300)");
    diff(0, grey(0), grey(-0.0F), "--metric exact");
}

TEST(one_brighter_highlight_fails)
{
    gf_image *actual = grey(50);
    test_float_pixel(actual, 20, 20)[2] = 60;
    diff(1, grey(50), actual, "");
    diff(0, grey(50), actual, "--ignore 20,20,1,1");
    ASSERT_CONTAINS(diff(1, grey(50), actual, "--flip"), "at 20,19");
}

TEST_LOOP(a_nan_or_an_infinity_matches_only_itself, 2)
{
    gf_image *bad = grey(0);
    test_float_pixel(bad, 5, 6)[0] = _i ? INFINITY : NAN;
    diff(0, bad, bad, "--metric exact");
    ASSERT_CONTAINS(diff(1, grey(0), bad, "--metric ssim --threshold 0"),
                    "fails on non-finite");
    ASSERT_CONTAINS(diff(1, grey(0), bad, "--json"),
                    _i ? "\"actual\": \"inf\"" : "\"actual\": \"nan\"");
    diff(0, grey(0), bad, "--metric exact --allowed-pixels 1");
    diff(0, grey(0), bad, "--ignore 5,6,1,1");
}

TEST(light_under_zero_alpha_counts)
{
    const gf_image *glow = test_floats(9, 9, (const float[]){3, 0, 0, 0});
    diff(1, glow, test_floats(9, 9, (const float[]){4, 0, 0, 0}), "");
    const gf_image *covering =
        test_floats(9, 9, (const float[]){3, 0, 0, 0.1F});
    diff(1, glow, covering, "");
    diff(0, glow, covering, "--ignore-alpha");
}

TEST(floats_meet_integers_as_stored)
{
    test_write(
        "s.yaml",
        "size: 40x40\nalpha: true\npasses: [{ clear: [0.2, 0.6, 1, 0.4] }]\n");
    test_expect(0, "goldframe render s.yaml --frames 0 -o a.png");
    test_write_exr(
        "b.exr",
        test_floats(40, 40, (const float[]){0.08F, 0.24F, 0.4F, 0.4F}));
    test_expect(0, "goldframe diff a.png b.exr --metric exact");
    test_write_exr(
        "b.exr",
        test_floats(40, 40, (const float[]){0.08F, 0.24F, 0.8F, 0.4F}));
    ASSERT_CONTAINS(test_expect(1, "goldframe diff a.png b.exr").out,
                    "blue is 2, not 1");
}

/* Such files are read and mapped in several windows. */
TEST_LOOP(a_change_in_the_last_rows_of_a_large_pair_is_found, 2)
{
    enum { WIDTH = 4100, HEIGHT = 150 };
    gf_image *image = test_floats(WIDTH, HEIGHT, (const float[]){1, 1, 1, 1});
    for (int y = 0; y < HEIGHT; y++)
        ((float *)gf_image_row(image, y))[1] = (float)y;
    test_write_exr("a.exr", image);
    ((float *)gf_image_row(image, HEIGHT - 2))[1] = 2;
    image->width -= _i;
    test_write_exr("b.exr", image);
    const char *diff = "goldframe diff a.exr b.exr --metric exact --json -j 1";
    ASSERT_CONTAINS(test_expect(1, "%s", diff).out,
                    test_format("\"differing_pixels\": %d,", 1 + _i * HEIGHT));
    test_expect(0, "head -c -9 a.exr >a2.exr && cp a2.exr b.exr");
    ASSERT_CONTAINS(test_expect(2, "goldframe diff a2.exr b.exr 2>&1").out,
                    "truncated");
}

TEST(a_change_of_size_fails)
{
    ASSERT_CONTAINS(diff(1, grey(5),
                         test_floats(70, 3, (const float[]){5, 5, 5, 1}),
                         "-o d.png"),
                    "the size is 70x3, not 40x40");
}

TEST(the_other_channels_of_an_exr_count)
{
    const char *files = test_format("cd '%s' && goldframe diff",
                                    test_source_path("tests/image/files"));
    test_expect(0, "%s depth.exr depth.exr", files);
    const char *verdict =
        test_expect(1, "%s depth.exr depth_changed.exr", files).out;
    ASSERT_CONTAINS(verdict, "the channel 'Z': 1 pixel differs");
    ASSERT_CONTAINS(verdict, "at 3,4 (it is 70, not 50)");
    ASSERT_CONTAINS(test_expect(1, "%s depth.exr tiled.exr", files).out,
                    "only the expected picture has it");
}

TEST(folders_of_any_format_get_a_report_and_can_be_approved)
{
    test_expect(0,
                "mkdir a b && f='%s' && cp \"$f/rgb.tga\" a/t.tga && head -c "
                "-26 \"$f/alpha.tga\" >b/t.tga && "
                "cp \"$f/rgb.bmp\" a/m.bmp && cp \"$f/runs8.bmp\" b/m.bmp && "
                "cp \"$f/runs.hdr\" \"$f/rgb.webp\" b",
                test_source_path("tests/image/files"));
    test_write_exr("a/x.exr", grey(1));
    test_write_exr("b/x.exr", grey(3));
    ASSERT_CONTAINS(test_expect(1, "goldframe diff a b --out r").out,
                    "1 of 5 match, 2 different, 2 unexpected");
    /* 3 / (1 + 3) is level 225 in sRGB. */
    test_expect(0,
                "ffmpeg -v error -i r/actual/x*.png -pix_fmt rgb24 shown.png");
    ASSERT_PIXEL(test_picture("shown.png"), 9, 9, 225, 225, 225, 1);
    test_expect(0, "goldframe approve --from r --goldens a --all && cmp "
                   "a/x.exr b/x.exr && goldframe diff a b");
}

TEST(copies_of_an_exr_that_cannot_be_decoded_match_in_folders)
{
    test_expect(0, "mkdir a b && cp '%s' a && cp a/* b && goldframe diff a b",
                test_source_path("tests/image/files/dwaa_depth.exr"));
    ASSERT_CONTAINS(
        test_expect(2, "echo >>b/dwaa_depth.exr; goldframe diff a b").err,
        "DWAA");
}
