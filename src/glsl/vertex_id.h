/* vertex_id.h: what a vertex shader's use of gl_VertexID says about the number
 * of vertices that it was written for. */
#ifndef GF_GLSL_VERTEX_ID_H
#define GF_GLSL_VERTEX_ID_H

#include "glsl/glsl.h"

typedef struct {
    int table_length;  /* of the longest array that it subscripts; or 0 */
    bool exceeds_quad; /* it cannot be a strip of four corners */
    gf_span span;      /* where it does that */
} gf_vertex_id_use;

gf_vertex_id_use gf_glsl_vertex_id_use(const gf_glsl *vertex);

#endif
