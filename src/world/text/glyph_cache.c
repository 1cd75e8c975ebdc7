#include "world/text/glyph_cache.h"

#include "world/text/libraries.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CACHE_BYTES = 32 << 20, MAX_BITMAP_PIXELS = 1 << 28 };

static size_t bitmap_bytes(const gf_glyph_bitmap *bitmap)
{
    return (size_t)bitmap->width * (size_t)bitmap->height *
           (bitmap->colored ? 4 : 1);
}

static bool allocate(gf_glyph_bitmap *bitmap)
{
    if ((double)bitmap->width * bitmap->height <= MAX_BITMAP_PIXELS)
        bitmap->pixels = malloc(bitmap_bytes(bitmap) + 1);
    return bitmap->pixels != NULL;
}

/* Draws the outline in the slot, grown by `stroker` unless that is NULL. */
static bool rasterise(FT_GlyphSlot slot, FT_Stroker stroker,
                      gf_glyph_bitmap *bitmap)
{
    FT_Glyph glyph = NULL;
    bool drawn = !gf_text_api.FT_Get_Glyph(slot, &glyph) &&
                 !(stroker && gf_text_api.FT_Glyph_StrokeBorder(&glyph, stroker,
                                                                false, true)) &&
                 !gf_text_api.FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL,
                                                 NULL, true);
    if (drawn) {
        const FT_BitmapGlyphRec *made = (FT_BitmapGlyph)glyph;
        const FT_Bitmap *from = &made->bitmap;
        *bitmap = (gf_glyph_bitmap){made->left, -made->top, (int)from->width,
                                    .height = (int)from->rows};
        drawn = allocate(bitmap);
        for (size_t y = 0; drawn && from->width && y < from->rows; y++)
            memcpy(bitmap->pixels + y * from->width,
                   from->buffer + (ptrdiff_t)y * from->pitch, from->width);
    }
    gf_text_api.FT_Done_Glyph(glyph);
    return drawn;
}

/* Covers all that is within `radius` of a run of pixels in row `y`. */
static void spread_run(gf_glyph_bitmap *border, int first, int end, int y,
                       double radius)
{
    const int last_row = (int)fmin(y + radius, border->height - 1);
    for (int row = (int)ceil(fmax(y - radius, 0)); row <= last_row; row++) {
        const double rise = row - y;
        const int reach = (int)sqrt(fmax(radius * radius - rise * rise, 0));
        const int left = (int)fmax(first - reach, 0);
        const int right = (int)fmin(end + reach, border->width);
        if (left < right)
            memset(border->pixels + (ptrdiff_t)row * border->width + left,
                   UINT8_MAX, (size_t)(right - left));
    }
}

/* The stroker turns a counter that is narrower than the border inside out,
 * which leaves a hole. This fills the border but for its smooth last pixel. */
static void close_holes(gf_cached_glyph *glyph, double border_pixels)
{
    const gf_glyph_bitmap *fill = &glyph->fill;
    gf_glyph_bitmap *border = &glyph->border;
    const int left = fill->left - border->left, top = fill->top - border->top;
    for (int y = 0; border_pixels >= 1 && y < fill->height; y++) {
        const uint8_t *row = fill->pixels + (ptrdiff_t)y * fill->width;
        for (int first = 0, end = 0; first < fill->width; first = ++end) {
            while (end < fill->width && row[end] > UINT8_MAX / 2)
                end++;
            if (end > first)
                spread_run(border, left + first, left + end, top + y,
                           border_pixels - 1);
        }
    }
}

static bool draw_outline(const gf_glyph_cache *cache, gf_cached_glyph *glyph)
{
    const gf_glyph_key *key = &glyph->key;
    FT_GlyphSlot slot = key->font->face->glyph;
    const FT_Fixed scale =
        lround(0x10000 * 64 * cache->em_pixels / key->font->units_per_em);
    gf_text_api.FT_Outline_Transform(&slot->outline,
                                     &(FT_Matrix){.xx = scale, .yy = scale});
    gf_text_api.FT_Outline_Translate(&slot->outline,
                                     64L * key->subpixel[0] / GF_SUBPIXELS,
                                     -64L * key->subpixel[1] / GF_SUBPIXELS);
    if (!rasterise(slot, NULL, &glyph->fill))
        return false;
    if (cache->border_pixels <= 0 || !slot->outline.n_points)
        return true;
    FT_Stroker stroker = NULL;
    if (gf_text_api.FT_Stroker_New(slot->library, &stroker))
        return false;
    gf_text_api.FT_Stroker_Set(stroker, lround(64 * cache->border_pixels),
                               FT_STROKER_LINECAP_ROUND,
                               FT_STROKER_LINEJOIN_ROUND, 0);
    const bool drawn = rasterise(slot, stroker, &glyph->border);
    gf_text_api.FT_Stroker_Done(stroker);
    if (drawn)
        close_holes(glyph, cache->border_pixels);
    return drawn;
}

