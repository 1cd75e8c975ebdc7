/* shader.h: compiles one stage. */
#ifndef GF_GL_SHADER_H
#define GF_GL_SHADER_H

#include "gl/device.h"
#include "glsl/glsl.h"

/* Returns a shader object for the caller to delete; or 0, with the compiler's
 * log in `arena`. */
unsigned gf_gl_shader_compile(gf_gl *gl, gf_stage stage, const char *text,
                              gf_arena *arena, const char **log);

/* Returns NULL if the text compiles, and else the log. Nothing is linked. */
const char *gf_gl_shader_validate(gf_gl *gl, gf_stage stage, const char *text,
                                  gf_arena *arena);

#endif
