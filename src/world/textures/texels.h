/* texels.h: the pixels of one image of a texture. */
#ifndef GF_WORLD_TEXTURES_TEXELS_H
#define GF_WORLD_TEXTURES_TEXELS_H

#include "image/image.h"
#include "scene/scene.h"

typedef enum {
    GF_TEXELS_2D,
    GF_TEXELS_CUBE,
    GF_TEXELS_3D,
    GF_TEXELS_ARRAY,
} gf_texels_shape;

/* Row 0 of `image` is v = 0, as a driver wants it; the stride may be negative.
 * The faces of a cube, the slices of a volume and the layers of an array follow
 * each other in it. It may have any pixel format. */
typedef struct {
    gf_texels_shape shape;
    int width, height, layers;
    gf_image image; /* width by height * layers; the caller clears it */
    int first_row;  /* of those, if `image` is only a strip of a 2D texture */
} gf_texels;

#endif
