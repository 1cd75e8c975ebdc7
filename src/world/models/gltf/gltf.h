/* gltf.h: a glTF 2 file as a rig. */
#ifndef GF_WORLD_MODELS_GLTF_GLTF_H
#define GF_WORLD_MODELS_GLTF_GLTF_H

#include "world/models/gltf/document.h"
#include "world/models/model_assets.h"
#include "world/models/rig.h"

/* Fills an empty rig with the default scene of an open document, and with the
 * animations that `mesh` asks for. The caller clears it, even on failure. */
bool gf_gltf_read_rig(gf_gltf *gltf, const gf_mesh *mesh,
                      gf_model_assets *assets, gf_rig *rig);

#endif
