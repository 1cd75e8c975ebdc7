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

/* Computes a value from the time and from the values of the operands. `rule` is
 * the formula's own data. */
typedef double gf_formula_fn(const void *rule, const double *operands,
                             double seconds);

typedef struct {
    gf_formula_fn *compute;
    const void *rule;
    const gf_number *operands;
    double *operand_values; /* room for them */
    size_t operand_count;
    gf_span span; /* to blame for a result that is not finite */
} gf_formula_desc;

gf_number gf_formula_create(gf_arena *arena, const gf_formula_desc *desc);

/* Returns a number that is whatever `*value` is when it is evaluated. */
gf_number gf_number_variable(gf_arena *arena, const double *value);

/* Tells whether any of them depends on such a number. */
bool gf_numbers_have_variable(const gf_number *numbers, size_t count);

/* Returns number * gain + offset. */
gf_number gf_number_scaled(gf_arena *arena, gf_number number, double gain,
                           double offset);

#endif
