/* alpha.h: keeps the colour in a premultiplied pass premultiplied, whatever is
 * put into it. */
#ifndef GF_RENDER_ALPHA_H
#define GF_RENDER_ALPHA_H

#include "render/uniform_bindings.h"
#include "scene/scene.h"

/* Tells whether straight colour is multiplied on its way into the pass. In an
 * opaque picture none is: it shows as given, as in a window. */
bool gf_alpha_multiplies(const gf_scene *scene, const gf_pass *pass);

/* Returns the statements that follow a draw's fragment shader; often "". */
const char *gf_alpha_epilogue(gf_arena *arena, const gf_scene *scene,
                              const gf_pass *pass, const gf_draw *draw,
                              const gf_uniform_bindings *bindings,
                              const gf_outputs *outputs);

#endif
