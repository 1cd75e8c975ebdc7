/* The keys of a draw, and the rules between them. */
#include "base/text.h"
#include "scene/passes/caption.h"
#include "scene/passes/draw.h"
#include "scene/passes/uniform.h"
#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <limits.h>
#include <math.h>

enum { MAX_ELEMENTS = 16000000 }; /* vertices, or instances */

/* By gf_draw_kind: the key that selects it, and its default material. */
static const struct {
    const char *key, *material;
} kinds[] = {
    [GF_DRAW_MESH] = {"mesh", "lit"},
    [GF_DRAW_SPRITE] = {"sprite", "unlit"},
    [GF_DRAW_PARTICLES] = {"particles", "particle"},
    [GF_DRAW_STREAM] = {"stream", "stream"},
    [GF_DRAW_TEXT] = {"text", "text"},
    [GF_DRAW_VERTICES] = {"vertices", NULL},
    [GF_DRAW_COMPUTE] = {"compute", NULL},
};

const char *gf_draw_default_material(const gf_node *draw)
{
    const char *material = NULL;
    for (size_t kind = GF_DRAW_MESH; kind < GF_COUNT(kinds); kind++) {
        if (kinds[kind].material && gf_node_get(draw, kinds[kind].key))
            material = kinds[kind].material;
    }
    return material;
}

static bool read_defines(gf_reader *reader, const gf_node *node, void *field)
{
    return gf_defines_read(reader, (gf_term){node, reader->scope}, field);
}

static bool read_uniforms(gf_reader *reader, const gf_node *node, void *field)
{
    return gf_uniforms_read(reader, (gf_term){node, reader->scope}, field);
}

/* `field` is the whole draw. */
static bool read_blend(gf_reader *reader, const gf_node *node, void *field)
{
    gf_draw *draw = field;
    return gf_blend_read(reader, node, &draw->blend, &draw->blend_function);
}

static bool read_workgroups(gf_reader *reader, const gf_node *node, void *field)
{
    int *workgroups = field;
    gf_numbers numbers;
    if (!gf_value_read_constant(reader, (gf_term){node, reader->scope},
                                &numbers))
        return false;
    if (numbers.count < 1 || numbers.count > 3)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                       "'workgroups' takes 1 to 3 numbers, not %zu",
                       numbers.count);
    for (size_t i = 0; i < 3; i++) {
        const double count = i < numbers.count ? numbers.items[i].constant : 1;
        if (count < 1 || count > INT_MAX || count != floor(count)) {
            gf_error(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                     "'workgroups' takes whole numbers from 1 to %d, "
                     "not %.10g",
                     INT_MAX, count);
            if (count != floor(count))
                gf_hint(reader->diags, "round it up, as in `ceil(width / 8)`");
            return false;
        }
        workgroups[i] = (int)count;
    }
    return true;
}

