/* metric_ops.h: what a metric provides. It accumulates statistics of each band,
 * on any thread and in any order, and then turns their total into a verdict.
 * They are integer sums and maxima, so that the order cannot show. */
#ifndef GF_COMPARE_METRIC_OPS_H
#define GF_COMPARE_METRIC_OPS_H

#include "compare/band.h"
#include "compare/verdict.h"

enum {
    GF_METRIC_STATS_SUMS = 20,
    GF_METRIC_STATS_PEAKS = 9,
    GF_METRIC_STATS_BINS = 255 * 64
};

/* The highest of some measure, and where it is. */
typedef struct {
    double value;
    int x, y;
} gf_peak;

/* Zero is empty. Each metric names the sums and peaks that it uses. */
typedef struct {
    int64_t sums[GF_METRIC_STATS_SUMS];
    gf_peak peaks[GF_METRIC_STATS_PEAKS];
    uint32_t bins[GF_METRIC_STATS_BINS +
                  1]; /* of pixels, by a measure from 0 to 1 */
} gf_metric_stats;

typedef struct {
    const gf_pair *pair;
    int top;          /* the band's first row */
    double threshold; /* with the default filled in */
    gf_metric_stats *stats;
} gf_band;

/* What is known once every band has been accumulated. */
typedef struct {
    const gf_pair *pair;
    const gf_metric_stats *stats;
    double threshold;
    size_t ignored_pixels, allowed_pixels;
} gf_metric_totals;

typedef struct {
    double default_threshold, max_threshold;
    void (*accumulate)(const gf_band *band);
    /* Sets the score, and calls gf_verdict_fail unless the pictures match. */
    void (*finish)(const gf_metric_totals *totals, gf_verdict *verdict);
} gf_metric_ops;

extern const gf_metric_ops gf_drift_metric, gf_exact_metric,
    gf_pixelmatch_metric, gf_flip_metric, gf_ssim_metric;

/* Calls `step` with the corner of each tile of the band that has changed. */
typedef void gf_tile_step(const gf_band *band, int x, int y);
void gf_band_each_tile(const gf_band *band, gf_tile_step *step);

void gf_peak_update(gf_peak *peak, double value, int x, int y);
void gf_metric_stats_add(gf_metric_stats *total, const gf_metric_stats *part);

/* Rounds up to three digits, so that a printed threshold still passes. */
double gf_round_up(double value);

/* For metrics that count the pixels beyond a threshold: notes one that would
 * pass at this share of the highest threshold, and later gives the verdict. */
void gf_count_pixel(gf_metric_stats *stats, double share);
void gf_count_finish(const gf_metric_totals *totals, double max_threshold,
                     gf_verdict *verdict);

#endif
