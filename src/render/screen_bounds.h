/* screen_bounds.h: the pixels that a draw can touch. */
#ifndef GF_RENDER_SCREEN_BOUNDS_H
#define GF_RENDER_SCREEN_BOUNDS_H

#include "gl/framebuffer.h"
#include "render/bindings.h"

/* Tells whether the standard vertex shader alone places a draw's vertices. */
bool gf_screen_bounds_are_known(const gf_draw *draw);

/* `context` has the draw's kind and model matrix. The answer errs on the large
 * side: it is the whole pass unless they are known, and all vertices are in
 * front of the camera. */
gf_gl_rect gf_screen_bounds(gf_draw_context *context, const gf_draw *draw,
                            const gf_drawable *drawable);

#endif
