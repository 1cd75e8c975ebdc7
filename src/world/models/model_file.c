#include "world/models/model_file.h"

#include "base/path.h"
#include "base/text.h"
#include "world/models/assimp_model.h"
#include "world/models/gltf/gltf.h"
#include "world/models/model_bytes.h"

static bool seek(gf_rig *rig, const gf_mesh *mesh, double seconds,
                 gf_diags *diags)
{
    if (gf_label_has(&mesh->label, "time") &&
        !gf_numbers_at(&mesh->time, 1, seconds, &seconds, diags))
        return false;
    gf_rig_seek(rig, seconds, mesh->loop);
    return true;
}

static bool read_with_assimp(gf_model_file *file, const gf_scene *scene,
                             const gf_mesh *mesh, gf_blob contents,
                             gf_model *model, gf_diags *diags)
{
    for (size_t i = 0; i < mesh->animation.count; i++) {
        if (!gf_text_equals(mesh->animation.items[i], "none"))
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                           gf_label_span(&mesh->label, "animation"),
                           "animations are read only from glTF 2, which '%s' "
                           "is not",
                           mesh->file.path);
    }
    gf_model_assets_init(&file->assets, scene, mesh->file, false);
    return gf_assimp_read_model(&file->assets, contents, gf_mesh_is_gltf(mesh),
                                model, diags);
}

static bool read_contents(gf_model_file *file, const gf_scene *scene,
                          const gf_mesh *mesh, gf_blob *contents,
                          gf_model *model, gf_diags *diags)
{
    const char *fault = gf_model_bytes_prepare(mesh->file.path, contents);
    if (fault)
        return gf_model_fail(mesh->file, fault, diags);
    gf_gltf gltf = {.scene = scene, .file = mesh->file, .diags = diags};
    bool read =
        !gf_mesh_is_gltf(mesh) ||
        gf_gltf_open(&gltf, (gf_gltf_bytes){contents->bytes, contents->size});
    if (read && gltf.root) {
        gf_model_assets_init(&file->assets, scene, mesh->file, true);
        read = gf_gltf_read_rig(&gltf, mesh, &file->assets, &file->rig);
    } else if (read) {
        read = read_with_assimp(file, scene, mesh, *contents, model, diags);
    }
    gf_gltf_close(&gltf);
    return read;
}

static bool check_kind(gf_file_ref file, gf_diags *diags)
{
    static const char *const extensions[] = {".obj", ".gltf", ".glb", ".ply",
                                             ".stl"};
    for (size_t i = 0; i < GF_COUNT(extensions); i++) {
        if (gf_path_has_extension(file.path, extensions[i]))
            return true;
    }
    gf_error(diags, GF_DIAG_BAD_VALUE, file.span,
             "'%s' is not a kind of model that can be read", file.path);
    gf_hint(diags, "export it as .glb, .gltf, .obj, .ply or .stl");
    return false;
}

bool gf_model_file_read(gf_model_file *file, const gf_scene *scene,
                        const gf_mesh *mesh, gf_model *model, gf_diags *diags)
{
    gf_blob contents;
    if (!check_kind(mesh->file, diags) ||
        !gf_inputs_blob(scene->inputs, mesh->file.path, mesh->file.span,
                        &contents, diags))
        return false;
    const bool read = read_contents(file, scene, mesh, &contents, model, diags);
    gf_blob_clear(&contents);
    const bool plays = !gf_label_has(&mesh->label, "time") ||
                       !gf_numbers_are_constant(&mesh->time, 1);
    if (!read || !seek(&file->rig, mesh, 0, diags) ||
        !gf_rig_build_still(&file->rig, plays, model, mesh->file.span, diags))
        return false;
    return file->rig.items.count > 0 || gf_model_vertex_count(model) > 0 ||
           gf_model_fail(mesh->file, "it has no geometry", diags);
}

bool gf_model_file_pose(gf_model_file *file, const gf_mesh *mesh,
                        double seconds, bool apply_skins, gf_model *model,
                        gf_diags *diags)
{
    return seek(&file->rig, mesh, seconds, diags) &&
           gf_rig_build_live(&file->rig, apply_skins, model, mesh->file.span,
                             diags);
}

void gf_model_file_clear(gf_model_file *file)
{
    gf_rig_clear(&file->rig);
    gf_model_assets_clear(&file->assets);
}
