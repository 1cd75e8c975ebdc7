/* label.h: one line of light text in the default font, for pictures that
 * goldframe puts together itself. */
#ifndef GF_WORLD_TEXT_LABEL_H
#define GF_WORLD_TEXT_LABEL_H

#include "world/text/paint.h"

enum { GF_LABEL_HEIGHT = 16 };

/* Start from zero. */
typedef struct {
    gf_fonts fonts;
    gf_font_stack stack;
    gf_layout layout;
    gf_glyph_cache glyphs;
} gf_labeller;

/* Reads the font through `inputs`. */
bool gf_labeller_open(gf_labeller *labeller, gf_inputs *inputs,
                      gf_diags *diags);

/* In pixels. */
int gf_labeller_width(gf_labeller *labeller, const char *text);

/* Draws into the box at (left, top), which must be opaque and lie within the
 * RGBA8 image. Text that is too wide loses its start to an ellipsis. A
 * character that the font lacks is written as \uXXXX. */
bool gf_labeller_draw(gf_labeller *labeller, const char *text, gf_image *image,
                      int left, int top, int width, gf_diags *diags);

void gf_labeller_clear(gf_labeller *labeller);

#endif
