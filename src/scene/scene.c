#include "scene/scene.h"

#include "base/text.h"
#include "scene/objects/material_features.h"
#include "scene/passes/draw.h"
#include "scene/reader/object.h"
#include "scene/values/expression.h"
#include "scene/values/sound.h"

enum { FORMAT_VERSION = 1 };

#define LIGHT_FIELD(name, kind)                                                \
    .key = #name, .type = GF_FIELD_##kind, .offset = GF_NO_MEMBER

static const gf_field light_fields[] = {
    {LIGHT_FIELD(direction, NUMBER), .count = 3, .fallback = "[0.4, 0.8, 0.5]",
     .doc = "Towards the sun."},
    {LIGHT_FIELD(color, COLOR), .fallback = "[0.8, 0.76, 0.68]",
     .doc = "Of the sun."},
    {LIGHT_FIELD(sky, COLOR), .fallback = "[0.32, 0.36, 0.44]",
     .doc = "Ambient light from above."},
    {LIGHT_FIELD(ground, COLOR), .fallback = "[0.18, 0.16, 0.14]",
     .doc = "Ambient light from below."},
    {LIGHT_FIELD(haze_color, COLOR), .fallback = "[0.7, 0.76, 0.84]",
     .doc = "What distant things fade to."},
    {LIGHT_FIELD(haze, NUMBER), .fallback = "0",
     .doc = "Density for each unit of distance."},
    {LIGHT_FIELD(points, OBJECTS), .schema = &gf_point_light_schema,
     .fallback = "[]", .doc = "Point lights."},
    {0},
};

const gf_schema gf_light_schema = {
    .title = "light",
    .doc = "For the built-in materials. Any value can use these as "
           "`light.direction` and so on.",
    .size_bytes = sizeof(gf_label),
    .fields = light_fields,
};

static bool read_version(gf_reader *reader, const gf_node *node, void *field)
{
    double version = 0;
    if (node->kind == GF_NODE_TEXT && gf_real_parse(node->text, &version) &&
        version == FORMAT_VERSION) {
        *(int *)field = FORMAT_VERSION;
        return true;
    }
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, node->span,
             "this goldframe reads scenes of version %d", FORMAT_VERSION);
    if (version > FORMAT_VERSION)
        gf_hint(reader->diags, "this scene needs a newer goldframe");
    return false;
}

#define SECTION(name, member_schema)                                           \
    .key = #name, .type = GF_FIELD_NAMED, .offset = GF_NO_MEMBER,              \
    .schema = &(member_schema)

