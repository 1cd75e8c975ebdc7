/* drawable.h: the geometry and the views that a world hands to a renderer. */
#ifndef GF_WORLD_DRAWABLE_H
#define GF_WORLD_DRAWABLE_H

#include "image/image.h"
#include "scene/scene.h"

#include <cglm/types.h>

typedef struct {
    float position[3];
    float normal[3];
    float uv[2];
    float color[4];
    float tangent[4]; /* along increasing u; w is the handedness */
    /* What a particle or a stream tells its shader. With a material, the colour
     * as the file has it, which GF_SHADER_COLORS gets as `color`. */
    float data[4];
} gf_vertex;

/* What only some models have for each vertex. */
typedef struct {
    float uv1[2];
    float joints[4]; /* whole numbers, which index gf_geometry.joints */
    float weights[4];
} gf_vertex_extra;

/* Stands for that of every vertex in a geometry that has none. */
#define GF_PLAIN_EXTRA ((gf_vertex_extra){.weights = {1}})

/* An image of a model's material, or of text. */
typedef struct {
    gf_image image; /* with v = 0 at its bottom */
    bool clamped;   /* else it repeats */
    /* Zero for an image that never changes. Otherwise it changes whenever the
     * image or its size does, and the image has no mipmaps. */
    uint64_t revision;
} gf_base_texture;

typedef struct gf_material gf_material; /* world/models/material.h */

/* Its address is the same for as long as the world lives. */
typedef struct {
    gf_primitive primitive;
    gf_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
    size_t vertex_capacity, index_capacity;
    uint64_t revision;              /* changes whenever the contents do */
    const gf_base_texture *texture; /* `mesh.texture`, or NULL */
    const gf_material *material;    /* NULL has the defaults, and `texture` */
    gf_vertex_extra *extras;        /* one for each vertex, or NULL */
    bool has_uv1;                   /* else `uv1` is zero */
    /* For GF_SHADER_SKINS: from the vertices to their posed places in the mesh.
     * Every joint past the last is the identity. */
    mat4 *joints;
    size_t joint_count;
} gf_geometry;

typedef struct {
    mat4 view, projection;
    vec3 position, direction;
    float near, far;
} gf_view;

/* What a draw's shaders do themselves, which the world then leaves undone. */
typedef enum {
    GF_SHADER_SKINS = 1,  /* they read joints, weights or `mesh.joints` */
    GF_SHADER_COLORS = 2, /* they read `mesh.base_color` */
    GF_SHADER_WORK_SETS = 4,
} gf_shader_work;

/* What one draw puts on the screen. */
typedef struct {
    const gf_geometry *parts; /* each is one call to the driver */
    size_t part_count;
    const size_t *order; /* in which to draw the parts; NULL is as they are */
    mat4 model;
} gf_drawable;

static inline const gf_geometry *gf_drawable_part(const gf_drawable *drawable,
                                                  size_t turn)
{
    return &drawable->parts[drawable->order ? drawable->order[turn] : turn];
}

#endif
