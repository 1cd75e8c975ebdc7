/* mtl.h: the texture options of an OBJ's material file, which Assimp drops, or
 * takes for part of the file's name. */
#ifndef GF_WORLD_MODELS_MTL_H
#define GF_WORLD_MODELS_MTL_H

#include "base/file.h"

/* The options of one material's `map_Kd`. */
typedef struct {
    const char *material;
    float scale[2], offset[2]; /* uv * scale + offset */
    bool clamped;
} gf_mtl_map;

typedef GF_LIST(gf_mtl_map) gf_mtl_maps;

/* Appends the -s, -o and -clamp of each `map_Kd`, and blanks them in `blob`. */
void gf_mtl_take_options(gf_arena *arena, gf_blob *blob, gf_mtl_maps *maps);

/* Returns NULL if the material has no `map_Kd`. */
const gf_mtl_map *gf_mtl_find(const gf_mtl_maps *maps, const char *material);

#endif