static const gf_field fields[] = {
    {GF_FIELD(gf_draw, mesh, REF), .section = GF_SECTION_MESHES,
     .doc = "Draws a mesh. A shape's name, such as `cube`, needs no "
            "declaration."},
    {GF_FIELD(gf_draw, sprite, NUMBER), .count = 4,
     .doc = "Draws a rectangle: left, bottom, width and height, as fractions "
            "of the pass."},
    {GF_FIELD(gf_draw, particles, REF), .section = GF_SECTION_PARTICLES,
     .doc = "Draws a particle system."},
    {GF_FIELD(gf_draw, stream, REF), .section = GF_SECTION_STREAMS,
     .doc = "Draws a stream."},
    GF_CAPTION_FIELDS,
    {GF_FIELD(gf_draw, vertices, INT), .min = 1, .max = MAX_ELEMENTS,
     .doc = "Draws this many vertices, with no mesh. They come from "
            "`attributes`, or from `gl_VertexID`."},
    {GF_FIELD(gf_draw, primitive, ENUM), .choices = gf_topology_names,
     .fallback = "triangles", .doc = "How `vertices` are joined."},
    {GF_FIELD(gf_draw, instances, INT), .min = 1, .max = MAX_ELEMENTS,
     .doc = "How many times it is drawn. Unless given, as many as "
            "`per_instance` lists, or else 1."},
    {GF_FIELD(gf_draw, attributes, CUSTOM), .read = gf_vertex_inputs_read,
     .schema = &gf_vertex_input_schema,
     .type_doc = "map of an input's name to a mesh's attribute, to numbers, or "
                 "to a map",
     .doc = "What feeds the vertex shader. A mesh has `position`, `uv`, `uv1`, "
            "`normal`, `color`, `tangent`, `bitangent`, `joints`, `weights` "
            "and `data`."},
    {GF_LOADED_FIELD(group), .type_doc = "name",
     .doc = "Stands for the draws of a group; other keys here replace theirs."},
    GF_PLACEMENT_FIELDS(gf_draw),
    {GF_FIELD(gf_draw, color, COLOR), .fallback = "[1, 1, 1, 1]",
     .doc = "Multiplies the vertex colours."},
    {GF_FIELD(gf_draw, visible, NUMBER), .fallback = "true",
     .doc = "It is drawn while this is not zero."},
    {GF_LOADED_FIELD(material), .type_doc = "name or file",
     .doc =
         "Defaults for the other keys, from a YAML file. With no `fragment`, "
         "a mesh is `lit`, a sprite `unlit`, particles `particle` and a "
         "stream `stream`."},
    {GF_FIELD(gf_draw, vertex, CUSTOM), .read = gf_draw_read_shader,
     .type_doc = GF_SHADER_TYPE_DOC,
     .doc = "The vertex shader; otherwise one is made to suit the fragment "
            "shader."},
    {GF_FIELD(gf_draw, geometry, CUSTOM), .read = gf_draw_read_shader,
     .type_doc = GF_SHADER_TYPE_DOC, .doc = "The geometry shader, if any."},
    {GF_FIELD(gf_draw, fragment, CUSTOM), .read = gf_draw_read_shader,
     .type_doc = GF_SHADER_TYPE_DOC,
     .doc = "The fragment shader. With nothing else to draw, it covers the "
            "pass."},
    {GF_FIELD(gf_draw, compute, CUSTOM), .read = gf_draw_read_shader,
     .type_doc = GF_SHADER_TYPE_DOC,
     .doc = "A compute shader. Give it to a pass, in place of `draws`."},
    {GF_FIELD(gf_draw, workgroups, CUSTOM), .read = read_workgroups,
     .type_doc = "1 to 3 numbers",
     .doc = "For `compute`; enough to cover the pass unless given. They can "
            "use `width` and `height`."},
    {GF_FIELD(gf_draw, defines, CUSTOM), .read = read_defines,
     .type_doc = "map, or list of names",
     .doc =
         "Macros for all its shaders. A value is GLSL, or a parameter's name."},
    {GF_FIELD(gf_draw, uniforms, CUSTOM), .read = read_uniforms,
     .type_doc = "map",
     .doc = "Numbers, images and bindings by name. A struct or a block takes a "
            "map, and an array a list."},
    {GF_FIELD(gf_draw, web, BOOL), .fallback = "false",
     .doc =
         "Compile as WebGL does: `GL_ES`, zeroed variables, full precision."},
    {GF_FIELD(gf_draw, lenient, BOOL), .fallback = "false",
     .doc = "Leave uniforms without a value at zero, ignore values without a "
            "uniform, and do not hold the shaders to their `#version`."},
    {.key = "blend",
     .type = GF_FIELD_CUSTOM,
     .read = read_blend,
     .schema = &gf_blend_schema,
     .fallback = "none",
     .type_doc = "`none`, `alpha`, `premultiplied`, `add`, `sum`, `multiply`, "
                 "`max`, or factors",
     .doc =
         "`alpha` and `add` multiply the colour by its alpha; `sum` adds all "
         "four channels as they are. A sprite with a material is `alpha` "
         "unless given."},
    {GF_FIELD(gf_draw, depth_test, ENUM), .choices = gf_depth_test_names,
     .doc = "`less` unless given, but `off` for a sprite, text, `vertices` or "
            "a full screen."},
    {GF_FIELD(gf_draw, depth_write, BOOL),
     .doc = "True unless given, but false for a draw that is blended."},
    {GF_FIELD(gf_draw, polygon_offset, REAL), .count = 2, GF_SIGNED_RANGE,
     .doc = "Added to the depth of triangles: a factor for their slope, and a "
            "number of the smallest steps."},
    {GF_FIELD(gf_draw, stencil, OBJECT), .schema = &gf_stencil_schema,
     .doc = "Tests and changes the stencil buffer."},
    {.key = "color_mask",
     .type = GF_FIELD_CUSTOM,
     .offset = offsetof(gf_draw, masked_channels),
     .read = gf_color_mask_read,
     .type_doc = "letters, or `none`",
     .fallback = "rgba",
     .doc = "The channels that are written."},
    {GF_FIELD(gf_draw, sort_together, BOOL), .fallback = "false",
     .doc = "Consecutive draws of particles that have this are drawn as one "
            "sequence of sprites, farthest first."},
    {GF_FIELD(gf_draw, cull, ENUM), .choices = gf_cull_names,
     .fallback = "none",
     .doc = "Faces to leave out; the front is anticlockwise."},
    {0},
};

