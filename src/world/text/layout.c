#include "world/text/layout.h"

#include "base/path.h"
#include "world/text/libraries.h"
#include "world/text/paragraph.h"

#include <math.h>
#include <string.h>

enum { TAB_COLUMNS = 4 };

/* Characters of one font, script and direction. */
typedef struct {
    size_t start, end;
    int level;
} run;

typedef struct {
    size_t first_glyph, end_glyph;
    double width;
    bool right_to_left;
} line;

typedef struct {
    const gf_layout_desc *desc;
    gf_layout *layout;
    gf_diags *diags;
    hb_buffer_t *buffer;
    gf_arena scratch;
    GF_LIST(uint32_t) code_points;
    GF_LIST(line) lines;
    gf_paragraph paragraph;
    double *advances; /* of its characters, from when it was last shaped */
} setter;

static void add_escape(setter *self, uint32_t code_point)
{
    const char *escape =
        code_point > 0xFFFF
            ? gf_arena_format(&self->scratch, "\\U%08X", code_point)
            : gf_arena_format(&self->scratch, "\\u%04X", code_point);
    for (; *escape; escape++)
        *GF_PUSH(&self->scratch, &self->code_points) = (uint32_t)*escape;
}

static void decode(setter *self)
{
    gf_text_api.hb_buffer_add_utf8(self->buffer, self->desc->text, -1, 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t *decoded =
        gf_text_api.hb_buffer_get_glyph_infos(self->buffer, &count);
    size_t line_start = 0;
    for (unsigned i = 0; i < count; i++) {
        const uint32_t c = decoded[i].codepoint;
        if (self->desc->escapes && !gf_font_stack_find(&self->desc->fonts, c)) {
            add_escape(self, c);
        } else if (c == '\t') {
            do
                *GF_PUSH(&self->scratch, &self->code_points) = ' ';
            while ((self->code_points.count - line_start) % TAB_COLUMNS);
        } else if (c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029) {
            i += c == '\r' && i + 1 < count && decoded[i + 1].codepoint == '\n';
            if (i + 1 < count)
                *GF_PUSH(&self->scratch, &self->code_points) = '\n';
            line_start = self->code_points.count;
        } else {
            *GF_PUSH(&self->scratch, &self->code_points) = c;
        }
    }
}

static void encode_utf8(uint32_t c, char bytes[5])
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const int last = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    bytes[last + 1] = '\0';
    for (int i = last; i > 0; i--, c >>= 6)
        bytes[i] = (char)(0x80 | (c & 0x3F));
    bytes[0] = (char)(leads[last] | c);
}

/* `first` starts a cluster that has a character which its font lacks. */
static bool refuse_character(const setter *self, size_t first)
{
    const gf_paragraph *paragraph = &self->paragraph;
    gf_font *font = paragraph->characters[first].font;
    const gf_font_stack only = {.items = &font, .count = 1};
    size_t at = first;
    while (at + 1 < paragraph->count &&
           paragraph->characters[at + 1].attached &&
           gf_font_stack_find(&only, paragraph->code_points[at]))
        at++;
    char bytes[5];
    encode_utf8(paragraph->code_points[at], bytes);
    gf_span span = self->desc->origin;
    if (span.source && span.source->text && span.offset < span.source->length) {
        const char *found = strstr(span.source->text + span.offset, bytes);
        span.offset = found ? (size_t)(found - span.source->text) : span.offset;
    }
    gf_error(self->diags, GF_DIAG_BAD_VALUE, span,
             "the font %s has no glyph for '%s' (U+%04X)%s",
             gf_path_name(font->path), bytes, paragraph->code_points[at],
             self->desc->fonts.count > 1 ? ", nor have those after it" : "");
    gf_hint(self->diags,
            "add a font that has it, as in font: [sans, fonts/other.ttf]");
    return false;
}

/* Appends the run's glyphs at `*x`, and moves that on. Letters join with those
 * of other runs, but only within `whole`. */
static bool shape_run(setter *self, run whole, run part, double *x)
{
    const gf_character *first = &self->paragraph.characters[part.start];
    hb_buffer_t *buffer = self->buffer;
    gf_text_api.hb_buffer_clear_contents(buffer);
    gf_text_api.hb_buffer_add_utf32(
        buffer, self->paragraph.code_points + whole.start,
        (int)(whole.end - whole.start), (unsigned)(part.start - whole.start),
        (int)(part.end - part.start));
    gf_text_api.hb_buffer_set_script(buffer, (hb_script_t)first->script);
    gf_text_api.hb_buffer_set_direction(
        buffer, part.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    gf_text_api.hb_shape(first->font->shaper, buffer, NULL, 0);

    unsigned count = 0;
    const hb_glyph_info_t *infos =
        gf_text_api.hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions =
        gf_text_api.hb_buffer_get_glyph_positions(buffer, &count);
    gf_layout *layout = self->layout;
    const double unit = layout->em / first->font->units_per_em;
    for (unsigned i = 0; i < count; i++) {
        const size_t character = whole.start + infos[i].cluster;
        if (!infos[i].codepoint)
            return refuse_character(self, character);
        *GF_PUSH(&layout->arena, &layout->glyphs) =
            (gf_glyph){first->font, infos[i].codepoint,
                       .x = *x + positions[i].x_offset * unit,
                       .rise = positions[i].y_offset * unit};
        *x += positions[i].x_advance * unit;
        self->advances[character] += positions[i].x_advance * unit;
    }
    return true;
}

/* Rule L2 of the Unicode bidirectional algorithm. */
static void order_visually(run *runs, size_t count)
{
    int highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = runs[i].level > highest ? runs[i].level : highest;
    for (int level = highest; level > 0; level--) {
        for (size_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && runs[end].level >= level)
                end++;
            for (size_t a = start, b = end; a + 1 < b; a++, b--) {
                const run held = runs[a];
                runs[a] = runs[b - 1];
                runs[b - 1] = held;
            }
        }
    }
}

