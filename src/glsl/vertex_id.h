/* vertex_id.h: what a vertex shader's use of gl_VertexID says about the number
 * of vertices that it was written for. */
#ifndef GF_GLSL_VERTEX_ID_H
#define GF_GLSL_VERTEX_ID_H

#include "glsl/glsl.h"

/* What its first corners make. */
typedef enum {
    GF_CORNERS_STRIP,    /* an upright rectangle; or it has no use for the ID */
    GF_CORNERS_FAN,      /* the same, in another order */
    GF_CORNERS_TRIANGLE, /* that covers the screen */
    GF_CORNERS_OTHER,    /* or it counts past four, or there is no telling */
} gf_corners;

typedef struct {
    gf_corners corners;
    int table_length; /* of the longest array that it subscripts; or 0 */
    gf_span span;     /* where it uses the ID */
} gf_vertex_id_use;

gf_vertex_id_use gf_glsl_vertex_id_use(const gf_glsl *vertex);

#endif
