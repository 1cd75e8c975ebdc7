#include "compare/floats.h"

#include "base/parallel.h"
#include "compare/band.h"
#include "image/srgb.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* The curve is tabulated by a float's highest bits, at 64 steps an octave. */
enum { STEP_BITS = 17, STEPS = (0x7F800000 >> STEP_BITS) + 1, ALPHA = 3 };

/* Rows are mapped a window at a time. It has about this much for each thread.
 */
enum { THREAD_PIXELS = 1 << 17 };

/* That of sRGB's curve at 1. */
#define LOG_SLOPE (1.055 / 2.4)

typedef struct gf_floats {
    const gf_compare_desc *desc;
    gf_row_reader *sources, *levels;
    gf_image from[2], to[2]; /* `to` is a window like `from`, or whole */
    int top, bottom;         /* the rows that are in the window */
    int window_rows;
    bool both_floats, whole;
    float curve[STEPS];
    gf_float_findings *findings, *total; /* of each of its bands, and of all */
} mapping;

static void fill_curve(mapping *self)
{
    for (uint32_t step = 0; step < STEPS; step++) {
        const uint32_t bits = step << STEP_BITS;
        float value;
        memcpy(&value, &bits, sizeof value);
        self->curve[step] =
            (float)(value > 1
                        ? 1 + LOG_SLOPE * log((double)fminf(value, FLT_MAX))
                    : self->both_floats ? gf_srgb_from_linear(value)
                                        : value);
    }
}

/* In units of 255 levels. `value` is finite. */
static inline float level_of(const mapping *self, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const float *at = &self->curve[(bits & INT32_MAX) >> STEP_BITS];
    const float part = (float)(bits % (1U << STEP_BITS)) / (1U << STEP_BITS);
    return copysignf(at[0] + part * (at[1] - at[0]), value);
}

static inline uint16_t quantise(float level)
{
    return (uint16_t)((level > 0 ? (level < 1 ? level : 1) : 0) * UINT16_MAX +
                      0.5F);
}

/* Where the higher of two samples goes. Highlights are squeezed in below the
 * top, since the metrics are more lenient where they see contrast. */
static inline uint16_t place(const mapping *self, float level)
{
    const float knee = 0.75F, over = level - knee;
    return quantise(over > 0 && self->both_floats
                        ? knee + (1 - knee) * over / (over + 1 - knee)
                        : level);
}

static inline uint16_t map_one(const mapping *self, float value)
{
    return value > 0 ? place(self, level_of(self, fminf(value, FLT_MAX))) : 0;
}

/* For samples that differ. Returns by how much, without limit. */
static float map_two(const mapping *self, const float values[2], bool alpha,
                     uint16_t levels[2])
{
    if (!isfinite(values[0]) || !isfinite(values[1])) {
        levels[0] = map_one(self, values[0]) > INT16_MAX ? UINT16_MAX : 0;
        levels[1] = (uint16_t)~levels[0];
        return INFINITY;
    }
    const int high = values[1] > values[0];
    const float top = level_of(self, values[high]);
    const float gap = alpha ? values[high] - values[!high]
                            : top - level_of(self, values[!high]);
    /* However slight a difference between floats is, `exact` must see it. */
    const uint16_t steps = GF_MAX(quantise(gap), self->both_floats);
    const uint16_t upper =
        alpha && self->both_floats ? UINT16_MAX : place(self, top);
    levels[high] = GF_MAX(upper, steps);
    levels[!high] = (uint16_t)(levels[high] - steps);
    return steps ? fmaxf(gap, FLT_MIN) : 0;
}

/* Maps pixel `x` of two rows. The colour of an EXR is premultiplied and shows
 * even under zero alpha, so equal alphas of two become opaque. */
