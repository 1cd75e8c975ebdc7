#include "images.h"

#include <string.h>

static const gf_image *render_body(const char *body, const char *options)
{
    test_write(
        "a.glsl",
        test_format("void mainImage(out vec4 c, in vec2 p) { %s }", body));
    return test_render("a.glsl --size 8x4 %s", options);
}

TEST(a_single_file_gets_the_site_s_uniforms)
{
    const gf_image *picture = render_body(
        "c.rgb = p.x < 1. ? iResolution / 255.\n"
        "      : p.x < 2. ? vec3(iTime, iTimeDelta, iFrameRate / 255.)\n"
        "      : vec3(float(iFrame), iSampleRate / 441., p.y - .5) / 255.;",
        "--fps 5 --frames 3");
    ASSERT_PIXEL(picture, 0, 0, 8, 4, 1, 0);
    ASSERT_PIXEL(picture, 1, 0, 153, 51, 5, 0);
    ASSERT_PIXEL(picture, 2, 0, 3, 100, 3, 0);
}

TEST(the_image_is_opaque_and_starts_from_zero)
{
    const gf_image *picture = render_body("c.g += 0.2;", "--frames 0 --alpha");
    ASSERT_PIXEL(picture, 0, 0, 0, 51, 0, 0);
    ck_assert_int_eq(test_pixel(picture, 0, 0)[3], 255);
}

TEST(the_date_is_fixed_and_settable)
{
    static const char body[] =
        "c.rgb = (p.x < 1. ? iDate.xyz - vec3(2000, 0, 0)"
        " : iDate.www) / 255.;";
    ASSERT_PIXEL(render_body(body, "--frames 0"), 0, 0, 20, 0, 1, 0);
    const gf_image *picture =
        render_body(body, "--frames 60 --set date=2024-06-21T00:01:05");
    ASSERT_PIXEL(picture, 0, 0, 24, 5, 21, 0);
    ASSERT_PIXEL(picture, 1, 0, 67, 67, 67, 0);
    ASSERT_CONTAINS(
        test_expect(2, "goldframe check a.glsl --set date=2023-02-29").err,
        "is not a date");
}

TEST(a_scene_scripts_the_mouse)
{
    test_write("a.glsl", "void mainImage(out vec4 c, vec2 p) "
                         "{ c = iMouse / 255.; }");
    test_write(
        "a.yaml",
        "passes:\n- effect: a.glsl\n  with:\n"
        "    iMouse: {keys: [[0, [0, 0, 9, 9]], [2, [40, 20, 9, 9]]]}\n");
    ASSERT_PIXEL(test_render("a.yaml --size 2 --frames 30"), 0, 0, 20, 10, 9,
                 0);
}

static const struct {
    int frame, down, pressed, toggled;
} key_states[] = {
    {0, 0, 0, 0}, {1, 1, 1, 1}, {2, 1, 0, 1}, {3, 0, 0, 1}, {4, 1, 1, 0},
};

TEST_LOOP(a_scene_scripts_the_keys, GF_COUNT(key_states))
{
    test_write(
        "a.glsl",
        "#define KEY(row) texelFetch(iChannel1, ivec2(p.x < 1. ? 37 : 65,"
        " row), 0).r\n"
        "void mainImage(out vec4 c, vec2 p) "
        "{ c.rgb = vec3(KEY(0), KEY(1), KEY(2)); }");
    test_write("a.yaml",
               "fps: 1\nduration: 5\npasses:\n"
               "- effect: a.glsl\n  with:\n"
               "    iChannel1Type: keyboard\n"
               "    key_left: {keys: [[0, 0], [1, 1], [3, 0], [4, 1]],"
               " ease: hold}\n");
    const gf_image *picture =
        test_render("a.yaml --size 2 --frames %d", key_states[_i].frame);
    ASSERT_PIXEL(picture, 0, 0, 255 * key_states[_i].down,
                 255 * key_states[_i].pressed, 255 * key_states[_i].toggled, 0);
    ASSERT_PIXEL(picture, 1, 0, 0, 0, 0, 0);
}

TEST(music_starts_in_silence)
{
    ASSERT_PIXEL(
        render_body("c.r = texture(iChannel0, vec2(.3, .25)).r;"
                    "c.g = texture(iChannel0, vec2(.3, .75)).r;"
                    "c.b = iChannelResolution[0].y / 255.;",
                    "--frames 0 --set iChannel0Type=music --placeholders"),
        0, 0, 0, 128, 2, 0);
}

TEST(a_channel_takes_an_image_the_right_way_up_and_repeats_it)
{
    write_quarters("q.png");
    const gf_image *picture =
        render_body("c = p.x < 4. ? texture(iChannel2, p / 2.) "
                    ": iChannelResolution[2].xyzz / 255.;",
                    "--frames 0 --set iChannel2=q.png");
    ASSERT_PIXEL(picture, 0, 0, 255, 0, 0, 0);
    ASSERT_PIXEL(picture, 2, 3, 0, 0, 255, 0);
    ASSERT_PIXEL(picture, 7, 0, 2, 2, 1, 0);
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.glsl").err, "iChannel2");
}

