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

/* Appends statements that hide from the compiler what the condition tests. */
static void hide_operands(gf_unit *unit, const gf_ast *node, const gf_ast *loop,
                          gf_ast *after)
{
    const gf_symbol *variable = gf_ast_variable(node);
    const gf_type *type = node->type;
    for (size_t i = variable != NULL; i < node->count; i++)
        hide_operands(unit, node->child[i], loop, after);
    if (!variable || !variable->writes ||
        !(node->effects.reads & loop->effects.writes) || type->columns != 1 ||
        variable->uses == gf_ast_count(loop, variable))
        return;
    if (node->kind == GF_AST_SWIZZLE) { /* which may repeat a component */
        hide_operands(unit, node->child[0], loop, after);
        return;
    }
    const char *text = type->kind == GF_TYPE_FLOAT  ? "$0 = gf_hidden($0);"
                       : type->kind == GF_TYPE_INT  ? "$0 |= gf_no_bits;"
                       : type->kind == GF_TYPE_UINT ? "$0 |= uint(gf_no_bits);"
                                                    : "";
    gf_ast_add(
        unit, after,
        GF_STATEMENTS(unit, node->token, text, gf_ast_clone(unit, node)));
}

/* llvmpipe goes on computing for the pixels that have left a loop. In Mesa 22
 * that spoils any intermediate result which comes before every exit, and which
 * the compiler shares with the code after the loop. If only a simple condition
 * comes first, it is enough that nothing after the loop looks like it. Any
 * other loop gets an exit at its very start, which is never taken. */
static gf_ast *protect_results(gf_pass_context *context, gf_ast *loop)
{
    gf_unit *unit = context->unit;
    double holds = 1;
    const bool known =
        gf_ast_is_loop(loop) && gf_ast_scalar(loop->child[0], &holds);
    if (!gf_ast_is_loop(loop) || holds == 0)
        return loop;
    gf_ast *condition = loop->child[0], *body = gf_ast_body(loop);
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, loop->token);
    gf_ast_add(unit, block, loop);
    const bool leaves =
        body->effects.flags & (GF_EFFECT_BREAK | GF_EFFECT_RETURN);
    if (loop->kind == GF_AST_FOR && !known && count_writes(condition) < 2 &&
        !(leaves && condition->effects.flags & GF_EFFECT_CALL)) {
        if (leaves && !condition->effects.writes)
            hide_operands(unit, condition, loop, block);
        return block;
    }
    if (loop->kind == GF_AST_FOR && !known) {
        gf_ast_prepend(
            unit, body,
            GF_STATEMENTS(unit, loop->token, "if (!$0) break;", condition));
        loop->child[0] =
            gf_build_literal(unit, loop->token, GF_TYPE_BOOL, true);
    }
    /* Each test differs, or Mesa would know the outcome in an inner loop. */
    gf_ast_prepend(
        unit, body,
        GF_STATEMENTS(unit, loop->token, "if (gf_no_bits == $0) break;",
                      gf_build_literal(unit, loop->token, GF_TYPE_INT,
                                       (double)++unit->symbol_count)));
    return block;
}

void gf_driver_loop_exits(gf_pass_context *context)
{
    gf_pass_rewrite(context, protect_results);
}
