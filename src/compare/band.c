#include "compare/band.h"

#include <stdlib.h>
#include <string.h>

static int clamp(int64_t value, int high)
{
    return value < 0 ? 0 : value > high ? high : (int)value;
}

gf_region gf_pair_clip(const gf_pair *pair, gf_region region)
{
    const int x = clamp(region.x, pair->width),
              y = clamp(region.y, pair->height);
    const int right = clamp((int64_t)region.x + region.width, pair->width);
    const int bottom = clamp((int64_t)region.y + region.height, pair->height);
    return (gf_region){x, y, GF_MAX(right - x, 0), GF_MAX(bottom - y, 0)};
}

bool gf_pair_changed(const gf_pair *pair, gf_region region, int reach)
{
    const gf_region near = gf_pair_clip(
        pair, (gf_region){region.x - reach, region.y - reach,
                          region.width + 2 * reach, region.height + 2 * reach});
    if (near.width == 0 || near.height == 0)
        return false;
    for (int y = near.y / GF_TILE; y * GF_TILE < near.y + near.height; y++) {
        for (int x = near.x / GF_TILE; x * GF_TILE < near.x + near.width; x++) {
            if (pair->changed[y * pair->tiles_across + x])
                return true;
        }
    }
    return false;
}

static int fold(int at, int side, gf_border border)
{
    if (border == GF_BORDER_MIRROR)
        at = at == -1 ? 1 : at == side ? side - 2 : at;
    return clamp(at, side - 1);
}

void gf_pair_copy(const gf_pair *pair, gf_side side, gf_region region,
                  gf_border border, uint8_t *pixels)
{
    const gf_region inside = gf_pair_clip(pair, region);
    for (int y = region.y; y < region.y + region.height; y++) {
        const uint8_t *row =
            gf_pair_row(pair, side, fold(y, pair->height, border));
        for (int x = region.x; x < region.x + region.width;) {
            const int run = x == inside.x && inside.width ? inside.width : 1;
            pixels = mempcpy(pixels,
                             row + (ptrdiff_t)4 * fold(x, pair->width, border),
                             (size_t)4 * (size_t)run);
            x += run;
        }
    }
}

void gf_pair_copy_opaque(const gf_pair *pair, gf_side side, gf_region region,
                         uint8_t *pixels)
{
    gf_pair_copy(pair, side, region, GF_BORDER_CLAMP, pixels);
    for (int y = 0; !pair->opaque && y < region.height; y++) {
        for (int x = 0; x < region.width; x++, pixels += 4) {
            const int alpha = pixels[3];
            const int grey = ((region.x + x) ^ (region.y + y)) & 8 ? 192 : 64;
            for (int c = 0; alpha < 255 && c < 3; c++)
                pixels[c] =
                    (uint8_t)((pixels[c] * alpha + grey * (255 - alpha) + 127) /
                              255);
        }
    }
}

static void deep_deltas(const uint16_t *a, const uint16_t *b, uint16_t *deltas)
{
    for (int i = 0; i < 4 * GF_TILE; i++) {
        const uint16_t delta = (uint16_t)abs(a[i] - b[i]);
        deltas[i / 4] = GF_MAX(deltas[i / 4], delta);
    }
}

GF_INLINE void shallow_deltas(const gf_pair *pair, int x, int y, int rows,
                              uint16_t *restrict deltas)
{
    union {
        uint8_t channels[4 * GF_TILE_PIXELS];
        uint32_t pixels[GF_TILE_PIXELS];
    } apart;
    const uint8_t *a = gf_pair_row(pair, GF_EXPECTED, y) + (ptrdiff_t)4 * x;
    const uint8_t *b = gf_pair_row(pair, GF_ACTUAL, y) + (ptrdiff_t)4 * x;
    const ptrdiff_t stride = pair->rings[GF_EXPECTED].stride_bytes;
    for (int row = 0; row < rows; row++, a += stride, b += stride) {
        for (int i = 0; i < 4 * GF_TILE; i++) {
            const uint8_t high = GF_MAX(a[i], b[i]), low = GF_MIN(a[i], b[i]);
            apart.channels[4 * GF_TILE * row + i] = (uint8_t)(high - low);
        }
    }
    for (int i = 0; i < rows * GF_TILE; i++) {
        // NOLINTNEXTLINE(*.uninitialized.Assign): written through `channels`
        const uint32_t all = apart.pixels[i];
        const uint32_t low = GF_MAX(all & 255, all >> 8 & 255);
        const uint32_t high = GF_MAX(all >> 16 & 255, all >> 24);
        deltas[i] = (uint16_t)(257 * GF_MAX(low, high));
    }
}

GF_AVX2 static void shallow_deltas_avx2(const gf_pair *pair, int x, int y,
                                        int rows, uint16_t *deltas)
{
    shallow_deltas(pair, x, y, rows, deltas);
}

void gf_pair_deltas(const gf_pair *pair, int x, int y,
                    uint16_t deltas[GF_TILE_PIXELS])
{
    const int rows = GF_MIN(GF_TILE, pair->height - y);
    memset(deltas, 0, GF_TILE_PIXELS * sizeof *deltas);
    if (pair->deep[GF_EXPECTED].top_row) {
        for (int row = 0; row < rows; row++)
            deep_deltas(
                gf_pair_deep_row(pair, GF_EXPECTED, y + row) + (ptrdiff_t)4 * x,
                gf_pair_deep_row(pair, GF_ACTUAL, y + row) + (ptrdiff_t)4 * x,
                deltas + (ptrdiff_t)GF_TILE * row);
    } else if (pair->cpu & GF_CPU_AVX2) {
        shallow_deltas_avx2(pair, x, y, rows, deltas);
    } else {
        shallow_deltas(pair, x, y, rows, deltas);
    }
}
