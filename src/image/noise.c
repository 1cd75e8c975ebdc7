/* Along a row of pixels, the four or eight corners of a lattice cell collapse
 * into one straight line for each lattice column, so a pixel only blends two
 * lines. Only operations that IEEE 754 rounds exactly are used. */
#include "image/noise.h"

#include "base/cpu.h"
#include "base/parallel.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OCTAVES = 20, MAX_BANDS = 16, BAND_PIXELS = 1 << 17 };

typedef float rgba __attribute__((vector_size(16)));

/* Where a pixel lies along one axis of the lattice. */
typedef struct {
    int cell;
    float offset, fade;
} position;

typedef struct {
    int cells[3];
    float strength;
    gf_random_key keys[4];
    position *columns; /* one for each pixel of a row */
} octave;

typedef struct {
    rgba x, y, z;
} gradient;

typedef struct {
    rgba slope, level;
} line;

/* The lattice around the latest row: 4 gradients for each column. */
typedef struct {
    int cell_y, cell_z;
    gradient *gradients;
} lattice_cache;

/* The rows that one thread makes. */
typedef struct {
    lattice_cache caches[MAX_OCTAVES];
    line *lines;
    rgba *row, low, high;
} band;

typedef struct {
    gf_image *image;
    int sides[3], octave_count, band_count;
    octave octaves[MAX_OCTAVES];
    band bands[MAX_BANDS];
    bool storing; /* the first pass only finds the range */
    rgba low, gain;
} perlin;

/* Octaves are shifted against each other, since all would be zero at the
 * lattice points that they share. */
