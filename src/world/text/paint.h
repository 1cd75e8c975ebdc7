/* paint.h: draws laid-out text, with its outline and its box, into pixels.
 * Lengths are in pixels from the top left; colours are straight, 0 to 1. */
#ifndef GF_WORLD_TEXT_PAINT_H
#define GF_WORLD_TEXT_PAINT_H

#include "image/image.h"
#include "world/text/glyph_cache.h"
#include "world/text/layout.h"

typedef struct {
    double line_height;
    double corner[2]; /* of the block of text */
    double fill[3];
    double outline_color[4], outline_width;
    double box_color[4], box_padding[2], box_radius;
    /* Puts baselines and the box's edges on whole pixels. That is sharper, but
     * text that moves would jerk. */
    bool snap;
} gf_paint_desc;

/* Left, top, right and bottom of all that painting can touch. */
void gf_paint_bounds(const gf_layout *layout, const gf_paint_desc *desc,
                     double bounds[4]);

/* Paints over a premultiplied RGBA8 image, as far as that reaches. */
bool gf_paint(const gf_layout *layout, const gf_paint_desc *desc,
              gf_glyph_cache *cache, gf_image *image, gf_span origin,
              gf_diags *diags);

#endif
