/* palette.h: one set of colours for a whole clip, in a fixed amount of memory.
 * Count RGBA8 frames, choose, and then apply from any thread. */
#ifndef GF_OUTPUT_CLIPS_PALETTE_H
#define GF_OUTPUT_CLIPS_PALETTE_H

#include "image/image.h"

/* The index after the colours is for pixels that are under half opaque. */
enum { GF_PALETTE_COLORS = 255, GF_PALETTE_HOLE = GF_PALETTE_COLORS };

typedef struct gf_palette gf_palette;

gf_palette *gf_palette_create(void);

/* NULL is accepted. */
void gf_palette_destroy(gf_palette *palette);

void gf_palette_count(gf_palette *palette, const gf_image *image);
bool gf_palette_saw_holes(const gf_palette *palette);

/* Picks at most `color_count` colours for what was counted. */
void gf_palette_choose(gf_palette *palette, int color_count);

/* Writes packed indices. Dithering follows a fixed pattern, so what is still
 * stays still, and a colour that is in the palette stays flat.
 * Returns false if the palette suits the image clearly less than it did those
 * that were counted. */
bool gf_palette_apply(gf_palette *palette, const gf_image *image,
                      uint8_t *indices);

/* The colours as 0xAARRGGBB. */
void gf_palette_table(const gf_palette *palette,
                      uint32_t table[GF_PALETTE_COLORS + 1]);

#endif
