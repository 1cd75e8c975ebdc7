/* specialise.h: gives Vulkan GLSL the values that it needs before it can be
 * compiled: specialisation constants, and the sizes of open arrays. */
#ifndef GF_RENDER_SPECIALISE_H
#define GF_RENDER_SPECIALISE_H

#include "render/linkage.h"

/* If any stage is Vulkan's, all are. Replaces each by the variant that the
 * draw's values make of it; equal variants are equal pointers. */
bool gf_stages_specialise(gf_inputs *inputs, const gf_draw *draw,
                          gf_stages *shaders, gf_diags *diags);

#endif
