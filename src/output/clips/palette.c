#include "output/clips/palette.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Colours are counted in cells of 4 levels a side. */
enum { CELL_BITS = 6, CELL_COUNT = 1 << 3 * CELL_BITS, DITHER_STEPS = 64 };

typedef struct {
    uint64_t sums[3], count, squares;
} tally;

/* How much worse than what was counted a picture may fare, in squared levels:
 * on average, and for more than a few stray pixels. */
enum { MEAN_SLACK = 1, WORST_SLACK = 16 * 16, STRAY_PIXELS = 3 };

/* The two colours that a cell's pixels are dithered between: the nearest in the
 * low byte, and then its partner. Zero until it is known. */
typedef uint32_t color_pair;

enum { PAIR_KNOWN = 1 << 16 };

struct gf_palette {
    tally tallies[CELL_COUNT];
    _Atomic color_pair pairs[CELL_COUNT];
    int colors[GF_PALETTE_COLORS][3];
    int color_count;
    bool saw_holes;
    /* From the counted pixels to their nearest colours, in squared levels. */
    double mean_gap;
    int worst_gap;
};

/* A cell that has pixels. */
typedef struct {
    int color[3]; /* their mean */
    size_t cell;
    double weight;
} sample;

/* Some neighbouring samples, and how best to cut them in two. */
typedef struct {
    sample *samples;
    size_t count;
    double spread, middle;
    int axis;
} cluster;

gf_palette *gf_palette_create(void)
{
    return gf_memory_require(calloc(1, sizeof(gf_palette)));
}

void gf_palette_destroy(gf_palette *palette)
{
    free(palette);
}

static size_t cell_of(const uint8_t *pixel)
{
    const int lost = 8 - CELL_BITS;
    return (size_t)((pixel[0] >> lost) << 2 * CELL_BITS |
                    (pixel[1] >> lost) << CELL_BITS | pixel[2] >> lost);
}

static bool is_hole(const uint8_t *pixel)
{
    return pixel[3] < 128;
}

void gf_palette_count(gf_palette *palette, const gf_image *image)
{
    for (int y = 0; y < image->height; y++) {
        const uint8_t *pixel = gf_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4) {
            if (is_hole(pixel)) {
                palette->saw_holes = true;
                continue;
            }
            const uint8_t r = pixel[0], g = pixel[1], b = pixel[2];
            tally *cell = &palette->tallies[cell_of(pixel)];
            *cell = (tally){
                {cell->sums[0] + r, cell->sums[1] + g, cell->sums[2] + b},
                cell->count + 1,
                cell->squares + (unsigned)(r * r + g * g + b * b)};
        }
    }
}

bool gf_palette_saw_holes(const gf_palette *palette)
{
    return palette->saw_holes;
}

static void mean_of(const tally *pixels, int color[3])
{
    for (int c = 0; c < 3; c++)
        color[c] = (int)((pixels->sums[c] + pixels->count / 2) / pixels->count);
}

static cluster measure(sample *samples, size_t count)
{
    cluster result = {.samples = samples, .count = count};
    double widest = 0;
    for (int c = 0; c < 3 && count > 1; c++) {
        double weight = 0, sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            const double value = samples[i].color[c] - samples[0].color[c];
            weight += samples[i].weight;
            sum += samples[i].weight * value;
            squares += samples[i].weight * value * value;
        }
        const double spread = squares - sum * sum / weight;
        result.spread += spread;
        if (spread > widest) {
            widest = spread;
            result.axis = c;
            result.middle = samples[0].color[c] + sum / weight;
        }
    }
    return result;
}

/* Leaves the lower half in `whole`, and returns the upper. */
static cluster split(cluster *whole)
{
    sample *samples = whole->samples;
    size_t lower = 0;
    for (size_t i = 0; i < whole->count; i++) {
        if (samples[i].color[whole->axis] < whole->middle) {
            const sample moved = samples[i];
            samples[i] = samples[lower];
            samples[lower++] = moved;
        }
    }
    const cluster upper = measure(samples + lower, whole->count - lower);
    *whole = measure(samples, lower);
    return upper;
}

