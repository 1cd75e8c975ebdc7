/* draw_desc.h: what one draw draws, with which shaders and state. */
#ifndef GF_SCENE_PASSES_DRAW_DESC_H
#define GF_SCENE_PASSES_DRAW_DESC_H

#include "glsl/glsl.h"
#include "scene/objects/placement.h"
#include "scene/passes/uniform_desc.h"

/* Each leaves premultiplied colour in the target. */
typedef enum {
    GF_BLEND_NONE,
    GF_BLEND_ALPHA,         /* the shader writes straight alpha */
    GF_BLEND_PREMULTIPLIED, /* ONE, ONE_MINUS_SRC_ALPHA */
    GF_BLEND_ADD,           /* SRC_ALPHA, ONE; alpha as for GF_BLEND_ALPHA */
    GF_BLEND_SUM,           /* ONE, ONE in all four channels */
    GF_BLEND_MULTIPLY,      /* DST_COLOR, ZERO; alpha is kept */
    GF_BLEND_MAX,
} gf_blend;

typedef enum {
    GF_DEPTH_LESS,
    GF_DEPTH_LESS_EQUAL,
    GF_DEPTH_GREATER,
    GF_DEPTH_OFF,
} gf_depth_test;

typedef enum { GF_CULL_NONE, GF_CULL_BACK, GF_CULL_FRONT } gf_cull;

typedef enum {
    GF_DRAW_SCREEN, /* a quad over the viewport, with identity matrices for
                       ftransform(); bindings still give the pass's camera */
    GF_DRAW_MESH,
    GF_DRAW_SPRITE, /* a rectangle of the pass, in an orthographic view */
    GF_DRAW_PARTICLES,
    GF_DRAW_STREAM,
} gf_draw_kind;

/* How a shader is held to the #version that it states. */
typedef enum {
    GF_VERSION_STRICT,
    GF_VERSION_AS_WEBGL,
    GF_VERSION_WAIVED,
} gf_version_rule;

static inline bool gf_draw_is_flat(gf_draw_kind kind)
{
    return kind == GF_DRAW_SCREEN || kind == GF_DRAW_SPRITE;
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
    gf_placement placement;
    gf_number color[4]; /* multiplies the vertex colours */
    gf_number visible;  /* drawn while it is not zero */

    gf_sources vertex; /* empty selects the standard vertex shader */
    gf_sources fragment;
    gf_defines defines;
    bool web;     /* see gf_glsl_desc */
    bool lenient; /* uniforms without a value are zero and samplers black, and
                     values without a uniform are ignored, as web hosts do */
    gf_version_rule version_rule; /* derived */
    gf_uniforms uniforms;

    gf_blend blend;
    gf_depth_test depth_test;
    bool depth_write;
    gf_cull cull;
} gf_draw;

#endif
