/* Small shaders of the kinds that other hosts take and Mesa alone would not.
 * Each defines `bool holds()`, which the driver must find true. */
#include "shader.h"
#include "support/picture.h"

#include <string.h>

/* `zero` is a uniform, so that the compiler cannot work everything out. */
static void assert_holds(const char *version, const char *text,
                         const char *uniforms)
{
    test_write(
        "a.frag",
        test_format("%s\nuniform float u_time;\n#define zero u_time\n%s\n"
                    "void main() { gl_FragColor = holds() ? "
                    "vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1); }",
                    version, text));
    test_write(
        "a.yaml",
        test_format("size: 4x4\npasses:\n"
                    "- {fragment: a.frag, web: %s, uniforms: {%s}}",
                    *version && !strstr(version, "web") ? "false" : "true",
                    uniforms));
    const gf_image *picture = test_render("a.yaml --frames 0");
    for (int i = 0; i < 4; i++)
        ASSERT_PIXEL(picture, 1 + i % 2, 1 + i / 2, 0, 255, 0, 0);
}

#define WEB ""
#define ES3 "#version 300 es"
#define WEB2 ES3 " // web"

static const struct {
    const char *version, *text;
} shaders[] = {
    /* Precision. */
    {"#version 120", "mediump float a = 1.; bool holds() { return a == 1.; }"},
    {WEB, "precision mediump float; precision lowp int;"
          "bool holds() { float a = 4097. + zero; int n = 300 + int(zero);"
          "return a - 4096. == 1. && n * n == 90000; }"},
    /* Names that a later version, or Mesa, reserves. */
    {WEB, "struct half { float flat; }; float smooth(float layout) {"
          "return layout; } bool holds() { half packed = half(2.);"
          "float buffer = 3., uint = 1.; uint++;"
          "return smooth(packed.flat) + buffer + uint == 7.; }"},
    {ES3, "layout(packed) uniform A { float unused; }; bool holds() {"
          "float packed = 1., shared = 2., precise; return packed < shared; }"},
    {WEB, "float precise(float x) { return sin(x); } bool holds() { return "
          "precise(zero) == 0.; }"},
    /* Built-in functions, replaced and added to. */
    {WEB, "float round(float x) { return 7.; } float inverse(float x) {"
          "return 1. / x; } vec4 texture(vec2 p) { return p.xyxy; }"
          "bool holds() { return round(zero) == 7. && inverse(2.) == .5 &&"
          "texture(vec2(1, 2)).w == 2.; }"},
    {WEB,
     "float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }"
     "vec2 max(vec2 a) { return vec2(max(a.x, a.y)); }"
     "const float three = max(2., 3.);"
     "bool holds() { return cross(vec2(1, 0), vec2(0, three)) == "
     "cross(vec3(1, 0, 0), vec3(0, 3, 0)).z && max(vec2(1, 2)).x == 2.; }"},
    {"#version 110",
     "float size = 2.; float size(float x) { return x; }"
     "bool holds() { float length = length(vec2(3, 4));"
     "return size(length) == length(vec2(5, 0)) && size == 2.; }"},
    {WEB, "#extension GL_OES_standard_derivatives : require\n"
          "#extension GL_EXT_frag_depth : enable\n"
          "bool holds() { gl_FragDepthEXT = .5;"
          "return dFdx(gl_FragCoord.x) == 1.; }"},
    {ES3, "bool holds() { return unpackHalf2x16(packHalf2x16("
          "vec2(zero, 2))).y == 2.; }"},
    {"#version 310 es", "bool holds() { int a[2][2]; a[1][1] = 7;"
                        "return bitCount(a[1][1] + a[0][1]) == 3; }"},
    /* Grammar and scopes. */
    {ES3, "float a = zero + 1.;; bool holds() { return a == 1.; };"},
    {ES3, "#define F(x) 1.-x\nbool holds() { return F(-2.) == 3.; }"},
    {ES3, "bool holds() { int a, b = zero < 1. ? a = 2, 3 : 4, c;"
          "return a + b + c == 5; }"},
    {WEB, "float f(float x) { float y = x; float x = 2.; return x * y; }"
          "bool holds() { float sum = 0.; for (int i = 0; i < 2; i++) {"
          "float i = 3.; sum += f(i); } return sum == 12.; }"},
    {WEB2, "float f(float, out vec2, int[2]) { return 1.; } float g(void) { "
           "return 2.; }"
           "bool holds() { vec2 v = vec2(5); return f(zero, v, int[](1, 2)) + "
           "g() == 3. && v == vec2(0); }"},
    /* Arithmetic that is undefined, but that shaders rely on. */
    {WEB,
     "bool holds() { float x = zero - 2.; return abs(pow(x, 5.) + 32.) < .01"
     "&& abs(pow(vec2(x), vec2(6)).y - 64.) < .01; }"},
    {"#version 120",
     "bool holds() { return abs(pow(zero - 2., 3.) + 8.) < .01; }"},
    {ES3,
     "float edge(float blur, float x) { return smoothstep(1., 1. + blur, x); }"
     "bool holds() { return edge(0., zero) == 0. && edge(0., zero + 2.) == 1."
     "&& smoothstep(zero, zero, vec2(-1, 1)) == vec2(0, 1); }"},
    {ES3,
     "const vec2 v = vec2(2, 0), w = 4. / v.xx;"
     "bool holds() { float x = zero + 1.; vec2 a = vec2(x), b = -a / v; int n "
     "= 2;"
     "a /= x > 0. ? v : w; return a.x == .5 && a.y > 1e30 && b.y < -1e30 &&"
     "x / -v[1] < -1e30 && 7 / n++ * 2 == 6; }"},
    {"#version 400", "bool holds() { double a = zero + 2.; return 1. / a == "
                     "smoothstep(0., 4., a); }"},
    {WEB,
     "float power(float x, float y) { return pow(x, y); }"
     "bool holds() { float x = zero - 4.; return abs(pow(x, 1.5) - 8.) < .01 &&"
     "abs(power(x, zero + 2.) - 16.) < .01 && pow(x, 1.) == x &&"
     "distance(pow(vec2(x), vec2(-.5, 2)), vec2(.5, 16)) < .01; }"},
    {WEB2,
     "const vec2 gamma = vec2(.45, .5); bool holds() { float x = zero - 4.;"
     "return isnan(pow(x, .5)) && isnan(pow(x, zero + .5)) &&"
     "all(isnan(pow(vec2(x), gamma))); }"},
    {WEB, "bool holds() { return pow(zero, zero) == 1. &&"
          "pow(zero, zero - 1.) > 1e30 && pow(zero, zero + .01) == 0.; }"},
    {WEB, "bool holds() { vec2 a = atan(-vec2(zero), vec2(zero, -1));"
          "return atan(zero, zero) == 0. && a.x == 0. && a.y > 3.14 &&"
          "abs(atan(zero - 1., 1.) + atan(1. + zero)) < 1e-4; }"},
    {WEB2,
     "bool holds() { int n = int(zero) - 7; ivec2 v = ivec2(n, -n); v %= 3;"
     "return n % 3 == 2 && -n % -3 == -2 && n % 7 == 0 && v == ivec2(2, 1) &&"
     "2 * n % ivec2(4, 5) + 1 == ivec2(3, 2) && uint(n) % 3u == 0u; }"},
    {WEB2,
     "bool holds() { int n = int(zero) - 1; return uint(zero - 5.5) == 0u &&"
     "uvec3(vec2(zero - 1., 2), n) == uvec3(0, 2, 0xffffffffu); }"},
    {WEB,
     "bool holds() { return dot(vec3(1e9, -1e9, 1) + zero, vec3(1)) == 1.; }"},
    {WEB,
     "bool holds() { float x = zero + 41., y = x, known = 41.; y /= known;"
     "return x / 41. == .99999994 && y == .99999994 && known / 41. == 1. &&"
     "(zero + 8.) / vec2(2) / 2. * 3. == vec2(6); }"},
    /* The sine. */
    {WEB,
     "bool holds() { float x = zero + 1.; return sin(zero) == 0. &&"
     "cos(zero) == 1. && abs(sin(x) - .84147098) < 5e-7 &&"
     "abs(cos(vec2(x)).y - .54030231) < 5e-7 && sin(x * 1e-9) > 9.99e-10 &&"
     "abs(tan(x) - 1.55740772) < 2e-6; }"},
    {WEB,
     "bool holds() { float worst = 0.; for (int i = -99; i < 100; i++) {"
     "float a = zero + float(i) * .0317, b = a * .4; vec2 v = 3. * "
     "vec2(cos(a), sin(a));"
     "worst = max(worst, abs(atan(v.y, v.x) - a) + abs(atan(tan(b)) - b)); }"
     "return worst < 2e-6 && asin(zero) == 0. && acos(zero + 1.) == 0. &&"
     "distance(acos(vec2(.3, -.8) + zero), vec2(1.26610367, 2.49809154)) < "
     "1e-6 &&"
     "abs(asin(zero - .6) + .64350111) < 1e-6; }"},
    {WEB, "bool holds() { vec3 v = vec3(2, 3, 6) + zero, up = vec3(0, 1, 0);"
          "return length(v) == 7. && distance(v.xyzz, v.xyxz) == 4. && "
          "distance(normalize(v) * 7., v) < 1e-5 &&"
          "reflect(v, up) == vec3(2, -3, 6) && refract(vec2(.8, zero - .6), "
          "up.xy, 2.) == vec2(0) &&"
          "distance(refract(vec2(.8, zero - .6), up.xy, .75), vec2(.6, -.8)) < "
          "1e-6; }"},
    {WEB, "bool holds() { return abs(tan(zero + 1.57079633)) < 1e30; }"},
    {ES3, "bool holds() { return abs(sin(zero + 1.) - 0.841471) < 2e-6; }"},
    {WEB, "vec2 sin(float a, float b) { return vec2(sin(a), sin(b)); }"
          "float smoothstep(float x) { return smoothstep(1., 1., x); }"
          "bool holds() { return sin(zero, zero + 1.).y == sin(zero + 1.) &&"
          "smoothstep(zero + 2.) == 1. && pow(zero, -1.) > 1e30; }"},
    {WEB,
     "float spread(float n) { float m = n * 396.393 + n * 2.34; return m; }"
     "bool holds() { float sum = 0.; for (int i = 1; i < 40; i++) {"
     "float n = zero + float(i) * 1.37, a = n * 396.393, b = n * 2.34;"
     "sum += abs(sin(spread(n)) - sin(max(a, zero) + b)); } return sum == 0.; "
     "}"},
    /* One derivative for each 2x2 pixels. */
    {WEB, "bool holds() { vec2 p = floor(gl_FragCoord.xy);"
          "float v = p.x + 100. * p.y + 10. * p.x * p.y; vec2 low = 2. * "
          "floor(p / 2.);"
          "return dFdx(v) == 1. + 10. * low.y && dFdy(vec2(v)).y == 100. + 10. "
          "* low.x &&"
          "fwidth(-v) == dFdx(v) + dFdy(v); }"},
    /* A float counts by adding up its step. */
    {ES3, "bool holds() { ivec3 n; float y, parts = 12.;"
          "for (float x = 0.; x <= 1.; x += .1) n.x++;"
          "for (y = 0.; y < 1. && zero == 0.; y += 1. / parts) n.y++;"
          "for (float x = 0.; x >= -1.; x -= .1, n.z++); return n == ivec3(10, "
          "13, 10); }"},
    {ES3, "const float turn = 2. * acos(-1.); int count(float step) { int n;"
          "for (float x = 0.; x <= 1.; x += step) n++; return n; }"
          "bool holds() { ivec4 n; float y;"
          "for (float a = 0.; a < turn; a += turn / 6.) n.x++;"
          "for (float x = 0.; (1. >= x); n.y++, x = x + .1);"
          "while (y <= 1.) { y += .1; n.z++; }"
          "return n.xyz == ivec3(7, 10, 10) && count(.1) == 10; }"},
    /* Operands are finished from left to right. */
    {ES3, "bool holds() { float a = zero + 2., b = a, c = a;"
          "return a + a + (a = 10.) == 14. && max(-b, (b = -9., -5.)) == -2. &&"
          "vec3((c * vec2(1, 2)).y, ++c, c * 2.) == vec3(4, 3, 6); }"},
    {ES3, "float g; float set() { return g = 10.; } float take(inout int n) {"
          "return float(n--); } bool holds() { g = zero + 2.; int n = int(g);"
          "return g * 2. + set() == 14. && float(n) * take(n) == 4.; }"},
    {ES3, "bool holds() { int a[3], i = int(zero); a[i] = ++i;"
          "i * 2 > i++ ? a[1] = 5 : 0; return a[0] == 1 && a[1] == 5; }"},
    /* A subscript stays in its array, vector or matrix. */
    {ES3,
     "bool holds() { int n = int(zero) + 9; float a[3] = float[](1., 2., 3.);"
     "a[n]++; return a[n] == 4. && a[-n] == 1. && a[uint(n)] == 4. &&"
     "int[](7, 8)[n] == 8; }"},
    {ES3,
     "struct A { mat3x2 m[2]; }; A make() { A a; a.m[1][2].y = 5.; return a; }"
     "bool holds() { int n = int(zero) + 9; vec4 v = vec4(1, 2, 3, 4); v[n] = "
     "6.;"
     "return make().m[n][n][n] == 5. && (v).xy[n] == 2. && v.w == 6.; }"},
    {ES3, "bool holds() { float a[2], sum; a[0] = zero + 1.; a[1] = 10.;"
          "for (int i = 0; i <= 2; i++) sum += a[i];"
          "for (int i = 1; i >= 0; i--) sum += 100. * a[i * 2 - 1];"
          "return sum == 1121.; }"},
    {WEB2, "const float a[] = (float[](1., 2., 3.));"
           "float max(vec3 v) { return max(v.x, max(v.y, v.z)); }"
           "bool holds() { int two = int(zero) + 2, less = -1, rest = less % "
           "3; bool clamp = true;"
           "return clamp && a[two] == 3. && max(vec3(1, 2, 3), zero)[two] == "
           "3. && a[rest + 3] == 3.; }"},
    /* Tables, which become global constants unless they change. */
    {ES3,
     "const int one = 1; int a[2] = int[](one, 2), b; int c[2] = int[](3, 4);"
     "int f(int i) { int a[] = int[](5, 6); return a[i]; }"
     "int g(int i) { const int two = 2; int a[] = int[](two, 7), c[] = "
     "int[](i, 8);"
     "return a[i] + c[0]; } void set(out int x) { x = 9; }"
     "bool holds() { int i = int(zero) + 1; int d[] = int[](0, 0);"
     "int e[] = int[](0, 0); set(d[i]); (e[i])++; b++;"
     "return a[i] + c[i] + f(i) + g(i) + d[1] + e[1] + b == 31; }"},
    {WEB2,
     "struct A { float half[2]; }; A a = A(float[](1., 2.)), b; A c = "
     "A(float[](3., 4.));"
     "vec2 v[] = vec2[](vec2(1) / vec2(.5, 1), vec2(smoothstep(0., 1., 2.)));"
     "bool holds() { int i = int(zero); float w[] = float[](pow(2., 2.), 1. / "
     "4.);"
     "return a.half[i] + c.half[i] + v[i].x + w[i] + b.half[i] == 10. &&"
     "sin(zero + 1.) > .84; }"},
    /* Zeroes. Unset values would be taken from the other branch or pass. */
    {ES3, "bool holds() { float sum = 0.; for (int i = 0; i < 3; i++) {"
          "float a, b[2]; a++; b[1]++; sum += a + b[1]; } return sum == 6.; }"},
    {ES3, "struct A { bool b; mat2 m[2]; }; struct { A a; uvec2 u; } g;"
          "bool holds() { if (zero > 1.) { g.a.m[1][0].x = 5.; g.u.y = 5u; }"
          "return g.a.m[1][0].x == 0. && g.u.y == 0u && !g.a.b; }"},
    {ES3, "void f(out float a, inout float b) { if (zero > 1.) a = 5.; }"
          "bool holds() { float a = 1., b = 2.; f(a, b);"
          "return a == 0. && b == 2.; }"},
    {ES3, "struct hit { float t; }; void f(out hit hit) { hit.t++; }"
          "bool holds() { hit hit; f(hit); return hit.t == 1.; }"},
    {ES3, "vec2 f() { if (zero > 1.) return vec2(5); }"
          "bool holds() { return f() == vec2(0); }"},
    {ES3, "float g[int(sqrt(9.))]; bool holds() { float a[int(pow(2., 2.))];"
          "if (zero > 1.) a[1] = g[1] = 5.; return a[1] + g[1] == 0.; }"},
};

