#include "scene/passes/draw.h"
#include "scene/objects/material_features.h"

#include "base/builtin.h"
#include "base/text.h"
#include "scene/passes/caption.h"
#include "scene/passes/image_name.h"
#include "scene/passes/uniform.h"
#include "scene/reader/object.h"
#include "scene/reader/preset.h"
#include "scene/values/value.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { MAX_DRAWS = 10000, MAX_ELEMENTS = 16000000 /* vertices or instances */ };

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

/* Code in a scene is a source of its own. It is given the lines above it as
 * empty ones, and a literal block its indent, so errors keep their place. */
static const gf_source *inline_source(gf_arena *arena, const gf_node *code)
{
    const gf_source *scene = code->span.source;
    gf_text text = {0};
    const char *line = code->text;
    if (scene && scene->text) {
        const char *at = scene->text + code->span.offset;
        for (const char *p = scene->text; p < at; p++)
            gf_text_add(&text, *p == '\n' ? "\n" : "");
        if (*at == '|' && strchr(at, '\n')) {
            at = strchr(at, '\n');
            const int indent = (int)strspn(at + strspn(at, "\n"), " ");
            for (size_t length = 0; *line; line += length + !!line[length]) {
                length = strcspn(line, "\n");
                gf_text_format(&text, "\n%*s%.*s", indent, "", (int)length,
                               line);
            }
        }
    }
    gf_text_format(&text, "%s\n", line);
    const gf_source *source = gf_source_create(
        arena, scene ? scene->path : "(code)", text.bytes, text.length);
    gf_text_clear(&text);
    return source;
}

static const gf_source *read_part(gf_reader *reader, gf_term part)
{
    part = gf_term_follow(part);
    if (part.node->kind == GF_NODE_SOURCE)
        return part.node->source;
    const gf_node *code = gf_node_get(part.node, "code");
    if (code && code->kind == GF_NODE_TEXT && part.node->entries.count == 1) {
        const size_t size = code->span.offset + strlen(code->text);
        return gf_reader_spend(reader, size / 64, code->span)
                   ? inline_source(reader->arena, code)
                   : NULL;
    }
    gf_file_ref file;
    if (!gf_reader_file(reader, part, &file))
        return NULL;
    if (!strchr(file.path, '\n'))
        return gf_inputs_text(reader->scene->inputs, file.path, file.span,
                              reader->diags);
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, file.span,
             "a shader's file name is needed here");
    gf_hint(reader->diags,
            "to write the shader in place, put it under 'code:'");
    return NULL;
}

bool gf_draw_read_shader(gf_reader *reader, const gf_node *node, void *field)
{
    gf_sources *parts = field;
    const gf_term all = gf_term_follow((gf_term){node, reader->scope});
    const bool list = all.node->kind == GF_NODE_LIST && all.node->entries.count;
    for (size_t i = 0; i < (list ? all.node->entries.count : 1); i++) {
        const gf_source *part =
            read_part(reader, list ? gf_term_item(all, i) : all);
        if (!part)
            return false;
        *GF_PUSH(reader->arena, parts) = part;
    }
    return true;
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
        if (count < 1 || count > INT_MAX || count != floor(count))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                           "'workgroups' takes whole numbers from 1 to %d, "
                           "not %.10g",
                           INT_MAX, count);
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
     .doc = "For `compute`; enough to cover the pass unless given."},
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

static gf_term material_name(gf_reader *reader, gf_term draw)
{
    gf_term name = gf_term_get(draw, "material");
    if (name.node || gf_node_get(draw.node, "fragment"))
        return name;
    for (size_t kind = GF_DRAW_MESH; kind < GF_COUNT(kinds); kind++) {
        if (kinds[kind].material && gf_node_get(draw.node, kinds[kind].key))
            name.node = gf_node_text(reader->arena, draw.node->span, "%s",
                                     kinds[kind].material);
    }
    return name;
}

/* Leaves `*material` NULL if the draw has none. */
static bool read_material(gf_reader *reader, gf_term draw,
                          const gf_node **material)
{
    const gf_term name = material_name(reader, draw);
    if (!name.node)
        return true;
    gf_file_ref file;
    if (!gf_preset_find(reader, name, GF_BUILTIN "shaders/materials/",
                        "a built-in material", &file))
        return false;
    const gf_source *source = gf_inputs_text(reader->scene->inputs, file.path,
                                             file.span, reader->diags);
    if (source && gf_reader_spend(reader, source->length / 8, file.span))
        *material = gf_node_parse(reader->arena, source, reader->diags);
    return *material &&
           gf_object_check_keys(reader, *material, &gf_draw_schema);
}