/* The mean of a square of the picture, which is blank beyond its edges. */
static void average(const FT_Bitmap *from, const double corner[2], double side,
                    uint8_t *to)
{
    const bool colored = from->pixel_mode == FT_PIXEL_MODE_BGRA;
    const int channels = colored ? 4 : 1;
    const double right = fmin(corner[0] + side, from->width);
    const double bottom = fmin(corner[1] + side, from->rows);
    double sums[4] = {0};
    for (int y = (int)fmax(corner[1], 0); y < bottom; y++) {
        const uint8_t *row = from->buffer + (ptrdiff_t)y * from->pitch;
        const double tall = fmin(y + 1, bottom) - fmax(y, corner[1]);
        for (int x = (int)fmax(corner[0], 0); x < right; x++) {
            const double area =
                tall * (fmin(x + 1, right) - fmax(x, corner[0]));
            for (int c = 0; c < channels; c++)
                sums[c] += area * row[channels * x + c];
        }
    }
    const double gain = colored ? 1 : 255.0 / (from->num_grays - 1);
    for (int c = 0; c < channels; c++)
        to[colored && c < 3 ? 2 - c : c] =
            (uint8_t)(gain * sums[c] / (side * side) + 0.5);
}

static bool resample(const gf_glyph_cache *cache, const FT_Bitmap *from,
                     gf_cached_glyph *glyph)
{
    const gf_glyph_key *key = &glyph->key;
    FT_GlyphSlot slot = key->font->face->glyph;
    const double scale = 64 * cache->em_pixels / key->font->units_per_em;
    const double left =
        scale * slot->bitmap_left + (double)key->subpixel[0] / GF_SUBPIXELS;
    const double top =
        -scale * slot->bitmap_top + (double)key->subpixel[1] / GF_SUBPIXELS;
    gf_glyph_bitmap *to = &glyph->fill;
    *to = (gf_glyph_bitmap){(int)floor(left), (int)floor(top),
                            (int)ceil(scale * from->width) + 1,
                            (int)ceil(scale * from->rows) + 1,
                            .colored = from->pixel_mode == FT_PIXEL_MODE_BGRA};
    if (!allocate(to))
        return false;
    /* A pixel font keeps its squares; a picture that grows is interpolated. */
    const double side = fmax(1 / scale, to->colored);
    uint8_t *pixel = to->pixels;
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++, pixel += to->colored ? 4 : 1)
            average(from,
                    (double[]){(to->left + x + 0.5 - left) / scale - side / 2,
                               (to->top + y + 0.5 - top) / scale - side / 2},
                    side, pixel);
    }
    return true;
}

static bool draw_bitmap(const gf_glyph_cache *cache, gf_cached_glyph *glyph)
{
    FT_GlyphSlot slot = glyph->key.font->face->glyph;
    if (!slot->bitmap.width || !slot->bitmap.rows)
        return true;
    if (slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA)
        return resample(cache, &slot->bitmap, glyph);
    FT_Bitmap grey = {0};
    const bool drawn = !gf_text_api.FT_Bitmap_Convert(
                           slot->library, &slot->bitmap, &grey, 1) &&
                       resample(cache, &grey, glyph);
    gf_text_api.FT_Bitmap_Done(slot->library, &grey);
    return drawn;
}

static bool draw(const gf_glyph_cache *cache, gf_cached_glyph *glyph)
{
    const gf_font *font = glyph->key.font;
    const FT_Int32 flags =
        font->bitmaps ? FT_LOAD_COLOR | FT_LOAD_RENDER : FT_LOAD_NO_BITMAP;
    return !gf_text_api.FT_Load_Glyph(font->face, glyph->key.index,
                                      flags | (FT_Int32)FT_LOAD_NO_HINTING) &&
           (font->bitmaps ? draw_bitmap : draw_outline)(cache, glyph);
}

static int compare_keys(const void *first, const void *second)
{
    const gf_glyph_key *a = first, *b = second;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    if (a->font != b->font)
        return (uintptr_t)a->font < (uintptr_t)b->font ? -1 : 1;
    return memcmp(a->subpixel, b->subpixel, sizeof a->subpixel);
}

static void free_glyph(void *item)
{
    gf_cached_glyph *glyph = item;
    free(glyph->fill.pixels);
    free(glyph->border.pixels);
    free(glyph);
}

const gf_cached_glyph *gf_glyph_cache_get(gf_glyph_cache *cache,
                                          gf_glyph_key key, gf_span origin,
                                          gf_diags *diags)
{
    gf_cached_glyph *const *found = tfind(&key, &cache->glyphs, compare_keys);
    if (found)
        return *found;
    if (cache->bytes > MAX_CACHE_BYTES)
        gf_glyph_cache_clear(cache);
    gf_cached_glyph *glyph = gf_memory_require(calloc(1, sizeof *glyph));
    glyph->key = key;
    if (!draw(cache, glyph)) {
        free_glyph(glyph);
        gf_error(diags, GF_DIAG_SYNTAX, origin,
                 "glyph %u of '%s' is damaged, or too large to draw", key.index,
                 key.font->path);
        return NULL;
    }
    cache->bytes += bitmap_bytes(&glyph->fill) + bitmap_bytes(&glyph->border);
    (void)gf_memory_require(tsearch(glyph, &cache->glyphs, compare_keys));
    return glyph;
}

void gf_glyph_cache_resize(gf_glyph_cache *cache, double em_pixels,
                           double border_pixels)
{
    if (cache->em_pixels != em_pixels || cache->border_pixels != border_pixels)
        gf_glyph_cache_clear(cache);
    cache->em_pixels = em_pixels;
    cache->border_pixels = border_pixels;
}

void gf_glyph_cache_clear(gf_glyph_cache *cache)
{
    tdestroy(cache->glyphs, free_glyph);
    cache->glyphs = NULL;
    cache->bytes = 0;
}
