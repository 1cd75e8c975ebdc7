/* standard_vertex.h: the vertex shader of a draw that names none. */
#ifndef GF_RENDER_STANDARD_VERTEX_H
#define GF_RENDER_STANDARD_VERTEX_H

#include "scene/passes/pass.h"

/* Writes a shader that writes each input of the stage that follows it. Returns
 * NULL with located errors if one cannot be supplied, or if it has no use for
 * one of the draw's `attributes`. */
const gf_source *gf_standard_vertex_write(gf_arena *arena, const gf_glsl *next,
                                          const gf_draw *draw, gf_diags *diags);

/* The name under `attributes` for one of that shader's inputs. Any other input
 * is "gf_" and the name of a mesh's attribute, and is returned as it is. */
const char *gf_standard_vertex_key(const char *input);

/* The value of one of that shader's uniforms; NULL for any other name. */
const gf_uniform *gf_standard_vertex_value(const char *name);

#endif
