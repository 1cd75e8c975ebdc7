/* render_target.h: the buffers that one pass draws into and is read from. */
#ifndef GF_RENDER_RENDER_TARGET_H
#define GF_RENDER_RENDER_TARGET_H

#include "gl/framebuffer.h"
#include "render/plan.h"

typedef struct {
    gf_gl_texture colors[GF_MAX_TARGETS], depth;
    gf_gl_framebuffer faces[6];
} gf_buffers;

/* Zero is none. */
typedef struct {
    const gf_pass *pass;
    const gf_pass_plan *plan;
    gf_buffers current;
    gf_buffers previous;     /* if the pass has history */
    gf_buffers multisampled; /* if it has several samples: where draws go */
    gf_buffers multiplied;   /* a copy of the plan's `straight_source` */
} gf_canvas;

uint64_t gf_canvas_bytes(const gf_pass *pass, const gf_pass_plan *plan);

/* Its contents are undefined. Even on failure, clear it. */
bool gf_canvas_create(gf_gl *gl, gf_canvas *canvas, const gf_pass *pass,
                      const gf_pass_plan *plan, gf_diags *diags);
void gf_canvas_clear(gf_gl *gl, gf_canvas *canvas);

int gf_canvas_face_count(const gf_canvas *canvas);

/* Binds a face for drawing, and fills it as the pass's `clear` and `depth_from`
 * say. `all` has the canvas of each pass, and `color` is the clear colour. */
void gf_canvas_begin(gf_gl *gl, const gf_canvas *canvas, int face,
                     const gf_canvas *all, const float color[4]);

/* Leaves the face, and after the last one the mipmaps, ready to be read. */
void gf_canvas_end(gf_gl *gl, const gf_canvas *canvas, int face);

/* Makes the current frame the previous one. */
void gf_canvas_advance(gf_canvas *canvas);

/* Makes the previous frame zeros, as it is at frame 0. */
void gf_canvas_forget(gf_gl *gl, const gf_canvas *canvas);

#endif
