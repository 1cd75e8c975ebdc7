#include "scene/objects/material_features.h"

#include "base/builtin.h"
#include "base/text.h"
#include "scene/passes/draw.h"
#include "scene/passes/uniform.h"
#include "scene/reader/object.h"

#include <math.h>

#define MATERIALS GF_BUILTIN "shaders/materials/"

enum { MAX_POINT_LIGHTS = 64, MAX_MESH_DEPTH = 1000 };

static const gf_field point_light_fields[] = {
    {GF_LOADED_FIELD(position), .type_doc = "3 numbers, or `NODE.position`",
     .fallback = "[0, 0, 0]", .doc = "Where it is."},
    {GF_LOADED_FIELD(color), .type_doc = "colour", .fallback = "[1, 1, 1]",
     .doc = "Its colour."},
    {GF_LOADED_FIELD(intensity), .type_doc = "number", .fallback = "1",
     .doc = "Multiplies the colour. At a distance `d`, the light is divided by "
            "`1 + d * d`."},
    {GF_LOADED_FIELD(range), .type_doc = "number", .fallback = "20",
     .doc = "The distance by which it has faded to nothing."},
    {0},
};

const gf_schema gf_point_light_schema = {
    .title = "point light",
    .doc = "A lamp or a fire that lights the built-in materials. It casts no "
           "shadows.",
    .size_bytes = sizeof(gf_label),
    .fields = point_light_fields,
};

static void define(gf_reader *reader, gf_draw *draw, const char *name,
                   size_t value)
{
    *GF_PUSH(reader->arena, &draw->defines) =
        (gf_define){name, gf_arena_format(reader->arena, "%zu", value)};
}

/* They are a material's defaults, so the draw's own values win. */
static bool add_uniforms(gf_reader *reader, gf_term map, gf_draw *draw)
{
    gf_uniforms more = {0};
    if (!gf_uniforms_read(reader, map, &more))
        return false;
    for (size_t i = 0; i < more.count; i++) {
        more.items[i].optional = true;
        if (!gf_draw_uniform(draw, more.items[i].name))
            *GF_PUSH(reader->arena, &draw->uniforms) = more.items[i];
    }
    return true;
}

static bool add_point_light(gf_reader *reader, gf_term light, size_t index,
                            gf_draw *draw)
{
    light = gf_term_follow(light);
    if (!gf_object_check_keys(reader, light.node, &gf_point_light_schema))
        return false;
    gf_node *members = gf_node_map(reader->arena, light.node->span);
    for (const gf_field *field = point_light_fields; field->key; field++) {
        const gf_node *value = gf_node_get(light.node, field->key);
        gf_node_put(reader->arena, members,
                    gf_arena_format(reader->arena, "point_lights[%zu].%s",
                                    index, field->key),
                    value ? value : gf_field_default(reader, field));
    }
    return add_uniforms(reader, (gf_term){members, light.scope}, draw);
}

static bool add_point_lights(gf_reader *reader, gf_scope *scope, gf_draw *draw)
{
    const gf_variable *points = gf_scope_variable(scope, "light.points");
    if (!points)
        return true;
    const gf_term list = gf_term_follow(points->value);
    if (!gf_reader_expect(reader, list.node, GF_NODE_LIST, "'points'"))
        return false;
    const size_t count = list.node->entries.count;
    if (count > MAX_POINT_LIGHTS)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, list.node->span,
                       "at most %d point lights are allowed", MAX_POINT_LIGHTS);
    if (count)
        define(reader, draw, "GF_POINT_LIGHTS", count);
    for (size_t i = 0; i < count; i++) {
        if (!add_point_light(reader, gf_term_item(list, i), i, draw))
            return false;
    }
    return true;
}

/* A mesh that cannot be read has had its error. */
static bool holds_gltf(gf_reader *reader, gf_ref ref, int depth)
{
    gf_mesh *mesh = ref.name && depth < MAX_MESH_DEPTH
                        ? gf_member_read(reader, GF_SECTION_MESHES, ref.index)
                        : NULL;
    if (!mesh || mesh->searched)
        return mesh && mesh->holds_gltf;
    mesh->searched = true;
    mesh->holds_gltf = gf_mesh_is_gltf(mesh) ||
                       holds_gltf(reader, mesh->repeat.mesh, depth + 1) ||
                       holds_gltf(reader, mesh->scatter.mesh, depth + 1);
    for (size_t i = 0; !mesh->holds_gltf && i < mesh->parts.count; i++)
        mesh->holds_gltf =
            holds_gltf(reader, mesh->parts.items[i].mesh, depth + 1);
    return mesh->holds_gltf;
}

static bool is_built_in(gf_sources shader, const char *name)
{
    return shader.count && gf_text_starts(shader.items[0]->path, MATERIALS) &&
           gf_text_equals(shader.items[0]->path + sizeof MATERIALS - 1, name);
}

/* An author's vertex shader need not write the inputs that only glTF needs. */
static bool add_gltf(gf_reader *reader, gf_scope *scope, gf_draw *draw)
{
    const bool lit = is_built_in(draw->fragment, "lit.frag");
    if (!lit && !is_built_in(draw->fragment, "unlit.frag") &&
        !(is_built_in(draw->fragment, "shadow.frag") &&
          is_built_in(draw->vertex, "shadow.vert") && !draw->geometry.count))
        return true;
    define(reader, draw, "GF_GLTF", 1);
    if (lit && !draw->vertex.count && !draw->geometry.count)
        define(reader, draw, "GF_GLTF_MAPS", 1);
    const gf_source *source =
        gf_inputs_text(reader->scene->inputs, MATERIALS "gltf/bindings.yaml",
                       draw->label.span, reader->diags);
    const gf_node *node =
        source ? gf_node_parse(reader->arena, source, reader->diags) : NULL;
    return node &&
           add_uniforms(reader, (gf_term){gf_node_get(node, "all"), scope},
                        draw) &&
           (!lit ||
            add_uniforms(reader, (gf_term){gf_node_get(node, "lit"), scope},
                         draw));
}

static bool add_flipbook(gf_reader *reader, gf_draw *draw)
{
    const gf_uniform *cells = gf_draw_uniform(draw, "flipbook");
    if (!cells || !gf_text_starts(draw->fragment.items[0]->path, MATERIALS))
        return true;
    for (size_t i = 0; i < cells->count; i++) {
        const gf_number *side = &cells->numbers[i];
        if (side->formula || side->constant < 1 ||
            side->constant != floor(side->constant))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, cells->value_span,
                           "'flipbook' needs whole numbers of columns and "
                           "rows, from 1");
    }
    define(reader, draw, "GF_FLIPBOOK", 1);
    return true;
}

bool gf_material_features_add(gf_reader *reader, gf_scope *scope, gf_draw *draw)
{
    const bool gltf = holds_gltf(reader, draw->mesh, 0);
    if (!draw->has_material)
        return true;
    return add_flipbook(reader, draw) &&
           (!gltf || add_gltf(reader, scope, draw)) &&
           (!gf_draw_uniform(draw, "light_color") ||
            add_point_lights(reader, scope, draw));
}

bool gf_draw_may_blend(const gf_reader *reader, const gf_draw *draw)
{
    const gf_mesh *mesh =
        draw->mesh.name
            ? reader->members[GF_SECTION_MESHES].items[draw->mesh.index].object
            : NULL;
    return mesh && mesh->holds_gltf && !gf_label_has(&draw->label, "blend");
}
