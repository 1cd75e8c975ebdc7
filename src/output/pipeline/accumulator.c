#include "output/pipeline/accumulator.h"

#include "base/cpu.h"
#include "base/parallel.h"
#include "image/srgb.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LINEAR_STEPS = 65535, BAND_ROWS = 16 };

/* Premultiplied R, G, B and A: one register on every processor. */
typedef float light __attribute__((vector_size(16)));

/* The pixels that one pixel of the result covers along an axis. Those between
 * the first and the last are covered whole. */
typedef struct {
    int first, last;
    float first_part, last_part;
} cover;

struct gf_accumulator {
    gf_accumulator_desc desc;
    light *sums;
    cover *columns;
    double seconds;
    bool opaque; /* as every picture has been since it was blank */
    float linear[UINT16_MAX + 1]; /* of each level */
    union {                       /* the other way */
        uint8_t levels[LINEAR_STEPS + 1];
        float deep_levels[LINEAR_STEPS + 2]; /* to interpolate between */
    };
};

/* One call's work, which is shared out in bands of rows. */
typedef struct band_job {
    gf_accumulator *accumulator;
    const gf_image *image;
    void (*do_row)(const struct band_job *job, int y, light *sums);
    float weight;
    int top; /* the row of the picture at which `image` starts */
} band_job;

static void fill_tables(gf_accumulator *accumulator)
{
    const int top =
        accumulator->desc.format == GF_PIXEL_RGBA8 ? UINT8_MAX : UINT16_MAX;
    for (int level = 0; level <= top; level++)
        accumulator->linear[level] =
            (float)gf_srgb_to_linear((double)level / top);
    if (top == UINT16_MAX) {
        for (int step = 0; step <= LINEAR_STEPS + 1; step++)
            accumulator->deep_levels[step] =
                (float)(gf_srgb_from_linear((double)step / LINEAR_STEPS) * top);
        return;
    }
    for (int level = 0, step = 0; level <= UINT8_MAX; level++) {
        const double end =
            gf_srgb_to_linear((level + 0.5) / UINT8_MAX) * LINEAR_STEPS;
        for (; step <= LINEAR_STEPS && step < end; step++)
            accumulator->levels[step] = (uint8_t)level;
    }
}

/* In units where a pixel is `to` long before, and `from` long after. */
static cover cover_of(int index, int from, int to)
{
    const int64_t start = (int64_t)index * from, end = start + from;
    const int64_t first = start / to, last = (end - 1) / to;
    return (cover){(int)first, (int)last,
                   (float)((first + 1) * to - start) / (float)to,
                   (float)(end - last * to) / (float)to};
}

gf_accumulator *gf_accumulator_create(const gf_accumulator_desc *desc,
                                      gf_diags *diags)
{
    const size_t width = (size_t)desc->to.width;
    gf_accumulator *accumulator =
        gf_memory_require(calloc(1, sizeof *accumulator));
    accumulator->desc = *desc;
    accumulator->opaque = true;
    accumulator->columns = gf_memory_require(calloc(width, sizeof(cover)));
    accumulator->sums = calloc(width * (size_t)desc->to.height, sizeof(light));
    if (!accumulator->sums) {
        gf_error(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                 "out of memory averaging frames of %dx%d", desc->to.width,
                 desc->to.height);
        gf_accumulator_destroy(accumulator);
        return NULL;
    }
    for (int x = 0; x < desc->to.width; x++)
        accumulator->columns[x] = cover_of(x, desc->from.width, desc->to.width);
    if (desc->format != GF_PIXEL_RGBA32F)
        fill_tables(accumulator);
    return accumulator;
}

void gf_accumulator_destroy(gf_accumulator *accumulator)
{
    if (accumulator) {
        free(accumulator->sums);
        free(accumulator->columns);
    }
    free(accumulator);
}

#define INLINE static inline __attribute__((always_inline))

