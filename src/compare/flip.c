/* flip: LDR-FLIP of Andersson et al. (2020), for a 4K screen 0.7 m wide seen
 * from 0.7 m. Blurring is linear, so it works on y, x - y and y - z, which are
 * the paper's Yy, Cx and Cz without their scales. */
#include "compare/error_map.h"
#include "compare/quick_math.h"
#include "image/srgb.h"

#include <math.h>
#include <pthread.h>

#define PIXELS_PER_DEGREE (3840 * M_PI / 180)
#define MAX_DISTANCE 41.276098F /* from green to blue, to the power 0.7 */
#define KNEE (0.4F * MAX_DISTANCE)
#define KNEE_ERROR 0.95F
#define HIGHEST_TILE 0.15

/* The kernels of Yy and Cx have under 1e-6 of their weight beyond NARROW. */
enum { WIDE = 10, NARROW = 5, FEATURE = 9 };
enum { ROWS = GF_BAND_ROWS + 2 * WIDE, VALUES = ROWS * GF_BLOCK_PITCH };
enum { YY, CX, CZ };

static struct {
    float linear[256];
    float to_opponent[3][3], to_xyz[3][3], to_rgb[3][3]; /* XYZ over white */
    float yy[NARROW + 1], cx[NARROW + 1], cz[2][WIDE + 1], cz_shares[2];
    float smooth[FEATURE + 1], edge[FEATURE + 1], point[FEATURE + 1];
} tables;

static void prepare_colors(void)
{
    double m[3][3] = {{0.41238656, 0.35759149, 0.18045049},
                      {0.21263682, 0.71518298, 0.07218020},
                      {0.01933062, 0.11919716, 0.95037259}};
    for (int row = 0; row < 3; row++) {
        const double white = m[row][0] + m[row][1] + m[row][2];
        for (int c = 0; c < 3; c++)
            m[row][c] /= white;
    }
    double cofactors[3][3], determinant = 0;
    for (int i = 0; i < 9; i++) {
        const int r = i / 3, c = i % 3;
        cofactors[r][c] =
            m[(r + 1) % 3][(c + 1) % 3] * m[(r + 2) % 3][(c + 2) % 3] -
            m[(r + 1) % 3][(c + 2) % 3] * m[(r + 2) % 3][(c + 1) % 3];
        determinant += m[r][c] * cofactors[r][c] / 3;
    }
    for (int c = 0; c < 3; c++) {
        tables.to_opponent[YY][c] = (float)m[1][c];
        tables.to_opponent[CX][c] = (float)(m[0][c] - m[1][c]);
        tables.to_opponent[CZ][c] = (float)(m[1][c] - m[2][c]);
        for (int row = 0; row < 3; row++) {
            tables.to_xyz[row][c] = (float)m[row][c];
            tables.to_rgb[c][row] = (float)(cofactors[row][c] / determinant);
        }
    }
    for (int level = 0; level < 256; level++)
        tables.linear[level] = (float)gf_srgb_to_linear(level / 255.0);
}

/* One term of a contrast sensitivity function. Returns its weight in 2-D. */
static double prepare_sensitivity(double a, double b, int radius,
                                  float *weights)
{
    const double sum =
        gf_gaussian(PIXELS_PER_DEGREE * sqrt(b / 2) / M_PI, radius, weights);
    return a * sqrt(M_PI / b) * sum * sum;
}

/* Each detector's positive weights sum to 1, and its negative ones to -1. */
static void prepare_detectors(void)
{
    const double sigma = 0.082 * PIXELS_PER_DEGREE / 2;
    gf_gaussian(sigma, FEATURE, tables.smooth);
    double edge_sum = 0, points[FEATURE + 1], point_sums[2] = {0};
    for (int t = 0; t <= FEATURE; t++) {
        edge_sum += t * (double)tables.smooth[t];
        points[t] = (t * t / (sigma * sigma) - 1) * tables.smooth[t];
        point_sums[points[t] > 0] += (t ? 2 : 1) * fabs(points[t]);
    }
    for (int t = 0; t <= FEATURE; t++) {
        tables.edge[t] = (float)(t * (double)tables.smooth[t] / edge_sum);
        tables.point[t] = (float)(points[t] / point_sums[points[t] > 0]);
    }
}

static void prepare_tables(void)
{
    prepare_colors();
    prepare_detectors();
    prepare_sensitivity(1, 0.0047, NARROW, tables.yy);
    prepare_sensitivity(1, 0.0053, NARROW, tables.cx);
    const double first = prepare_sensitivity(34.1, 0.04, WIDE, tables.cz[0]);
    const double second = prepare_sensitivity(13.5, 0.025, WIDE, tables.cz[1]);
    tables.cz_shares[0] = (float)(first / (first + second));
    tables.cz_shares[1] = (float)(second / (first + second));
}

