/* material.h: the properties of a model's material, which a scene binds as
 * `mesh.NAME`. One table gives their names, defaults and places in glTF. */
#ifndef GF_SCENE_OBJECTS_MATERIAL_H
#define GF_SCENE_OBJECTS_MATERIAL_H

#include "base/spell.h"

/* Those that the code reads. The tables go on with glTF's extensions. */
enum {
    GF_MAP_SHOWN, /* `mesh.texture`: the base colour, opaque if the mode is */
    GF_MAP_BASE_COLOR,
    GF_MAP_NORMAL,
    GF_MAP_EMISSIVE,
    GF_MAP_SPECULAR,
    GF_MAP_HEIGHT,
    GF_MAP_COUNT = 22,
};

enum {
    GF_FACTOR_BASE_COLOR,
    GF_FACTOR_EMISSIVE,
    GF_FACTOR_SPECULAR_COLOR,
    GF_FACTOR_SHININESS,
    GF_FACTOR_ALPHA_MODE,   /* a gf_alpha_mode */
    GF_FACTOR_ALPHA_CUTOFF, /* zero unless the mode is GF_ALPHA_MODE_MASK */
    GF_FACTOR_DOUBLE_SIDED,
    GF_FACTOR_UNLIT,
    GF_FACTOR_COUNT = 34,
};

typedef enum {
    GF_ALPHA_MODE_OPAQUE,
    GF_ALPHA_MODE_MASK,
    GF_ALPHA_MODE_BLEND
} gf_alpha_mode;

/* `gltf` is the path from a material to the property, or NULL. */
typedef struct {
    const char *name, *gltf;
    float absent[3]; /* the colour that stands for a map that is not there */
} gf_material_map_row;

typedef struct {
    const char *name, *gltf;
    int count;
    float fallback[4];
} gf_material_factor_row;

extern const gf_material_map_row gf_material_maps[GF_MAP_COUNT];
extern const gf_material_factor_row gf_material_factors[GF_FACTOR_COUNT];

typedef enum {
    GF_PROPERTY_TEXTURE,      /* normal_texture, as stored */
    GF_PROPERTY_SRGB_TEXTURE, /* linear_emissive_texture, decoded from sRGB */
    GF_PROPERTY_PRESENT,      /* has_normal_texture */
    GF_PROPERTY_UV_SET,       /* normal_uv_set */
    GF_PROPERTY_UV_TRANSFORM, /* normal_uv_transform */
    GF_PROPERTY_FACTOR,
} gf_material_property_kind;

/* Zero is `mesh.texture`. */
typedef struct {
    gf_material_property_kind kind;
    size_t index; /* of the map or the factor */
} gf_material_property;

/* `name` is what follows "mesh.". If there is no such property, and `hint` is
 * not NULL, it gets the nearest name, or NULL; that lives in `arena`. */
bool gf_material_property_find(gf_arena *arena, const char *name,
                               gf_material_property *property,
                               const char **hint);

static inline bool gf_material_property_is_texture(gf_material_property which)
{
    return which.kind == GF_PROPERTY_TEXTURE ||
           which.kind == GF_PROPERTY_SRGB_TEXTURE;
}

/* The shape of one that is not a texture: 1 to 4 rows, and 1 or 3 columns. */
int gf_material_property_rows(gf_material_property property);
int gf_material_property_columns(gf_material_property property);

#endif
