/* Reads a .gltf or a .glb, plays all its animations, and poses it. */
#include "base/text.h"
#include "world/meshes/mesh_view.h"
#include "world/models/gltf/gltf.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Files beside it are not the parser's work, nor is Draco. */
static bool stands_alone(json_t *json)
{
    const char *uri = json_string_value(json_object_get(json, "uri"));
    bool alone = (!uri || gf_text_starts(uri, "data:")) &&
                 !json_object_get(json, "KHR_draco_mesh_compression");
    for (void *at = json_object_iter(json); at;
         at = json_object_iter_next(json, at))
        alone &= stands_alone(json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(json); i++)
        alone &= stands_alone(json_array_get(json, i));
    return alone;
}

static void check(const gf_drawable *drawable)
{
    for (size_t p = 0; p < drawable->part_count; p++) {
        const gf_geometry *part = gf_drawable_part(drawable, p);
        for (size_t i = 0; i < part->index_count; i++) {
            if (part->indices[i] >= part->vertex_count)
                abort();
        }
    }
}

static bool pose(gf_rig *rig, bool apply_skins, gf_diags *diags)
{
    gf_model model = {0};
    gf_mesh_view view = {0};
    gf_drawable drawable = {0};
    gf_rig_seek(rig, 0, false);
    bool posed = gf_rig_build_still(rig, true, &model, GF_NOWHERE, diags);
    gf_rig_seek(rig, 1.25, apply_skins);
    posed =
        posed && gf_rig_build_live(rig, apply_skins, &model, GF_NOWHERE, diags);
    for (size_t i = 0; i < model.count; i++)
        model.parts[i].revision = 1;
    posed = posed &&
            gf_mesh_view_show(
                &view, &(gf_mesh_view_desc){.pose = {&model}, .ahead = GF_UP},
                &drawable, diags);
    if (posed)
        check(&drawable);
    gf_mesh_view_clear(&view);
    gf_model_clear(&model);
    return posed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const gf_scene scene = {0};
    const gf_mesh mesh = {.file = {"a.gltf"},
                          .animation = {(const char *[]){"all"}, 1, 1}};
    gf_diags diags = {0};
    gf_gltf gltf = {.scene = &scene, .file = mesh.file, .diags = &diags};
    gf_model_assets assets;
    gf_model_assets_init(&assets, &scene, mesh.file, true);
    memset(assets.wanted_maps, true, sizeof assets.wanted_maps);
    gf_rig rig = {0};
    bool read = gf_gltf_open(&gltf, (gf_gltf_bytes){bytes, size});
    if (read && gltf.root && stands_alone(gltf.root))
        read = gf_gltf_read_rig(&gltf, &mesh, &assets, &rig) &&
               pose(&rig, size & 1, &diags);
    if (read == gf_diags_failed(&diags))
        abort(); /* a failure without a message, or the reverse */
    gf_gltf_close(&gltf);
    gf_rig_clear(&rig);
    gf_model_assets_clear(&assets);
    gf_diags_clear(&diags);
    return 0;
}
