#include "shader.h"

static const struct {
    bool guarded;
    const char *functions, *body;
} shaders[] = {
    {false, "", ""},
    {false, "", "for (int i = 0; i < 60000; i++) x++;"},
    {true, "", "for (int i = 0; i < 65535; i++) x++;"},
    {false, "", "for (int i = 99; i >= 0 && x < 3.; i -= 2) x += float(i);"},
    {false, "", "for (float t = 0.; t <= 1.; t += .01) x += t;"},
    {true, "", "for (float t = 1e9; t < 1.0001e9; t += 9.) x += t;"},
    {true, "", "for (uint i = 9u; i >= 0u; i--) x++;"},
    {true, "", "for (int i = 0; i < 9; i--) x++;"},
    {true, "", "for (int i = 0; i < 9; i += 0) x++;"},
    {true, "", "for (int i = 0; i < 9 || x < 1.; i++) x++;"},
    {true, "", "for (int i = 0; i < 9 && true ? true : true; i++) x++;"},
    {true, "", "for (int i = 0; i < n; i++) x++;"},
    {true, "", "for (int i = n; i < 9; i++) x++;"},
    {false, "", "float steps = 50; for (int i = 0; i < steps; i++) x++;"},
    {true, "", "int m = 5; for (int i = 0; i < m; i++) m++;"},
    {true, "const int m = 5;", "int m = n; for (int i = 0; i < m; i++) x++;"},
    {true, "", "for (int i = 0; i < 9; i++) if (x < 1.) i = 0;"},
    {true, "", "for (int i = 0; i < 9; i++) --(i);"},
    {true, "", "for (int i = 0; i < 9; i++) i.x = 0;"},
    {true, "void f(inout int a) {}", "for (int i = 0; i < 9; i++) f(i);"},
    {true, "", "for (float t = 0.; t < 9.; t++) modf(x, t);"},
    {false, "void f(int a) {}", "for (int i = 0; i < 9; i++) f(i);"},
    {true, "", "while (x < 1.) x += .1;"},
    {true, "", "do x += .1; while (x < 1.);"},
    {true, "", "for (;;) break;"},
    {false, "", "switch (n) { case 1: x++; default: break; }"},
    {false, "void unused() { for (;;); }", ""},
    {true, "float f() { for (;;); return 1.; } float g = f();", ""},
    {false, "void f() { for (int i = 0; i < 200; i++); }",
     "for (int i = 0; i < 200; i++) f();"},
    {true, "void f() { for (int i = 0; i < 200; i++); }",
     "for (int i = 0; i < 200; i++) { f(); f(); }"},
    {true,
     "void f(int a) { for (int i = 0; i < 300; i++); }"
     "void f() { for (int i = 0; i < 300; i++) f(i); }",
     "f();"},
    {true, "void f(); void g() { f(); } void f() { for (;;); }", "g();"},
};

TEST_LOOP(the_guard_is_left_out_only_if_loops_are_provably_short,
          GF_COUNT(shaders))
{
    const gf_glsl *shader =
        shader_load(test_format("uniform int n; float x; %s void main() { %s }",
                                shaders[_i].functions, shaders[_i].body));
    gf_glsl_emit_desc desc = {.stages[GF_STAGE_FRAGMENT] = shader};
    ck_assert(!shader_emit(desc).guarded);
    desc.llvmpipe = true;
    ck_assert_int_eq(shader_emit(desc).guarded, shaders[_i].guarded);
}

TEST(a_folded_uniform_bounds_a_loop)
{
    double count = 8;
    gf_glsl_emit_desc desc = {
        .stages[GF_STAGE_FRAGMENT] = shader_load(
            "uniform int n; void main() { for (int i = 0; i < n * 2; i++); }"),
        .constants = &(gf_glsl_constant){"n", &count},
        .constant_count = 1,
        .llvmpipe = true};
    ck_assert(!shader_emit(desc).guarded);
    count = 40000;
    ck_assert(shader_emit(desc).guarded);
}
