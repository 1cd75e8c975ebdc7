#include "glsl/helpers.h"

#include <string.h>

#define VECTORS "vec2 vec3 vec4"
#define FLOATS "float " VECTORS
#define SIGNED_VECTORS "ivec2 ivec3 ivec4"
#define SIGNED "int " SIGNED_VECTORS
#define UNSIGNED_VECTORS "uvec2 uvec3 uvec4"
#define UNSIGNED "uint " UNSIGNED_VECTORS
#define BOOLS "bool bvec2 bvec3 bvec4"
#define MATRICES "mat2 mat3 mat4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3"

#define BIT(helper) (1u << GF_HELPER_##helper)
#define WAVES (BIT(SIN) | BIT(COS) | BIT(TAN))

static const char *const names[GF_HELPER_COUNT] = {
    [GF_HELPER_NOW] = "gf_now",
    [GF_HELPER_HIDDEN] = "gf_hidden",
    [GF_HELPER_DIVISOR] = "gf_divisor",
    [GF_HELPER_UNSIGNED] = "gf_unsigned",
    [GF_HELPER_REMAINDER] = "gf_remainder",
    [GF_HELPER_REDUCE] = "gf_reduce",
    [GF_HELPER_SMOOTHSTEP] = "gf_smoothstep",
    [GF_HELPER_POW] = "gf_pow",
    [GF_HELPER_ODD_POW] = "gf_odd_pow",
    [GF_HELPER_ATAN] = "gf_atan",
    [GF_HELPER_DOT] = "gf_dot",
    [GF_HELPER_SIN] = "gf_sin",
    [GF_HELPER_COS] = "gf_cos",
    [GF_HELPER_TAN] = "gf_tan",
    [GF_HELPER_DFDX] = "gf_dfdx",
    [GF_HELPER_DFDY] = "gf_dfdy",
    [GF_HELPER_FWIDTH] = "gf_fwidth",
};

