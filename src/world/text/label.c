#include "world/text/label.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* No more than this could be read in any label. */
enum { MAX_BYTES = 1000 };

bool gf_labeller_open(gf_labeller *labeller, gf_inputs *inputs, gf_diags *diags)
{
    return gf_fonts_open(&labeller->fonts, inputs, (gf_font_refs){0},
                         GF_NOWHERE, &labeller->stack, diags);
}

int gf_labeller_width(gf_labeller *labeller, const char *text)
{
    gf_diags none = {0}; /* with escapes, nothing can be missing */
    gf_layout_make(&labeller->layout,
                   &(gf_layout_desc){text, labeller->stack, .escapes = true},
                   &none);
    gf_diags_clear(&none);
    return (int)ceil(labeller->layout.width * GF_LABEL_HEIGHT);
}

static void lay_out_to_fit(gf_labeller *labeller, const char *text, int width)
{
    const size_t length = strlen(text);
    const char *rest = text + (length > MAX_BYTES ? length - MAX_BYTES : 0);
    gf_text shown = {0};
    gf_text_add(&shown, text);
    while (gf_labeller_width(labeller, shown.bytes) > width && *rest) {
        do
            rest++;
        while ((*rest & 0xC0) == 0x80);
        shown.length = 0;
        gf_text_format(&shown, "\u2026%s", rest);
    }
    gf_text_clear(&shown);
}

bool gf_labeller_draw(gf_labeller *labeller, const char *text, gf_image *image,
                      int left, int top, int width, gf_diags *diags)
{
    lay_out_to_fit(labeller, text, width);
    gf_image box = {width, GF_LABEL_HEIGHT,
                    .top_row = gf_image_row(image, top) + 4 * (size_t)left,
                    .stride_bytes = image->stride_bytes};
    const gf_paint_desc paint = {GF_LABEL_HEIGHT, .fill = {0.9, 0.9, 0.9},
                                 .snap = true};
    return gf_paint(&labeller->layout, &paint, &labeller->glyphs, &box,
                    GF_NOWHERE, diags);
}

void gf_labeller_clear(gf_labeller *labeller)
{
    gf_glyph_cache_clear(&labeller->glyphs);
    gf_layout_clear(&labeller->layout);
    gf_fonts_clear(&labeller->fonts);
}
