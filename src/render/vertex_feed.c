#include "render/vertex_feed.h"

#include "base/spell.h"
#include "base/text.h"
#include "glsl/vertex_id.h"
#include "render/attributes.h"
#include "render/standard_vertex.h"

#include <string.h>

typedef struct {
    gf_arena *arena;
    gf_vertex_feed *feed;
    const gf_draw *draw;
    const gf_glsl *vertex;
    gf_diags *diags;
} matcher;

static int count_columns(const gf_glsl_variable *input)
{
    return input->columns * (input->array_length ? input->array_length : 1);
}

/* The name by which `attributes` knows an input. */
static const char *key_of(const matcher *m, const gf_glsl_variable *input)
{
    return m->draw->vertex.count ? input->name
                                 : gf_standard_vertex_key(input->name);
}

static const gf_vertex_input *find_given(const matcher *m,
                                         const gf_glsl_variable *input)
{
    return gf_vertex_inputs_find(&m->draw->attributes, key_of(m, input));
}

static gf_vertex_input constant(const gf_glsl_variable *input,
                                const gf_number *numbers, size_t count)
{
    return (gf_vertex_input){{input->name, .span = input->span},
                             .source = GF_INPUT_TABLE,
                             .numbers = numbers,
                             .count = count,
                             .width = count,
                             .animated =
                                 !gf_numbers_are_constant(numbers, count)};
}

/* What OpenGL gives an input whose array is disabled. */
static gf_vertex_input disabled(gf_arena *arena, const gf_glsl_variable *input)
{
    const size_t count = (size_t)count_columns(input) * (size_t)input->rows;
    gf_number *numbers = GF_NEW_ARRAY(arena, gf_number, count);
    for (size_t i = 3; input->rows == 4 && i < count; i += 4)
        numbers[i].constant = 1;
    return constant(input, numbers, count);
}

static bool takes_first_uv(const matcher *m, const gf_glsl_variable *input)
{
    const gf_vertex_input *given = find_given(m, input);
    gf_attribute attribute = given ? given->attribute : 0;
    return (given || gf_attribute_from_name(input->name, &attribute) ||
            gf_attribute_from_location(input, &attribute)) &&
           attribute == GF_ATTRIBUTE_UV;
}

static bool seems_second_uv(const matcher *m, const gf_glsl_variable *input)
{
    bool second =
        strcasestr(input->name, "light") || strpbrk(input->name, "12");
    for (size_t i = 0; i < m->vertex->inputs.count; i++)
        second |= takes_first_uv(m, &m->vertex->inputs.items[i]);
    return second;
}

/* The likeliest value for the line that a hint offers. */
static const char *example_for(const matcher *m, const gf_glsl_variable *input)
{
    gf_attribute named;
    if (m->feed->vertices)
        return "{ per_vertex: [...] }";
    if (gf_attribute_from_name(input->name, &named) &&
        gf_attribute_fits(named, input))
        return gf_attribute_names[named];
    if (input->rows == 1 || count_columns(input) > 1)
        return "{ per_instance: [...] }";
    if (input->base != GF_GLSL_FLOAT)
        return "joints";
    if (input->rows == 2)
        return seems_second_uv(m, input) ? "uv1" : "uv";
    if (input->location >= GF_ATTRIBUTE_NORMAL &&
        input->location <= GF_ATTRIBUTE_DATA)
        return gf_attribute_names[input->location];
    return input->rows == 3 ? "normal" : "color";
}

static bool refuse(const matcher *m, const gf_glsl_variable *input,
                   const char *reason, gf_vertex_input *given)
{
    /* An importer's `lenient` is only about uniforms. */
    const bool waived =
        m->draw->lenient && m->draw->version_rule == GF_VERSION_WAIVED;
    gf_diags own = {0};
    gf_error(&own, waived ? GF_DIAG_WARNING : GF_DIAG_SHADER, input->span,
             "nothing supplies the vertex input '%s'%s%s", input->name, reason,
             waived ? "; with `lenient` it is (0, 0, 0, 1)" : "");
    gf_hint(&own, "add `attributes: { %s: %s }` to the draw%s", input->name,
            example_for(m, input),
            m->feed->vertices
                ? ""
                : ", with one of position, uv, uv1, normal, color, tangent, "
                  "bitangent, joints, weights and data, or with values");
    gf_diags_add_new(m->diags, own.items);
    gf_diags_clear(&own);
    *given = disabled(m->arena, input);
    return waived;
}