static void append_defines(gf_arena *arena, gf_defines *to, gf_defines more)
{
    for (size_t i = 0; i < more.count; i++)
        *GF_PUSH(arena, to) = more.items[i];
}

/* The document's macros come first and the command line's last. */
static bool gather_defines(gf_reader *reader, gf_scope *scope, gf_draw *draw)
{
    const gf_term shared = {gf_node_get(scope->document, "defines"), scope};
    gf_defines all = {0};
    if (shared.node && !gf_defines_read(reader, shared, &all))
        return false;
    /* For a material that has a vertex shader of its own. */
    if (gf_vertex_inputs_find(&draw->attributes, "transform"))
        *GF_PUSH(reader->arena, &all) = (gf_define){"GF_HAS_TRANSFORM", "1"};
    append_defines(reader->arena, &all, draw->defines);
    append_defines(reader->arena, &all, reader->defines);
    draw->defines = all;
    return true;
}

static bool same_text(const gf_sources *a, const gf_sources *b)
{
    bool same = a->count && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->items[i]->length == b->items[i]->length &&
               gf_text_equals(a->items[i]->text, b->items[i]->text);
    return same;
}

gf_defines gf_draw_defines(gf_arena *arena, const gf_draw *draw, gf_stage stage)
{
    static const char *const macros[GF_STAGE_COUNT] = {
        [GF_STAGE_VERTEX] = "VERTEX",
        [GF_STAGE_GEOMETRY] = "GEOMETRY",
        [GF_STAGE_FRAGMENT] = "FRAGMENT"};
    bool shared = false;
    for (gf_stage other = 0; other < GF_STAGE_COUNT; other++)
        shared |= other != stage &&
                  same_text(&draw->stages[other], &draw->stages[stage]);
    if (!shared)
        return draw->defines;
    gf_defines all = {0};
    *GF_PUSH(arena, &all) = (gf_define){macros[stage], "1"};
    append_defines(arena, &all, draw->defines);
    return all;
}

gf_uniform *gf_draw_uniform(const gf_draw *draw, const char *name)
{
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        if (gf_text_equals(draw->uniforms.items[i].name, name))
            return &draw->uniforms.items[i];
    }
    return NULL;
}

gf_image_ref *gf_draw_material_image(const gf_draw *draw)
{
    gf_uniform *image =
        draw->has_material ? gf_draw_uniform(draw, "image") : NULL;
    return image && image->kind == GF_UNIFORM_IMAGE ? &image->image : NULL;
}

/* A sprite with a material shows its transparency, and shrinks a picture
 * without aliasing. */
static void apply_sprite_defaults(const gf_reader *reader, gf_draw *draw)
{
    gf_image_ref *image = gf_draw_material_image(draw);
    if (draw->kind != GF_DRAW_SPRITE || !image)
        return;
    const gf_number *alpha = &draw->color[3];
    if (!gf_label_has(&draw->label, "blend") &&
        (image->kind == GF_IMAGE_TEXTURE || image->kind == GF_IMAGE_PASS ||
         alpha->formula || alpha->constant < 1))
        draw->blend = GF_BLEND_ALPHA;
    const gf_texture *texture = gf_image_texture(reader, image);
    if (texture && gf_texture_is_from_files(texture) && !image->filter_given &&
        !gf_label_has(&texture->label, "filter"))
        image->sampling.filter = GF_FILTER_MIPMAP;
}

/* Only these are merged by name. Any other map is one value: new keyframes must
 * not take over the `loop` of those that they replace. */
static gf_node *merge_draws(gf_arena *arena, const gf_node *under,
                            const gf_node *over)
{
    static const char *const keys[] = {"uniforms", "defines", "attributes"};
    gf_node *whole = gf_node_merge(arena, under, over, 0);
    for (size_t i = 0; i < GF_COUNT(keys); i++) {
        const gf_node *below = gf_node_get(under, keys[i]);
        const gf_node *above = gf_node_get(over, keys[i]);
        if (below && below->kind == GF_NODE_MAP && above &&
            above->kind == GF_NODE_MAP)
            gf_node_put(arena, whole, keys[i],
                        gf_node_merge(arena, below, above, 0));
    }
    return whole;
}

