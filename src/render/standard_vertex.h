/* standard_vertex.h: the vertex shader of a draw that names none. */
#ifndef GF_RENDER_STANDARD_VERTEX_H
#define GF_RENDER_STANDARD_VERTEX_H

#include "scene/passes/pass.h"

/* Writes a shader that writes each of the fragment shader's inputs. Returns
 * NULL with located errors if one cannot be supplied. */
const gf_source *gf_standard_vertex_write(gf_arena *arena,
                                          const gf_glsl *fragment,
                                          gf_draw_kind kind, gf_diags *diags);

/* The value of one of that shader's uniforms; NULL for any other name. */
const gf_uniform *gf_standard_vertex_value(const char *name);

#endif
