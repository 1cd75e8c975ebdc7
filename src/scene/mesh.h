/* mesh.h: geometry, as a scene describes it. */
#ifndef GF_SCENE_MESH_H
#define GF_SCENE_MESH_H

#include "scene/schema.h"

typedef struct {
    gf_label label;
} gf_mesh;

extern const gf_schema gf_mesh_schema;

/* The names that a draw can use without declaring a mesh; ends with NULL.
 * `mesh: cube` stands for a mesh of `{ shape: cube }`. */
extern const char *const gf_shape_names[];

#endif
