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
    float data[4];    /* what a particle or a stream tells its shader */
} gf_vertex;

/* The image of a model's material. */
typedef struct {
    gf_image image; /* with v = 0 at its bottom */
    bool clamped;   /* else it repeats */
} gf_base_texture;

/* Its address is the same for as long as the world lives. */
typedef struct {
    gf_primitive primitive;
    gf_vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
    size_t vertex_capacity, index_capacity;
    uint64_t revision;              /* changes whenever the contents do */
    const gf_base_texture *texture; /* or NULL */
} gf_geometry;

typedef struct {
    mat4 view, projection;
    vec3 position, direction;
    float near, far;
} gf_view;

/* What one draw puts on the screen. */
typedef struct {
    const gf_geometry *parts; /* each is one call to the driver */
    size_t part_count;
    mat4 model;
} gf_drawable;

#endif
