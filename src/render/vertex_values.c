/* Evaluates a draw's own vertex data, and lays it out for the driver. */
#include "render/vertex_feed.h"
#include "world/pose.h"

#include "base/text.h"
#include <float.h>
#include <math.h>
#include <string.h>

enum { MAX_ROW = 4 * GF_MAX_VERTEX_INPUTS, CHUNK = 64 * MAX_ROW };

typedef union {
    float real;
    int32_t whole;
    uint32_t natural;
} component;

static size_t row_size(const gf_vertex_source *source)
{
    return (size_t)source->columns * (size_t)source->size;
}

static bool evaluate_transform(const gf_vertex_source *source, double seconds,
                               double *values, gf_diags *diags)
{
    mat4s matrix;
    if (!gf_pose_local(&source->given.placement, seconds, &matrix, diags))
        return false;
    for (int column = 0; column < source->columns; column++) {
        for (int row = 0; row < source->size; row++)
            *values++ = matrix.raw[column][row];
    }
    return true;
}

static bool evaluate_row(const gf_vertex_source *source, size_t row,
                         double seconds, double *values, gf_diags *diags)
{
    const gf_vertex_input *given = &source->given;
    if (given->source == GF_INPUT_TABLE)
        return gf_numbers_at(given->numbers + row * given->width,
                             row_size(source), seconds, values, diags);
    *given->index = (double)row;
    const bool evaluated =
        given->source == GF_INPUT_TRANSFORM
            ? evaluate_transform(source, seconds, values, diags)
            : gf_numbers_at(given->numbers, row_size(source), seconds, values,
                            diags);
    if (!evaluated)
        gf_hint(diags, "i is %zu", row);
    return evaluated;
}

static bool narrow(const gf_vertex_source *source, double value,
                   component *stored, gf_diags *diags)
{
    const gf_glsl_base base = source->input->base;
    const bool fits = base == GF_GLSL_FLOAT ? fabs(value) <= FLT_MAX
                      : base == GF_GLSL_INT
                          ? value >= INT32_MIN && value <= INT32_MAX
                          : value >= 0 && value <= UINT32_MAX;
    if (!fits || (base != GF_GLSL_FLOAT && value != floor(value)))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, source->given.label.span,
                       "'%s' is of type %s, so it cannot hold %.10g",
                       source->given.label.name, source->input->type_name,
                       value);
    if (base == GF_GLSL_FLOAT)
        stored->real = (float)value;
    else if (base == GF_GLSL_INT)
        stored->whole = (int32_t)value;
    else
        stored->natural = (uint32_t)value;
    return true;
}

/* A chunk at a time, so that only the driver holds them all. */
static bool upload(gf_vertex_source *source, gf_gl *gl, size_t rows,
                   double seconds, gf_diags *diags)
{
    const size_t width = row_size(source);
    component chunk[CHUNK];
    size_t filled = 0, written = 0;
    for (size_t row = 0; row < rows; row++) {
        double values[MAX_ROW] = {0};
        if (!evaluate_row(source, row, seconds, values, diags))
            return false;
        for (size_t i = 0; i < width; i++) {
            if (!narrow(source, values[i], &chunk[filled++], diags))
                return false;
        }
        if (row + 1 < rows && filled + width <= CHUNK)
            continue;
        gf_gl_stream_write(gl, source->values.name, written * sizeof *chunk,
                           chunk, filled * sizeof *chunk);
        written += filled;
        filled = 0;
    }
    return true;
}

static bool update_values(gf_vertex_source *source, gf_gl *gl, size_t rows,
                          double seconds, gf_diags *diags)
{
    const size_t bytes = rows * row_size(source) * sizeof(component);
    if (bytes == source->values.size_bytes &&
        (!source->given.animated || seconds == source->seconds))
        return true;
    /* New storage, so that the driver need not wait for what reads the old. */
    gf_gl_buffer_clear(gl, &source->values);
    source->seconds = seconds;
    if (gf_gl_buffer_create(gl, &source->values, bytes,
                            source->given.label.span, diags) &&
        upload(source, gl, rows, seconds, diags))
        return true;
    gf_gl_buffer_clear(gl, &source->values);
    return false;
}

static const char *row_noun(const gf_vertex_input *given, size_t rows)
{
    if (given->rate == GF_RATE_VERTEX)
        return rows == 1 ? "vertex" : "vertices";
    return rows == 1 ? "instance" : "instances";
}

static bool check_buffer(const gf_vertex_source *source, const gf_scene *scene,
                         size_t rows, gf_diags *diags)
{
    const gf_vertex_input *given = &source->given;
    const size_t has = scene->buffers.items[given->buffer.index].size_bytes;
    const size_t needs = (size_t)given->offset +
                         (rows - 1) * (size_t)given->stride +
                         row_size(source) * sizeof(component);
    return needs <= has ||
           GF_FAIL(
               diags, GF_DIAG_BAD_VALUE, given->buffer.span,
               "'%s' needs %zu bytes for %zu %s, and the buffer '%s' has %zu",
               given->label.name, needs, rows, row_noun(given, rows),
               given->buffer.name, has);
}

/* A mesh that goldframe makes has one unwrapping, which serves as either set.
 * A name alone does not get it: engines count their sets from 0 or from 1. */
