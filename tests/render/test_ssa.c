/* A shader that is rebuilt from its graph draws the same picture, with any
 * number of pixels to an invocation. */
#include "render/scenes.h"

#include <string.h>

enum { WIDTH = 9, HEIGHT = 13 };

/* For n from 0 to 7, each body of `int f(int n)` returns 3 * n + 1. */
static const char *const bodies[] = {
    "int r = 1; while (n-- > 0) r += 3; return r;",
    "for (int i = 0;; i++) for (int j = 0; j < nine; j++)\n"
    "if (i * 2 + j == n && j < 2) return 3 * n + 1;",
    /* An inner loop, whose result outlives pixels that leave the outer one. */
    "int r = -2, i = 0; do { int j = 0; do r++; while (++j < nine / 3 + n);\n"
    "r -= n; } while (i++ < n); return r;",
    /* Two variables that swap, and a counter that is read after its loop. */
    "int a = 1, b = 2, i = 0; for (; i < n; i++) { int t = a; a = b; b = t; }\n"
    "return 3 * i + (n % 2 == 0 ? a : b);",
    "int r = 1; for (int i = 0; i < nine; i++) { if (i >= n) continue;\n"
    "switch (i % 3) { case 0: r += 1; case 1: r += i % 3 == 0 ? 2 : 3; break;\n"
    "default: r += 3; continue; } } return r;",
    /* A loop that all pixels share, in a branch that some of them take. */
    "int r = 1; if (n > 3) for (int i = 0; i < 90; i++) r += nine / 9;\n"
    "return n > 3 ? r + 3 * n - 90 : r + 3 * n;",
    /* It would never end for the pixels that do not get there. */
    "if (n < 4) return 3 * n + 1; int r = 13; while (n != 4) { n--; r += 3; }\n"
    "return r;",
    "int a[8]; for (int i = 0; i < 8; i++) a[i] = i; a[n] *= 3;\n"
    "return a[n] + table[n].y - n;",
    "vec2 v = vec2(n, 1) * mat2(3, 1, 0, 2); v = mat2(0, 1, 1, 0) * v;\n"
    "return int(v.y * length(vec2(v.x / 2, 0)));",
};

static const struct {
    int width;
    char axis;
    bool repeats;
} footprints[] = {{1, 'x', false},  {1, 'y', true},  {2, 'x', true},
                  {4, 'x', false},  {4, 'y', false}, {8, 'x', false},
                  {16, 'x', false}, {16, 'y', true}};

static const char *options_for(size_t choice)
{
    return test_format(
        "-D GF_OPTIMISE=1 -D GF_OPTIMISE_WIDTH=%d -D GF_OPTIMISE_AXIS=%c "
        "-D GF_OPTIMISE_REPEATS=%d",
        footprints[choice].width > 1 ? footprints[choice].width : 0,
        footprints[choice].axis, footprints[choice].repeats);
}

static const char *dump(const char *options)
{
    return test_expect(0,
                       "goldframe check scene.yaml --device software "
                       "--dump-glsl %s",
                       options)
        .out;
}

/* Returns 0 if the shader is not rebuilt. */
static int width_with(const char *options)
{
    const char *text = dump(options);
    int stores = 0;
    for (const char *at = text; (at = strstr(at, "  gf_store_")); at += 2)
        stores++;
    return stores ? stores : strstr(text, " gf_pixel;") != NULL;
}

static const gf_image *draw_with(const char *options)
{
    return test_render("scene.yaml --size %dx%d --frames 0 %s", WIDTH, HEIGHT,
                       options);
}