/* Returns another input that takes the attribute with a better right to it. */
static const gf_glsl_variable *find_rival(const matcher *m,
                                          const gf_glsl_variable *input,
                                          gf_attribute attribute, bool named)
{
    for (size_t i = 0; i < m->vertex->inputs.count; i++) {
        const gf_glsl_variable *other = &m->vertex->inputs.items[i];
        const gf_vertex_input *given = find_given(m, other);
        gf_attribute theirs = given ? given->attribute : 0;
        const bool claims =
            given ? !named && given->source == GF_INPUT_MESH
                  : (!named || (other < input && other->referenced)) &&
                        gf_attribute_from_name(other->name, &theirs);
        if (claims && theirs == attribute)
            return other;
    }
    return NULL;
}

/* Two numbers for a direction are packed in some way of the engine's. */
static bool is_packed(gf_attribute attribute, const gf_glsl_variable *input)
{
    return input->rows < 3 && (attribute == GF_ATTRIBUTE_NORMAL ||
                               attribute == GF_ATTRIBUTE_TANGENT ||
                               attribute == GF_ATTRIBUTE_BITANGENT);
}

static bool follow_convention(const matcher *m, const gf_glsl_variable *input,
                              gf_vertex_input *given)
{
    *given = (gf_vertex_input){.label = {input->name, .span = input->span}};
    const bool named = gf_attribute_from_name(
        m->draw->vertex.count ? input->name : input->name + sizeof "gf",
        &given->attribute);
    if (!named && !gf_attribute_from_location(input, &given->attribute))
        return refuse(m, input, "", given);
    const char *name = gf_attribute_names[given->attribute];
    if (!gf_attribute_fits(given->attribute, input) ||
        is_packed(given->attribute, input))
        return refuse(
            m, input,
            gf_arena_format(m->arena, ": a mesh's %s cannot fill %s%s", name,
                            input->array_length ? "an array of " : "the type ",
                            input->type_name),
            given);
    const gf_glsl_variable *rival =
        find_rival(m, input, given->attribute, named);
    if (rival)
        return refuse(
            m, input,
            gf_arena_format(m->arena, ": '%s' has the %s", rival->name, name),
            given);
    if (!m->feed->vertices)
        return true;
    if (given->attribute != GF_ATTRIBUTE_COLOR)
        return refuse(m, input, ": the draw has no mesh", given);
    *given = constant(input, m->draw->color, (size_t)input->rows);
    return true;
}

/* A vector takes shorter rows too, and OpenGL adds the rest of (0, 0, 0, 1). */
static bool fit_numbers(gf_vertex_source *source, gf_diags *diags)
{
    const gf_glsl_variable *input = source->input;
    gf_vertex_input *given = &source->given;
    const size_t needed = (size_t)source->columns * (size_t)input->rows;
    if (given->width == 1 && given->source == GF_INPUT_TABLE &&
        given->rate != GF_RATE_DRAW && given->count % needed == 0)
        given->width = needed;
    if (given->width == needed ||
        (given->colors && given->width == 4 && needed == 3))
        return true;
    source->size = (int)given->width;
    return (source->columns == 1 && given->width > 1 &&
            given->width < needed) ||
           GF_FAIL(
               diags, GF_DIAG_BAD_VALUE, given->label.span,
               "'%s' is of type %s, so each value has %zu number%s, not %zu",
               given->label.name, input->type_name, needed,
               needed == 1 ? "" : "s", given->width);
}

