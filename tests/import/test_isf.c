#include "images.h"

#include <string.h>

/* Apostrophes in `header` stand for quotes. */
static void write_isf(const char *header, const char *body)
{
    char *text = gf_arena_format(
        test_arena(), "/*{%s}*/\nvoid main() {\n%s\n}\n", header, body);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    test_write("a.fs", text);
}

static const gf_image *render(const char *options)
{
    return test_render("a.fs --size 8x4 %s", options);
}

TEST(the_built_in_values_follow_the_frame)
{
    write_isf("", "vec3 c = gl_FragCoord.x < 1. ? vec3(TIME, TIMEDELTA, 0)"
                  ": gl_FragCoord.x < 2. ? vec3(RENDERSIZE, FRAMEINDEX) / 255."
                  ": gl_FragCoord.x < 3. ? DATE.yzw / 255."
                  ": vec3(isf_FragNormCoord, PASSINDEX);"
                  "gl_FragColor = vec4(c, 1);");
    ASSERT_PIXEL(render("--fps 5 --frames 0"), 0, 0, 0, 0, 0, 0);
    const gf_image *picture = render("--fps 5 --frames 5");
    ASSERT_PIXEL(picture, 0, 0, 255, 51, 0, 0);
    ASSERT_PIXEL(picture, 1, 0, 8, 4, 5, 0);
    ASSERT_PIXEL(picture, 2, 0, 1, 1, 1, 0);
    ASSERT_PIXEL(picture, 7, 0, 255 * 7.5 / 8, 255 * 3.5 / 4, 0, 0.5);
}

static const struct {
    const char *input, *color, *option;
    double rgb[3];
} inputs[] = {
    {"'float', 'DEFAULT': 0.2", "vec3(v)", "", {51, 51, 51}},
    {"'float', 'DEFAULT': 0.2", "vec3(v)", "--set v=0.4", {102, 102, 102}},
    {"'float', 'MIN': 0.2, 'MAX': 1", "vec3(v)", "", {51, 51, 51}},
    {"'bool', 'DEFAULT': true", "v, 0, 0", "", {255, 0, 0}},
    {"'bool', 'DEFAULT': 1.0", "v, 0, 0", "--set v=false", {0, 0, 0}},
    {"'bool', 'DEFAULT': 0", "!v, 0, 0", "", {255, 0, 0}},
    {"'event'", "v, !v, 0", "", {0, 255, 0}},
    {"'long', 'VALUES': [3, 7], 'DEFAULT': null",
     "v == 3, 0, 0",
     "",
     {255, 0, 0}},
    {"'long', 'VALUES': [3, 7], 'LABELS': ['Few', 'A lot'], 'DEFAULT': 3.0",
     "v == 7, 0, 0",
     "--set 'v=A lot'",
     {255, 0, 0}},
    {"'point2D', 'DEFAULT': [0.2, 0.4]", "v, 0", "", {51, 102, 0}},
    {"'color', 'DEFAULT': [0.2, 0.4, 0]", "v.rga", "", {51, 102, 255}},
    {"'color'", "v.rgb", "--set 'v=#010203'", {1, 2, 3}},
    {"'audio', 'MAX': 4",
     "IMG_THIS_PIXEL(v).r * .8, IMG_SIZE(v) / 255.",
     "--placeholders",
     {102, 4, 2}},
    {"'audioFFT'", "IMG_THIS_PIXEL(v).rga", "--placeholders", {0, 0, 255}},
};

TEST_LOOP(every_type_of_input_has_its_default_and_can_be_set, GF_COUNT(inputs))
{
    write_isf(
        test_format("'INPUTS': [{'NAME': 'v', 'TYPE': %s}]", inputs[_i].input),
        test_format("gl_FragColor = vec4(%s, 1);", inputs[_i].color));
    test_pixel_at(__FILE__, __LINE__,
                  render(test_format("--frames 0 %s", inputs[_i].option)), 0, 0,
                  inputs[_i].rgb, 0);
}

static const char *const awkward_names[] = {
    "width", "t",     "fps",    "image", "last", "repeat", "step",
    "light", "clock", "camera", "pass",  "date", "white",  "rgba8",
};