static const char *const ways_to_write_it[] = {
    "#version 330\nuniform float iTime; out vec4 c;\n"
    "void main() { c = vec4(iTime); }",
    "void main() { gl_FragColor = vec4(iTime * iResolution.z); }",
    "#define mainImage(c, p) p *= 0.; c += iTime + p.x",
    "void mainImage(out vec4 c, vec2 p) { c = vec4(iGlobalTime); }",
    "#define iGlobalTime iTime\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(iGlobalTime); }",
    "float iGlobalTime = 0.2;\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(iGlobalTime); }",
    "#version 300 es\nprecision highp float;\n"
    "uniform float iTime; uniform vec2 iResolution;\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime * iResolution.x / "
    "2.); }",
    "#define main broken\n#define gl_FragCoord broken\n#define gf_color "
    "broken\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }",
    "void mainImage(out vec4 c, vec2 p) { st_assert(true); c = vec4(iTime); }",
};

TEST_LOOP(old_names_own_declarations_and_macros_all_work,
          GF_COUNT(ways_to_write_it))
{
    test_write("a.glsl", ways_to_write_it[_i]);
    ASSERT_PIXEL(test_render("a.glsl --size 2 --frames 6"), 0, 0, 51, 51, 51,
                 0);
}

TEST(a_failed_assertion_paints_its_pixel)
{
    const gf_image *picture = render_body(
        "st_assert(p.x > 1.); st_assert(p.x < 7., 2);", "--frames 0");
    ASSERT_PIXEL(picture, 0, 0, 255, 0, 0, 0);
    ASSERT_PIXEL(picture, 3, 0, 0, 0, 0, 0);
    ASSERT_PIXEL(picture, 7, 0, 0, 0, 255, 0);
}

TEST(a_discarded_pixel_keeps_its_colour)
{
    ASSERT_PIXEL(render_body("if (iFrame > 1) discard; c.r = float(iFrame);",
                             "--frames 4"),
                 0, 0, 255, 0, 0, 0);
}

TEST_LOOP(an_image_stands_in_for_sound_or_keys, 2)
{
    write_quarters("q.png");
    ASSERT_PIXEL(
        render_body(
            "c = texture(iChannel0, vec2(1.25, .75));",
            test_format(
                "--frames 0 --set iChannel0=q.png --set iChannel0Type=%s",
                _i ? "keyboard" : "music")),
        0, 0, 0, 255, 0, 0);
}

static const struct {
    const char *format;
    double alpha;
} formats[] = {{"rgba32f", 3}, {"rgba16f", 3}, {"rgba8", 1}};

/* Its alpha counts the frames, and frame 2 is the third. */
TEST_LOOP(a_file_with_a_float_format_is_a_buffer, GF_COUNT(formats))
{
    test_write("count.glsl", "void mainImage(out vec4 c, vec2 p) { c.a = "
                             "texture(iChannel0, p).a + 1.; }");
    test_write("show.glsl", "void mainImage(out vec4 c, vec2 p) { c.r = "
                            "texture(iChannel0, p).a / 255.; }");
    test_write("a.yaml", test_format("passes:\n"
                                     "  - { effect: count.glsl, format: %s, "
                                     "with: { iChannel0: count.previous } }\n"
                                     "  - effect: show.glsl\n",
                                     formats[_i].format));
    ASSERT_PIXEL(test_render("a.yaml --size 2 --frames 2"), 0, 0,
                 formats[_i].alpha, 0, 0, 0);
}

TEST(a_channel_s_type_shapes_its_placeholder)
{
    ASSERT_PIXEL(
        render_body("c.rg = vec2(texture(iChannel0, vec3(1)).a,"
                    "            textureSize(iChannel1, 0).z > 1);",
                    "--frames 0 --placeholders --set iChannel0Type=cubemap "
                    "--set iChannel1Type=volume"),
        0, 0, 255, 255, 0, 0);
}

TEST(a_port_with_its_own_main_must_have_its_other_uniforms_set)
{
    test_write("a.frag", "uniform float iTime, gain;\n"
                         "void main() { gl_FragColor = vec4(iTime * gain); }");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.frag").err, "gain");
}

TEST(a_direction_into_a_flat_channel_names_the_setting)
{
    test_write("a.glsl", "void mainImage(out vec4 c, vec2 p)"
                         "{ c = texture(iChannel0, p.xyx); }");
    const char *error =
        test_expect(2, "goldframe check a.glsl --placeholders").err;
    ASSERT_CONTAINS(error, "--set iChannel0Type=cubemap");
    ck_assert_ptr_null(strstr(error, "candidates"));
}

TEST(line_numbers_count_the_header_as_on_the_site)
{
    test_write(
        "a.glsl",
        "#if __LINE__ < 25\n#error the Common tab alone\n#endif\n"
        "void mainImage(out vec4 c, vec2 p) { c = vec4(__LINE__) / 255.; }");
    ASSERT_PIXEL(test_render("a.glsl --size 2 --frames 0"), 0, 0, 67, 67, 67,
                 0);
}

TEST(an_overload_of_a_texture_function_can_call_the_built_in_one)
{
    test_write(
        "a.glsl",
        "vec4 texelFetch(sampler2D s, int i) { return texelFetch(s, ivec2(i, "
        "0), 0); }"
        "void mainImage(out vec4 c, vec2 p) { c = texelFetch(iChannel0, 0); }");
    ASSERT_PIXEL(
        test_render("a.glsl --size 2 --frames 0 --set iChannel0=white"), 0, 0,
        255, 255, 255, 0);
}
