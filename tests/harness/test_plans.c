/* What the `test` key of a scene asks for. */
#include "project.h"
#include "support/picture.h"

#define CORNER                                                                 \
    "vec3(gl_FragCoord.x < 4.0 && gl_FragCoord.y > 14.0 ? level : 0.0)"

TEST(tolerances_come_from_the_scene_unless_the_options_replace_them)
{
    write_scene("a", CORNER,
                "test: {frames: [0], metric: exact, threshold: 6}");
    test_expect(0,
                "goldframe test --update && goldframe test --set level=0.52");
    test_expect(1, "goldframe test --set level=0.53");
    test_expect(0, "goldframe test --set level=0.53 --threshold 9");
    test_expect(1, "goldframe test --set level=0.52 --metric drift");
    test_expect(2, "goldframe test --metric ssim --threshold 9");
    write_scene("a", CORNER,
                "test: {frames: [0], allowed_pixels: 8, "
                "metric: exact}");
    test_expect(0, "goldframe test --set level=1");
}

TEST(an_ignored_region_counts_from_the_top_left_at_the_size_of_the_test)
{
    write_scene("a", CORNER, "test: {size: 16x16, ignore: [[0, 0, 4, 2]]}");
    test_expect(0, "goldframe test --update && goldframe test --set level=1");
    ck_assert_int_eq(test_picture("reference_images/a/00000.png")->width, 16);
    write_scene("a", CORNER, "test: {size: 16x16, ignore: [[0, 0, 4, 1]]}");
    test_expect(1, "goldframe test --set level=1");
}

TEST(a_share_of_pixels_is_rounded_down)
{
    /* The corner is 8 of 512 pixels, or 1.5625%. */
    write_scene("a", CORNER, "test: {metric: exact, allowed_pixels: 1.57%}");
    test_expect(0, "goldframe test --update && goldframe test --set level=1");
    write_scene("a", CORNER, "test: {metric: exact, allowed_pixels: 1.56%}");
    test_expect(1, "goldframe test --set level=1");
}

TEST(flipped_goldens_are_written_and_compared_upside_down)
{
    write_scene("a", CORNER, "loop: true\ntest: {frames: [0], flip: true}");
    test_expect(0, "goldframe test --update && goldframe test");
    const gf_image *golden = test_picture("reference_images/a/00000.png");
    ck_assert_int_eq(gf_image_row(golden, 0)[0], 0);
    ck_assert_int_gt(gf_image_row(golden, 15)[0], 100);
    write_scene("a", CORNER, "test: {frames: [0]}");
    test_expect(1, "goldframe test");
}

TEST(a_scene_can_leave_alpha_out)
{
    const char *scene =
        "size: 8x8\nalpha: true\nparams: {red: 1, cover: 1}\n"
        "passes: [{name: inner, fragment: a.frag, uniforms: {red: red, cover: "
        "cover}},\n"
        "  {fragment: a.frag, uniforms: {red: red, cover: cover}}]\n"
        "test: {frames: [0], passes: [inner], ignore_alpha: %s}\n";
    test_write("scenes/a.frag", "uniform float red, cover;\nvoid main() { "
                                "gl_FragColor = vec4(red, 0, 0, cover); }\n");
    test_write("scenes/a.yaml", test_format(scene, "true"));
    test_expect(0, "goldframe test --update && goldframe test --set cover=0.5");
    test_expect(1, "goldframe test --set cover=0.5 --set red=0.5");
    test_write("scenes/a.yaml", test_format(scene, "false"));
    test_expect(1, "goldframe test --set cover=0.5");
}

TEST(list_prints_the_selected_names_and_writes_nothing)
{
    write_still("water/deep", "vec3(0)");
    write_still("a", "vec3(0)");
    ck_assert_str_eq(test_expect(0, "goldframe test --list").out,
                     "a\nwater/deep\n");
    ck_assert_str_eq(test_expect(0, "goldframe test --list --only 'w*'").out,
                     "water/deep\n");
    test_expect(2, "goldframe test --list --only b");
    test_expect(2, "goldframe test --list --update");
    ck_assert(!gf_file_exists("goldframe-results"));
}

