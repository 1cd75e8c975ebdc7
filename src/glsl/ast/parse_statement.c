#include "glsl/ast/parser.h"
#include "glsl/bounds.h"

static gf_ast *create(gf_parser *p, gf_ast_kind kind, const gf_token *at,
                      gf_ast *const *children, size_t count)
{
    return gf_ast_create(p->unit, (gf_ast){kind, .token = at}, children, count);
}

gf_ast *gf_parse_body(gf_parser *p)
{
    gf_ast *block = gf_ast_empty(p->unit, GF_AST_BLOCK, gf_parser_place(p));
    p->scope++;
    gf_parse_statement(p, block);
    gf_parser_leave_scope(p);
    return block;
}

static gf_ast *parse_test(gf_parser *p)
{
    gf_parser_expect(p, "(");
    gf_ast *condition = gf_parse_condition(p);
    gf_parser_expect(p, ")");
    return condition;
}

/* A chain of `else if` may be far longer than statements may be nested. */
static gf_ast *parse_if(gf_parser *p, const gf_token *at)
{
    GF_LIST(gf_ast *) chain = {0};
    gf_ast *rest = NULL;
    while (!rest) {
        gf_ast *condition = parse_test(p), *then = gf_parse_body(p);
        *GF_PUSH(p->unit->arena, &chain) =
            create(p, GF_AST_IF, at, GF_ASTS(condition, then));
        const bool has_else = gf_parser_accept(p, "else");
        at = gf_parser_place(p);
        if (!has_else || !gf_parser_accept(p, "if"))
            rest = has_else ? gf_parse_body(p)
                            : gf_ast_empty(p->unit, GF_AST_BLOCK, at);
    }
    while (chain.count) {
        gf_ast *link = chain.items[--chain.count];
        gf_ast_add(p->unit, link, rest);
        rest = create(p, GF_AST_BLOCK, link->token, &link, 1);
    }
    gf_parser_limit(p, p->origin ? 0 : rest->height, GF_GLSL_MAX_HEIGHT,
                    "branches");
    return rest;
}

/* "while (bool b = f())" declares b before the loop, and tests "b = f()". */
static gf_ast *parse_loop_condition(gf_parser *p, gf_ast *block)
{
    const gf_token *at = gf_parser_place(p);
    if (!gf_parser_sees_declaration(p))
        return gf_parse_condition(p);
    gf_ast *declared = gf_ast_empty(p->unit, GF_AST_BLOCK, at);
    gf_parse_declaration(p, declared);
    if (declared->count != 1 || !declared->child[0]->count) {
        gf_parser_fail(p, "one variable with an initialiser");
        return gf_build_unknown(p->unit, at);
    }
    gf_ast *test = gf_build_hoist(p->unit, declared->child[0], block);
    if (test->kind == GF_AST_BLOCK)
        test = gf_build_variable(p->unit, at, declared->child[0]->symbol);
    return gf_build_convert(p->unit, test, GF_SCALAR(BOOL), "a condition");
}

static gf_ast *parse_loop_body(gf_parser *p)
{
    p->loops++;
    gf_ast *body = gf_parse_body(p);
    p->loops--;
    return body;
}

static gf_ast *parse_loop(gf_parser *p, const gf_token *at, bool is_for)
{
    gf_ast *block = gf_ast_empty(p->unit, GF_AST_BLOCK, at);
    gf_ast *step = gf_ast_empty(p->unit, GF_AST_SEQUENCE, at);
    gf_parser_expect(p, "(");
    p->scope++;
    if (is_for)
        gf_parse_statement(p, block);
    gf_ast *condition = is_for && gf_parser_sees(p, ";")
                            ? gf_build_literal(p->unit, at, GF_TYPE_BOOL, true)
                            : parse_loop_condition(p, block);
    if (is_for) {
        gf_parser_expect(p, ";");
        step = gf_parser_sees(p, ")")
                   ? step
                   : gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE);
    }
    gf_parser_expect(p, ")");
    gf_ast *body = parse_loop_body(p);
    gf_parser_leave_scope(p);
    gf_ast_add(p->unit, block,
               create(p, GF_AST_FOR, at, GF_ASTS(condition, step, body)));
    return block;
}

static gf_ast *parse_do(gf_parser *p, const gf_token *at)
{
    gf_ast *body = parse_loop_body(p);
    gf_parser_expect(p, "while");
    gf_ast *condition = parse_test(p);
    gf_parser_expect(p, ";");
    return create(
        p, GF_AST_DO, at,
        GF_ASTS(condition, gf_ast_empty(p->unit, GF_AST_SEQUENCE, at), body));
}

static gf_ast *parse_label(gf_parser *p, const gf_ast *selector)
{
    const gf_token *at = gf_parser_place(p);
    gf_ast *value = NULL;
    if (gf_token_is(gf_parser_take(p), "case")) {
        value = gf_parse_expression(p, GF_PRECEDENCE_CONDITIONAL);
        if (value->value.components && gf_type_is_integer(value->type) &&
            gf_type_is_integer(selector->type))
            value = gf_build_literal(p->unit, at, selector->type->kind,
                                     *value->value.components);
        else if (value->type->kind && !value->constant)
            gf_unit_fail(p->unit, at, "a case must be a constant integer");
    }
    gf_parser_expect(p, ":");
    return create(p, GF_AST_CASE, at, &value, value != NULL);
}

