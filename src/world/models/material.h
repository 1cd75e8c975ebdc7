/* material.h: the textures and factors of one part of a model. */
#ifndef GF_WORLD_MODELS_MATERIAL_H
#define GF_WORLD_MODELS_MATERIAL_H

#include "scene/objects/material.h"
#include "world/drawable.h"

typedef struct {
    const gf_base_texture *texture; /* NULL if the material has none */
    gf_sampling sampling;
    int uv_set; /* 0 for `uv`, 1 for `uv1`; -1 if neither serves */
    float uv_transform[3][3]; /* from those, by column */
} gf_material_map;

struct gf_material {
    gf_material_map maps[GF_MAP_COUNT];
    float factors[GF_FACTOR_COUNT][4];
    bool gltf; /* its alpha mode and its sides decide how it is drawn */
};

/* With mipmaps, and repeating unless the texture is clamped. It may be NULL. */
gf_material_map gf_material_plain_map(const gf_base_texture *texture);

/* No textures, and every factor's default. */
void gf_material_init(gf_material *material);

/* Works out the colours of a glTF part from those in its vertices' `data`. */
void gf_material_color_vertices(gf_geometry *part);

/* These take any geometry, with a material or without. */
gf_material_map gf_material_map_of(const gf_geometry *part, size_t map);
bool gf_material_blends(const gf_geometry *part);

/* For a property that is not a texture; by column. The rest is left alone. */
void gf_material_evaluate(const gf_geometry *part,
                          gf_material_property property, double result[4][4]);

/* The model's sampler, but for what the reader of `image` asks for itself. */
gf_sampling gf_material_sampling(const gf_geometry *part, size_t map,
                                 const gf_image_ref *image);

#endif
