/* tile.h: the part of a very large pass that is being drawn. */
#ifndef GF_SCENE_PASSES_TILE_H
#define GF_SCENE_PASSES_TILE_H

#include "base/units.h"

/* Shaders, cameras and sprites see `whole`; the targets hold only the tile. */
typedef struct {
    gf_size whole, size;
    int left, bottom; /* of the tile, within the whole; both are even */
} gf_tile;

#endif
