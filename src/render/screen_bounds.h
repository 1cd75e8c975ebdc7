/* screen_bounds.h: the pixels that a draw can touch. */
#ifndef GF_RENDER_SCREEN_BOUNDS_H
#define GF_RENDER_SCREEN_BOUNDS_H

#include "gl/framebuffer.h"
#include "render/bindings.h"

/* `context` has the draw's kind and model matrix. The answer errs on the large
 * side: it is the whole pass unless the standard vertex shader alone places the
 * drawable's vertices, with no `attributes`, and all are in front of the
 * camera. */
gf_gl_rect gf_screen_bounds(gf_draw_context *context, const gf_draw *draw,
                            const gf_drawable *drawable);

#endif
