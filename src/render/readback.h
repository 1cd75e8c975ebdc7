/* readback.h: brings a pass's pixels from the driver into an image. */
#ifndef GF_RENDER_READBACK_H
#define GF_RENDER_READBACK_H

#include "render/bad_pixel.h"
#include "render/convert.h"
#include "render/render_target.h"

typedef struct {
    gf_gl_transfer transfer;
    gf_conversion conversion;
    gf_image *image;
} gf_pending_read;

/* Start with the first four members set. */
typedef struct {
    gf_gl *gl;
    /* If not NULL, the one pass that is a picture; others are read as stored.
     */
    const gf_pass *picture;
    bool float_output; /* a float image keeps premultiplied colour */
    bool alpha;        /* the scene keeps it */
    bool asynchronous; /* else `start` does all the work */
    gf_pending_read pending[2], immediate;
    size_t started, finished;
    uint8_t *strip;
} gf_readback;

void gf_readback_clear(gf_readback *readback);

/* As gf_renderer_read() and its two halves. */
bool gf_readback_now(gf_readback *readback,
                     const gf_render_target *render_target, gf_image *image,
                     gf_diags *diags);
bool gf_readback_start(gf_readback *readback,
                       const gf_render_target *render_target, gf_image *image,
                       gf_diags *diags);
bool gf_readback_finish(gf_readback *readback, gf_diags *diags);

/* Sets all of `pixel` but the pass, if the render target has a bad one. */
void gf_readback_find_bad(gf_readback *readback,
                          const gf_render_target *render_target,
                          gf_bad_pixel *pixel);

#endif
