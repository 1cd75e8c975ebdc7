/* Measures each changed tile within a window that adds a margin to it. Planes
 * of the window are flat arrays, so that every loop can be vectorised. */
#include "compare/drift_accumulate.h"

#include "compare/marks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 4,
    SIDE = GF_TILE + 2 * MARGIN,
    AREA = SIDE * SIDE,
    FIRST = MARGIN * SIDE, /* the rows of the tile itself */
    END = FIRST + GF_TILE * SIDE,

    FIXED_ONE = 64, /* a threshold of 1, in fixed point */
};

double gf_allowance_min_threshold(gf_allowance allowance,
                                  const uint32_t counts[GF_DRIFT_LEVELS])
{
    double min_threshold = INFINITY, further = 0;
    for (int level = GF_DRIFT_LEVELS - 1; level >= 0; level--) {
        const double here =
            GF_MAX(level / allowance.levels, further / allowance.pixels);
        min_threshold = GF_MIN(min_threshold, here);
        further += counts[level];
    }
    return min_threshold;
}

typedef uint8_t plane[AREA];

typedef struct {
    _Alignas(32) plane samples[2][4]; /* by side and channel, premultiplied */
    plane errors;      /* of the worst channel; 0 outside the picture */
    plane tile_errors; /* and 0 outside the tile */
    int x, y;          /* of the tile */
} window;

static const int around[8] = {-SIDE - 1, -SIDE,    -SIDE + 1, -1,
                              1,         SIDE - 1, SIDE,      SIDE + 1};

GF_INLINE uint8_t max8(uint8_t a, uint8_t b)
{
    return GF_MAX(a, b);
}

GF_INLINE uint8_t min8(uint8_t a, uint8_t b)
{
    return GF_MIN(a, b);
}

GF_INLINE uint8_t subtract_saturated(uint8_t a, uint8_t b)
{
    return (uint8_t)(max8(a, b) - b);
}

GF_INLINE uint8_t abs_diff(uint8_t a, uint8_t b)
{
    return (uint8_t)(max8(a, b) - min8(a, b));
}

/* Straight colour is ever less exact as alpha falls, and ever less seen. */
GF_INLINE void load_side(const gf_pair *pair, gf_side side, gf_region region,
                         plane samples[restrict 4])
{
    _Alignas(32) uint8_t pixels[4 * AREA];
    gf_pair_copy(pair, side, region, GF_BORDER_MIRROR, pixels);
    for (ptrdiff_t i = 0; i < AREA; i++) {
#pragma GCC unroll 4
        for (int c = 0; c < 4; c++)
            samples[c][i] = pixels[4 * i + c];
    }
    for (int c = 0; !pair->opaque && c < 3; c++) {
        for (int i = 0; i < AREA; i++)
            samples[c][i] =
                (uint8_t)((uint16_t)(samples[c][i] * samples[3][i] + 127) /
                          255);
    }
}

/* Copies the part of a plane that is both in `region` and in the picture. */
GF_INLINE void crop(const gf_pair *pair, const window *view, gf_region region,
                    const plane from, plane to)
{
    const gf_region part = gf_pair_clip(pair, region);
    const int start =
        (part.y - view->y + MARGIN) * SIDE + part.x - view->x + MARGIN;
    memset(to, 0, AREA);
    for (int i = start; i < start + part.height * SIDE; i += SIDE) {
        if (part.width == GF_TILE) /* a known size needs no call */
            memcpy(to + i, from + i, GF_TILE);
        else if (part.width == SIDE)
            memcpy(to + i, from + i, SIDE);
        else
            memcpy(to + i, from + i, (size_t)part.width);
    }
}

GF_INLINE void load_window(const gf_pair *pair, window *restrict view)
{
    const gf_region whole = {view->x - MARGIN, view->y - MARGIN, SIDE, SIDE};
    load_side(pair, GF_EXPECTED, whole, view->samples[GF_EXPECTED]);
    load_side(pair, GF_ACTUAL, whole, view->samples[GF_ACTUAL]);
    plane errors = {0};
    for (int c = 0; c < 4; c++) {
        for (int i = 0; i < AREA; i++)
            errors[i] = max8(errors[i], abs_diff(view->samples[0][c][i],
                                                 view->samples[1][c][i]));
    }
    crop(pair, view, whole, errors, view->errors);
    crop(pair, view, (gf_region){view->x, view->y, GF_TILE, GF_TILE}, errors,
         view->tile_errors);
}

