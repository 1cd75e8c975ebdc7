/* llvmpipe keeps a table in constant memory only if it is `const` and global.
 * Any other it may fill anew in each call, and take minutes to compile. */
#include "glsl/passes/pass.h"

static bool names_locals(const gf_ast *node)
{
    bool found = node->kind == GF_AST_VARIABLE && !node->symbol->global;
    for (size_t i = 0; !found && i < node->count; i++)
        found = names_locals(node->child[i]);
    return found;
}

static gf_ast *lift(gf_pass_context *context, gf_ast *node)
{
    gf_symbol *table = node->symbol;
    if (node->kind != GF_AST_DECLARE || !node->count ||
        table->type->kind < GF_TYPE_STRUCT || table->writes ||
        gf_symbol_is_interface(table))
        return node;
    const gf_value value = node->child[0]->value;
    if (!node->child[0]->constant || names_locals(node->child[0])) {
        if (!value.components || value.approximate)
            return node;
        node = gf_build_declare(context->unit, table,
                                gf_build_value(context->unit, node->token,
                                               table->type, value.components));
    }
    table->qualifiers = (gf_qualifiers){GF_STORAGE_CONST, .read_only = true};
    table->global = true;
    gf_ast_add(context->unit, context->globals, node);
    return gf_ast_empty(context->unit, GF_AST_BLOCK, node->token);
}

void gf_optimise_tables(gf_pass_context *context)
{
    gf_pass_rewrite(context, lift);
}
