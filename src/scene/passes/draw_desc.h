/* draw_desc.h: what one draw draws, with which shaders and state. */
#ifndef GF_SCENE_PASSES_DRAW_DESC_H
#define GF_SCENE_PASSES_DRAW_DESC_H

#include "glsl/glsl.h"
#include "scene/objects/placement.h"
#include "scene/passes/caption_desc.h"
#include "scene/passes/raster.h"
#include "scene/passes/uniform_desc.h"
#include "scene/passes/vertex_input.h"

typedef enum {
    GF_DRAW_SCREEN, /* a quad over the viewport, with identity matrices for
                       ftransform(); bindings still give the pass's camera */
    GF_DRAW_MESH,
    GF_DRAW_SPRITE, /* a rectangle of the pass, in an orthographic view */
    GF_DRAW_PARTICLES,
    GF_DRAW_STREAM,
    GF_DRAW_TEXT,     /* in the same view as a sprite */
    GF_DRAW_VERTICES, /* so many, with no mesh */
    GF_DRAW_COMPUTE,  /* a dispatch, which rasterises nothing */
} gf_draw_kind;

/* How a shader is held to the #version that it states. */
typedef enum {
    GF_VERSION_STRICT,
    GF_VERSION_AS_WEBGL,
    GF_VERSION_WAIVED,
} gf_version_rule;

static inline bool gf_draw_is_flat(gf_draw_kind kind)
{
    return kind == GF_DRAW_SCREEN || kind == GF_DRAW_SPRITE ||
           kind == GF_DRAW_TEXT;
}

typedef struct {
    gf_label label;
    gf_draw_kind kind;  /* derived */
    bool has_material;  /* derived: it names one, or has its kind's */
    bool divides_image; /* derived: its material makes that colour straight */
    gf_ref mesh, particles, stream;
    /* Left, bottom, width and height, as fractions of the pass. UVs run from
     * (0, 0) at its bottom left; `placement` turns and scales it about its
     * centre. */
    gf_number sprite[4];
    gf_caption caption;
    int vertices; /* 0 unless it is GF_DRAW_VERTICES */
    gf_topology primitive;
    int instances; /* at least 1 */
    gf_vertex_inputs attributes;
    gf_placement placement;
    gf_number color[4]; /* multiplies the vertex colours */
    gf_number visible;  /* drawn while it is not zero */

    int workgroups[3]; /* zeros cover the pass */

    union {
        gf_sources stages[GF_STAGE_COUNT]; /* empty where there is none */
        struct {
            gf_sources vertex; /* empty selects the standard vertex shader */
            gf_sources fragment, tess_control, tess_evaluation, geometry,
                compute;
        };
    };
    gf_defines defines;
    bool web;     /* see gf_glsl_desc */
    bool lenient; /* uniforms without a value are zero and samplers black, and
                     values without a uniform are ignored, as web hosts do */
    gf_version_rule version_rule; /* derived */
    gf_uniforms uniforms;

    gf_blend blend;
    gf_blend_function blend_function; /* for GF_BLEND_CUSTOM */
    gf_depth_test depth_test;
    bool depth_write;
    double polygon_offset[2]; /* the factor and the units */
    gf_stencil stencil;
    gf_cull cull;
    bool sort_together;       /* only ever for particles */
    unsigned masked_channels; /* those left alone; red is the lowest bit */
} gf_draw;

static inline bool gf_draw_uses_depth(const gf_draw *draw)
{
    return draw->depth_test != GF_DEPTH_OFF || draw->depth_write;
}

static inline bool gf_draw_uses_stencil(const gf_draw *draw)
{
    return draw->stencil.label.node != NULL;
}

#endif
