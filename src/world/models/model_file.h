/* model_file.h: OBJ, glTF, PLY and STL files as models. */
#ifndef GF_WORLD_MODELS_MODEL_FILE_H
#define GF_WORLD_MODELS_MODEL_FILE_H

#include "world/meshes/model.h"

/* The images that a model's parts point to. Zero is empty. */
typedef struct {
    gf_base_texture *items;
    size_t count;
} gf_model_textures;

/* Fills an empty model with the file's meshes where its nodes put them, with
 * their colours and base textures. A material file or a texture that is missing
 * is an error, unless the scene takes placeholders. The caller clears `model`
 * and `textures`, even on failure. */
bool gf_model_read(const gf_scene *scene, gf_file_ref file, gf_model *model,
                   gf_model_textures *textures, gf_diags *diags);

void gf_model_textures_clear(gf_model_textures *textures);

#endif
