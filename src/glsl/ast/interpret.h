/* interpret.h: runs a small shader's main() with the constant evaluator, to
 * learn what it computes with no driver. */
#ifndef GF_GLSL_AST_INTERPRET_H
#define GF_GLSL_AST_INTERPRET_H

#include "glsl/ast/ast.h"

/* Gives a component of a uniform or an input. */
typedef double gf_supply_fn(void *context, const gf_symbol *symbol,
                            size_t component);

/* Fills `result` with the first components that the variable `output` is left
 * with. Each is NaN if it depends on what cannot be evaluated, such as a
 * texture, or if the shader runs long. The unit has a main(), and no errors. */
void gf_interpret(const gf_unit *unit, gf_supply_fn *supply, void *context,
                  const char *output, double *result, size_t count);

#endif