static bool check_compute(gf_draw *draw, gf_diags *diags)
{
    static const char *const keys[] = {"compute",  "workgroups", "defines",
                                       "uniforms", "web",        "lenient",
                                       "visible"};
    const gf_node *map = draw->label.node;
    for (size_t i = 0; i < map->entries.count; i++) {
        const gf_entry *entry = &map->entries.items[i];
        size_t k = 0;
        while (k < GF_COUNT(keys) && !gf_text_equals(keys[k], entry->key))
            k++;
        if (k == GF_COUNT(keys))
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "a compute shader draws nothing, so it has no '%s'",
                           entry->key);
    }
    draw->depth_test = GF_DEPTH_OFF;
    return true;
}

static bool check_vertices(const gf_draw *draw, gf_diags *diags)
{
    const gf_label *label = &draw->label;
    if (draw->kind != GF_DRAW_VERTICES)
        return !gf_label_has(label, "primitive") ||
               GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(label, "primitive"),
                       "'primitive' is for a draw that has 'vertices'");
    if (!draw->fragment.count)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, label->span,
                       "a draw that has 'vertices' needs a 'fragment' shader");
    const gf_topology_info *topology = &gf_topologies[draw->primitive];
    if (draw->vertices >= topology->first &&
        (draw->vertices - topology->first) % topology->next == 0)
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "vertices"),
             "'%s' takes %d, %d, %d or more such vertices, not %d",
             gf_topology_names[draw->primitive], topology->first,
             topology->first + topology->next,
             topology->first + 2 * topology->next, draw->vertices);
    if (!gf_label_has(label, "primitive"))
        gf_hint(diags, "give a `primitive`, such as triangle_strip or points");
    return false;
}

static bool count_instances(gf_draw *draw, gf_diags *diags)
{
    const gf_vertex_input *unlisted = NULL;
    for (size_t i = 0; !draw->instances && i < draw->attributes.count; i++) {
        const gf_vertex_input *input = &draw->attributes.items[i];
        if (input->rate == GF_RATE_INSTANCE && input->source == GF_INPUT_TABLE)
            draw->instances = (int)(input->count / input->width);
        else if (input->rate == GF_RATE_INSTANCE)
            unlisted = input;
    }
    if (!draw->instances && unlisted)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, unlisted->label.span,
                       "'%s' has a value for any number of instances, so the "
                       "draw needs 'instances'",
                       unlisted->label.name);
    draw->instances += !draw->instances;
    return true;
}

static bool check_draw(void *object, gf_diags *diags)
{
    gf_draw *draw = object;
    const gf_label *label = &draw->label;
    for (size_t kind = GF_DRAW_MESH; kind < GF_COUNT(kinds); kind++) {
        if (!gf_label_has(label, kinds[kind].key))
            continue;
        if (draw->kind != GF_DRAW_SCREEN)
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                           gf_label_span(label, kinds[kind].key),
                           "a draw cannot have both '%s' and '%s'",
                           kinds[draw->kind].key, kinds[kind].key);
        draw->kind = (gf_draw_kind)kind;
    }
    if (draw->kind == GF_DRAW_COMPUTE)
        return check_compute(draw, diags);
    if (gf_label_has(label, "workgroups"))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(label, "workgroups"),
                       "'workgroups' is for a 'compute' shader");
    if (!gf_caption_check(label, &draw->caption, draw->color, diags) ||
        !check_vertices(draw, diags) || !count_instances(draw, diags))
        return false;
    if (!draw->fragment.count)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, label->span,
                       "a draw needs one of these keys: mesh, sprite, "
                       "particles, stream, text, group, fragment");
    if ((gf_draw_is_flat(draw->kind) || draw->kind == GF_DRAW_VERTICES) &&
        !gf_label_has(label, "depth_test"))
        draw->depth_test = GF_DEPTH_OFF;
    draw->sort_together &= draw->kind == GF_DRAW_PARTICLES;
    if (!gf_label_has(label, "depth_write"))
        draw->depth_write =
            draw->blend == GF_BLEND_NONE && draw->depth_test != GF_DEPTH_OFF;
    return true;
}

const gf_schema gf_draw_schema = {
    .title = "draw",
    .doc = "One thing that a pass draws.",
    .size_bytes = sizeof(gf_draw),
    .fields = fields,
    .check = check_draw,
};
