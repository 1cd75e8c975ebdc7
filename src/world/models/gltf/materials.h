/* materials.h: the materials, textures and samplers of a glTF file. */
#ifndef GF_WORLD_MODELS_GLTF_MATERIALS_H
#define GF_WORLD_MODELS_GLTF_MATERIALS_H

#include "world/models/gltf/document.h"
#include "world/models/model_assets.h"

/* u' = m[0] u + m[1] v + m[2], and v' likewise from m[3] on. */
typedef struct {
    double m[6];
} gf_uv_transform;

/* Where a vertex's `uv` or `uv1` comes from. */
typedef struct {
    size_t set;                /* the n of TEXCOORD_n */
    bool needed;               /* a texture that is read uses it */
    gf_uv_transform transform; /* which also turns v upwards */
} gf_uv_source;

typedef struct {
    const gf_material *material; /* in the assets */
    gf_uv_source uvs[2];
} gf_gltf_material;

/* Zero but for the first two members. It needs no clearing. */
typedef struct {
    gf_gltf *gltf;
    gf_model_assets *assets;
    gf_gltf_material *materials;    /* each once it is used; then the default */
    const gf_base_texture **images; /* two each: as stored, and opaque */
} gf_gltf_materials;

/* The material of a mesh's primitive. Returns NULL after a fault. */
const gf_gltf_material *gf_gltf_material_of(gf_gltf_materials *known,
                                            const json_t *primitive);

#endif
