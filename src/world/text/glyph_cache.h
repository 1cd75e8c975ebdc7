/* glyph_cache.h: the pixels of glyphs at one size. */
#ifndef GF_WORLD_TEXT_GLYPH_CACHE_H
#define GF_WORLD_TEXT_GLYPH_CACHE_H

#include "world/text/font.h"

enum { GF_SUBPIXELS = 4, GF_MAX_EM_PIXELS = 8192 };

/* Packed rows from the top. Zero is blank. */
typedef struct {
    int left, top; /* from the pixel that the glyph's origin is in; y is down */
    int width, height;
    bool colored; /* premultiplied RGBA; else one byte of coverage */
    uint8_t *pixels;
} gf_glyph_bitmap;

typedef struct {
    const gf_font *font;
    uint32_t index;
    int subpixel[2]; /* of its origin, rightwards and downwards */
} gf_glyph_key;

typedef struct {
    gf_glyph_key key;
    gf_glyph_bitmap fill, border; /* the border covers the fill too */
} gf_cached_glyph;

/* Zero is empty. */
typedef struct {
    double em_pixels, border_pixels;
    void *glyphs; /* a tsearch() tree */
    size_t bytes;
} gf_glyph_cache;

/* Empties the cache unless it is of these sizes. */
void gf_glyph_cache_resize(gf_glyph_cache *cache, double em_pixels,
                           double border_pixels);

/* The result lasts until the next call. Returns NULL with an error at `origin`
 * if the font is damaged. */
const gf_cached_glyph *gf_glyph_cache_get(gf_glyph_cache *cache,
                                          gf_glyph_key key, gf_span origin,
                                          gf_diags *diags);

void gf_glyph_cache_clear(gf_glyph_cache *cache);

#endif
