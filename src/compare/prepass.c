#include "compare/prepass.h"

#include <stdlib.h>
#include <string.h>

static gf_image band_of(const gf_pair *pair, const gf_image *ring, int top)
{
    return (gf_image){.width = pair->width,
                      .height = GF_MIN(GF_BAND_ROWS, pair->height - top),
                      .format = ring->format,
                      .top_row = gf_image_row(ring, top % ring->height),
                      .stride_bytes = ring->stride_bytes};
}

GF_INLINE void clear_hidden(uint32_t *pixels, size_t count)
{
    const union {
        uint8_t channels[4];
        uint32_t pixel;
    } alpha = {{0, 0, 0, 255}};
    for (size_t x = 0; x < count; x++)
        pixels[x] = pixels[x] & alpha.pixel ? pixels[x] : 0;
}

GF_AVX2 static void clear_hidden_avx2(uint32_t *pixels, size_t count)
{
    clear_hidden(pixels, count);
}

static void narrow_row(uint16_t *deep, size_t count, uint8_t *shallow)
{
    for (size_t i = 0; i < 4 * count; i++) {
        deep[i] = deep[i | 3] ? deep[i] : 0;
        shallow[i] = gf_sample_narrow(deep[i]);
    }
}

static void widen_row(const uint8_t *shallow, size_t count, uint16_t *deep)
{
    for (size_t i = 0; i < 4 * count; i++)
        deep[i] = (uint16_t)(257 * shallow[i]);
}

static void complete_row(const gf_pair *pair, gf_side side, int y,
                         const gf_image *shape)
{
    const size_t count = (size_t)pair->width;
    const size_t padding = (size_t)pair->rings[side].width - count;
    uint8_t *row = gf_pair_row(pair, side, y);
    uint16_t *deep =
        pair->deep[side].top_row ? gf_pair_deep_row(pair, side, y) : NULL;
    if (deep && shape->format == GF_PIXEL_RGBA16)
        narrow_row(deep, count, row);
    if (!shape->opaque && pair->cpu & GF_CPU_AVX2)
        clear_hidden_avx2((uint32_t *)row, count);
    else if (!shape->opaque)
        clear_hidden((uint32_t *)row, count);
    if (deep && shape->format == GF_PIXEL_RGBA8)
        widen_row(row, count, deep);
    memset(row + 4 * count, 0, 4 * padding);
    if (deep)
        memset(deep + 4 * count, 0, 8 * padding);
}

/* Alpha is the last quarter of a pixel's bytes, at either depth. */
static void make_opaque(const gf_image *rows, int y)
{
    const size_t bytes = gf_pixel_bytes(rows->format) / 4;
    for (size_t x = 0; x < (size_t)rows->width; x++)
        memset(gf_image_row(rows, y) + (4 * x + 3) * bytes, 0xFF, bytes);
}

static bool is_visible(const gf_image *rows, int y)
{
    const size_t bytes = gf_pixel_bytes(rows->format) / 4;
    const uint8_t *row = gf_image_row(rows, y);
    uint8_t any = 0;
    for (size_t i = 3 * bytes; i < 4 * bytes * (size_t)rows->width;
         i += 4 * bytes)
        any |= row[i] | row[i + bytes - 1];
    return any != 0;
}

bool gf_prepass_load(const gf_pair *pair, gf_side side, int top,
                     gf_row_reader *reader, bool *visible, gf_diags *diags)
{
    const bool deep = reader->shape.format == GF_PIXEL_RGBA16;
    const gf_image rows =
        band_of(pair, deep ? &pair->deep[side] : &pair->rings[side], top);
    if (!gf_row_reader_next(reader, &rows, diags))
        return false;
    for (int y = 0; y < rows.height; y++) {
        if (pair->ignore_alpha)
            make_opaque(&rows, y);
        *visible = *visible || is_visible(&rows, y);
        complete_row(pair, side, top + y, &reader->shape);
    }
    return true;
}

/* Gives the actual picture the expected pixels. A fixed colour would make edges
 * that neither picture has, and the metrics treat edges leniently. */
