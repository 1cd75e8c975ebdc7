#include "base/text.h"
#include "support/loading.h"

#include <sys/stat.h>

#define PASS "passes:\n- fragment: a.frag\n"
#define UNIFORM(value) PASS "  uniforms:\n    x: " value "\n"

static const struct {
    const char *yaml;
    size_t line, column;
    const char *message, *hint;
} mistakes[] = {
    {PASS "  fromat: rgba16f\n", 3, 3, "unknown pass key 'fromat'",
     "did you mean 'format'?"},
    {PASS "  format: rgba16ff\n", 3, 11, "cannot be 'rgba16ff'", "'rgba16f'"},
    {"", 1, 1, "empty", NULL},
    {"size: 64x64\n", 1, 1, "needs the key 'passes'", NULL},
    {"passes:\n- fragment:\xC2\xA0"
     "a.frag\n",
     2, 12, "no-break space", "plain space"},
    {"passes: []\n", 1, 9, "at least one pass", NULL},
    {"version: 2\nnew: 1\n" PASS, 1, 10, "version 1", "newer"},
    {"passes:\n\t- fragment: a.frag\n", 2, 1, "tab", "spaces"},
    {PASS "  fragment: b.frag\n", 3, 3, "'fragment' is repeated", "'- '"},
    {PASS "  clear: #ff8800\n", 3, 3, "'clear' has no value", "\"#ff8800\""},
    {PASS "  clear: [0, 0, 0\n", 4, 1, "invalid YAML", "opens on line 3"},
    {PASS "---\n" PASS, 3, 1, "second YAML document", NULL},
    {"# caf\xE9\n" PASS, 1, 7, "not UTF-8", "save"},
    {"# \xC3\xA9\xC3\xA9\nparams: { \xC3\xA9: 1, \xC3\xA9: 2 }\n", 2, 17,
     "repeated", NULL},
    {UNIFORM("0,5"), 4, 9, "a comma outside a list", "0.5"},
    {PASS "  uniforms: { x: 0,5 }\n", 3, 20, "comma before '5'", "point"},
    {PASS "  uniforms: { x: max(1, 2) }\n", 3, 25, "comma before '2)'",
     "quotes"},
    {UNIFORM("[max(1, 2), 0]"), 4, 9, "unbalanced brackets", "quotes"},
    {UNIFORM("sin (t)"), 4, 11, "a space before a bracket", "follows its name"},
    {UNIFORM("! t"), 4, 8, "for a tag", "x == 0"},
    {UNIFORM("!t + 0.5"), 4, 8, "'!t' for a tag", "x == 0"},
    {UNIFORM("!vec [1, 2]"), 4, 8, "'!vec' for a tag", NULL},
    {UNIFORM("2 3"), 4, 8, "\"3\"", NULL},
    {UNIFORM("t=5"), 4, 9, "assignment", "=="},
    {"params: { v: [3, 4] }\n" UNIFORM("v / length(v)"), 5, 19,
     "vector inside length()", "length(v.x"},
    {"fps: 99999999999.5\n" PASS, 1, 6, "not a frame rate", NULL},
    {UNIFORM("t % 2"), 4, 10, "percent", "mod"},
    {UNIFORM("2 * * 3"), 4, 8, "cannot read the expression", NULL},
    {UNIFORM("sqrt(-1)"), 4, 8, "not a finite number", NULL},
    {UNIFORM(".nan"), 4, 8, "cannot read the expression", NULL},
    {UNIFORM("rnd()"), 4, 8, "unknown function 'rnd'", NULL},
    {"params: { reach: 1 }\n" UNIFORM("'2 * raech'"), 5, 13,
     "unknown name 'raech'", "'reach'"},
    {UNIFORM("camera.postion"), 4, 8, "unknown name", "'camera.position'"},
    {UNIFORM("'#ff88zz'"), 4, 8, "not a colour", NULL},
    {UNIFORM("{ keys: [[1, 0], [0, 1]] }"), 4, 25, "comes after", NULL},
    {UNIFORM("{ keys: [[0, 0], [1, [1, 2]]] }"), 4, 25, "has 2 numbers", NULL},
    {"params: { a: b + 1, b: a * 2 }\n" UNIFORM("a"), 1, 11,
     "depends on itself", NULL},
    {"params: { a: b, b: a }\n" UNIFORM("a"), 1, 11, "depends on itself", NULL},
    {"duration: 1 + t\n" PASS, 1, 11, "cannot change with time", NULL},
    {"duration: -1\n" PASS, 1, 11, "must be above 0", NULL},
    {"duration: 1e8\n" PASS, 1, 11, "over 10000000 frames", NULL},
    {"size: 70000x10\n" PASS, 1, 7, "65536", NULL},
    {"size: 0x10\n" PASS, 1, 7, "not a size", "640x360"},
    {"fps: 0\n" PASS, 1, 6, "not a frame rate", NULL},
    {"seed: 1.5\n" PASS, 1, 7, "whole number", NULL},
    {"passes:\n- fragment: gone.frag\n", 2, 13, "cannot read 'gone.frag'",
     NULL},
    {"passes:\n- name: a\n", 2, 3, "needs 'fragment'", NULL},
    {"passes:\n- draws: [{ mesh: cueb }]\n", 2, 19, "no mesh named 'cueb'",
     "'cube'"},
    {"passes:\n- { draws: [], uniforms: {} }\n", 2, 16, "belongs in each draw",
     NULL},
    {UNIFORM("pass1"), 4, 8, "cannot read what it is drawing",
     "pass1.previous"},
    {UNIFORM("b") "- { name: b, fragment: a.frag }\n", 4, 8, "drawn later",
     "b.previous"},
    {UNIFORM("pass1.previus"), 4, 8, "cannot be 'previus'", "'previous'"},
    {UNIFORM("pass1.depth.previous"), 4, 8, "has no depth", NULL},
    {"textures: { a: a.png }\n" PASS "  name: a\n", 4, 9,
     "another pass or texture", NULL},
    {"textures: { a: { file: a.png, octaves: 2 } }\n" PASS, 1, 31,
     "does not apply", NULL},
    {"textures: { a: { wrap: repeat } }\n" PASS, 1, 16, "needs one of", NULL},
    {PASS "- effect: blom\n", 3, 11, "cannot be 'blom'", "'bloom'"},
    {PASS "- { effect: bloom, with: { radus: 1 } }\n", 3, 28,
     "no parameter 'radus'", "'radius'"},
    {PASS "- effect: depth_of_field\n", 3, 11, "needs depth", NULL},
    {"passes:\n- effect: scene.yaml\n", 2, 11, "uses itself", NULL},
    {"include: scene.yaml\n" PASS, 1, 10, "includes itself", NULL},
    {"groups: { g: { group: g } }\npasses:\n- draws: { group: g }\n", 1, 14,
     "refers to itself", NULL},
    {"params: &a [*a]\n" PASS, 1, 13, "no anchor", NULL},
};

