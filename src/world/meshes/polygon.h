/* polygon.h: flat outlines, which may be concave. */
#ifndef GF_WORLD_MESHES_POLYGON_H
#define GF_WORLD_MESHES_POLYGON_H

#include "scene/objects/mesh.h"

typedef struct {
    double x, y;
} gf_point;

typedef struct {
    gf_point points[GF_MAX_PROFILE];
    size_t count;
} gf_polygon;

/* Reverses the points if they run anticlockwise. */
void gf_polygon_make_clockwise(gf_polygon *polygon);

/* Cuts a clockwise polygon into clockwise triangles, and returns how many:
 * `count - 2`, unless it crosses itself. */
size_t gf_polygon_triangulate(const gf_polygon *polygon, size_t triangles[][3]);

#endif
