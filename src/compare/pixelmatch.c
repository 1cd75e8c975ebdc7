/* pixelmatch: the counts of Mapbox's pixelmatch 7.2. Colour distance is in YIQ
 * (Kotsarenko and Ramos, 2010), and pixels that Vysniauskas' detector (2009)
 * takes for anti-aliasing are not counted. */
#include "compare/marks.h"
#include "compare/metric_ops.h"

#include <math.h>
#include <string.h>

#define MAX_SQUARED_DISTANCE 35215.0

typedef struct {
    int x, y;
} point;

typedef struct {
    double r, g, b;
} rgb;

/* In column order, which decides between equally bright neighbours. */
static const point around[8] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                {0, 1},   {1, -1}, {1, 0},  {1, 1}};

static const uint8_t *pixel_at(const gf_pair *pair, gf_side side, point at)
{
    return gf_pair_row(pair, side, at.y) + (ptrdiff_t)4 * at.x;
}

/* Translucent pixels lie on a speckled backdrop, chosen by their byte offset.
 */
static rgb subtract(const gf_pair *pair, point at, const uint8_t *a,
                    const uint8_t *b)
{
    if (a[3] == 255 && b[3] == 255)
        return (rgb){a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    const double offset = 4 * ((double)at.y * pair->width + at.x);
    const int backdrop[3] = {
        48, (int64_t)(offset / 1.618033988749895) % 2 ? 207 : 48,
        (int64_t)(offset / 2.618033988749895) % 2 ? 207 : 48};
    double deltas[3];
    for (int c = 0; c < 3; c++)
        deltas[c] =
            ((a[c] - backdrop[c]) * a[3] - (b[c] - backdrop[c]) * b[3]) / 255.0;
    return (rgb){deltas[0], deltas[1], deltas[2]};
}

static double luma(rgb color)
{
    return color.r * 0.29889531 + color.g * 0.58662247 + color.b * 0.11448223;
}

static double squared_distance(rgb delta)
{
    const double y = luma(delta);
    const double i =
        delta.r * 0.59597799 - delta.g * 0.27417610 - delta.b * 0.32180189;
    const double q =
        delta.r * 0.21147017 - delta.g * 0.52261711 + delta.b * 0.31114694;
    return 0.5053 * y * y + 0.299 * i * i + 0.1957 * q * q;
}

/* Lists the neighbours inside the picture, and returns how many there are. */
static int list_neighbours(const gf_pair *pair, point at, point near[8])
{
    int count = 0;
    for (int i = 0; i < 8; i++) {
        const point other = {at.x + around[i].x, at.y + around[i].y};
        if (other.x >= 0 && other.y >= 0 && other.x < pair->width &&
            other.y < pair->height)
            near[count++] = other;
    }
    return count;
}

/* Flat means three equal neighbours; the picture's border counts as one. */
static bool is_flat(const gf_pair *pair, gf_side side, point at)
{
    point near[8];
    const int count = list_neighbours(pair, at, near);
    const uint8_t *centre = pixel_at(pair, side, at);
    int equal = count < 8;
    for (int i = 0; i < count; i++)
        equal += memcmp(centre, pixel_at(pair, side, near[i]), 4) == 0;
    return equal >= 3;
}

static bool is_flat_in_both(const gf_pair *pair, point at)
{
    return is_flat(pair, GF_EXPECTED, at) && is_flat(pair, GF_ACTUAL, at);
}

/* A smoothed edge pixel lies on a slope, one end of which is a flat area. */
static bool is_smoothed(const gf_pair *pair, gf_side side, point at)
{
    point near[8];
    const int count = list_neighbours(pair, at, near);
    const uint8_t *centre = pixel_at(pair, side, at);
    int level = count < 8, up = -1, down = -1;
    double rise = 0, fall = 0;
    for (int i = 0; i < count && level < 3; i++) {
        const double drop =
            luma(subtract(pair, at, centre, pixel_at(pair, side, near[i])));
        level += drop == 0;
        if (drop > fall) {
            fall = drop;
            down = i;
        } else if (-drop > rise) {
            rise = -drop;
            up = i;
        }
    }
    return level < 3 && up >= 0 && down >= 0 &&
           (is_flat_in_both(pair, near[up]) ||
            is_flat_in_both(pair, near[down]));
}

static void accumulate_tile(const gf_band *band, int x, int y)
{
    const gf_pair *pair = band->pair;
    const double allowed =
        MAX_SQUARED_DISTANCE * band->threshold * band->threshold;
    uint16_t deltas[GF_TILE_PIXELS];
    gf_pair_deltas(pair, x, y, deltas);
    /* A delta of n levels in every channel is at most 0.87 n away, and with a
     * change of alpha at most twice that. Rounding to 8 bits adds a level. */
    const int harmless =
        (int)(257 * (sqrt(allowed) / (pair->opaque ? 1 : 2) - 1));
    for (int i = 0; i < GF_TILE_PIXELS; i++) {
        if (deltas[i] <= GF_MAX(harmless, 0))
            continue;
        const point at = {x + i % GF_TILE, y + i / GF_TILE};
        const double distance =
            squared_distance(subtract(pair, at, pixel_at(pair, GF_EXPECTED, at),
                                      pixel_at(pair, GF_ACTUAL, at)));
        if (distance <= allowed)
            continue;
        const bool excused = is_smoothed(pair, GF_EXPECTED, at) ||
                             is_smoothed(pair, GF_ACTUAL, at);
        if (!excused)
            gf_count_pixel(band->stats, sqrt(distance / MAX_SQUARED_DISTANCE));
        gf_marks_set(pair, at.x, at.y,
                     excused ? GF_MARK_TOLERATED : GF_MARK_WRONG);
    }
}

static void accumulate(const gf_band *band)
{
    gf_band_each_tile(band, accumulate_tile);
}

static void finish(const gf_metric_totals *totals, gf_verdict *verdict)
{
    gf_count_finish(totals, 1, verdict);
}

const gf_metric_ops gf_pixelmatch_metric = {0.1, 1, accumulate, finish};
