/* model_state.h: the raster state that a glTF material asks for. */
#ifndef GF_RENDER_MODEL_STATE_H
#define GF_RENDER_MODEL_STATE_H

#include "gl/draw.h"

/* Changes the draw's `raster` to suit one part of `drawable`: its alpha mode
 * and its sides count where the draw sets no such key. Returns false, with no
 * change, for a part that is not from glTF. */
bool gf_model_state_apply(const gf_draw *draw, const gf_drawable *drawable,
                          const gf_geometry *part, gf_gl_raster *raster);

#endif
