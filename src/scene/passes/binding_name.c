#include "scene/passes/binding_name.h"

#include "base/text.h"
#include "scene/passes/image_name.h"
#include "scene/passes/uniform.h"

#include <string.h>

#define MESH "mesh."

const gf_binding_name gf_binding_names[] = {
    {"pass.size", GF_BIND_RESOLUTION, "Width and height of the pass."},
    {"pass.face", GF_BIND_CUBE_FACE, "0 to 5, in a cube pass."},
    {"clock.frame", GF_BIND_FRAME, "The frame's number."},
    {"camera.position", GF_BIND_CAMERA_POSITION, "In world space."},
    {"camera.direction", GF_BIND_CAMERA_DIRECTION, "Where it looks; length 1."},
    {"camera.near", GF_BIND_CAMERA_NEAR, "Distance of the near plane."},
    {"camera.far", GF_BIND_CAMERA_FAR, "Distance of the far plane."},
    {"matrix.model", GF_BIND_MODEL, "Mesh to world space."},
    {"matrix.view", GF_BIND_VIEW, "World to view space."},
    {"matrix.projection", GF_BIND_PROJECTION, "View to clip space."},
    {"matrix.model_view", GF_BIND_MODEL_VIEW, "Mesh to view space."},
    {"matrix.view_projection", GF_BIND_VIEW_PROJECTION, "World to clip space."},
    {"matrix.model_view_projection", GF_BIND_MODEL_VIEW_PROJECTION,
     "Mesh to clip space."},
    {"matrix.normal", GF_BIND_NORMAL, "Normals to world space."},
    {"matrix.view_normal", GF_BIND_VIEW_NORMAL, "Normals to view space."},
    {"mesh.joints", GF_BIND_JOINTS,
     "An array: the matrix of each joint of a skin, at the scene's time."},
    {0},
};

static bool find_node_binding(gf_reader *reader, const gf_scope *scope,
                              const char *name, gf_uniform *uniform)
{
    const char *dot = strrchr(name, '.');
    if (!dot ||
        !gf_scope_find(scope, GF_SECTION_NODES,
                       gf_arena_copy(reader->arena, name, (size_t)(dot - name)),
                       &uniform->node))
        return false;
    const bool matrix = gf_text_equals(dot, ".matrix");
    uniform->binding = matrix ? GF_BIND_NODE_MATRIX : GF_BIND_NODE_POSITION;
    return matrix || (gf_text_equals(dot, ".position") && !uniform->inverse);
}

static bool find_listed(const char *name, gf_uniform *uniform)
{
    for (const gf_binding_name *known = gf_binding_names; known->name;
         known++) {
        uniform->binding = known->binding;
        if (gf_text_equals(known->name, name))
            return !uniform->inverse || gf_text_starts(name, "matrix.");
    }
    return false;
}

/* PASS.camera.X or PASS.matrix.X, where PASS may also be an effect's input. */
static bool find_other_camera(gf_reader *reader, gf_scope *scope,
                              const char *name, gf_uniform *uniform)
{
    const size_t length = strcspn(name, ".");
    const char *rest = name + length;
    uniform->other_camera =
        (gf_text_starts(rest, ".camera.") ||
         gf_text_starts(rest, ".matrix.")) &&
        find_listed(rest + 1, uniform) &&
        gf_image_name_find_pass(reader, scope,
                                gf_arena_copy(reader->arena, name, length),
                                &uniform->camera_pass);
    return uniform->other_camera;
}

static bool find_material(gf_reader *reader, const char *name,
                          gf_uniform *uniform)
{
    uniform->binding = GF_BIND_MATERIAL;
    return gf_text_starts(name, MESH) && !uniform->inverse &&
           gf_material_property_find(reader->arena, name + strlen(MESH),
                                     &uniform->property, NULL) &&
           !gf_material_property_is_texture(uniform->property);
}

bool gf_binding_name_read(gf_reader *reader, gf_term term, gf_uniform *uniform)
{
    if (term.node->kind != GF_NODE_TEXT || !strchr(term.node->text, '.'))
        return false;
    const char *name = term.node->text;
    gf_uniform found = *uniform;
    found.kind = GF_UNIFORM_BINDING;
    found.inverse = gf_text_ends(name, ".inverse");
    if (found.inverse)
        name = gf_arena_copy(reader->arena, name,
                             strlen(name) - strlen(".inverse"));
    if (!find_listed(name, &found) &&
        !find_node_binding(reader, term.scope, name, &found) &&
        !find_other_camera(reader, term.scope, name, &found) &&
        !find_material(reader, name, &found))
        return false;
    *uniform = found;
    return true;
}

void gf_binding_name_suggest(gf_reader *reader, const char *text)
{
    gf_spell spell = {.word = text};
    for (const gf_binding_name *known = gf_binding_names; known->name; known++)
        gf_spell_offer(&spell, known->name);
    gf_material_property property;
    const char *nearest = NULL;
    if (gf_text_starts(text, MESH) &&
        !gf_material_property_find(reader->arena, text + strlen(MESH),
                                   &property, &nearest) &&
        nearest)
        gf_spell_offer(&spell,
                       gf_arena_format(reader->arena, MESH "%s", nearest));
    gf_spell_hint(&spell, reader->diags);
}
