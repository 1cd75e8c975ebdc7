/* assimp_model.h: OBJ, PLY, STL and glTF 1 files as models. */
#ifndef GF_WORLD_MODELS_ASSIMP_MODEL_H
#define GF_WORLD_MODELS_ASSIMP_MODEL_H

#include "world/meshes/model.h"
#include "world/models/model_assets.h"

/* Fills an empty model with the meshes of the assets' file, which has these
 * `contents`, where its nodes put them. The caller clears it, even on failure.
 */
bool gf_assimp_read_model(gf_model_assets *assets, gf_blob contents, bool gltf,
                          gf_model *model, gf_diags *diags);

#endif
