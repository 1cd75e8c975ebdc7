/* screen.h: draws that replace every pixel of their target, on llvmpipe. */
#ifndef GF_GL_SCREEN_H
#define GF_GL_SCREEN_H

#include "gl/framebuffer.h"
#include "glsl/glsl.h"

/* Put these round such a draw into `target`, which is bound. With a zeroed
 * `screen` they do nothing. */
void gf_gl_screen_begin(gf_gl *gl, const gf_gl_framebuffer *target,
                        gf_glsl_screen screen);
void gf_gl_screen_end(gf_gl *gl, const gf_gl_framebuffer *target,
                      gf_glsl_screen screen);

#endif