/* Each is written once for each of its types, which stands where it has '@'. */
static const struct {
    unsigned users;
    const char *types, *text;
} definitions[] = {
    {BIT(NOW), FLOATS " " SIGNED " " UNSIGNED " " BOOLS " " MATRICES,
     "@ gf_now(@ x) { return x; }"},

    {BIT(HIDDEN) | BIT(DIVISOR), "int", "uniform @ gf_no_bits;"},
    {BIT(HIDDEN) | BIT(DIVISOR), FLOATS,
     "@ gf_hidden(@ x) { "
     "return intBitsToFloat(floatBitsToInt(x) | gf_no_bits); }"},
    {BIT(DIVISOR), "float",
     "@ gf_divisor(@ x) { return mix(x, gf_hidden(x), x == 0.); }"},
    {BIT(DIVISOR), VECTORS,
     "@ gf_divisor(@ x) { return mix(x, gf_hidden(x), equal(x, @(0))); }"},
    {BIT(DIVISOR), SIGNED " " UNSIGNED " " MATRICES,
     "@ gf_divisor(@ x) { return x; }"},

    {BIT(UNSIGNED), FLOATS, "@ gf_unsigned(@ x) { return max(x, 0.); }"},
    {BIT(UNSIGNED), SIGNED " " UNSIGNED " " BOOLS " " MATRICES,
     "@ gf_unsigned(@ x) { return x; }"},

    {BIT(REMAINDER) | BIT(REDUCE), SIGNED,
     "@ gf_remainder(@ a, @ b) { @ r = a - a / b * b; "
     "return r + (b & (r * sign(b) >> 31)); }"},
    {BIT(REMAINDER) | BIT(REDUCE), SIGNED_VECTORS,
     "@ gf_remainder(@ a, int b) { return gf_remainder(a, @(b)); } "
     "@ gf_remainder(int a, @ b) { return gf_remainder(@(a), b); }"},
    {BIT(REMAINDER) | BIT(REDUCE), UNSIGNED,
     "@ gf_remainder(@ a, @ b) { return a % b; }"},
    {BIT(REMAINDER) | BIT(REDUCE), UNSIGNED_VECTORS,
     "@ gf_remainder(@ a, uint b) { return a % b; } "
     "@ gf_remainder(uint a, @ b) { return a % b; }"},
    {BIT(REDUCE), SIGNED " " UNSIGNED,
     "@ gf_reduce(inout @ a, @ b) { return a = gf_remainder(a, b); }"},
    {BIT(REDUCE), SIGNED_VECTORS,
     "@ gf_reduce(inout @ a, int b) { return a = gf_remainder(a, b); }"},
    {BIT(REDUCE), UNSIGNED_VECTORS,
     "@ gf_reduce(inout @ a, uint b) { return a %= b; }"},

    /* Shaders use equal edges as a step, for a blur of zero. Compilers that can
     * see it, Mesa's and NVIDIA's, give something else. */
    {BIT(SMOOTHSTEP), "float",
     "@ gf_smoothstep(@ a, @ b, @ x) { "
     "return mix(smoothstep(a, b, x), @(x > a), b - a == 0.); }"},
    {BIT(SMOOTHSTEP), VECTORS,
     "@ gf_smoothstep(@ a, @ b, @ x) { return mix(smoothstep(a, b, x), "
     "@(greaterThan(x, a)), equal(b - a, @(0))); } "
     "@ gf_smoothstep(float a, float b, @ x) { "
     "return gf_smoothstep(@(a), @(b), x); }"},

    /* Chromium drops the sign of the base. A root keeps it, and so is NaN as on
     * GPUs: that is how gamma turns a negative colour black. The tiny term is
     * for llvmpipe, which takes every power of zero to be zero. */
    {BIT(POW), "float",
     "@ gf_base(@ x, @ y) { return mix(abs(x), x, y - y * y > 0.); }"},
    {BIT(POW), VECTORS,
     "@ gf_base(@ x, @ y) { "
     "return mix(abs(x), x, greaterThan(y - y * y, @(0))); }"},
    {BIT(POW), FLOATS,
     "@ gf_pow(@ x, @ y) { "
     "return pow(gf_base(x, y) + step(y, @(0)) * 1.2e-38, y); }"},
    {BIT(ODD_POW), FLOATS,
     "@ gf_odd_pow(@ x, @ y) { return (2. * step(0., x) - 1.) * "
     "pow(abs(x) + step(y, @(0)) * 1.2e-38, y); }"},

    /* Mesa gives 3/4 pi at the origin, and -pi for a y of minus zero. */
    {BIT(ATAN), "float",
     "@ gf_atan(@ y, @ x) { "
     "return mix(atan(y, x), @(x < 0.) * 3.14159265, y == 0.); }"},
    {BIT(ATAN), VECTORS,
     "@ gf_atan(@ y, @ x) { return mix(atan(y, x), "
     "@(lessThan(x, @(0))) * 3.14159265, equal(y, @(0))); }"},

    /* Mesa adds from the other end, which changes the pattern of a hash. */
    {BIT(DOT), "float",
     "@ gf_dot(@ a, @ b) { return a * b; } "
     "@ gf_dot(vec2 a, vec2 b) { return a.x * b.x + a.y * b.y; } "
     "@ gf_dot(vec3 a, vec3 b) { return gf_dot(a.xy, b.xy) + a.z * b.z; } "
     "@ gf_dot(vec4 a, vec4 b) { return gf_dot(a.xyz, b.xyz) + a.w * b.w; }"},

    /* shaders/compiler/sine.glsl explains these. */
    {WAVES, FLOATS,
     "@ gf_wave(@ u) { precise @ s = u * u, y = ((((39.5204315 * s - "
     "76.548317) * s + 81.6010056) * s - 41.341671) * s + 6.28318596) * u; "
     "return y; } "
     "@ gf_turns(@ x) { precise @ t = x * 0.159154937, r = t - roundEven(t); "
     "return r; } "
     "@ gf_sin(@ x) { precise @ t = gf_turns(x), "
     "u = max(min(t, .5 - t), -.5 - t); return gf_wave(u); } "
     "@ gf_cos(@ x) { "
     "precise @ u = 0.25 - abs(gf_turns(x)); return gf_wave(u); }"},
    /* No float is a pole of the tangent, but this cosine can be zero. */
    {BIT(TAN), FLOATS,
     "@ gf_tan(@ x) { return gf_sin(x) / (gf_cos(x) + 1e-20); }"},

    /* Chromium takes one slope for each 2x2 pixels, from their first row or
     * column. A driver that takes two has the other a derivative away. */
    {BIT(DFDX) | BIT(FWIDTH), FLOATS,
     "@ gf_dfdx(@ v) { @ d = dFdx(v), first = d - dFdy(d); "
     "return (int(gl_FragCoord.y) & 1) == 0 ? d : first; }"},
    {BIT(DFDY) | BIT(FWIDTH), FLOATS,
     "@ gf_dfdy(@ v) { @ d = dFdy(v), first = d - dFdx(d); "
     "return (int(gl_FragCoord.x) & 1) == 0 ? d : first; }"},
    {BIT(FWIDTH), FLOATS,
     "@ gf_fwidth(@ v) { return abs(gf_dfdx(v)) + abs(gf_dfdy(v)); }"},
};

const char *gf_helpers_need(gf_helpers *helpers, gf_helper helper)
{
    helpers->bits |= 1u << helper;
    return names[helper];
}

bool gf_helpers_are_precise(gf_helpers helpers)
{
    return (helpers.bits & WAVES) != 0;
}

static void define(gf_text *text, const char *types, const char *pattern)
{
    for (const char *type = types; *type; type += *type == ' ') {
        size_t length = strcspn(type, " ");
        for (const char *c = pattern; *c; c++)
            gf_text_append(text, *c == '@' ? type : c, *c == '@' ? length : 1);
        gf_text_add(text, " ");
        type += length;
    }
}

void gf_helpers_write(gf_helpers helpers, gf_text *text)
{
    if (gf_helpers_are_precise(helpers))
        gf_text_add(text, "#extension GL_ARB_gpu_shader5 : enable\n");
    for (size_t i = 0; i < GF_COUNT(definitions); i++) {
        if (helpers.bits & definitions[i].users)
            define(text, definitions[i].types, definitions[i].text);
    }
}
