/* Looking at any target and depth: inspect, --pass, probes and goldens. */
#include "project.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

/* Only the top left quarter is drawn, with a depth of 0.98 to 0.99. */
static void write_gbuffer(int samples, const char *test)
{
    test_write(
        "g.frag",
        "#version 330\n"
        "uniform float gain, depth; uniform int u_frame;\n"
        "out vec4 albedo, normal;\n"
        "void main() {\n"
        "    if (gl_FragCoord.x > 16.0 || gl_FragCoord.y < 8.0) discard;\n"
        "    albedo = vec4(0.2, 0.4, 0.6, 0);\n"
        "    normal = vec4(gain * vec3(-1, 0.5, 0), u_frame);\n"
        "    gl_FragDepth = depth + floor(gl_FragCoord.x) / 1500.0;\n"
        "}\n");
    test_write(
        "a.yaml",
        test_format("size: 32x16\nparams: {gain: 1, depth: 0.98}\npasses:\n"
                    "- name: g\n  samples: %d\n"
                    "  targets: {albedo: rgba8, normal: rgba32f}\n"
                    "  draws: [{sprite: [0, 0, 1, 1], fragment: g.frag, "
                    "depth_test: less,\n"
                    "           depth_write: true, uniforms: {gain: gain, "
                    "depth: depth}}]\n"
                    "- {name: half, scale: 0.5, clear: '#ff0000'}\n"
                    "- {name: out, clear: '#0000ff'}\n"
                    "test: {frames: [0], %s}\n",
                    samples, test));
}

TEST_LOOP(inspect_prints_every_target_and_depth, 2)
{
    write_gbuffer(_i ? 4 : 1, "");
    const char *out =
        test_expect(0, "goldframe inspect a.yaml --pixel 15,3 --frames 7").out;
    ASSERT_CONTAINS(out, "g.albedo = (0.2, 0.4, 0.6, 0)  rgba8 51 102 153 0\n");
    ASSERT_CONTAINS(out, "g.normal = (-1, 0.5, 0, 7)");
    ASSERT_CONTAINS(out, "frame 7, pass half, pixel (7, 1) of 16x8\n");
    ASSERT_CONTAINS(out, "out.color = (0, 0, 1, 1)");
    const double depth =
        strtod(strstr(out, "g.depth = ") + strlen("g.depth = "), NULL);
    ck_assert_double_eq_tol(depth, 0.99, 1e-6);
}

TEST(inspect_gives_one_part_as_json)
{
    write_gbuffer(1, "variants: {strong: {params: {gain: 1e6}}}");
    test_expect(
        0, "goldframe inspect a.yaml --pixel 0,7 --frames 0,2 --pass g.normal "
           "--variant strong --json >a.json");
    ck_assert_str_eq(json_at("a.json", "frames/1/passes/0/targets/0/value/0"),
                     "-1000000.0");
    ck_assert_str_eq(json_at("a.json", "frames/1/passes/0/targets/0/value/3"),
                     "2.0");
    ck_assert_str_eq(json_at("a.json", "frames/1/passes/0/targets/1"),
                     "absent");
    ck_assert_str_eq(json_at("a.json", "frames/1/passes/1"), "absent");
}

TEST(a_trace_has_each_assignment_with_loops_folded)
{
    test_write("a.frag", "void main() {\n"
                         "    float sum = gl_FragCoord.y;\n"
                         "    for (int i = 0; i < 100; i++)\n"
                         "        sum += 2.0;\n"
                         "    if (gl_FragCoord.x > 4.0)\n"
                         "        sum = 0.0;\n"
                         "    gl_FragColor = vec4(sum / 256.0);\n"
                         "}\n");
    const char *command =
        "goldframe inspect a.frag --size 8x8 --pixel 1,0 --trace";
    const char *out = test_expect(0, "%s | tr -s ' '", command).out;
    ASSERT_CONTAINS(out, "a.frag:2: sum = 7.5\n");
    ASSERT_CONTAINS(out, "a.frag:4: sum = 9.5\n");
    ASSERT_CONTAINS(out, "... 97 more iterations\n");
    ASSERT_CONTAINS(out, "a.frag:4: sum = 207.5\n");
    ck_assert_ptr_null(strstr(out, "a.frag:6:"));
    test_expect(0, "%s --json >a.json", command);
    ck_assert_str_eq(
        json_at("a.json", "frames/0/passes/0/trace/0/steps/0/value/0"), "7.5");
}

