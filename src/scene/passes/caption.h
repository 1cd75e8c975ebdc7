/* caption.h: reads the keys of a text draw. */
#ifndef GF_SCENE_PASSES_CAPTION_H
#define GF_SCENE_PASSES_CAPTION_H

#include "scene/passes/caption_template.h"

extern const gf_schema gf_caption_outline_schema, gf_caption_box_schema;
extern const char *const gf_align_names[], *const gf_valign_names[];

/* For a CUSTOM field of gf_font_refs. */
bool gf_fonts_read(gf_reader *reader, const gf_node *node, void *field);

/* The rows for the member `caption` of a draw. */
#define GF_CAPTION_ROW(member, kind)                                           \
    .key = #member, .type = GF_FIELD_##kind,                                   \
    .offset = offsetof(gf_draw, caption.member)
// clang-format off
#define GF_CAPTION_FIELDS \
    {GF_CAPTION_ROW(text, CUSTOM), .read = gf_template_read, \
     .type_doc = "text", \
     .doc = "Draws [text](text.md). `{expression:.1f}` shows a value, and " \
            "`{{` a brace."}, \
    {GF_CAPTION_ROW(at, NUMBER), .count = 2, .fallback = "[0, 0]", \
     .doc = "Where text is, as fractions of the pass from its bottom left."}, \
    {GF_CAPTION_ROW(height, NUMBER), .fallback = "0.06", .max = 100, \
     .doc = "The height of a line of text, as a fraction of the pass's."}, \
    {GF_CAPTION_ROW(font, CUSTOM), .read = gf_fonts_read, \
     .type_doc = "name or file, or a list of them", \
     .doc = "A font file, or DejaVu's `sans` (the default), `serif`, `mono`, " \
            "`sans-bold`, `serif-bold` or `mono-bold`. Later fonts of a list " \
            "supply what earlier ones lack."}, \
    {GF_CAPTION_ROW(align, ENUM), .choices = gf_align_names, \
     .fallback = "start", \
     .doc = "Which side of the text is at `at`, and how its lines line up. " \
            "`start` is `left`, but right-to-left lines end flush right."}, \
    {GF_CAPTION_ROW(valign, ENUM), .choices = gf_valign_names, \
     .fallback = "bottom", \
     .doc = "Which part of the text is level with `at`. `baseline` is the " \
            "first line's."}, \
    {GF_CAPTION_ROW(wrap, REAL), .above_min = true, .max = 100, \
     .doc = "The longest line of text, as a fraction of the pass's width."}, \
    {GF_CAPTION_ROW(line_spacing, REAL), .fallback = "1", .above_min = true, \
     .max = 100, .doc = "From one line of text to the next, in line heights."}, \
    {GF_CAPTION_ROW(outline, OBJECT), .schema = &gf_caption_outline_schema, \
     .doc = "An outline round the letters of text."}, \
    {GF_CAPTION_ROW(box, OBJECT), .schema = &gf_caption_box_schema, \
     .doc = "A box behind text."}
// clang-format on

/* Call for every draw that has been read. Refuses the keys above in one that
 * has no `text`. In one that has, moves `color` into the caption's `fill`. */
bool gf_caption_check(const gf_label *draw, gf_caption *caption,
                      gf_number color[4], gf_diags *diags);

/* Tells whether time changes the words or the look. Zero does not. */
bool gf_caption_changes(const gf_caption *caption);

#endif
