/* draw.h: reads the draws of a pass, with materials and groups expanded. */
#ifndef GF_SCENE_PASSES_DRAW_H
#define GF_SCENE_PASSES_DRAW_H

#include "scene/reader/reader.h"

/* Appends one draw or a list of them to `pass`. */
bool gf_draws_read(gf_reader *reader, gf_term draws, gf_pass *pass);

/* Tells a material if blending would weigh its image by alpha for a second
 * time. Call once all passes are read: the image may be any one's `.previous`.
 */
void gf_draw_tell_premultiplied(gf_reader *reader, gf_draw *draw);

#endif
