/* passes.h: runs the passes over a unit that has a main(). */
#ifndef GF_GLSL_PASSES_PASSES_H
#define GF_GLSL_PASSES_PASSES_H

#include "glsl/passes/pass.h"

/* It stops once the unit has an error. */
void gf_passes_run(gf_pass_context *context);

#endif
