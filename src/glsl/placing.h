/* placing.h: what the stage that places vertices does with them. */
#ifndef GF_GLSL_PLACING_H
#define GF_GLSL_PLACING_H

#include "glsl/glsl.h"

/* Returns a bit for each element of gl_ClipDistance that it may write. */
unsigned gf_glsl_clip_distances(const gf_glsl *shader);

#endif
