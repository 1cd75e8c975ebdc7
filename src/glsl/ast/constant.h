/* constant.h: the one constant evaluator. It serves #if, the sizes of arrays,
 * the bounds of loops and the passes. */
#ifndef GF_GLSL_AST_CONSTANT_H
#define GF_GLSL_AST_CONSTANT_H

#include "glsl/ast/ast.h"

/* Sets an expression's `constant` and `value` from those of its children. What
 * GLSL leaves undefined has no value, and whatever has one has no side effect.
 */
void gf_constant_evaluate(gf_unit *unit, gf_ast *node);

/* Rounds or wraps a number as a scalar of this kind holds it. */
double gf_constant_fit(gf_type_kind kind, double number);

#endif
