/* draw.h: geometry that the driver holds, and the calls that draw it. */
#ifndef GF_GL_DRAW_H
#define GF_GL_DRAW_H

#include "gl/raster.h"
#include "world/drawable.h"

enum { GF_MAX_VERTEX_INPUTS = 16 }; /* locations that every driver has */

/* Values of 32 bits in a buffer. */
typedef struct {
    unsigned buffer;
    int size; /* 1 to 4 of them at a time */
    int stride_bytes;
    size_t offset_bytes;
    int divisor; /* instances that share each; 0 gives one to each vertex */
} gf_gl_stream;

typedef struct {
    int location;
    gf_glsl_base base; /* FLOAT, INT or UINT */
    gf_gl_stream stream;
    gf_attribute attribute; /* of the mesh, if the stream has no buffer */
} gf_gl_input;

/* What a program reads of each vertex. */
typedef struct {
    gf_gl_input inputs[GF_MAX_VERTEX_INPUTS];
    size_t input_count;
    /* gl_Vertex, gl_MultiTexCoord0, gl_Normal and gl_Color, by attribute. */
    bool legacy[GF_ATTRIBUTE_COLOR + 1];
} gf_gl_layout;

/* A copy of a gf_geometry. Zero is empty. */
typedef struct {
    unsigned vertices, indices, tinted_colors;
    unsigned extras; /* the attributes that a gf_vertex lacks, once needed */
    uint64_t revision;
    float tint[4];
    bool tinted;     /* `tinted_colors` has this revision's, times `tint` */
    bool has_extras; /* of this revision */
    bool one_color;  /* every vertex has the first one's */
} gf_gl_mesh;

/* Copies the geometry, unless the mesh has this revision of it. */
bool gf_gl_mesh_update(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                       gf_span origin, gf_diags *diags);
void gf_gl_mesh_clear(gf_gl *gl, gf_gl_mesh *mesh);

/* These two draw with the program in use. `mesh` is up to date with `geometry`,
 * whose colours are multiplied by `tint`. */
void gf_gl_draw(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                gf_gl_range indices, const gf_gl_layout *layout,
                const float tint[4], int instances);

/* Every input has a buffer, and one of them is at location 0. */
void gf_gl_draw_vertices(gf_gl *gl, const gf_gl_layout *layout,
                         gf_topology topology, int vertices, int instances);

/* Replaces a part of a buffer. */
void gf_gl_stream_write(gf_gl *gl, unsigned buffer, size_t offset_bytes,
                        const void *bytes, size_t size_bytes);

#endif
