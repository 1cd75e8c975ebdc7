/* ssim: the index of Wang, Bovik, Sheikh and Simoncelli (2004), with their
 * 11x11 Gaussian window, averaged over red, green and blue. It is worked out
 * from the pictures' sum and difference, so that it is exactly 1 where they
 * agree and single precision is enough elsewhere. */
#include "compare/error_map.h"

#include <math.h>
#include <string.h>

enum {
    RADIUS = 5,
    ROWS = GF_BAND_ROWS + 2 * RADIUS,
    VALUES = ROWS * GF_BLOCK_PITCH
};
enum { SUM, DELTA, SUM_SQUARED, DELTA_SQUARED, MOMENTS };

#define SIGMA 1.5
#define C1 (0.01F * 255 * 0.01F * 255)
#define C2 (0.03F * 255 * 0.03F * 255)
#define LOWEST_TILE 0.9

/* Adds a third of 1 - SSIM. The sum is centred on zero. */
GF_INLINE void add_errors(float means[MOMENTS][GF_BLOCK_WIDTH],
                          float *restrict errors)
{
    for (int x = 0; x < GF_BLOCK_WIDTH; x++) {
        const float sum = means[SUM][x],
                    delta_squared = means[DELTA][x] * means[DELTA][x];
        const float sum_variance = means[SUM_SQUARED][x] - sum * sum;
        const float delta_variance =
            GF_MAX(means[DELTA_SQUARED][x] - delta_squared, 0);
        const float luminance =
            2 * delta_squared /
            ((sum + 255) * (sum + 255) + delta_squared + 2 * C1);
        const float structure =
            2 * delta_variance / (sum_variance + delta_variance + 2 * C2);
        errors[x] +=
            (luminance + structure - luminance * structure) * (1.0F / 3);
    }
}

GF_INLINE void add_channel(const uint8_t *a, const uint8_t *b,
                           const float *window, gf_block_errors errors)
{
    _Alignas(32) float planes[MOMENTS][VALUES];
    for (ptrdiff_t i = 0; i < VALUES; i++) {
        const float sum = (float)(a[4 * i] + b[4 * i] - 255);
        const float delta = (float)(a[4 * i] - b[4 * i]);
        planes[SUM][i] = sum;
        planes[DELTA][i] = delta;
        planes[SUM_SQUARED][i] = sum * sum;
        planes[DELTA_SQUARED][i] = delta * delta;
    }
    for (ptrdiff_t y = 0; y < GF_BAND_ROWS; y++) {
        _Alignas(32) float columns[MOMENTS][GF_BLOCK_PITCH],
            means[MOMENTS][GF_BLOCK_WIDTH];
        for (int m = 0; m < MOMENTS; m++)
            gf_convolve(&planes[m][(y + RADIUS) * GF_BLOCK_PITCH],
                        GF_BLOCK_PITCH, window, RADIUS, 1, GF_BLOCK_PITCH,
                        columns[m]);
        for (int m = 0; m < MOMENTS; m++)
            gf_convolve(columns[m] + GF_BLOCK_MARGIN, 1, window, RADIUS, 1,
                        GF_BLOCK_WIDTH, means[m]);
        add_errors(means, errors[y]);
    }
}

GF_INLINE void map_block(const gf_band *band, int left, gf_block_errors errors)
{
    float window[RADIUS + 1];
    gf_gaussian(SIGMA, RADIUS, window);
    const gf_region region = {left - GF_BLOCK_MARGIN, band->top - RADIUS,
                              GF_BLOCK_PITCH, ROWS};
    uint8_t a[4 * (VALUES + 1)], b[4 * (VALUES + 1)];
    gf_pair_copy_opaque(band->pair, GF_EXPECTED, region, a);
    gf_pair_copy_opaque(band->pair, GF_ACTUAL, region, b);
    memset(errors, 0, sizeof(gf_block_errors));
    for (int c = 0; c < 3; c++)
        add_channel(a + c, b + c, window, errors);
}

static void block(const gf_band *band, int left, gf_block_errors errors)
{
    map_block(band, left, errors);
}

GF_AVX2 static void block_avx2(const gf_band *band, int left,
                               gf_block_errors errors)
{
    map_block(band, left, errors);
}

static const gf_error_map map = {.reach = RADIUS,
                                 .border = RADIUS,
                                 .block = block,
                                 .block_avx2 = block_avx2};

static void accumulate(const gf_band *band)
{
    gf_error_map_accumulate(&map, band);
}

static void finish(const gf_metric_totals *totals, gf_verdict *verdict)
{
    const double mean = fmax(1 - gf_error_map_mean(&map, totals), -1);
    const gf_peak *tile = &totals->stats->peaks[GF_MAP_WORST_TILE];
    verdict->score = mean;
    if (mean < totals->threshold)
        gf_verdict_fail(verdict, "mean", "the mean SSIM is %.6f, below %g",
                        mean, totals->threshold);
    else if (totals->pair->desc->threshold < 0 && 1 - tile->value < LOWEST_TILE)
        gf_verdict_fail(
            verdict, "tile",
            "the mean SSIM is %.6f, but %.3f in the tile at %d,%d, below %g",
            mean, 1 - tile->value, tile->x, tile->y, LOWEST_TILE);
    if (verdict->rule[0] && mean >= 0)
        verdict->passing_threshold = floor(mean * 1e4) / 1e4;
}

const gf_metric_ops gf_ssim_metric = {0.99, 1, accumulate, finish};