static void copy_expected(const gf_image rings[2], int x, int y, int count)
{
    const size_t bytes = gf_pixel_bytes(rings->format);
    if (rings->top_row)
        memcpy(gf_image_row(&rings[GF_ACTUAL], y % rings->height) +
                   (size_t)x * bytes,
               gf_image_row(&rings[GF_EXPECTED], y % rings->height) +
                   (size_t)x * bytes,
               (size_t)count * bytes);
}

/* Returns how many pixels of the row are ignored; regions may overlap. */
static size_t ignore_in_row(const gf_pair *pair, int y, uint8_t *covered)
{
    memset(covered, 0, (size_t)pair->width);
    for (size_t i = 0; i < pair->desc->ignored_count; i++) {
        const gf_region region = gf_pair_clip(pair, pair->desc->ignored[i]);
        if (y < region.y || y >= region.y + region.height)
            continue;
        copy_expected(pair->rings, region.x, y, region.width);
        copy_expected(pair->deep, region.x, y, region.width);
        memset(covered + region.x, 1, (size_t)region.width);
    }
    size_t count = 0;
    for (int x = 0; x < pair->width; x++)
        count += covered[x];
    return count;
}

static void include(gf_region *bounds, int x, int y)
{
    if (bounds->width == 0)
        *bounds = (gf_region){x, y, 1, 1};
    const int right = GF_MAX(bounds->x + bounds->width, x + 1);
    const int bottom = GF_MAX(bounds->y + bounds->height, y + 1);
    bounds->x = GF_MIN(bounds->x, x);
    bounds->y = GF_MIN(bounds->y, y);
    bounds->width = right - bounds->x;
    bounds->height = bottom - bounds->y;
}

/* Returns whether the tile has changed. */
static bool prepass_tile(const gf_pair *pair, int x, int y, gf_prepass *prepass)
{
    uint16_t deltas[GF_TILE_PIXELS];
    gf_pair_deltas(pair, x, y, deltas);
    uint16_t count = 0, largest = 0;
    int32_t squares = 0;
    for (int i = 0; i < GF_TILE_PIXELS; i++) {
        count = (uint16_t)(count + (deltas[i] != 0));
        largest = GF_MAX(largest, deltas[i]);
        const int16_t levels = (int16_t)(deltas[i] >> 8);
        squares += levels * levels;
    }
    prepass->squared_errors += (uint64_t)squares;
    prepass->differing_pixels += count;
    for (int i = 0; largest > prepass->largest_delta; i++) {
        if (deltas[i] == largest) {
            prepass->largest_delta = largest;
            prepass->worst_x = x + i % GF_TILE;
            prepass->worst_y = y + i / GF_TILE;
        }
    }
    gf_region *bounds = &prepass->bounds;
    const bool within = x >= bounds->x && y >= bounds->y &&
                        x + GF_TILE <= bounds->x + bounds->width &&
                        y + GF_TILE <= bounds->y + bounds->height;
    for (int i = 0; count && !within && i < GF_TILE_PIXELS; i++) {
        if (deltas[i])
            include(bounds, x + i % GF_TILE, y + i / GF_TILE);
    }
    return count > 0;
}

static bool rows_are_equal(const gf_pair *pair, int y, int count)
{
    const gf_image *rings = pair->deep->top_row ? pair->deep : pair->rings;
    return memcmp(gf_image_row(&rings[GF_EXPECTED], y % rings->height),
                  gf_image_row(&rings[GF_ACTUAL], y % rings->height),
                  (size_t)(count * rings->stride_bytes)) == 0;
}

void gf_prepass_band(const gf_pair *pair, int top, gf_prepass *prepass)
{
    const int bottom = GF_MIN(top + GF_BAND_ROWS, pair->height);
    if (pair->desc->ignored_count) {
        uint8_t *covered = gf_memory_require(malloc((size_t)pair->width));
        for (int y = top; y < bottom; y++)
            prepass->ignored_pixels += ignore_in_row(pair, y, covered);
        free(covered);
    }
    for (int y = top; y < bottom; y += GF_TILE) {
        if (rows_are_equal(pair, y, GF_MIN(GF_TILE, bottom - y)))
            continue;
        for (int x = 0; x < pair->width; x += GF_TILE)
            pair->changed[y / GF_TILE * pair->tiles_across + x / GF_TILE] =
                prepass_tile(pair, x, y, prepass);
    }
}