static const char *const mistakes[][2] = {
    {"{allowed_pixels: 101%}", "from 0% to 100%"},
    {"{allowed_pixels: 0.5}", "whole number"},
    {"{ignore: [[0, 0, 16, 16], [16, 0, 99, 99]]}", "leave nothing"},
    {"{ignore: [[32, 0, 1, 1]]}", "outside the picture"},
    {"{ignore: [[0, 0, 0, 1]]}", "cannot be empty"},
    {"{frames: [1.5]}", "not seconds"},
    {"{passes: [mian]}", "did you mean 'main'"},
    {"{probes: [{pixel: [32, 0], color: [0, 0, 0]}]}", "32x16"},
    {"{variants: {a/b: {}}}", "cannot be named 'a/b'"},
    {"{variants: {v: {params: {levl: 1}}}}", "did you mean 'level'"},
    {"{variants: {v: {frames: []}}}", "nothing to test"},
    {"{metric: pixelmatch, threshold: 2}", "threshold"},
};

TEST_LOOP(a_mistaken_plan_is_a_located_error, GF_COUNT(mistakes))
{
    write_scene("a", "vec3(level)", test_format("test: %s", mistakes[_i][0]));
    const test_result run = test_expect(2, "goldframe test --update");
    ASSERT_CONTAINS(run.err, "scenes/a.yaml:10:");
    ASSERT_CONTAINS(run.err, mistakes[_i][1]);
    ck_assert(!gf_file_exists("reference_images"));
}

TEST(variants_have_goldens_of_their_own)
{
    write_scene("a", "vec3(level, GREEN, 0)",
                "defines: {GREEN: 0}\n"
                "test:\n  frames: [0, 2]\n  variants:\n"
                "    bright: {params: {level: 1}}\n"
                "    green: {defines: {GREEN: 1}, frames: [3]}");
    test_expect(0, "goldframe test --update && goldframe test");
    ck_assert_str_eq(files_in("reference_images/a"),
                     "00000.bright.png 00000.png 00002.bright.png 00002.png "
                     "00003.green.png ");
    ASSERT_PIXEL(test_picture("reference_images/a/00002.bright.png"), 0, 0, 255,
                 0, 0, 0);
    ASSERT_PIXEL(test_picture("reference_images/a/00003.green.png"), 0, 0,
                 127.5, 255, 0, 0.6);
}

static void write_chain(const char *test)
{
    test_write(
        "scenes/fill.frag",
        "uniform float v; void main() { gl_FragColor = vec4(v / v * v); }");
    test_write("scenes/copy.frag",
               "uniform sampler2D s; varying vec2 uv;\n"
               "void main() { gl_FragColor = texture2D(s, uv); }");
    test_write(
        "scenes/a.yaml",
        test_format("size: 8x8\nparams: {x: 0.25, y: 2}\npasses:\n"
                    "- {name: one, fragment: fill.frag, uniforms: {v: x}}\n"
                    "- {name: hdr, fragment: fill.frag, uniforms: {v: y},"
                    " format: rgba16f, scale: 0.5}\n"
                    "- {name: out, fragment: copy.frag, uniforms: {s: hdr}}"
                    "\ntest: %s\n",
                    test));
}

TEST(a_failure_names_the_first_pass_that_diverged)
{
    write_chain("{frames: [0], passes: [hdr, out, one]}");
    test_expect(0, "goldframe test --update");
    ck_assert_str_eq(files_in("reference_images/a"),
                     "00000+hdr.png 00000+one.png 00000.png ");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --set y=0.5").out,
                    "the first pass to diverge is 'hdr', at frame 0");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --set x=0.5").out,
                    "the first pass to diverge is 'one'");
}

TEST(infinity_fails_with_its_pass_and_pixel_unless_it_is_allowed)
{
    write_chain("{frames: [0]}");
    test_write("scenes/fill.frag",
               "uniform float v; void main() { gl_FragColor = vec4(v / "
               "distance(gl_FragCoord.xy, vec2(2.5, 0.5))); }");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --update").out,
                    "infinity in pass 'hdr' at pixel (2, 3)");
    ck_assert(!gf_file_exists("reference_images"));
    test_expect(0, "sed -i 's/frames:/allow_nan: true, &/' scenes/a.yaml && "
                   "goldframe test --update");
}

TEST(a_probe_reads_a_float_pass_and_needs_no_golden)
{
    write_chain("{frames: [], probes: [{pass: hdr, pixel: [3, 3], "
                "color: [2, 2, 2]}]}");
    test_expect(0, "goldframe test");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --set y=3").out,
                    "pixel (3, 3) is [3, 3, 3], not [2, 2, 2]");
}

