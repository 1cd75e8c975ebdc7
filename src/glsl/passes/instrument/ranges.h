/* ranges.h: interval arithmetic for the operations of GLSL. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_RANGES_H
#define GF_GLSL_PASSES_INSTRUMENT_RANGES_H

#include "glsl/passes/instrument/sites.h"

#include <math.h>

#define GF_NO_VALUES ((gf_interval){INFINITY, -INFINITY})

/* Bounds on each component of a vector; the rest repeat the last. For any other
 * type, all four bound all of it. */
typedef struct {
    gf_interval row[4];
    bool nan; /* it may be one */
} gf_range;

gf_range gf_range_all(gf_interval interval);

/* What a uniform, an input or a texel is taken to be when nothing is known. */
gf_range gf_range_unknown(const gf_type *type);

gf_interval gf_interval_hull(gf_interval a, gf_interval b);
gf_interval gf_range_hull(const gf_range *range);

static inline bool gf_interval_has(gf_interval interval, double value)
{
    return interval.low <= value && value <= interval.high;
}

/* Bounds a UNARY, a BINARY or a call of a built-in function. It may be NaN for
 * an infinite operand; the caller knows about domains. */
gf_range gf_range_apply(const gf_ast *node, const gf_range operands[3]);

/* Rounds or wraps the bounds as the type does, and fills the spare rows. */
gf_range gf_range_fit(const gf_type *type, gf_range range);

/* Tells whether two expressions without side effects are written alike. */
bool gf_same_expression(const gf_ast *a, const gf_ast *b);

#endif