static void add_color(gf_palette *palette, const cluster *members)
{
    tally total = {0};
    for (size_t i = 0; i < members->count; i++) {
        const tally *cell = &palette->tallies[members->samples[i].cell];
        for (int c = 0; c < 3; c++)
            total.sums[c] += cell->sums[c];
        total.count += cell->count;
    }
    if (total.count)
        mean_of(&total, palette->colors[palette->color_count++]);
}

/* Always cuts the cluster that a single colour would serve worst. */
static void cut_colors(gf_palette *palette, cluster all, int color_count)
{
    cluster clusters[GF_PALETTE_COLORS] = {all};
    int count = 1;
    for (; count < color_count; count++) {
        cluster *worst = clusters;
        for (int i = 1; i < count; i++)
            worst = clusters[i].spread > worst->spread ? &clusters[i] : worst;
        if (worst->spread <= 0)
            break;
        clusters[count] = split(worst);
    }
    for (int i = 0; i < count; i++)
        add_color(palette, &clusters[i]);
}

/* The dot product of `a` and `b`, both as seen from `origin`. */
static int dot_from(const int origin[3], const int a[3], const int b[3])
{
    return (a[0] - origin[0]) * (b[0] - origin[0]) +
           (a[1] - origin[1]) * (b[1] - origin[1]) +
           (a[2] - origin[2]) * (b[2] - origin[2]);
}

static int nearest_to(const gf_palette *palette, const int color[3])
{
    int nearest = 0, least = 3 * 256 * 256;
    for (int i = 0; i < palette->color_count; i++) {
        const int gap = dot_from(color, palette->colors[i], palette->colors[i]);
        nearest = gap < least ? i : nearest;
        least = gap < least ? gap : least;
    }
    return nearest;
}

/* The partner is the one whose mixture with the nearest colour comes closest,
 * with a charge for the noise that the mixture makes. */
static color_pair pair_for(const gf_palette *palette, const int color[3])
{
    const float noise_cost = 0.1F;
    const int near = nearest_to(palette, color);
    const int *origin = palette->colors[near];
    int far = near;
    float best_gain = 0;
    for (int i = 0; i < palette->color_count; i++) {
        const int along = dot_from(origin, color, palette->colors[i]);
        if (along <= 0)
            continue;
        const float length =
            (float)dot_from(origin, palette->colors[i], palette->colors[i]);
        const float part = (float)along / length;
        const float gain = length * part * (part - noise_cost * (1 - part));
        far = gain > best_gain ? i : far;
        best_gain = fmaxf(gain, best_gain);
    }
    return (color_pair)(PAIR_KNOWN | far << 8 | near);
}

/* The sum of the squared distances of some pixels from their mean. */
static double spread_of(const tally *pixels)
{
    double spread = (double)pixels->squares;
    for (int c = 0; c < 3; c++)
        spread -= pow((double)pixels->sums[c], 2) / (double)pixels->count;
    return spread;
}

static void pair_samples(gf_palette *palette, const sample *samples,
                         size_t count)
{
    double gaps = 0, pixels = 0;
    for (size_t i = 0; i < count; i++) {
        const color_pair pair = pair_for(palette, samples[i].color);
        palette->pairs[samples[i].cell] = pair;
        const int *near = palette->colors[pair & 0xFF];
        const int gap = dot_from(samples[i].color, near, near);
        const tally *cell = &palette->tallies[samples[i].cell];
        gaps += (double)cell->count * gap + spread_of(cell);
        pixels += (double)cell->count;
        palette->worst_gap =
            gap > palette->worst_gap ? gap : palette->worst_gap;
    }
    palette->mean_gap = pixels > 0 ? gaps / pixels : 0;
}

