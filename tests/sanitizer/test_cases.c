/* The shaders in faults/ and near_misses/, each named for its promise.
 * Each follows HEAD. The line to blame ends in "// fault: " and words of the
 * message. A line "// pass: " or "// test: " adds keys to the scene, and
 * NAME.vert is the vertex shader of NAME.frag. */
#include "support/test.h"

#include <glob.h>
#include <string.h>
#include <unistd.h>

#define HEAD "#version 330\nuniform float u_time;\n"
enum { HEAD_LINES = 2 };

/* The first call comes before main(), at the root of the source tree. */
static const glob_t *cases(bool faulty)
{
    static glob_t found[2];
    if (!found[faulty].gl_pathc)
        glob(faulty ? "tests/sanitizer/faults/*.frag"
                    : "tests/sanitizer/near_misses/*.frag",
             0, NULL, &found[faulty]);
    return &found[faulty];
}

typedef struct {
    const char *fragment, *vertex;
} shaders;

static shaders write_case(const char *path)
{
    path = test_source_path(path);
    const char *beside =
        test_format("%.*svert", (int)(strlen(path) - strlen("frag")), path);
    const shaders text = {test_read(path),
                          access(beside, R_OK) ? "" : test_read(beside)};
    test_write("a.frag", test_format(HEAD "%s", text.fragment));
    test_write("a.vert", test_format(HEAD "%s", text.vertex));
    test_write("a.yaml",
               test_format("size: 8x4\npasses: [{fragment: a.frag, %s%s}]\n"
                           "test: {frames: [0], %s}\n",
                           *text.vertex ? "vertex: a.vert, " : "",
                           test_rest_of_line(text.fragment, "// pass: "),
                           test_rest_of_line(text.fragment, "// test: ")));
    return text;
}

TEST(there_are_cases)
{
    ck_assert_uint_gt(cases(true)->gl_pathc, 30);
    ck_assert_uint_gt(cases(false)->gl_pathc, 20);
}

TEST_LOOP(a_fault_is_reported_at_its_line, cases(true)->gl_pathc)
{
    const char *path = cases(true)->gl_pathv[_i];
    const shaders text = write_case(path);
    const bool in_vertex = strstr(text.vertex, "// fault: ");
    const char *blamed = in_vertex ? text.vertex : text.fragment;
    int line = HEAD_LINES + 1;
    for (const char *at = blamed; at < strstr(blamed, "// fault: "); at++)
        line += *at == '\n';
    const test_result result = test_run("goldframe test a.yaml --update 2>&1");
    const char *report = test_rest_of_line(
        result.out, test_format("a.%s:%d:", in_vertex ? "vert" : "frag", line));
    ck_assert_msg(result.status == 1 &&
                      strstr(report, test_rest_of_line(blamed, "// fault: ")),
                  "%s:\n%s", path, result.out);
    ck_assert_int_ne(access("reference_images/a/00000.png", F_OK), 0);
}

TEST_LOOP(a_near_miss_passes, cases(false)->gl_pathc)
{
    const char *path = cases(false)->gl_pathv[_i];
    write_case(path);
    const test_result result = test_run("goldframe test a.yaml --update 2>&1");
    ck_assert_msg(result.status == 0, "%s:\n%s", path, result.out);
}
