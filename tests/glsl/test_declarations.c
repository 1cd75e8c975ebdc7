#include "shader.h"

#include "base/text.h"

/* "type name[length]" for each, with a star if it is referenced. */
static const char *describe(const gf_glsl_variables *list)
{
    gf_text text = {0};
    for (size_t i = 0; i < list->count; i++) {
        const gf_glsl_variable *variable = &list->items[i];
        gf_text_format(&text, "%s%s %s", i > 0 ? ", " : "", variable->type_name,
                       variable->name);
        if (variable->array_length > 0)
            gf_text_format(&text, "[%d]", variable->array_length);
        gf_text_add(&text, variable->referenced ? "*" : "");
    }
    return gf_text_finish(&text, test_arena());
}

static const struct {
    const char *text, *uniforms;
} listings[] = {
    {"uniform highp vec3 a, b[2]; uniform float[3] c;",
     "vec3 a, vec3 b[2], float c[3]"},
    {"#define N 3\nconst int M = N * 2 + 1; const float H = 2.5;\n"
     "uniform int a[M / 2], b[int(H * 2.)], c[max(N, 4)], d[a.length() + 1];",
     "int a[3]*, int b[5], int c[4], int d[4]"},
    {"const ivec2 GRID = ivec2(3, 2 * 2), SQUARE = ivec2(GRID.y);\n"
     "uniform int a[GRID.x * GRID.y], b[SQUARE.t];",
     "int a[12], int b[4]"},
    {"uniform float k[] = float[](1., max(2., 3.), 4.);", "float k[3]"},
    {"uniform float a, b, c; float f(float a) { float b = b; return a + b; }",
     "float a, float b*, float c"},
    {"uniform float x; void f(vec2 v) { v.x = 1.; }", "float x"},
    {"uniform float a;\n#if 0\nfloat b = a;\n#endif\n// a", "float a"},
    {"struct L { vec3 color; float k[2]; }; uniform L lights[2];\n"
     "vec3 f(L l) { return l.color; } vec3 g() { return f(lights[0]); }",
     "vec3 lights[0].color*, float lights[0].k[2], vec3 lights[1].color*, "
     "float lights[1].k[2]"},
    {"layout(std140) uniform A { mat4 m; float unused; }; mat4 n = m;",
     "mat4 m*, float unused"},
    {"uniform A { float k; } a; float k = a.k;", "float a.k*"},
    {"uniform float grid[2][3];", "float grid[0][3], float grid[1][3]"},
    {"buffer Data { float values[]; }; float f = values[0];", "buffer Data*"},
    {"uniform sampler2D buffer, sample; vec4 c = texture2D(sample, vec2(0));",
     "sampler2D buffer, sampler2D sample*"},
};

TEST_LOOP(uniforms_are_listed_as_the_author_reaches_them, GF_COUNT(listings))
{
    ck_assert_str_eq(describe(&shader_load(listings[_i].text)->uniforms),
                     listings[_i].uniforms);
}

TEST(a_uniform_knows_its_shape_and_place)
{
    const gf_glsl *shader =
        shader_load("uniform mat2x3 m; uniform uvec2 u = uvec2(1);"
                    "uniform Block { samplerCube c; } block;"
                    "uniform sampler2DArray layers;");
    const gf_glsl_variable *all = shader->uniforms.items;
    ck_assert(all[0].base == GF_GLSL_FLOAT && !all[0].initialised);
    ck_assert(all[0].rows == 3 && all[0].columns == 2);
    ck_assert_uint_eq(all[0].span.offset, 15);
    ck_assert(all[1].base == GF_GLSL_UINT && all[1].initialised);
    ck_assert(all[2].base == GF_GLSL_SAMPLER_CUBE && all[2].in_block);
    ck_assert_str_eq(all[2].driver_name, "Block.c");
    ck_assert_int_eq(all[3].base, GF_GLSL_SAMPLER);
}