TEST_LOOP(a_shader_means_what_it_does_on_its_own_host, GF_COUNT(shaders))
{
    assert_holds(shaders[_i].version, shaders[_i].text, "");
}

TEST(folded_uniforms_keep_their_values)
{
    assert_holds(
        "#version 330",
        "uniform float a, moving, b = 9., c; uniform float also_moving, d;"
        "uniform mat2 m; uniform ivec2 list[2]; uniform bool on;"
        "uniform uint big; uniform int past;"
        "bool holds() { return a == .1 && moving + also_moving == 0. &&"
        "b == -1e-20 && c == 3. && d == 4. && m[1].x == 3. && on &&"
        "list[int(zero) + 1].x == -3 && big == 4000000001u &&"
        "(past > 1 || list[past].x == 0); }",
        "a: 0.1, moving: t, b: -1e-20, c: 3, also_moving: t, d: 4, on: true, "
        "m: [1, 2, 3, 4], list: [[1, 2], [-3, 4]], big: 4000000001, past: 5");
}

TEST(a_folded_zero_still_divides)
{
    assert_holds(
        "#version 330",
        "uniform float low, high; bool holds() { for (;;) return "
        "clamp(vec2(zero, zero + 2.) - low, -9., 9.) / (high - low) == "
        "vec2(-1, 1) / zero; }",
        "low: 1, high: 1");
}

