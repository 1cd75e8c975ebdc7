/* formula.h: how a gf_number depends on time, for the code that builds one. */
#ifndef GF_SCENE_VALUES_FORMULA_H
#define GF_SCENE_VALUES_FORMULA_H

#include "scene/values/number.h"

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

/* Returns number * gain + offset. */
gf_number gf_number_scaled(gf_arena *arena, gf_number number, double gain,
                           double offset);

#endif
