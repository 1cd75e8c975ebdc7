/* The fixed-function state of a draw. */
#include "render/scenes.h"

#define FLAT "camera: {orthographic: 2, position: [0, 0, 2], near: 1, far: 3}\n"
#define SCREEN "fragment: flat.frag, "
#define QUAD "mesh: quad, fragment: flat.frag, "
#define LEFT "sprite: [0, 0, 0.5, 1], fragment: flat.frag, "

/* The source is (0.2, 0.4, 1, 0.5), and the destination (0.8, 0.2, 0.4, 1). */
static const struct {
    const char *keys;
    double rgb[3];
} blends[] = {
    {"blend: [src_alpha, one_minus_src_alpha]", {0.5, 0.3, 0.7}},
    {"blend: [one_minus_dst_color, one]", {0.84, 0.52, 1}},
    {"blend: [dst_color, src_color]", {0.32, 0.16, 0.8}},
    {"blend: [one, one, reverse_subtract]", {0.6, 0, 0}},
    {"blend: [one, one, subtract]", {0, 0.2, 0.6}},
    {"blend: [one, one, min]", {0.2, 0.2, 0.4}},
    {"blend: {color: [constant_color, constant_alpha], constant: [1, 0.5, 0, "
     "0.5]}",
     {0.6, 0.3, 0.2}},
    {"color_mask: g", {0.8, 0.4, 0.4}},
    {"color_mask: rba", {0.2, 0.2, 1}},
};

TEST_LOOP(factors_and_masks_combine_colours_as_opengl_says, GF_COUNT(blends))
{
    const gf_image *image = draw_scene(
        test_format("passes: [{clear: [0.8, 0.2, 0.4, 1], draws: [{" SCREEN
                    "color: [0.2, 0.4, 1, 0.5], %s}]}]",
                    blends[_i].keys),
        0);
    const double *rgb = blends[_i].rgb;
    ASSERT_PIXEL(image, 4, 4, 255 * rgb[0], 255 * rgb[1], 255 * rgb[2], 0.7);
}

TEST_LOOP(alpha_is_clamped_as_in_a_window_unless_floats_are_asked_for, 2)
{
    const gf_image *image = draw_scene(
        test_format("passes: [{%s draws: [{" SCREEN
                    "color: [0.2, 0, 0, 2], blend: [src_alpha, one]}]}]",
                    _i ? "format: rgba16f," : ""),
        0);
    ASSERT_PIXEL(image, 4, 4, _i ? 102 : 51, 0, 0, 0.5);
}

TEST(alpha_has_factors_of_its_own)
{
    write_fragment("alpha.frag", "uniform sampler2D a;",
                   "texture(a, vec2(0)).agbb");
    const gf_image *image = draw_scene(
        "passes:\n- {name: a, clear: [0, 0.2, 0, 0.4], draws: [{" SCREEN
        "color: [0, 0.6, 0, 0.2], blend: {color: [one, zero], alpha: [one, "
        "one]}}]}\n"
        "- {fragment: alpha.frag, uniforms: {a: a}}",
        0);
    ASSERT_PIXEL(image, 4, 4, 153, 153, 0, 0.5);
}

/* Whether each passes in front of what is there, at it, and behind it. */
static const struct {
    const char *test, *passes;
} comparisons[] = {{"less", "100"},    {"less_equal", "110"},
                   {"greater", "001"}, {"greater_equal", "011"},
                   {"equal", "010"},   {"not_equal", "101"},
                   {"always", "111"}};

static void assert_passes(const gf_image *image, const char *passes)
{
    ASSERT_PIXEL(image, 4, 4, 255 * (passes[0] - '0'), 255 * (passes[1] - '0'),
                 255 * (passes[2] - '0'), 0);
}

TEST_LOOP(each_depth_test_passes_where_it_should, GF_COUNT(comparisons))
{
    assert_passes(
        draw_scene(
            test_format(
                FLAT
                "groups: {three: [{position: [0, 0, 0.5], color_mask: r}, "
                "{color_mask: g}, {position: [0, 0, -0.5], color_mask: b}]}\n"
                "passes: [{draws: [{" QUAD "color_mask: none}, "
                "{group: three, " QUAD "depth_write: false, depth_test: %s}]}]",
                comparisons[_i].test),
            0),
        comparisons[_i].passes);
}

TEST_LOOP(each_stencil_test_passes_where_it_should, GF_COUNT(comparisons))
{
    const char *test = comparisons[_i].test;
    assert_passes(
        draw_scene(
            test_format(
                "passes:\n- draws:\n"
                "  - {" SCREEN
                "color_mask: none, stencil: {reference: 5, pass: replace}}\n"
                "  - {" SCREEN
                "color_mask: r, stencil: {reference: 4, test: %s}}\n"
                "  - {" SCREEN
                "color_mask: g, stencil: {reference: 5, test: %s}}\n"
                "  - {" SCREEN
                "color_mask: b, stencil: {reference: 6, test: %s}}",
                test, test, test),
            0),
        comparisons[_i].passes);
}

/* The stencil starts at 6 or 255, and the left half is then drawn with `keys`.
 */
static const struct {
    int start;
    const char *keys;
    int result;
} operations[] = {
    {6, "stencil: {pass: zero}", 0},
    {6, "stencil: {pass: increment}", 7},
    {6, "stencil: {pass: decrement}", 5},
    {6, "stencil: {pass: invert, write_mask: 3}", 5},
    {255, "stencil: {pass: increment_wrap}", 0},
    {0, "stencil: {pass: decrement_wrap}", 255},
    {6, "stencil: {test: never, reference: 9, fail: replace}", 9},
    {6, "stencil: {test: equal, reference: 2, read_mask: 3, pass: replace}", 2},
    {6, "depth_test: greater, stencil: {depth_fail: increment}", 7},
};

