#include "scene/passes/caption.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FONTS = 16 };

const char *const gf_align_names[] = {"start", "left", "center", "right", NULL};
const char *const gf_valign_names[] = {"bottom", "middle", "top", "baseline",
                                       NULL};

static const gf_field outline_fields[] = {
    {GF_FIELD(gf_caption_outline, color, COLOR), .fallback = "#000000",
     .doc = "Its colour."},
    {GF_FIELD(gf_caption_outline, width, REAL), .fallback = "0.06", .max = 1,
     .doc = "How far it reaches beyond the letters, in line heights."},
    {0},
};

const gf_schema gf_caption_outline_schema = {
    .title = "text outline",
    .doc = "A border that sets letters off from the picture.",
    .size_bytes = sizeof(gf_caption_outline),
    .fields = outline_fields,
    .shorthand = "color",
};

static const gf_field box_fields[] = {
    {GF_FIELD(gf_caption_box, color, COLOR), .fallback = "#000000a0",
     .doc = "Its colour."},
    {GF_FIELD(gf_caption_box, padding, REAL), .count = 2, .spread = true,
     .fallback = "[0.35, 0.15]", .max = 1000,
     .doc = "Room beside the text, and above and below it, in line heights."},
    {GF_FIELD(gf_caption_box, radius, REAL), .fallback = "0.2", .max = 1000,
     .doc = "The radius of its corners, in line heights."},
    {0},
};

const gf_schema gf_caption_box_schema = {
    .title = "text box",
    .doc = "A rectangle behind all the lines of a text.",
    .size_bytes = sizeof(gf_caption_box),
    .fields = box_fields,
    .shorthand = "color",
};

/* "fonts.ttc#2" is the third face of a collection. */
static void split_face(gf_arena *arena, gf_font_ref *font)
{
    const char *path = font->file.path, *mark = strrchr(path, '#');
    const size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    if (!digits || digits > 4 || mark[1 + digits])
        return;
    font->face = (int)strtol(mark + 1, NULL, 10);
    font->file.path = gf_arena_copy(arena, path, (size_t)(mark - path));
}

static bool read_font(gf_reader *reader, gf_term term, gf_font_ref *font)
{
    if (!gf_reader_text(reader, &term, "a font"))
        return false;
    font->named = !strpbrk(term.node->text, "./");
    font->file = (gf_file_ref){term.node->text, term.node->span};
    if (font->named)
        return true;
    if (!gf_reader_file(reader, term, &font->file))
        return false;
    split_face(reader->arena, font);
    return true;
}

bool gf_fonts_read(gf_reader *reader, const gf_node *node, void *field)
{
    gf_font_refs *fonts = field;
    const gf_term all = gf_term_follow((gf_term){node, reader->scope});
    const bool list = all.node->kind == GF_NODE_LIST && all.node->entries.count;
    const size_t count = list ? all.node->entries.count : 1;
    if (count > MAX_FONTS)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, node->span,
                       "a text has over %d fonts", MAX_FONTS);
    for (size_t i = 0; i < count; i++) {
        if (!read_font(reader, list ? gf_term_item(all, i) : all,
                       GF_PUSH(reader->arena, fonts)))
            return false;
    }
    return true;
}

/* Such text is far outside the pass, which would be blank for no plain reason.
 */
static void warn_of_pixels(const gf_label *draw, const char *key,
                           const gf_number *numbers, size_t count,
                           gf_diags *diags)
{
    enum { FAR_PASSES = 5 };
    bool far = false;
    for (size_t i = 0; i < count; i++)
        far |= !numbers[i].formula && numbers[i].constant >= FAR_PASSES;
    if (far)
        gf_error(diags, GF_DIAG_WARNING, gf_label_span(draw, key),
                 "'%s' is in fractions of the pass, not in pixels", key);
}

bool gf_caption_check(const gf_label *draw, gf_caption *caption,
                      gf_number color[4], gf_diags *diags)
{
    static const char *const keys[] = {"at",           "height",  "font",
                                       "align",        "valign",  "wrap",
                                       "line_spacing", "outline", "box"};
    if (gf_label_has(draw, "text")) {
        warn_of_pixels(draw, "at", caption->at, 2, diags);
        warn_of_pixels(draw, "height", &caption->height, 1, diags);
        for (size_t i = 0; i < GF_COUNT(caption->fill); i++) {
            caption->fill[i] = color[i];
            color[i] = (gf_number){.constant = 1};
        }
        return true;
    }
    for (size_t i = 0; i < GF_COUNT(keys); i++) {
        const gf_entry *entry = gf_node_entry(draw->node, keys[i]);
        if (entry)
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "'%s' is for a draw that has 'text'", keys[i]);
    }
    return true;
}

bool gf_caption_changes(const gf_caption *caption)
{
    return gf_template_changes(&caption->text) ||
           !gf_numbers_are_constant(caption->at, 2) ||
           !gf_numbers_are_constant(&caption->height, 1) ||
           !gf_numbers_are_constant(caption->fill, 3) ||
           !gf_numbers_are_constant(caption->outline.color, 4) ||
           !gf_numbers_are_constant(caption->box.color, 4);
}