static const struct {
    const char *arguments, *message;
} mistakes[] = {
    {"", "give --pixel"},
    {"--pixel 3", "give --pixel"},
    {"--pixel -1,2", "give --pixel"},
    {"--pixel 1.5,2", "give --pixel"},
    {"--pixel 32,0", "outside the picture, which is 32x16"},
    {"--pixel 0,8 --pass half", "outside the pass, which is 16x8"},
    {"--pixel 0,0 --pass g.nromal", "did you mean 'normal'?"},
    {"--pixel 0,0 --pass out.depth", "a pass has depth once"},
};

TEST_LOOP(inspect_refuses_what_is_not_there, GF_COUNT(mistakes))
{
    write_gbuffer(1, "");
    const test_result result =
        test_expect(2, "goldframe inspect a.yaml %s", mistakes[_i].arguments);
    ASSERT_CONTAINS(result.err, mistakes[_i].message);
    ck_assert_str_eq(result.out, "");
}

TEST(a_part_is_rendered_in_a_range_that_shows_it)
{
    write_gbuffer(1, "");
    ASSERT_PIXEL(test_render("a.yaml --frames 0 --pass g.albedo"), 0, 0, 51,
                 102, 153, 0);
    ASSERT_PIXEL(test_render("a.yaml --frames 0 --pass g.normal"), 0, 0, 0,
                 191.25, 127.5, 1);
    ASSERT_CONTAINS(
        test_expect(
            0,
            "goldframe render a.yaml --pass g.normal --set gain=100 -o a.png")
            .err,
        "-128 to 128");
    const gf_image *depth = test_render("a.yaml --frames 0 --pass g.depth");
    const int near = *test_pixel(depth, 0, 0), far = *test_pixel(depth, 15, 0);
    ck_assert_int_gt(far - near, 128);
    ck_assert_int_lt(far, 250);
    ASSERT_PIXEL(depth, 31, 15, 255, 255, 255, 0);
}

TEST(all_passes_make_one_sheet)
{
    write_gbuffer(1, "");
    test_expect(0, "goldframe render a.yaml --pass all --columns 5");
    const gf_image *sheet = test_picture("sheet.png");
    ck_assert_int_eq(sheet->width, 4 + 5 * 260);
    ASSERT_PIXEL(sheet, 10, 10, 51, 102, 153, 0);
    ASSERT_PIXEL(sheet, 270, 10, 0, 191.25, 127.5, 1);
    ASSERT_PIXEL(sheet, 770, 120, 255, 255, 255, 0);
    ASSERT_PIXEL(sheet, 790, 10, 255, 0, 0, 0);
    ASSERT_PIXEL(sheet, 1050, 10, 0, 0, 255, 0);
    test_expect(2, "goldframe render a.yaml --pass all --frames 0,1");
}

TEST(probes_take_any_target_and_depth)
{
    write_gbuffer(
        4, "probes: [{pass: g.normal, pixel: [0, 0], color: [-1, 0.5, 0, 0]},"
           "{pass: g.depth, pixel: [15, 0], color: 0.99, tolerance: 1e-5},"
           "{pass: g.depth, pixel: [15, 15], color: [1, 1, 1]}]");
    test_expect(0, "goldframe test a.yaml --update");
    ASSERT_CONTAINS(
        test_expect(1, "goldframe test a.yaml --set depth=0.9799").out,
        "pass g.depth");
    ASSERT_CONTAINS(test_expect(1, "goldframe test a.yaml --set gain=2").out,
                    "is [-2, 1, 0, 0]");
    write_gbuffer(1, "probes: [{pass: g.normal, pixel: [0, 0], color: 1}]");
    ASSERT_CONTAINS(test_expect(2, "goldframe test a.yaml").err,
                    "only for a depth");
}

/* Twice the values fill twice the range in just the same way. */
TEST(the_golden_of_a_part_notices_a_change_of_range)
{
    write_gbuffer(1, "passes: [g.depth, g.normal, g]");
    test_expect(
        0, "goldframe test a.yaml --update && goldframe test a.yaml --prune");
    ck_assert_str_eq(
        files_in("reference_images/a"),
        "00000+g+depth.png 00000+g+normal.png 00000+g.png 00000.png ");
    ASSERT_CONTAINS(test_expect(1, "goldframe test a.yaml --set gain=2").out,
                    "the first pass to diverge is 'g.normal'");
    ASSERT_CONTAINS(
        test_expect(1, "goldframe test a.yaml --set depth=0.978046875").out,
        "the first pass to diverge is 'g.depth'");
    test_expect(0, "goldframe test a.yaml --set gain=1.000001");
}
