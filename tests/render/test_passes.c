/* Targets, clears, blending, depth and samples. */
#include "render/scenes.h"

/* With a field of view of 90 degrees, z = 0 spans -2 to 2. */
#define SHEET                                                                  \
    "camera: {position: [0, 0, 2], target: [0, 0, 0], fov: 90, near: 1, "      \
    "far: 3}\n"                                                                \
    "meshes:\n"                                                                \
    "  sheet: {positions: [[-9, -9, 0], [9, -9, 0], [0, 9, 0]]}\n"

/* (0.8, 0.4, 0.2, 0.5) over (0.4, 0.6, 0.2). */
static const struct {
    const char *blend;
    double color[3];
} blends[] = {
    {"none", {0.8, 0.4, 0.2}},
    {"alpha", {0.6, 0.5, 0.2}},
    {"premultiplied", {1, 0.7, 0.3}},
    {"add", {0.8, 0.8, 0.3}},
    {"sum", {1, 1, 0.4}},
    {"multiply", {0.32, 0.24, 0.04}},
    {"max", {0.8, 0.6, 0.2}},
};

TEST_LOOP(blending_follows_its_formula, GF_COUNT(blends))
{
    const gf_image *image = draw_scene(
        test_format("passes:\n- clear: [0.4, 0.6, 0.2, 1]\n  draws:\n"
                    "  - {sprite: [0, 0, 1, 1], fragment: flat.frag, "
                    "color: [0.8, 0.4, 0.2, 0.5], blend: %s}",
                    blends[_i].blend),
        0);
    const double *color = blends[_i].color;
    ASSERT_PIXEL(image, 2, 2, color[0] * 255, color[1] * 255, color[2] * 255,
                 0.75);
    ck_assert_int_eq(test_pixel(image, 2, 2)[3], 255);
}

static const char *const translucent[] = {
    "- draws: [{sprite: [0, 0, 1, 1], fragment: flat.frag, blend: alpha, "
    "color: [1, 0.4, 0, 0.2]}]",
    "- draws: [{sprite: [0, 0, 1, 1], fragment: flat.frag, blend: none, "
    "color: [1, 0.4, 0, 0.2]}]",
    "- clear: [1, 0.4, 0, 0.2]\n"
    "  draws: [{sprite: [0, 0, 0.1, 0.1], fragment: flat.frag, blend: alpha}]",
};

TEST_LOOP(alpha_is_saved_straight, GF_COUNT(translucent))
{
    const gf_image *image =
        draw_scene(test_format("alpha: true\npasses:\n%s", translucent[_i]), 0);
    ASSERT_PIXEL(image, 4, 4, 255, 102, 0, 0);
    ck_assert_int_eq(test_pixel(image, 4, 4)[3], 51);
}

#define ORANGE "fragment: flat.frag, blend: none, color: [1, 0.4, 0, 0.8]}"

/* Each leaves orange in a quarter or a half of pixel 4, over a transparent
 * blue. */
static const struct {
    const char *passes;
    int alpha;
} fringes[] = {
    {"- {samples: 4, draws: [{sprite: [0, 0, 4.5 / 8, 1], " ORANGE
     "]}\n- {effect: bloom, with: {strength: 0}}",
     102},
    {"- {name: a, draws: [{sprite: [0, 0, 1, 1], fragment: flat.frag, blend: "
     "alpha, color: [1, 0.4, 0, 0.8]}]}\n"
     "- draws:\n  - {fragment: copy.frag, uniforms: {source: a}}\n"
     "  - {sprite: [0, 0, 0.1, 0.1], blend: alpha}",
     204},
    {"- {clear: [0, 0, 1, 0], samples: 4, draws: [{sprite: [0, 0, 4.5 / 8, "
     "1], " ORANGE "]}",
     102},
    {"- {clear: [0, 0, 1, 0], scale: 0.5, draws: [{sprite: [0, 0, 0.5, "
     "1], " ORANGE "]}",
     51},
    {"- draws:\n  - {sprite: [0, 0, 0.1, 0.1], blend: alpha}\n  - {sprite: [0, "
     "0, 1, 1], " ORANGE,
     204},
    {"- {name: a, draws: [{sprite: [0, 0, 1, 1], " ORANGE "]}\n"
     "- {clear: a, draws: [{sprite: [0, 0, 0.1, 0.1], blend: alpha}]}",
     204},
    {"- {name: a, samples: 4, draws: [{sprite: [0, 0, 1, 1], " ORANGE "]}\n"
     "- draws:\n  - {fragment: copy.frag, uniforms: {source: a}}\n"
     "  - {sprite: [0, 0, 0.1, 0.1], blend: alpha}",
     204},
};

