#include "render/scenes.h"

#include <string.h>

static const char *pass_with(const char *uniforms)
{
    return test_format("passes:\n- fragment: a.frag\n  uniforms: %s\n",
                       uniforms);
}

TEST(time_frame_and_resolution_need_no_value)
{
    write_fragment("a.frag",
                   "uniform float u_time; uniform int u_frame;"
                   "uniform vec2 u_resolution;",
                   "vec4(u_time, u_frame / 255.0, u_resolution.y / 255.0, 1)");
    const gf_image *image =
        draw_scene("passes: [{fragment: a.frag, size: 8x6}]", 4);
    ASSERT_PIXEL(image, 0, 0, 102, 4, 6, 0);
}

/* Each case shows 51, 102, 153. */
static const struct {
    const char *declarations, *color, *uniforms;
} typed[] = {
    {"uniform int i; uniform uint u; uniform bool b;",
     "vec4(i / -10.0, u / 10.0, b ? 0.6 : 0.0, 1)", "{i: -2, u: 4, b: true}"},
    {"uniform ivec2 i; uniform bvec2 b;", "vec4(i / 10.0, b.y ? 0.6 : 0.0, 1)",
     "{i: [2 + t, 4], b: [t, 1]}"},
    {"uniform vec3 tint;", "vec4(tint, 1)", "{tint: '#336699'}"},
    {"uniform vec3 tints[2];", "vec4(tints[1], 1)",
     "{tints: ['#000000', '#336699']}"},
    {"uniform mat2x3 m;", "vec4(m[1], 1)", "{m: [[t, 0, 0], [0.2, 0.4, 0.6]]}"},
    {"uniform float w[5];", "vec4(w[0], w[1], w[2], 1)",
     "{w: [0.2 + t, 0.4, 0.6, 1, 1]}"},
    {"uniform vec3 tint = vec3(0.2, 0.4, 0.6);", "vec4(tint, 1)", "{}"},
    {"struct Lamp { vec2 a; float b; }; uniform Lamp lamps[2];",
     "vec4(lamps[0].a, lamps[1].b, 1)",
     "{lamps: [{a: [0.2, 0.4], b: 0}, {a: [0, 0], b: 0.6}]}"},
    {"layout(std140) uniform Block { float a[2]; mat3 m; bool on; };",
     "vec4(a[1], m[2].y, on ? 0.6 : 0.0, 1)",
     "{a: [0, 0.2], m: [0, 0, 0, 0, 0, 0, 0, 0.4, 0], on: true}"},
    {"layout(row_major) uniform Block { mat2x3 m; } block;",
     "vec4(block.m[1], 1)", "{block: {m: [0, 0, 0, 0.2, 0.4, 0.6]}}"},
    {"uniform sampler2D maps[2];",
     "vec4(0.2, 0.4, 0.6, 1) * texture(maps[1], vec2(0)) + "
     "texture(maps[0], vec2(0))",
     "{maps: [black, white]}"},
    {"uniform Block { vec2 x; } b[2];", "vec4(b[0].x, b[1].x.y, 1)",
     "{b: [{x: [0.2, 0.4]}, {x: [0, 0.6]}]}"},
    {"#extension GL_ARB_arrays_of_arrays : require\nuniform float w[2][2];",
     "vec4(w[0][1], w[1][0], w[1][1], 1)", "{w: [[0, 0.2], [0.4, 0.6]]}"},
    {"uniform int n[3];", "vec4(n[0], n[1], n[2], 5) / 5",
     "{n: [1, 0, 3], 'n[1]': 2}"},
    {"uniform float unused;", "vec4(0.2, 0.4, 0.6, 1)", "{}"},
};

TEST_LOOP(each_type_of_uniform_gets_its_value, GF_COUNT(typed))
{
    write_fragment("a.frag", typed[_i].declarations, typed[_i].color);
    ASSERT_PIXEL(draw_scene(pass_with(typed[_i].uniforms), 0), 3, 3, 51, 102,
                 153, 0);
}

static const struct {
    const char *declarations, *color, *uniforms, *message;
} misfits[] = {
    {"uniform float gain;", "vec4(gain)", "{}",
     "a.frag:2:15: error: the uniform 'gain' has no value"},
    {"uniform float gain;", "vec4(gain)", "{gian: 1}", "did you mean 'gain'?"},
    {"uniform vec3 tint;", "tint.xyzz", "{tint: [1, 2]}",
     "scene.yaml:5:20: error: 'tint' is of type vec3 and takes 3 numbers, not "
     "2"},
    {"uniform float w[3];", "vec4(w[0])", "{w: [1, 2]}", "takes 3 numbers"},
    {"uniform int n;", "vec4(n)", "{n: 1.5}", "cannot hold 1.5"},
    {"uniform uint n;", "vec4(n)", "{n: -1}", "cannot hold -1"},
    {"uniform sampler2D s;", "texture(s, vec2(0))", "{s: 1}",
     "takes a texture or a pass"},
    {"uniform float x;", "vec4(x)", "{x: white}", "not an image"},
    {"uniform samplerCube s;", "texture(s, vec3(1))", "{s: white}",
     "'s' is a samplerCube, but this image is flat"},
    {"uniform sampler2D s[2];", "texture(s[0], vec2(0))", "{s: [white]}",
     "'s[1]' has no value"},
    {"uniform samplerBuffer s;", "texelFetch(s, 0)", "{}",
     "nothing can supply 's'"},
    {"uniform vec4 v;", "v", "{v: matrix.view}", "its value is a mat4"},
    {"struct S { float a; }; uniform S s;", "vec4(s.a)", "{s: 1}",
     "as in 's.a'"},
};

