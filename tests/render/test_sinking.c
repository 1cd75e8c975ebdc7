/* Branches that leave a loop are moved to after it, and must mean the same. */
#include "render/scenes.h"

#include <string.h>

/* For x from 0 to 7, each body of `float f(int x)` returns 3 * x + 1. */
static const struct {
    const char *body;
    bool moves;
} loops[] = {
    {"float r = 0; for (int i = 0; i < n; i++) { float y = 3 * i;\n"
     "if (i == x) { r = next(y); break; } } return r;",
     true},
    {"for (int i = 0; i < n; i++) { if (i == x) return next(3 * i); } return "
     "0.0;",
     true},
    /* Two exits, one with an `else`, and a name that the branch hides. */
    {"float r; int i = -1; while (i++ < n) { Pair p = Pair(i, 3);\n"
     "if (i == 4) { float p = p.b * x; r = next(p); break; }\n"
     "else if (i == x) { r = next(p.a * p.b); break; } } return r;",
     true},
    /* The inner exit comes back to the outer loop. */
    {"float r = 1; for (int i = 0; i < x; i++) for (int j = 0; j < n; j++) {\n"
     "if (j == 2) { r += next(j); break; } } return r;",
     true},
    {"for (int i = 0; i < n; i++) { if (i == x) { float r;\n"
     "for (int j = 0; j < n; j++) { if (j == 3) { r = next(i * j); break; } }\n"
     "return r; } } return 0.0;",
     true},
    /* These only seem to leave. */
    {"float r = 1; for (int i = 0; i < n; i++) {\n"
     "if (i < n) { r = next(3 * i); if (i == x) break; } } return r;",
     false},
    {"float r = 1; for (int i = 0; i < n; i++) {\n"
     "if (i < n) { r = next(3 * i); if (i < x) continue; break; } } return r;",
     false},
    {"float r = 1; for (int i = 0; i < x; i++) { switch (n) { default:\n"
     "if (i < n) { r += next(2); break; } } } return r;",
     false},
    /* A constant goes along, but a derivative stays. */
    {"for (int i = 0; i < n; i++) { const int k = 3;\n"
     "if (i == x) { float a[k]; return next(a.length() * i + k - 3); } } "
     "return 0.0;",
     true},
    {"for (int i = 0; i < n; i++) {\n"
     "if (i == x) return next(3 * i + dFdx(1.0)); } return 0.0;",
     false},
};

static void write_loop(const char *body)
{
    write_fragment("a.frag",
                   test_format("uniform int n; struct Pair { float a, b; };\n"
                               "float next(float y) { return y + 1; }\n"
                               "float f(int x) { %s }",
                               body),
                   "vec4(f(int(gl_FragCoord.x)) / 255)");
}

static bool is_sunk(void)
{
    return strstr(test_expect(0, "goldframe check a.frag --set n=9+t --device "
                                 "software --dump-glsl -D GF_OPTIMISE_SSA=0")
                      .out,
                  "gf_taken") != NULL;
}

static const char scene[] =
    "passes: [{fragment: a.frag, uniforms: {n: 9 + t}}]";

TEST_LOOP(a_loop_means_the_same_with_its_exits_moved, GF_COUNT(loops))
{
    write_loop(loops[_i].body);
    ck_assert_int_eq(is_sunk(), loops[_i].moves);
    const gf_image *image = draw_scene(scene, 0);
    for (int x = 0; x < 8; x++)
        ck_assert_int_eq(test_pixel(image, x, 0)[0], 3 * x + 1);
}

TEST(an_error_in_a_moved_branch_keeps_its_place)
{
    write_loop("for (int i = 0; i < n; i++) {\n"
               "if (i == x) return next(nothing);\n} return 0.0;");
    ASSERT_CONTAINS(refuse_scene(scene), "a.frag:5:25:");
}
