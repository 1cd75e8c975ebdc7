/* hazards.h: the operations that GLSL leaves undefined for some operands. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_HAZARDS_H
#define GF_GLSL_PASSES_INSTRUMENT_HAZARDS_H

#include "glsl/passes/instrument/ranges.h"

typedef enum {
    GF_HAZARD_ALWAYS,    /* WebGL leaves it undefined too */
    GF_HAZARD_BOUNDS,    /* WebGL defines it */
    GF_HAZARD_DOMAIN,    /* `allow_nan` waives it */
    GF_HAZARD_GIVES_NAN, /* the same, and it is NaN unless it is folded */
    GF_HAZARD_OVERFLOW,  /* a NaN that is a fault only if it is stored */
} gf_hazard_kind;

typedef struct {
    const char *functions;
    gf_hazard_kind kind;
    const char *problem; /* it follows the expression */
    /* A template that is 1 in the rows that are wrong, else 0. It takes the
     * operands as floats, with the rows of the result. */
    const char *test;
} gf_hazard;

extern const gf_hazard gf_subscript_hazard, gf_texel_hazard, gf_nan_hazard;

/* Returns NULL if the bounds on its operands show that a node is defined. */
const gf_hazard *gf_hazard_find(const gf_ast *node, const gf_range operands[3]);

#endif
