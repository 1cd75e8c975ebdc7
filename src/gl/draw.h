/* draw.h: geometry that the driver holds, and the calls that draw it. */
#ifndef GF_GL_DRAW_H
#define GF_GL_DRAW_H

#include "gl/raster.h"
#include "world/drawable.h"

/* The members of a gf_vertex, in the order of their standard locations. */
typedef enum {
    GF_ATTRIBUTE_POSITION,
    GF_ATTRIBUTE_UV,
    GF_ATTRIBUTE_NORMAL,
    GF_ATTRIBUTE_COLOR,
    GF_ATTRIBUTE_TANGENT,
    GF_ATTRIBUTE_DATA,
    GF_ATTRIBUTE_COUNT,
} gf_attribute;

enum { GF_MAX_VERTEX_INPUTS = 16 };

/* What a program reads of each vertex. */
typedef struct {
    struct {
        int location;
        gf_attribute attribute;
    } inputs[GF_MAX_VERTEX_INPUTS];
    size_t input_count;
    /* gl_Vertex, gl_MultiTexCoord0, gl_Normal and gl_Color, by attribute. */
    bool legacy[GF_ATTRIBUTE_COLOR + 1];
} gf_gl_layout;

/* A copy of a gf_geometry. Zero is empty. */
typedef struct {
    unsigned vertices, indices, tinted_colors;
    uint64_t revision;
    float tint[4];
    bool tinted;    /* `tinted_colors` has this revision's, times `tint` */
    bool one_color; /* every vertex has the first one's */
} gf_gl_mesh;

/* Copies the geometry, unless the mesh has this revision of it. */
bool gf_gl_mesh_update(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                       gf_span origin, gf_diags *diags);
void gf_gl_mesh_clear(gf_gl *gl, gf_gl_mesh *mesh);

/* Draws with the program in use. `mesh` is up to date with `geometry`, whose
 * colours are multiplied by `tint`. */
void gf_gl_draw(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                const gf_gl_layout *layout, const float tint[4]);

#endif
