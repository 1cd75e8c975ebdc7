/* parse.h: from tokens to a typed tree, for GLSL 110 to 460 and ES.
 *
 * The grammar is the union of all versions. A word that only some versions
 * reserve may be a name, and functions have names apart from variables. */
#ifndef GF_GLSL_AST_PARSE_H
#define GF_GLSL_AST_PARSE_H

#include "glsl/ast/ast.h"

/* Fills an empty unit from tokens that end with GF_TOKEN_END. A mistake of type
 * adds an error, and parsing goes on. One of syntax becomes the only error, and
 * makes the result false. */
bool gf_parse_unit(gf_unit *unit, const gf_token *tokens);

/* Works out an integer expression of a directive, by the rules of C, and moves
 * `*tokens` past it. */
bool gf_parse_directive(gf_arena *arena, const gf_token **tokens,
                        double *value);

/* Quasi-quotation, for the passes: parses a template in which $0, $1, ... stand
 * for nodes. One that is used again is copied. A template sees the built-ins,
 * the unit's outputs and shaders/compiler, and its nodes take the place `at`.
 */
gf_ast *gf_quote_expression(gf_unit *unit, const gf_token *at, const char *text,
                            gf_ast *const *holes, size_t count);
gf_ast *gf_quote_statements(gf_unit *unit, const gf_token *at, const char *text,
                            gf_ast *const *holes, size_t count);
#define GF_EXPRESSION(unit, at, text, ...)                                     \
    gf_quote_expression(unit, at, text, GF_ASTS(__VA_ARGS__))
#define GF_STATEMENTS(unit, at, text, ...)                                     \
    gf_quote_statements(unit, at, text, GF_ASTS(__VA_ARGS__))

#endif
