/* layout.h: turns text into lines of placed glyphs.
 * Lengths are in line heights, from the top left of the block; y runs down. */
#ifndef GF_WORLD_TEXT_LAYOUT_H
#define GF_WORLD_TEXT_LAYOUT_H

#include "world/text/font.h"

typedef struct {
    const char *text; /* UTF-8; a last line feed is ignored */
    gf_font_stack fonts;
    double wrap; /* the longest line; zero is no limit */
    double line_spacing;
    gf_align align;
    /* Writes a character that no font has as \uXXXX. Otherwise it is an error,
     * at that character if the source has it at or after `origin`. */
    bool escapes;
    gf_span origin;
} gf_layout_desc;

typedef struct {
    gf_font *font;
    uint32_t index; /* in that font */
    double x, baseline, rise;
} gf_glyph;

/* Zero is empty. */
typedef struct {
    GF_LIST(gf_glyph) glyphs;
    double width, height;
    double em, first_baseline;
    gf_arena arena;
} gf_layout;

/* Replaces what `layout` held. */
bool gf_layout_make(gf_layout *layout, const gf_layout_desc *desc,
                    gf_diags *diags);

void gf_layout_clear(gf_layout *layout);

#endif
