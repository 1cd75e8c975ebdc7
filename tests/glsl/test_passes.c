/* What the passes leave out, and how the text reaches the user. */
#include "shader.h"
#include "support/picture.h"

#include <string.h>

static const char *rewritten(const char *text)
{
    return shader_emit((gf_glsl_emit_desc){.stages[GF_STAGE_FRAGMENT] =
                                               shader_load(text),
                                           .llvmpipe = true})
        .text[GF_STAGE_FRAGMENT];
}

/* Each declares `vec2 v` or `vec2 v[2]`, and then reads all of it. */
static const struct {
    bool zeroed;
    const char *body;
} variables[] = {
    {true, "vec2 v;"},
    {false, "vec2 v; v = u;"},
    {true, "vec2 v; v += u;"},
    {true, "vec2 v; v.x = 1.;"},
    {false, "vec2 v; v.x = 1.; v[1] = v.x;"},
    {true, "vec2 v; v[n] = 1.; v[1 - n] = 2.;"},
    {true, "vec2 v; if (n > 0) v = u;"},
    {false, "vec2 v; if (n > 0) v = u; else v.yx = u;"},
    {false, "vec2 v; if (n > 0) v = u; else discard;"},
    {true, "vec2 v; bool b = n > 0 && (v = u).x > 1.;"},
    {true, "vec2 v; for (int i = 0; i < n; i++) v = u;"},
    {false, "vec2 v; for (int i = 0; i < 2; i++) v = u;"},
    {true, "vec2 v; do { if (n > 0) break; v = u; } while (false);"},
    {false, "vec2 v; for (;;) { v = u; if (n > 0) break; }"},
    {true, "vec2 v; switch (n) { case 0: v = u; }"},
    {false, "vec2 v; switch (n) { case 0: v = u; break; default: v = -u; }"},
    {false, "vec2 v; set(v);"},
    {false, "vec2 v[2]; for (int i = 0; i < 2; i++) v[i] = u;"},
    {true, "vec2 v[2]; for (int i = 0; i < 1; i++) v[i] = u;"},
    {true, "vec2 v[2]; for (int i = 0; i < 2; i++) if (n > i) v[i] = u;"},
};

TEST_LOOP(only_what_may_be_read_unset_is_zeroed, GF_COUNT(variables))
{
    const char *text =
        rewritten(test_format("#version 330\nuniform vec2 u; uniform int n; "
                              "out vec4 c; void set(out vec2 a) { a = u; }"
                              "void main() { %s c = vec4(v == v); }",
                              variables[_i].body));
    ck_assert_msg((strstr(text, "vec2(0.0)") != NULL) == variables[_i].zeroed,
                  "%s", text);
}

TEST_LOOP(a_global_is_followed_through_calls, 2)
{
    const char *text =
        rewritten(test_format("#version 330\nvec2 g; out vec4 c; void set() { "
                              "g = vec2(1); } void get() { c = g.xyxy; }"
                              "void main() { %s }",
                              _i ? "get(); set();" : "set(); get();"));
    ck_assert_int_eq(strstr(text, "vec2(0.0)") != NULL, _i);
}

TEST(a_table_is_lifted_and_a_safe_counter_left_bare)
{
    const char *text = rewritten(
        "#version 330\nvoid main() { int a[] = int[](1, 2, 3, 4);"
        "for (int i = 0; i < 2; i++) gl_FragColor += a[i * 2 + 1]; }");
    ASSERT_CONTAINS(text, "\nconst int a[4] = int[4](1, 2, 3, 4);");
    ck_assert_ptr_null(strstr(text, "clamp"));
}

TEST(every_stage_is_parsed_and_printed)
{
    static const char *const bodies[GF_STAGE_COUNT] = {
        [GF_STAGE_TESS_CONTROL] =
            "layout(vertices = 3) out; patch out float p; void main() { p = 1; "
            "barrier();"
            "gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position; "
            "gl_TessLevelOuter[0] = 2; }",
        [GF_STAGE_TESS_EVALUATION] = "layout(triangles) in; void main() { "
                                     "gl_Position = gl_TessCoord.xyzz; }",
        [GF_STAGE_GEOMETRY] =
            "layout(points) in; layout(points, max_vertices = 1) out; in Data "
            "{ vec2 uv; } given[];"
            "void main() { gl_Position = given[0].uv.xyxy; EmitVertex(); }",
        [GF_STAGE_COMPUTE] =
            "layout(local_size_x = 2 * 4) in; shared uint total; layout(rgba8) "
            "writeonly uniform image2D picture;"
            "buffer Cells { uint cells[]; }; void main() { atomicAdd(total, "
            "cells[cells.length() - 1]);"
            "imageStore(picture, ivec2(gl_GlobalInvocationID), vec4(total)); }",
    };
    static const char *const printed[GF_STAGE_COUNT] = {
        [GF_STAGE_TESS_CONTROL] = "gl_TessLevelOuter[0] = 2.0;",
        [GF_STAGE_TESS_EVALUATION] = "layout(triangles) in ;",
        [GF_STAGE_GEOMETRY] = "} given[];",
        [GF_STAGE_COMPUTE] = "layout(local_size_x = 8) in ;",
    };
    gf_glsl_emit_desc desc = {0};
    for (gf_stage stage = GF_STAGE_TESS_CONTROL; stage < GF_STAGE_COUNT;
         stage++)
        desc.stages[stage] =
            shader_try((gf_glsl_desc){.stage = stage},
                       test_format("#version 430\n%s", bodies[stage]));
    const gf_glsl_program program = shader_emit(desc);
    for (gf_stage stage = GF_STAGE_TESS_CONTROL; stage < GF_STAGE_COUNT;
         stage++)
        ASSERT_CONTAINS(program.text[stage], printed[stage]);
}

TEST(check_prints_what_the_driver_gets)
{
    test_write("a.frag", "#define TWO 2\nvoid main() { mediump float a; "
                         "gl_FragColor = vec4(a * TWO); }");
    const char *out = test_expect(0, "goldframe check a.frag --dump-glsl").out;
    ASSERT_CONTAINS(out, "// The vertex shader of pass");
    ASSERT_CONTAINS(out,
                    "    float a = 0.0;\n    gl_FragColor = vec4(a * 2.0);\n");
}

/* A name of ours that the author has taken makes the rewritten text wrong. */
TEST(a_refusal_of_the_rewritten_text_alone_is_our_error)
{
    test_write(
        "a.frag",
        "#version 330\nuniform float gf_no_bits = 1.0; uniform float u_time;\n"
        "void main() { gl_FragColor = vec4(gf_no_bits / u_time); }");
    const char *err =
        test_expect(
            2, "goldframe render a.frag --frames 0 --device software -o a.png")
            .err;
    ASSERT_CONTAINS(err, "not as goldframe rewrites it");
    ASSERT_CONTAINS(err, "bug in goldframe");
}

TEST(a_turned_vector_keeps_its_length)
{
    test_write("a.frag",
               "void mainImage(out vec4 c, vec2 p) { vec2 v = vec2(.8, 0); "
               "float a = 6.2831853 / 60. + iTime;"
               "for (int i = 0; i < 3600; i++) v = mat2(cos(a), sin(a), "
               "-sin(a), cos(a)) * v; c = vec4(length(v)); }");
    ASSERT_PIXEL(test_render("a.frag --size 2x2 --frames 0"), 0, 0, 204, 204,
                 204, 0);
}
