#include "compare/error_map.h"

#include "compare/marks.h"

#include <math.h>

enum { ERROR_SUM };

#define FIXED_ONE 0x1p30

/* A picture too small to lose its border keeps it. */
static gf_region counted_region(const gf_error_map *map, const gf_pair *pair)
{
    const int x = pair->width > 2 * map->border ? map->border : 0;
    const int y = pair->height > 2 * map->border ? map->border : 0;
    return (gf_region){x, y, pair->width - 2 * x, pair->height - 2 * y};
}

static gf_region intersect(gf_region a, gf_region b)
{
    const int x = GF_MAX(a.x, b.x), y = GF_MAX(a.y, b.y);
    return (gf_region){x, y, GF_MIN(a.x + a.width, b.x + b.width) - x,
                       GF_MIN(a.y + a.height, b.y + b.height) - y};
}

/* `errors` points at the corner of `part`, which is a tile or less. */
static void pool_tile(const gf_error_map *map, const gf_band *band,
                      gf_region part, const float *errors)
{
    gf_metric_stats *stats = band->stats;
    float sums[GF_TILE] = {0}, highs[GF_TILE] = {0};
    for (int y = 0; y < part.height; y++, errors += GF_BLOCK_WIDTH) {
        for (int x = 0; x < part.width; x++) {
            sums[x] += errors[x];
            highs[x] = GF_MAX(highs[x], errors[x]);
        }
        for (int x = 0; map->binned && x < part.width; x++)
            stats->bins[(int)(errors[x] * GF_METRIC_STATS_BINS + 0.5F)]++;
        gf_marks_heat(band->pair, part.x, part.y + y, errors, part.width);
    }
    double sum = 0, high = 0;
    for (int x = 0; x < GF_TILE; x++) {
        sum += sums[x];
        high = GF_MAX(high, highs[x]);
    }
    stats->sums[ERROR_SUM] += (int64_t)ceil(sum * FIXED_ONE);
    gf_peak_update(&stats->peaks[GF_MAP_WORST_TILE], sum / GF_TILE_PIXELS,
                   part.x, part.y);
    gf_peak_update(&stats->peaks[GF_MAP_WORST_PIXEL], high, part.x, part.y);
}

void gf_error_map_accumulate(const gf_error_map *map, const gf_band *band)
{
    const gf_pair *pair = band->pair;
    const gf_region counted = counted_region(map, pair);
    for (int left = 0; left < pair->width; left += GF_BLOCK_WIDTH) {
        const gf_region block = {left, band->top, GF_BLOCK_WIDTH, GF_BAND_ROWS};
        if (!gf_pair_changed(pair, block, map->reach))
            continue;
        _Alignas(32) gf_block_errors errors;
        (pair->cpu & GF_CPU_AVX2 ? map->block_avx2 : map->block)(band, left,
                                                                 errors);
        for (int y = 0; y < block.height; y += GF_TILE) {
            for (int x = 0; x < block.width; x += GF_TILE) {
                const gf_region part =
                    intersect(counted, (gf_region){left + x, block.y + y,
                                                   GF_TILE, GF_TILE});
                if (part.width > 0 && part.height > 0)
                    pool_tile(map, band, part,
                              &errors[part.y - block.y][part.x - left]);
            }
        }
    }
}

double gf_error_map_mean(const gf_error_map *map,
                         const gf_metric_totals *totals)
{
    const gf_pair *pair = totals->pair;
    const gf_region counted = counted_region(map, pair);
    /* Ignored pixels must not thin the mean out. */
    const double kept =
        1 - (double)totals->ignored_pixels / pair->width / pair->height;
    return (double)totals->stats->sums[ERROR_SUM] / FIXED_ONE /
           (kept * counted.width * counted.height);
}

double gf_gaussian(double sigma, int radius, float *weights)
{
    double sum = 0;
    for (int t = -radius; t <= radius; t++)
        sum += exp(-t * t / (2 * sigma * sigma));
    for (int t = 0; t <= radius; t++)
        weights[t] = (float)(exp(-t * t / (2 * sigma * sigma)) / sum);
    return sum;
}
