#include "world/text/libraries.h"

gf_text_libraries gf_text_api;

bool gf_text_libraries_open(gf_span origin, gf_diags *diags)
{
#define ROW(function) GF_SYMBOL_ROW(gf_text_libraries, function)
    static const gf_symbol freetype[] = {GF_FREETYPE_FUNCTIONS(ROW)};
    static const gf_symbol harfbuzz[] = {GF_HARFBUZZ_FUNCTIONS(ROW)};
    static const gf_symbol fribidi[] = {GF_FRIBIDI_FUNCTIONS(ROW)};
    static const gf_library_desc libraries[] = {
        {"libfreetype.so.6", "text", "libfreetype6", freetype,
         GF_COUNT(freetype)},
        {"libharfbuzz.so.0", "text", "libharfbuzz0b", harfbuzz,
         GF_COUNT(harfbuzz)},
        {"libfribidi.so.0", "text", "libfribidi0", fribidi, GF_COUNT(fribidi)},
    };
    static size_t opened;
    while (opened < GF_COUNT(libraries) &&
           gf_library_open(&libraries[opened], &gf_text_api, origin, diags))
        opened++;
    return opened == GF_COUNT(libraries);
}
