/* interleave.h: draws with a program whose invocations shade several pixels.
 * Each pixel goes to a low target of its own, and the rows are then copied to
 * their places, as gf_glsl_program.width describes. */
#ifndef GF_GL_INTERLEAVE_H
#define GF_GL_INTERLEAVE_H

#include "gl/framebuffer.h"
#include "glsl/glsl.h"

/* Zero is none, for which `begin` and `end` do nothing. */
typedef struct {
    gf_gl_texture colors[GF_GLSL_MAX_WIDTH];
    gf_gl_framebuffer framebuffer;
    gf_size size;         /* of the picture */
    unsigned destination; /* between `begin` and `end` */
} gf_gl_interleaver;

/* For pictures of this size and format. Even on failure, clear it. */
bool gf_gl_interleaver_create(gf_gl *gl, gf_gl_interleaver *interleaver,
                              int width, gf_size size, gf_format format,
                              gf_span origin, gf_diags *diags);
void gf_gl_interleaver_clear(gf_gl *gl, gf_gl_interleaver *interleaver);

/* Put these round a draw that replaces all of the bound framebuffer's only
 * target, once its raster state is set. */
void gf_gl_interleaver_begin(gf_gl *gl, gf_gl_interleaver *interleaver);
void gf_gl_interleaver_end(gf_gl *gl, const gf_gl_interleaver *interleaver);

#endif
