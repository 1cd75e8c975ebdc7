/* mipmaps.h: the mipmaps that llvmpipe would draw, bit for bit, without the two
 * shaders that it compiles for them. */
#ifndef GF_GL_MIPMAPS_H
#define GF_GL_MIPMAPS_H

#include "gl/texture.h"

/* Drivers round the mipmaps of any other texture each in their own way. */
bool gf_gl_mipmaps_are_averages(const gf_gl_texture_desc *desc);

/* Fills the levels of such a texture from its first. It is bound, and holds
 * pixels of this format. */
void gf_gl_mipmaps_average(gf_gl *gl, const gf_gl_texture *texture,
                           gf_pixel_format format);

#endif