/* `weighted` says that the colour is to be taken as it is. */
INLINE light light_at(const float *linear, const uint8_t *row, int x,
                      gf_pixel_format format, bool weighted)
{
    if (format == GF_PIXEL_RGBA32F) {
        light value;
        memcpy(&value, row + (size_t)x * sizeof value, sizeof value);
        return weighted ? value
                        : (light){value[0], value[1], value[2], 1} * value[3];
    }
    const bool deep = format == GF_PIXEL_RGBA16;
    const uint16_t *wide = (const uint16_t *)(const void *)row + (size_t)x * 4;
    const uint8_t *narrow = row + (size_t)x * 4;
    const light color =
        deep ? (light){linear[wide[0]], linear[wide[1]], linear[wide[2]], 1}
             : (light){linear[narrow[0]], linear[narrow[1]], linear[narrow[2]],
                       1};
    if (weighted)
        return color;
    return color *
           (deep ? (float)wide[3] / UINT16_MAX : (float)narrow[3] / UINT8_MAX);
}

/* Inlined so that the flags, being constants, leave the loop. */
INLINE void add_row(const gf_accumulator *accumulator, const uint8_t *row,
                    float weight, light *sums, gf_pixel_format format,
                    bool weighted)
{
    const float *linear = accumulator->linear;
    const cover *columns = accumulator->columns;
    const int width = accumulator->desc.to.width;
    for (int x = 0; x < width; x++) {
        const cover span = columns[x];
        light sum = light_at(linear, row, span.first, format, weighted) *
                    span.first_part;
        for (int i = span.first + 1; i < span.last; i++)
            sum += light_at(linear, row, i, format, weighted);
        if (span.last > span.first)
            sum += light_at(linear, row, span.last, format, weighted) *
                   span.last_part;
        sums[x] += sum * weight;
    }
}

static void accumulate_row(const band_job *job, int y, light *sums)
{
    const gf_accumulator *accumulator = job->accumulator;
    const cover span =
        cover_of(y, accumulator->desc.from.height, accumulator->desc.to.height);
    const gf_image *image = job->image;
    for (int i = MAX(span.first, job->top);
         i <= span.last && i < job->top + image->height; i++) {
        const uint8_t *row = gf_image_row(image, i - job->top);
        const float weight = job->weight * (i == span.first  ? span.first_part
                                            : i == span.last ? span.last_part
                                                             : 1);
        if (image->format == GF_PIXEL_RGBA32F)
            add_row(accumulator, row, weight, sums, GF_PIXEL_RGBA32F,
                    image->opaque || image->premultiplied);
        else if (image->format == GF_PIXEL_RGBA16)
            add_row(accumulator, row, weight, sums, GF_PIXEL_RGBA16, false);
        else if (image->opaque)
            add_row(accumulator, row, weight, sums, GF_PIXEL_RGBA8, true);
        else
            add_row(accumulator, row, weight, sums, GF_PIXEL_RGBA8, false);
    }
}

typedef int whole_light __attribute__((vector_size(16)));

/* Reads and resets a sum. Gives its straight colour in steps of the tables,
 * and its alpha in levels up to `top`. No colour exceeds its alpha, so no step
 * is out of range. */
INLINE light take_steps(light *sum, bool opaque, float top)
{
    const light total = *sum;
    *sum = (light){0};
    light steps = total[3] > 0 ? total / total[3] * LINEAR_STEPS : (light){0};
    steps[3] = opaque || total[3] > 1 ? top : total[3] * top;
    return steps;
}

static void resolve_row(const band_job *job, int y, light *sums)
{
    const uint8_t *levels = job->accumulator->levels;
    const bool opaque = job->accumulator->opaque;
    const int width = job->image->width;
    uint8_t *pixel = gf_image_row(job->image, y);
    for (int x = 0; x < width; x++, pixel += 4) {
        const whole_light step = __builtin_convertvector(
            take_steps(&sums[x], opaque, UINT8_MAX) + 0.5F, whole_light);
        const uint8_t result[4] = {levels[step[0]], levels[step[1]],
                                   levels[step[2]], (uint8_t)step[3]};
        memcpy(pixel, result, sizeof result);
    }
}

