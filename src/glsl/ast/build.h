/* build.h: makes expressions by the typing rules of GLSL, with any implicit
 * conversion written out. What breaks a rule adds an error to the unit, and has
 * the unknown type. Rules that no type depends on are left to the driver. */
#ifndef GF_GLSL_AST_BUILD_H
#define GF_GLSL_AST_BUILD_H

#include "glsl/ast/ast.h"

gf_ast *gf_build_literal(gf_unit *unit, const gf_token *at, gf_type_kind kind,
                         double value);
gf_ast *gf_build_variable(gf_unit *unit, const gf_token *at,
                          gf_symbol *variable);
gf_ast *gf_build_unknown(gf_unit *unit, const gf_token *at);

/* `what` says where the value goes, as in "the initialiser of 'x'". */
gf_ast *gf_build_convert(gf_unit *unit, gf_ast *value, const gf_type *type,
                         const char *what);

gf_ast *gf_build_unary(gf_unit *unit, const gf_token *at, gf_operator op,
                       gf_ast *operand);
gf_ast *gf_build_binary(gf_unit *unit, const gf_token *at, gf_operator op,
                        gf_ast *left, gf_ast *right);
gf_ast *gf_build_assign(gf_unit *unit, const gf_token *at, gf_operator op,
                        gf_ast *left, gf_ast *right);
gf_ast *gf_build_conditional(gf_unit *unit, const gf_token *at,
                             gf_ast *condition, gf_ast *yes, gf_ast *no);
gf_ast *gf_build_index(gf_unit *unit, const gf_token *at, gf_ast *base,
                       gf_ast *subscript);

/* A member or a swizzle. */
gf_ast *gf_build_field(gf_unit *unit, const gf_token *at, gf_ast *base,
                       const char *name);

gf_ast *gf_build_construct(gf_unit *unit, const gf_token *at,
                           const gf_type *type, gf_ast *const *arguments,
                           size_t count);

/* Calls the overload that fits best. Of equals, the author's beats a built-in.
 */
gf_ast *gf_build_call(gf_unit *unit, const gf_token *at, const char *name,
                      const gf_symbols *overloads, gf_ast *const *arguments,
                      size_t count);

/* A value of the type from its components; zero if they are NULL. */
gf_ast *gf_build_value(gf_unit *unit, const gf_token *at, const gf_type *type,
                       const double *components);

/* `value` may be NULL. */
gf_ast *gf_build_declare(gf_unit *unit, gf_symbol *variable, gf_ast *value);

/* Moves a declaration to the end of `block`, and returns the statement that
 * stands for its initialiser. */
gf_ast *gf_build_hoist(gf_unit *unit, gf_ast *declaration, gf_ast *block);

/* The type as the author would write it. */
const char *gf_type_describe(gf_arena *arena, const gf_type *type);

#endif
