/* Each format keeps what it can hold, from the shader to what is shown. */
#include "render/scenes.h"

#define INSPECT "goldframe inspect scene.yaml --pixel 0,0 "

static void write_output(const char *path, const char *type, const char *value)
{
    test_write(path, test_format("#version 330\nout %s o;\n"
                                 "void main() { o = %s(%s); }\n",
                                 type, type, value));
}

/* 1.2 is 1.1992 with ten bits of mantissa, and 1.1875 with five. */
static const struct {
    const char *format, *type, *value, *stored;
} cases[] = {
    {"r8", "vec4", "0.2, 1, 1, 0", "= 0.2  r8 51"},
    {"rg8", "vec2", "0.2, 2", "= (0.2, 1)  rg8 51 255"},
    {"rgb8", "vec3", "0.2, 0.4, -1", "= (0.2, 0.4, 0)  rgb8"},
    {"r16", "float", "0.2", "= 0.2  r16"},
    {"rg16", "vec2", "0.2, 0.6", "= (0.2, 0.6)  rg16"},
    {"rgb16", "vec3", "0.2, 0.6, 3", "= (0.2, 0.6, 1)  rgb16"},
    {"r16f", "float", "-1.5", "= -1.5  r16f"},
    {"rg16f", "vec2", "2048.25, 3", "= (2048, 3)  rg16f"},
    {"rgb16f", "vec3", "1, -2, 300", "= (1, -2, 300)  rgb16f"},
    {"r32f", "float", "100000.5", "= 100000.5  r32f"},
    {"rg32f", "vec2", "0.1, -7", "= (0.1, -7)  rg32f"},
    {"rgb32f", "vec3", "0.1, -7, 9", "= (0.1, -7, 9)  rgb32f"},
    {"r11g11b10f", "vec3", "-1, 40, 1.2", "= (0, 40, 1.1875)  r11g11b10f"},
    {"rgb10a2", "vec4", "0, 1, 2, 1", "= (0, 1, 1, 1)  rgb10a2"},
    {"r8ui", "uint", "200", "= 200  r8ui"},
    {"rg16ui", "uvec2", "65535, 7", "= (65535, 7)  rg16ui"},
    {"r32ui", "uint", "4000000001u", "= 4000000001  r32ui"},
    {"rgba32ui", "uvec4", "1, 2, 3, 16777217", "= (1, 2, 3, 16777217)"},
    {"rgba8i", "ivec4", "-128, 127, 0, -1", "= (-128, 127, 0, -1)  rgba8i"},
    {"r16i", "int", "-30000", "= -30000  r16i"},
    {"rg32i", "ivec2", "-2147483647, 5", "= (-2147483647, 5)  rg32i"},
};

TEST_LOOP(a_target_holds_what_its_format_can, 2)
{
    const char *passes = "passes:\n";
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        write_output(test_format("%zu.frag", i), cases[i].type, cases[i].value);
        passes = test_format("%s- {name: p%zu, format: %s, samples: %d, "
                             "fragment: %zu.frag}\n",
                             passes, i, cases[i].format, _i ? 4 : 1, i);
    }
    write_scene(passes);
    const char *out = test_expect(0, INSPECT).out;
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT_CONTAINS(out, test_format("p%zu.color %s", i, cases[i].stored));
}

TEST(integers_are_cleared_copied_and_sampled_exactly)
{
    write_fragment("show.frag", "uniform usampler2D ids; in vec2 uv;",
                   "vec4(texture(ids, uv).r - 4000000000u) / 255");
    const char *scene = "passes:\n"
                        "- {name: a, format: r32ui, clear: 4000000077}\n"
                        "- {name: b, clear: a, scale: 2}\n"
                        "- {fragment: show.frag, uniforms: {ids: b}}";
    ASSERT_PIXEL(draw_scene(scene, 0), 3, 3, 77, 77, 77, 0);
}

TEST(an_integer_is_shown_as_that_level_or_within_a_range)
{
    write_scene("passes:\n- {name: a, format: rg16ui, clear: [51, 1024]}\n"
                "- {clear: [0, 0, 0]}");
    test_expect(0, "goldframe render scene.yaml --pass a -o level.png && "
                   "goldframe render scene.yaml --pass a.color -o range.png");
    ASSERT_PIXEL(test_picture("level.png"), 0, 0, 51, 255, 0, 0);
    ASSERT_PIXEL(test_picture("range.png"), 0, 0, 13, 255, 0, 0);
}

TEST(a_narrow_last_pass_has_black_for_its_missing_channels)
{
    ASSERT_PIXEL(
        draw_scene("passes:\n- {format: rg16f, clear: [0.2, 0.6, 1]}", 0), 0, 0,
        51, 153, 0, 0);
}

TEST_LOOP(a_nan_in_a_narrow_target_fails_a_test, 3)
{
    static const char *const formats[] = {"r16f", "r11g11b10f", "r8"};
    write_fragment("nan.frag", "uniform float x;", "vec4(sqrt(x))");
    write_scene(test_format(
        "passes:\n- {format: %s, fragment: nan.frag, uniforms: {x: t - 1}}\n"
        "- {clear: [1, 0, 0]}\ntest: {frames: [0]}",
        formats[_i]));
    ASSERT_CONTAINS(test_expect(1, "goldframe test scene.yaml --update").out,
                    "nan.frag");
}

