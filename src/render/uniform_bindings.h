/* uniform_bindings.h: pairs the uniforms that shaders declare with the values
 * of a draw.
 */
#ifndef GF_RENDER_UNIFORM_BINDINGS_H
#define GF_RENDER_UNIFORM_BINDINGS_H

#include "render/linkage.h"
#include "render/uniform_binding.h"

typedef struct {
    GF_LIST(gf_uniform_binding) list;
    /* The uniforms that keep their initialisers. Draws can share a program only
     * if they agree on these. */
    GF_LIST(const gf_glsl_variable *) left_alone;
} gf_uniform_bindings;

/* Binds every uniform that the shaders refer to. A uniform without a value, a
 * value without a uniform and one that does not fit are located errors. */
bool gf_uniform_bindings_match(gf_arena *arena, gf_shader_pair shaders,
                               const gf_draw *draw,
                               gf_uniform_bindings *bindings, gf_diags *diags);

#endif
