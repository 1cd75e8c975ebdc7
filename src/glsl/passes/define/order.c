/* Operands are finished from left to right. Mesa runs the side effects of an
 * expression in order, but before the rest of it, so `a + (a = 1)` gives 2. An
 * operand that a later one may change therefore becomes `(t = operand)`. */
#include "glsl/passes/pass.h"

static gf_ast *pin(gf_pass_context *context, gf_ast *operand,
                   uint64_t later_writes)
{
    if (!(operand->effects.reads & later_writes) || !operand->type->components)
        return operand;
    return gf_build_assign(context->unit, operand->token, GF_OP_NONE,
                           gf_pass_temporary(context, operand), operand);
}

/* Of an l-value, only the subscripts are worked out. */
static void pin_subscripts(gf_pass_context *context, gf_ast *place,
                           uint64_t later_writes)
{
    if (!gf_ast_selects(place))
        return;
    pin_subscripts(context, place->child[0], later_writes);
    if (place->kind == GF_AST_INDEX)
        place->child[1] = pin(context, place->child[1], later_writes);
    gf_ast_update(context->unit, place);
}

/* An `inout` argument is a value too. */
static bool needs_spilling(const gf_ast *call)
{
    uint64_t later_writes = 0;
    for (size_t i = call->count; call->type->kind && i-- > 0;
         later_writes |= call->child[i]->effects.writes) {
        if (gf_ast_writes(call, i) &&
            call->child[i]->effects.reads & later_writes &&
            !call->symbol->built_in)
            return true;
    }
    return false;
}

static gf_ast *order_operands(gf_pass_context *context, gf_ast *node)
{
    const bool ordered = node->kind == GF_AST_CONDITIONAL ||
                         node->kind == GF_AST_SEQUENCE ||
                         node->op == GF_OP_AND || node->op == GF_OP_OR;
    if (node->kind >= GF_AST_DECLARE || ordered || !node->effects.writes)
        return node;
    if (node->kind == GF_AST_CALL && needs_spilling(node)) {
        gf_ast *steps =
            gf_ast_empty(context->unit, GF_AST_SEQUENCE, node->token);
        return gf_pass_end_sequence(context, steps,
                                    gf_pass_spill_call(context, node, steps));
    }
    uint64_t later_writes = 0;
    for (size_t i = node->count; i-- > 0;) {
        gf_ast *operand = node->child[i];
        const uint64_t writes = operand->effects.writes;
        if (gf_ast_writes(node, i) || !operand->type->components ||
            (gf_ast_selects(node) && i == 0 && gf_ast_variable(operand)))
            pin_subscripts(context, operand, later_writes);
        else
            node->child[i] = pin(context, operand, later_writes);
        later_writes |= writes;
    }
    return node;
}

void gf_define_order(gf_pass_context *context)
{
    gf_pass_rewrite(context, order_operands);
}