typedef float block_row[GF_BLOCK_WIDTH];

/* How a row of one picture looks: Hunt-adjusted CIELAB, and its features. */
typedef struct {
    _Alignas(32) block_row l, a, b, edge, point;
} appearance;

GF_INLINE float dot(const float weights[3], float a, float b, float c)
{
    return weights[0] * a + weights[1] * b + weights[2] * c;
}

GF_INLINE float saturate(float value)
{
    const float positive = GF_MAX(value, 0);
    return GF_MIN(positive, 1);
}

GF_INLINE void load_planes(const gf_band *band, gf_side side, int left,
                           float planes[3][VALUES])
{
    uint8_t pixels[4 * VALUES];
    gf_pair_copy_opaque(band->pair, side,
                        (gf_region){left - GF_BLOCK_MARGIN, band->top - WIDE,
                                    GF_BLOCK_PITCH, ROWS},
                        pixels);
    for (ptrdiff_t i = 0; i < VALUES; i++) {
        planes[0][i] = tables.linear[pixels[4 * i]];
        planes[1][i] = tables.linear[pixels[4 * i + 1]];
        planes[2][i] = tables.linear[pixels[4 * i + 2]];
    }
    for (int i = 0; i < VALUES; i++) {
        const float r = planes[0][i], g = planes[1][i], b = planes[2][i];
        planes[YY][i] = dot(tables.to_opponent[YY], r, g, b);
        planes[CX][i] = dot(tables.to_opponent[CX], r, g, b);
        planes[CZ][i] = dot(tables.to_opponent[CZ], r, g, b);
    }
}

GF_INLINE void down(const float *row, const float *weights, int radius,
                    int mirror, float *out)
{
    gf_convolve(row, GF_BLOCK_PITCH, weights, radius, mirror, GF_BLOCK_PITCH,
                out);
}

GF_INLINE void across(const float *row, const float *weights, int radius,
                      int mirror, float *out)
{
    gf_convolve(row + GF_BLOCK_MARGIN, 1, weights, radius, mirror,
                GF_BLOCK_WIDTH, out);
}

GF_INLINE void blur(const float *row, const float *weights, int radius,
                    float *out)
{
    _Alignas(32) float columns[GF_BLOCK_PITCH];
    down(row, weights, radius, 1, columns);
    across(columns, weights, radius, 1, out);
}

GF_INLINE float lab_curve(float t)
{
    const float delta = 6.0F / 29, root = gf_quick_cbrt(t);
    return t > delta * delta * delta
               ? root
               : t * (1 / (3 * delta * delta)) + 4.0F / 29;
}

GF_INLINE void see_color(float planes[3][VALUES], int offset,
                         appearance *restrict seen)
{
    _Alignas(32) block_row yy, cx, cz[2], xyz[3];
    blur(&planes[YY][offset], tables.yy, NARROW, yy);
    blur(&planes[CX][offset], tables.cx, NARROW, cx);
    blur(&planes[CZ][offset], tables.cz[0], WIDE, cz[0]);
    blur(&planes[CZ][offset], tables.cz[1], WIDE, cz[1]);
    for (int i = 0; i < GF_BLOCK_WIDTH; i++) {
        const float y = yy[i], x = y + cx[i];
        const float z =
            y - tables.cz_shares[0] * cz[0][i] - tables.cz_shares[1] * cz[1][i];
        const float r = saturate(dot(tables.to_rgb[0], x, y, z));
        const float g = saturate(dot(tables.to_rgb[1], x, y, z));
        const float b = saturate(dot(tables.to_rgb[2], x, y, z));
        xyz[0][i] = dot(tables.to_xyz[0], r, g, b);
        xyz[1][i] = dot(tables.to_xyz[1], r, g, b);
        xyz[2][i] = dot(tables.to_xyz[2], r, g, b);
    }
    for (int i = 0; i < GF_BLOCK_WIDTH; i++) {
        const float x = lab_curve(xyz[0][i]), y = lab_curve(xyz[1][i]),
                    z = lab_curve(xyz[2][i]);
        seen->l[i] = 116 * y - 16;
        seen->a[i] = 5 * seen->l[i] * (x - y);
        seen->b[i] = 2 * seen->l[i] * (y - z);
    }
}

GF_INLINE void detect(const float *row, const float *smoothed,
                      const float *weights, int mirror,
                      float *restrict magnitude)
{
    _Alignas(32) float columns[GF_BLOCK_PITCH];
    _Alignas(32) block_row in_x, in_y;
    down(row, weights, FEATURE, mirror, columns);
    across(smoothed, weights, FEATURE, mirror, in_x);
    across(columns, tables.smooth, FEATURE, 1, in_y);
    for (int i = 0; i < GF_BLOCK_WIDTH; i++)
        magnitude[i] = sqrtf(in_x[i] * in_x[i] + in_y[i] * in_y[i]);
}