GF_INLINE uint16_t count_over(const plane errors, uint8_t level)
{
    uint16_t count = 0;
    for (int i = 0; i < AREA; i++)
        count = (uint16_t)(count + (errors[i] > level));
    return count;
}

/* Most tiles are plainly within the threshold, or better than the worst so far,
 * and only the others are worth a histogram. A thread meets tiles in order, so
 * a tie loses. */
GF_INLINE void update_count_peak(const gf_band *band, const window *view,
                                 int peak_index, gf_allowance allowance,
                                 const plane errors)
{
    gf_peak *peak = &band->stats->peaks[peak_index];
    const double known = (1 + 1e-9) * GF_MAX(peak->value, band->threshold);
    const uint8_t level = (uint8_t)GF_MIN(allowance.levels * known, 255);
    if (count_over(errors, level) <= allowance.pixels * known)
        return;
    uint32_t counts[GF_DRIFT_LEVELS] = {0};
    for (int i = 0; i < AREA; i++)
        counts[errors[i]]++;
    gf_peak_update(peak, gf_allowance_min_threshold(allowance, counts), view->x,
                   view->y);
}

/* Tint, grain, and this tile's part of the bias. */
GF_INLINE void accumulate_small_errors(const gf_band *band, const window *view,
                                       gf_drift_subset which)
{
    const uint8_t highest = which == GF_WITH_OUTLIERS ? 255 : GF_DRIFT_SLIGHT;
    plane errors;
    for (int i = 0; i < AREA; i++)
        errors[i] = view->tile_errors[i] <= highest ? view->tile_errors[i] : 0;
    update_count_peak(band, view, GF_PEAK_GRAIN + (int)which, GF_DRIFT_GRAIN,
                      errors);

    int tint = 0;
    for (int c = 0; c < 4; c++) {
        int16_t sum = 0;
        for (int i = FIRST; i < END; i++) {
            const uint8_t a = view->samples[GF_EXPECTED][c][i],
                          b = view->samples[GF_ACTUAL][c][i];
            const uint8_t limit = min8(errors[i], GF_DRIFT_SIGNED_LIMIT);
            sum = (int16_t)(sum +
                            (int8_t)(min8(subtract_saturated(b, a), limit) -
                                     min8(subtract_saturated(a, b), limit)));
        }
        band->stats->sums[GF_SUM_SIGNED + 4 * (int)which + c] += sum;
        tint = GF_MAX(tint, abs(sum));
    }
    gf_peak_update(&band->stats->peaks[GF_PEAK_TINT + which],
                   tint / (GF_DRIFT_TINT_LEVELS * GF_TILE_PIXELS), view->x,
                   view->y);
}

/* A pixel is part of a patch or a line as far as it and two of its neighbours
 * are all off. */
GF_INLINE void find_connected(const plane errors, uint8_t *restrict connected)
{
    memset(connected, 0, AREA);
    for (int i = SIDE + 1; i < AREA - SIDE - 1; i++) {
        uint8_t first = 0, second = 0;
#pragma GCC unroll 8
        for (int n = 0; n < 8; n++) {
            second = max8(second, min8(first, errors[i + around[n]]));
            first = max8(first, errors[i + around[n]]);
        }
        connected[i] = min8(errors[i], second);
    }
    for (int i = SIDE; i < AREA; i += SIDE) /* these saw the other side */
        connected[i - 1] = connected[i] = 0;
}

typedef struct {
    uint8_t low, high;
} range;

GF_INLINE range range_around(const uint8_t *sample)
{
    range found = {255, 0};
#pragma GCC unroll 8
    for (int n = 0; n < 8; n++)
        found = (range){min8(found.low, sample[around[n]]),
                        max8(found.high, sample[around[n]])};
    return found;
}

/* How far `other` lies outside a sample and its neighbours. */
GF_INLINE uint8_t beyond(uint8_t other, uint8_t sample, range near)
{
    return max8(subtract_saturated(other, max8(near.high, sample)),
                subtract_saturated(min8(near.low, sample), other));
}

/* A threshold for each pixel, in fixed point. */
typedef uint16_t threshold_plane[AREA];