static const gf_field fields[] = {
    {GF_FIELD(gf_scene, version, CUSTOM), .read = read_version, .fallback = "1",
     .type_doc = "1", .doc = "Of the scene format."},
    {GF_FIELD(gf_scene, size, SIZE), .fallback = "640x360",
     .doc = "Of a frame, in pixels."},
    {GF_FIELD(gf_scene, fps, RATE), .fallback = "30",
     .doc = "Frame n is at t = n / fps."},
    {GF_FIELD(gf_scene, duration, REAL), .fallback = "4", .above_min = true,
     .max = 1e9, .doc = "In seconds."},
    {GF_FIELD(gf_scene, seed, INT), .fallback = "0",
     .doc = "For everything that is random."},
    {GF_FIELD(gf_scene, alpha, BOOL), .fallback = "false",
     .doc = "Keep transparency; otherwise frames are opaque, as in a window."},
    {GF_FIELD(gf_scene, loop, BOOL), .fallback = "false",
     .doc = "The end joins the start, which `goldframe test` checks."},
    {GF_FIELD(gf_scene, sound, CUSTOM), .read = gf_sound_read,
     .type_doc = "file or `none`",
     .doc = "The sound of an MP4, WebM or MOV. By default, the sounds that the "
            "scene listens to, or else that of its first video with any."},
    {GF_LOADED_FIELD(include), .type_doc = "file or list of files",
     .doc = "Other scene files to start from. Maps such as `params` are merged "
            "by name, and this file wins."},
    {GF_LOADED_FIELD(include_folders), .type_doc = "folder or list of folders",
     .doc = "Searched by `#include`, after the including file's folder and the "
            "scene's."},
    {GF_LOADED_FIELD(params), .type_doc = "map",
     .doc = "Named values, which `--set` and `with` can replace. One that "
            "starts with `_` is a step in a calculation, and is not listed."},
    {SECTION(inputs, gf_input_schema),
     .doc = "Named images, which `--set` and `with` can replace."},
    {GF_LOADED_FIELD(defines), .type_doc = "map, or list of names",
     .doc = "Macros for every shader of this file."},
    {GF_FIELD(gf_scene, camera, OBJECT), .schema = &gf_camera_schema,
     .doc = "For passes that have none of their own."},
    {GF_LOADED_FIELD(light), .schema = &gf_light_schema,
     .doc = "Sun, ambient light and haze."},
    {SECTION(textures, gf_texture_schema), .doc = "Images for shaders."},
    {SECTION(buffers, gf_buffer_schema),
     .doc = "Bytes that shaders read and write."},
    {SECTION(meshes, gf_mesh_schema), .doc = "Geometry."},
    {SECTION(nodes, gf_scene_node_schema),
     .doc = "Named places that things move with."},
    {SECTION(paths, gf_path_schema), .doc = "Lines through space."},
    {SECTION(particles, gf_particles_schema), .doc = "Particle systems."},
    {SECTION(streams, gf_stream_schema),
     .doc = "Strips that flow along paths."},
    {SECTION(groups, gf_draw_schema),
     .type_doc = "map of name to list of draws",
     .doc = "Draws to use in several passes or scenes."},
    {.key = "passes",
     .type = GF_FIELD_OBJECTS,
     .offset = GF_NO_MEMBER,
     .schema = &gf_pass_schema,
     .doc = "Run in order; the last one is the picture. Required, unless the "
            "file has `shots` or `test.calls`."},
    {.key = "shots",
     .type = GF_FIELD_OBJECTS,
     .offset = GF_NO_MEMBER,
     .schema = &gf_shot_schema,
     .doc = "In place of `passes`: scenes that are shown one after another."},
    {GF_FIELD(gf_scene, test, OBJECT), .schema = &gf_test_plan_schema,
     .doc = "What `goldframe test` checks."},
    {0},
};

const gf_schema gf_scene_schema = {
    .title = "scene",
    .doc = "The top level of a scene file or of an effect.",
    .size_bytes = sizeof(gf_scene),
    .fields = fields,
};

bool gf_scene_find_pass(const gf_scene *scene, const char *name, gf_span origin,
                        size_t *index, gf_diags *diags)
{
    gf_arena arena = {0};
    const char **names =
        GF_NEW_ARRAY(&arena, const char *, scene->passes.count + 1);
    for (size_t i = 0; i < scene->passes.count; i++)
        names[i] = scene->passes.items[i].label.name;
    const int found = gf_spell_choose(name, names, "the pass", origin, diags);
    gf_arena_clear(&arena);
    if (found >= 0)
        *index = (size_t)found;
    return found >= 0;
}

gf_glsl_desc gf_scene_shader(const gf_scene *scene, const gf_draw *draw,
                             gf_stage stage)
{
    return (gf_glsl_desc){
        .stage = stage,
        .parts = draw->stages[stage],
        .defines = gf_draw_defines(&scene->inputs->arena, draw, stage),
        .include_folders = scene->include_folders,
        .web = draw->web,
    };
}

bool gf_scene_require_picture(const gf_scene *scene, gf_diags *diags)
{
    if (!scene->only_calls)
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, scene->label.span,
             "there is nothing to draw: the scene has calls, but no 'passes'");
    gf_hint(diags, "`goldframe test` runs the calls");
    return false;
}

void gf_scene_destroy(gf_scene *scene)
{
    if (scene) {
        for (size_t i = 0; i < scene->shots.count; i++)
            gf_scene_destroy(scene->shots.items[i].scene);
        gf_formulas_destroy(scene->formulas);
        scene->formulas = NULL;
    }
}
