/* centres.h: the samplers that a full-screen shader reads only under its own
 * pixel. Where their images have the size of the pass, no filter is needed. */
#ifndef GF_GLSL_CENTRES_H
#define GF_GLSL_CENTRES_H

#include "glsl/glsl.h"

typedef struct {
    gf_strings resolutions; /* the uniforms that hold the size of the pass */
    gf_strings uvs;         /* the inputs that run from 0 to 1 across it */
} gf_screen_names;

/* Returns their names; none if the optimisation is turned off. */
gf_strings gf_glsl_centred_samplers(gf_arena *arena, const gf_glsl *shader,
                                    const gf_screen_names *names);

#endif
