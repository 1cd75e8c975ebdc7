/* Arithmetic that GLSL leaves undefined, but that shaders rely on. */
#include "glsl/rewrite.h"

#include <math.h>
#include <string.h>

enum { MAX_OPERAND_TOKENS = 4096 };

/* Errors show these under the built-in function's name. */
#define ODD_POW GF_RENAMED "00_pow"
#define SMOOTHSTEP GF_RENAMED "00_smoothstep"

/* Declares `pattern` once for each of the space-separated types, which stand
 * where it has '@'. */
static void declare(gf_rewrite *rewrite, const char *types, const char *pattern)
{
    for (const char *type = types; *type; type += *type == ' ') {
        size_t length = strcspn(type, " ");
        for (const char *c = pattern; *c; c++)
            gf_text_append(&rewrite->declarations, *c == '@' ? type : c,
                           *c == '@' ? length : 1);
        type += length;
    }
}

/* Marks the tokens of constant initialisers, where no function of ours may be
 * called. */
static const bool *find_constants(gf_rewrite *rewrite)
{
    const gf_glsl_tokens *shader = rewrite->shader;
    bool *constant = GF_NEW_ARRAY(rewrite->arena, bool, shader->text.count);
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const gf_declaration *variable = shader->declarations.items[i];
        gf_token_range range = variable->initialiser;
        if (variable->qualifiers.constant || variable->qualifiers.uniform)
            memset(constant + range.begin, true, range.end - range.begin);
    }
    return constant;
}

static bool calls_built_in(const gf_token *token, const char *name)
{
    return gf_token_is(token, name) && !token->declaration &&
           gf_token_is(token + 1, "(");
}

/* Reads a scalar, or a vector that is made from one. */
static gf_scalar evaluate_spread(const gf_rewrite *rewrite,
                                 gf_token_range range)
{
    const gf_token *first = &rewrite->tokens[range.begin];
    if (range.begin < range.end && gf_token_in(first, "vec2 vec3 vec4") &&
        first[1].partner + 1 == range.end)
        range = gf_syntax_inside(rewrite->tokens, range.begin + 1);
    return gf_evaluate(rewrite->tokens, range, rewrite->shader->known);
}

/* Returns whether the call now needs ODD_POW. */
static bool extend_power(gf_rewrite *rewrite, size_t name, double max_exponent)
{
    gf_token_range rest = gf_syntax_inside(rewrite->tokens, name + 1);
    size_t comma = gf_syntax_find(rewrite->tokens, rest, ",");
    if (comma == rest.end)
        return false;
    rest.begin = comma + 1;
    double exponent = fabs(evaluate_spread(rewrite, rest).value);
    if (exponent < 3 || exponent > max_exponent || exponent != floor(exponent))
        return false;
    if (fmod(exponent, 2) == 1) {
        rewrite->edits[name].instead = ODD_POW;
        return true;
    }
    gf_rewrite_after(rewrite, name + 1, "abs(");
    gf_rewrite_before(rewrite, comma, ")");
    return false;
}

/* Compilers multiply out a whole power, which gives a negative base a result:
 * Mesa 22 for 2 and 4, Mesa 26 for 3 too, and browsers for more. */
void gf_rewrite_powers(gf_rewrite *rewrite, bool web)
{
    const bool *constant = find_constants(rewrite);
    bool odd = false;
    for (size_t i = 0; i < rewrite->shader->text.count; i++) {
        if (!constant[i] && calls_built_in(&rewrite->tokens[i], "pow"))
            odd |= extend_power(rewrite, i, web ? INFINITY : 3);
    }
    if (odd)
        declare(rewrite, "float vec2 vec3 vec4",
                "@ " ODD_POW
                "(@ x, @ y) { return sign(x) * pow(abs(x), y); } ");
}

