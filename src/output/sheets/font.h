/* font.h: short captions, in small capitals that need no font file. */
#ifndef GF_OUTPUT_SHEETS_FONT_H
#define GF_OUTPUT_SHEETS_FONT_H

#include "image/image.h"

enum { GF_FONT_HEIGHT = 10, GF_FONT_ADVANCE = 8 };

/* Draws light letters into an RGBA8 image, which must hold the box that starts
 * at (left, top). Text that is wider than `width` loses its start. */
void gf_font_draw(gf_image *image, int left, int top, int width,
                  const char *text);

#endif
