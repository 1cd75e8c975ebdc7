/* Arithmetic that GLSL leaves to the driver, but that shaders rely on. */
#include "glsl/rewrite.h"

#include <math.h>

/* A web shader that defines this keeps the driver's own of `stand_ins`. */
#define DRIVER_MATHS "GF_DRIVER_MATHS"

/* Compilers multiply out a whole power, which gives a negative base a result:
 * Mesa 22 for 2 and 4, Mesa 26 for 3 too, and browsers for more. */
static void extend_power(gf_rewrite *rewrite, const gf_phrase *call, bool web)
{
    const double exponent = gf_rewrite_value(rewrite, call->first->next).value;
    if (fabs(fmod(exponent, 2)) == 1 && (web || fabs(exponent) == 3))
        gf_rewrite_call(rewrite, call, GF_HELPER_ODD_POW);
    else if (web && !(exponent > 0 && exponent < 1))
        gf_rewrite_call(rewrite, call, GF_HELPER_POW);
}

/* Built-in functions whose last digits, or more, differ between drivers. */
static const struct {
    const char *name;
    gf_helper helper;
} stand_ins[] = {
    {"sin", GF_HELPER_SIN},       {"cos", GF_HELPER_COS},
    {"tan", GF_HELPER_TAN},       {"dot", GF_HELPER_DOT},
    {"dFdx", GF_HELPER_DFDX},     {"dFdy", GF_HELPER_DFDY},
    {"fwidth", GF_HELPER_FWIDTH},
};

static void replace_built_in(gf_rewrite *rewrite, const gf_phrase *call)
{
    const gf_word *option =
        gf_words_find(&rewrite->shader->text.words, DRIVER_MATHS);
    /* Compilers work out a known argument beforehand, and exactly. */
    if ((option && option->macro) || !call->first ||
        (!call->first->next && gf_rewrite_value(rewrite, call->first).kind))
        return;
    for (size_t i = 0; i < GF_COUNT(stand_ins); i++) {
        if (gf_phrase_is(call, GF_PHRASE_CALL, stand_ins[i].name))
            gf_rewrite_call(rewrite, call, stand_ins[i].helper);
    }
}

static void pass_arguments(gf_rewrite *rewrite, const gf_phrase *call,
                           gf_helper helper)
{
    for (const gf_phrase *at = call->first; at; at = at->next)
        gf_rewrite_pass(rewrite, at, helper);
}

static void replace_operator(gf_rewrite *rewrite, const gf_phrase *binary,
                             gf_helper helper)
{
    rewrite->edits[binary->head - rewrite->tokens].instead = ",";
    gf_rewrite_pass(rewrite, binary, helper);
}

/* Browsers and GPUs multiply by the reciprocal of a constant. Noise that takes
 * floor(n / 7.) then picks other gradients than after a true division. */
static void multiply_instead(gf_rewrite *rewrite, const gf_phrase *division)
{
    const gf_phrase *divisor = division->first->next;
    const gf_scalar known = gf_rewrite_value(rewrite, divisor);
    if (known.kind != GF_SCALAR_FLOAT || fabs(known.value) < 1e-30 ||
        fabs(known.value) > 1e30 ||
        gf_rewrite_value(rewrite, division->first).kind)
        return;
    rewrite->edits[division->head - rewrite->tokens].instead =
        gf_token_is(division->head, "/") ? "*" : "*=";
    gf_rewrite_enclose(rewrite, divisor, "(1. / (", "))");
}

static bool calls_with_two(const gf_phrase *phrase, const char *name)
{
    return gf_phrase_is(phrase, GF_PHRASE_CALL, name) && phrase->first &&
           phrase->first->next;
}

static void follow_browsers(gf_rewrite *rewrite, const gf_phrase *at)
{
    if (calls_with_two(at, "atan"))
        gf_rewrite_call(rewrite, at, GF_HELPER_ATAN);

    else if (gf_phrase_is(at, GF_PHRASE_CALL, "uint uvec2 uvec3 uvec4") &&
             gf_token_is(at->head + 1, "("))
        pass_arguments(rewrite, at, GF_HELPER_UNSIGNED);
    else if (gf_phrase_is(at, GF_PHRASE_BINARY, "%"))
        replace_operator(rewrite, at, GF_HELPER_REMAINDER);
    else if (gf_phrase_is(at, GF_PHRASE_BINARY, "%="))
        replace_operator(rewrite, at, GF_HELPER_REDUCE);
    else if (gf_phrase_is(at, GF_PHRASE_BINARY, "/ /="))
        multiply_instead(rewrite, at);
    else if (at->kind == GF_PHRASE_CALL)
        replace_built_in(rewrite, at);
}

void gf_rewrite_maths(gf_rewrite *rewrite, bool web)
{
    for (size_t i = 0; i < rewrite->phrases.count; i++) {
        const gf_phrase *at = rewrite->phrases.items[i];
        /* Shaders use equal edges as a step, for a blur of zero. Compilers
         * that can see it, Mesa's and NVIDIA's, give something else. */
        if (gf_phrase_is(at, GF_PHRASE_CALL, "smoothstep"))
            gf_rewrite_call(rewrite, at, GF_HELPER_SMOOTHSTEP);
        else if (calls_with_two(at, "pow"))
            extend_power(rewrite, at, web);
        else if (web && !at->constant)
            follow_browsers(rewrite, at);
    }
}

/* Dividing by zero gives an infinity. But if llvmpipe's compiler can see the
 * zero, it drops the division and leaves any value at all. Folding uniforms
 * would lead to more of that. */
void gf_rewrite_divisions(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->phrases.count; i++) {
        const gf_phrase *at = rewrite->phrases.items[i];
        if (gf_phrase_is(at, GF_PHRASE_BINARY, "/ /=") &&
            gf_rewrite_value(rewrite, at->first->next).value == 0)
            gf_rewrite_pass(rewrite, at->first->next, GF_HELPER_DIVISOR);
    }
}
