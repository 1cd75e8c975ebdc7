/* A shader that states a version of ES, or core, is held to it. */
#include "support/picture.h"

#include <string.h>

#define ES_100 "#version 100\nprecision mediump float;\n"
#define ES_300 "#version 300 es\nprecision highp float;\nout vec4 color;\n"

static const struct {
    const char *text, *place;
} invalid[] = {
    {ES_300 "void main() {\nfloat x = 1;\ncolor = vec4(x); }", "a.frag:5:"},
    {ES_300 "void main() {\n/* a\nb */ color = vec4(2 * 0.5); }", "a.frag:6:"},
    {ES_300 "uniform float gain = 1.0;\nvoid main() { color = vec4(gain); }",
     "a.frag:4:"},
    {ES_300
     "#line 70\n#define HALF 1 / 2.0\nvoid main() {\ncolor = vec4(HALF); }",
     "a.frag:7:"},
    {ES_300 "#if QUALITY > 1\n#endif\nvoid main() { color = vec4(1); }",
     "a.frag:4:"},
    {ES_300 "#if 0\n#elif QUALITY\n#endif\nvoid main() { color = vec4(1); }",
     "a.frag:5:"},
    {ES_300 "#include \"int.glsl\"\nvoid main() { color = vec4(one()); }",
     "int.glsl:2:"},
    {ES_300
     "uniform vec2 u_mouse;\nvoid main() {\ncolor = vec4(u_mouse + 1, 0, 1); }",
     "a.frag:6:"},
    {"#version 300 es\nout vec4 color;\nvoid main() { color = vec4(1); }",
     "a.frag:2:"},
    {"#define A\n" ES_300 "void main() { color = vec4(1); }", "a.frag:2:"},
    {ES_100 "void main() {\ngl_FragColor = vec4(dFdx(gl_FragCoord.x)); }",
     "a.frag:4:"},
    {ES_100 "void main() {\ngl_FragColor = vec4(7 % 2); }", "a.frag:4:"},
    {ES_100 "uniform float u_time;\nfloat t = u_time;\nvoid main() { "
            "gl_FragColor = vec4(t); }",
     "a.frag:4:"},
    {"#version 330 core\nout vec4 color;\nvoid main() {\ncolor = gl_Color; }",
     "a.frag:4:"},
    {"#version 460 core\nvoid main() {\ngl_FragColor = vec4(1); }",
     "a.frag:3:"},
};

static void write_shader(const char *text)
{
    test_write("int.glsl", "float one() {\nreturn 1; }\n");
    test_write("a.frag", text);
}

TEST_LOOP(code_that_its_version_refuses_is_an_error_at_its_line,
          GF_COUNT(invalid))
{
    write_shader(invalid[_i].text);
    const char *errors = test_expect(2, "goldframe check a.frag").err;
    ASSERT_CONTAINS(errors, invalid[_i].place);
    ASSERT_CONTAINS(errors, "error: not valid GLSL");
}

static const char *const valid[] = {
    "#version 330\nvoid main() { gl_FragColor = gl_Color; }",
    "precision mediump float;\nvoid main() { float x = 1; gl_FragColor = "
    "vec4(x); }",
    "// A comment.\n" ES_300 "void main() { color = vec4(GIVEN); }",
    ES_300 "#ifdef NEVER\nfloat x = 1;\n#else\nfloat x = 1.0;\n#endif\n"
           "void main() { color = vec4(x); }",
    ES_300 "#include <goldframe/noise.glsl>\n"
           "void main() { color = vec4(gf_fractal_noise(vec2(1), 2)); }",
    "#version 300 es\n#extension GL_GOOGLE_include_directive : require\n"
    "out lowp vec4 color;\nvoid main() { color = \\\nvec4(1); }",
    /* WebGL 1 takes a late #extension, a variable initialiser and this lookup.
     */
    "#version 100\n#ifdef GL_ES\nprecision mediump float;\n#endif\n"
    "#extension GL_OES_standard_derivatives : enable\n"
    "#extension GL_EXT_shader_texture_lod : require\n"
    "uniform float time;\nuniform sampler2D backbuffer;\nfloat t = time;\n"
    "void main() { gl_FragColor = texture2DLodEXT(backbuffer, vec2(dFdx(t)), "
    "0.0); }",
};

TEST_LOOP(code_that_its_version_or_host_takes_is_not_refused, GF_COUNT(valid))
{
    write_shader(valid[_i]);
    ck_assert_str_eq(test_expect(0, "goldframe check a.frag -D GIVEN=0.5").err,
                     "");
}

TEST(test_stops_but_render_warns_and_draws)
{
    write_shader(invalid[0].text);
    ASSERT_CONTAINS(test_expect(2, "goldframe test a.frag --update").err,
                    "a.frag:5:");
    test_expect(0, "test ! -e reference_images/a");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe render a.frag --size 4x4 -o a.png").err,
        "warning: not valid GLSL ES 3.00");
    ASSERT_PIXEL(test_picture("a.png"), 0, 0, 255, 255, 255, 0);
}

TEST(lenient_waives_the_version)
{
    write_shader(invalid[0].text);
    test_write("a.yaml", "passes: [{fragment: a.frag, lenient: true}]");
    test_write("b.yaml", "passes: [{effect: a.frag, lenient: true}]");
    test_write("c.yaml", "passes: [{effect: a.frag}]");
    ck_assert_str_eq(test_expect(0, "goldframe check a.yaml b.yaml").err, "");
    test_expect(2, "goldframe check c.yaml");
}

TEST(a_vertex_shader_and_a_variant_are_held_too)
{
    test_write("a.vert", "#version 300 es\nin vec4 a_position;\nvoid main() {\n"
                         "gl_Position = a_position * SCALE; }\n");
    test_write(
        "a.yaml",
        "size: 4x4\ndefines: {SCALE: '1.0'}\n"
        "passes: [{vertex: a.vert, fragment: {code: 'void main() { "
        "gl_FragColor = vec4(1); }'}}]\n"
        "test: {frames: [0], variants: {whole: {defines: {SCALE: 1}}}}\n");
    test_expect(0, "goldframe check a.yaml");
    const char *errors = test_expect(2, "goldframe test a.yaml").err;
    ASSERT_CONTAINS(errors, "a.vert:4:");
    ASSERT_CONTAINS(errors, "(in variant 'whole')");
}

TEST(a_shadertoy_file_is_held_only_to_a_version_of_its_own)
{
    test_write(
        "a.frag",
        "void mainImage(out vec4 c, vec2 p) { float f = 1; c = vec4(f); }");
    test_write(
        "b.frag",
        "#version 300 es\nprecision highp float; uniform vec3 iResolution; out "
        "vec4 c;\n"
        "void main() { float f = VALUE; c = iResolution.xyzz * f * iTime; }");
    test_expect(0, "goldframe check a.frag b.frag -D VALUE=1.0");
    ASSERT_CONTAINS(test_expect(2, "goldframe check b.frag -D VALUE=1").err,
                    "b.frag:3:");
}

TEST(a_mistake_in_any_version_is_reported_once)
{
    write_shader(ES_300 "void main() { color = vec4(colour); }");
    const char *errors = test_expect(2, "goldframe check a.frag").err;
    ck_assert_ptr_null(strstr(strstr(errors, "error:") + 1, "error:"));
}
