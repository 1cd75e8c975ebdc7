/* evaluate.h: the value of a scalar expression, where the text alone settles
 * it. It serves #if, the sizes of arrays and the bounds of loops. */
#ifndef GF_GLSL_EVALUATE_H
#define GF_GLSL_EVALUATE_H

#include "glsl/token.h"

typedef enum {
    GF_SCALAR_UNKNOWN,
    GF_SCALAR_INT, /* also a bool, as 0 or 1 */
    GF_SCALAR_UINT,
    GF_SCALAR_FLOAT,
} gf_scalar_kind;

/* Zero is unknown. */
typedef struct {
    gf_scalar_kind kind;
    double value;
} gf_scalar;

/* `known` holds the values of variables, by gf_declaration.index; it may be
 * NULL if no token has a declaration. Text that is malformed is unknown. */
gf_scalar gf_evaluate(const gf_token *tokens, gf_token_range range,
                      const gf_scalar *known);

/* Converts as the constructor `type_name` would; unknown unless that is int,
 * uint, bool or float. */
gf_scalar gf_scalar_convert(gf_scalar scalar, const char *type_name);

#endif