GF_INLINE void update_thresholds(const plane excess, const plane contrast,
                                 float share, threshold_plane each)
{
    for (int i = FIRST; i < END; i++) {
        const float allowed =
            GF_DRIFT_STRAY_LEVELS + share * (float)contrast[i];
        const uint16_t min_threshold =
            (uint16_t)(int)(FIXED_ONE * (float)excess[i] / allowed);
        each[i] = GF_MAX(each[i], min_threshold);
    }
}

GF_INLINE uint8_t least_span(range a, range b)
{
    return min8((uint8_t)(a.high - a.low), (uint8_t)(b.high - b.low));
}

/* For each pixel, the highest of any channel. */
typedef struct {
    plane excess, contrast;
} surroundings;

/* Raises `each` and `worst` by one channel. The contrast leaves the
 * pixel itself out, or a spark would excuse itself. */
GF_INLINE void find_excess(const plane a, const plane b,
                           surroundings *restrict worst,
                           uint16_t *restrict each)
{
    plane excess, contrast;
    for (int i = FIRST; i < END; i++) {
        const range near_a = range_around(a + i), near_b = range_around(b + i);
        excess[i] =
            max8(beyond(a[i], b[i], near_b), beyond(b[i], a[i], near_a));
        contrast[i] = least_span(near_a, near_b);
        worst->excess[i] = max8(worst->excess[i], excess[i]);
        worst->contrast[i] = max8(worst->contrast[i], contrast[i]);
    }
    update_thresholds(excess, contrast, GF_DRIFT_STRAY_CONTRAST, each);
}

/* The range of the 5x5 around a sample, without it. */
GF_INLINE range range_further(const uint8_t *sample)
{
    range found = {255, 0};
#pragma GCC unroll 25
    for (int n = 0; n < 25; n++) {
        const uint8_t other =
            sample[n == 12 ? 1 : (n / 5 - 2) * SIDE + n % 5 - 2];
        found = (range){min8(found.low, other), max8(found.high, other)};
    }
    return found;
}

GF_INLINE void widen_contrast(const plane a, const plane b,
                              uint8_t *restrict contrast)
{
    for (int i = FIRST; i < END; i++)
        contrast[i] = max8(contrast[i], least_span(range_further(a + i),
                                                   range_further(b + i)));
}

/* Keeps the thresholds of outliers alone, and returns the highest. */
GF_INLINE double update_stray_peak(const window *view, uint16_t *restrict each,
                                   gf_peak *peak)
{
    for (int i = FIRST; i < END; i++) {
        /* It is no outlier once the threshold makes its error slight. */
        const uint16_t as_slight =
            (uint16_t)(view->tile_errors[i] * (FIXED_ONE / GF_DRIFT_SLIGHT));
        const uint16_t limit = as_slight > FIXED_ONE ? as_slight : 0;
        each[i] = GF_MIN(each[i], limit);
    }
    uint16_t worst = 0;
    for (int i = FIRST; i < END; i++)
        worst = GF_MAX(worst, each[i]);
    const double min_threshold = (double)worst / FIXED_ONE;
    for (int i = FIRST; min_threshold > peak->value; i++) {
        if (each[i] == worst)
            gf_peak_update(peak, min_threshold, view->x + i % SIDE - MARGIN,
                           view->y + i / SIDE - MARGIN);
    }
    return min_threshold;
}

GF_INLINE void accumulate_strays(const gf_band *band, const window *view,
                                 surroundings *near, threshold_plane strict)
{
    const int channels = band->pair->opaque ? 3 : 4;
    const plane *a = view->samples[GF_EXPECTED], *b = view->samples[GF_ACTUAL];
    gf_peak *peaks = band->stats->peaks;

    for (int c = 0; c < channels; c++)
        find_excess(a[c], b[c], near, strict);
    /* The lenient threshold is never the higher. */
    if (update_stray_peak(view, strict, &peaks[GF_PEAK_STRAY]) <=
        peaks[GF_PEAK_LENIENT_STRAY].value)
        return;
    plane contrast = {0};
    threshold_plane lenient = {0};
    for (int c = 0; c < channels; c++)
        widen_contrast(a[c], b[c], contrast);
    update_thresholds(near->excess, contrast, GF_DRIFT_LENIENT_CONTRAST,
                      lenient);
    for (int i = FIRST; i < END; i++) {
        const uint16_t if_flat = strict[i], otherwise = lenient[i];
        lenient[i] =
            near->contrast[i] <= GF_DRIFT_FLAT_LEVELS ? if_flat : otherwise;
    }
    update_stray_peak(view, lenient, &peaks[GF_PEAK_LENIENT_STRAY]);
}