TEST(a_varying_leaves_one_stage_and_enters_the_other)
{
    const char *text = "varying vec2 uv; varying vec4 gl_TexCoord[];"
                       "layout(location = 1 + 2) flat in int id; out vec4 o;"
                       "void f(in float a, out float b) {}";
    const gf_glsl *vertex = shader_try((gf_glsl_desc){0}, text);
    ck_assert_str_eq(describe(&vertex->inputs), "int id");
    ck_assert_str_eq(describe(&vertex->outputs), "vec2 uv, vec4 o");
    const gf_glsl *fragment = shader_load(text);
    ck_assert_str_eq(describe(&fragment->inputs), "vec2 uv, int id");
    ck_assert_int_eq(fragment->inputs.items[0].location, -1);
    ck_assert_int_eq(fragment->inputs.items[1].location, 3);
    ck_assert(fragment->inputs.items[1].flat);
}

TEST(subscripts_and_first_mentions_are_found)
{
    const gf_glsl *shader =
        shader_load("const int N = 2; float a[4], b[4];"
                    "void f(int i) { a[0] = a[N + 1]; b[i] = 1.; }");
    ck_assert_uint_eq(gf_glsl_subscripts(shader, "a"), 1 | 8);
    ck_assert_uint_eq(gf_glsl_subscripts(shader, "b"), ~0U);
    ck_assert_uint_eq(gf_glsl_subscripts(shader, "c"), 0);
    ck_assert_uint_eq(gf_glsl_find(shader, "N").offset, 10);
    ck_assert_ptr_null(gf_glsl_find(shader, "c").source);
}

TEST(only_live_text_is_mentioned_and_only_bodies_define)
{
    const gf_glsl *shader =
        shader_load("#define HIDDEN a\nvoid promised(); void kept(); // b\n"
                    "void kept() { gl_FragColor = vec4(1); }");
    ck_assert(gf_glsl_mentions(shader, "gl_FragColor"));
    ck_assert(!gf_glsl_mentions(shader, "a") && !gf_glsl_mentions(shader, "b"));
    ck_assert(gf_glsl_defines_function(shader, "kept"));
    ck_assert(!gf_glsl_defines_function(shader, "promised"));
}

/* By the rules of section 7.6.2.2 of OpenGL 4.6. */
static const struct {
    const char *text;
    int bytes;
} blocks[] = {
    {"layout(std430) buffer B { uint n; };", 4},
    {"layout(std430) buffer B { float a[3]; vec3 v; float b; };", 32},
    {"layout(std140) buffer B { float a[3]; vec2 v; };", 56},
    {"layout(std430) buffer; buffer B { float a[3]; vec2 v[]; };", 24},
    {"struct P { vec3 at; vec2 v; }; layout(std430) buffer B { P p[2]; };", 56},
    {"layout(std430) buffer B { float f; mat2x3 m; };", 44},
    {"layout(std430, row_major) buffer B { float f; mat2x3 m; };", 32},
    {"layout(std430) buffer B { layout(offset = 100) float f; dvec2 d; };",
     128},
};

TEST_LOOP(a_storage_block_knows_where_it_ends, GF_COUNT(blocks))
{
    ck_assert_int_eq(
        (int)shader_load(blocks[_i].text)->uniforms.items->least_bytes,
        blocks[_i].bytes);
}

TEST(reads_and_writes_are_followed_through_functions)
{
    const gf_glsl *shader = shader_load(
        "uniform image2D loaded, stored, measured;"
        "buffer Assigned { int a[]; }; buffer Counted { int n; } counted;"
        "void put(image2D to, vec4 c);"
        "void f() { put(stored, imageLoad(loaded, imageSize(measured)));"
        "    a[a.length() - 1] = atomicAdd(counted.n, 1); }"
        "void put(image2D to, vec4 c) { imageStore(to, ivec2(0), c); }");
    static const bool read[] = {true, false, false, false, true},
                      written[] = {false, true, false, true, true};
    for (size_t i = 0; i < GF_COUNT(read); i++) {
        ck_assert_int_eq(shader->uniforms.items[i].read, read[i]);
        ck_assert_int_eq(shader->uniforms.items[i].written, written[i]);
    }
}
