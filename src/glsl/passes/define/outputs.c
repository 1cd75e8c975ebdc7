/* The channels that a fragment output lacks are undefined in its target, so a
 * narrow one becomes part of an opaque vec4. Then the caller's epilogue runs.
 */
#include "glsl/passes/pass.h"

static bool is_colour(const gf_ast *node)
{
    return node->symbol->global &&
           node->symbol->qualifiers.storage == GF_STORAGE_OUT &&
           !node->symbol->built_in && node->symbol->definition &&
           node->symbol->type->kind == GF_TYPE_FLOAT &&
           node->symbol->type->columns == 1;
}

static gf_ast *widen(gf_pass_context *context, gf_ast *node)
{
    gf_unit *unit = context->unit;
    if ((node->kind != GF_AST_DECLARE && node->kind != GF_AST_VARIABLE) ||
        !is_colour(node))
        return node;
    const int rows =
        (node->kind == GF_AST_DECLARE ? node->symbol->type : node->type)->rows;
    if (rows == 4)
        return node;
    node->symbol->type = gf_type_numeric(GF_TYPE_FLOAT, 4, 1);
    gf_ast *wide = gf_build_variable(unit, node->token, node->symbol);
    if (node->kind == GF_AST_VARIABLE)
        return gf_build_field(unit, node->token, wide,
                              gf_arena_copy(unit->arena, "xyz", (size_t)rows));
    gf_unit_begin_with(
        unit, GF_STATEMENTS(unit, node->token, "$0 = vec4(0, 0, 0, 1);", wide));
    return node;
}

void gf_define_outputs(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    if (unit->stage != GF_STAGE_FRAGMENT)
        return;
    gf_pass_rewrite(context, widen);
    if (context->desc->epilogue)
        gf_ast_add(unit, gf_ast_body(unit->main->definition),
                   gf_quote_statements(unit, unit->main->token,
                                       context->desc->epilogue, NULL, 0));
}
