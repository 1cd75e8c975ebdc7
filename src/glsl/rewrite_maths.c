/* Arithmetic that GLSL leaves to the driver, but that shaders rely on. */
#include "glsl/rewrite.h"

#include <math.h>

/* Built-in functions whose last digits, or more, differ between drivers. */
static const struct {
    const char *name;
    size_t argument_count;
    gf_helper helper;
    enum { ALWAYS, ON_THE_WEB } when;
} stand_ins[] = {
    {"smoothstep", 3, GF_HELPER_SMOOTHSTEP, ALWAYS},
    {"pow", 2, GF_HELPER_POW, ON_THE_WEB},
    {"atan", 2, GF_HELPER_ATAN, ON_THE_WEB},
    {"sin", 1, GF_HELPER_SIN, ON_THE_WEB},
    {"cos", 1, GF_HELPER_COS, ON_THE_WEB},
    {"tan", 1, GF_HELPER_TAN, ON_THE_WEB},
    {"dot", 2, GF_HELPER_DOT, ON_THE_WEB},
    {"dFdx", 1, GF_HELPER_DFDX, ON_THE_WEB},
    {"dFdy", 1, GF_HELPER_DFDY, ON_THE_WEB},
    {"fwidth", 1, GF_HELPER_FWIDTH, ON_THE_WEB},
};

const char *gf_rewrite_stand_in(gf_rewrite *rewrite, const char *name,
                                size_t argument_count)
{
    for (size_t i = 0; rewrite->desc->rearrange && i < GF_COUNT(stand_ins);
         i++) {
        if (argument_count != stand_ins[i].argument_count ||
            !gf_text_equals(name, stand_ins[i].name))
            continue;
        if (stand_ins[i].when == ALWAYS || rewrite->desc->fragment->web)
            return gf_rewrite_helper(rewrite, stand_ins[i].helper);
    }
    return name;
}

/* Returns what a call of a built-in function is to call. */
static const char *choose_callee(gf_rewrite *rewrite, const gf_phrase *call)
{
    const char *name = call->head->word->text;
    size_t count = 0;
    for (const gf_phrase *at = call->first; at; at = at->next)
        count++;
    if (count == 2 && gf_text_equals(name, "pow")) {
        /* Compilers multiply out a whole power, so a negative base has one:
         * Mesa 22 for 2 and 4, Mesa 26 for 3 too, and browsers for more. */
        const double exponent =
            gf_rewrite_value(rewrite, call->first->next).value;
        if (fabs(fmod(exponent, 2)) == 1 &&
            (rewrite->desc->fragment->web || fabs(exponent) == 3))
            return gf_rewrite_helper(rewrite, GF_HELPER_ODD_POW);
        if (exponent > 0 && exponent < 1)
            return name;
    } else if (count != 3 &&
               (call->constant ||
                (count == 1 && gf_rewrite_value(rewrite, call->first).kind))) {
        return name; /* compilers work it out beforehand, and exactly */
    }
    return gf_rewrite_stand_in(rewrite, name, count);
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

static void follow_browsers(gf_rewrite *rewrite, const gf_phrase *at)
{
    if (gf_phrase_is(at, GF_PHRASE_CALL, "uint uvec2 uvec3 uvec4") &&
        gf_token_is(at->head + 1, "("))
        pass_arguments(rewrite, at, GF_HELPER_UNSIGNED);
    else if (gf_phrase_is(at, GF_PHRASE_BINARY, "%"))
        replace_operator(rewrite, at, GF_HELPER_REMAINDER);
    else if (gf_phrase_is(at, GF_PHRASE_BINARY, "%="))
        replace_operator(rewrite, at, GF_HELPER_REDUCE);
    else if (gf_phrase_is(at, GF_PHRASE_BINARY, "/ /="))
        multiply_instead(rewrite, at);
}

static bool holds_floats(const gf_rewrite *rewrite, const gf_declaration *named)
{
    const gf_qualifiers *is = &named->qualifiers;
    const bool own = named->kind == GF_DECLARES_PARAMETER ||
                     (named->kind == GF_DECLARES_VARIABLE && !is->uniform &&
                      !is->input && !is->output);
    return own && !is->constant && named->type.rank == 0 &&
           gf_token_in(&rewrite->tokens[named->type.name],
                       "float vec2 vec3 vec4 mat2 mat3");
}

/* Our sine is `precise`. Mesa 22 extends that to all that leads to it, but Mesa
 * 26 not past a call, and would regroup a hash's argument into another pattern.
 */
static void keep_grouping(gf_rewrite *rewrite)
{
    const gf_declarations *declarations = &rewrite->shader->declarations;
    for (size_t i = 0; i < declarations->count; i++) {
        const size_t first = declarations->items[i]->statement.begin;
        const char *spelling = gf_rewrite_spelling(rewrite, first);
        if (holds_floats(rewrite, declarations->items[i]) &&
            !gf_text_starts(spelling, "precise"))
            rewrite->edits[first].instead =
                gf_arena_format(rewrite->arena, "precise %s", spelling);
    }
}

void gf_rewrite_maths(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->phrases.count; i++) {
        const gf_phrase *at = rewrite->phrases.items[i];
        gf_edit *edit = &rewrite->edits[at->range.begin];
        if (at->kind == GF_PHRASE_CALL && !at->head->declaration &&
            !edit->instead)
            edit->instead = choose_callee(rewrite, at);
        if (rewrite->desc->fragment->web && !at->constant)
            follow_browsers(rewrite, at);
    }
    if (gf_helpers_are_precise(rewrite->helpers))
        keep_grouping(rewrite);
}

/* Dividing by zero gives an infinity. But if llvmpipe's compiler can see the
 * zero, it drops the division and leaves any value at all. Folding uniforms
 * would lead to more of that. */
void gf_rewrite_divisions(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->phrases.count; i++) {
        const gf_phrase *at = rewrite->phrases.items[i];
        if (gf_phrase_is(at, GF_PHRASE_BINARY, "/ /=") &&
            !gf_phrase_is(at->first->next, GF_PHRASE_CALL,
                          "ivec2 ivec3") && /* an offset has to stay constant */
            gf_rewrite_value(rewrite, at->first->next).value == 0)
            gf_rewrite_pass(rewrite, at->first->next, GF_HELPER_DIVISOR);
    }
}
