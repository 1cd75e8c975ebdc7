/* tiles.h: draws a frame that is larger than the driver allows, one tile at a
 * time. Passes of the frame's size are tiled, and others are drawn whole. A
 * frame is drawn again for each read, since it is never held anywhere. */
#ifndef GF_RENDER_TILES_H
#define GF_RENDER_TILES_H

#include "render/compound.h"

bool gf_tiles_are_needed(gf_gl *gl, const gf_renderer_desc *desc, gf_size size);

/* The height of the bands in which a pass of this size is best read: that of a
 * row of tiles, or else its own. */
int gf_tiles_band_rows(gf_gl *gl, const gf_renderer_desc *desc, gf_size size);

/* Adds the error for a frame that cannot be tiled, and returns false. */
bool gf_tiles_refuse(gf_gl *gl, const gf_renderer_desc *desc, gf_size size,
                     gf_span span, const char *reason, gf_diags *diags);

/* Returns NULL with located errors on failure. */
gf_compound *gf_tiles_create(gf_gl *gl, const gf_scene *scene,
                             const gf_renderer_desc *desc, gf_diags *diags);

#endif
