/* primitive.h: the vertices, indices and morph targets of a glTF mesh. */
#ifndef GF_WORLD_MODELS_GLTF_PRIMITIVE_H
#define GF_WORLD_MODELS_GLTF_PRIMITIVE_H

#include "world/models/gltf/materials.h"
#include "world/models/rig.h"

/* Fills a zeroed primitive, which the caller clears even after a fault. One
 * with no positions stays empty. Its lists go in `arena`. */
bool gf_gltf_read_primitive(gf_gltf_materials *materials, const json_t *json,
                            gf_arena *arena, gf_rig_primitive *primitive);

#endif