static void map_pixel(const mapping *self, const float *const pixels[2], int x,
                      int y, uint16_t *const out[2], gf_float_findings *found)
{
    gf_float_sample worst = {.x = x, .y = y};
    for (int c = 0; c < 4; c++) {
        const float values[2] = {pixels[0][c], pixels[1][c]};
        uint16_t levels[2];
        if (c == ALPHA && self->desc->ignore_alpha) {
            levels[0] = levels[1] = UINT16_MAX;
        } else if (values[0] == values[1] ||
                   (isnan(values[0]) && isnan(values[1]))) {
            levels[0] = levels[1] = c == ALPHA && self->both_floats
                                        ? UINT16_MAX
                                        : map_one(self, values[0]);
        } else {
            const float gap = map_two(self, values, c == ALPHA, levels);
            if (gap > worst.gap)
                worst = (gf_float_sample){gap, x, y, c, values[0], values[1]};
        }
        out[0][c] = levels[0];
        out[1][c] = levels[1];
    }
    if ((worst.gap > found->worst.gap || isinf(worst.gap)) &&
        !gf_compare_ignores(self->desc, x, y)) {
        found->non_finite_pixels += isinf(worst.gap) != 0;
        if (worst.gap > found->worst.gap)
            found->worst = worst;
    }
}

/* Integers have straight alpha, so floats that meet them must too. */
static void load_row(const mapping *self, int side, int y,
                     float *restrict floats)
{
    const gf_image *image = &self->sources[side].shape;
    const uint8_t *row = gf_image_row(&self->from[side], y - self->top);
    const size_t count = 4 * (size_t)image->width;
    for (size_t i = 0; image->format == GF_PIXEL_RGBA8 && i < count; i++)
        floats[i] = (float)row[i] / UINT8_MAX;
    for (size_t i = 0; image->format == GF_PIXEL_RGBA16 && i < count; i++)
        floats[i] = (float)((const uint16_t *)row)[i] / UINT16_MAX;
    if (image->format != GF_PIXEL_RGBA32F)
        return;
    memcpy(floats, row, count * sizeof *floats);
    gf_image_unpremultiply(
        &(gf_image){image->width, 1, GF_PIXEL_RGBA32F,
                    .premultiplied = image->premultiplied && !self->both_floats,
                    .top_row = (uint8_t *)floats});
}

/* A pixel that only one picture has is its own partner. */
static void map_row(const mapping *self, int y, float *const rows[2],
                    gf_float_findings *found)
{
    int widths[2];
    uint16_t *out[2] = {0};
    for (int side = 0; side < 2; side++) {
        const gf_image *shape = &self->sources[side].shape;
        widths[side] = y < shape->height ? shape->width : 0;
        if (!widths[side])
            continue;
        load_row(self, side, y, rows[side]);
        out[side] = (uint16_t *)gf_image_row(&self->to[side],
                                             self->whole ? y : y - self->top);
    }
    for (int x = 0; x < GF_MAX(widths[0], widths[1]); x++) {
        const int a = x >= widths[0], b = x < widths[1];
        const size_t at = 4 * (size_t)x;
        map_pixel(self, (const float *[]){rows[a] + at, rows[b] + at}, x, y,
                  (uint16_t *[]){out[a] + at, out[b] + at}, found);
    }
}

static void map_band(void *context, size_t band)
{
    const mapping *self = context;
    const size_t count =
        4 * (size_t)GF_MAX(self->from[0].width, self->from[1].width);
    float *rows = gf_memory_require(malloc(2 * count * sizeof *rows));
    gf_float_findings found = {0};
    for (int y = 0; y < GF_BAND_ROWS; y++)
        map_row(self, self->top + (int)band * GF_BAND_ROWS + y,
                (float *[]){rows, rows + count}, &found);
    self->findings[band] = found;
    free(rows);
}

static bool map_window(mapping *self, gf_diags *diags)
{
    self->top = self->bottom;
    self->bottom += self->window_rows;
    for (int side = 0; side < 2; side++) {
        gf_image rows = self->from[side];
        rows.height =
            GF_MIN(rows.height, self->sources[side].shape.height - self->top);
        if (rows.height > 0 &&
            !gf_row_reader_next(&self->sources[side], &rows, diags))
            return false;
    }
    const size_t count = (size_t)self->window_rows / GF_BAND_ROWS;
    gf_parallel_for(count, self->desc->threads, map_band, self);
    for (size_t i = 0; i < count; i++) {
        self->total->non_finite_pixels += self->findings[i].non_finite_pixels;
        if (self->findings[i].worst.gap > self->total->worst.gap)
            self->total->worst = self->findings[i].worst;
    }
    return true;
}

