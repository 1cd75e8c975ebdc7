#include "images.h"

static void write_sandbox(const char *declarations, const char *color)
{
    test_write("a.frag",
               test_format("precision mediump float;\nuniform float time;\n%s\n"
                           "void main() { gl_FragColor = vec4(%s, 1.0); }",
                           declarations, color));
}

TEST(time_resolution_and_mouse_are_the_site_s)
{
    write_sandbox("uniform vec2 resolution, mouse;",
                  "time, resolution.x / 255., mouse.x * 0.8");
    ASSERT_PIXEL(test_render("a.frag --size 8x4 --frames 6"), 0, 0, 51, 8, 102,
                 0);
    ASSERT_PIXEL(
        test_render("a.frag --size 8x4 --frames 6 --set 'mouse=[1,1]'"), 0, 0,
        51, 8, 204, 0);
}

TEST(the_surface_is_centred_and_one_unit_high)
{
    write_sandbox("varying vec2 surfacePosition; uniform vec2 surfaceSize;",
                  "surfacePosition, surfaceSize.x / 10.");
    ASSERT_PIXEL(test_render("a.frag --size 8x4 --frames 0"), 7, 0,
                 255 * 7 / 8., 255 * 3 / 8., 51, 0.5);
}

TEST(any_sampler_is_the_last_frame_in_eight_bits)
{
    write_sandbox("uniform sampler2D bb;",
                  "texture2D(bb, vec2(0.5)).rgb + vec3(10., 0.4, 0.) / 255.");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 4"), 0, 0, 50, 0, 0, 0);
}

TEST(a_uniform_that_the_site_would_not_set_is_zero_with_a_warning)
{
    write_sandbox("uniform vec3 resolution;", "resolution + 0.2");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0"), 0, 0, 51, 51, 51,
                 0);
    ASSERT_CONTAINS(test_expect(0, "goldframe check a.frag").err,
                    "'resolution' has no value");
}

TEST(a_sampler_that_is_not_named_like_the_last_frame_gets_a_warning)
{
    test_write("a.frag", "precision highp float; uniform vec2 resolution; "
                         "uniform sampler2D photo;\n"
                         "void main() { gl_FragColor = texture2D(photo, "
                         "gl_FragCoord.xy / resolution); }");
    ASSERT_CONTAINS(test_expect(0, "goldframe check a.frag").err,
                    "--set photo=FILE");
}
