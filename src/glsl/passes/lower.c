/* Lowering: expressions with side effects or branches become statements. */
#include "glsl/passes/pass.h"

typedef struct {
    gf_pass_context *context;
    gf_unit *unit;
    bool (*keeps)(const gf_ast *node);
} lowering;

static gf_ast *lower_value(const lowering *l, gf_ast *node, gf_ast *into);
static void lower_statement(const lowering *l, gf_ast *node, gf_ast *into);

static gf_ast *lower_block(const lowering *l, gf_ast *node)
{
    gf_ast *block = gf_ast_empty(l->unit, GF_AST_BLOCK, node->token);
    lower_statement(l, node, block);
    return block;
}

static void lower_operands(const lowering *l, gf_ast *node, size_t count,
                           gf_ast *into)
{
    for (size_t i = 0; i < count; i++)
        node->child[i] = lower_value(l, node->child[i], into);
    gf_ast_update(l->unit, node);
}

static gf_ast *lower_choice(const lowering *l, gf_ast *node, gf_ast *into)
{
    gf_unit *unit = l->unit;
    gf_ast *condition = lower_value(l, node->child[0], into), *branches[2];
    gf_ast *result =
        node->type->components ? gf_pass_temporary(l->context, node) : NULL;
    for (size_t i = 0; i < 2; i++) {
        gf_ast *value =
            node->kind == GF_AST_CONDITIONAL ? node->child[i + 1]
            : i == (node->op == GF_OP_OR)
                ? node->child[1]
                : gf_build_literal(unit, node->token, GF_TYPE_BOOL, i == 0);
        branches[i] = result ? gf_ast_empty(unit, GF_AST_BLOCK, node->token)
                             : lower_block(l, value);
        if (result) {
            value = lower_value(l, value, branches[i]);
            gf_ast_add(unit, branches[i],
                       gf_build_assign(unit, value->token, GF_OP_NONE,
                                       gf_ast_clone(unit, result), value));
        }
    }
    gf_ast_add(unit, into,
               gf_ast_create(unit, (gf_ast){GF_AST_IF, .token = node->token},
                             GF_ASTS(condition, branches[0], branches[1])));
    return result;
}

/* Appends its statements, and returns what is left; NULL if it has no value. */
static gf_ast *lower_value(const lowering *l, gf_ast *node, gf_ast *into)
{
    if (node->constant || !node->type->kind || l->keeps(node))
        return node;
    if (node->kind == GF_AST_CONDITIONAL || node->op == GF_OP_AND ||
        node->op == GF_OP_OR)
        return lower_choice(l, node, into);
    if (node->kind == GF_AST_SEQUENCE) {
        for (size_t i = 0; i + 1 < node->count; i++)
            lower_statement(l, node->child[i], into);
        return node->count ? lower_value(l, node->child[node->count - 1], into)
                           : NULL;
    }
    lower_operands(l, node, node->count, into);
    if (node->kind == GF_AST_CALL && !node->symbol->library &&
        (!node->symbol->built_in || node->effects.writes))
        return gf_pass_spill_call(l->context, node, into);
    if (!node->count || !gf_ast_writes(node, 0))
        return node;
    gf_pass_save_subscripts(l->context, node->child[0], into);
    gf_ast *place = gf_ast_clone(l->unit, node->child[0]);
    gf_ast *before = node->op >= GF_OP_POST_INCREMENT
                         ? gf_pass_save(l->context, place, into)
                         : NULL;
    gf_ast_add(l->unit, into, node);
    return before ? before : gf_pass_save(l->context, place, into);
}

/* A condition or a step that needs statements moves into the body. */
static void lower_loop(const lowering *l, gf_ast *loop, gf_ast *into)
{
    gf_unit *unit = l->unit;
    gf_ast *test = gf_ast_empty(unit, GF_AST_BLOCK, loop->token);
    gf_ast *body = lower_block(l, gf_ast_body(loop));
    gf_ast *condition = lower_value(l, loop->child[0], test),
           *step = lower_block(l, loop->child[1]);
    bool plain = !test->count;
    for (size_t i = 0; i < step->count; i++)
        plain &= step->child[i]->kind < GF_AST_DECLARE;
    if (plain) {
        step->kind = GF_AST_SEQUENCE;
        step =
            step->count ? gf_pass_end_sequence(l->context, step, NULL) : step;
        gf_ast_add(unit, into,
                   gf_ast_create(unit,
                                 (gf_ast){loop->kind, .token = loop->token},
                                 GF_ASTS(condition, step, body)));
        return;
    }
    gf_ast_add(unit, test,
               GF_STATEMENTS(unit, loop->token, "if (!$0) break;", condition));
    const bool tests_first = loop->kind == GF_AST_FOR;
    gf_ast_add(unit, into,
               GF_STATEMENTS(unit, loop->token,
                             "for (bool gf_again = false;; gf_again = true) { "
                             "if (gf_again) $0; $1; $2; }",
                             tests_first ? step : test,
                             tests_first ? test : step, body));
}

static void lower_statement(const lowering *l, gf_ast *node, gf_ast *into)
{
    if (node->kind == GF_AST_BLOCK || node->kind == GF_AST_SEQUENCE) {
        for (size_t i = 0; i < node->count; i++)
            lower_statement(l, node->child[i], into);
    } else if (l->keeps(node)) {
        gf_ast_add(l->unit, into, node);
    } else if (gf_ast_is_loop(node)) {
        lower_loop(l, node, into);
    } else if (node->kind >= GF_AST_DECLARE) {
        for (size_t i = 1; i < node->count; i++)
            node->child[i] = lower_block(l, node->child[i]);
        lower_operands(l, node, node->count > 0, into);
        gf_ast_add(l->unit, into, node);
    } else if (node->kind == GF_AST_ASSIGN || node->op >= GF_OP_PRE_INCREMENT) {
        lower_operands(l, node, node->count, into);
        gf_ast_add(l->unit, into, node);
    } else {
        gf_ast *rest = lower_value(l, node, into);
        if (rest && (rest->effects.writes ||
                     rest->effects.flags & ~(unsigned)GF_EFFECT_DERIVATIVE))
            gf_ast_add(l->unit, into, rest);
    }
}

gf_ast *gf_pass_lower(gf_pass_context *context, gf_ast *body,
                      bool (*keeps)(const gf_ast *node))
{
    return lower_block(&(lowering){context, context->unit, keeps}, body);
}
