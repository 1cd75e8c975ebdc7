/* flat_samplers.h: lets sampler1D and sampler2DRect read any flat image. */
#ifndef GF_GLSL_PASSES_DEFINE_FLAT_SAMPLERS_H
#define GF_GLSL_PASSES_DEFINE_FLAT_SAMPLERS_H

#include "glsl/passes/pass.h"

/* Makes them sampler2D, in a stage that has just been parsed. */
void gf_define_flat_samplers(gf_unit *unit);

#endif
