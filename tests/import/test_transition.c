#include "images.h"

#include <string.h>

static const char fade[] =
    "vec4 transition(in vec2 uv) {\n"
    "    return mix(getFromColor(uv), getToColor(uv), progress);\n"
    "}\n";

#define IMAGES "--set from=from.png --set to=to.png"

static void write_images(void)
{
    write_plain_image("from.png", 0xc80000ff);
    write_plain_image("to.png", 0x0000c8ff);
}

TEST(progress_runs_from_the_first_frame_to_the_last)
{
    write_images();
    test_write("a.glsl", fade);
    ASSERT_PIXEL(test_render("a.glsl --size 2 --frames 0 " IMAGES), 0, 0, 200,
                 0, 0, 0);
    ASSERT_PIXEL(test_render("a.glsl --size 2 --frames 119 " IMAGES), 0, 0, 0,
                 0, 200, 0);
    ASSERT_PIXEL(
        test_render("a.glsl --size 2 --frames 0 --set progress=0.25 " IMAGES),
        0, 0, 150, 0, 50, 0);
}

TEST(placeholders_are_two_different_cards)
{
    test_write("a.glsl", fade);
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.glsl").err, "from");
    const gf_image *first =
        test_render("a.glsl --size 8 --frames 0 --placeholders");
    const gf_image *last =
        test_render("a.glsl --size 8 --frames 119 --placeholders");
    ck_assert(memcmp(first->top_row, last->top_row, sizeof(uint32_t[8][8])) !=
              0);
}

static const struct {
    const char *declarations;
    double rgb[3];
} defaults[] = {
    {"uniform float a; // = 0.2 (from 0 to 1)\n#define v a, a, a",
     {51, 51, 51}},
    {"uniform vec3 v;\u00A0//\u00A0=\u00A0vec3(0.2,\u00A0"
     "0,\u00A0"
     "0)",
     {51, 0, 0}},
    {"uniform vec3 v; // = vec3(0.2, .4, 1.)", {51, 102, 255}},
    {"uniform vec3 v;//=vec3(0.2)", {51, 51, 51}},
    {"uniform vec3 v /* = vec3(1, 0, 1.0 / 5.0) */;", {255, 0, 51}},
    {"uniform vec3 v ; // = vec3(0.2) ; // a remark (with = and ;)",
     {51, 51, 51}},
    {"uniform float a, b; // = 0.2\n#define v a, b, 0", {51, 51, 0}},
    {"uniform float a /* = 0.2 */, b /*= 0.4; */;\n#define v a, b, 0",
     {51, 102, 0}},
    {"uniform bool a; // = true\nuniform int b; // = -1\n#define v a, -b, 0",
     {255, 255, 0}},
    {"uniform ivec2 a; // = ivec2(1, 0)\n#define v a, 0", {255, 0, 0}},
    {"uniform mat2 m; // = mat2(0.2)\n#define v m[0], m[1][1]", {51, 0, 51}},
    {"uniform vec3 v; // no default\n// = vec3(1)", {0, 0, 0}},
    {"uniform float duration; // = 0.2\n#define v duration, ratio / 10., "
     "progress",
     {51, 51, 0}},
};

TEST_LOOP(defaults_come_from_comments, GF_COUNT(defaults))
{
    test_write("a.glsl",
               test_format("%s\nvec4 transition(vec2 p) { return vec4(v, 1); }",
                           defaults[_i].declarations));
    test_pixel_at(__FILE__, __LINE__,
                  test_render("a.glsl --size 4x2 --frames 0 --placeholders"), 0,
                  0, defaults[_i].rgb, 0);
}

TEST(a_third_image_and_a_parameter_can_be_set)
{
    write_images();
    write_plain_image("map.png", 0x006400ff);
    test_write("a.glsl",
               "uniform sampler2D map;\nuniform float gain; // = 1.0\n"
               "vec4 transition(vec2 p) "
               "{ return getFromColor(p) + gain * texture2D(map, p); }");
    ASSERT_PIXEL(test_render("a.glsl --size 2 --frames 0 --set map=map.png "
                             "--set gain=2 " IMAGES),
                 0, 0, 200, 200, 0, 0);
}

TEST(an_image_of_another_shape_covers_the_frame_unless_stretched)
{
    static const uint32_t stripes[] = {0x0a0000ff, 0x140000ff, 0x1e0000ff,
                                       0x280000ff};
    write_images();
    write_image("from.png", 4, 1, stripes);
    test_write("a.glsl", fade);
    ASSERT_PIXEL(test_render("a.glsl --size 2x1 --frames 0 " IMAGES), 0, 0, 20,
                 0, 0, 0);
    ASSERT_PIXEL(
        test_render("a.glsl --size 2x1 --frames 0 --set fit=stretch " IMAGES),
        0, 0, 15, 0, 0, 0);
}