TEST(what_integers_rule_out_is_refused)
{
    write_output("id.frag", "uint", "1");
    ASSERT_CONTAINS(
        refuse_scene(
            "passes:\n- {format: r8ui, fragment: id.frag, blend: sum}"),
        "integers cannot be blended");
    ASSERT_CONTAINS(
        refuse_scene("passes:\n- {name: a, format: r8ui, clear: 1}\n"
                     "- {format: rgba8, clear: a}"),
        "the r8ui of pass 'a' cannot be copied into rgba8");
}

TEST(depth_starts_at_clear_depth)
{
    /* A full screen is at depth 0.5. */
    const char *scene = "passes:\n- {clear_depth: %s, fragment: flat.frag, "
                        "depth_test: greater}";
    ASSERT_PIXEL(draw_scene(test_format(scene, "0.25"), 0), 0, 0, 255, 255, 255,
                 0);
    ASSERT_PIXEL(draw_scene(test_format(scene, "0.75"), 0), 0, 0, 0, 0, 0, 0);
}

TEST(a_pass_cannot_both_take_and_clear_its_depth)
{
    ASSERT_CONTAINS(refuse_scene("passes:\n- {name: a, clear_depth: 0}\n"
                                 "- {depth_from: a, clear_depth: 1}"),
                    "cannot also clear its depth");
}

TEST_LOOP(the_stencil_is_handed_on_with_the_depth, 2)
{
    const gf_image *image = draw_scene(
        test_format(
            "passes:\n"
            "- {name: plain, samples: %d, clear_depth: 1}\n"
            "- name: a\n  depth_from: plain\n  draws:\n"
            "  - {sprite: [0, 0, 0.5, 1], stencil: {reference: 3, pass: "
            "replace}}\n"
            "- {name: b, depth_from: a, clear: [0, 0, 0], samples: %d}\n"
            "- {depth_from: b, fragment: flat.frag, "
            "stencil: {test: equal, reference: 3}}",
            _i ? 4 : 1, _i ? 4 : 1),
        0);
    ASSERT_PIXEL(image, 1, 4, 255, 255, 255, 0);
    ASSERT_PIXEL(image, 6, 4, 0, 0, 0, 0);
}

TEST_LOOP(a_cube_keeps_the_depth_of_each_face, 2)
{
    test_write("none.frag", "#version 330\nvoid main() {}\n");
    write_fragment(
        "depths.frag", "uniform samplerCube s;",
        "vec4(texture(s, vec3(-1, 0, 0)).r, texture(s, vec3(0, 1, 0)).r,"
        "texture(s, vec3(0, 0, -1)).r, 1)");
    /* Between planes at 1 and 5, a wall at z has the depth 1.25 (1 - 1 / z). */
    ASSERT_PIXEL(
        draw_scene(
            test_format(
                "passes:\n- {name: a, cube: true, samples: %d, camera: "
                "{position: [0, 0, 0], target: [0, 0, -1], near: 1, far: 5}, "
                "draws: {mesh: cube, scale: [2, 3, 4], fragment: none.frag}}\n"
                "- {fragment: depths.frag, uniforms: {s: a.depth}}",
                _i ? 4 : 1),
            0),
        0, 0, 159.4, 212.5, 239.1, 0.6);
}

TEST(integers_have_a_border_of_integers)
{
    write_fragment(
        "edge.frag", "uniform isampler2D s;",
        "vec4(-texture(s, vec2(2)).r, texture(s, vec2(0.5)).r, 0, 0) / 255");
    ASSERT_PIXEL(
        draw_scene("passes:\n- {name: a, size: 1x1, format: r16i, clear: 9, "
                   "wrap: border, border: [-40, 0, 0]}\n"
                   "- {fragment: edge.frag, uniforms: {s: a}}",
                   0),
        0, 0, 40, 9, 0, 0);
}

static const struct {
    const char *format, *type, *before, *after;
} integer_changes[] = {
    {"r8ui", "uint", "7", "8"},
    {"r16ui", "uint", "300", "301"},
    {"r32ui", "uint", "4000000000u", "4000000001u"},
    {"rg16i", "ivec2", "3, -1", "3, -2"},
    {"rgba8ui", "uvec4", "1, 2, 3, 4", "1, 2, 3, 5"},
};

TEST_LOOP(a_golden_notices_any_change_to_an_integer, GF_COUNT(integer_changes))
{
    const char *pass = test_format("{format: %s, fragment: a.frag}",
                                   integer_changes[_i].format);
    write_scene(test_format("passes:\n- {<<: %s, name: ids}\n- %s\n"
                            "test: {frames: [0], passes: [ids, ids.color]}",
                            pass, pass));
    write_output("a.frag", integer_changes[_i].type,
                 integer_changes[_i].before);
    test_expect(0, "goldframe test scene.yaml --update");
    write_output("a.frag", integer_changes[_i].type, integer_changes[_i].after);
    const char *report = test_expect(1, "goldframe test scene.yaml").out;
    ASSERT_CONTAINS(report, "frame 0: 64 pixels");
    ASSERT_CONTAINS(report, "pass ids: 64 pixels");
    ASSERT_CONTAINS(report, "pass ids.color: 64 pixels");
}