TEST_LOOP(unblended_colour_keeps_its_hue_when_it_is_mixed, GF_COUNT(fringes))
{
    const gf_image *image = draw_scene(
        test_format("alpha: true\npasses:\n%s", fringes[_i].passes), 0);
    ASSERT_PIXEL(image, 4, 4, 255, 102, 0, 0);
    ck_assert_int_eq(test_pixel(image, 4, 4)[3], fringes[_i].alpha);
}

static const char *const data_passes[] = {
    "samples: 4, draws: [{fragment: flat.frag, color: [0.4, 0.2, 0, 0]}]",
    "draws: [{fragment: flat.frag, color: [0.4, 0.2, 0, 0]}, {sprite: [0, 0, "
    "0.1, 0.1], blend: add}]",
};

TEST_LOOP(keeping_alpha_leaves_a_pass_of_data_alone, GF_COUNT(data_passes))
{
    write_fragment("a.frag", "uniform sampler2D s;",
                   "vec4(texture(s, vec2(0.5)).rgb, 1)");
    const gf_image *image =
        draw_scene(test_format("alpha: true\npasses:\n- {name: a, %s}\n"
                               "- {fragment: a.frag, uniforms: {s: a}}",
                               data_passes[_i]),
                   0);
    ASSERT_PIXEL(image, 4, 4, 102, 51, 0, 0);
}

TEST(blending_clamps_alpha_in_a_float_target_too)
{
    write_fragment("a.frag", "", "vec4(0.2, 0.2, 0.2, gl_FragCoord.x - 4)");
    const gf_image *image = draw_scene(
        "passes: [{clear: [0.6, 0.6, 0.6, 1], fragment: a.frag, blend: alpha}]",
        0);
    ASSERT_PIXEL(image, 0, 0, 153, 153, 153, 0);
    ASSERT_PIXEL(image, 7, 0, 51, 51, 51, 0);
}

TEST(a_faint_colour_keeps_its_hue)
{
    const gf_image *image =
        draw_scene("alpha: true\npasses:\n- draws:\n"
                   "  - {sprite: [0, 0, 1, 1], fragment: flat.frag, "
                   "blend: alpha, color: [1, 0.4, 0.2, 1 / 255]}",
                   0);
    ASSERT_PIXEL(image, 4, 4, 255, 102, 51, 0);
}

/* What is left of 1000 + 1 / 1024 and of 1 / 1024, less 1000, times 256. */
static const struct {
    const char *format;
    double color[3];
} formats[] = {
    {"rgba8", {0, 0, 0}},
    {"rgba16", {0, 63.75, 0}},
    {"rgba16f", {0, 63.75, 255}},
    {"rgba32f", {63.75, 63.75, 255}},
};

TEST_LOOP(a_format_keeps_its_range_and_precision, GF_COUNT(formats))
{
    write_fragment("a.frag", "", "vec4(1000 + 1 / 1024.0, 1 / 1024.0, -1, 1)");
    write_fragment("b.frag", "uniform sampler2D s;",
                   "(texelFetch(s, ivec2(0), 0) - vec4(1000, 0, 0, 0)) * "
                   "vec4(256, 256, -1, 1)");
    const gf_image *image = draw_scene(
        test_format("passes:\n- {name: a, fragment: a.frag, format: %s}\n"
                    "- {fragment: b.frag, uniforms: {s: a}}",
                    formats[_i].format),
        0);
    const double *color = formats[_i].color;
    ASSERT_PIXEL(image, 0, 0, color[0], color[1], color[2], 0.5);
}

TEST(an_srgb_target_blends_in_linear_light_and_decodes_when_sampled)
{
    const gf_image *image = draw_scene(
        "passes:\n- name: a\n  format: srgb8\n  clear: [0, 0, 0, 1]\n  draws:\n"
        "  - {sprite: [0, 0, 1, 1], fragment: flat.frag, blend: alpha, "
        "color: [1, 0.4, 0, 0.5]}\n"
        "- {fragment: copy.frag, uniforms: {source: a}}",
        0);
    ASSERT_PIXEL(image, 0, 0, 127.5, 51, 0, 1);
    ASSERT_PIXEL(test_render("scene.yaml --frames 0 --pass a"), 0, 0, 187.5,
                 123.6, 0, 1);
}