/* Tells whether most of the error of some connected outlier is unexplained. */
GF_INLINE bool has_new_color(const plane connected, const plane excess)
{
    uint8_t found = 0;
    for (int i = FIRST; i < END; i++)
        found |= (connected[i] > GF_DRIFT_SLIGHT) &
                 (excess[i] > GF_DRIFT_SLIGHT) & (excess[i] > connected[i] / 2);
    return found;
}

/* Counts the steps of over half of a pixel's error in its row and its column,
 * as far as the margin reaches. A plain edge makes one in each at most. */
static int count_steps(const window *view, gf_side side, int at)
{
    int steps = 0;
    for (int n = 0; n < 4 * MARGIN; n++) {
        const int stride = n % 2 ? SIDE : 1, i = at + (n / 2 - MARGIN) * stride;
        uint8_t step = 0;
        for (int c = 0; c < 4; c++) {
            const uint8_t *samples = view->samples[side][c];
            step = max8(step, abs_diff(samples[i], samples[i + stride]));
        }
        steps += step > view->errors[at] / 2;
    }
    return steps;
}

/* The least threshold at which a pixel passes the rule on detail. */
static double detail_threshold(const window *view, int at)
{
    if (count_steps(view, GF_EXPECTED, at) < GF_DRIFT_DETAIL_STEPS ||
        count_steps(view, GF_ACTUAL, at) < GF_DRIFT_DETAIL_STEPS)
        return 0;
    uint32_t counts[GF_DRIFT_LEVELS] = {0};
    for (int y = -MARGIN; y <= MARGIN; y++) {
        for (int x = -MARGIN; x <= MARGIN; x++)
            counts[min8(view->errors[at + y * SIDE + x], view->errors[at])]++;
    }
    return gf_allowance_min_threshold(GF_DRIFT_DETAIL, counts);
}

/* This is not vectorised, so it skips whatever could not exceed the rules that
 * are checked before it. */
GF_INLINE void accumulate_detail(const gf_band *band, const window *view)
{
    gf_peak *peaks = band->stats->peaks;
    const double earlier = GF_MAX(peaks[GF_PEAK_LENIENT_CLUSTER].value,
                                  peaks[GF_PEAK_LENIENT_STRAY].value);
    const double known =
        GF_MAX(GF_MAX(band->threshold, earlier), peaks[GF_PEAK_DETAIL].value);
    const uint8_t level = (uint8_t)GF_MIN(GF_DRIFT_DETAIL.levels * known, 255);
    if (count_over(view->errors, level) <= GF_DRIFT_DETAIL.pixels * known)
        return;
    for (int i = FIRST; i < END; i++) {
        if (view->tile_errors[i] > level)
            gf_peak_update(&peaks[GF_PEAK_DETAIL], detail_threshold(view, i),
                           view->x, view->y);
    }
}

GF_INLINE void mark_outliers(const gf_band *band, const window *view,
                             const plane connected,
                             const uint16_t *stray_thresholds)
{
    const int slight = (int)(GF_DRIFT_SLIGHT * GF_MAX(band->threshold, 1));
    const int flipped = (int)(GF_DRIFT_DETAIL.levels * band->threshold);
    const int stray = (int)(FIXED_ONE * band->threshold);
    for (int y = 0; y < GF_TILE; y++) {
        for (int x = 0, i = FIRST + y * SIDE + MARGIN; x < GF_TILE; x++, i++) {
            const bool wrong = band->pair->desc->same_driver ||
                               connected[i] > slight ||
                               stray_thresholds[i] > stray ||
                               (view->tile_errors[i] > flipped &&
                                detail_threshold(view, i) > band->threshold);
            if (view->tile_errors[i] > slight)
                gf_marks_set(band->pair, view->x + x, view->y + y,
                             wrong ? GF_MARK_WRONG : GF_MARK_TOLERATED);
        }
    }
}

