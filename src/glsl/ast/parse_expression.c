#include "base/text.h"
#include "glsl/ast/builtins.h"
#include "glsl/ast/parser.h"
#include "glsl/bounds.h"
#include "glsl/preprocess/language.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef GF_LIST(gf_ast *) argument_list;

static gf_ast *parse_number(gf_parser *p)
{
    const gf_token *at = gf_parser_place(p);
    const char *text = gf_parser_take(p)->word->text;
    char *rest;
    const unsigned long long bits = strtoull(text, &rest, 0);
    if ((!*rest || gf_words_listed("u U", rest)) && bits <= UINT32_MAX)
        return gf_build_literal(p->unit, at, *rest ? GF_TYPE_UINT : GF_TYPE_INT,
                                (double)bits);
    const double precise = strtod(text, &rest);
    if (gf_words_listed("lf LF", rest))
        return gf_build_literal(p->unit, at, GF_TYPE_DOUBLE, precise);
    if (!strpbrk(text, "xX") &&
        (*rest ? gf_words_listed("f F", rest) : strpbrk(text, ".eE") != NULL))
        return gf_build_literal(p->unit, at, GF_TYPE_FLOAT, strtof(text, NULL));
    if (!p->unit->has_extensions)
        gf_unit_fail(p->unit, at,
                     bits > UINT32_MAX ? "'%s' does not fit in 32 bits"
                                       : "'%s' is not a number",
                     text);
    static const gf_type wide[] = {{.name = "int64_t"}, {.name = "uint64_t"}};
    gf_ast *literal = gf_build_unknown(p->unit, at);
    if (gf_words_listed("l L ul UL", rest))
        literal->type = &wide[rest[1] != '\0'];
    return literal;
}

static argument_list parse_arguments(gf_parser *p)
{
    argument_list arguments = {0};
    gf_parser_expect(p, "(");
    if (!gf_parser_sees(p, ")") && !gf_parser_accept(p, "void")) {
        do {
            gf_ast *argument = gf_parse_expression(p, GF_PRECEDENCE_ASSIGNMENT);
            *GF_PUSH(p->unit->arena, &arguments) = argument;
        } while (gf_parser_accept(p, ","));
    }
    gf_parser_expect(p, ")");
    return arguments;
}

/* So that the library can be generic, its comparisons take scalars too. */
static gf_operator scalar_comparison(const gf_word *name,
                                     const argument_list *arguments)
{
    static const char *const names[] = {"equal",         "notEqual",
                                        "lessThan",      "greaterThan",
                                        "lessThanEqual", "greaterThanEqual"};
    for (unsigned i = 0; arguments->count == 2 && i < GF_COUNT(names); i++) {
        if (gf_text_equals(name->text, names[i]) &&
            gf_type_is_scalar(arguments->items[0]->type))
            return GF_OP_EQUAL + i;
    }
    return GF_OP_NONE;
}

static gf_ast *parse_call(gf_parser *p, const gf_token *at,
                          const gf_token *name)
{
    gf_unit *unit = p->unit;
    const argument_list arguments = parse_arguments(p);
    const gf_operator comparison =
        p->origin ? scalar_comparison(name->word, &arguments) : GF_OP_NONE;
    if (comparison)
        return gf_build_binary(unit, at, comparison, arguments.items[0],
                               arguments.items[1]);
    gf_symbols *overloads = &p->overloads;
    overloads->count = 0;
    if (p->origin && gf_text_starts(name->word->text, "gf_")) {
        gf_symbol *function = gf_parser_lookup(
            p, name->word, arguments.count ? arguments.items[0]->type : NULL);
        if (function)
            *GF_PUSH(unit->arena, overloads) = function;
    }
    for (gf_symbol *function = p->origin ? NULL : name->word->function;
         function; function = function->hidden)
        *GF_PUSH(unit->arena, overloads) = function;
    const char *translated =
        overloads->count ? NULL : gf_language_translate(name->word->text);
    const char *text = translated ? translated : name->word->text;
    gf_builtins_find(unit, text, arguments.items, arguments.count, overloads);
    if (overloads->count || unit->has_extensions || gf_builtins_have(text))
        return gf_build_call(unit, at, text, overloads, arguments.items,
                             arguments.count);
    gf_parser_undeclared(p, name);
    return gf_build_unknown(unit, at);
}

/* A limit, or a variable of an extension; the driver says if it has none such.
 */
static gf_symbol *assume_variable(gf_unit *unit, const char *name,
                                  const gf_token *at)
{
    const bool limit =
        gf_text_starts(name, "gl_Max") || gf_text_starts(name, "gl_Min");
    if (!limit && !(unit->has_extensions && gf_text_starts(name, "gl_")))
        return NULL;
    gf_symbol *variable =
        gf_symbol_create(unit, GF_SYMBOL_VARIABLE, name,
                         limit ? GF_SCALAR(INT) : &gf_type_unknown, at);
    variable->built_in = variable->global = true;
    if (limit)
        variable->qualifiers =
            (gf_qualifiers){GF_STORAGE_CONST, .read_only = true};
    return variable;
}

