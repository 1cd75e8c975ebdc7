/* error_map.h: what flip and ssim share. Both filter a block of each picture,
 * give each pixel an error, and score the mean. */
#ifndef GF_COMPARE_ERROR_MAP_H
#define GF_COMPARE_ERROR_MAP_H

#include "compare/metric_ops.h"

/* A block is a band high. It is filtered down its columns first, from rows of
 * GF_BLOCK_PITCH values that start GF_BLOCK_MARGIN to its left. */
enum {
    GF_BLOCK_WIDTH = 4 * GF_TILE,
    GF_BLOCK_MARGIN = 12,
    GF_BLOCK_PITCH = GF_BLOCK_WIDTH + 2 * GF_BLOCK_MARGIN,
};

typedef float gf_block_errors[GF_BAND_ROWS][GF_BLOCK_WIDTH];

typedef struct {
    int reach;   /* the error is zero farther than this from any change */
    int border;  /* pixels at each edge of the picture that are left out */
    bool binned; /* whether to fill the histogram */
    /* Twins that work out the block at `left`. */
    void (*block)(const gf_band *band, int left, gf_block_errors errors);
    void (*block_avx2)(const gf_band *band, int left, gf_block_errors errors);
} gf_error_map;

/* The peaks of the statistics: the worst tile's mean, and the worst pixel. */
enum { GF_MAP_WORST_TILE, GF_MAP_WORST_PIXEL };

void gf_error_map_accumulate(const gf_error_map *map, const gf_band *band);
double gf_error_map_mean(const gf_error_map *map,
                         const gf_metric_totals *totals);

/* Filters `count` values with a kernel whose taps lie `step` apart. `weights`
 * runs from the centre outwards; `mirror` is 1 if the other half is the same,
 * and -1 if it is negated. */
GF_INLINE void gf_convolve(const float *restrict in, int step,
                           const float *restrict weights, int radius,
                           int mirror, int count, float *restrict out)
{
    for (int x = 0; x < count; x++) {
        float sum = weights[0] * in[x];
#pragma GCC unroll 16
        for (int t = 1; t <= radius; t++) {
            const float ahead = in[x + t * step], behind = in[x - t * step];
            sum += weights[t] * (mirror > 0 ? ahead + behind : ahead - behind);
        }
        out[x] = sum;
    }
}

/* Fills `weights` with a Gaussian that sums to 1; returns its sum before. */
double gf_gaussian(double sigma, int radius, float *weights);

#endif