void gf_palette_choose(gf_palette *palette, int color_count)
{
    sample *samples = gf_memory_require(malloc(CELL_COUNT * sizeof *samples));
    size_t count = 0;
    for (size_t cell = 0; cell < CELL_COUNT; cell++) {
        const tally *pixels = &palette->tallies[cell];
        if (!pixels->count)
            continue;
        /* The root keeps a backdrop from taking the colours of small things. */
        samples[count] =
            (sample){.cell = cell, .weight = sqrt((double)pixels->count)};
        mean_of(pixels, samples[count++].color);
    }
    cut_colors(palette, measure(samples, count), color_count);
    pair_samples(palette, samples, count);
    free(samples);
}

/* Bayer's 8 by 8 matrix. */
static int threshold_at(int x, int y)
{
    int value = 0;
    for (int bit = 0; bit < 3; bit++)
        value = value << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return value;
}

/* A cell that was not counted goes by its middle, so that it does not matter
 * which thread meets it first, or with which pixel. */
static color_pair pair_at(gf_palette *palette, const uint8_t *pixel)
{
    _Atomic color_pair *known = &palette->pairs[cell_of(pixel)];
    color_pair pair = atomic_load_explicit(known, memory_order_relaxed);
    if (!pair) {
        const int side = 256 >> CELL_BITS;
        int middle[3];
        for (int c = 0; c < 3; c++)
            middle[c] = pixel[c] / side * side + side / 2;
        pair = pair_for(palette, middle);
        atomic_store_explicit(known, pair, memory_order_relaxed);
    }
    return pair;
}

/* How far a picture's pixels are from their nearest colours. */
typedef struct {
    int64_t gaps, pixels, strays;
} misfit;

static void apply_row(gf_palette *palette, const gf_image *image, int y,
                      uint8_t *indices, misfit *total)
{
    int thresholds[8];
    for (int x = 0; x < 8; x++)
        thresholds[x] = 2 * threshold_at(x, y) + 1;
    const int stray_gap = 2 * palette->worst_gap + WORST_SLACK;
    const int width = image->width;
    const uint8_t *pixel = gf_image_row(image, y);
    misfit sum = *total;
    for (int x = 0; x < width; x++, pixel += 4) {
        if (is_hole(pixel)) {
            indices[x] = GF_PALETTE_HOLE;
            continue;
        }
        const int color[3] = {pixel[0], pixel[1], pixel[2]};
        const color_pair pair = pair_at(palette, pixel);
        const int *near = palette->colors[pair & 0xFF];
        const int *far = palette->colors[pair >> 8 & 0xFF];
        const int gap = dot_from(near, color, color);
        sum = (misfit){sum.gaps + gap, sum.pixels + 1,
                       sum.strays + (gap > stray_gap)};
        /* No branch, since dithering is made to be unpredictable. */
        const int beyond = 2 * DITHER_STEPS * dot_from(near, color, far) >
                           thresholds[x & 7] * dot_from(near, far, far);
        indices[x] = (uint8_t)(pair >> 8 * beyond);
    }
    *total = sum;
}

bool gf_palette_apply(gf_palette *palette, const gf_image *image,
                      uint8_t *indices)
{
    misfit total = {0};
    for (int y = 0; y < image->height; y++, indices += image->width)
        apply_row(palette, image, y, indices, &total);
    return total.strays <= STRAY_PIXELS &&
           (double)total.gaps <=
               (2 * palette->mean_gap + MEAN_SLACK) * (double)total.pixels;
}

void gf_palette_table(const gf_palette *palette,
                      uint32_t table[GF_PALETTE_COLORS + 1])
{
    for (int i = 0; i < GF_PALETTE_COLORS; i++) {
        const int *color = palette->colors[i];
        table[i] =
            0xFF000000 | (uint32_t)(color[0] << 16 | color[1] << 8 | color[2]);
    }
    table[GF_PALETTE_HOLE] = 0;
}