static const char *const two_outputs[] = {
    "#version 330\nlayout(location = 1) out vec4 x;\n"
    "layout(location = 0) out vec4 y;\n"
    "void main() { y = vec4(0.2); x = vec4(0.4); }",
    "#version 330\nout vec4 glow, base;\n"
    "void main() { base = vec4(0.2); glow = vec4(0.4); }",
    "#version 330\nout vec4 z, a; void main() { z = vec4(0.2); a = vec4(0.4); "
    "}",
    "void main() { gl_FragData[0] = vec4(0.2); gl_FragData[1] = vec4(0.4); }",
};

#define SHOW_BOTH                                                              \
    "- {fragment: both.frag, uniforms: {first: a, second: a.glow}}"

static void write_both_shader(void)
{
    write_fragment("both.frag", "uniform sampler2D first, second; in vec2 uv;",
                   "vec4(texture(first, uv).r, texture(second, uv).r, 0, 1)");
}

TEST_LOOP(outputs_go_by_location_then_name_then_order, GF_COUNT(two_outputs))
{
    test_write("a.frag", two_outputs[_i]);
    write_both_shader();
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, fragment: a.frag, targets: "
                            "{base: rgba8, glow: rgba16f}}\n" SHOW_BOTH,
                            0),
                 0, 0, 51, 102, 0, 0);
}

TEST_LOOP(a_target_that_a_draw_does_not_write_is_left_alone, 2)
{
    test_write("two.frag", two_outputs[0]);
    test_write("one.frag", _i ? "void main() { gl_FragColor = vec4(1); }"
                              : "void main() { gl_FragData[0] = vec4(1); }");
    write_both_shader();
    ASSERT_PIXEL(
        draw_scene(
            "passes:\n- name: a\n  targets: {base: rgba8, glow: rgba8}\n"
            "  draws:\n"
            "  - {sprite: [0, 0, 1, 1], fragment: two.frag, blend: none}\n"
            "  - {sprite: [0, 0, 1, 1], fragment: one.frag}\n" SHOW_BOTH,
            0),
        0, 0, 255, 102, 0, 0);
}

/* A red sheet, then a green one behind it. */
static const struct {
    const char *red, *green;
    double color[3];
} depths[] = {
    {"", "", {255, 0, 0}},
    {"", ", depth_test: off", {0, 255, 0}},
    {"", ", depth_test: greater", {0, 255, 0}},
    {", depth_write: false", "", {0, 255, 0}},
    {", cull: front", "", {0, 255, 0}},
    {", cull: back", "", {255, 0, 0}},
    {", visible: t > 1", "", {0, 255, 0}},
};

TEST_LOOP(depth_and_cull_state_decide_what_shows, GF_COUNT(depths))
{
    const gf_image *image = draw_scene(
        test_format(SHEET "passes:\n- draws:\n"
                          "  - {mesh: sheet, fragment: flat.frag, "
                          "color: [1, 0, 0]%s}\n"
                          "  - {mesh: sheet, fragment: flat.frag, "
                          "color: [0, 1, 0], position: [0, 0, -0.5]%s}",
                    depths[_i].red, depths[_i].green),
        0);
    const double *color = depths[_i].color;
    ASSERT_PIXEL(image, 4, 4, color[0], color[1], color[2], 0);
}

/* Between 1 and 3, a distance of 2 has the depth (1 - 1/2) / (1 - 1/3). */
TEST_LOOP(depth_can_be_sampled, 2)
{
    const gf_image *image = draw_scene(
        test_format(SHEET
                    "passes:\n- name: a\n  samples: %d\n"
                    "  draws: [{mesh: sheet, fragment: flat.frag}]\n"
                    "- {fragment: copy.frag, uniforms: {source: a.depth}}",
                    _i ? 4 : 1),
        0);
    ASSERT_PIXEL(image, 4, 4, 191.25, 191.25, 191.25, 0.5);
}

static const char *const continuations[][2] = {
    {"", ""},
    {"samples: 4, ", "samples: 4, "},
    {"samples: 4, ", ""},
    {"scale: 0.5, format: rgba16f, ", "samples: 4, "},
};