TEST(an_initialiser_serves_both_stages)
{
    test_write("a.vert", "#version 120\nuniform int n = 1; void main() { "
                         "gl_Position = ftransform(); }");
    test_write(
        "a.frag",
        "#version 120\nuniform int n; void main() { gl_FragColor = vec4(n); }");
    test_write("a.yaml",
               "size: 4x4\npasses: [{vertex: a.vert, fragment: a.frag}]");
    ASSERT_PIXEL(test_render("a.yaml --frames 0"), 1, 1, 255, 255, 255, 0);
}

TEST(an_output_with_no_alpha_is_opaque)
{
    test_write("a.frag", "#version 330\nout vec3 color;"
                         "void set(out vec3 c) { c = vec3(1, 0, 0); }"
                         "void main() { set(color); color[2] = color.r; }");
    const gf_image *picture =
        test_render("a.frag --size 2x2 --frames 0 --alpha");
    ASSERT_PIXEL(picture, 0, 0, 255, 0, 255, 0);
    ck_assert_int_eq(test_pixel(picture, 0, 0)[3], 255);
}

TEST(only_uniforms_that_can_be_constants_are_folded)
{
    const double values[] = {1, 2, 1e300};
    const gf_glsl_constant offers[] = {{"pair", values},
                                       {"huge", values + 2},
                                       {"member", values},
                                       {"own", NULL},
                                       {"unset", NULL}};
    gf_glsl_program program = shader_emit((gf_glsl_emit_desc){
        .stages[GF_STAGE_FRAGMENT] =
            shader_load("uniform float pair[2], own = 1. + 2., huge, unset;"
                        "uniform A { float member; }; void main() {}"),
        .constants = offers,
        .constant_count = GF_COUNT(offers)});
    const char *text = program.text[GF_STAGE_FRAGMENT];
    ASSERT_CONTAINS(text, "const float pair[2] = ");
    ASSERT_CONTAINS(text, "float own = 1.0 + 2.0");
    ck_assert(!strstr(text, "unset =") && !strstr(text, "huge =") &&
              !strstr(text, "member ="));
}

