/* font.h: font files, each opened once. Use from one thread. */
#ifndef GF_WORLD_TEXT_FONT_H
#define GF_WORLD_TEXT_FONT_H

#include "base/inputs.h"
#include "scene/passes/caption_desc.h"

typedef struct {
    const char *path;
    int face_index;
    gf_blob file;
    struct FT_FaceRec_ *face;
    struct hb_font_t *shaper;
    /* Both libraries measure in 64ths of a pixel, with so many to the em. */
    double units_per_em;
    double ascent, descent; /* in ems; both positive */
    bool bitmaps;           /* its glyphs are pictures, and not outlines */
} gf_font;

/* The first gives the line its height, and the rest supply what it lacks. */
typedef GF_LIST(gf_font *) gf_font_stack;

/* Zero is empty. */
typedef struct {
    struct FT_LibraryRec_ *library;
    gf_font_stack opened;
    gf_arena arena;
} gf_fonts;

/* Fills `stack`, which lasts as long as `fonts`. With no `refs` it has the
 * default font, and errors are at `origin`. */
bool gf_fonts_open(gf_fonts *fonts, gf_inputs *inputs, gf_font_refs refs,
                   gf_span origin, gf_font_stack *stack, gf_diags *diags);

void gf_fonts_clear(gf_fonts *fonts);

#endif
