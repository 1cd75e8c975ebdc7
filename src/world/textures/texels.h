/* texels.h: the pixels of one image of a texture. */
#ifndef GF_WORLD_TEXTURES_TEXELS_H
#define GF_WORLD_TEXTURES_TEXELS_H

#include "image/image.h"
#include "scene/scene.h"

typedef enum { GF_TEXELS_2D, GF_TEXELS_CUBE, GF_TEXELS_3D } gf_texels_shape;

/* Row 0 of `image` is v = 0, as a driver wants it; the stride may be negative.
 * The faces of a cube and the slices of a volume follow each other in it. */
typedef struct {
    gf_texels_shape shape;
    int width, height, layers;
    gf_image image; /* width by height * layers; the caller clears it */
} gf_texels;

#endif