static const char *const old_vertex =
    "varying float sample; void main() { sample = 1.;"
    "gl_Position = ftransform(); gl_FrontColor = gl_Color; }";
static const char *const new_vertex =
    "out highp float sample; in vec3 position;"
    "void main() { sample = 1.; gl_Position = vec4(position, 1); }";
static const char *const old_fragment =
    "varying mediump float sample;"
    "void main() { gl_FragColor = vec4(0, sample, 0, 1); }";
static const char *const new_fragment =
    "in mediump float sample; out vec4 color;"
    "void main() { color = vec4(0, sample, 0, 1); }";

TEST_LOOP(any_vertex_shader_links_with_any_fragment_shader, 16)
{
    static const char *const versions[] = {"110", "100", "300 es", "460 core"};
    int vertex = _i / 4, fragment = _i % 4;
    test_write("a.vert", test_format("#version %s\n%s", versions[vertex],
                                     vertex < 2 ? old_vertex : new_vertex));
    test_write("a.frag",
               test_format("#version %s\n%s", versions[fragment],
                           fragment < 2 ? old_fragment : new_fragment));
    test_write("a.yaml",
               "size: 4x4\npasses: [{vertex: a.vert, fragment: a.frag}]");
    ASSERT_PIXEL(test_render("a.yaml --frames 0"), 1, 1, 0, 255, 0, 0);
}

TEST(an_output_block_starts_as_zeroes)
{
    test_write("a.vert", "#version 330\nout Data { vec4 tint; };"
                         "void main() { gl_Position = ftransform();"
                         "tint.g += 1.; tint.r += .2; }");
    test_write("a.frag", "#version 330\nin Data { vec4 tint; };"
                         "void main() { gl_FragColor = tint; }");
    test_write("a.yaml",
               "size: 4x4\npasses: [{vertex: a.vert, fragment: a.frag}]");
    ASSERT_CONTAINS(test_expect(0, "goldframe check a.yaml --dump-glsl").out,
                    "tint = vec4(0.0);");
    ASSERT_PIXEL(test_render("a.yaml --frames 0"), 1, 1, 51, 255, 0, 0);
}