/* Returns the end of the right operand of the `/` or `/=` at `sign`. */
static size_t find_divisor_end(const gf_rewrite *rewrite, size_t sign)
{
    const gf_token *tokens = rewrite->tokens;
    gf_token_range rest = {sign + 1, rewrite->shader->text.count};
    if (rest.end > sign + MAX_OPERAND_TOKENS)
        rest.end = sign + MAX_OPERAND_TOKENS;
    size_t at = rest.begin;
    if (gf_token_is(&tokens[sign], "/="))
        at = gf_syntax_find(tokens, rest, ", ; : ) ] }");
    while (at < rest.end && gf_token_in(&tokens[at], "+ - ++ -- ~"))
        at++;
    while (at < rest.end && (tokens[at].kind != GF_TOKEN_SYMBOL ||
                             gf_token_in(&tokens[at], "( [ . ++ --")))
        at = 1 + (tokens[at].partner ? tokens[at].partner : at);
    return at < rest.end ? at : sign + 1;
}

static bool protect_divisor(gf_rewrite *rewrite, size_t sign)
{
    gf_token_range divisor = {sign + 1, find_divisor_end(rewrite, sign)};
    if (divisor.begin == divisor.end ||
        evaluate_spread(rewrite, divisor).value != 0)
        return false;
    gf_rewrite_after(rewrite, sign, "gf_divisor(");
    gf_rewrite_after(rewrite, divisor.end - 1, ")");
    return true;
}

/* A divisor passes through unchanged, but a zero stops being a constant. */
static void declare_divisors(gf_rewrite *rewrite)
{
    gf_text_add(&rewrite->declarations, "uniform int gf_no_bits; ");
    declare(rewrite, "float",
            "@ gf_divisor(@ x) { return mix(x, "
            "intBitsToFloat(floatBitsToInt(x) | gf_no_bits), x == 0.); } ");
    declare(rewrite, "vec2 vec3 vec4",
            "@ gf_divisor(@ x) { return mix(x, "
            "intBitsToFloat(floatBitsToInt(x) | gf_no_bits), "
            "equal(x, @(0))); } ");
    declare(rewrite,
            "int ivec2 ivec3 ivec4 uint uvec2 uvec3 uvec4 mat2 mat3 mat4",
            "@ gf_divisor(@ x) { return x; } ");
}

static void declare_smoothstep(gf_rewrite *rewrite)
{
    declare(rewrite, "float",
            "@ " SMOOTHSTEP "(@ a, @ b, @ x) { "
            "return mix(smoothstep(a, b, x), @(x > a), b - a == 0.); } ");
    declare(rewrite, "vec2 vec3 vec4",
            "@ " SMOOTHSTEP "(@ a, @ b, @ x) { return mix(smoothstep(a, b, x), "
            "@(greaterThan(x, a)), equal(b - a, @(0))); } "
            "@ " SMOOTHSTEP "(float a, float b, @ x) { "
            "return " SMOOTHSTEP "(@(a), @(b), x); } ");
}

static bool has_doubles(const gf_glsl_tokens *shader)
{
    for (size_t i = 0; i < shader->text.count; i++) {
        const gf_token *token = &shader->text.tokens[i];
        if (!token->declaration &&
            gf_token_in(token, "double dvec2 dvec3 dvec4"))
            return true;
    }
    return false;
}

/* Shaders use smoothstep(a, a, x) as a step, for a blur of zero. Compilers that
 * can see that the edges are equal, Mesa's and NVIDIA's, give something else.
 */
void gf_rewrite_smoothsteps(gf_rewrite *rewrite)
{
    if (has_doubles(rewrite->shader))
        return;
    const bool *constant = find_constants(rewrite);
    bool called = false;
    for (size_t i = 0; i < rewrite->shader->text.count; i++) {
        if (!constant[i] && calls_built_in(&rewrite->tokens[i], "smoothstep")) {
            rewrite->edits[i].instead = SMOOTHSTEP;
            called = true;
        }
    }
    if (called)
        declare_smoothstep(rewrite);
}

/* Dividing by zero gives an infinity. But if llvmpipe's compiler can see the
 * zero, it drops the division and leaves any value at all. Folding uniforms
 * would lead to more of that. */
bool gf_rewrite_divisions(gf_rewrite *rewrite)
{
    const bool *constant = find_constants(rewrite);
    bool divides = false;
    for (size_t i = 0; i < rewrite->shader->text.count; i++) {
        if (!constant[i] && gf_token_in(&rewrite->tokens[i], "/ /="))
            divides |= protect_divisor(rewrite, i);
    }
    if (divides)
        declare_divisors(rewrite);
    return divides;
}
