/* Shaders that llvmpipe would draw wrongly, with no error. */
#include "shader.h"
#include "support/picture.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

enum { BRANCHES = 130 };

/* Each is a function of k that gives k + 1, or 255 past its last branch. */
static const struct {
    const char *head, *branch, *tail;
} tables[] = {
    {"int r;", "if (k == #) r = # + 1; else ", "r = 255; return r;"},
    {"", "if (k <= #) return # + 1; else ", "return 255;"},
    {"", "if (k <= #) return # + 1;", "return 255;"},
    {"return", "k == # ? # + 1 : ", "255;"},
    {"int r = 1; bool b =", "k != # && ++r > 0 && ",
     "(r = 255) > 0; return r;"},
    {"int r; for (int i = k; i <= k; i++) {", "r++; if (k == #) continue;",
     "r = 255; } return r;"},
    {"int r; for (int i = k; i <= k; i++) {", "r++; if (k == #) break;",
     "r = 255; } return r;"},
    {"int r;", "if (k == 200 + #) discard; r += int(k >= #);",
     "return k < r ? r : 255;"},
    {"switch (k) {", "case #: return # + 1;", "} return 255;"},
    {"int r; switch (uint(k)) { default: r = 255; break;",
     "case #u: { r = # + 1; break; }", "} return r;"},
    {"int r = 1; switch (k) {",
     "case #: r = r > 1 || # == 0 || k == 0 ? r : # + 1;",
     "break; default: r = 255; } return r;"},
    {"int r = 255; for (int i = 0; i < 2; i++) { switch (k) {",
     "case #: r = # + i; continue;", "} break; } return r;"},
};

static void write_branches(int count, const char *head, const char *branch,
                           const char *tail)
{
    gf_text branches = {0};
    gf_text_add(&branches, " ");
    for (int i = 0; i < count; i++) {
        for (const char *c = branch; *c; c++) {
            if (*c == '#')
                gf_text_format(&branches, "%d", i);
            else
                gf_text_append(&branches, c, 1);
        }
    }
    test_write("a.frag", test_format("#version 330\nint f(int k) { %s %s %s }\n"
                                     "void main() { gl_FragColor = vec4(vec3("
                                     "f(int(gl_FragCoord.x))) / 255., 1); }",
                                     head, branches.bytes, tail));
    gf_text_clear(&branches);
}

static void write_table(const char *head, const char *branch, const char *tail)
{
    write_branches(BRANCHES, head, branch, tail);
}

static void assert_takes_each_branch(int count)
{
    const gf_image *picture = test_render("a.frag --size 136x2 --frames 0");
    for (int x = 0; x < picture->width; x++)
        ck_assert_int_eq(test_pixel(picture, x, 0)[0], x < count ? x + 1 : 255);
}

/* The shorter runs are near the longest that are left as they are. */
static const int counts[] = {BRANCHES, 64, 32};

TEST_LOOP(a_long_run_of_branches_takes_the_right_one,
          GF_COUNT(tables) * GF_COUNT(counts))
{
    const size_t row = (size_t)_i / GF_COUNT(counts);
    const int count = counts[(size_t)_i % GF_COUNT(counts)];
    write_branches(count, tables[row].head, tables[row].branch,
                   tables[row].tail);
    assert_takes_each_branch(count);
}

TEST(a_far_longer_chain_is_refused)
{
    write_table("return", "",
                test_format("%s 0;", repeated("k == 1 ? 1 : ", 5000)));
    ASSERT_CONTAINS(
        test_expect(2, "goldframe check a.frag --device software").err,
        "operators are nested");
}

TEST(only_loops_can_be_nested_too_deeply)
{
    write_table(repeated("while (k++ < 2) ", 90), "", "; return k;");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe check a.frag --device software").err,
        "nested too deeply for llvmpipe");
}

/* There are 130 of them, but none lies more than 66 deep. */
TEST(choices_in_a_shallow_tree_are_taken)
{
    gf_text tree = {0};
    for (int k = 0; k < BRANCHES; k += 2)
        gf_text_format(&tree, "k < %d ? k == %d ? %d : %d : ", k + 2, k, k + 1,
                       k + 2);
    write_table("return", "", test_format("%s 255;", tree.bytes));
    gf_text_clear(&tree);
    assert_takes_each_branch(BRANCHES);
}

#define COUNT                                                                  \
    "uniform float u_time; float count() { float n = 0.;"                      \
    "for (int i = 0; i < STEPS; i++) for (int j = int(u_time); j < 100; j++)"  \
    "n++; return n / float(STEPS * 100); }"
#define PLAIN_VERTEX "void main() { gl_Position = ftransform(); }"
#define WHITE "gl_FragColor = vec4(1);"

/* Each draws white, if its loops run to their end. */
static const struct {
    const char *vertex, *fragment;
} counters[] = {
    {PLAIN_VERTEX, COUNT "void main() { gl_FragColor = vec4(count()); }"},
    {PLAIN_VERTEX, COUNT "void main() { if (count() < 1.) discard;" WHITE "}"},
    {PLAIN_VERTEX, COUNT "void main() { if (count() < 1.) return;" WHITE "}"},
    {PLAIN_VERTEX, COUNT "float g = count(); void main() {"
                         "gl_FragColor = vec4(g); }"},
    {PLAIN_VERTEX, COUNT "void main() {" WHITE "if (gl_FragCoord.xy == "
                         "vec2(1.5)) gl_FragColor = vec4(count()); }"},
    {COUNT "void main() { gl_Position = ftransform();"
           "if (count() < 1.) gl_Position = vec4(9); }",
     "void main() {" WHITE "}"},
};

TEST_LOOP(a_spent_loop_budget_never_gives_a_wrong_frame, GF_COUNT(counters))
{
    test_write("a.vert", counters[_i].vertex);
    test_write("a.frag", counters[_i].fragment);
    test_write("a.yaml",
               "size: 3x3\npasses: [{vertex: a.vert, fragment: a.frag}]");
    ASSERT_PIXEL(test_render("a.yaml --frames 0 -D STEPS=600"), 1, 1, 255, 255,
                 255, 0);

    test_result result = test_run("goldframe render a.yaml --frames 0 "
                                  "-D STEPS=900 --device software -o b.png");
    if (result.status == 0) { /* a Mesa with no budget */
        ASSERT_PIXEL(test_picture("b.png"), 1, 1, 255, 255, 255, 0);
        return;
    }
    ck_assert_int_eq(result.status, 2);
    ASSERT_CONTAINS(result.err, "65,535");
    ASSERT_CONTAINS(result.err, "--device gpu");
    ck_assert(!gf_file_exists("b.png"));
}

/* LLVM, left to itself, would not finish compiling this one. */
TEST(many_loops_in_a_row_compile)
{
    test_write("a.frag",
               test_format(
                   "uniform float u_time; void main() { float sum = 0.;"
                   "%s gl_FragColor = vec4(sum / 255.); }",
                   repeated("for (float x = u_time; x < 2.; x++) sum++;", 60)));
    ASSERT_PIXEL(test_render("a.frag --size 2x2 --frames 0"), 0, 0, 120, 120,
                 120, 0);
}
