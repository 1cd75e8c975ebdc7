#include "world/text/font.h"

#include "base/spell.h"
#include "base/text.h"
#include "world/text/libraries.h"

/* Outlines are loaded unhinted at this size and then scaled, so text has the
 * same shape and line breaks at every size. Layered colour glyphs are drawn at
 * the other, and resampled. */
enum { OUTLINE_EM_PIXELS = 1024, COLOR_EM_PIXELS = 256 };

static const char *find_named(gf_arena *arena, gf_file_ref name,
                              gf_diags *diags)
{
    static const char *const names[] = {
        "sans", "sans-bold", "serif", "serif-bold", "mono", "mono-bold", NULL};
    static const char *const files[] = {"Sans",     "Sans-Bold",
                                        "Serif",    "Serif-Bold",
                                        "SansMono", "SansMono-Bold"};
    /* Debian, Arch, Alpine, SUSE, and Fedora's three. */
    static const char *const folders[] = {"truetype/dejavu",
                                          "TTF",
                                          "dejavu",
                                          "truetype",
                                          "dejavu-sans-fonts",
                                          "dejavu-serif-fonts",
                                          "dejavu-sans-mono-fonts"};
    const int found = gf_spell_choose(
        name.path, names, "a font that is not a file", name.span, diags);
    if (found < 0)
        return NULL;
    for (size_t i = 0; i < GF_COUNT(folders); i++) {
        const char *path =
            gf_arena_format(arena, "/usr/share/fonts/%s/DejaVu%s.ttf",
                            folders[i], files[found]);
        if (gf_file_exists(path))
            return path;
    }
    gf_error(diags, GF_DIAG_MISSING_FILE, name.span,
             "the font DejaVu%s.ttf is needed for text, and is not under "
             "/usr/share/fonts",
             files[found]);
    gf_hint(diags,
            "on Debian or Ubuntu, install the package fonts-dejavu-core");
    return NULL;
}

static bool choose_size(gf_font *font)
{
    FT_Face face = font->face;
    font->bitmaps = !FT_IS_SCALABLE(face) || FT_HAS_COLOR(face);
    if (FT_IS_SCALABLE(face))
        return !gf_text_api.FT_Set_Pixel_Sizes(
            face, 0, font->bitmaps ? COLOR_EM_PIXELS : OUTLINE_EM_PIXELS);
    int largest = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        if (face->available_sizes[i].y_ppem >
            face->available_sizes[largest].y_ppem)
            largest = i;
    }
    return !gf_text_api.FT_Select_Size(face, largest);
}

static bool measure(gf_font *font)
{
    FT_Face face = font->face;
    const FT_Size_Metrics *metrics = &face->size->metrics;
    font->units_per_em = 64.0 * metrics->y_ppem;
    const bool scalable = FT_IS_SCALABLE(face);
    const double em = scalable ? face->units_per_EM : font->units_per_em;
    if (em <= 0)
        return false;
    font->ascent = (double)(scalable ? face->ascender : metrics->ascender) / em;
    font->descent =
        -(double)(scalable ? face->descender : metrics->descender) / em;
    return font->ascent + font->descent > 0;
}

static bool load(gf_fonts *fonts, gf_font *font, gf_span origin,
                 gf_diags *diags)
{
    const FT_Error error = gf_text_api.FT_New_Memory_Face(
        fonts->library, font->file.bytes, (FT_Long)font->file.size,
        font->face_index, &font->face);
    if (error == FT_Err_Invalid_Argument && font->face_index)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, origin,
                       "'%s' has no face %d; they count from 0", font->path,
                       font->face_index);
    if (error || !choose_size(font) || !measure(font))
        return GF_FAIL(diags, GF_DIAG_SYNTAX, origin,
                       "'%s' is not a font, or is damaged", font->path);
    font->shaper = gf_text_api.hb_ft_font_create(font->face, NULL);
    if (!font->bitmaps || !FT_IS_SCALABLE(font->face) ||
        gf_text_api.hb_ot_color_has_layers(
            gf_text_api.hb_font_get_face(font->shaper)))
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, origin,
             "'%s' has colour glyphs of a kind that FreeType does not draw",
             font->path);
    gf_hint(diags, "use its edition with bitmaps or with COLR version 0");
    return false;
}

static gf_font *open_font(gf_fonts *fonts, gf_inputs *inputs, gf_font_ref ref,
                          gf_diags *diags)
{
    const char *path =
        ref.named ? find_named(&fonts->arena, ref.file, diags) : ref.file.path;
    if (!path)
        return NULL;
    for (size_t i = 0; i < fonts->opened.count; i++) {
        gf_font *font = fonts->opened.items[i];
        if (gf_text_equals(font->path, path) && font->face_index == ref.face)
            return font;
    }
    gf_font *font = GF_NEW(&fonts->arena, gf_font);
    *font = (gf_font){.path = path, .face_index = ref.face};
    *GF_PUSH(&fonts->arena, &fonts->opened) = font;
    if (gf_inputs_blob(inputs, path, ref.file.span, &font->file, diags) &&
        load(fonts, font, ref.file.span, diags))
        return font;
    font->path = ""; /* never found again */
    return NULL;
}

bool gf_fonts_open(gf_fonts *fonts, gf_inputs *inputs, gf_font_refs refs,
                   gf_span origin, gf_font_stack *stack, gf_diags *diags)
{
    if (!gf_text_libraries_open(origin, diags))
        return false;
    if (!fonts->library && gf_text_api.FT_Init_FreeType(&fonts->library))
        gf_out_of_memory();
    gf_font_ref standard = {{"sans", origin}, .named = true};
    if (!refs.count)
        refs = (gf_font_refs){.items = &standard, .count = 1};
    *stack = (gf_font_stack){0};
    for (size_t i = 0; i < refs.count; i++) {
        gf_font *font = open_font(fonts, inputs, refs.items[i], diags);
        if (!font)
            return false;
        *GF_PUSH(&fonts->arena, stack) = font;
    }
    return true;
}

void gf_fonts_clear(gf_fonts *fonts)
{
    for (size_t i = 0; i < fonts->opened.count; i++)
        gf_text_api.hb_font_destroy(fonts->opened.items[i]->shaper);
    if (fonts->library)
        gf_text_api.FT_Done_FreeType(fonts->library); /* and its faces */
    for (size_t i = 0; i < fonts->opened.count; i++)
        gf_blob_clear(&fonts->opened.items[i]->file);
    gf_arena_clear(&fonts->arena);
    *fonts = (gf_fonts){0};
}
