/* loops.h: how long a shader's loops can run. */
#ifndef GF_GLSL_LOOPS_H
#define GF_GLSL_LOOPS_H

#include "glsl/evaluate.h"
#include "glsl/syntax.h"

#include <math.h>

/* Returns a number that the iterations of all loops, in one run of the shader,
 * cannot exceed; INFINITY if the text does not prove any. `known` holds the
 * variables that never change. */
double gf_loops_bound(const gf_glsl_tokens *shader, const gf_scalar *known,
                      gf_arena *scratch);

typedef struct {
    double low, high; /* both included */
} gf_interval;

#define GF_INTERVAL_ANY ((gf_interval){-INFINITY, INFINITY})

/* Returns, by declaration, bounds on the values that the body of a loop sees
 * in its counter; GF_INTERVAL_ANY for all else. */
const gf_interval *gf_loops_counters(const gf_glsl_tokens *shader,
                                     const gf_scalar *known, gf_arena *arena);

#endif
