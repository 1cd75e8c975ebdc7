/* values.h: the scalars and array sizes that a shader's text settles. */
#ifndef GF_GLSL_VALUES_H
#define GF_GLSL_VALUES_H

#include "glsl/evaluate.h"
#include "glsl/syntax.h"

/* Fills in the lengths of all arrays, and `shader->known`. */
void gf_values_settle(gf_glsl_tokens *shader);

/* Adds to `known` the variables that follow from it, and are never changed. */
void gf_values_propagate(const gf_glsl_tokens *shader, gf_scalar *known);

/* Returns the value that a scalar variable starts with. */
gf_scalar gf_values_initial(const gf_glsl_tokens *shader,
                            const gf_declaration *variable,
                            const gf_scalar *known);

#endif
