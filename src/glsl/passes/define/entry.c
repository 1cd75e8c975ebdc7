/* Gives main() one way in and one way out. The globals that need code get their
 * values at its start, and later passes can add statements at either end. */
#include "glsl/passes/pass.h"

static void wrap_main(gf_unit *unit)
{
    gf_symbol *inner = unit->main;
    const gf_token *at = inner->token;
    gf_ast *body = gf_ast_empty(unit, GF_AST_BLOCK, at);
    gf_ast_add(unit, body,
               gf_ast_of_symbol(unit, GF_AST_CALL, at, inner, NULL, 0));
    unit->main = gf_symbol_create(unit, GF_SYMBOL_FUNCTION, "gf_main",
                                  &gf_type_void, at);
    unit->main->global = true;
    gf_ast_add(
        unit, unit->root,
        gf_ast_of_symbol(unit, GF_AST_FUNCTION, at, unit->main, &body, 1));
}

void gf_define_entry(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    if (gf_ast_body(unit->main->definition)->effects.flags & GF_EFFECT_RETURN)
        wrap_main(unit);
    gf_ast *globals = gf_ast_empty(unit, GF_AST_BLOCK, unit->root->token);
    gf_ast *entry = gf_ast_empty(unit, GF_AST_BLOCK, unit->root->token);
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_ast *node = unit->root->child[i];
        const gf_ast *value =
            node->kind == GF_AST_DECLARE && node->count ? node->child[0] : NULL;
        if (value && !value->constant && !node->symbol->qualifiers.storage)
            gf_ast_add(unit, entry, gf_build_hoist(unit, node, globals));
        else if (node != unit->main->definition)
            gf_ast_add(unit, globals, node);
    }
    gf_ast_add(unit, globals, unit->main->definition);
    gf_unit_begin_with(unit, entry);
    unit->root = globals;
}