static bool read_draw(gf_reader *reader, gf_term term, gf_pass *pass)
{
    if (pass->draws.count == MAX_DRAWS)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, term.node->span,
                       "a pass has over %d draws", MAX_DRAWS);
    const gf_node *material = NULL;
    if (!read_material(reader, term, &material))
        return false;
    term.node = merge_draws(reader->arena, material, term.node);
    const char *pass_name = reader->random_name;
    reader->random_name =
        gf_arena_format(reader->arena, "%s[%zu]", pass_name, pass->draws.count);
    gf_draw draw = {0};
    if (!gf_object_read(reader, term, &gf_draw_schema, &draw) ||
        !gather_defines(reader, term.scope, &draw))
        return false;
    reader->random_name = pass_name;
    if (draw.kind == GF_DRAW_COMPUTE && !gf_label_has(&pass->label, "compute"))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&draw.label, "compute"),
                       "a compute shader needs a pass of its own, with "
                       "'compute' in place of 'draws'");
    for (size_t i = 0; material && i < draw.uniforms.count; i++) {
        gf_uniform *uniform = &draw.uniforms.items[i];
        uniform->optional = uniform->span.source == material->span.source;
    }
    draw.has_material = material != NULL;
    if (!gf_material_features_add(reader, term.scope, &draw))
        return false;
    apply_sprite_defaults(reader, &draw);
    *GF_PUSH(reader->arena, &pass->draws) = draw;
    return true;
}

static bool read_draws(gf_reader *reader, gf_term term,
                       const gf_node *overrides, gf_pass *pass);

static bool read_group(gf_reader *reader, gf_term use, gf_pass *pass)
{
    gf_term name = gf_term_get(use, "group");
    if (!gf_reader_text(reader, &name, "'group'"))
        return false;
    const gf_node *groups = gf_node_get(use.scope->document, "groups");
    const gf_node *group = gf_node_get(groups, name.node->text);
    if (!group) {
        gf_error(reader->diags, GF_DIAG_UNKNOWN_NAME, name.node->span,
                 "there is no group named '%s'", name.node->text);
        gf_spell spell = {.word = name.node->text};
        for (size_t i = 0; groups && i < groups->entries.count; i++)
            gf_spell_offer(&spell, groups->entries.items[i].key);
        gf_spell_hint(&spell, reader->diags);
        return false;
    }
    gf_node *overrides = gf_node_map(reader->arena, use.node->span);
    for (size_t i = 0; i < use.node->entries.count; i++) {
        if (!gf_text_equals(use.node->entries.items[i].key, "group"))
            *GF_PUSH(reader->arena, &overrides->entries) =
                use.node->entries.items[i];
    }
    return read_draws(reader, (gf_term){group, use.scope}, overrides, pass);
}

static bool read_item(gf_reader *reader, gf_term term, const gf_node *overrides,
                      gf_pass *pass)
{
    if (!gf_object_check_keys(reader, term.node, &gf_draw_schema))
        return false;
    gf_node *whole = merge_draws(reader->arena, term.node, overrides);
    whole->span = term.node->span;
    term.node = whole;
    return gf_node_get(whole, "group") ? read_group(reader, term, pass)
                                       : read_draw(reader, term, pass);
}

static bool read_draws(gf_reader *reader, gf_term term,
                       const gf_node *overrides, gf_pass *pass)
{
    term = gf_term_follow(term);
    if (!gf_reader_spend(reader, 16, term.node->span) ||
        !gf_reader_enter(reader, term.node->span))
        return false;
    const bool list = term.node->kind == GF_NODE_LIST;
    bool read = list || read_item(reader, term, overrides, pass);
    for (size_t i = 0; list && read && i < term.node->entries.count; i++)
        read = read_draws(reader, gf_term_item(term, i), overrides, pass);
    gf_reader_leave(reader);
    return read;
}

bool gf_draws_read(gf_reader *reader, gf_term draws, gf_pass *pass)
{
    return read_draws(reader, draws, NULL, pass);
}
