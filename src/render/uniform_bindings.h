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
    unsigned work; /* the gf_shader_work that these bindings imply */
} gf_uniform_bindings;

/* Binds those of the shaders' merged uniforms that they refer to. A uniform
 * without a value, a value without a uniform and one that does not fit are
 * located errors. */
bool gf_uniform_bindings_create(gf_arena *arena, gf_glsl_variables variables,
                                const gf_pass *pass, const gf_draw *draw,
                                gf_uniform_bindings *bindings, gf_diags *diags);

/* Copies those of `matched` that the linked program reads, and gives them their
 * places in it, and their texture and image units. */
void gf_uniform_bindings_locate(gf_arena *arena, gf_gl_program *linked,
                                const gf_uniform_bindings *matched,
                                gf_uniform_bindings *located);

/* Starts to bring their values into the cache, which thousands of draws do not
 * fit. */
void gf_uniform_bindings_prefetch(const gf_uniform_bindings *bindings);

#endif