static bool asks_for_only_set(const gf_scene *scene, const gf_draw *draw,
                              const gf_vertex_input *given)
{
    bool asks = false;
    for (size_t i = 0; i < draw->attributes.count; i++)
        asks |= gf_text_equals(draw->attributes.items[i].label.name,
                               given->label.name);
    return asks && (draw->kind != GF_DRAW_MESH ||
                    scene->meshes.items[draw->mesh.index].kind != GF_MESH_FILE);
}

static bool check_uv1(const gf_vertex_feed *feed, const gf_vertex_input *given,
                      const gf_drawable *drawable, gf_diags *diags)
{
    /* A material reads it only for the parts that ask. */
    bool has = feed->draw->lenient ||
               (feed->draw->has_material && !feed->draw->vertex.count);
    for (size_t i = 0; i < drawable->part_count; i++)
        has |= drawable->parts[i].has_uv1;
    if (has)
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE,
             feed->draw->vertex.count ? given->label.span
                                      : feed->draw->label.span,
             "a shader reads the second UV, which this mesh does not have");
    gf_hint(diags, "to use the first, write `attributes: { %s: uv }`",
            feed->draw->vertex.count ? given->label.name : "uv1");
    return false;
}

static bool update_source(const gf_vertex_feed *feed, gf_vertex_source *source,
                          gf_gl *gl, const gf_scene *scene,
                          const gf_drawable *drawable, double seconds,
                          gf_diags *diags)
{
    const gf_vertex_input *given = &source->given;
    if (given->source == GF_INPUT_MESH)
        return given->attribute != GF_ATTRIBUTE_UV1 ||
               asks_for_only_set(scene, feed->draw, given) ||
               check_uv1(feed, given, drawable, diags);
    if (given->rate == GF_RATE_VERTEX && drawable->part_count > 1)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, given->label.span,
            "'per_vertex' needs a mesh of one part, and this has %zu",
            drawable->part_count);
    const size_t rows = given->rate == GF_RATE_DRAW ? 1
                        : given->rate == GF_RATE_INSTANCE
                            ? (size_t)feed->draw->instances
                        : feed->vertices ? (size_t)feed->vertices
                                         : drawable->parts->vertex_count;
    if (!rows)
        return true;
    if (given->source == GF_INPUT_BUFFER)
        return check_buffer(source, scene, rows, diags);
    const size_t listed = given->count / given->width;
    if (given->source == GF_INPUT_TABLE && listed != rows)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, given->label.span,
                       "'%s' has %zu value%s of type %s, for %zu %s",
                       given->label.name, listed, listed == 1 ? "" : "s",
                       source->input->type_name, rows, row_noun(given, rows));
    return update_values(source, gl, rows, seconds, diags);
}

bool gf_vertex_feed_update(gf_vertex_feed *feed, gf_gl *gl,
                           const gf_scene *scene, const gf_drawable *drawable,
                           double seconds, gf_diags *diags)
{
    for (size_t i = 0; i < feed->sources.count; i++) {
        if (!update_source(feed, &feed->sources.items[i], gl, scene, drawable,
                           seconds, diags))
            return false;
    }
    return !feed->vertices || feed->spare.name ||
           gf_gl_buffer_create(gl, &feed->spare, sizeof(component),
                               feed->draw->label.span, diags);
}

static gf_gl_stream stream_of(const gf_vertex_feed *feed,
                              const gf_vertex_source *source,
                              const gf_gl_buffer *buffers)
{
    const gf_vertex_input *given = &source->given;
    const int divisors[] = {
        [GF_RATE_DRAW] = feed->draw->instances, [GF_RATE_INSTANCE] = 1};
    if (given->source == GF_INPUT_BUFFER)
        return (gf_gl_stream){buffers[given->buffer.index].name, source->size,
                              given->stride, (size_t)given->offset,
                              divisors[given->rate]};
    return (gf_gl_stream){source->values.name, source->size,
                          (int)(row_size(source) * sizeof(component)), 0,
                          divisors[given->rate]};
}

gf_gl_layout gf_vertex_feed_layout(const gf_vertex_feed *feed,
                                   const int *locations,
                                   const gf_gl_buffer *buffers)
{
    gf_gl_layout layout = {0};
    memcpy(layout.legacy, feed->legacy, sizeof layout.legacy);
    bool has_first = false;
    for (size_t i = 0; i < feed->sources.count; i++) {
        const gf_vertex_source *source = &feed->sources.items[i];
        gf_gl_input input = {locations[i], source->input->base,
                             stream_of(feed, source, buffers),
                             source->given.attribute};
        has_first |= locations[i] == 0;
        for (int c = 0; locations[i] >= 0 && c < source->columns; c++) {
            layout.inputs[layout.input_count++] = input;
            input.location++;
            input.stream.offset_bytes +=
                (size_t)source->size * sizeof(component);
        }
    }
    if (feed->vertices && !has_first &&
        layout.input_count < GF_MAX_VERTEX_INPUTS)
        layout.inputs[layout.input_count++].stream = (gf_gl_stream){
            feed->spare.name, 1, .divisor = feed->draw->instances};
    return layout;
}
