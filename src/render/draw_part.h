/* draw_part.h: draws a drawable's parts, with the state that each needs. */
#ifndef GF_RENDER_DRAW_PART_H
#define GF_RENDER_DRAW_PART_H

#include "render/bindings.h"
#include "render/executor.h"

typedef struct {
    const gf_executor *executor;
    gf_draw_context *context;
    const gf_drawable *drawable;
    const float *tint;
    gf_diags *diags;
    const gf_draw_call *call; /* whose program and raster state are in use */

    /* Zero at first. */
    bool bound;      /* so are its uniforms, */
    size_t part;     /* for this part */
    bool own_raster; /* a part's material has changed that state */
} gf_part_drawer;

/* `call` is the drawer's, or a copy of it with another program. */
bool gf_draw_part(gf_part_drawer *drawer, const gf_draw_call *call, size_t part,
                  gf_gl_range indices);

#endif
