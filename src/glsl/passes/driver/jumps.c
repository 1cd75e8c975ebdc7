/* Jumps that Mesa gets wrong. */
#include "glsl/passes/pass.h"

static void replace_continues(gf_unit *unit, gf_ast *node, const gf_ast *flag)
{
    if (node->kind == GF_AST_CONTINUE)
        *node = *GF_STATEMENTS(unit, node->token, "if ($0 = true) break;",
                               gf_ast_clone(unit, flag))
                     ->child[0];
    for (size_t i = 0;
         node->effects.flags & GF_EFFECT_CONTINUE && i < node->count; i++)
        replace_continues(unit, node->child[i], flag);
}

/* In a switch within a switch, `continue` leaves only the inner one. So it
 * becomes a `break`, and is passed on outside. */
static gf_ast *pass_on_continue(gf_pass_context *context, gf_ast *node)
{
    const gf_ast *outer = node->parent;
    if (node->kind != GF_AST_SWITCH ||
        !(node->effects.flags & GF_EFFECT_CONTINUE))
        return node;
    while (outer->kind != GF_AST_SWITCH && !gf_ast_is_loop(outer))
        outer = outer->parent;
    if (outer->kind != GF_AST_SWITCH)
        return node;
    gf_ast *flag =
        gf_pass_variable(context, context->temporaries, "gf_continues",
                         GF_SCALAR(BOOL), node->token);
    replace_continues(context->unit, node, flag);
    return GF_STATEMENTS(context->unit, node->token,
                         "$0 = false; $1; if ($0) continue;", flag, node);
}

void gf_driver_switches(gf_pass_context *context)
{
    gf_pass_rewrite(context, pass_on_continue);
}

static size_t count_writes(const gf_ast *node)
{
    size_t count = node->op >= GF_OP_PRE_INCREMENT ? 1
                   : node->kind == GF_AST_ASSIGN || node->kind == GF_AST_CALL
                       ? 2
                       : 0;
    for (size_t i = 0; i < node->count; i++)
        count += count_writes(node->child[i]);
    return node->effects.writes ? count : 0;
}

/* llvmpipe goes on computing for the pixels that have left a loop, and Mesa 22
 * lets a result that is used after the loop be overwritten so. It does keep a
 * result that differs between exits. So a loop that does more than count before
 * its first test gets another exit at its start, which is never taken. */
static gf_ast *add_first_exit(gf_pass_context *context, gf_ast *node)
{
    double holds;
    if (!gf_ast_is_loop(node) ||
        (gf_ast_scalar(node->child[0], &holds)
             ? holds == 0
             : node->kind == GF_AST_FOR && count_writes(node->child[0]) < 2))
        return node;
    if (node->kind == GF_AST_FOR)
        node->child[0] = GF_EXPRESSION(context->unit, node->token,
                                       "gf_no_bits != 1 && $0", node->child[0]);
    else
        gf_ast_prepend(context->unit, gf_ast_body(node),
                       gf_quote_statements(context->unit, node->token,
                                           "if (gf_no_bits == 1) break;", NULL,
                                           0));
    return node;
}

void gf_driver_loop_exits(gf_pass_context *context)
{
    gf_pass_rewrite(context, add_first_exit);
}