TEST_LOOP(stencil_operations_change_only_what_is_drawn, GF_COUNT(operations))
{
    /* With samples, the optimiser would otherwise set the reference itself. */
    const gf_image *image = draw_scene(
        test_format("passes:\n- samples: %d\n  clear_stencil: %d\n  draws:\n"
                    "  - {" LEFT "color_mask: none, %s}\n"
                    "  - {" SCREEN "stencil: {test: equal, reference: %d}}",
                    _i % 2 ? 4 : 1, operations[_i].start, operations[_i].keys,
                    operations[_i].result),
        0);
    ASSERT_PIXEL(image, 1, 4, 255, 255, 255, 0);
    ASSERT_PIXEL(image, 6, 4, 0, 0, 0, 0);
}

TEST_LOOP(a_still_mask_holds_for_every_frame, 2)
{
    write_scene(test_format(
        "passes:\n- samples: %d\n  draws:\n"
        "  - {" LEFT
        "color_mask: none, stencil: {reference: 1, pass: replace}}\n"
        "  - {" SCREEN "color: [2 * t, 0, 0], stencil: {test: equal, "
        "reference: 1, pass: zero}}",
        _i ? 4 : 1));
    test_expect(0, "goldframe render scene.yaml --device software --frames 0:4 "
                   "-j 1 -o all");
    ASSERT_PIXEL(test_picture("all/00003.png"), 1, 4, 153, 0, 0, 0);
    ASSERT_PIXEL(test_picture("all/00003.png"), 6, 4, 0, 0, 0, 0);
}

TEST_LOOP(a_polygon_offset_decides_between_equal_depths, 3)
{
    static const char *const offsets[] = {"0, 0", "0, -4", "-1, 0"};
    const gf_image *image = draw_scene(
        test_format(
            FLAT "passes:\n- draws:\n"
                 "  - {" QUAD "rotate: [20, 0, 0], color: [1, 0, 0]}\n"
                 "  - {" QUAD
                 "rotate: [20, 0, 0], color: [0, 1, 0], polygon_offset: [%s]}",
            offsets[_i]),
        0);
    ASSERT_PIXEL(image, 4, 4, _i ? 0 : 255, _i ? 255 : 0, 0, 0);
}

TEST(depth_can_be_reversed)
{
    const gf_image *image = draw_scene(
        FLAT "passes:\n- clear_depth: 0\n  draws:\n"
             "  - {" QUAD
             "depth_test: greater, position: [0, 0, -0.5], color: [0, 1, 0]}\n"
             "  - {" QUAD "depth_test: greater, color: [1, 0, 0]}",
        0);
    ASSERT_PIXEL(image, 4, 4, 0, 255, 0, 0);
}

static const struct {
    const char *pass, *draw, *message;
} refused[] = {
    {"", QUAD "depth_test: greater", "give the pass `clear_depth: 0`"},
    {"clear_depth: 0,", QUAD, "no depth is less than that"},
    {"", QUAD "stencil: {test: equal, reference: 1}",
     "the stencil starts at 0"},
    {"", QUAD "stencil: {test: never}", "its stencil test fails everywhere"},
    {"", SCREEN "color_mask: none", "it writes no colour, depth or stencil"},
    {"", SCREEN "color_mask: red", "'red' is not a colour mask"},
    {"", SCREEN "blend: [one]", "a source factor, a destination factor"},
    {"", SCREEN "blend: [src_alpah, one]", "did you mean 'src_alpha'?"},
    {"", SCREEN "stencil: {reference: 256}", "at most 255"},
};

TEST_LOOP(what_can_never_draw_is_an_error, GF_COUNT(refused))
{
    ASSERT_CONTAINS(
        refuse_scene(test_format("passes: [{%s draws: [{%s}]}]",
                                 refused[_i].pass, refused[_i].draw)),
        refused[_i].message);
}

TEST_LOOP(clip_distances_cut_only_the_draw_that_writes_them, 2)
{
    test_write("a.vert",
               test_format("#version 330\nin vec2 position;\n"
                           "out float gl_ClipDistance[2];\nvoid main() {\n"
                           "gl_Position = vec4(position, 0, 1); %s }\n",
                           _i ? "for (int i = 0; i < 2; i++) "
                                "gl_ClipDistance[i] = position[i];"
                              : "gl_ClipDistance[0] = position.x;"
                                "gl_ClipDistance[1] = position.y;"));
    write_fragment("red.frag", "", "vec4(1, 0, 0, 1)");
    const gf_image *image = draw_scene(
        "passes: [{draws: [{vertex: a.vert, fragment: red.frag}, {" SCREEN
        "color: [0, 0, 1], blend: add}]}]",
        0);
    ASSERT_PIXEL(image, 4, 3, 255, 0, 255, 0);
    ASSERT_PIXEL(image, 3, 3, 0, 0, 255, 0);
    ASSERT_PIXEL(image, 4, 4, 0, 0, 255, 0);
}

TEST(reversed_depth_with_the_usual_clear_is_an_error)
{
    ASSERT_CONTAINS(
        refuse_scene("passes: [{draws: {" QUAD "depth_test: greater_equal}}]"),
        "`clear_depth: 0`");
}

TEST(a_shader_that_writes_depth_may_pass_where_a_mesh_would_not)
{
    test_write(
        "deep.frag",
        "#version 100\n#extension GL_EXT_frag_depth : enable\n"
        "void main() { gl_FragDepthEXT = 1.0; gl_FragColor = vec4(1); }");
    ASSERT_PIXEL(draw_scene(FLAT "passes: [{draws: {mesh: quad, fragment: "
                                 "deep.frag, depth_test: greater_equal}}]",
                            0),
                 4, 4, 255, 255, 255, 0);
}
