/* Mesa honours `precise` only in what is assigned to such a variable. It would
 * regroup an argument, a condition, a returned value or what a matrix
 * multiplies, each version in its own way. In web shaders these pass through a
 * variable too. */
#include "glsl/passes/pass.h"

static bool computes(const gf_ast *node)
{
    if (node->constant ||
        (node->kind == GF_AST_CALL && !node->symbol->built_in))
        return false;
    bool found = node->type->kind == GF_TYPE_FLOAT &&
                 (node->kind == GF_AST_BINARY || node->kind == GF_AST_CALL);
    for (size_t i = 0; !found && i < node->count; i++)
        found = computes(node->child[i]);
    return found;
}

static void pin(gf_pass_context *context, gf_ast **value)
{
    if (!(*value)->type->components || !computes(*value))
        return;
    gf_ast *variable = gf_pass_temporary(context, *value);
    variable->symbol->qualifiers.precise = true;
    *value = gf_build_assign(context->unit, variable->token, GF_OP_NONE,
                             variable, *value);
}

static bool has_loose_operands(const gf_ast *node)
{
    if (node->kind == GF_AST_CALL)
        return !node->symbol->built_in;
    for (size_t i = 0; node->op && i < node->count; i++) {
        if (node->child[i]->type->columns > 1)
            return true;
    }
    return node->kind == GF_AST_RETURN || node->kind == GF_AST_SWITCH ||
           (node->op >= GF_OP_EQUAL && node->op <= GF_OP_GREATER_EQUAL);
}

static gf_ast *keep_grouping(gf_pass_context *context, gf_ast *node)
{
    gf_symbol *variable = node->symbol;
    if (node->kind == GF_AST_DECLARE && variable->type->components &&
        !gf_symbol_is_interface(variable) &&
        variable->qualifiers.storage != GF_STORAGE_CONST)
        variable->qualifiers.precise = true;
    if (node->kind == GF_AST_ASSIGN && gf_ast_variable(node->child[0]) &&
        !gf_ast_variable(node->child[0])->qualifiers.precise)
        pin(context, &node->child[1]);
    for (size_t i = 0; has_loose_operands(node) && i < node->count; i++) {
        if (!gf_ast_writes(node, i) && node->child[i]->kind < GF_AST_DECLARE)
            pin(context, &node->child[i]);
    }
    return node;
}

void gf_driver_precision(gf_pass_context *context)
{
    if (context->web && !context->rebuilt)
        gf_pass_rewrite(context, keep_grouping);
}