static void view_levels(const mapping *self)
{
    for (int side = 0; side < 2; side++) {
        gf_row_reader_view(&self->levels[side], &self->to[side]);
        self->levels[side].shape.height = self->sources[side].shape.height;
    }
}

bool gf_floats_advance(gf_floats *floats, int top, gf_diags *diags)
{
    if (top < floats->bottom)
        return true;
    view_levels(floats);
    return map_window(floats, diags);
}

static bool create_windows(mapping *self, int side, gf_diags *diags)
{
    const gf_image *shape = &self->sources[side].shape;
    const int rows = GF_MIN(self->window_rows, shape->height);
    if (!gf_image_create(&self->from[side], shape->width, rows, shape->format,
                         GF_NOWHERE, diags) ||
        !gf_image_create(&self->to[side], shape->width,
                         self->whole ? shape->height : rows, GF_PIXEL_RGBA16,
                         GF_NOWHERE, diags))
        return false;
    self->to[side].opaque =
        self->sources[0].shape.opaque && self->sources[1].shape.opaque;
    return true;
}

gf_floats *gf_floats_open(gf_row_reader sources[2], gf_row_reader levels[2],
                          bool whole, const gf_compare_desc *desc,
                          gf_verdict *verdict, gf_diags *diags)
{
    const gf_image *a = &sources[0].shape, *b = &sources[1].shape;
    const int height = GF_MAX(a->height, b->height);
    const int each = THREAD_PIXELS / GF_BAND_ROWS / GF_MAX(a->width, b->width);
    const int bands = GF_MIN(GF_MAX(each, 1) * GF_MAX(desc->threads, 1),
                             (height - 1) / GF_BAND_ROWS + 1);
    mapping *self = gf_memory_require(malloc(sizeof *self));
    *self = (mapping){desc,
                      sources,
                      levels,
                      .window_rows = bands * GF_BAND_ROWS,
                      .both_floats = a->format == b->format,
                      .whole = whole,
                      .total = &verdict->floats};
    self->findings =
        gf_memory_require(calloc((size_t)bands, sizeof *self->findings));
    fill_curve(self);
    bool made =
        create_windows(self, 0, diags) && create_windows(self, 1, diags);
    while (made && whole && self->bottom < height)
        made = map_window(self, diags);
    if (!made) {
        gf_floats_close(self);
        return NULL;
    }
    view_levels(self);
    return self;
}

void gf_floats_close(gf_floats *floats)
{
    if (!floats)
        return;
    for (int side = 0; side < 2; side++) {
        gf_image_clear(&floats->from[side]);
        gf_image_clear(&floats->to[side]);
    }
    free(floats->findings);
    free(floats);
}

/* Reinhard's curve. Colour is kept where alpha would hide it. */
static void preview_pixel(const mapping *self, const float *pixel,
                          uint16_t *out)
{
    static const float magenta[4] = {INFINITY, 0, INFINITY, 1};
    if (isnan(pixel[0]) || isnan(pixel[1]) || isnan(pixel[2]) ||
        isnan(pixel[3]))
        pixel = magenta;
    for (int c = 0; c < ALPHA; c++)
        out[c] =
            pixel[c] > 0 ? quantise(level_of(self, 1 / (1 + 1 / pixel[c]))) : 0;
    const bool glows = !(pixel[ALPHA] > 0) && (out[0] | out[1] | out[2]);
    out[ALPHA] = glows ? UINT16_MAX : quantise(pixel[ALPHA]);
}

bool gf_floats_preview(const gf_image *floats, gf_image *preview,
                       gf_diags *diags)
{
    if (!gf_image_create(preview, floats->width, floats->height,
                         GF_PIXEL_RGBA16, GF_NOWHERE, diags))
        return false;
    preview->opaque = floats->opaque;
    mapping *self = gf_memory_require(calloc(1, sizeof *self));
    self->both_floats = true;
    fill_curve(self);
    for (int y = 0; y < floats->height; y++) {
        for (size_t i = 0; i < 4 * (size_t)floats->width; i += 4)
            preview_pixel(self, (const float *)gf_image_row(floats, y) + i,
                          (uint16_t *)gf_image_row(preview, y) + i);
    }
    free(self);
    return true;
}
