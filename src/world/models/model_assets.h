/* model_assets.h: the images and materials that a model file's parts point to,
 * whichever reader makes them. */
#ifndef GF_WORLD_MODELS_MODEL_ASSETS_H
#define GF_WORLD_MODELS_MODEL_ASSETS_H

#include "world/models/material.h"

/* Zero is empty. */
typedef struct {
    const gf_scene *scene;
    gf_file_ref file;
    /* What the scene's draws bind. Other images are not read. */
    bool wanted_maps[GF_MAP_COUNT];
    bool wants_materials; /* more than `mesh.texture` */
    GF_LIST(gf_base_texture *) textures;
    gf_arena arena;
} gf_model_assets;

/* Of a model that is not `gltf`, built-in materials show only `mesh.texture`.
 */
void gf_model_assets_init(gf_model_assets *assets, const gf_scene *scene,
                          gf_file_ref file, bool gltf);
void gf_model_assets_clear(gf_model_assets *assets);

/* A new material, with the defaults. */
gf_material *gf_model_assets_material(gf_model_assets *assets);

/* These return NULL with a located error on failure. Colour profiles are
 * ignored for `data`. A missing file is a test card if the scene takes
 * placeholders. */
gf_base_texture *gf_model_assets_read(gf_model_assets *assets, const char *name,
                                      bool data, gf_diags *diags);
gf_base_texture *gf_model_assets_decode(gf_model_assets *assets,
                                        const uint8_t *bytes, size_t size,
                                        bool data, gf_diags *diags);

/* The same colours with full alpha: `texture` itself, or a copy. */
const gf_base_texture *gf_model_assets_opaque(gf_model_assets *assets,
                                              const gf_base_texture *texture,
                                              gf_diags *diags);

/* Finds a file that the model at `model_path` names. Exporters write Windows
 * paths, URL escapes, and folders that exist only on the artist's machine. */
const char *gf_model_side_file(gf_inputs *inputs, const char *model_path,
                               const char *name);

/* Adds "cannot read model" with the reason, and returns false. */
bool gf_model_fail(gf_file_ref file, const char *reason, gf_diags *diags);

#endif
