#include "render/data_view.h"

#include "base/random.h"
#include "gl/framebuffer.h"
#include "render/compound.h"
#include "render/convert.h"

#include <math.h>
#include <string.h>

/* A value may pass a round number by this share before the range grows, since
 * one driver's 1 is another's 1.0000001. */
#define SLACK (1.0 / 128)
/* Below this, values may be no more than rounding errors around zero. */
#define LEAST_RANGE 0x1p-12

static float *row_of(const gf_image *values, int y)
{
    return (float *)(void *)gf_image_row(values, y);
}

/* Both of these fill rows from the bottom up. */
static void read_depth(gf_gl *gl, const gf_gl_framebuffer *from,
                       gf_image *values)
{
    float *numbers = row_of(values, 0);
    gf_gl_read_depth(gl, from, numbers);
    for (size_t i = (size_t)values->width * (size_t)values->height; i-- > 0;) {
        const float depth = numbers[i];
        memcpy(numbers + 4 * i, (const float[]){depth, depth, depth, 1},
               4 * sizeof depth);
    }
}

static void read_color(gf_gl *gl, const gf_gl_framebuffer *from, size_t target,
                       gf_image *values)
{
    const gf_conversion conversion = {gf_format_widened(from->formats[target]),
                                      GF_PIXEL_RGBA32F, GF_ALPHA_KEEP,
                                      gf_cpu_detect()};
    const size_t stride = (size_t)values->stride_bytes;
    gf_arena scratch = {0};
    uint8_t *stored = GF_NEW_ARRAY(&scratch, uint8_t, stride);
    gf_gl_read_rows(gl, from, target, 0, values->height, values->top_row,
                    stride);
    for (int y = 0; y < values->height; y++) {
        uint8_t *row = gf_image_row(values, y);
        gf_convert_row(&conversion, memcpy(stored, row, stride), row,
                       (size_t)values->width);
    }
    gf_arena_clear(&scratch);
}

bool gf_data_read(gf_renderer *renderer, gf_attachment attachment, int face,
                  gf_image *values, gf_diags *diags)
{
    gf_compound *compound = gf_renderer_compound(renderer);
    if (compound)
        return compound->read_data(compound, attachment, face, values, diags);
    const gf_executor *executor = gf_renderer_executor(renderer);
    const gf_render_target *target = &executor->render_targets[attachment.pass];
    const gf_gl_framebuffer *from = &target->current.faces[face];
    *values = (gf_image){0};
    if (!gf_image_create(values, from->size.width, from->size.height,
                         GF_PIXEL_RGBA32F, target->pass->label.span, diags))
        return false;
    if (attachment.kind == GF_ATTACHMENT_DEPTH)
        read_depth(executor->gl, from, values);
    else
        read_color(executor->gl, from, attachment.target, values);
    gf_image_flip(values);
    return gf_gl_check(executor->gl, "reading a pass back", GF_NOWHERE, diags);
}

bool gf_data_holds_integers(const gf_scene *scene, gf_attachment attachment)
{
    const gf_pass *pass = &scene->passes.items[attachment.pass];
    return attachment.kind != GF_ATTACHMENT_DEPTH &&
           gf_format_is_integer(pass->targets[attachment.target].format);
}

static void read_integers(gf_gl *gl, const gf_gl_framebuffer *from,
                          size_t target, const int pixel[2], double values[4])
{
    const bool is_signed = gf_format_base(from->formats[target]) == GF_GLSL_INT;
    const size_t count = 4 * (size_t)from->size.width;
    gf_arena scratch = {0};
    uint32_t *row = GF_NEW_ARRAY(&scratch, uint32_t, count);
    gf_gl_read_rows(gl, from, target, from->size.height - 1 - pixel[1], 1, row,
                    count * sizeof *row);
    for (int c = 0; c < 4; c++) {
        const uint32_t word = row[4 * pixel[0] + c];
        values[c] = is_signed ? (double)(int32_t)word : (double)word;
    }
    gf_arena_clear(&scratch);
}

