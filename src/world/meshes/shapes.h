/* shapes.h: the built-in shapes, and meshes that are written out in a scene. */
#ifndef GF_WORLD_MESHES_SHAPES_H
#define GF_WORLD_MESHES_SHAPES_H

#include "world/meshes/geometry.h"

/* Each fills an empty geometry, but for its tangents. */
bool gf_shape_build(const gf_mesh *mesh, gf_geometry *geometry,
                    gf_diags *diags);
bool gf_shape_from_positions(const gf_mesh *mesh, gf_geometry *geometry,
                             gf_diags *diags);

#endif