TEST_LOOP(an_input_may_have_a_name_that_scenes_use, GF_COUNT(awkward_names))
{
    const char *name = awkward_names[_i];
    write_isf(
        test_format("'INPUTS': [{'NAME': '%s', 'TYPE': 'float', 'DEFAULT': "
                    "0.2}], 'PASSES': [{'TARGET': 'b', 'WIDTH': "
                    "'$WIDTH / 2'}]",
                    name),
        test_format("gl_FragColor = vec4(%s, TIME, RENDERSIZE.x / 255., 1);",
                    name));
    ASSERT_PIXEL(render("--frames 12"), 0, 0, 51, 102, 4, 0);
}

TEST(images_are_read_by_pixel_and_by_fraction)
{
    write_quarters("q.png");
    write_isf("'INPUTS': [{'NAME': 'unused', 'TYPE': 'image'},"
              "{'NAME': 'inputImage', 'TYPE': 'image'}]",
              "float x = gl_FragCoord.x; gl_FragColor ="
              "  x < 1. ? IMG_THIS_NORM_PIXEL(inputImage)"
              ": x < 2. ? IMG_PIXEL(inputImage, vec2(1.5, max(1., 1.5)))"
              ": x < 3. ? IMG_NORM_PIXEL(inputImage, vec2(.25))"
              ": x < 4. ? _inputImage_imgRect.zyww"
              ": IMG_SIZE(inputImage).xyxy / 255.;");
    const gf_image *picture = render("--frames 0 --set inputImage=q.png");
    ASSERT_PIXEL(picture, 0, 0, 255, 0, 0, 0);
    ASSERT_PIXEL(picture, 1, 0, 0, 255, 0, 0);
    ASSERT_PIXEL(picture, 2, 0, 0, 0, 255, 0);
    ASSERT_PIXEL(picture, 3, 0, 255, 0, 255, 0);
    ASSERT_PIXEL(picture, 4, 0, 2, 2, 2, 0);
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.fs").err, "inputImage");
}

static const char *const imports[] = {
    "{'logo': {'PATH': 'art/logo.png'}}",
    "[{'NAME': 'logo', 'PATH': 'art/logo.png'}]",
};

TEST_LOOP(imported_images_lie_beside_the_shader, GF_COUNT(imports))
{
    write_plain_image("isf/art/logo.png", 0x010203ff);
    write_isf(test_format("'IMPORTED': %s", imports[_i]),
              "gl_FragColor = IMG_THIS_PIXEL(logo);");
    test_expect(0, "mv a.fs isf/");
    ASSERT_PIXEL(test_render("isf/a.fs --size 2 --frames 0"), 0, 0, 1, 2, 3, 0);
}

static const struct {
    const char *header;
    double red;
} accumulators[] = {
    {"'PASSES': [{'TARGET': 'sum'}, {}]", 100},
    {"'PASSES': [{'TARGET': 'sum', 'PERSISTENT': true}, {}]", 255 - 200},
    {"'PASSES': [{'TARGET': 'sum', 'PERSISTENT': 1, 'FLOAT': true}, {}]", 100},
    {"'PERSISTENT_BUFFERS': ['sum'], 'PASSES': [{'TARGET': 'sum'}, {}]", 55},
    {"'PERSISTENT_BUFFERS': {'sum': {'FLOAT': 1}}, "
     "'PASSES': [{'TARGET': 'sum'}, {}]",
     100},
};

/* Three frames each add 100 levels, and 200 are taken off what persists. */
TEST_LOOP(buffers_persist_and_hold_floats_when_asked, GF_COUNT(accumulators))
{
    write_isf(accumulators[_i].header,
              test_format(
                  "vec4 old = IMG_NORM_PIXEL(sum, vv_FragNormCoord);"
                  "gl_FragColor = old + (PASSINDEX == 0 ? 100. : %d.) / 255.;",
                  _i ? -200 : 0));
    const double red = accumulators[_i].red;
    ASSERT_PIXEL(render("--frames 2"), 0, 0, red, red, red, 0);
}

TEST(two_passes_may_draw_to_one_buffer)
{
    write_isf(
        "'PASSES': [{'TARGET': 'b', 'PERSISTENT': true}, {}, {'TARGET': 'b'}]",
        "gl_FragColor = IMG_THIS_PIXEL(b) + float(PASSINDEX + 1) / 255.;");
    ASSERT_PIXEL(render("--frames 1"), 0, 0, 8, 8, 8, 0);
}

