/* texture_source.h: reads or generates the images of a texture. */
#ifndef GF_WORLD_TEXTURES_TEXTURE_SOURCE_H
#define GF_WORLD_TEXTURES_TEXTURE_SOURCE_H

#include "world/textures/texels.h"

/* Counts the images of a texture: 1, unless it is a sequence. */
bool gf_texels_count(const gf_scene *scene, const gf_texture *texture,
                     size_t *count, gf_diags *diags);

/* Which of those `count` images is shown at a time. A sequence repeats. */
size_t gf_texels_index_at(const gf_scene *scene, const gf_texture *texture,
                          size_t count, double seconds);

bool gf_texels_load(const gf_scene *scene, const gf_texture *texture,
                    size_t index, gf_texels *texels, gf_diags *diags);

#endif
