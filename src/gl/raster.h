/* raster.h: sets the fixed-function state that a draw is made with. */
#ifndef GF_GL_RASTER_H
#define GF_GL_RASTER_H

#include "gl/device.h"
#include "scene/passes/pass.h"

typedef struct {
    const gf_draw *draw;
    /* The draw's own, unless a model's material decides. */
    gf_blend blend;
    bool depth_write;
    gf_cull cull;
    bool sized_points; /* a shader writes gl_PointSize */
    bool small;        /* compiling is likely to take longer than drawing */
    unsigned written_targets; /* a bit for each; the others are left alone */
    unsigned clip_distances;  /* a bit for each that a shader writes */
} gf_gl_raster;

/* Holds until the next call, or until a framebuffer is bound. */
void gf_gl_set_raster(gf_gl *gl, const gf_gl_raster *raster);

typedef struct {
    size_t first, count;
} gf_gl_range;

/* Keeps draws to these rows of the framebuffer; NULL frees them again. */
void gf_gl_set_band(gf_gl *gl, const gf_gl_range *rows);

/* For ftransform(), gl_ModelViewMatrix and their kin; by column. */
void gf_gl_set_legacy_matrices(gf_gl *gl, const float model_view[16],
                               const float projection[16]);

/* Multiplies the colours in the bound framebuffer by their alpha. It replaces
 * the program, the raster state and the legacy matrices. */
void gf_gl_multiply_by_alpha(gf_gl *gl);

#endif