TEST(update_cannot_accept_a_probe_that_fails)
{
    write_scene(
        "a", CORNER " + vec3(0, 0, u_time / 2.0)",
        "test:\n  probes:\n"
        "  - {region: [0, 0, 8, 2], color: [0.25, 0.25, 0.25 + t / 2]}\n"
        "  - {pixel: [0, 0], frames: [4], color: [0.5, 0.5, 0.7]}");
    test_expect(0, "goldframe test --update");
    const char *before = snapshot("reference_images");
    const test_result run =
        test_expect(1, "goldframe test --update --set level=0.4");
    ASSERT_CONTAINS(run.out, "probe at frame 9: the mean of 8x2 pixels");
    ASSERT_CONTAINS(run.out, "probe at frame 4: pixel (0, 0)");
    ck_assert_str_eq(json_at(RESULTS, "scenes/0/checks/1/line"), "12");
    test_expect(2, "goldframe approve --all");
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(a_scene_that_claims_to_loop_must)
{
    write_scene("a", "vec3(0.4 + 0.3 * sin(u_time * 6.2831853 * level * 2.0))",
                "loop: true");
    test_expect(0, "goldframe test --update");
    ASSERT_CONTAINS(
        test_expect(1, "goldframe test --update --set level=0.6").out,
        "loop at frame 10: the scene has 'loop: true', but");
}

TEST(audit_lists_the_parameters_that_no_golden_notices)
{
    test_write(
        "scenes/a.frag",
        "uniform float seen, late, hidden, zero, u_time;\n"
        "uniform int count; uniform bool on; uniform vec2 way;\n"
        "void main() { gl_FragColor = vec4(seen + zero + float(count) / 20.0,"
        " on ? late : 0.0, normalize(way).x + hidden * u_time, 1); }");
    test_write(
        "scenes/a.yaml",
        "size: 8x8\nparams: {seen: 0.3, late: 1, hidden: 0.1, zero: 0, count: "
        "3,"
        " on: false, way: [1, 3]}\n"
        "passes:\n- fragment: a.frag\n  uniforms: {seen: seen, late: late, "
        "hidden: hidden, zero: zero, count: count, on: on, way: way}\n"
        "test: {frames: [0], variants: {lit: {params: {on: true}}}}\n");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --audit").out,
                    "1 scene not audited");
    const test_result run =
        test_expect(0, "goldframe test --update && goldframe test --audit");
    ASSERT_CONTAINS(run.out, "no golden notices a change to hidden");
    ck_assert_str_eq(json_at(RESULTS, "scenes/0/unnoticed"), "[\"hidden\"]");
    ck_assert_str_eq(files_in("goldframe-results"), "index.html results.json ");
}

TEST(an_inner_pass_keeps_its_alpha_and_its_colour_under_zero_alpha)
{
    write_chain("{frames: [0], passes: [one], ignore: [[0, 0, 2, 2]]}");
    test_write(
        "scenes/fill.frag",
        "uniform float v; void main() { gl_FragColor = gl_FragCoord.x < 2.0"
        " && gl_FragCoord.y > 6.0 ? vec4(CORNER) : vec4(v, 0, 0, ALPHA); }");
    const char *test = "goldframe test -D CORNER=0 -D ALPHA";
    test_expect(0, "%s=0 --update", test);
    test_expect(0, "goldframe test -D CORNER=1 -D ALPHA=0");
    test_expect(1, "%s=0 --set x=0.5", test);
    ASSERT_CONTAINS(test_expect(1, "%s=0.2", test).out, "diverge is 'one'");
    const gf_image *image =
        test_picture("goldframe-results/actual/a/00000+one.png");
    ASSERT_PIXEL(image, 4, 4, 64, 0, 0, 0);
    ASSERT_PIXEL(image, 4, 12, 51, 51, 51, 0);
}

static const struct {
    const char *color;
    int status;
} alphas[] = {{"[2, 2, 2]", 0}, {"[2, 2, 2, 2]", 0}, {"[2, 2, 2, 1]", 1}};

TEST_LOOP(a_probe_checks_alpha_if_it_is_given, GF_COUNT(alphas))
{
    write_chain(test_format("{frames: [], probes: [{pass: hdr, pixel: [0, 0], "
                            "color: %s}]}",
                            alphas[_i].color));
    test_expect(alphas[_i].status, "goldframe test");
}
