/* test --coverage: the lines and branches that goldens protect. */
#include "project.h"

#include <string.h>

static void write_project(const char *variants)
{
    test_write("scenes/tone.glsl", "float lift(float x)\n{\n"
                                   "    return x + 0.1;\n}\n"
                                   "float drop(float x)\n{\n"
                                   "    return x - 0.1;\n}\n");
    test_write("scenes/a.frag", "#include \"tone.glsl\"\n"
                                "uniform int mode;\n"
                                "void main() {\n"
                                "    float x = 0.5;\n"
                                "    if (mode == 1)\n"
                                "        x = lift(x);\n"
                                "    gl_FragColor = vec4(x);\n"
                                "}\n");
    test_write("scenes/a.yaml",
               test_format("size: 8x8\nparams: {mode: 0}\npasses:\n"
                           "- {fragment: a.frag, uniforms: {mode: mode}}\n"
                           "- {effect: bloom}\n"
                           "test: {frames: [0], variants: {%s}}\n",
                           variants));
}

/* The records of a file's lines, each followed by a space. */
static const char *lines_of(const char *lcov, const char *file)
{
    return test_expect(0,
                       "sed -n '\\|^SF:%s$|,/^end/s/^DA://p' %s | tr '\\n' ' '",
                       file, lcov)
        .out;
}

TEST(lines_and_branches_that_never_ran_are_listed)
{
    write_project("");
    const char *out =
        test_expect(0, "goldframe test --update --coverage out/a.info").out;
    ck_assert_str_eq(lines_of("out/a.info", "scenes/a.frag"),
                     "4,1 5,1 6,0 7,1 ");
    ck_assert_str_eq(lines_of("out/a.info", "scenes/tone.glsl"), "3,0 7,0 ");
    ASSERT_CONTAINS(test_read("out/a.info"), "BRDA:5,0,0,0\nBRDA:5,0,1,1\n");
    ck_assert_ptr_null(strstr(test_read("out/a.info"), "bloom"));
    ASSERT_CONTAINS(out, "coverage: 3 of 6 lines (50.0%), 1 of 2 branches");
    ASSERT_CONTAINS(out, "scenes/a.frag: line 6; a branch on line 5");
    ASSERT_CONTAINS(out, "scenes/tone.glsl: lines 3-7");
    ASSERT_CONTAINS(test_read("goldframe-results/index.html"), "lines 3-7");
}

TEST(variants_add_up)
{
    write_project("lifted: {params: {mode: 1}}");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe test --update --coverage a.info").out,
        "5 of 6 lines (83.3%), 2 of 2 branches");
    ck_assert_str_eq(lines_of("a.info", "scenes/tone.glsl"), "3,1 7,0 ");
}

static void write_calls(void)
{
    test_write("scenes/sub/b.yaml", "test: {calls: [{source: ../tone.glsl, "
                                    "call: drop(0.5), returns: 0.4}]}");
}

TEST(calls_count_and_so_do_the_functions_that_they_leave_out)
{
    write_project("");
    write_calls();
    test_expect(0, "goldframe test sub/b --coverage a.info");
    ck_assert_str_eq(lines_of("a.info", "scenes/tone.glsl"), "3,0 7,1 ");
}

TEST(merged_shards_give_the_coverage_of_one_run)
{
    write_project("lifted: {params: {mode: 1}}");
    write_calls();
    test_expect(
        0, "goldframe test --update --coverage whole.info && for n in 1 2; do "
           "goldframe test --shard $n/2 --out r$n --coverage $n.info; done");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe merge r1 r2 --coverage merged.info").out,
        "6 of 6 lines (100.0%)");
    ck_assert_str_eq(test_read("merged.info"), test_read("whole.info"));
    test_expect(0, "goldframe test --shard 2/2 --out r2");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe merge r1 r2 --coverage part.info").err,
        "no coverage");
    ck_assert(!gf_file_exists("part.info"));
}

TEST(genhtml_reads_it)
{
    if (test_run("command -v genhtml").status) {
        test_skip("genhtml is not installed");
        return;
    }
    write_project("");
    test_expect(0, "goldframe test --update --coverage a.info");
    const test_result result =
        test_expect(0, "genhtml --branch-coverage -o html a.info");
    ASSERT_CONTAINS(result.out, "(3 of 6 lines)");
    ASSERT_CONTAINS(result.out, "(1 of 2 branches)");
}

TEST(it_does_not_replace_a_scene_or_a_shader)
{
    write_project("");
    const char *before = snapshot("scenes");
    test_expect(2, "goldframe test --coverage scenes/a.yaml");
    test_expect(2, "goldframe test --coverage scenes/tone.glsl");
    test_expect(2, "goldframe test --coverage scenes");
    ck_assert_str_eq(snapshot("scenes"), before);
}
