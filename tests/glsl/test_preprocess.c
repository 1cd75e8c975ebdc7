#include "shader.h"

#include <string.h>
#include <sys/stat.h>

static const gf_glsl_desc plain;

static const struct {
    const char *text, *tokens;
} expansions[] = {
    {"a/**/b // c\nd", "a b d"},
    {"1.e+3-.5f+0xE+1 a>>=b^^c 2..x",
     "1.e+3 - .5f + 0xE + 1 a >>= b ^^ c 2. . x"},
    {"ab\\\ncd // e \\\n f\ng\\", "abcd g"},
    {"a\xC2\xA0+\xEF\xBB\xBF"
     "b /* \xC3\xA9 ' */",
     "a + b"},
    /* Comments in Shift-JIS and in UTF-8. Only the second has a backslash. */
    {"a // \x89\xC2\x94\\\nb // \xE8\x83\xBD\\\nc\nd", "a b d"},
    {"#define F(x) 1.-x\nF(-2.)", "1. - - 2."},
    {"#define F (x)\nF", "( x )"},
    {"#define F(a, b,) b a\nF((1, 2), )F", "( 1 , 2 ) F"},
    {"#define F() 1\nF\n(\n)", "1"},
    {"#define A B\n#define B A\nA B", "A B"},
    {"#define F(x) x F(x)\nF(F(1))", "1 F ( 1 ) F ( 1 F ( 1 ) )"},
    {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
    {"#define OPEN F(1\n#define F(x) [x]\nOPEN 2)", "[ 1 2 ]"},
    {"#define N 2\n#define J(a, b) a##b\n#define K(a, b) J(a, b)\n"
     "J(vec, N) K(vec, N) J(, x) y J(z, )",
     "vecN vec2 x y z"},
    {"#define A 1\nA\n#undef A\nA\n#define A 2\n#define A  2\nA", "1 A 2"},
    {"#define F(a, b) a b\nF(1,\n#ifdef X\n2\n#else\n3\n#endif\n)", "1 3"},
    {"#if 0\n#if 1/0\n'$\n#bad\n#endif\n#elif 0\na\n#elif 1\nb\n#elif 1\nc\n"
     "#else\nd\n#endif",
     "b"},
    {"#define A\n#if defined A && !defined(B) && NONE == 0\nyes\n#endif",
     "yes"},
    {"#define HAS defined(HAS)\n#if HAS\nyes\n#endif", "yes"},
    {"#if 1 + 2 * 3 == 7 && (1 << 4 | 010) == 0x18 && -7 / 2 == "
     "~2\nyes\n#endif",
     "yes"},
    {"#if 0 && 1 / 0 || 2 > 1\nyes\n#endif", "yes"},
    {"#define L __LINE__\n\n__LINE__ L", "3 3"},
    {"#version 330\n#line 20 4\n__LINE__ __FILE__", "20 4"},
    {"#version 120\n#line 20\n__LINE__", "21"},
    {"// first\n  #  version 300 es\n__VERSION__ GL_ES", "300 1"},
    {"__VERSION__ GL_ES\n#\n#pragma optimize(off)", "110 GL_ES"},
    {"#version 100\n#define GL_ES\nGL_ES GL_OES_standard_derivatives", "1"},
    {"#extension GL_A_a : enable\n#extension GL_B_b : require\nGL_A_a GL_B_b",
     "GL_A_a 1"},
    {"precision mediump float; varying lowp vec3 a;", "; varying vec3 a ;"},
};

TEST_LOOP(text_expands_as_in_c, GF_COUNT(expansions))
{
    ck_assert_str_eq(shader_tokens(plain, expansions[_i].text),
                     expansions[_i].tokens);
}

TEST(a_web_shader_is_es_100)
{
    ck_assert_str_eq(
        shader_tokens((gf_glsl_desc){.web = true},
                      "__VERSION__ GL_ES GL_FRAGMENT_PRECISION_HIGH"),
        "100 1 1");
}

TEST(a_later_define_replaces_an_earlier_one)
{
    gf_define given[] = {{"N", "1"}, {"TWICE(x)", "x x"}, {"N", "2 + 3"}};
    gf_glsl_desc desc = {.defines = {given, GF_COUNT(given)}};
    ck_assert_str_eq(
        shader_tokens(desc, "#ifndef N\n#define N 9\n#endif\nTWICE(N)"),
        "2 + 3 2 + 3");
    ck_assert_ptr_null(shader_try(desc, "#define N 9"));
    ASSERT_CONTAINS(shader_diags()->items->hint, "inside #ifndef N");
}

TEST(parts_do_not_run_into_each_other)
{
    const gf_source first = {"first", "#define A 1\na // b\\", 19};
    const gf_source *parts[] = {&first};
    ck_assert_str_eq(shader_tokens((gf_glsl_desc){.parts = {parts, 1, 1}},
                                   "#version 130\nA __VERSION__"),
                     "a 1 130");
}

TEST(null_characters_do_not_paste)
{
    static const char text[] = "#define A \0##\0\nA";
    const gf_source source = {"a.json", text, sizeof text - 1};
    const gf_source *parts[] = {&source};
    ck_assert_ptr_null(shader_try((gf_glsl_desc){.parts = {parts, 1, 1}}, ""));
    ASSERT_CONTAINS(shader_diags()->items->message, "not one token");
}

static const struct {
    const char *text;
    size_t line, column;
    const char *message;
} mistakes[] = {
    {"\n /* open", 2, 2, "no closing */"},
    {"#if 1\n#ifdef A\n#endif", 1, 2, "no #endif"},
    {"#endif", 1, 2, "no #if"},
    {"#if 1\n#else\n#elif 1\n#endif", 3, 2, "after #else"},
    {"#if 1 +\n#endif", 1, 5, "integer expression"},
    {"#if 1.5\n#endif", 1, 5, "integer expression"},
    {"#if 1 / 0\n#endif", 1, 5, "integer expression"},
    {"#if defined(\n#endif", 1, 5, "'defined' takes"},
    {"#ifdef\n#endif", 1, 7, "takes a name"},
    {"#line 90\n#error too  few lights", 2, 2, "#error too  few lights"},
    {"#defnie A", 1, 2, "unknown directive #defnie"},
    {"#define 1", 1, 9, "name of a macro"},
    {"#define A 1\n#define A 2", 2, 9, "another definition"},
    {"#define F(x) x\n  F(1, 2)", 2, 3, "takes 1 argument, but has 2"},
    {"#define F(x) x\nF(1", 2, 1, "no closing ')'"},
    {"#define J(a) a##+\nJ(x)", 2, 1, "not one token"},
    {"#version 300", 1, 10, "no such version"},
    {"#version", 1, 9, "no such version"},
    {"#extension GL_A_a", 1, 12, "expected #extension"},
    {"#include a.glsl", 1, 10, "takes a file's name"},
    {"#include \"gone.glsl\"", 1, 10, "cannot find the included file"},
    {"/* \xC3\xA9 */ float a = \xE2\x88\x92"
     "1.;",
     1, 19, "'\xE2\x88\x92'"},
    {"void main() {\n  f(1;\n}", 2, 4, "no closing ')'"},
    {"void main() {\n}\n}", 3, 1, "closes nothing"},
    {"uniform float a\nuniform float b;", 2, 1, "expected ';', not 'uniform'"},
    {"#version 400\nsubroutine vec4 F();", 2, 1, "not supported"},
};

TEST_LOOP(a_mistake_is_located, GF_COUNT(mistakes))
{
    const gf_diag *error = shader_error(mistakes[_i].text);
    ASSERT_CONTAINS(error->message, mistakes[_i].message);
    ck_assert_str_eq(error->path, "a.frag");
    ck_assert_uint_eq(error->line, mistakes[_i].line);
    ck_assert_uint_eq(error->column, mistakes[_i].column);
}

TEST(includes_are_found_beside_their_file_before_the_folders)
{
    test_write("lib/outer.glsl",
               "#include \"inner.glsl\"\n#include <far.glsl>");
    test_write("lib/inner.glsl", "\xEF\xBB\xBFnear\r\n");
    test_write("one/inner.glsl", "wrong");
    test_write("one/far.glsl", "first");
    test_write("two/far.glsl", "wrong");
    const char *folders[] = {"one", "two"};
    ck_assert_str_eq(
        shader_tokens((gf_glsl_desc){.include_folders = {folders, 2}},
                      "#include \"lib\\outer.glsl\" // why\n"
                      "#if 0\n#include \"gone\"\n#endif"),
        "near first");
}

TEST(a_file_is_read_once_by_any_path_if_it_asks)
{
    test_write("lib/once.glsl", "#pragma once\n#include \"once.glsl\"\nonce");
    test_write("again.glsl", "again");
    test_write("guarded.glsl",
               "#ifndef G\n#define G\n#include \"guarded.glsl\"\ng\n#endif");
    ck_assert_str_eq(shader_tokens(plain, "#include \"lib/once.glsl\"\n"
                                          "#include \"lib/../lib/once.glsl\"\n"
                                          "#include \"again.glsl\"\n"
                                          "#include \"again.glsl\"\n"
                                          "#include \"guarded.glsl\""),
                     "once again again g");
}

TEST(an_include_cycle_is_an_error)
{
    test_write("b.glsl", "#include \"c.glsl\"");
    test_write("c.glsl", "\n#include \"b.glsl\"");
    const gf_diag *error = shader_error("#include \"b.glsl\"");
    ASSERT_CONTAINS(error->message, "include cycle");
    ASSERT_CONTAINS(error->path, "c.glsl");
    ck_assert_uint_eq(error->line, 2);
}

TEST(an_included_pipe_is_refused)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ASSERT_CONTAINS(shader_error("#include \"pipe\"")->message, "a pipe");
}

