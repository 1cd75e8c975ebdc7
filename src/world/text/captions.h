/* captions.h: a scene's text draws. Each is a quad, whose texture is painted
 * for the pixels that it covers, and again only when they would change. */
#ifndef GF_WORLD_TEXT_CAPTIONS_H
#define GF_WORLD_TEXT_CAPTIONS_H

#include "world/drawable.h"

typedef struct gf_captions gf_captions;

/* Reads the fonts, and checks that they have the scene's characters. Returns
 * NULL with located errors on failure. */
gf_captions *gf_captions_create(const gf_scene *scene, gf_diags *diags);

/* NULL is accepted. */
void gf_captions_destroy(gf_captions *captions);

/* Fills in the drawable of a text draw in a pass of `size`. Its `model` must
 * hold the draw's placement, and then leads to clip space. */
bool gf_captions_drawable(gf_captions *captions, const gf_draw *draw,
                          double seconds, gf_size size, gf_drawable *drawable,
                          gf_diags *diags);

#endif