static position locate(int pixel, int side, int cells, int octave_index)
{
    const double at = (pixel + 0.5) * cells / side + 0.381966 * octave_index;
    const float t = (float)(at - floor(at));
    return (position){(int)at % cells, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

static gradient gradient_at(const octave *layer, bool volume, int x, int y,
                            int z)
{
    const uint64_t index = (uint64_t)(x % layer->cells[0]) |
                           (uint64_t)(y % layer->cells[1]) << 21 |
                           (uint64_t)(z % layer->cells[2]) << 42;
    gradient g = {0};
    rgba length = {0};
    for (int c = 0; c < 4; c++) {
        const uint64_t bits = gf_random_bits(layer->keys[c], index);
        g.x[c] = (float)(bits & 0xFFFF) - 32767.5F;
        g.y[c] = (float)(bits >> 16 & 0xFFFF) - 32767.5F;
        g.z[c] = volume ? (float)(bits >> 32 & 0xFFFF) - 32767.5F : 0;
        length[c] = sqrtf(g.x[c] * g.x[c] + g.y[c] * g.y[c] + g.z[c] * g.z[c]);
    }
    const rgba scale = layer->strength / length;
    return (gradient){g.x * scale, g.y * scale, g.z * scale};
}

static void make_lines(const octave *layer, bool volume, position y, position z,
                       lattice_cache *cache, line *lines)
{
    const bool stale = cache->cell_y != y.cell || cache->cell_z != z.cell;
    cache->cell_y = y.cell;
    cache->cell_z = z.cell;
    for (int x = 0; x <= layer->cells[0]; x++) {
        line sum = {0};
        for (int corner = 0; corner < (volume ? 4 : 2); corner++) {
            const int dy = corner & 1, dz = corner >> 1;
            gradient *g = &cache->gradients[4 * x + corner];
            if (stale)
                *g = gradient_at(layer, volume, x, y.cell + dy, z.cell + dz);
            const float weight =
                (dy ? y.fade : 1 - y.fade) * (dz ? z.fade : 1 - z.fade);
            sum.slope += g->x * weight;
            sum.level += (g->y * (y.offset - (float)dy) +
                          g->z * (z.offset - (float)dz)) *
                         weight;
        }
        lines[x] = sum;
    }
}

static void make_row(const perlin *noise, int row, band *work)
{
    const int *sides = noise->sides;
    const bool volume = sides[2] > 1;
    memset(work->row, 0, (size_t)sides[0] * sizeof(rgba));
    for (int i = 0; i < noise->octave_count; i++) {
        const octave *layer = &noise->octaves[i];
        const position y = locate(row % sides[1], sides[1], layer->cells[1], i);
        const position z =
            volume ? locate(row / sides[1], sides[2], layer->cells[2], i)
                   : (position){0};
        make_lines(layer, volume, y, z, &work->caches[i], work->lines);
        for (int x = 0; x < sides[0]; x++) {
            const position at = layer->columns[x];
            const line *pair = &work->lines[at.cell];
            const rgba left = pair[0].slope * at.offset + pair[0].level;
            const rgba right = pair[1].slope * (at.offset - 1) + pair[1].level;
            work->row[x] += left + (right - left) * at.fade;
        }
    }
}

static void widen_range(rgba value, rgba *low, rgba *high)
{
    for (int c = 0; c < 4; c++) {
        (*low)[c] = value[c] < (*low)[c] ? value[c] : (*low)[c];
        (*high)[c] = value[c] > (*high)[c] ? value[c] : (*high)[c];
    }
}

static void store_row(const perlin *noise, const rgba *values, uint8_t *out)
{
    const bool deep = noise->image->format == GF_PIXEL_RGBA16;
    for (int x = 0; x < noise->sides[0]; x++) {
        const rgba level = (values[x] - noise->low) * noise->gain + 0.5F;
        for (int c = 0; deep && c < 4; c++)
            ((uint16_t *)out)[4 * x + c] = (uint16_t)level[c];
        for (int c = 0; !deep && c < 4; c++)
            out[4 * x + c] = (uint8_t)level[c];
    }
}

static void make_band(void *context, size_t index)
{
    perlin *noise = context;
    band *work = &noise->bands[index];
    const int height = noise->image->height;
    const int end = ((int)index + 1) * height / noise->band_count;
    rgba low = (rgba){0} + INFINITY, high = -low;
    for (int y = (int)index * height / noise->band_count; y < end; y++) {
        make_row(noise, y, work);
        if (noise->storing)
            store_row(noise, work->row, gf_image_row(noise->image, y));
        for (int x = 0; !noise->storing && x < noise->sides[0]; x++)
            widen_range(work->row[x], &low, &high);
    }
    work->low = low;
    work->high = high;
}

/* Cells are as near to square as tiling allows. */
static int cells_along(int side, int width, int cells_across)
{
    const double cells = floor((double)cells_across * side / width + 0.5);
    return cells < 1 ? 1 : (int)cells;
}

static void plan_octaves(perlin *noise, const gf_noise_desc *desc,
                         gf_arena *arena)
{
    const int width = noise->sides[0];
    const int cells = desc->cells < 1       ? 1
                      : desc->cells > width ? width
                                            : desc->cells;
    double strength = 1;
    for (int i = 0; i < MAX_OCTAVES && cells << i <= width &&
                    (i == 0 || i < desc->octaves);
         i++) {
        octave *layer = &noise->octaves[noise->octave_count++];
        for (int axis = 0; axis < 3; axis++)
            layer->cells[axis] = cells_along(noise->sides[axis], width, cells)
                                 << i;
        layer->strength = (float)fmin(strength, 1e30);
        strength *= desc->persistence;
        for (int c = 0; c < 4; c++)
            layer->keys[c] = gf_random_bits(desc->seeds[c], (uint64_t)i);
        layer->columns = GF_NEW_ARRAY(arena, position, (size_t)width);
        for (int x = 0; x < width; x++)
            layer->columns[x] = locate(x, width, layer->cells[0], i);
    }
}

static void plan_bands(perlin *noise, gf_arena *arena)
{
    const size_t width = (size_t)noise->sides[0];
    const int useful = noise->image->width * noise->image->height / BAND_PIXELS;
    noise->band_count = useful < 2
                            ? 1
                            : (int)fmin(fmin(useful, noise->image->height),
                                        fmin(MAX_BANDS, gf_cpu_count()));
    for (int b = 0; b < noise->band_count; b++) {
        band *work = &noise->bands[b];
        work->row = GF_NEW_ARRAY(arena, rgba, width);
        work->lines = GF_NEW_ARRAY(arena, line, width + 1);
        for (int i = 0; i < noise->octave_count; i++) {
            const size_t columns = (size_t)noise->octaves[i].cells[0] + 1;
            work->caches[i] = (lattice_cache){
                -1, -1, GF_NEW_ARRAY(arena, gradient, 4 * columns)};
        }
    }
}

static void fit_range(perlin *noise)
{
    rgba low = noise->bands[0].low, high = noise->bands[0].high;
    for (int b = 1; b < noise->band_count; b++) {
        widen_range(noise->bands[b].low, &low, &high);
        widen_range(noise->bands[b].high, &low, &high);
    }
    const float top = noise->image->format == GF_PIXEL_RGBA16 ? 65535 : 255;
    noise->low = low;
    for (int c = 0; c < 4; c++)
        noise->gain[c] = high[c] > low[c] ? top / (high[c] - low[c]) : 0;
}

bool gf_noise_perlin(gf_image *image, int slices, const gf_noise_desc *desc,
                     gf_diags *diags)
{
    slices = slices < 1 ? 1 : slices;
    if (image->height % slices != 0)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "%d rows of noise cannot be cut into %d slices",
                       image->height, slices);
    gf_arena arena = {0};
    perlin noise = {.image = image,
                    .sides = {image->width, image->height / slices, slices}};
    plan_octaves(&noise, desc, &arena);
    plan_bands(&noise, &arena);
    /* Computing twice costs less than faulting in 16 bytes a pixel. */
    gf_parallel_for((size_t)noise.band_count, noise.band_count, make_band,
                    &noise);
    fit_range(&noise);
    noise.storing = true;
    gf_parallel_for((size_t)noise.band_count, noise.band_count, make_band,
                    &noise);
    gf_arena_clear(&arena);
    image->opaque = false;
    return true;
}

void gf_noise_white(gf_image *image, const uint64_t seeds[4])
{
    const size_t width = (size_t)image->width;
    for (int c = 0; c < 4; c++) {
        const gf_random_key key = gf_random_bits(seeds[c], 0);
        for (int y = 0; y < image->height; y++) {
            uint8_t *row = gf_image_row(image, y);
            for (size_t x = 0; x < width; x++) {
                const uint64_t bits =
                    gf_random_bits(key, (size_t)y * width + x);
                if (image->format == GF_PIXEL_RGBA16)
                    ((uint16_t *)row)[4 * x + (size_t)c] =
                        (uint16_t)(bits >> 48);
                else
                    row[4 * x + (size_t)c] = (uint8_t)(bits >> 56);
            }
        }
    }
    image->opaque = false;
}
