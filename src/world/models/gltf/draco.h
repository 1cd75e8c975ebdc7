/* draco.h: primitives with KHR_draco_mesh_compression. Draco has no C
 * interface, so Assimp, which links it, serves as the decoder. */
#ifndef GF_WORLD_MODELS_GLTF_DRACO_H
#define GF_WORLD_MODELS_GLTF_DRACO_H

#include "world/models/gltf/accessor.h"

typedef struct {
    const char *name;
    gf_gltf_values values;
} gf_draco_attribute;

/* Zero is a primitive that is not compressed. */
typedef struct {
    gf_gltf *gltf;
    gf_gltf_values indices; /* of triangles */
    GF_LIST(gf_draco_attribute) attributes;
} gf_draco;

/* Fills a zeroed `draco`, which the caller clears even after a fault. */
bool gf_draco_decode(gf_gltf *gltf, const json_t *primitive, gf_draco *draco);
void gf_draco_clear(gf_draco *draco);

/* Like gf_gltf_read(). Returns false for an attribute that is not compressed.
 */
bool gf_draco_take(const gf_draco *draco, const char *name, size_t least,
                   size_t most, gf_gltf_values *values);

#endif