bool gf_data_read_pixel(gf_renderer *renderer, gf_attachment attachment,
                        int face, const int pixel[2], double values[4],
                        gf_diags *diags)
{
    const gf_executor *executor = gf_renderer_executor(renderer);
    if (!gf_renderer_compound(renderer) &&
        gf_data_holds_integers(executor->scene, attachment)) {
        read_integers(
            executor->gl,
            &executor->render_targets[attachment.pass].current.faces[face],
            attachment.target, pixel, values);
        return gf_gl_check(executor->gl, "reading a pass back", GF_NOWHERE,
                           diags);
    }
    gf_image image;
    const bool read = gf_data_read(renderer, attachment, face, &image, diags);
    for (int c = 0; read && c < 4; c++)
        values[c] = row_of(&image, pixel[1])[4 * pixel[0] + c];
    gf_image_clear(&image);
    return read;
}

/* `low` is above `high` if no value counts. Depth is 0 or 1 where it was only
 * cleared. */
static gf_data_range find_extremes(const gf_image *values,
                                   gf_data_channels channels, bool depth)
{
    gf_data_range found = {INFINITY, .high = -INFINITY};
    for (int y = 0; y < values->height; y++) {
        const float *row = row_of(values, y);
        for (int i = 0; i < 4 * values->width; i++) {
            const double value = row[i];
            if ((i % 4 == 3) != (channels == GF_DATA_ALPHA) ||
                !isfinite(value) || (depth && (value == 0 || value == 1)))
                continue;
            found.low = value < found.low ? value : found.low;
            found.high = value > found.high ? value : found.high;
        }
    }
    return found;
}

static double power_of_two_above(double value)
{
    return exp2(ceil(log2(value / (1 + SLACK))));
}

/* Perspective crowds depth just below 1, so the range closes in on what was
 * drawn, with a margin that sets it off from the background. */
static gf_data_range fit_depth(gf_data_range found)
{
    const double span = fmax(found.high - found.low, (1 - found.high) / 8);
    const double step = power_of_two_above(fmax(span, 0x1p-20)) / 8;
    return (gf_data_range){
        fmax(0, (floor(found.low / step + SLACK) - 1) * step),
        .high = fmin(1, (ceil(found.high / step - SLACK) + 1) * step)};
}

static gf_data_range fit_numbers(gf_data_range found)
{
    const double largest = fmax(-found.low, found.high);
    if (largest < LEAST_RANGE)
        return (gf_data_range){.high = 1};
    double limit = power_of_two_above(largest);
    if (limit > 1.0 / 16) /* so that dim colours stay as they are */
        limit = fmax(limit, 1);
    return (gf_data_range){found.low < -SLACK * largest ? -limit : 0,
                           .high = limit};
}

gf_data_range gf_data_choose_range(const gf_scene *scene,
                                   gf_attachment attachment,
                                   const gf_image *values,
                                   gf_data_channels channels)
{
    const gf_pass *pass = &scene->passes.items[attachment.pass];
    const bool depth = attachment.kind == GF_ATTACHMENT_DEPTH;
    const gf_format format = pass->targets[attachment.target].format;
    const bool integers = gf_data_holds_integers(scene, attachment);
    if (attachment.kind == GF_ATTACHMENT_PICTURE && integers)
        return GF_DATA_LEVELS;
    if (attachment.kind == GF_ATTACHMENT_PICTURE ||
        !(depth || integers || gf_format_is_float(format)))
        return (gf_data_range){.high = 1};
    const gf_data_range found = find_extremes(values, channels, depth);
    gf_data_range range = {.high = 1};
    if (found.low <= found.high)
        range = depth ? fit_depth(found) : fit_numbers(found);
    range.marks_nan = true;
    return range;
}

const char *gf_data_range_text(gf_arena *arena, gf_data_range range)
{
    /* Enough digits to tell the ends apart, and where each lies. */
    const double ratio =
        fmax(fabs(range.low), range.high) / (range.high - range.low);
    const int digits =
        (int)ceil(log10(fmax(ratio, 1))) + 3 + (range.high >= 1000 ? 3 : 0);
    return gf_arena_format(arena, "%.*g to %.*g", digits, range.low, digits,
                           range.high);
}

