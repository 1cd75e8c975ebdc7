/* texels.h: the pixels of a scene's textures, read from files or generated. */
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

/* Counts the images of a texture: 1, unless it is a sequence. */
bool gf_texels_count(const gf_scene *scene, const gf_texture *texture,
                     size_t *count, gf_diags *diags);

/* Which of those `count` images is shown at a time. A sequence repeats. */
size_t gf_texels_index_at(const gf_scene *scene, const gf_texture *texture,
                          size_t count, double seconds);

bool gf_texels_load(const gf_scene *scene, const gf_texture *texture,
                    size_t index, gf_texels *texels, gf_diags *diags);

#endif
