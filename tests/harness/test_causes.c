/* What the summary and the JSON say of many failures at once. */
#include "project.h"

#include <string.h>

/* A grey scene of two frames, whose shader has `includes`. */
static void write_reader(const char *name, const char *includes,
                         const char *grey)
{
    test_write(test_format("scenes/%s.yaml", name),
               test_format("size: 8x8\ntest: {frames: [0, 1]}\n"
                           "passes: [{fragment: %s.frag}]\n",
                           strrchr(test_format("/%s", name), '/') + 1));
    test_write(test_format("scenes/%s.frag", name),
               test_format("%s\nvoid main() { gl_FragColor = "
                           "vec4(vec3(%s) / 255., 1); }\n",
                           includes, grey));
}

#define COMMON "#include \"common.glsl\"\n"
#define TONE "#include \"tone.glsl\"\n"
#define EXTRA "#include \"extra.glsl\"\n"

/* The tone fails a, b and sub/c by 10 levels, and `own` fails by 100. */
static void fail_by_two_causes(void)
{
    test_write("scenes/common.glsl", "");
    test_write("scenes/extra.glsl", "");
    test_write("scenes/tone.glsl", "const float tone = 10.;");
    write_reader("a", COMMON TONE EXTRA, "tone");
    write_reader("b", TONE EXTRA, "tone");
    write_reader("sub/c", "#include \"../tone.glsl\"", "tone");
    write_reader("good", COMMON, "0");
    write_reader("own", COMMON, "0");
    test_expect(0, "goldframe test --update");
    test_write("scenes/tone.glsl", "const float tone = 20.;");
    write_reader("own", COMMON, "100");
    write_reader("new", TONE, "tone");
}

static const char causes[] =
    "[{\"files\":[\"scenes/tone.glsl\"],\"scenes\":[\"a\",\"b\",\"sub/c\"]},"
    "{\"files\":[\"scenes/own.yaml\",\"scenes/"
    "own.frag\"],\"scenes\":[\"own\"]},"
    "{\"files\":[\"scenes/extra.glsl\"],\"scenes\":[\"a\",\"b\"]}]";

TEST(failures_are_grouped_by_the_files_that_no_passing_scene_reads)
{
    fail_by_two_causes();
    const char *out = test_expect(1, "goldframe test").out;
    ck_assert_str_eq(json_at(RESULTS, "causes"), causes);
    ASSERT_CONTAINS(out, "no passing one:\n  - read by a, b, sub/c\n"
                         "    - scenes/tone.glsl\n  - read by own\n");
    ASSERT_CONTAINS(out, "largest changes:\n"
                         "  - own/00000.png: RMS 100 levels, 100% of pixels\n"
                         "  - a/00000.png: RMS 10 levels, 100% of pixels\n");
}

TEST(merged_shards_have_the_causes_of_the_whole_run)
{
    fail_by_two_causes();
    test_expect(1, "goldframe test --shard 1/2 -o 1; goldframe test --shard "
                   "2/2 -o 2; goldframe merge 1 2");
    ck_assert_str_eq(json_at(RESULTS, "causes"), causes);
}

TEST(a_wide_change_outranks_one_bright_pixel_among_faint_ones)
{
    write_reader("speck", "", "0");
    write_reader("wide", "", "0");
    test_expect(0, "goldframe test --update");
    /* The root of (63 * 1 + 255 * 255) / 64 is 31.9. */
    write_reader("speck", "", "gl_FragCoord.xy == vec2(.5) ? 255 : 1");
    write_reader("wide", "", "40");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out,
                    "  - wide/00000.png: RMS 40 levels, 100% of pixels\n"
                    "  - speck/00000.png: RMS 32 levels, 100% of pixels\n");
}

TEST(a_scene_that_fails_and_lacks_a_golden_is_counted_for_both)
{
    write_still("a", "vec3(0)");
    test_expect(0, "goldframe test --update");
    write_scene("a", "vec3(1)", "test: {frames: [0, 1]}");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out,
                    "1 scene: 1 failed (1 also missing a golden)\n");
    ck_assert_str_eq(json_at(RESULTS, "also_missing"), "1");
}