TEST_LOOP(each_pixel_follows_its_own_path,
          GF_COUNT(bodies) * GF_COUNT(footprints))
{
    const size_t choice = (size_t)_i % GF_COUNT(footprints);
    write_fragment(
        "a.frag",
        test_format(
            "uniform int nine;\nconst ivec2 table[8] = ivec2[](ivec2(1),"
            "ivec2(2), ivec2(3), ivec2(4), ivec2(5), ivec2(6), "
            "ivec2(7), ivec2(8));\nint f(int n) { %s }",
            bodies[(size_t)_i / GF_COUNT(footprints)]),
        "vec4(f(int(gl_FragCoord.x + gl_FragCoord.y - 1) % 8) / 255.0)");
    write_scene("passes: [{fragment: a.frag, uniforms: {nine: 9 + t}}]");
    ck_assert_int_eq(width_with(options_for(choice)), footprints[choice].width);
    const gf_image *image = draw_with(options_for(choice));
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            ck_assert_int_eq(test_pixel(image, x, HEIGHT - 1 - y)[0],
                             3 * ((x + y) % 8) + 1);
    }
}

#define P "(gl_FragCoord.xy / 13.0)"
#define READ "{fragment: a.frag, uniforms: {image: a}}"

/* `width` is the most that each allows. */
static const struct {
    const char *declarations, *color, *pass;
    int width;
} draws[] = {
    {"", "vec4(dFdy(" P ".y * " P ".y) * 5, fwidth(" P ".x * " P ".y), 0, 1)",
     "{fragment: a.frag}", 4},
    {"uniform sampler2D image;", "texture(image, " P " * " P ".y * 3)", READ,
     4},
    {"", "vec4(" P ", 0.5, 1)", "{fragment: a.frag, format: srgb8}", 1},
    {"", "vec4(" P ", 0.5, 1)", "{fragment: a.frag, format: rgba16f}", 4},
    {"", "vec4(" P ", 0.5, 1)", "{fragment: a.frag, samples: 4}", 1},
    {"", "vec4(" P ", 0, 0.5)",
     "{clear: [0, 0, 1, 1], draws: [{fragment: a.frag, blend: alpha}]}", 1},
    {"in vec2 v_uv;", "vec4(v_uv, 0, 1)", "{fragment: a.frag}", 1},
    {"float f() { if (" P ".y > 0.4) discard; return 1.0; }", "vec4(f())",
     "{fragment: a.frag}", 0},
    /* Its neighbours may have left the loop. */
    {"float f() { float r = 0.1; while (r < " P ".y) r += 0.1 + fwidth(r);\n"
     "return r; }",
     "vec4(f())", "{fragment: a.frag}", 0},
};

TEST_LOOP(a_rebuilt_shader_draws_what_the_plain_one_does, GF_COUNT(draws))
{
    write_fragment("stripes.frag", "",
                   "vec4(ivec3(gl_FragCoord.xyy) % ivec3(2, 2, 5), 1)");
    write_fragment("a.frag", draws[_i].declarations, draws[_i].color);
    write_scene(test_format(
        "passes: [{name: a, fragment: stripes.frag, size: "
        "32x32, filter: mipmap, defines: {GF_OPTIMISE_SSA: 0}}, %s]",
        draws[_i].pass));
    const gf_image *plain = draw_with("-D GF_OPTIMISE=0");
    for (const char *axis = "xy"; *axis; axis++) {
        const char *options =
            test_format("-D GF_OPTIMISE_WIDTH=4 -D GF_OPTIMISE_AXIS=%c -D "
                        "GF_OPTIMISE_REPEATS=%d",
                        *axis, *axis == 'x');
        ck_assert_int_eq(width_with(options), draws[_i].width);
        assert_same_pixels(draw_with(options), plain);
    }
}

TEST_LOOP(whole_powers_are_rounded_as_in_the_plain_shader, 3)
{
    test_write("a.glsl",
               test_format("float f(float x, float n) { return pow(x, n); }\n"
                           "void mainImage(out vec4 o, vec2 p) {\n"
                           "uint b = floatBitsToUint(f(p.x / p.y, %d.0));\n"
                           "o = vec4(b & 255u) / 255.0; }\n",
                           2 + _i));
    write_scene("passes: [{effect: a.glsl}]");
    ck_assert_int_eq(width_with("-D GF_OPTIMISE_WIDTH=4"), 4);
    assert_same_pixels(draw_with("-D GF_OPTIMISE_WIDTH=4"),
                       draw_with("-D GF_OPTIMISE=0"));
}