GF_INLINE void accumulate_outliers(const gf_band *band, const window *view)
{
    for (int row = FIRST + MARGIN; row < END; row += SIDE) {
        for (int i = row; i < row + GF_TILE; i++)
            band->stats->bins[view->tile_errors[i]]++;
    }
    plane connected;
    find_connected(view->errors, connected);
    update_count_peak(band, view, GF_PEAK_CLUSTER, GF_DRIFT_CLUSTER, connected);
    surroundings near = {0};
    threshold_plane stray_thresholds = {0};
    accumulate_strays(band, view, &near, stray_thresholds);
    update_count_peak(band, view, GF_PEAK_LENIENT_CLUSTER,
                      has_new_color(connected, near.excess)
                          ? GF_DRIFT_CLUSTER
                          : GF_DRIFT_LENIENT_CLUSTER,
                      connected);
    accumulate_detail(band, view);
    if (band->pair->marks.top_row)
        mark_outliers(band, view, connected, stray_thresholds);
}

GF_INLINE void accumulate_tile(const gf_band *band, int x, int y)
{
    window view;
    view.x = x;
    view.y = y;
    load_window(band->pair, &view);
    for (gf_drift_subset which = GF_WITH_OUTLIERS; which <= GF_WITHOUT_OUTLIERS;
         which++)
        accumulate_small_errors(band, &view, which);
    if (count_over(view.tile_errors, GF_DRIFT_SLIGHT) > 0) {
        accumulate_outliers(band, &view);
    } else {
        const uint32_t twos = count_over(view.tile_errors, 1);
        band->stats->bins[1] += count_over(view.tile_errors, 0) - twos;
        band->stats->bins[2] += twos;
        band->stats->sums[GF_SUM_TRACES] +=
            count_over(view.errors, GF_DRIFT_SLIGHT) == 0 &&
            count_over(view.tile_errors, 0) > 0;
    }
}

/* What a strip of the expected picture could show of a change: a sample at
 * either end of the range cannot move past it, and only edges can flip. */
GF_INLINE void prepass_strip(const gf_band *band, int x, int width)
{
    enum { LANES = 4 * GF_TILE };
    const gf_pair *pair = band->pair;
    const int rows = GF_MIN(GF_BAND_ROWS, pair->height - band->top);
    const uint8_t *row =
        gf_pair_row(pair, GF_EXPECTED, band->top) + (ptrdiff_t)4 * x;
    const ptrdiff_t stride = pair->rings[GF_EXPECTED].stride_bytes,
                    left = x > 0 ? -4 : 0;
    uint8_t black[LANES] = {0}, white[LANES] = {0}, edges[LANES] = {0};
    for (int y = 0; y < rows; y++, row += stride) {
        const uint8_t *up = y > 0 ? row - stride : row;
        for (int i = 0; i < LANES; i++) {
            black[i] = (uint8_t)(black[i] + (row[i] == 0));
            white[i] = (uint8_t)(white[i] + (row[i] == 255));
            const uint8_t step =
                max8(abs_diff(row[i], row[i + left]), abs_diff(row[i], up[i]));
            edges[i] = (uint8_t)(edges[i] + (step > GF_DRIFT_SLIGHT));
        }
    }
    int64_t *sums = band->stats->sums;
    for (int i = 0; i < 4 * width; i += 4) {
#pragma GCC unroll 4
        for (int c = 0; c < 4; c++) {
            sums[GF_SUM_BLACK + c] += black[i + c];
            sums[GF_SUM_WHITE + c] += white[i + c];
        }
        sums[GF_SUM_EDGES] += max8(max8(edges[i], edges[i + 1]),
                                   max8(edges[i + 2], edges[i + 3]));
    }
}

static void accumulate_tile_scalar(const gf_band *band, int x, int y)
{
    accumulate_tile(band, x, y);
}

GF_AVX2 static void accumulate_tile_avx2(const gf_band *band, int x, int y)
{
    accumulate_tile(band, x, y);
}

GF_AVX2 static void prepass_strip_avx2(const gf_band *band, int x, int width)
{
    prepass_strip(band, x, width);
}

void gf_drift_accumulate(const gf_band *band)
{
    const bool avx2 = band->pair->cpu & GF_CPU_AVX2;
    for (int x = 0; x < band->pair->width; x += GF_TILE) {
        const int width = GF_MIN(GF_TILE, band->pair->width - x);
        if (avx2)
            prepass_strip_avx2(band, x, width);
        else
            prepass_strip(band, x, width);
    }
    gf_band_each_tile(band,
                      avx2 ? accumulate_tile_avx2 : accumulate_tile_scalar);
}
