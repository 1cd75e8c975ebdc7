/* pass.h: what is drawn, into what, with which shaders and values. */
#ifndef GF_SCENE_PASSES_PASS_H
#define GF_SCENE_PASSES_PASS_H

#include "glsl/glsl.h"
#include "scene/objects/placement.h"
#include "scene/passes/texture.h"

enum { GF_MAX_TARGETS = 8 };

/* An image that a shader can sample. */
typedef enum {
    GF_IMAGE_TEXTURE,      /* scene.textures[index] */
    GF_IMAGE_PASS,         /* target `target` of scene.passes[index] */
    GF_IMAGE_PASS_DEPTH,   /* its depth, 0 to 1 in the red channel */
    GF_IMAGE_MESH_TEXTURE, /* the base texture of what is drawn; else white */
} gf_image_kind;

typedef enum {
    GF_PREMULTIPLY_NEVER,
    GF_PREMULTIPLY_ALWAYS,
    GF_PREMULTIPLY_WITH_ALPHA, /* if the scene has `alpha` */
} gf_premultiply;

typedef struct {
    gf_image_kind kind;
    size_t index, target;
    bool previous;        /* last frame's; zeros at frame 0 */
    gf_sampling sampling; /* the reader's choice, or else the image's own */
    bool filter_given, wrap_given; /* by the reader */
    gf_size frame_size;            /* as the reader's document sees it */
    gf_premultiply premultiply;
    /* Derived: the reader gets a copy whose colour is multiplied by alpha. */
    bool premultiplied_copy;
} gf_image_ref;

/* Values that are known only when drawing. One with more components than its
 * uniform is cut to fit: a size is (width, height, depth), a matrix 4 by 4. */
typedef enum {
    GF_BIND_RESOLUTION, /* of the pass */
    GF_BIND_IMAGE_SIZE, /* of gf_uniform.image */
    GF_BIND_FRAME,      /* the whole frame number, also within a frame */
    GF_BIND_CUBE_FACE,  /* 0 to 5, in a cube pass */
    GF_BIND_CAMERA_POSITION,
    GF_BIND_CAMERA_DIRECTION,
    GF_BIND_CAMERA_NEAR,
    GF_BIND_CAMERA_FAR,
    GF_BIND_MODEL,
    GF_BIND_VIEW,
    GF_BIND_PROJECTION,
    GF_BIND_MODEL_VIEW,
    GF_BIND_VIEW_PROJECTION,
    GF_BIND_MODEL_VIEW_PROJECTION,
    GF_BIND_NORMAL,        /* from the mesh's normals to world space */
    GF_BIND_VIEW_NORMAL,   /* and to view space */
    GF_BIND_NODE_POSITION, /* of scene.nodes[gf_uniform.node] */
    GF_BIND_NODE_MATRIX,
} gf_binding;

typedef enum {
    GF_UNIFORM_NUMBERS,
    GF_UNIFORM_IMAGE,
    GF_UNIFORM_BINDING,
} gf_uniform_kind;

typedef struct {
    /* As in GLSL: "tint", "lights[1].color". A list of numbers is one uniform;
     * a list of anything else is one for each element: "maps[0]". */
    const char *name;
    gf_span span, value_span;
    gf_uniform_kind kind;
    /* A material's default: the shader need not declare it. */
    bool optional;

    const gf_number *numbers; /* nested lists flattened; matrices by column */
    size_t count;
    bool colors; /* "#rrggbb" values, 4 numbers each; they also fit vec3 */

    bool hides_image; /* its parameter has the name of a texture or a pass */

    bool asks_straight; /* IMAGE.straight, which load/alpha.c answers */
    gf_image_ref image;
    gf_binding binding;
    bool inverse; /* of a matrix binding */
    size_t node;
} gf_uniform;

typedef GF_LIST(gf_uniform) gf_uniforms;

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

typedef enum {
    GF_FORMAT_RGBA8,
    GF_FORMAT_RGBA16F,
    GF_FORMAT_RGBA32F,
    GF_FORMAT_RGBA16,
    GF_FORMAT_SRGB8, /* encodes on write and blend, decodes when sampled */
} gf_format;

typedef struct {
    const char *name; /* NULL for a pass's only target */
    gf_format format;
} gf_target_desc;

typedef enum {
    GF_CLEAR_COLOR,
    GF_CLEAR_PREVIOUS,        /* its own colours from last frame */
    GF_CLEAR_BEFORE_PREVIOUS, /* from the frame before that */
    GF_CLEAR_PASS, /* the colours of an earlier pass, scaled to fit */
} gf_clear_kind;

typedef struct {
    gf_label label; /* always named; "bloom/blur" inside an effect */
    gf_size size;   /* in pixels, with any scale applied */
    double scale;
    gf_target_desc targets[GF_MAX_TARGETS];
    size_t target_count;
    int samples; /* 1 is no MSAA */
    bool cube;   /* drawn once for each face, and sampled as a cube map */
    gf_sampling sampling;

    gf_clear_kind clear_kind;
    gf_number clear[4]; /* for every target, with straight alpha */
    size_t clear_pass;
    gf_ref depth_from; /* an earlier pass whose depth it starts with; else 1 */

    gf_camera camera;       /* its own, or a copy of the scene's */
    GF_LIST(gf_draw) draws; /* a full-screen pass has one GF_DRAW_SCREEN */

    /* Derived. */
    bool has_depth;     /* it needs a depth buffer */
    bool depth_shown;   /* its depth is read back; set before drawing */
    bool keeps_history; /* something reads its previous frame */
    /* The next three are decided in load/alpha.c. */
    bool alpha_is_opacity; /* and not data of a shader's own */
    bool mixes_colors;     /* by blending, or by averaging translucent pixels */
    bool premultiplied;
} gf_pass;

static inline bool gf_pass_has_size(const gf_pass *pass, gf_size size)
{
    return pass->size.width == size.width && pass->size.height == size.height;
}

extern const gf_schema gf_pass_schema;
extern const char *const gf_format_names[];

#endif
