/* mesh_view.h: a mesh's parts as one draw needs them: with or without their
 * skins and material colours, and with what is blended last, farthest first. */
#ifndef GF_WORLD_MESHES_MESH_VIEW_H
#define GF_WORLD_MESHES_MESH_VIEW_H

#include "world/meshes/geometry_cache.h"

typedef struct gf_part_view gf_part_view;

/* For one mesh and one set of gf_shader_work. Zero is empty. */
typedef struct {
    gf_geometry *parts; /* they share what storage they can with the mesh */
    gf_part_view *own;
    size_t *order;
    size_t count;
} gf_mesh_view;

typedef struct {
    gf_mesh_pose pose;
    bool plain_colors; /* as for GF_SHADER_COLORS */
    vec3s ahead;       /* a position's depth grows with its dot product */
    gf_span origin;
} gf_mesh_view_desc;

/* Sets the parts and the order of `drawable`, until the next call. */
bool gf_mesh_view_show(gf_mesh_view *view, const gf_mesh_view_desc *desc,
                       gf_drawable *drawable, gf_diags *diags);
void gf_mesh_view_clear(gf_mesh_view *view);

#endif