GF_INLINE void see_block(const gf_band *band, gf_side side, int left,
                         appearance seen[GF_BAND_ROWS])
{
    _Alignas(32) float planes[3][VALUES], smoothed[GF_BLOCK_PITCH];
    load_planes(band, side, left, planes);
    for (int y = 0; y < GF_BAND_ROWS; y++) {
        const int offset = (y + WIDE) * GF_BLOCK_PITCH;
        see_color(planes, offset, &seen[y]);
        down(&planes[YY][offset], tables.smooth, FEATURE, 1, smoothed);
        detect(&planes[YY][offset], smoothed, tables.edge, -1, seen[y].edge);
        detect(&planes[YY][offset], smoothed, tables.point, 1, seen[y].point);
    }
}

GF_INLINE void compare_rows(const appearance *p, const appearance *q,
                            float *restrict errors)
{
    for (int i = 0; i < GF_BLOCK_WIDTH; i++) {
        const float a = p->a[i] - q->a[i], b = p->b[i] - q->b[i];
        const float distance =
            gf_quick_pow(fabsf(p->l[i] - q->l[i]) + sqrtf(a * a + b * b), 0.7F);
        errors[i] =
            distance < KNEE
                ? distance * (KNEE_ERROR / KNEE)
                : KNEE_ERROR + (distance - KNEE) *
                                   ((1 - KNEE_ERROR) / (MAX_DISTANCE - KNEE));
    }
    for (int i = 0; i < GF_BLOCK_WIDTH; i++) {
        const float edge = fabsf(p->edge[i] - q->edge[i]);
        const float point = fabsf(p->point[i] - q->point[i]);
        const float feature = sqrtf(GF_MAX(edge, point) * (float)M_SQRT1_2);
        errors[i] = saturate(gf_quick_pow(errors[i], 1 - feature));
    }
}

GF_INLINE void map_block(const gf_band *band, int left, gf_block_errors errors)
{
    appearance seen[2][GF_BAND_ROWS];
    for (gf_side side = GF_EXPECTED; side <= GF_ACTUAL; side++)
        see_block(band, side, left, seen[side]);
    for (int y = 0; y < GF_BAND_ROWS; y++)
        compare_rows(&seen[GF_EXPECTED][y], &seen[GF_ACTUAL][y], errors[y]);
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

static const gf_error_map map = {
    .reach = WIDE, .binned = true, .block = block, .block_avx2 = block_avx2};

static void accumulate(const gf_band *band)
{
    static pthread_once_t prepared = PTHREAD_ONCE_INIT;
    pthread_once(&prepared, prepare_tables);
    gf_error_map_accumulate(&map, band);
}

/* A weighted quartile is where the running sum of the sorted errors passes that
 * share of their total. Skipped blocks are in no bin, and have no error. */
static void describe_spread(const gf_metric_totals *totals, gf_verdict *verdict)
{
    const uint32_t *bins = totals->stats->bins;
    int64_t total = 0, running = 0, lowest = 0;
    int64_t skipped = (int64_t)totals->pair->width * totals->pair->height;
    for (int64_t bin = GF_METRIC_STATS_BINS; bin >= 0; bin--) {
        total += bin * bins[bin];
        skipped -= bins[bin];
        lowest = bins[bin] ? bin : lowest;
    }
    for (int64_t bin = 0, quartile = 0; bin <= GF_METRIC_STATS_BINS; bin++) {
        running += bin * bins[bin];
        while (quartile < 3 && 4 * running > (quartile + 1) * total)
            verdict->flip_quartiles[quartile++] =
                (double)bin / GF_METRIC_STATS_BINS;
    }
    verdict->flip_min = skipped ? 0 : (double)lowest / GF_METRIC_STATS_BINS;
    verdict->flip_max = totals->stats->peaks[GF_MAP_WORST_PIXEL].value;
}

static void finish(const gf_metric_totals *totals, gf_verdict *verdict)
{
    const double mean = fmin(gf_error_map_mean(&map, totals), 1);
    const gf_peak *tile = &totals->stats->peaks[GF_MAP_WORST_TILE];
    verdict->score = mean;
    describe_spread(totals, verdict);
    if (mean > totals->threshold)
        gf_verdict_fail(verdict, "mean", "the mean error is %.6f, above %g",
                        mean, totals->threshold);
    else if (totals->pair->desc->threshold < 0 && tile->value > HIGHEST_TILE)
        gf_verdict_fail(
            verdict, "tile",
            "the mean error is %.6f, but %.3f in the tile at %d,%d, above %g",
            mean, tile->value, tile->x, tile->y, HIGHEST_TILE);
    if (verdict->rule[0])
        verdict->passing_threshold = gf_round_up(mean);
}

const gf_metric_ops gf_flip_metric = {0.05, 1, accumulate, finish};
