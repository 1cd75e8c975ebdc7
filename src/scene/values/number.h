/* number.h: a number that may change with time: a constant, an expression or
 * keyframes. It is a pure function of time. Evaluate on one thread only. */
#ifndef GF_SCENE_VALUES_NUMBER_H
#define GF_SCENE_VALUES_NUMBER_H

#include "base/diag.h"

typedef struct gf_formula gf_formula;

/* Zero is the constant 0. */
typedef struct {
    double constant;
    const gf_formula *formula; /* NULL if the number never changes */
} gf_number;

/* Evaluates `count` numbers. A result that is not finite is a located error. */
bool gf_numbers_at(const gf_number *numbers, size_t count, double seconds,
                   double *values, gf_diags *diags);

bool gf_numbers_are_constant(const gf_number *numbers, size_t count);

#endif
