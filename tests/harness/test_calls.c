/* test.calls: functions of any file, with results of any type. */
#include "base/text.h"
#include "project.h"

static const char shader[] =
    "#version 400\n"
    "in vec2 uv; in vec3 unsupplied; layout(location = 0) out vec4 color;\n"
    "uniform float gain; uniform vec2 u_resolution;\n"
    "struct Hit { float t; ivec2 cell; bool inside; };\n"
    "const float STEPS[3] = float[](1.0, 2.0, 4.0);\n"
    "float ease(float x) { return x * x * (3.0 - 2.0 * x); }\n"
    "int negate(int x) { return -x; }\n"
    "uint invert(uint x) { return ~x; }\n"
    "double third() { return 1.0lf / 3.0lf; }\n"
    "mat2x3 outer(vec3 a, vec2 b) { return outerProduct(a, b); }\n"
    "Hit hit(float t) { return Hit(t, ivec2(t, -t), t < 1.0); }\n"
    "Hit[2] both() { return Hit[](hit(0.5), hit(2.0)); }\n"
    "float[3] steps() { return STEPS; }\n"
    "void split(float x, out int whole, inout float sum) {\n"
    "    whole = int(x); sum += fract(x); }\n"
    "float amplify(float x) { return gain * x; }\n"
    "vec2 pixel() { return uv * u_resolution; }\n"
    "float clip(float x) { if (x < 0.0) discard; return x; }\n"
    "float root(float x) { return sqrt(x); }\n"
    "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }\n"
    "void main() { color = vec4(unsupplied, gain); }\n";

static void write_calls(const char *calls, const char *more)
{
    test_write("lib.frag", shader);
    test_write("a.yaml", test_format("size: 200x100\nparams: {level: 3}\n"
                                     "test:\n  calls:\n%s\n%s",
                                     calls, more));
}

static void write_call(const char *keys)
{
    write_calls(test_format("  - {source: lib.frag, %s}", keys), "");
}

/* Each with a value that is right, and one that is nearly so. */
static const struct {
    const char *keys, *right, *wrong, *message;
} cases[] = {
    {"call: ease(0.25), returns:", "0.15625", "0.1565",
     "ease(0.25) is 0.15625, not 0.1565"},
    {"call: ease(0.25), tolerance: 0.01, returns:", "0.165", "0.167",
     "a tolerance of 0.01"},
    {"call: negate(-2147483647), tolerance: 9, returns:", "2147483647",
     "2147483646", "is 2147483647, not 2147483646"},
    {"call: negate(16777217), returns:", "-16777217", "-16777216",
     "is -16777217,"},
    {"call: invert(0x1u), returns:", "4294967294", "4294967295",
     "is 4294967294,"},
    {"call: third(), tolerance: 1e-16, returns:", "1 / 3", "0.333333333333",
     "is 0.3333333333333333"},
    {"call: 'lessThan(vec2(1, 3), vec2(2))', returns:", "[true, false]",
     "[true, true]", "is [true, false], not [true, true]"},
    {"call: 'outer(vec3(1, 2, 3), vec2(1, -1))', returns:",
     "[[1, 2, 3], [-1, -2, -3]]", "[[1, -1], [2, -2], [3, -3]]",
     "is [1, 2, 3, -1, -2, -3]"},
    {"call: hit(2.5), returns:", "{t: 2.5, cell: [2, -2], inside: false}",
     "{t: 2.5, cell: [2, -3]}", "hit(2.5).cell is [2, -2], not [2, -3]"},
    {"call: both(), returns:", "[{inside: true}, {t: 2}]",
     "[{inside: true}, {inside: true}]", "both()[1].inside is false"},
    {"call: steps(), returns:", "[1, 2, 4]", "[1, 2, 3]", "is [1, 2, 4]"},
    {"setup: 'int n; float s = 1.0;', call: 'split(2.25, n, s)', outputs:",
     "{n: 2, s: 1.25}", "{n: 2, s: 0.25}", "leaves s at 1.25, not 0.25"},
    {"call: amplify(2.0), uniforms: {gain: level}, returns:", "2 * level",
     "level", "is 6, not 3"},
    {"setup: 'uv = vec2(0.5);', call: pixel(), returns:", "[100, 50]", "[1, 1]",
     "is [100, 50]"},
};

TEST(calls_of_every_type_pass_with_the_right_values)
{
    gf_text calls = {0};
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        gf_text_format(&calls, "  - {source: lib.frag, %s %s}\n", cases[i].keys,
                       cases[i].right);
    write_calls(gf_text_finish(&calls, test_arena()), "");
    test_expect(0, "goldframe check a.yaml && goldframe test a.yaml");
    ck_assert_str_eq(json_at(RESULTS, test_format("scenes/0/checks/%zu/kind",
                                                  GF_COUNT(cases) - 1)),
                     "call");
}