static gf_ast *parse_name(gf_parser *p)
{
    gf_unit *unit = p->unit;
    const gf_token *at = gf_parser_place(p), *name = gf_parser_take(p);
    if (gf_token_is(name, "true") || gf_token_is(name, "false"))
        return gf_build_literal(unit, at, GF_TYPE_BOOL,
                                gf_token_is(name, "true"));
    const bool calls = gf_parser_sees(p, "(");
    const gf_type *type = calls || gf_parser_sees(p, "[")
                              ? gf_parser_find_type(p, name->word)
                              : NULL;
    if (type) {
        type = gf_parse_dimensions(p, type);
        const argument_list arguments = parse_arguments(p);
        return gf_build_construct(unit, at, type, arguments.items,
                                  arguments.count);
    }
    if (calls)
        return parse_call(p, at, name);
    const char *translated = gf_language_translate(name->word->text);
    gf_symbol *variable = gf_parser_lookup(
        p,
        translated && !name->word->visible
            ? gf_words_add(unit->words, translated, strlen(translated))
            : name->word,
        NULL);
    variable =
        variable ? variable : assume_variable(unit, name->word->text, at);
    if (!variable || variable->kind != GF_SYMBOL_VARIABLE) {
        gf_parser_undeclared(p, name);
        return gf_build_unknown(unit, at);
    }
    variable->referenced = true;
    return gf_build_variable(unit, at, variable);
}

static gf_ast *parse_primary(gf_parser *p)
{
    if (gf_parser_hole(p))
        return gf_parser_take_hole(p);
    if (p->next->kind == GF_TOKEN_NUMBER)
        return parse_number(p);
    if (p->next->kind == GF_TOKEN_NAME &&
        !gf_language_is_keyword(p->next->word->text))
        return parse_name(p);
    if (!gf_parser_accept(p, "(")) {
        gf_parser_fail(p, "an expression");
        return gf_build_unknown(p->unit, gf_parser_place(p));
    }
    gf_ast *inner = gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE);
    gf_parser_expect(p, ")");
    return inner;
}

static gf_ast *build_length(gf_unit *unit, const gf_token *at, gf_ast *base)
{
    if (base->type->kind && !gf_type_indexed(base->type))
        gf_unit_fail(unit, at, "%s has no length()",
                     gf_type_describe(unit->arena, base->type));
    const int length = gf_type_length(base->type);
    if (!length) /* the driver knows it */
        return gf_ast_create(unit,
                             (gf_ast){GF_AST_FIELD, .type = GF_SCALAR(INT),
                                      .token = at, .text = "length()"},
                             &base, 1);
    gf_ast *result = gf_build_literal(unit, at, GF_TYPE_INT, length);
    if (!base->effects.writes && !base->effects.flags)
        return result;
    return gf_ast_create(
        unit, (gf_ast){GF_AST_SEQUENCE, .type = result->type, .token = at},
        GF_ASTS(base, result));
}

static gf_ast *parse_selection(gf_parser *p, gf_ast *base)
{
    if (p->next->kind != GF_TOKEN_NAME)
        gf_parser_fail(p, "a member or a swizzle");
    const gf_token *at = gf_parser_place(p), *name = gf_parser_take(p);
    if (!gf_token_is(name, "length") || !gf_parser_accept(p, "("))
        return gf_build_field(p->unit, at, base, name->word->text);
    gf_parser_expect(p, ")");
    return build_length(p->unit, at, base);
}

/* `suffix` follows the operator's own text in the token. */
static gf_operator find_operator(const gf_token *token, gf_operator first,
                                 gf_operator last, const char *suffix)
{
    const char *text = token->word->text;
    for (gf_operator op = first; token->kind == GF_TOKEN_SYMBOL && op <= last;
         op++) {
        const char *own = gf_operators[op].text;
        if (*own == *text && gf_text_starts(text, own) &&
            gf_text_equals(text + strlen(own), suffix))
            return op;
    }
    return GF_OP_NONE;
}

static gf_ast *parse_postfix(gf_parser *p)
{
    for (gf_ast *node = parse_primary(p);;) {
        const gf_token *at = gf_parser_place(p);
        const gf_operator op = find_operator(p->next, GF_OP_POST_INCREMENT,
                                             GF_OP_POST_DECREMENT, "");
        if (op) {
            gf_parser_take(p);
            node = gf_build_unary(p->unit, at, op, node);
        } else if (gf_parser_accept(p, ".")) {
            node = parse_selection(p, node);
        } else if (gf_parser_accept(p, "[")) {
            node =
                gf_build_index(p->unit, at, node,
                               gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE));
            gf_parser_expect(p, "]");
        } else {
            return node;
        }
        gf_parser_limit(p, p->origin ? 0 : node->height, GF_GLSL_MAX_HEIGHT,
                        "operators");
    }
}