static bool fit_buffer(gf_vertex_source *source, gf_diags *diags)
{
    gf_vertex_input *given = &source->given;
    const int bytes = 4 * source->columns * source->size;
    if (!given->stride && source->size == 3 && source->columns == 1) {
        gf_error(diags, GF_DIAG_BAD_VALUE, given->label.span,
                 "'%s' is of type %s, so it needs a 'stride'",
                 given->label.name, source->input->type_name);
        gf_hint(diags, "in a storage block's array, that is `stride: 16`; "
                       "packed, it is `stride: 12`");
        return false;
    }
    if (source->size == 3 && source->columns > 1)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, given->label.span,
                       "a buffer cannot fill '%s': a storage block pads its "
                       "columns of three numbers, so declare them with four",
                       given->label.name);
    given->stride = given->stride ? given->stride : bytes;
    return true;
}

static bool fit(const matcher *m, gf_vertex_source *source)
{
    const gf_glsl_variable *input = source->input;
    const gf_vertex_input *given = &source->given;
    switch (given->source) {
    case GF_INPUT_MESH:
        if (m->feed->vertices)
            return GF_FAIL(m->diags, GF_DIAG_BAD_VALUE, given->label.span,
                           "this draw has no mesh to take the %s from",
                           gf_attribute_names[given->attribute]);
        return gf_attribute_check_type(given->attribute, input, m->diags);
    case GF_INPUT_TRANSFORM:
        return (input->columns >= 3 && input->rows >= 3 &&
                !input->array_length) ||
               GF_FAIL(m->diags, GF_DIAG_BAD_VALUE, given->label.span,
                       "a transform is a mat4, and '%s' is of type %s",
                       given->label.name, input->type_name);
    case GF_INPUT_BUFFER:
        return fit_buffer(source, m->diags);
    default:
        return fit_numbers(source, m->diags);
    }
}

static bool add_source(const matcher *m, const gf_glsl_variable *input)
{
    if (input->base == GF_GLSL_DOUBLE)
        return GF_FAIL(m->diags, GF_DIAG_SHADER, input->span,
                       "vertex data has 32 bits, so '%s' cannot be of type %s",
                       input->name, input->type_name);
    if (input->array_length > GF_MAX_VERTEX_INPUTS)
        return GF_FAIL(m->diags, GF_DIAG_LIMIT, input->span,
                       "a vertex shader's inputs can take at most %d locations",
                       GF_MAX_VERTEX_INPUTS);
    gf_vertex_source source = {input, .columns = count_columns(input),
                               .size = input->rows};
    const gf_vertex_input *given = find_given(m, input);
    if (given)
        source.given = *given;
    if (!(given || follow_convention(m, input, &source.given)) ||
        !fit(m, &source))
        return false;
    *GF_PUSH(m->arena, &m->feed->sources) = source;
    return true;
}

static bool check_locations(const matcher *m)
{
    int taken = 0;
    for (size_t i = 0; i < m->feed->sources.count; i++) {
        const gf_vertex_source *source = &m->feed->sources.items[i];
        taken += source->columns;
        if (taken > GF_MAX_VERTEX_INPUTS)
            return GF_FAIL(
                m->diags, GF_DIAG_LIMIT, source->input->span,
                "a vertex shader's inputs can take at most %d locations",
                GF_MAX_VERTEX_INPUTS);
    }
    return true;
}

static bool check_taken(const matcher *m, const gf_vertex_input *given)
{
    gf_spell spell = {.word = given->label.name};
    for (size_t i = 0; i < m->vertex->inputs.count; i++) {
        const gf_glsl_variable *input = &m->vertex->inputs.items[i];
        if (find_given(m, input) == given)
            return true;
        gf_spell_offer(&spell, key_of(m, input));
    }
    /* The standard shader has checked its own, and a group may be drawn with a
     * material that has no use for colours. */
    if (m->draw->lenient || !m->draw->vertex.count ||
        (m->draw->has_material && gf_text_equals(spell.word, "color")))
        return true;
    gf_error(m->diags, GF_DIAG_UNKNOWN_NAME, given->name_span,
             "the vertex shader has no input '%s'", given->label.name);
    gf_spell_hint(&spell, m->diags);
    return false;
}