static void resolve_deep_row(const band_job *job, int y, light *sums)
{
    const float *levels = job->accumulator->deep_levels;
    uint16_t *pixel = (uint16_t *)(void *)gf_image_row(job->image, y);
    for (int x = 0; x < job->image->width; x++, pixel += 4) {
        light result =
            take_steps(&sums[x], job->accumulator->opaque, UINT16_MAX);
        for (int c = 0; c < 3; c++) {
            const int step = (int)result[c];
            result[c] = levels[step] + (result[c] - (float)step) *
                                           (levels[step + 1] - levels[step]);
        }
        const whole_light rounded =
            __builtin_convertvector(result + 0.5F, whole_light);
        for (int c = 0; c < 4; c++)
            pixel[c] = (uint16_t)rounded[c];
    }
}

static void resolve_float_row(const band_job *job, int y, light *sums)
{
    const size_t width = (size_t)job->image->width;
    for (size_t x = 0; job->accumulator->opaque && x < width; x++)
        sums[x][3] = 1;
    memcpy(gf_image_row(job->image, y), sums, width * sizeof *sums);
    memset(sums, 0, width * sizeof *sums);
}

static void do_band(void *context, size_t band)
{
    const band_job *job = context;
    const gf_size size = job->accumulator->desc.to;
    const int first = (int)band * BAND_ROWS;
    for (int y = first; y < first + BAND_ROWS && y < size.height; y++) {
        light *sums = job->accumulator->sums + (size_t)y * (size_t)size.width;
        job->do_row(job, y, sums);
    }
}

static void do_bands(band_job job)
{
    const gf_accumulator_desc *desc = &job.accumulator->desc;
    const double start = gf_clock_seconds();
    gf_parallel_for((size_t)(desc->to.height + BAND_ROWS - 1) / BAND_ROWS,
                    desc->threads, do_band, &job);
    job.accumulator->seconds += gf_clock_seconds() - start;
}

double gf_accumulator_seconds(const gf_accumulator *accumulator)
{
    return accumulator->seconds;
}

void gf_accumulator_add(gf_accumulator *accumulator, const gf_image *picture,
                        float weight)
{
    gf_accumulator_add_band(accumulator, picture, 0, weight);
}

void gf_accumulator_add_band(gf_accumulator *accumulator, const gf_image *band,
                             int top, float weight)
{
    const gf_size from = accumulator->desc.from, to = accumulator->desc.to;
    const float area = (float)from.width / (float)to.width *
                       (float)from.height / (float)to.height;
    accumulator->opaque &= band->opaque;
    do_bands((band_job){accumulator, band, accumulate_row, weight / area, top});
}

void gf_accumulator_resolve(gf_accumulator *accumulator, gf_image *frame)
{
    const gf_pixel_format format = accumulator->desc.format;
    do_bands((band_job){accumulator, frame,
                        .do_row = format == GF_PIXEL_RGBA32F ? resolve_float_row
                                  : format == GF_PIXEL_RGBA16 ? resolve_deep_row
                                                              : resolve_row});
    frame->premultiplied = format == GF_PIXEL_RGBA32F;
    frame->opaque = accumulator->opaque;
    accumulator->opaque = true;
}

bool gf_accumulator_shrink(const gf_image *picture, gf_size size,
                           gf_image *small, gf_diags *diags)
{
    gf_accumulator *accumulator = gf_accumulator_create(
        &(gf_accumulator_desc){
            {picture->width, picture->height}, size, picture->format, 1},
        diags);
    const bool created =
        accumulator && gf_image_create(small, size.width, size.height,
                                       picture->format, GF_NOWHERE, diags);
    if (created) {
        gf_accumulator_add(accumulator, picture, 1);
        gf_accumulator_resolve(accumulator, small);
    }
    gf_accumulator_destroy(accumulator);
    return created;
}