static void write_march(void)
{
    write_fragment("a.frag",
                   "uniform float u_time;\n"
                   "float f(vec2 p) { float t = 0; for (int i = 0; i < 200; "
                   "i++) t += sin(t * p.y) * tanh(u_time) + p.x; return t; }",
                   "vec4(f(gl_FragCoord.xy))");
    write_scene("passes: [{fragment: a.frag}]");
}

TEST(only_a_large_pass_pays_for_the_longer_compile)
{
    write_march();
    ck_assert_int_eq(width_with("--size 64x64"), 0);
    ck_assert_int_ge(width_with("--size 1280x720"), 4);
    ck_assert_int_eq(width_with("--size 1280x720 -D GF_OPTIMISE_WIDTH=0"), 1);
    ck_assert_int_eq(width_with("--size 1280x720 -D GF_OPTIMISE_SSA=0"), 0);
}

static const struct {
    const char *coordinate, *footprint;
} shared[] = {{"y", "ivec2(4, 1));"}, {"x", "ivec2(1, 4));"}};

TEST_LOOP(pixels_that_share_their_work_are_drawn_together, GF_COUNT(shared))
{
    write_fragment(
        "a.frag",
        "float f(float p) { float t = 0; for (int i = 0; i < 200; "
        "i++) t += sin(t * p); return t; }",
        test_format("vec4(f(gl_FragCoord.%s) * gl_FragCoord.xy, 0, 1)",
                    shared[_i].coordinate));
    write_scene("passes: [{fragment: a.frag}]");
    ASSERT_CONTAINS(
        dump("--size 1280x720 -D GF_OPTIMISE_WIDTH=4 -D GF_OPTIMISE_REPEATS=0"),
        shared[_i].footprint);
}

TEST(what_depends_on_one_axis_is_not_repeated_along_the_other)
{
    write_fragment("a.frag", "",
                   "vec4(tanh(gl_FragCoord.x), atan(gl_FragCoord.y), 0, 1)");
    write_scene("passes: [{fragment: a.frag}]");
    const char *text =
        strstr(dump("-D GF_OPTIMISE=1 -D GF_OPTIMISE_AXIS=x"), "void main");
    const char *loop = strstr(text, "for (");
    ck_assert(loop && strstr(text, "tanh(") && !strstr(loop, "tanh("));
    ck_assert_ptr_nonnull(strstr(loop, "atan("));
}

/* Eight times 10,000 iterations are past the budget of Mesa 22. */
TEST(repeats_do_not_spend_the_loop_budget)
{
    write_fragment("a.frag",
                   "float f(vec2 p) { float t = 0; for (int i = 0; i < 10000; "
                   "i++) t += step(t, p.x * p.y * 1e6); return t; }",
                   "vec4(vec3(f(gl_FragCoord.xy) == 10000), 1)");
    write_scene("passes: [{fragment: a.frag}]");
    const gf_image *image = draw_with("-D GF_OPTIMISE=1");
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        ASSERT_PIXEL(image, i % WIDTH, i / WIDTH, 255, 255, 255, 0);
}

TEST(what_a_loop_does_not_change_comes_before_it)
{
    write_march();
    const char *text =
        strstr(dump("-D GF_OPTIMISE=1 -D GF_OPTIMISE_REPEATS=0"), "void main");
    const char *hoisted = strstr(text, "tanh("), *loop = strstr(text, "for (");
    ck_assert(hoisted && loop && hoisted < loop);
    ck_assert_ptr_nonnull(strstr(loop, "sin("));
}
