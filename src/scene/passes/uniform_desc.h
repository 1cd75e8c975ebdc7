/* uniform_desc.h: a value that a draw gives its shaders. */
#ifndef GF_SCENE_PASSES_UNIFORM_DESC_H
#define GF_SCENE_PASSES_UNIFORM_DESC_H

#include "scene/objects/material.h"
#include "scene/passes/texture.h"

/* An image that a shader can sample. */
typedef enum {
    GF_IMAGE_TEXTURE,      /* scene.textures[index] */
    GF_IMAGE_PASS,         /* target `target` of scene.passes[index] */
    GF_IMAGE_PASS_DEPTH,   /* its depth, 0 to 1 in the red channel */
    GF_IMAGE_MESH_TEXTURE, /* `property` of the part that is drawn */
} gf_image_kind;

typedef enum {
    GF_PREMULTIPLY_NEVER,
    GF_PREMULTIPLY_ALWAYS,
    GF_PREMULTIPLY_WITH_ALPHA, /* if the scene has `alpha` */
} gf_premultiply;

typedef struct {
    gf_image_kind kind;
    size_t index, target;
    gf_material_property property;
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
    GF_BIND_MATERIAL, /* gf_uniform.property of the part that is drawn */
    GF_BIND_JOINTS,   /* that part's, one for each element */
} gf_binding;

typedef enum {
    GF_UNIFORM_NUMBERS,
    GF_UNIFORM_IMAGE,
    GF_UNIFORM_BINDING,
    GF_UNIFORM_BUFFER,
    GF_UNIFORM_SAMPLER, /* only the sampling of `image`, and what was given */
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
    bool inverse;      /* of a matrix binding */
    bool other_camera; /* it sees through that of scene.passes[camera_pass] */
    size_t camera_pass;
    size_t node;
    gf_material_property property;
    size_t buffer; /* in scene.buffers */
} gf_uniform;

typedef GF_LIST(gf_uniform) gf_uniforms;

#endif
