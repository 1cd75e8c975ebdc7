/* prune.h: turns a whole shader into a library of the functions that some other
 * code needs, so that the rest of it needs no host. */
#ifndef GF_GLSL_PREPROCESS_PRUNE_H
#define GF_GLSL_PREPROCESS_PRUNE_H

#include "glsl/preprocess/token.h"

/* Written after the shader and before that code. */
#define GF_PRUNE_PRAGMA "goldframe_library"

/* Of the declarations in the first `count` tokens, keeps the uniforms and those
 * that the later tokens lead to, but never main(). Inputs and outputs become
 * plain globals. */
void gf_prune(gf_arena *arena, gf_token_list *tokens, size_t count);

#endif