TEST_LOOP(a_value_that_does_not_fit_is_an_error, GF_COUNT(misfits))
{
    write_fragment("a.frag", misfits[_i].declarations, misfits[_i].color);
    ASSERT_CONTAINS(refuse_scene(pass_with(misfits[_i].uniforms)),
                    misfits[_i].message);
}

TEST(a_lenient_draw_gets_zeros_and_black)
{
    write_fragment("a.frag", "uniform float x; uniform sampler2D s;",
                   "vec4(x + 0.2, texture(s, vec2(0)).ra, 1)");
    ASSERT_PIXEL(draw_scene("passes:\n"
                            "- {fragment: a.frag, lenient: true, "
                            "uniforms: {other: 1}}",
                            0),
                 0, 0, 51, 0, 255, 0);
}

TEST(draws_that_share_a_shader_keep_their_own_values)
{
    write_fragment("a.frag", "uniform float red = 0.2; uniform int green;",
                   "vec4(red, green / 10.0, 0, 1)");
    const gf_image *image =
        draw_scene("passes:\n- draws:\n"
                   "  - {sprite: [0, 0, 0.25, 1], fragment: a.frag, "
                   "uniforms: {red: 1, green: 2}}\n"
                   "  - {sprite: [0.25, 0, 0.25, 1], fragment: a.frag, "
                   "uniforms: {green: 4}}\n"
                   "  - {sprite: [0.5, 0, 0.5, 1], fragment: a.frag, "
                   "uniforms: {red: 0.6, green: 6}}\n",
                   0);
    ASSERT_PIXEL(image, 0, 0, 255, 51, 0, 0);
    ASSERT_PIXEL(image, 2, 0, 51, 102, 0, 0);
    ASSERT_PIXEL(image, 7, 0, 153, 153, 0, 0);
}

TEST(an_array_that_is_folded_into_a_loop_keeps_its_values)
{
    write_fragment("a.frag",
                   "uniform vec3 terms[3]; uniform int count;\n"
                   "vec3 sum() { vec3 s = vec3(0);\n"
                   "for (int i = 0; i < count; i++) s += terms[i]; return s; }",
                   "vec4(sum(), 1)");
    ASSERT_PIXEL(draw_scene(pass_with("{count: 2, terms: [[0.1, 0.5, 1], "
                                      "[0.1, -0.1, -0.4], [1, 1, 1]]}"),
                            0),
                 0, 0, 51, 102, 153, 0);
}

/* The camera is at (1, 2, 5) and looks along -Z. Each case shows tenths. */
static const struct {
    const char *type, *binding, *expression;
    double tenths[3];
} bindings[] = {
    {"vec3", "camera.position", "v", {1, 2, 5}},
    {"vec3", "camera.direction", "-v", {0, 0, 1}},
    {"float", "camera.near", "vec3(v)", {2, 2, 2}},
    {"float", "camera.far", "vec3(v)", {8, 8, 8}},
    {"vec2", "pass.size", "vec3(v, 0)", {8, 8, 0}},
    {"ivec2", "map.size", "vec3(v, 0)", {4, 2, 0}},
    {"int", "clock.frame", "vec3(v)", {3, 3, 3}},
    {"vec3", "lamp.position", "v", {3, 4, 5}},
    {"mat4", "lamp.matrix", "v[3].xyz", {3, 4, 5}},
    {"mat4", "matrix.view", "-v[3].xyz", {1, 2, 5}},
    {"mat4", "matrix.view.inverse", "v[3].xyz", {1, 2, 5}},
    /* The top right corner of the near plane. */
    {"mat4",
     "matrix.view_projection.inverse",
     "(v * vec4(1, 1, -1, 1)).xyz / (v * vec4(1, 1, -1, 1)).w",
     {3, 4, 3}},
};

TEST_LOOP(a_binding_gives_its_value, GF_COUNT(bindings))
{
    write_fragment(
        "a.frag", test_format("uniform %s v;", bindings[_i].type),
        test_format("vec4((%s) / 10.0, 1)", bindings[_i].expression));
    const gf_image *image = draw_scene(
        test_format("camera: {position: [1, 2, 5], target: [1, 2, 0], fov: 90, "
                    "near: 2, far: 8}\n"
                    "nodes: {lamp: {position: [3, 4, 5]}}\n"
                    "textures: {map: {noise: white, size: 4x2}}\n%s",
                    pass_with(test_format("{v: %s}", bindings[_i].binding))),
        3);
    const double *tenths = bindings[_i].tenths;
    ASSERT_PIXEL(image, 0, 0, tenths[0] * 25.5, tenths[1] * 25.5,
                 tenths[2] * 25.5, 0.51);
}

TEST(a_compile_error_comes_before_its_echoes)
{
    test_write("a.frag", "uniform flaot gain;\n"
                         "void main() { gl_FragColor = vec4(gain); }\n");
    const char *errors = refuse_scene(pass_with("{gain: 1}"));
    ck_assert_msg(strncmp(errors, "a.frag:1:", 9) == 0, "%s", errors);
}