TEST(sizes_are_expressions_and_at_least_one)
{
    write_isf("'INPUTS': [{'NAME': 'n', 'TYPE': 'float', 'DEFAULT': 3}],"
              "'PASSES': [{'TARGET': 'b', 'WIDTH': 'max($WIDTH/$n, 2.0)', "
              "'HEIGHT': '$HEIGHT/100'}, {}]",
              "gl_FragColor = PASSINDEX == 0 ? RENDERSIZE.xyxy / 255."
              ": vec4(IMG_THIS_PIXEL(b).rg, IMG_SIZE(b).x / 255., 1);");
    ASSERT_PIXEL(render("--frames 0"), 0, 0, 2, 1, 2, 0);
    ASSERT_PIXEL(render("--frames 0 --set n=0.5"), 0, 0, 16, 1, 16, 0);
}

/* The frame is 8 by 4, and n is 3. */
static const struct {
    const char *formula;
    int width;
} widths[] = {
    {"floor ($WIDTH / $n)", 2},
    {"max (1, ceil ( $WIDTH/$n ))", 3},
    {"$WIDTH - $WIDTH % $n", 6},
    {"2 * $WIDTH % 7 * 5", 10},
    {"(1 + $WIDTH) % min($HEIGHT + 1, 6)", 4},
    {"2 * 2 ** $n ** 2 / 100", 10},
    {"$WIDTH * 2**-1", 4},
    {"20 + -$n ^ 2", 11},
    {"$n > 2 ? 17 % 10 : 1", 7},
};

static void write_width(const char *formula)
{
    write_isf(test_format("'INPUTS': [{'NAME': 'n', 'TYPE': 'float', "
                          "'DEFAULT': 3}],"
                          "'PASSES': [{'TARGET': 'b', 'WIDTH': '%s'}, {}]",
                          formula),
              "gl_FragColor = vec4(IMG_SIZE(b) / 255., 0, 1);");
}

TEST_LOOP(a_size_has_the_operators_of_isf_s_hosts, GF_COUNT(widths))
{
    write_width(widths[_i].formula);
    ASSERT_PIXEL(render("--frames 0"), 0, 0, widths[_i].width, 4, 0, 0);
}

TEST(a_malformed_size_is_an_error)
{
    write_width("2$WIDTH");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.fs").err,
                    "unexpected '$' in a size");
    write_width("floor($WIDTH %");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.fs").err,
                    "ends in the middle");
}

TEST(a_last_pass_of_another_size_fills_the_frame)
{
    write_isf("'PASSES': [{'TARGET': 'b', 'WIDTH': 1, 'HEIGHT': 1}]",
              "gl_FragColor = vec4(.8 * isf_FragNormCoord, 0, 1);");
    const gf_image *picture = render("--frames 0");
    ck_assert_int_eq(picture->width, 8);
    ASSERT_PIXEL(picture, 7, 3, 102, 102, 0, 0);
}

TEST(a_vertex_shader_of_the_same_name_is_used)
{
    test_write("a.fs", "/*{\"INPUTS\": [{\"NAME\": \"position\", \"TYPE\": "
                       "\"float\", \"DEFAULT\": 0.2}]}*/\n"
                       "varying vec2 moved;\n"
                       "void main() { gl_FragColor = vec4(moved, 0, 1); }");
    test_write("a.vs", "#if __VERSION__ <= 120\nvarying vec2 moved;\n#endif\n"
                       "void main() { isf_vertShaderInit();\n"
                       "  moved = isf_FragNormCoord + position; }");
    ASSERT_PIXEL(render("--frames 0"), 0, 3, 51 + 255 / 16., 51 + 255 / 8., 0,
                 0.5);
}

TEST(a_header_may_have_trailing_commas_and_broken_lines)
{
    write_isf("'CREDIT': 'one,]\n\ttwo',\u00A0'INPUTS': [{'NAME': 'v', 'TYPE': "
              "'float', 'DEFAULT': 1,},],",
              "gl_FragColor = vec4(v);");
    ASSERT_PIXEL(render("--frames 0"), 0, 0, 255, 255, 255, 0);
}

TEST(errors_keep_the_author_s_lines)
{
    write_isf("\n'INPUTS': []\n", "gl_FragColor = oops;");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.fs").err, "a.fs:5:16");
}

TEST(the_conversions_of_desktop_hosts_are_allowed)
{
    test_write("a.fs",
               "/*{}*/ float one() { return 1; }\n"
               "void main() { uint sample = 51; float fma = one();\n"
               "  gl_FragColor = vec4(fma, float(sample + 0) / 255., 0, 1); }");
    ASSERT_PIXEL(render("--frames 0"), 0, 0, 255, 51, 0, 0);
}
