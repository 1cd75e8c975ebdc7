#include "compare/metric_ops.h"

#include <math.h>

void gf_peak_update(gf_peak *peak, double value, int x, int y)
{
    const bool earlier = y < peak->y || (y == peak->y && x < peak->x);
    if (value > peak->value || (value == peak->value && earlier))
        *peak = (gf_peak){value, x, y};
}

void gf_metric_stats_add(gf_metric_stats *total, const gf_metric_stats *part)
{
    for (int i = 0; i < GF_METRIC_STATS_SUMS; i++)
        total->sums[i] += part->sums[i];
    for (int i = 0; i < GF_METRIC_STATS_PEAKS; i++) {
        const gf_peak *peak = &part->peaks[i];
        gf_peak_update(&total->peaks[i], peak->value, peak->x, peak->y);
    }
    for (int i = 0; i <= GF_METRIC_STATS_BINS; i++)
        total->bins[i] += part->bins[i];
}

double gf_round_up(double value)
{
    double scale = 1;
    while (value > 0 && value * scale < 100)
        scale *= 10;
    const double digits = round(value * scale);
    return digits / scale >= value ? digits / scale : (digits + 1) / scale;
}

void gf_count_pixel(gf_metric_stats *stats, double share)
{
    /* The margin keeps a whole number of levels in its own bin. */
    const int bin = (int)(share * GF_METRIC_STATS_BINS + (1 - 1e-9));
    stats->bins[GF_MIN(bin, GF_METRIC_STATS_BINS)]++;
}

void gf_count_finish(const gf_metric_totals *totals, double max_threshold,
                     gf_verdict *verdict)
{
    const size_t allowed = totals->allowed_pixels;
    size_t count = 0;
    int needed = 0;
    for (int bin = GF_METRIC_STATS_BINS; bin >= 0; bin--) {
        needed = count <= allowed ? bin : needed;
        count += totals->stats->bins[bin];
    }
    verdict->score = (double)count;
    if (count <= allowed)
        return;
    gf_verdict_fail(verdict, "count",
                    "%zu %s beyond the threshold of %g, and the limit is %zu",
                    count, count == 1 ? "is" : "are", totals->threshold,
                    allowed);
    verdict->passing_threshold =
        gf_round_up(needed * max_threshold / GF_METRIC_STATS_BINS);
    verdict->passing_allowed_pixels = (double)count;
}

void gf_band_each_tile(const gf_band *band, gf_tile_step *step)
{
    const gf_pair *pair = band->pair;
    for (int y = band->top; y < GF_MIN(band->top + GF_BAND_ROWS, pair->height);
         y += GF_TILE) {
        const bool *changed =
            &pair->changed[(ptrdiff_t)(y / GF_TILE) * pair->tiles_across];
        for (int tile = 0; tile < pair->tiles_across; tile++) {
            if (changed[tile])
                step(band, tile * GF_TILE, y);
        }
    }
}
