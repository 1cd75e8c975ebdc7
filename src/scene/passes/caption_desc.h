/* caption_desc.h: the words of a text draw, and how they are set. */
#ifndef GF_SCENE_PASSES_CAPTION_DESC_H
#define GF_SCENE_PASSES_CAPTION_DESC_H

#include "scene/reader/schema.h"

/* A format specification, as in Python: [+][0][width][,][.precision][type]. */
typedef struct {
    bool sign, zeros, thousands;
    int width, precision;
    char type; /* one of d, e, f, g and % */
} gf_number_format;

/* Words, and then a value that changes with time if `number` has a formula. */
typedef struct {
    const char *words;
    gf_number number;
    gf_number_format format;
} gf_template_piece;

typedef struct {
    GF_LIST(gf_template_piece) pieces;
    gf_span span;
} gf_template;

/* A path, or the name of one of the default family's fonts. */
typedef struct {
    gf_file_ref file;
    bool named;
    int face; /* within a collection */
} gf_font_ref;

typedef GF_LIST(gf_font_ref) gf_font_refs;

typedef enum {
    GF_ALIGN_START,
    GF_ALIGN_LEFT,
    GF_ALIGN_CENTER,
    GF_ALIGN_RIGHT,
} gf_align;

typedef enum {
    GF_VALIGN_BOTTOM,
    GF_VALIGN_MIDDLE,
    GF_VALIGN_TOP,
    GF_VALIGN_BASELINE,
} gf_valign;

/* Lengths are in line heights. Either is absent if `label.node` is NULL. */
typedef struct {
    gf_label label;
    gf_number color[4];
    double width;
} gf_caption_outline;

typedef struct {
    gf_label label;
    gf_number color[4];
    double padding[2], radius;
} gf_caption_box;

typedef struct {
    gf_template text;
    gf_font_refs font; /* empty selects the default */
    gf_number at[2], height;
    gf_align align;
    gf_valign valign;
    double wrap, line_spacing;
    gf_caption_outline outline;
    gf_caption_box box;
    /* Derived: the draw's red, green and blue, which leaves those 1 so that
     * they do not tint the outline and the box. */
    gf_number fill[3];
} gf_caption;

#endif
