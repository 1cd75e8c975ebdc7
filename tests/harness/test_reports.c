#include "harness/reports/escape.h"
#include "project.h"

#include <string.h>

#define AWKWARD "-a'<img src=x onerror=alert(1)>&\"%,*[\xC3\xA9]\n::b"

/* One scene of each outcome; the one that fails has an awkward name. */
static void write_mixed_suite(void)
{
    write_still(AWKWARD, "vec3(0)");
    write_still("good", "vec3(1)");
    test_expect(0, "goldframe test --update");
    write_still(AWKWARD, "vec3(1)");
    write_still("new", "vec3(1)");
    test_write("scenes/broken.yaml", "passes: [{fragment: x.frag}]");
    test_write("scenes/x.frag",
               "void main() {\n oops; // </script>]]>\x01\xFF\n}");
}

static const char *xpath(const char *query)
{
    return test_expect(0,
                       "xmllint --xpath '%s' out/j.xml | head -1 | tr -d '\\n'",
                       query)
        .out;
}

TEST(junit_is_well_formed_and_its_counts_add_up)
{
    write_mixed_suite();
    test_expect(2, "goldframe test --junit out/j.xml");
    test_expect(0, "xmllint --noout out/j.xml");
    ck_assert_str_eq(xpath("concat(//testsuite/@tests, //testsuite/@failures, "
                           "//testsuite/@errors)"),
                     "421");
    ck_assert_str_eq(
        xpath("concat(count(//testcase), count(//testcase/failure),"
              " count(//testcase/error))"),
        "421");
    ck_assert_str_eq(xpath("string(//testcase/@name)"),
                     gf_escape(test_arena(), GF_AS_LINE, AWKWARD));
}

TEST(json_has_a_version_and_is_all_that_is_printed)
{
    write_mixed_suite();
    test_expect(2, "GITHUB_ACTIONS=true goldframe test --json >printed.json");
    ck_assert_str_eq(test_read("printed.json"), test_read(RESULTS));
    ck_assert_str_eq(json_at(RESULTS, "version"), "1");
    ck_assert_str_eq(json_at(RESULTS, "counts"),
                     "{\"passed\":1,\"updated\":0,\"missing\":1,\"failed\":1,"
                     "\"error\":1}");
    ck_assert_str_eq(json_at(RESULTS, "scenes/0/name"), AWKWARD);
    ck_assert_str_eq(json_at(RESULTS, "scenes/0/checks/0/verdict/score"),
                     "512");
    ck_assert_str_eq(json_at(RESULTS, "scenes/1/diagnostics/0/line"), "2");
}

TEST(github_gets_annotations_and_a_summary_in_which_names_stay_text)
{
    write_mixed_suite();
    test_write("summary.md", "earlier\n");
    const test_result run =
        test_expect(2, "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary.md "
                       "GITHUB_WORKSPACE=$(pwd -P)/scenes goldframe test");
    ASSERT_CONTAINS(run.out, "\n::error file=x.frag,line=2,");
    ASSERT_CONTAINS(run.out, "&\"%25%2C*[\xC3\xA9]%0A%3A%3Ab::frame 0: 512");
    ck_assert_ptr_null(strstr(run.out, "\n::b"));
    const char *summary = test_read("summary.md");
    ASSERT_CONTAINS(summary, "earlier\n### goldframe: 4 scenes");
    ASSERT_CONTAINS(summary, "| -a'&lt;img src=x");
    ASSERT_CONTAINS(summary, "goldframe approve --all");
}

static const char *const escapes[][2] = {
    {"plain/name-1.png", "plain/name-1.png"},
    {"", "''"},
    {"it's $x", "'it'\\''s $x'"},
    {"\xC0\x80", "'\xEF\xBF\xBD\xEF\xBF\xBD'"},
    {"\xE2\x82", "'\xEF\xBF\xBD\xEF\xBF\xBD'"},
    {"\xF0\x9F\x98\x80\033", "'\xF0\x9F\x98\x80?'"},
};

TEST_LOOP(a_word_is_quoted_for_the_shell, GF_COUNT(escapes))
{
    ck_assert_str_eq(gf_escape(test_arena(), GF_AS_WORD, escapes[_i][0]),
                     escapes[_i][1]);
}