static bool add_line(setter *self, size_t start, size_t end)
{
    const gf_character *characters = self->paragraph.characters;
    GF_LIST(run) runs = {0};
    for (size_t i = start; i < end; i++) {
        const gf_character *c = &characters[i];
        if (i == start || c->font != c[-1].font || c->level != c[-1].level ||
            c->script != c[-1].script)
            *GF_PUSH(&self->scratch, &runs) = (run){i, i, c->level};
        runs.items[runs.count - 1].end++;
        self->advances[i] = 0;
    }
    order_visually(runs.items, runs.count);
    line made = {.first_glyph = self->layout->glyphs.count,
                 .right_to_left = self->paragraph.right_to_left};
    for (size_t i = 0; i < runs.count; i++) {
        if (!shape_run(self, (run){start, end, 0}, runs.items[i], &made.width))
            return false;
    }
    made.end_glyph = self->layout->glyphs.count;
    *GF_PUSH(&self->scratch, &self->lines) = made;
    return true;
}

/* Returns where the line after the one at `start` begins. A word that is longer
 * than a line is broken between letters. */
static size_t find_break(const setter *self, size_t start)
{
    const gf_character *characters = self->paragraph.characters;
    size_t between_words = start, between_letters = start;
    double width = 0;
    for (size_t i = start; i < self->paragraph.count; i++) {
        between_words = characters[i].may_break ? i : between_words;
        between_letters = characters[i].attached ? between_letters : i;
        width += self->advances[i];
        if (width > self->desc->wrap && !characters[i].space &&
            between_letters > start)
            return between_words > start ? between_words : between_letters;
    }
    return self->paragraph.count;
}

static bool add_paragraph(setter *self, const uint32_t *code_points,
                          size_t count)
{
    self->paragraph = gf_paragraph_analyse(&self->scratch, &self->desc->fonts,
                                           code_points, count);
    self->advances = GF_NEW_ARRAY(&self->scratch, double, count);
    if (!add_line(self, 0, count))
        return false;
    const line whole = self->lines.items[self->lines.count - 1];
    if (self->desc->wrap <= 0 || whole.width <= self->desc->wrap)
        return true;
    /* That has measured it. Each line is shaped anew, since letters at its
     * ends no longer join or kern. */
    self->lines.count--;
    self->layout->glyphs.count = whole.first_glyph;
    for (size_t start = 0, next = 0; start < count; start = next) {
        size_t end = next = find_break(self, start);
        while (end > start && self->paragraph.characters[end - 1].space)
            end--;
        if (!add_line(self, start, end))
            return false;
    }
    return true;
}

static void place_lines(const setter *self)
{
    gf_layout *layout = self->layout;
    const gf_align align = self->desc->align;
    for (size_t i = 0; i < self->lines.count; i++)
        layout->width = fmax(layout->width, self->lines.items[i].width);
    for (size_t i = 0; i < self->lines.count; i++) {
        const line *l = &self->lines.items[i];
        const bool right = align == GF_ALIGN_RIGHT ||
                           (align == GF_ALIGN_START && l->right_to_left);
        const double share = align == GF_ALIGN_CENTER ? 0.5 : right;
        const double top = (double)i * self->desc->line_spacing;
        for (size_t g = l->first_glyph; g < l->end_glyph; g++) {
            layout->glyphs.items[g].x += share * (layout->width - l->width);
            layout->glyphs.items[g].baseline = top + layout->first_baseline;
        }
        layout->height = top + 1;
    }
}

bool gf_layout_make(gf_layout *layout, const gf_layout_desc *desc,
                    gf_diags *diags)
{
    gf_layout_clear(layout);
    const gf_font *font = desc->fonts.items[0];
    layout->em = 1 / (font->ascent + font->descent);
    layout->first_baseline = font->ascent * layout->em;
    setter self = {desc, layout, diags,
                   .buffer = gf_text_api.hb_buffer_create()};
    decode(&self);
    *GF_PUSH(&self.scratch, &self.code_points) = '\n';
    bool made = true;
    for (size_t i = 0, start = 0; made && i < self.code_points.count; i++) {
        if (self.code_points.items[i] != '\n')
            continue;
        made = add_paragraph(&self, self.code_points.items + start, i - start);
        start = i + 1;
    }
    place_lines(&self);
    gf_text_api.hb_buffer_destroy(self.buffer);
    gf_arena_clear(&self.scratch);
    return made;
}

void gf_layout_clear(gf_layout *layout)
{
    gf_arena_clear(&layout->arena);
    *layout = (gf_layout){0};
}
