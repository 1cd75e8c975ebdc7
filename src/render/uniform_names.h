/* uniform_names.h: from the names that a scene gives values to the names of the
 * uniforms that its shaders declare. */
#ifndef GF_RENDER_UNIFORM_NAMES_H
#define GF_RENDER_UNIFORM_NAMES_H

#include "scene/passes/draw_desc.h"

/* The stages of a program have one set of uniforms between them. */
gf_glsl_variables
gf_uniforms_merge(gf_arena *arena, const gf_glsl *const stages[GF_STAGE_COUNT]);

/* Returns the values under their variables' names. A block's name stands for
 * its instance's, and an array of arrays is shared out among the inner ones. */
gf_uniforms gf_uniforms_rename(gf_arena *arena, const gf_uniforms *values,
                               const gf_glsl_variables *variables);

/* Adds the error for a value that no variable takes. */
void gf_uniform_report_unclaimed(const gf_uniform *value,
                                 const gf_glsl_variables *variables,
                                 gf_diags *diags);

#endif