TEST_LOOP(a_call_fails_at_its_line_with_a_near_miss, GF_COUNT(cases))
{
    write_call(test_format("%s %s", cases[_i].keys, cases[_i].wrong));
    const char *out = test_expect(1, "goldframe test a.yaml --update").out;
    ASSERT_CONTAINS(out, "a.yaml:5:");
    ASSERT_CONTAINS(out, cases[_i].message);
}

TEST(hundreds_of_calls_share_one_copy_of_the_function)
{
    gf_text calls = {0};
    for (int i = 0; i < 300; i++) {
        const double x = (i - 100) / 128.0;
        gf_text_format(
            &calls, "  - {source: lib.frag, call: ease(%.7f), returns: %.9f}\n",
            x, x * x * (3 - 2 * x) + (i == 277));
    }
    write_calls(gf_text_finish(&calls, test_arena()), "");
    test_expect(1, "goldframe test a.yaml");
    ck_assert_str_eq(json_at(RESULTS, "scenes/0/checks/277/line"), "282");
    ck_assert_str_eq(
        test_expect(0, "grep -c '\"outcome\": \"passed\"' " RESULTS).out,
        "299\n");
    ck_assert_str_eq(
        test_expect(0, "goldframe check a.yaml --dump-glsl | grep -c 'ease('")
            .out,
        "2\n");
}

static const struct {
    const char *keys, *message;
} mistakes[] = {
    {"call: eas(0.5), returns: 1", "a.yaml:5:30: error: 'eas' undeclared"},
    {"call: ease(0.5, returns: 1", "a.yaml:5:30: error: syntax error"},
    {"call: hit(0.5), returns: {u: 1}", "Hit has no member 'u'"},
    {"call: steps(), returns: [1, 2]", "needs 3 numbers, not 2"},
    {"call: ease(0.5)", "it checks nothing"},
    {"call: ease(0.5), returns: {}", "checks nothing"},
    {"call: amplify(0.5), returns: 0", "the uniform 'gain' has no value"},
    {"setup: 'int n; float s;', call: 'split(1.0, n, s)', returns: 0", "void"},
};

TEST_LOOP(a_mistake_in_a_call_is_an_error, GF_COUNT(mistakes))
{
    write_call(mistakes[_i].keys);
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.yaml").err,
                    mistakes[_i].message);
    ASSERT_CONTAINS(test_expect(2, "goldframe test a.yaml").err,
                    mistakes[_i].message);
}

TEST(a_call_that_discards_or_gives_nan_does_not_pass)
{
    write_calls(
        "  - {source: lib.frag, call: clip(-1.0), returns: 0}\n"
        "  - {source: lib.frag, call: root(-1.0), returns: 0, tolerance: 1e9}",
        "  allow_undefined: true");
    const char *out = test_expect(1, "goldframe test a.yaml").out;
    ASSERT_CONTAINS(out, "clip(-1.0) discards");
    ASSERT_CONTAINS(out, "root(-1.0) is NaN");
}

TEST(undefined_behaviour_in_a_call_is_blamed_on_the_function)
{
    test_write("sum.glsl", "float sum(float x) {\nfloat total;\n"
                           "if (x > 0.0) total = 0.0;\nreturn total + x; }\n");
    const char *calls = "  - {source: sum.glsl, call: sum(1.0), returns: 1}\n"
                        "  - {source: sum.glsl, call: sum(-1.0), returns: -1}\n"
                        "  - {source: sum.glsl, call: sum(2.0), returns: 2}";
    write_calls(calls, "");
    const char *out = test_expect(1, "goldframe test a.yaml").out;
    ASSERT_CONTAINS(out, "sum.glsl:4:");
    ASSERT_CONTAINS(out, "in the call sum(-1.0)");
    write_calls(calls, "  allow_undefined: true");
    test_expect(0, "goldframe test a.yaml");
}

TEST(a_source_is_held_to_its_version)
{
    test_write("es.glsl",
               "#version 300 es\nhighp float one() {\nreturn 1; }\n");
    write_calls("  - {source: es.glsl, call: one(), returns: 1}", "");
    ASSERT_CONTAINS(test_expect(2, "goldframe test a.yaml").err, "es.glsl:3:");
}

TEST(a_failing_call_keeps_goldens_from_being_written)
{
    write_calls("  - {source: lib.frag, call: ease(1.0), returns: 0}",
                "passes: [{clear: '#ff0000'}]");
    test_expect(1, "goldframe test a.yaml --update");
    test_expect(0, "test ! -e reference_images/a");
}

TEST(a_file_of_calls_has_no_picture)
{
    write_call("call: ease(1.0), returns: 1");
    ASSERT_CONTAINS(test_expect(2, "goldframe render a.yaml").err,
                    "nothing to draw");
    write_calls("  - {source: lib.frag, call: ease(1.0), returns: 1}",
                "  probes: [{pixel: [0, 0], color: [0, 0, 0]}]");
    ASSERT_CONTAINS(test_expect(2, "goldframe test a.yaml").err,
                    "needs a picture");
}

TEST(our_library_gives_the_values_that_were_worked_out_for_it)
{
    test_expect(0, "goldframe test '%s'", test_source_path("tests/calls"));
}
