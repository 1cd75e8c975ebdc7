/* procedural.h: generates noise, gradients, colours and test cards. */
#ifndef GF_WORLD_TEXTURES_PROCEDURAL_H
#define GF_WORLD_TEXTURES_PROCEDURAL_H

#include "world/textures/texels.h"

bool gf_texture_generate(const gf_scene *scene, const gf_texture *texture,
                         gf_texels *texels, gf_diags *diags);

#endif
