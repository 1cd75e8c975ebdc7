#include "glsl/passes/pass.h"

static gf_ast *rewrite(gf_pass_context *context, gf_ast *node,
                       gf_rewriter *rewriter)
{
    bool nested = false;
    for (size_t i = 0; i < node->count; i++) {
        node->child[i] = rewrite(context, node->child[i], rewriter);
        node->child[i]->parent = node;
        nested |=
            node->kind == GF_AST_BLOCK && node->child[i]->kind == GF_AST_BLOCK;
    }
    if (nested) /* adding the statements again splices the inner blocks */
        gf_ast_prepend(context->unit, node,
                       gf_ast_empty(context->unit, GF_AST_BLOCK, node->token));
    gf_ast_update(context->unit, node);
    return rewriter(context, node);
}

void gf_pass_rewrite(gf_pass_context *context, gf_rewriter *rewriter)
{
    gf_unit *unit = context->unit;
    context->globals = gf_ast_empty(unit, GF_AST_BLOCK, unit->root->token);
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_ast *node = unit->root->child[i];
        context->temporaries = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
        if (node->kind != GF_AST_QUALIFY)
            node = rewrite(context, node, rewriter);
        if (context->temporaries->count)
            gf_ast_prepend(unit, gf_ast_body(node), context->temporaries);
        gf_ast_add(unit, context->globals, node);
    }
    unit->root = context->globals;
}

void gf_pass_replace_uses(gf_ast *node, const gf_symbol *variable,
                          gf_symbol *replacement)
{
    if (node->kind == GF_AST_VARIABLE && node->symbol == variable)
        node->symbol = replacement;
    for (size_t i = 0; i < node->count; i++)
        gf_pass_replace_uses(node->child[i], variable, replacement);
}

gf_ast *gf_pass_variable(gf_pass_context *context, gf_ast *block,
                         const char *name, const gf_type *type,
                         const gf_token *at)
{
    gf_unit *unit = context->unit;
    gf_symbol *variable =
        gf_symbol_create(unit, GF_SYMBOL_VARIABLE, name, type, at);
    gf_ast_add(unit, block, gf_build_declare(unit, variable, NULL));
    return gf_build_variable(unit, at, variable);
}

gf_ast *gf_pass_temporary(gf_pass_context *context, const gf_ast *model)
{
    return gf_pass_variable(context, context->temporaries, "gf_t", model->type,
                            model->token);
}

gf_ast *gf_pass_save(gf_pass_context *context, gf_ast *value, gf_ast *into)
{
    gf_unit *unit = context->unit;
    gf_ast *saved = gf_pass_temporary(context, value);
    gf_ast_add(unit, into,
               gf_build_assign(unit, value->token, GF_OP_NONE,
                               gf_ast_clone(unit, saved), value));
    return saved;
}

void gf_pass_save_subscripts(gf_pass_context *context, gf_ast *place,
                             gf_ast *into)
{
    if (!gf_ast_selects(place))
        return;
    gf_pass_save_subscripts(context, place->child[0], into);
    const gf_ast *subscript =
        place->kind == GF_AST_INDEX ? place->child[1] : NULL;
    if (subscript && !subscript->constant && subscript->type->kind)
        place->child[1] = gf_pass_save(context, place->child[1], into);
    gf_ast_update(context->unit, place);
}

gf_ast *gf_pass_follow(gf_pass_context *context, gf_ast *node,
                       const gf_ast *after, gf_ast *into)
{
    gf_ast *result =
        node->type->components ? gf_pass_save(context, node, into) : NULL;
    if (!result)
        gf_ast_add(context->unit, into, node);
    for (size_t i = 0; i < after->count; i++)
        gf_ast_add(context->unit, into, after->child[i]);
    return result;
}

gf_ast *gf_pass_spill_call(gf_pass_context *context, gf_ast *call, gf_ast *into)
{
    gf_unit *unit = context->unit;
    gf_ast *copies = gf_ast_empty(unit, GF_AST_BLOCK, call->token);
    for (size_t i = 0; i < call->count; i++) {
        gf_ast *argument = call->child[i];
        const gf_symbol *variable = gf_ast_variable(argument);
        const bool is_atomic =
            call->symbol->built_in && gf_ast_writes(call, i) && variable &&
            variable->qualifiers.storage >= GF_STORAGE_BUFFER;
        if (!argument->type->components || argument->constant || is_atomic) {
            gf_pass_save_subscripts(context, argument, into);
        } else if (!gf_ast_writes(call, i)) {
            call->child[i] = gf_pass_save(context, argument, into);
        } else {
            const gf_symbol *parameter = call->symbol->members.items[i];
            gf_pass_save_subscripts(context, argument, into);
            call->child[i] =
                parameter->qualifiers.storage == GF_STORAGE_INOUT
                    ? gf_pass_save(context, gf_ast_clone(unit, argument), into)
                    : gf_pass_variable(context, context->temporaries, "gf_t",
                                       parameter->type, call->token);
            gf_ast_add(unit, copies,
                       gf_build_assign(unit, call->token, GF_OP_NONE, argument,
                                       gf_ast_clone(unit, call->child[i])));
        }
    }
    gf_ast_update(unit, call);
    return gf_pass_follow(context, call, copies, into);
}

gf_ast *gf_pass_end_sequence(gf_pass_context *context, gf_ast *sequence,
                             gf_ast *value)
{
    if (value)
        gf_ast_add(context->unit, sequence, value);
    gf_ast *last = sequence->child[sequence->count - 1];
    sequence->type = last->type;
    return sequence->count > 1 ? sequence : last;
}
