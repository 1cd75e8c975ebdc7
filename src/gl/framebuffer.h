/* framebuffer.h: textures put together to be drawn into, copied and read. */
#ifndef GF_GL_FRAMEBUFFER_H
#define GF_GL_FRAMEBUFFER_H

#include "gl/texture.h"

/* Pixels from the bottom left, without the right and top edges. Zero is empty.
 */
typedef struct {
    int left, bottom, right, top;
} gf_gl_rect;

gf_gl_rect gf_gl_rect_whole(gf_size size);
gf_gl_rect gf_gl_rect_union(gf_gl_rect a, gf_gl_rect b);

/* Zero is none. */
typedef struct {
    unsigned name;
    gf_size size;
    size_t color_count;
    gf_format formats[GF_MAX_TARGETS];
    bool has_stencil;
} gf_gl_framebuffer;

/* In place of a face: a geometry shader chooses one with gl_Layer. */
enum { GF_GL_ALL_FACES = 6 };

/* The textures have one size, and outlive it. `depth` may be no texture.
 * `face` is that of cube maps, else 0. */
bool gf_gl_framebuffer_create(gf_gl *gl, gf_gl_framebuffer *framebuffer,
                              const gf_gl_texture *colors, size_t color_count,
                              const gf_gl_texture *depth, int face,
                              gf_span origin, gf_diags *diags);
void gf_gl_framebuffer_clear(gf_gl *gl, gf_gl_framebuffer *framebuffer);

/* Makes all of it the place where draws and fills go. */
void gf_gl_framebuffer_bind(gf_gl *gl, const gf_gl_framebuffer *framebuffer);

/* These take the framebuffer that is bound. */
void gf_gl_fill_color(gf_gl *gl, const gf_gl_framebuffer *framebuffer,
                      size_t target, const double color[4]);
void gf_gl_fill_depth(gf_gl *gl, const gf_gl_framebuffer *framebuffer,
                      double depth, int stencil);

/* These scale to fit, and leave `to` bound. If either has several samples, the
 * sizes and formats must be equal. The stencil goes with the depth. */
void gf_gl_copy_color(gf_gl *gl, const gf_gl_framebuffer *from,
                      const gf_gl_framebuffer *to, size_t target);
void gf_gl_copy_depth(gf_gl *gl, const gf_gl_framebuffer *from,
                      const gf_gl_framebuffer *to);

/* Copies a target into a face's mip level, as much of it as fits. It changes
 * the framebuffer that is bound. */
void gf_gl_copy_to_level(gf_gl *gl, const gf_gl_framebuffer *from,
                         size_t target, const gf_gl_texture *to, int face,
                         int level);

/* Copies a part of every target, and with `depth` of the depths, between
 * framebuffers of the same size and formats. It leaves `to` bound. */
void gf_gl_copy_rect(gf_gl *gl, const gf_gl_framebuffer *from,
                     const gf_gl_framebuffer *to, gf_gl_rect rect, bool depth);

/* Reads `count` rows from `first` upwards, in the target's widened format, with
 * no conversion that a driver could round in its own way. `stride_bytes` is a
 * multiple of such a pixel's size. */
void gf_gl_read_rows(gf_gl *gl, const gf_gl_framebuffer *from, size_t target,
                     int first, int count, void *rows, size_t stride_bytes);

/* Reads all of the depth, bottom row first. It has one sample. */
void gf_gl_read_depth(gf_gl *gl, const gf_gl_framebuffer *from, float *depths);

/* A read that goes on while the caller does something else. Zero is unused. */
typedef struct {
    unsigned buffer;
    size_t bytes;
} gf_gl_transfer;

/* Starts to read the first target, in its widened format. */
void gf_gl_transfer_start(gf_gl *gl, gf_gl_transfer *transfer,
                          const gf_gl_framebuffer *from);

/* Waits for the packed rows, bottom first, or returns NULL. Follow success
 * with `end`, which tells whether they stayed intact. */
const uint8_t *gf_gl_transfer_wait(gf_gl *gl, const gf_gl_transfer *transfer);
bool gf_gl_transfer_end(gf_gl *gl);
void gf_gl_transfer_clear(gf_gl *gl, gf_gl_transfer *transfer);

#endif
