/* texture.h: images that the driver holds. Row 0 is the bottom. */
#ifndef GF_GL_TEXTURE_H
#define GF_GL_TEXTURE_H

#include "gl/device.h"
#include "scene/passes/pass.h"
#include "world/textures/texels.h"

typedef struct {
    gf_texels_shape shape;
    int width, height;
    int layers; /* 6 for a cube, the slices of a volume or an array, else 1 */
    gf_format format;
    bool depth;   /* it holds depths, and `format` is ignored */
    bool stencil; /* beside its depths */
    bool mipmaps; /* it has room for them */
    int levels;  /* above 1, it has this many, which are drawn and not generated
                  */
    int samples; /* above 1, it can be drawn into and copied, but not sampled */
} gf_gl_texture_desc;

/* Zero is no texture. */
typedef struct {
    unsigned name;
    gf_gl_texture_desc desc;
} gf_gl_texture;

/* The bits of a channel of an integer format that holds `value`, which is
 * clamped to its range and rounded towards zero. */
int32_t gf_gl_integer_bits(gf_format format, double value);

uint64_t gf_gl_texture_bytes(const gf_gl_texture_desc *desc);

/* Its contents are undefined. On failure, adds an error at `origin`. */
bool gf_gl_texture_create(gf_gl *gl, gf_gl_texture *texture,
                          const gf_gl_texture_desc *desc, gf_span origin,
                          gf_diags *diags);

/* Leaves no texture. */
void gf_gl_texture_clear(gf_gl *gl, gf_gl_texture *texture);

/* Fills it from `first_row` on with `image`, which is laid out as in gf_texels.
 * Mipmaps are made once the last row has come. */
void gf_gl_texture_upload(gf_gl *gl, const gf_gl_texture *texture,
                          int first_row, const gf_image *image);

/* Brings the mipmaps, if it has any, up to date. */
void gf_gl_texture_generate_mipmaps(gf_gl *gl, const gf_gl_texture *texture);

/* Tells whether GF_FILTER_DOWNSCALE reduces it for a frame of this size. */
bool gf_gl_texture_exceeds(const gf_gl_texture_desc *desc, gf_size frame_size);

/* With no texture, the unit samples opaque black for `desc.shape`.
 * `frame_size` is for GF_FILTER_DOWNSCALE. */
void gf_gl_texture_bind(gf_gl *gl, int unit, const gf_gl_texture *texture,
                        gf_sampling sampling, gf_size frame_size);

/* Binds every layer of level 0 to an image unit. No texture unbinds it. */
void gf_gl_texture_bind_image(gf_gl *gl, int unit, const gf_gl_texture *texture,
                              bool written);

#endif
