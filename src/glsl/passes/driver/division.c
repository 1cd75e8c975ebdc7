/* Dividing by zero gives an infinity. But if llvmpipe's compiler can see the
 * zero, it drops the division and leaves any value at all. Folding uniforms
 * would lead to more of that. */
#include "glsl/passes/pass.h"

static bool may_be_zero(const gf_ast *node)
{
    bool found = !node->value.components;
    for (size_t i = 0; !found && i < node->type->components; i++)
        found = node->value.components[i] == 0;
    return found;
}

static gf_ast *hide_zero(gf_pass_context *context, gf_ast *node)
{
    if (node->op == GF_OP_DIVIDE && !node->constant &&
        node->type->kind == GF_TYPE_FLOAT &&
        node->child[1]->type->columns == 1 && may_be_zero(node->child[1]))
        node->child[1] = GF_EXPRESSION(context->unit, node->token,
                                       "gf_divisor($0)", node->child[1]);
    return node;
}

void gf_driver_division(gf_pass_context *context)
{
    gf_pass_rewrite(context, hide_zero);
}
