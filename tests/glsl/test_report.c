#include "shader.h"

#include <string.h>

static gf_glsl_program emit(const char *text)
{
    return shader_emit(
        (gf_glsl_emit_desc){.stages[GF_STAGE_FRAGMENT] = shader_load(text)});
}

/* The line of the driver's text on which `part` first stands. */
static int line_of(const gf_glsl_program *program, const char *part)
{
    const char *text = program->text[GF_STAGE_FRAGMENT];
    const char *found = strstr(text, part);
    ck_assert_ptr_nonnull(found);
    int line = 1;
    for (; text < found; text++)
        line += *text == '\n';
    return line;
}

static const struct {
    const char *before, *after;
} logs[] = {
    {"0:1(1): warning: unused\n0:", "(1): error: `tnit' undeclared\n"},
    {"0(1) : warning C7050: unused\n0(",
     ") : error C1503: undefined variable \"tnit\"\n"},
    {"WARNING: 0:1: unused\r\nERROR: 0:",
     ": 'tnit' : undeclared identifier\r\nERROR: 1 compilation errors."},
};

TEST_LOOP(each_drivers_log_leads_to_the_authors_column, GF_COUNT(logs))
{
    gf_glsl_program program =
        emit("#line 70\nuniform vec4 tnit;\nvoid main() {\n"
             "\tgl_FragColor   =   tnit * 2.;\n}");
    gf_glsl_report(&program, GF_STAGE_FRAGMENT,
                   test_format("%s%d%s", logs[_i].before,
                               line_of(&program, "= tnit"), logs[_i].after),
                   shader_diags());
    ck_assert_uint_eq(shader_diags()->count, 1);
    const gf_diag *error = shader_diags()->items;
    ck_assert_uint_eq(error->line, 4);
    ck_assert_uint_eq(error->column, 21);
    ASSERT_CONTAINS(error->message, "tnit");
}

TEST(nvidias_extension_and_link_errors_are_placed)
{
    gf_glsl_program program = emit("#extension GL_NO_such : require\n"
                                   "void f() {}\nvoid main() { f(); }");
    gf_glsl_report(&program, GF_STAGE_FRAGMENT,
                   "0(3) : error C0202: extension NO_such not supported\n",
                   shader_diags());
    gf_glsl_report_link(
        &program,
        test_format(
            "Fragment info\n-------------\n0(%d) : error C3002: call to "
            "undefined function \"void f();\"\n",
            line_of(&program, " f();")),
        shader_diags());
    const gf_diag *errors = shader_diags()->items;
    ck_assert(errors[0].line == 1 && errors[0].column == 12);
    ck_assert(errors[1].line == 3 && errors[1].column == 15);
}

TEST(a_log_of_unknown_form_is_passed_on)
{
    gf_glsl_program program = emit("void main() {}");
    gf_glsl_report(&program, GF_STAGE_FRAGMENT, "Internal fault 7\n",
                   shader_diags());
    ASSERT_CONTAINS(shader_diags()->items->message, "Internal fault 7");
    ck_assert_str_eq(shader_diags()->items->path, "a.frag");
}

static const struct {
    const char *text, *place, *hint;
} mistakes[] = {
    {"#include \"lib/a.glsl\"\nvoid main() { gl_FragColor = vec4(f()); }",
     "lib/a.glsl:3:17: error: 'missing' undeclared", "included from a.frag:1"},
    {"#define GREY vec4(levle)\nfloat level;\n"
     "void main() { gl_FragColor = GREY; }",
     "a.frag:3:30: error",
     "'level'? (the macro 'GREY' brings this from a.frag:1)"},
    {"#define GREY(x) vec4(x)\nvoid main() {\n gl_FragColor = GREY(u_time); }",
     "a.frag:3:22: error", "uniform float u_time;"},
    {"#version 120\nvoid main() {\n  float a = 1.\n  gl_FragColor = "
     "vec4(a);\n}",
     "a.frag:4:3: error: syntax error", "';'"},
    {"void main() {\n  gl_FragColor = vec4(smoothstpe(0., 1., .5));\n}",
     "a.frag:2:23: error", "did you mean 'smoothstep'?"},
    {"#version 330\nvoid main() {\n  vec3 filter = vec2(1);\n}",
     "a.frag:3:17: error", "constructor"},
    {"void main() { gl_FragColor = f(); }\nvec4 f() { return vec4(1); }",
     "a.frag:1:30: error", "further down"},
    {"#version 330\n\n#extension GL_NONE_such : require\nvoid main() {}",
     "a.frag:3:12: error", "lacks it"},
    {"\nvec4 f();\nvoid main() { gl_FragColor = f(); }",
     "a.frag:3:30: error: 'f' is declared, but has no body", "define it"},
    {"void main() { gl_FragColor = vec4(1) / true; }", "a.frag:1:38: error",
     "convert"},
    {"void mainImage(out vec4 c, vec2 p) {}", "has no main()", "`effect:`"},
    {"#version 130\nlayout(push_constant) uniform A { float a; };\nvoid main() "
     "{}",
     "a.frag:2:8: error", "Vulkan"},
    {"uniform int n; uniform float a[n]; void main() {}",
     "a.frag:1:32: error: the size of an array", "`const`"},
    {"float f() { return 1.; }", "has no main()", "#include"},
};

TEST_LOOP(a_real_drivers_error_has_the_authors_place_and_a_hint,
          GF_COUNT(mistakes))
{
    test_write("lib/a.glsl", "float f()\n{\n    return 2. * missing;\n}");
    test_write("a.frag", mistakes[_i].text);
    test_write("a.yaml", "passes: [{fragment: a.frag}]");
    const char *err =
        test_expect(2, "goldframe check a.yaml --device software").err;
    ASSERT_CONTAINS(err, mistakes[_i].place);
    ASSERT_CONTAINS(strstr(err, "hint: "), mistakes[_i].hint);
    ck_assert_msg(!strstr(err, "gf_"), "%s", err);
    ck_assert_msg(!strstr(strstr(err, "hint: "), "error:"), "%s", err);
}