TEST(includes_that_multiply_stop_at_a_limit)
{
    for (int i = 0; i < 40; i++)
        test_write(test_format("%d", i),
                   repeated(test_format("#include \"%d\"\n", i + 1), 2));
    test_write("40", "");
    ck_assert_int_eq(shader_error("#include \"0\"")->code, GF_DIAG_LIMIT);
}

static const char *nested(const char *open, const char *core, const char *close)
{
    return test_format("%s%s%s", repeated(open, 1000), core,
                       repeated(close, 1000));
}

static const char *doubling(const char *leaf)
{
    const char *text = test_format("#define M0 %s\n", leaf);
    for (int i = 1; i <= 40; i++)
        text = test_format("%s#define M%d M%d M%d\n", text, i, i - 1, i - 1);
    return test_format("%sM40", text);
}

TEST_LOOP(runaway_text_stops_at_a_limit, 7)
{
    const char *const texts[] = {
        doubling("x"),
        doubling(""),
        test_format("#define F(x) x\n%s", nested("F(", "1", ")")),
        test_format("#define J(x) x##x\n#define F(x) J(x)\n%sa%s",
                    repeated("F(", 40), repeated(")", 40)),
        test_format("float a = %s;", nested("(", "1", ")")),
        test_format("void main() { %s }", nested("if (true) ", ";", "")),
        "struct A { float a; }; uniform A many[1000][1000];",
    };
    ck_assert_int_eq(shader_error(texts[_i])->code, GF_DIAG_LIMIT);
}

TEST(a_long_chain_of_else_if_is_not_nesting)
{
    shader_load(test_format("void main() { %s }",
                            nested("if (true) ; else ", ";", "")));
}