/* In a directive, truth values are integers. */
static gf_ast *as_in_c(gf_parser *p, gf_ast *node, bool wants_bool)
{
    if (!p->in_directive || (node->type->kind == GF_TYPE_BOOL) == wants_bool)
        return node;
    return gf_build_construct(p->unit, node->token,
                              wants_bool ? GF_SCALAR(BOOL) : GF_SCALAR(INT),
                              &node, 1);
}

static gf_ast *parse_prefix(gf_parser *p)
{
    const gf_token *at = gf_parser_place(p);
    const gf_operator op =
        find_operator(p->next, GF_OP_NEGATE, GF_OP_PRE_DECREMENT, "");
    if (!op && !gf_parser_sees(p, "+"))
        return parse_postfix(p);
    gf_parser_take(p);
    gf_ast *operand = gf_parse_expression(p, GF_PRECEDENCE_PREFIX);
    return op ? as_in_c(p,
                        gf_build_unary(p->unit, at, op,
                                       as_in_c(p, operand, op == GF_OP_NOT)),
                        false)
              : operand;
}

static gf_ast *parse_sequence(gf_parser *p, gf_ast *first)
{
    gf_ast *node = gf_ast_empty(p->unit, GF_AST_SEQUENCE, gf_parser_place(p));
    gf_ast_add(p->unit, node, first);
    while (gf_parser_accept(p, ","))
        gf_ast_add(p->unit, node,
                   gf_parse_expression(p, GF_PRECEDENCE_ASSIGNMENT));
    node->type = node->child[node->count - 1]->type;
    gf_ast_update(p->unit, node);
    return node;
}

/* Returns NULL if no operator of at least this precedence follows. */
static gf_ast *parse_infix(gf_parser *p, gf_ast *left, int precedence)
{
    const gf_token *at = gf_parser_place(p);
    gf_operator op = find_operator(p->next, GF_OP_OR, GF_OP_DIVIDE, "");
    if (op && gf_operators[op].precedence >= precedence) {
        gf_parser_take(p);
        gf_ast *right = gf_parse_expression(p, gf_operators[op].precedence + 1);
        const bool logical = op <= GF_OP_AND;
        return as_in_c(p,
                       gf_build_binary(p->unit, at, op,
                                       as_in_c(p, left, logical),
                                       as_in_c(p, right, logical)),
                       false);
    }
    if (precedence <= GF_PRECEDENCE_CONDITIONAL && gf_parser_accept(p, "?")) {
        gf_ast *yes = gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE);
        gf_parser_expect(p, ":");
        return gf_build_conditional(
            p->unit, at, as_in_c(p, left, true), yes,
            gf_parse_expression(p, GF_PRECEDENCE_ASSIGNMENT));
    }
    op = find_operator(p->next, GF_OP_BIT_OR, GF_OP_DIVIDE, "=");
    if (precedence <= GF_PRECEDENCE_ASSIGNMENT &&
        (op || gf_parser_sees(p, "="))) {
        gf_parser_take(p);
        return gf_build_assign(
            p->unit, at, op, left,
            gf_parse_expression(p, GF_PRECEDENCE_ASSIGNMENT));
    }
    return precedence == GF_PRECEDENCE_SEQUENCE && gf_parser_sees(p, ",")
               ? parse_sequence(p, left)
               : NULL;
}

gf_ast *gf_parse_expression(gf_parser *p, int precedence)
{
    gf_parser_limit(p, ++p->operators, GF_GLSL_MAX_OPEN_OPERATORS, "operators");
    gf_ast *node = parse_prefix(p);
    for (gf_ast *longer; (longer = parse_infix(p, node, precedence));
         node = longer)
        gf_parser_limit(p, p->origin ? 0 : longer->height, GF_GLSL_MAX_HEIGHT,
                        "operators");
    p->operators--;
    return node;
}

gf_ast *gf_parse_condition(gf_parser *p)
{
    return gf_build_convert(p->unit,
                            gf_parse_expression(p, GF_PRECEDENCE_SEQUENCE),
                            GF_SCALAR(BOOL), "a condition");
}

int gf_parse_integer(gf_parser *p, int least, const char *what)
{
    const gf_token *at = gf_parser_place(p);
    const size_t errors = p->unit->errors.count;
    const gf_ast *node = gf_parse_expression(p, GF_PRECEDENCE_CONDITIONAL);
    const double *value = node->value.components;
    if (value && gf_type_is_integer(node->type) && node->type->rows == 1 &&
        *value >= least && *value < INT_MAX)
        return (int)*value;
    if (p->unit->errors.count == errors)
        gf_unit_fail(p->unit, at, "%s must be a constant integer, at least %d",
                     what, least)
            ->hint = "use only literals, macros, `const` values and the common "
                     "built-in functions";
    return -1;
}