static bool find_legacy(const matcher *m)
{
    static const struct {
        const char *name;
        gf_attribute attribute;
    } inputs[] = {{"gl_Vertex", GF_ATTRIBUTE_POSITION},
                  {"ftransform", GF_ATTRIBUTE_POSITION},
                  {"gl_MultiTexCoord0", GF_ATTRIBUTE_UV},
                  {"gl_Normal", GF_ATTRIBUTE_NORMAL},
                  {"gl_Color", GF_ATTRIBUTE_COLOR}};
    for (size_t i = 0; i < GF_COUNT(inputs); i++) {
        if (!gf_glsl_mentions(m->vertex, inputs[i].name))
            continue;
        m->feed->legacy[inputs[i].attribute] = true;
        if (m->feed->vertices)
            return GF_FAIL(m->diags, GF_DIAG_SHADER,
                           gf_glsl_find(m->vertex, inputs[i].name),
                           "%s needs a mesh, and this draw has 'vertices'",
                           inputs[i].name);
    }
    return true;
}

/* A full screen is a quad of four corners. A shader that reads none of it, and
 * makes one large triangle or has a table of triangles, draws those. */
static bool count_corners(const matcher *m)
{
    gf_vertex_feed *feed = m->feed;
    if (m->draw->kind != GF_DRAW_SCREEN || feed->sources.count ||
        feed->legacy[GF_ATTRIBUTE_POSITION] || feed->legacy[GF_ATTRIBUTE_UV])
        return true;
    const gf_vertex_id_use use = gf_glsl_vertex_id_use(m->vertex);
    if (use.table_length % 3 == 0)
        feed->vertices = use.table_length;
    if (!feed->vertices && use.corners == GF_CORNERS_TRIANGLE)
        feed->vertices = 3;
    if (feed->vertices || use.corners == GF_CORNERS_STRIP)
        return true;
    gf_error(m->diags, GF_DIAG_SHADER, use.span,
             "this shader makes its own vertices, and the draw does not say "
             "how many");
    gf_hint(m->diags, use.corners == GF_CORNERS_FAN
                          ? "add `vertices: 4` and `primitive: triangle_fan`, "
                            "or whatever the engine draws"
                          : "add what the engine draws, such as `vertices: 6`, "
                            "or `vertices: 4` and `primitive: triangle_strip`");
    return false;
}

gf_vertex_feed *gf_vertex_feed_create(gf_arena *arena, const gf_draw *draw,
                                      const gf_glsl *vertex, gf_diags *diags)
{
    gf_vertex_feed *feed = GF_NEW(arena, gf_vertex_feed);
    *feed = (gf_vertex_feed){draw, .vertices = draw->vertices};
    const matcher m = {arena, feed, draw, vertex, diags};
    bool fed = find_legacy(&m);
    for (size_t i = 0; i < draw->attributes.count; i++)
        fed &= check_taken(&m, &draw->attributes.items[i]);
    const bool spelt = fed; /* a misspelling would leave its input unfed too */
    for (size_t i = 0; spelt && i < vertex->inputs.count; i++) {
        if (vertex->inputs.items[i].referenced)
            fed &= add_source(&m, &vertex->inputs.items[i]);
    }
    return fed && check_locations(&m) && count_corners(&m) ? feed : NULL;
}

bool gf_vertex_feed_suits(const gf_vertex_feed *feed, const gf_draw *draw)
{
    bool suits = draw->kind == feed->draw->kind && !feed->vertices &&
                 !draw->attributes.count && !feed->draw->attributes.count &&
                 !gf_vertex_feed_reads(feed, GF_ATTRIBUTE_UV1);
    for (size_t i = 0; suits && i < feed->sources.count; i++)
        suits = feed->sources.items[i].given.source == GF_INPUT_MESH;
    return suits;
}

void gf_vertex_feed_clear(gf_vertex_feed *feed, gf_gl *gl)
{
    if (!feed)
        return;
    for (size_t i = 0; i < feed->sources.count; i++)
        gf_gl_buffer_clear(gl, &feed->sources.items[i].values);
    gf_gl_buffer_clear(gl, &feed->spare);
}

bool gf_vertex_feed_reads(const gf_vertex_feed *feed, gf_attribute attribute)
{
    for (size_t i = 0; i < feed->sources.count; i++) {
        const gf_vertex_input *given = &feed->sources.items[i].given;
        if (given->source == GF_INPUT_MESH && given->attribute == attribute)
            return true;
    }
    return false;
}
