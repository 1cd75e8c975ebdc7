#include "output/fixtures.h"

#include <math.h>
#include <stdlib.h>

/* The sRGB level of a part of white's light. */
static double level_of(double light)
{
    return 255 * (1.055 * pow(light, 1 / 2.4) - 0.055);
}

#define ASSERT_GREY(image, x, y, level)                                        \
    ASSERT_PIXEL(image, x, y, level, level, level, 0.55)

TEST(supersampling_and_scaling_average_light_and_keep_the_top_on_top)
{
    write_shader("a.frag",
                 "bool top = gl_FragCoord.y > u_resolution.y / 2.0;"
                 "color = vec4(top && p.x % 2 + p.y % 2 == 0 ? 1 : 0);");
    const char *const ways[] = {"--size 8x4 --supersample 2",
                                "--size 16x8 --width 8"};
    for (size_t i = 0; i < GF_COUNT(ways); i++) {
        const gf_image *image = test_render("a.frag --frames 0 %s", ways[i]);
        ck_assert(image->width == 8 && image->height == 4);
        ASSERT_GREY(image, 7, 1, level_of(0.25));
        ASSERT_GREY(image, 7, 2, 0);
    }
}

/* The pass has the size of the frame, or that of the supersampled frame. */
TEST_LOOP(supersampling_a_pass_of_fixed_size_gives_the_size_of_the_scene, 2)
{
    write_shader("a.frag", "color = vec4(1);");
    test_write("a.yaml",
               test_format("size: 8x8\npasses: [{fragment: a.frag, size: %s}]",
                           _i ? "16x16" : "8x8"));
    const gf_image *image = test_render("a.yaml --frames 0 --supersample 2");
    ck_assert(image->width == 8 && image->height == 8);
    ASSERT_GREY(image, 7, 7, 255);
}

TEST(motion_blur_spreads_a_frame_over_its_shutter)
{
    /* An edge that moves 8 pixels a frame. */
    write_shader("a.frag",
                 "color = vec4(gl_FragCoord.x < 80.0 * u_time ? 1 : 0);");
    const gf_image *image =
        test_render("a.frag --size 24x1 --fps 10 --frames 1 --motion-blur 4");
    const double lit[] = {1, 0.75, 0.5, 0.25};
    for (int i = 0; i < 4; i++)
        ASSERT_GREY(image, 7 + i, 0, level_of(lit[i]));
    ASSERT_GREY(image, 11, 0, 0);
}

TEST(a_crossfade_opens_on_what_follows_the_end_and_keeps_the_length)
{
    write_shader("a.frag", "color = vec4(p.x == u_frame ? 1 : 0);");
    test_expect(0, RENDER "a.frag --size 16x1 --fps 10 --duration 1 "
                          "--crossfade 0.3 -o %%d.png");
    ck_assert_str_eq(test_run("ls *.png | wc -l").out, "10\n");
    for (int frame = 0; frame < 3; frame++) {
        const gf_image *image = test_picture(test_format("%d.png", frame));
        ASSERT_GREY(image, frame, 0, level_of((frame + 1) / 4.0));
        ASSERT_GREY(image, frame + 10, 0, level_of((3 - frame) / 4.0));
    }
    ASSERT_GREY(test_picture("3.png"), 3, 0, 255);
    ASSERT_GREY(test_picture("3.png"), 13, 0, 0);
}

TEST_LOOP(sixteen_bits_keep_what_eight_would_round_away, 2)
{
    write_shader("a.frag", "color = vec4(0.5, 0.001, 0.9001, 1);");
    test_expect(0,
                RENDER "a.frag --size 2 --depth 16 --supersample %d -o a.png",
                1 + _i);
    gf_image image;
    ck_assert(gf_image_read("a.png", &image, NULL));
    ck_assert_int_eq(image.format, GF_PIXEL_RGBA16);
    const uint16_t *pixel = (const uint16_t *)image.top_row;
    ck_assert_int_le(abs(pixel[0] - 32768), 1);
    ck_assert_int_le(abs(pixel[1] - 66), 1);
    ck_assert_int_le(abs(pixel[2] - 58988), 1);
    gf_image_clear(&image);
}

/* Cells of 40x20 lie 44 apart across, and 38 down. */
TEST(a_sheet_shows_twelve_frames_spread_over_the_scene)
{
    write_counter();
    test_expect(0, RENDER "count.frag --size 40x20 --sheet");
    const gf_image *sheet = test_picture("sheet.png");
    ck_assert(sheet->width == 4 + 4 * 44 && sheet->height == 4 + 3 * 38);
    for (int cell = 0; cell < 12; cell++)
        ck_assert_int_eq(
            test_pixel(sheet, 4 + cell % 4 * 44, 4 + cell / 4 * 38)[0],
            (intmax_t)10 * cell);
}

TEST(a_sweep_shows_each_value_with_a_caption)
{
    test_write("a.frag", "uniform vec2 tint; uniform float blue;\n"
                         "void main() { gl_FragColor = vec4(tint, blue, 1); }");
    test_expect(0, RENDER "a.frag --size 40x20 --set blue=1 --columns 1 "
                          "--sweep 'tint=[1, 0], [0, 0.2]' -o a.png");
    const gf_image *sheet = test_picture("a.png");
    ASSERT_PIXEL(sheet, 10, 10, 255, 0, 255, 0);
    ASSERT_PIXEL(sheet, 10, 48, 0, 51, 255, 0);
    int ink = 0;
    for (int i = 0; i < 18 * sheet->width; i++)
        ink +=
            test_pixel(sheet, i % sheet->width, 24 + i / sheet->width)[0] > 128;
    ck_assert_int_gt(ink, 30);
}