void gf_data_show(const gf_image *values, gf_data_channels channels,
                  gf_data_range range, gf_image *picture, int top)
{
    static const float magenta[4] = {1, 0, 1, 1};
    const gf_conversion conversion = {GF_FORMAT_RGBA32F, picture->format,
                                      GF_ALPHA_OPAQUE, gf_cpu_detect()};
    const size_t width = (size_t)values->width;
    gf_arena scratch = {0};
    float *shown = GF_NEW_ARRAY(&scratch, float, 4 * width);
    for (int y = 0; y < values->height; y++) {
        const float *from = row_of(values, y);
        for (float *to = shown; to < shown + 4 * width; to += 4, from += 4) {
            for (int c = 0; c < 3; c++)
                to[c] = (float)((from[channels == GF_DATA_ALPHA ? 3 : c] -
                                 range.low) /
                                (range.high - range.low));
            if (range.marks_nan &&
                (isnan(to[0]) || isnan(to[1]) || isnan(to[2])))
                memcpy(to, magenta, sizeof magenta);
        }
        gf_convert_row(&conversion, (const uint8_t *)shown,
                       gf_image_row(picture, top + y), width);
    }
    picture->opaque = true;
    gf_arena_clear(&scratch);
}

/* Goldens depend on this. No channel is 0, as it is for the small values of a
 * format that lacks it. */
static void hash_integers(const uint32_t words[4], float color[4])
{
    uint64_t bits = 0;
    for (int c = 0; c < 4; c++)
        bits = gf_random_bits(bits, words[c]);
    for (int c = 0; c < 3; c++)
        color[c] = (float)(1 + (bits >> 16 * c & UINT16_MAX) % 255) / 255;
    color[3] = 1;
}

bool gf_data_mark_integers(gf_renderer *renderer, gf_attachment attachment,
                           bool shows_alpha, gf_image *picture, gf_diags *diags)
{
    if (gf_renderer_compound(renderer))
        return true;
    const gf_executor *executor = gf_renderer_executor(renderer);
    const gf_gl_framebuffer *from =
        executor->render_targets[attachment.pass].current.faces;
    const gf_conversion conversion = {GF_FORMAT_RGBA32F, picture->format,
                                      GF_ALPHA_OPAQUE, gf_cpu_detect()};
    const size_t width = (size_t)from->size.width;
    gf_arena scratch = {0};
    uint32_t *row = GF_NEW_ARRAY(&scratch, uint32_t, 4 * width);
    for (int y = 0; y < from->size.height; y++) {
        gf_gl_read_rows(executor->gl, from, attachment.target,
                        from->size.height - 1 - y, 1, row,
                        4 * width * sizeof *row);
        for (size_t x = 0; x < width; x++) {
            const uint32_t *words = row + 4 * x;
            if ((words[0] | words[1] | words[2] | words[3]) <= UINT8_MAX &&
                (shows_alpha || words[3] == 1))
                continue;
            float color[4];
            hash_integers(words, color);
            gf_convert_row(&conversion, (const uint8_t *)color,
                           gf_image_row(picture, y) +
                               x * gf_pixel_bytes(picture->format),
                           1);
        }
    }
    gf_arena_clear(&scratch);
    return gf_gl_check(executor->gl, "reading a pass back", GF_NOWHERE, diags);
}

bool gf_data_picture(gf_renderer *renderer, gf_attachment attachment,
                     gf_image *picture, gf_data_range *range, gf_diags *diags)
{
    gf_image values;
    const bool read = gf_data_read(renderer, attachment, 0, &values, diags);
    if (read && picture->format == GF_PIXEL_RGBA32F) {
        *range = (gf_data_range){.high = 1};
        for (int y = 0; y < values.height; y++)
            memcpy(row_of(picture, y), row_of(&values, y),
                   4 * sizeof(float) * (size_t)values.width);
        picture->opaque = attachment.kind == GF_ATTACHMENT_DEPTH;
        picture->premultiplied = true; /* so that it is saved as it is */
    } else if (read) {
        *range = gf_data_choose_range(gf_renderer_executor(renderer)->scene,
                                      attachment, &values, GF_DATA_COLOR);
        gf_data_show(&values, GF_DATA_COLOR, *range, picture, 0);
    }
    gf_image_clear(&values);
    return read;
}
