/* clip_space.h: changes to positions, after the author's code has made them. */
#ifndef GF_GLSL_PASSES_DEFINE_CLIP_SPACE_H
#define GF_GLSL_PASSES_DEFINE_CLIP_SPACE_H

#include "glsl/passes/pass.h"

/* In the last stage before rasterising, passes each position through a function
 * of shaders/compiler. It needs gf_define_entry() to have run. */
void gf_pass_map_positions(gf_pass_context *context, const char *function);

/* Takes Vulkan's depths of 0 to 1 to OpenGL's. */
void gf_define_clip_space(gf_pass_context *context);

#endif
