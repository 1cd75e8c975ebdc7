/* animations.h: the animations of a glTF file that a mesh asks for. */
#ifndef GF_WORLD_MODELS_GLTF_ANIMATIONS_H
#define GF_WORLD_MODELS_GLTF_ANIMATIONS_H

#include "world/models/gltf/document.h"
#include "world/models/rig.h"

/* Adds their channels to a rig whose nodes are those of the file. */
bool gf_gltf_read_animations(gf_gltf *gltf, const gf_mesh *mesh, gf_rig *rig);

#endif