/* A jump to a label may pass over declarations, so they go before the switch.
 */
static gf_ast *parse_switch(gf_parser *p, const gf_token *at)
{
    gf_unit *unit = p->unit;
    gf_parser_expect(p, "(");
    gf_ast *selector = gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE);
    if (selector->type != GF_SCALAR(UINT))
        selector = gf_build_convert(unit, selector, GF_SCALAR(INT),
                                    "the selector of a switch");
    gf_parser_expect(p, ")");
    gf_parser_expect(p, "{");
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, at),
           *body = gf_ast_empty(unit, GF_AST_BLOCK, at);
    p->scope++;
    p->switches++;
    while (!gf_parser_ended(p) && !gf_parser_accept(p, "}")) {
        gf_ast *part = gf_ast_empty(unit, GF_AST_BLOCK, at);
        if (gf_token_in(p->next, "case default"))
            gf_ast_add(unit, part, parse_label(p, selector));
        else if (body->count)
            gf_parse_statement(p, part);
        else
            gf_parser_fail(p, "'case' or 'default'");
        for (size_t i = 0; i < part->count; i++)
            gf_ast_add(unit, body,
                       part->child[i]->kind == GF_AST_DECLARE
                           ? gf_build_hoist(unit, part->child[i], block)
                           : part->child[i]);
    }
    p->switches--;
    gf_parser_leave_scope(p);
    gf_ast_add(unit, block,
               create(p, GF_AST_SWITCH, at, GF_ASTS(selector, body)));
    return block;
}

static gf_ast *parse_return(gf_parser *p, const gf_token *at)
{
    gf_ast *value = gf_parser_sees(p, ";")
                        ? NULL
                        : gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE);
    const gf_type *type = p->function ? p->function->type : NULL;
    if (type && value)
        value = gf_build_convert(p->unit, value, type,
                                 "the value that is returned");
    else if (type && type != &gf_type_void)
        gf_unit_fail(p->unit, at, "'%s' must return a value",
                     p->function->name);
    if (value && value->type == &gf_type_void)
        return create(p, GF_AST_BLOCK, at,
                      GF_ASTS(value, gf_ast_empty(p->unit, GF_AST_RETURN, at)));
    return create(p, GF_AST_RETURN, at, &value, value != NULL);
}

/* All of these end in a `;`. */
static gf_ast *parse_simple(gf_parser *p, const gf_token *at)
{
    if (gf_parser_accept(p, "return"))
        return parse_return(p, at);
    if (gf_parser_accept(p, "discard"))
        return gf_ast_empty(p->unit, GF_AST_DISCARD, at);
    const bool breaks = gf_parser_accept(p, "break");
    if (breaks || gf_parser_accept(p, "continue")) {
        if (!p->loops && !(breaks && p->switches))
            gf_unit_fail(p->unit, at, "'%s' is outside any loop",
                         breaks ? "break" : "continue");
        return gf_ast_empty(p->unit, breaks ? GF_AST_BREAK : GF_AST_CONTINUE,
                            at);
    }
    if (gf_parser_hole(p) && gf_parser_hole(p)->kind >= GF_AST_DECLARE)
        return gf_parser_take_hole(p);
    gf_ast *block = gf_ast_empty(p->unit, GF_AST_BLOCK, at);
    if (gf_parser_sees_declaration(p))
        gf_parse_declaration(p, block);
    else if (!gf_parser_sees(p, ";"))
        return gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE);
    return block;
}

void gf_parse_statement(gf_parser *p, gf_ast *block)
{
    const gf_token *at = gf_parser_place(p);
    gf_parser_limit(p, ++p->nesting, 2 * GF_GLSL_MAX_NESTING, "statements");
    if (gf_parser_accept(p, "{")) {
        p->scope++;
        while (!gf_parser_ended(p) && !gf_parser_accept(p, "}"))
            gf_parse_statement(p, block);
        gf_parser_leave_scope(p);
    } else if (gf_parser_accept(p, "if")) {
        gf_ast_add(p->unit, block, parse_if(p, at));
    } else if (gf_parser_sees(p, "for") || gf_parser_sees(p, "while")) {
        gf_ast_add(p->unit, block,
                   parse_loop(p, at, gf_token_is(gf_parser_take(p), "for")));
    } else if (gf_parser_accept(p, "do")) {
        gf_ast_add(p->unit, block, parse_do(p, at));
    } else if (gf_parser_accept(p, "switch")) {
        gf_ast_add(p->unit, block, parse_switch(p, at));
    } else {
        gf_ast_add(p->unit, block, parse_simple(p, at));
        gf_parser_expect(p, ";");
    }
    p->nesting--;
}
