/* Faults that depend on more than one shader: on draws, passes and frames. */
#include "support/picture.h"

#include "base/text.h"

#define HEAD "#version 330\nuniform int u_frame;\nout vec4 color;\n"

static void write_shader(const char *path, const char *globals,
                         const char *body)
{
    test_write(path,
               test_format(HEAD "%s\nvoid main() { %s }\n", globals, body));
}

static const char *run(int status, const char *scene)
{
    test_write("a.yaml", test_format("size: 8x4\n%s\n", scene));
    return test_expect(status, "goldframe test a.yaml --update 2>&1").out;
}

TEST(a_fault_counts_only_where_it_is_not_painted_over)
{
    write_shader("bad.frag", "", "color = vec4(sqrt(3.0 - gl_FragCoord.x));");
    write_shader("cover.frag", "uniform float end;",
                 "if (gl_FragCoord.x > end) discard; color = vec4(0.5);");
    const char *scene =
        "passes: [{draws: [{fragment: bad.frag}, {fragment: "
        "cover.frag, uniforms: {end: %d}}]}]\ntest: {frames: [0]}";
    ASSERT_CONTAINS(run(1, test_format(scene, 6)), "at pixel (6, 0)");
    run(0, test_format(scene, 8));
}

#define FEEDBACK                                                               \
    "passes: [{name: sum, fragment: a.frag, format: rgba16f, uniforms: "       \
    "{last: sum.previous}}]\ntest: {frames: [5]}"

TEST(a_fault_in_a_frame_that_leads_up_to_the_tested_one_counts)
{
    write_shader("a.frag", "uniform sampler2D last;",
                 "float step; if (u_frame != 2) step = 0.125;"
                 "color = texture(last, vec2(0.5)) + step;");
    ASSERT_CONTAINS(run(1, FEEDBACK),
                    "in pass 'sum', frame 2, at pixel (0, 0)");
}

TEST(checking_leaves_history_as_it_was)
{
    write_shader("a.frag", "uniform sampler2D last;",
                 "float step; if (u_frame >= 0) step = 0.125;"
                 "color = texture(last, vec2(0.5)) + step;");
    run(0, FEEDBACK);
    /* Six steps of an eighth. */
    ASSERT_PIXEL(test_picture("reference_images/a/00005.png"), 0, 0, 191, 191,
                 191, 0);
}

TEST(a_fault_names_the_pass_and_the_include_where_it_arose)
{
    test_write("lib.glsl", "\nfloat root(float x) { return sqrt(x); }\n");
    write_shader("a.frag", "#include \"lib.glsl\"",
                 "color = vec4(root(-2.0));");
    write_shader("b.frag", "uniform sampler2D image;",
                 "color = texture(image, vec2(0.5));");
    const char *out =
        run(1, "passes: [{name: first, fragment: a.frag, format: rgba32f}, "
               "{fragment: b.frag, uniforms: {image: first}}]");
    ASSERT_CONTAINS(out, "lib.glsl:2:30: error: sqrt(x) has a negative "
                         "argument: x is -2; in pass 'first', frame 0");
}

TEST(the_waiver_does_not_allow_nan_in_a_float_target)
{
    write_shader("a.frag", "", "color = vec4(sqrt(-gl_FragCoord.x));");
    ASSERT_CONTAINS(run(1, "passes: [{fragment: a.frag, format: rgba32f}]\n"
                           "test: {allow_undefined: true}"),
                    "allow_nan");
}

TEST(render_draws_what_test_refuses)
{
    write_shader("a.frag", "", "vec3 sum; sum += 0.2; color = vec4(sum, 1);");
    run(1, "passes: [{fragment: a.frag}]");
    ASSERT_PIXEL(test_render("a.yaml --frames 0"), 0, 0, 51, 51, 51, 0);
}

/* llvmpipe ignores conditions more than 79 deep. */
TEST(a_fault_is_found_at_the_end_of_a_long_chain_of_branches)
{
    gf_text chain = {0};
    gf_text_add(&chain, "float pick(int n) { float unset;\n");
    for (int i = 0; i < 100; i++)
        gf_text_format(&chain, "if (n == %d) return 0.%d;", i, i);
    gf_text_add(&chain, "\nreturn unset; }");
    write_shader("a.frag", gf_text_finish(&chain, test_arena()),
                 "color = vec4(pick(95 + int(gl_FragCoord.x)));");
    const char *out = run(1, "passes: [{fragment: a.frag}]");
    ASSERT_CONTAINS(out, "a.frag:6:8: error: 'unset' is used");
    ASSERT_CONTAINS(out, "at pixel (5, 0)");
}
