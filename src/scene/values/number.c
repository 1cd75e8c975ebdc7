#include "scene/values/number.h"

#include <math.h>

/* Parameters are shared by many formulas, so each keeps its latest result. */
typedef struct {
    double seconds, value;
} memo;

struct gf_formula {
    gf_formula_desc desc;
    memo *latest;
    bool variable; /* so the time does not settle its value */
};

gf_number gf_formula_create(gf_arena *arena, const gf_formula_desc *desc)
{
    gf_formula *formula = GF_NEW(arena, gf_formula);
    *formula = (gf_formula){
        *desc, GF_NEW(arena, memo),
        gf_numbers_have_variable(desc->operands, desc->operand_count)};
    formula->latest->seconds = NAN;
    return (gf_number){.formula = formula};
}

static double read_variable(const void *rule, const double *operands,
                            double seconds)
{
    (void)operands, (void)seconds;
    return *(const double *)rule;
}

gf_number gf_number_variable(gf_arena *arena, const double *value)
{
    gf_formula *formula = GF_NEW(arena, gf_formula);
    *formula = (gf_formula){
        {.compute = read_variable, .rule = value}, GF_NEW(arena, memo), true};
    return (gf_number){.formula = formula};
}

bool gf_numbers_have_variable(const gf_number *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (numbers[i].formula && numbers[i].formula->variable)
            return true;
    }
    return false;
}

static double apply_line(const void *rule, const double *operands,
                         double seconds)
{
    (void)seconds;
    const double *line = rule;
    return operands[0] * line[0] + line[1];
}

gf_number gf_number_scaled(gf_arena *arena, gf_number number, double gain,
                           double offset)
{
    double *line = GF_NEW_ARRAY(arena, double, 2);
    line[0] = gain;
    line[1] = offset;
    if (!number.formula)
        return (gf_number){.constant = apply_line(line, &number.constant, 0)};
    gf_number *operand = GF_NEW(arena, gf_number);
    *operand = number;
    return gf_formula_create(
        arena, &(gf_formula_desc){.compute = apply_line,
                                  .rule = line,
                                  .operands = operand,
                                  .operand_values = GF_NEW(arena, double),
                                  .operand_count = 1,
                                  .span = number.formula->desc.span});
}

static bool refresh(const gf_formula *formula, double seconds, gf_diags *diags)
{
    const gf_formula_desc *desc = &formula->desc;
    if (formula->latest->seconds == seconds && !formula->variable)
        return true;
    if (!gf_numbers_at(desc->operands, desc->operand_count, seconds,
                       desc->operand_values, diags))
        return false;
    const double value =
        desc->compute(desc->rule, desc->operand_values, seconds);
    if (!isfinite(value))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, desc->span,
                       "this is %s at t = %g",
                       isnan(value) ? "not a number" : "infinite", seconds);
    *formula->latest = (memo){seconds, value};
    return true;
}

bool gf_numbers_at(const gf_number *numbers, size_t count, double seconds,
                   double *values, gf_diags *diags)
{
    for (size_t i = 0; i < count; i++) {
        const gf_formula *formula = numbers[i].formula;
        if (formula && !refresh(formula, seconds, diags))
            return false;
        values[i] = formula ? formula->latest->value : numbers[i].constant;
    }
    return true;
}

bool gf_numbers_are_constant(const gf_number *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (numbers[i].formula)
            return false;
    }
    return true;
}
