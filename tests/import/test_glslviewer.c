#include "images.h"

static void write_viewer(const char *declarations, const char *body)
{
    test_write("a.frag",
               test_format("#ifdef GL_ES\nprecision mediump float;\n#endif\n"
                           "uniform vec2 u_resolution;\n%s\nvoid main() {\n"
                           "vec2 st = gl_FragCoord.xy / u_resolution;\n"
                           "vec4 c = vec4(0.0);\n%s\ngl_FragColor = c;\n}\n",
                           declarations, body));
}

TEST(the_host_s_uniforms_and_varyings_are_there)
{
    write_viewer(
        "uniform float u_delta; uniform vec2 u_mouse;\n"
        "varying vec2 v_texcoord; varying vec4 v_position;",
        "c.rgb = vec3(u_delta + u_mouse.x, v_texcoord.x, v_position.y);");
    ASSERT_PIXEL(test_render("a.frag --size 2 --fps 5 --frames 0"), 0, 0, 51,
                 63.75, 127.5, 0.5);
}

TEST(a_texture_comes_from_set_or_from_its_comment)
{
    write_quarters("q.png");
    write_plain_image("one.png", 0x010203ff);
    write_viewer(
        "uniform sampler2D u_tex0; // q.png\nuniform vec2 u_tex0Resolution;",
        "c = texture2D(u_tex0, st + 1.); c.g = u_tex0Resolution.x / 255.;");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0"), 0, 0, 255, 2, 0, 0);
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0 --set u_tex0=one.png"),
                 0, 0, 1, 1, 3, 0);
}

TEST(buffers_run_in_order_before_double_buffers)
{
    write_viewer(
        "uniform sampler2D u_buffer0, u_buffer1, u_doubleBuffer0;",
        "#if defined( DOUBLE_BUFFER_0 )\n"
        "c = texture2D(u_doubleBuffer0, st) + texture2D(u_buffer1, st);\n"
        "#elif defined(BUFFER_1)\n"
        "c = texture2D(u_buffer0, st) + 1.;\n"
        "#else\n#ifdef BUFFER_0\n"
        "c = texture2D(u_buffer1, st) + 10.;\n"
        "#else\n"
        "c = texture2D(u_doubleBuffer0, st) / 255.;\n"
        "#endif\n#endif");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 2"), 0, 0, 66, 66, 66,
                 0);
}

static const struct {
    const char *comment;
    int width, height;
} sizes[] = {{"", 8, 4},
             {"// 0.5", 4, 2},
             {"// 20x3 cells", 20, 3},
             {"// the blur", 8, 4}};

TEST_LOOP(a_comment_sizes_a_buffer, GF_COUNT(sizes))
{
    write_viewer(
        test_format("uniform sampler2D u_buffer0; %s", sizes[_i].comment),
        "#ifdef BUFFER_0\nc.rg = u_resolution / 255.;\n"
        "#else\nc = texture2D(u_buffer0, st);\n#endif");
    ASSERT_PIXEL(test_render("a.frag --size 8x4 --frames 0"), 0, 0,
                 sizes[_i].width, sizes[_i].height, 0, 0);
}

TEST(an_include_may_hold_a_buffer)
{
    test_write("lib/shade.glsl",
               "#ifdef BUFFER_0\n#define SHADE vec4(0.2)\n"
               "#else\n#define SHADE 2. * texture2D(u_buffer0, st)\n"
               "#endif\n");
    write_viewer("uniform sampler2D u_buffer0;\n#include \"shade.glsl\"",
                 "c = SHADE;");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0 -I lib"), 0, 0, 102,
                 102, 102, 0);
}

TEST(a_shader_may_have_its_own_version)
{
    test_write("a.frag",
               "#version 410\nuniform sampler2D u_buffer0;\n"
               "in vec2 v_texcoord; out vec4 c;\nvoid main() {\n"
               "#if defined(BUFFER_0) && !defined(GL_ES)\nc = vec4(0.2);\n"
               "#else\nc = texture(u_buffer0, v_texcoord);\n#endif\n}");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0"), 0, 0, 51, 51, 51,
                 0);
}

TEST(postprocessing_reads_the_scene)
{
    write_viewer("uniform sampler2D u_scene;",
                 "#ifdef POSTPROCESSING\nc = 1. - texture2D(u_scene, st);\n"
                 "#else\nc.r = 0.2;\n#endif");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0"), 0, 0, 204, 255, 255,
                 0);
}

TEST(a_pyramid_spreads_the_only_colour_over_the_holes)
{
    write_viewer(
        "uniform sampler2D u_pyramid0;",
        "#ifdef PYRAMID_0\nif (st.x < 0.3) c = vec4(0.2, 0.4, 0.6, 1.);\n"
        "#else\nc = texture2D(u_pyramid0, st);\n#endif");
    ASSERT_PIXEL(test_render("a.frag --size 16 --frames 0"), 15, 3, 51, 102,
                 153, 0);
}

TEST(a_flood_finds_the_nearest_seed)
{
    write_viewer(
        "uniform sampler2D u_flood0;",
        "#ifdef FLOOD_0\nvec2 p = floor(gl_FragCoord.xy);\n"
        "if (p == vec2(1.) || p == vec2(6.)) c.rg = st;\n"
        "#else\nc = floor(8. * texture2D(u_flood0, st)) / 255.;\n#endif");
    const gf_image *picture = test_render("a.frag --size 8 --frames 0");
    ASSERT_PIXEL(picture, 3, 5, 1, 1, 0, 0);
    ASSERT_PIXEL(picture, 7, 2, 6, 6, 0, 0);
}

TEST(a_shader_for_a_model_is_drawn_flat_with_a_warning)
{
    write_viewer("#ifdef MODEL_VERTEX_NORMAL\nvarying vec3 v_normal;\n#endif",
                 "c.rgb = v_normal;");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0"), 0, 0, 0, 0, 255, 0);
    ASSERT_CONTAINS(test_expect(0, "goldframe check a.frag").err, "flat quad");
}