TEST_LOOP(a_pass_can_start_from_the_colours_and_depth_of_another,
          GF_COUNT(continuations))
{
    /* The green sheet leans: behind the red on the right, before it on the
     * left.
     */
    const gf_image *image = draw_scene(
        test_format(SHEET "passes:\n"
                          "- {name: a, %sdraws: [{mesh: sheet, "
                          "fragment: flat.frag, color: [1, 0, 0]}]}\n"
                          "- {clear: a, depth_from: a, %sdraws: [{mesh: sheet, "
                          "fragment: flat.frag, color: [0, 1, 0], "
                          "rotate: [0, 10, 0]}]}",
                    continuations[_i][0], continuations[_i][1]),
        0);
    ASSERT_PIXEL(image, 1, 4, 0, 255, 0, 0);
    ASSERT_PIXEL(image, 6, 4, 255, 0, 0, 0);
}

TEST(samples_give_an_edge_its_coverage)
{
    const gf_image *image =
        draw_scene("passes:\n- samples: 4\n  draws:\n"
                   "  - {sprite: [0, 0, 4.5 / 8, 1], fragment: flat.frag}",
                   0);
    ASSERT_PIXEL(image, 3, 4, 255, 255, 255, 0);
    ASSERT_PIXEL(image, 4, 4, 127.5, 127.5, 127.5, 0.5);
    ASSERT_PIXEL(image, 5, 4, 0, 0, 0, 0);
}

TEST(too_many_samples_are_refused)
{
    write_scene("passes: [{fragment: flat.frag, samples: 16}]");
    ASSERT_CONTAINS(test_expect(2, "goldframe check scene.yaml").err,
                    "16 samples are past this device's limit");
}

TEST(a_cube_pass_looks_out_through_each_face)
{
    /* The inside of a cube shows its own position, so a look-up in any
     * direction returns that direction, scaled to reach the cube. */
    write_fragment(
        "a.frag", "in vec3 v_position;",
        "vec4(v_position / max(abs(v_position.x), "
        "max(abs(v_position.y), abs(v_position.z))) * 0.5 + 0.5, 1)");
    write_fragment("b.frag",
                   "uniform samplerCube sky;\n"
                   "const vec3 d = vec3(1, 0.5, -0.25);\n"
                   "const vec3 all[8] = vec3[](d, -d, d.zxy, -d.zxy, d.yzx, "
                   "-d.yzx, d, d);",
                   "texture(sky, all[int(gl_FragCoord.x)])");
    const gf_image *image = draw_scene(
        "camera: {position: [0, 0, 0], target: [1, 2, 3]}\npasses:\n"
        "- {name: sky, cube: true, size: 32, draws: [{mesh: cube, scale: 4, "
        "fragment: a.frag, cull: front}]}\n"
        "- {fragment: b.frag, uniforms: {sky: sky}}",
        0);
    const double d[3] = {1, 0.5, -0.25};
    for (int face = 0; face < 6; face++) {
        const double gain = face % 2 ? -127.5 : 127.5;
        const int x = (3 - face / 2) % 3;
        ASSERT_PIXEL(image, face, 0, 127.5 + gain * d[x],
                     127.5 + gain * d[(x + 1) % 3],
                     127.5 + gain * d[(x + 2) % 3], 1);
    }
}

TEST(a_cube_pass_tells_its_shader_the_face)
{
    write_fragment("a.frag", "uniform int face;", "vec4(face / 5.0)");
    write_fragment("b.frag", "uniform samplerCube sky;",
                   "texture(sky, vec3(0, -1, 0))");
    ASSERT_PIXEL(draw_scene("passes:\n- {name: sky, cube: true, size: 4, "
                            "fragment: a.frag, uniforms: {face: pass.face}}\n"
                            "- {fragment: b.frag, uniforms: {sky: sky}}",
                            0),
                 0, 0, 153, 153, 153, 0);
}

TEST(targets_too_large_for_memory_are_refused_before_they_are_allocated)
{
    write_scene("passes:\n- &big {fragment: flat.frag, size: 16384, "
                "targets: {a: rgba32f, b: rgba32f, c: rgba32f, d: rgba32f},"
                " samples: 4, cube: true}\n"
                "- *big\n- *big\n- *big\n- *big\n- *big\n- *big\n- *big\n"
                "- {fragment: flat.frag}");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe render scene.yaml --device software -o out")
            .err,
        "not enough memory for the targets");
}
