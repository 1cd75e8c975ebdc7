/* query.h: counts what some draws do. Only for llvmpipe, which can count
 * fragments. */
#ifndef GF_GL_QUERY_H
#define GF_GL_QUERY_H

#include "gl/device.h"

/* Zero has counted nothing yet. */
typedef struct {
    unsigned samples, fragments;
} gf_gl_query;

typedef struct {
    unsigned samples;   /* that passed the depth test */
    unsigned fragments; /* that were shaded, whether or not any of them did */
} gf_gl_counts;

/* One counts at a time. */
void gf_gl_query_begin(gf_gl *gl, gf_gl_query *query);
void gf_gl_query_end(gf_gl *gl);

/* Waits for the draws that it last counted. */
gf_gl_counts gf_gl_query_read(gf_gl *gl, const gf_gl_query *query);

void gf_gl_query_clear(gf_gl *gl, gf_gl_query *query);

#endif
