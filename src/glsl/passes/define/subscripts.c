/* WebGL clamps a subscript to its array, and shaders rely on it. Other shaders
 * get the same, since llvmpipe would read whatever lies beside the array. */
#include "glsl/passes/pass.h"

/* A loop's counter is left bare where it is safe: that is how Mesa finds the
 * loops that it must unroll to keep an array in registers. */
static gf_ast *clamp_subscript(gf_pass_context *context, gf_ast *node)
{
    const int length =
        node->kind == GF_AST_INDEX ? gf_type_length(node->child[0]->type) : 0;
    if (length == 0)
        return node;
    const gf_interval bounds = gf_interval_of(node->child[1]);
    if (bounds.low < 0 || bounds.high >= length)
        node->child[1] = GF_EXPRESSION(
            context->unit, node->token,
            node->child[1]->type->kind == GF_TYPE_INT ? "clamp($0, 0, $1)"
                                                      : "clamp(int($0), 0, $1)",
            node->child[1],
            gf_build_literal(context->unit, node->token, GF_TYPE_INT,
                             length - 1));
    return node;
}

void gf_define_subscripts(gf_pass_context *context)
{
    gf_pass_rewrite(context, clamp_subscript);
}
