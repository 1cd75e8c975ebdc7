/* llvmpipe fetches a uniform anew, lane by lane, wherever a loop reads it. A
 * constant lets it unroll the loop and keep the value in the code. */
#include "base/text.h"
#include "glsl/ast/constant.h"
#include "glsl/passes/pass.h"

#include <math.h>

/* Loops over more than this are not unrolled, so nothing would be gained. */
enum { MAX_COMPONENTS = 1024, MAX_CONSTANTS = 1024 };

static bool has_literals(const gf_type *type, const double *values)
{
    const gf_type_kind kind = (type->element ? type->element : type)->kind;
    for (size_t i = 0; i < type->components; i++) {
        const double fitted = gf_constant_fit(kind, values[i]);
        if (!isfinite(fitted) || (kind != GF_TYPE_FLOAT &&
                                  kind != GF_TYPE_BOOL && fitted != values[i]))
            return false;
    }
    return true;
}

/* An initialiser also serves the other stages that declare the uniform. */
static bool is_shared(const gf_pass_context *context, const char *name)
{
    for (gf_stage stage = 0; stage < GF_STAGE_COUNT; stage++) {
        const gf_glsl *other =
            stage == context->unit->stage ? NULL : context->desc->stages[stage];
        for (size_t i = 0; other && i < other->uniforms.count; i++) {
            if (!other->uniforms.items[i].initialised &&
                gf_text_equals(other->uniforms.items[i].name, name))
                return true;
        }
    }
    return false;
}

static gf_ast *fold(gf_pass_context *context, gf_ast *node)
{
    gf_symbol *uniform = node->symbol;
    if (node->kind != GF_AST_DECLARE ||
        uniform->qualifiers.storage != GF_STORAGE_UNIFORM)
        return node;
    const gf_type *type = uniform->type;
    if (!gf_type_is_numeric(type->kind == GF_TYPE_ARRAY ? type->element
                                                        : type) ||
        !type->components || type->components > MAX_COMPONENTS)
        return node;
    for (size_t i = 0; i < context->desc->constant_count && i < MAX_CONSTANTS;
         i++) {
        const gf_glsl_constant *offer = &context->desc->constants[i];
        if (!gf_text_equals(offer->name, uniform->name) ||
            !(offer->values ? has_literals(type, offer->values)
                            : node->count && node->child[0]->constant &&
                                  !is_shared(context, uniform->name)))
            continue;
        /* `const` keeps an array from being built for each pixel. */
        uniform->qualifiers =
            (gf_qualifiers){type->element ? GF_STORAGE_CONST : GF_STORAGE_NONE,
                            .read_only = true};
        return offer->values
                   ? gf_build_declare(context->unit, uniform,
                                      gf_build_value(context->unit, node->token,
                                                     type, offer->values))
                   : node;
    }
    return node;
}

void gf_optimise_uniforms(gf_pass_context *context)
{
    if (context->desc->constant_count)
        gf_pass_rewrite(context, fold);
}