TEST_LOOP(a_mistake_is_located_and_explained, GF_COUNT(mistakes))
{
    const gf_diag *error = test_load_error(mistakes[_i].yaml, NULL);
    ASSERT_CONTAINS(error->message, mistakes[_i].message);
    ck_assert_str_eq(error->path, "scene.yaml");
    ck_assert_msg(error->line == mistakes[_i].line &&
                      error->column == mistakes[_i].column,
                  "'%s' is at %zu:%zu", error->message, error->line,
                  error->column);
    if (mistakes[_i].hint)
        ASSERT_CONTAINS(error->hint, mistakes[_i].hint);
}

TEST(an_error_shows_the_line_with_a_caret_and_a_hint)
{
    test_write("s.yaml", PASS "  fromat: rgba16f\n");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "s.yaml:3:3: error: unknown pass key 'fromat'\n"
                    "  |   fromat: rgba16f\n"
                    "  |   ^\n"
                    "hint: did you mean 'format'?\n");
}

TEST(an_error_in_code_written_in_place_has_the_scene_s_line)
{
    test_write("s.yaml",
               "passes:\n- fragment:\n    code: |\n      #version 330\n\n"
               "      out vec4 c;\n      void main() { c = nothing; }\n");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "s.yaml:7:25: error");
}

/* Each level names the one before it ten times. */
static const char *avalanche(const char *first, const char *use)
{
    gf_text text = {0};
    gf_text_add(&text, first);
    for (int i = 1; i <= 12; i++) {
        gf_text_format(&text, "  a%d: %s [", i,
                       use[0] == '*' ? test_format("&a%d", i) : "");
        for (int k = 0; k < 10; k++)
            gf_text_format(&text, "%sa%d%s, ", use, i - 1,
                           use[0] == '{' ? "}" : "");
        gf_text_add(&text, "]\n");
    }
    return gf_text_finish(&text, test_arena());
}

TEST_LOOP(a_scene_that_multiplies_itself_is_refused_under_a_memory_cap, 4)
{
    const char *scenes[] = {
        test_format("%s" PASS, avalanche("params:\n  a0: &a0 1\n", "*")),
        test_format("%s" UNIFORM("a12"), avalanche("params:\n  a0: 1\n", "")),
        test_format("%s" UNIFORM("a12"),
                    avalanche("params:\n  a0: white\n", "")),
        test_format("%spasses: [{ draws: { group: a12 } }]",
                    avalanche("groups:\n  a0: []\n", "{group: ")),
    };
    ck_assert_int_eq(test_load_error(scenes[_i], NULL)->code, GF_DIAG_LIMIT);
#ifndef __SANITIZE_ADDRESS__
    ASSERT_CONTAINS(
        test_expect(2, "ulimit -v 1500000; goldframe check -j1 scene.yaml").err,
        "over");
#endif
}

TEST(deep_nesting_is_refused)
{
    gf_text text = {0};
    for (int i = 0; i < 100000; i++)
        gf_text_add(&text, "[");
    ck_assert_int_eq(
        test_load_error(gf_text_finish(&text, test_arena()), NULL)->code,
        GF_DIAG_LIMIT);
}

TEST_LOOP(a_pipe_or_a_device_as_an_input_does_not_hang, 4)
{
    static const char *const scenes[] = {
        "passes: [{ fragment: pipe }]", "passes: [{ fragment: /dev/zero }]",
        "include: pipe\n" PASS,
        "passes: [{ draws: { sprite: [0, 0, 1, 1], uniforms: { image: { "
        "texture: { file: pipe } } } } }]"};
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    test_write("s.yaml", scenes[_i]);
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "a pipe or a device");
}
