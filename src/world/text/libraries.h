/* libraries.h: FreeType, HarfBuzz and FriBidi, which only text needs. */
#ifndef GF_WORLD_TEXT_LIBRARIES_H
#define GF_WORLD_TEXT_LIBRARIES_H

#include "base/library.h"

#include <fribidi.h>
#include <ft2build.h>
#include <hb-ft.h>
#include <hb-ot.h>
#include FT_BITMAP_H
#include FT_OUTLINE_H
#include FT_STROKER_H

// clang-format off
#define GF_FREETYPE_FUNCTIONS(X) \
    X(FT_Bitmap_Convert) X(FT_Bitmap_Done) X(FT_Done_FreeType) \
    X(FT_Done_Glyph) X(FT_Get_Char_Index) X(FT_Get_Glyph) \
    X(FT_Glyph_StrokeBorder) X(FT_Glyph_To_Bitmap) X(FT_Init_FreeType) \
    X(FT_Load_Glyph) X(FT_New_Memory_Face) X(FT_Outline_Transform) \
    X(FT_Outline_Translate) X(FT_Select_Size) X(FT_Set_Pixel_Sizes) \
    X(FT_Stroker_Done) X(FT_Stroker_New) X(FT_Stroker_Set)
#define GF_HARFBUZZ_FUNCTIONS(X) \
    X(hb_buffer_add_utf32) X(hb_buffer_add_utf8) X(hb_buffer_clear_contents) \
    X(hb_buffer_create) X(hb_buffer_destroy) X(hb_buffer_get_glyph_infos) \
    X(hb_buffer_get_glyph_positions) X(hb_buffer_set_direction) \
    X(hb_buffer_set_script) X(hb_font_destroy) X(hb_font_get_face) \
    X(hb_ft_font_create) X(hb_ot_color_has_layers) X(hb_shape) \
    X(hb_unicode_funcs_get_default) X(hb_unicode_general_category) \
    X(hb_unicode_script)
#define GF_FRIBIDI_FUNCTIONS(X) \
    X(fribidi_get_bidi_types) X(fribidi_get_bracket_types) \
    X(fribidi_get_par_embedding_levels_ex)
// clang-format on

typedef struct {
    GF_FREETYPE_FUNCTIONS(GF_SYMBOL_MEMBER)
    GF_HARFBUZZ_FUNCTIONS(GF_SYMBOL_MEMBER)
    GF_FRIBIDI_FUNCTIONS(GF_SYMBOL_MEMBER)
} gf_text_libraries;

/* Usable once gf_text_libraries_open() has succeeded. */
extern gf_text_libraries gf_text_api;

bool gf_text_libraries_open(gf_span origin, gf_diags *diags);

#endif
