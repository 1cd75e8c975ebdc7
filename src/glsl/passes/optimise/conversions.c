/* Mesa 26 converts floats to integers lane by lane, so that they saturate. A
 * few additions give the same bits for all lanes at once. */
#include "glsl/passes/pass.h"

static gf_ast *convert_by_adding(gf_pass_context *context, gf_ast *node)
{
    const gf_type_kind kind = node->type->kind;
    if (node->kind != GF_AST_CONSTRUCT ||
        (kind != GF_TYPE_INT && kind != GF_TYPE_UINT))
        return node;
    for (size_t i = 0; i < node->count; i++) {
        gf_ast *from = node->child[i];
        if (from->type->kind == GF_TYPE_FLOAT && from->type->columns == 1 &&
            !from->constant)
            node->child[i] = GF_EXPRESSION(
                context->unit, node->token,
                kind == GF_TYPE_INT ? "floatBitsToInt(gf_int_bits($0))"
                                    : "floatBitsToUint(gf_uint_bits($0))",
                from);
    }
    return node;
}

void gf_optimise_conversions(gf_pass_context *context)
{
    if (context->unit->stage == GF_STAGE_FRAGMENT &&
        (context->desc->quirks.scalar_conversions ||
         gf_option(context->defines, "GF_OPTIMISE_CONVERSIONS")))
        gf_pass_rewrite(context, convert_by_adding);
}
